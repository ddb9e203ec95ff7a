import type { Piece } from "./answers.js";
import type { Body, BodyTable } from "./body.js";
import type { Dimension, Vec } from "./math.js";
import { wasm } from "./wasm/engine.js";
import type { Address, Status } from "./wasm/exports.js";
import * as C from "./wasm/layout.js";
import { getBool, getF32 } from "./wasm/memory.js";
import { getPiece } from "./wasm/readers.js";
import { getVec } from "./wasm/values.js";

/** Something that a character stands on or ran into. */
export interface Surface<D extends Dimension> extends Piece {
  body: Body;
  point: Vec<D>;
  /** Towards the character. */
  normal: Vec<D>;
  /** Of the body, at the point. */
  velocity: Vec<D>;
}

/** Where a character's last move left it, and what it met on the way. */
export interface CharacterState<D extends Dimension> {
  position: Vec<D>;
  /** Its own: falling, a jump, a knock-back. The walk and the ground's velocity come on top. */
  velocity: Vec<D>;
  grounded: boolean;
  /** It became grounded in this move. */
  landed: boolean;
  /** A kinematic body has left it no room, and is passing through it. */
  crushed: boolean;
  /** The height that it stepped up (or down, if negative), for smoothing the camera. */
  stepped: number;
  /** In 3D, the radians by which its ground took it round its up in the last step. */
  turned: number;
  ground: Surface<D> | null;
  wall: Surface<D> | null;
  ceiling: Surface<D> | null;
  /** The nearest wall that it touches, whether or not it presses into it. */
  beside: Surface<D> | null;
  /** Ground that it touches, and that is too steep to stand on. */
  steep: Surface<D> | null;
  /** The dynamic body or the character that it pushed hardest in the last step. */
  pushed: Surface<D> | null;
}

function getSurface<D extends Dimension>(at: Address, dimension: D, bodies: BodyTable): Surface<D> | null {
  const body = bodies.getOrNull(at + C.Surface.body);
  if (!body) return null;
  return {
    body,
    point: getVec(at + C.Surface.point, dimension),
    normal: getVec(at + C.Surface.normal, dimension),
    velocity: getVec(at + C.Surface.velocity, dimension),
    ...getPiece(at + C.Surface.piece),
  };
}

/** @internal */
export const characterStateBytes = C.CharacterState.bytes + C.CharacterTouches.bytes;

/**
 * Fills in what C keeps in a struct of its own, right after a state that a call has written.
 * @internal
 */
export function addTouches(status: Status, world: Address, character: bigint, state: Address): Status {
  return status === 0 ? wasm.graze_world_character_touches(world, character, state + C.CharacterState.bytes) : status;
}

/** @internal */
export function getCharacterState<D extends Dimension>(
  at: Address,
  dimension: D,
  bodies: BodyTable,
): CharacterState<D> {
  const touches = at + C.CharacterState.bytes;
  return {
    position: getVec(at + C.CharacterState.position, dimension),
    velocity: getVec(at + C.CharacterState.velocity, dimension),
    grounded: getBool(at + C.CharacterState.grounded),
    landed: getBool(at + C.CharacterState.landed),
    crushed: getBool(at + C.CharacterState.crushed),
    stepped: getF32(at + C.CharacterState.stepped),
    turned: getF32(at + C.CharacterState.turned),
    ground: getSurface(at + C.CharacterState.ground, dimension, bodies),
    wall: getSurface(at + C.CharacterState.wall, dimension, bodies),
    ceiling: getSurface(at + C.CharacterState.ceiling, dimension, bodies),
    beside: getSurface(touches + C.CharacterTouches.beside, dimension, bodies),
    steep: getSurface(touches + C.CharacterTouches.steep, dimension, bodies),
    pushed: getSurface(touches + C.CharacterTouches.pushed, dimension, bodies),
  };
}
