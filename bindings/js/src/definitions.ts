// What worlds, bodies and characters are made from. Lengths that are left out are scaled by the world's `unit`.
import type { BodyContact } from "./answers.js";
import type { Layer, LayerTable } from "./layer.js";
import type { Dimension, TurnLike, VecLike } from "./math.js";
import type { PlacedLike } from "./placed.js";
import { type Axes, type Combine, passAxes, passRule } from "./response.js";
import { Shape } from "./shape.js";
import { passText } from "./wasm/arrays.js";
import { asBoolean, asChoice, asFunction, asObject, asU64, refuseSnakeCase } from "./wasm/checks.js";
import { wasm } from "./wasm/engine.js";
import type { Address } from "./wasm/exports.js";
import * as C from "./wasm/layout.js";
import { setU8, setU32, setU64 } from "./wasm/memory.js";
import { reserve } from "./wasm/scope.js";
import {
  passTurn,
  passVec,
  setOptionalAmount,
  setOptionalBoolean,
  setOptionalNumber,
  setOptionalVec,
  setPose,
  setTurn,
} from "./wasm/values.js";

export interface WorldDef<D extends Dimension> {
  /** None unless given. */
  gravity?: VecLike<D>;
  /** Unless given, the axis that `gravity` most opposes; with no gravity, +y. */
  up?: VecLike<D>;
  /** Length units per metre (1). It scales the skin and every default length and speed. */
  unit?: number;
  /** Hits faster than this give an impact event (1 m/s). */
  impactSpeed?: number;
  /** Whether resting bodies sleep (true). */
  sleep?: boolean;
  /** For the friction of a contact ("geometricMean"). */
  frictionRule?: Combine;
  /** For the bounce of a contact ("greatest"). */
  bounceRule?: Combine;
  /**
   * Asked about solid contacts of bodies with `vetoes` set; false lets the two pass, unreported. It may run several
   * times for one contact, and may read bodies but not query or change the world.
   */
  allowContact?: (contact: BodyContact<D>) => boolean;
}

/** What moves a body. */
export type Motion =
  /** Static: level geometry. It moves only when teleported. */
  | "fixed"
  /** Its velocity, or the game. It pushes others and is never pushed. */
  | "kinematic"
  /** Velocity, gravity and solid contacts, which move it and turn it. */
  | "dynamic"
  /** Its walk, gravity and the ground under it. */
  | "character";

/** @internal */
export const motions = Object.keys(C.Motion) as readonly Motion[];

/** How a character walks. */
export interface CharacterDef<D extends Dimension> {
  /** The highest step that it climbs (0.3). A hard limit; may be 0. */
  stepHeight?: number;
  /** The steepest ground that it stands on (45). */
  maxSlopeDegrees?: number;
  /** How far down it follows the ground (0.3). */
  snap?: number;
  /** The most force with which it pushes dynamic bodies (500). */
  strength?: number;
  /** The world's `up` unless given. */
  up?: VecLike<D>;
  /** Leaving a moving ground adds that ground's velocity to its own (true). */
  keepGroundVelocity?: boolean;
  /** The speed that a knock-back loses in a second, unless it is falling (30). */
  braking?: number;
  /** How far it is moved aside to get past a corner that it only clips (0). */
  cornerCorrection?: number;
  /** It has no ground and no fall, and walks in every direction. By default, only with no gravity and no `up`. */
  floating?: boolean;
  /** Dynamic bodies and characters cannot push it, and it has no weight. */
  immovable?: boolean;
}

/** What `World.add` takes. Only the shape is required. */
export interface BodyDef<D extends Dimension> extends PlacedLike<D> {
  /** "fixed" unless given. */
  motion?: Motion;
  velocity?: VecLike<D>;
  angularVelocity?: TurnLike<D>;
  /** The velocity at which a character wants to walk. */
  walk?: VecLike<D>;
  layer?: Layer;
  /** It only reports: it pushes nothing and nothing pushes it. */
  trigger?: boolean;
  /** Solid only from its upper side: the world's `up`, turned with the body. */
  oneWay?: boolean;
  /** 1 unless given. */
  mass?: number;
  gravityScale?: number;
  /** The share of closing speed that a hit gives back, 0 to 1. See {@link WorldDef.bounceRule}. */
  bounce?: number;
  /** 0.5 unless given. See {@link WorldDef.frictionRule}. */
  friction?: number;
  /** Contacts and impulses never turn it. */
  lockRotation?: boolean;
  /** In 3D, the world's axes about which they never turn it. */
  lockAxes?: Axes;
  /** In the body's own frame. Unless given, that of its shape at an even density. */
  centerOfMass?: VecLike<D>;
  /**
   * The moment of inertia about the centre of mass; in 3D one for each of the body's own axes. Unless given, that of
   * its shape. A later change of mass scales it.
   */
  inertia?: TurnLike<D>;
  /** The rate at which its velocity fades: at 1, to about a third in a second. */
  linearDamping?: number;
  /** The same for its angular velocity. */
  angularDamping?: number;
  /** The force that resists rolling, as a share of the load; 0.02 suits a ball on felt. A pair uses the larger. */
  rollingResistance?: number;
  /** In the body's own frame: its surface drags along what touches it, as a conveyor belt does. */
  surfaceVelocity?: VecLike<D>;
  character?: CharacterDef<D>;
  /** A disabled body stays where it is and meets nothing. */
  enabled?: boolean;
  /** Its solid contacts are put to the world's `allowContact` first. */
  vetoes?: boolean;
  /** Yours: a whole number from 0, such as an entity's id. Hits and events carry it. */
  user?: number | bigint;
  /** It must be unique in the world. */
  name?: string;
}

/** @internal */
export function passWorldDef<D extends Dimension>(def: WorldDef<D>, dimension: D): Address {
  const at = reserve(C.WorldDef.bytes);
  wasm.graze_world_def_init(at, C.WorldDef.bytes);
  setU32(at + C.WorldDef.dimension, dimension);
  setU32(at + C.WorldDef.threads, 1);
  setOptionalVec(at + C.WorldDef.gravity, asObject(def, "a world's definition").gravity, dimension, "gravity");
  refuseSnakeCase(def, ["impact_speed", "allow_contact", "friction_rule", "bounce_rule"]);
  setOptionalVec(at + C.WorldDef.up, def.up, dimension, "up");
  setOptionalNumber(at + C.WorldDef.unit, def.unit, "unit");
  setOptionalAmount(at + C.WorldDef.impactSpeed, def.impactSpeed, "impactSpeed");
  setOptionalBoolean(at + C.WorldDef.sleep, def.sleep, "sleep");
  setU32(at + C.WorldDef.frictionRule, passRule(def.frictionRule, "frictionRule"));
  setU32(at + C.WorldDef.bounceRule, passRule(def.bounceRule, "bounceRule"));
  if (def.allowContact !== undefined) {
    asFunction(def.allowContact, "allowContact");
    setU32(at + C.WorldDef.allowContact, wasm.graze_js_allow_contact());
  }
  return at;
}

/** @internal */
export function passCharacterDef<D extends Dimension>(def: CharacterDef<D>, dimension: D): Address {
  const at = reserve(C.CharacterDef.bytes);
  wasm.graze_character_def_init(at, C.CharacterDef.bytes);
  setOptionalAmount(at + C.CharacterDef.stepHeight, asObject(def, "character").stepHeight, "stepHeight");
  refuseSnakeCase(def, ["step_height", "max_slope_degrees", "keep_ground_velocity", "corner_correction"]);
  setOptionalNumber(at + C.CharacterDef.maxSlopeDegrees, def.maxSlopeDegrees, "maxSlopeDegrees");
  setOptionalAmount(at + C.CharacterDef.snap, def.snap, "snap");
  setOptionalAmount(at + C.CharacterDef.strength, def.strength, "strength");
  setOptionalVec(at + C.CharacterDef.up, def.up, dimension, "up");
  setOptionalBoolean(at + C.CharacterDef.keepGroundVelocity, def.keepGroundVelocity, "keepGroundVelocity");
  setOptionalAmount(at + C.CharacterDef.braking, def.braking, "braking");
  setOptionalNumber(at + C.CharacterDef.cornerCorrection, def.cornerCorrection, "cornerCorrection");
  if (def.floating !== undefined) setU32(at + C.CharacterDef.floating, asBoolean(def.floating, "floating") ? 2 : 1);
  setOptionalBoolean(at + C.CharacterDef.immovable, def.immovable, "immovable");
  return at;
}

const snakeCaseBodyKeys = [
  "angular_velocity",
  "one_way",
  "gravity_scale",
  "lock_rotation",
  "lock_axes",
  "center_of_mass",
  "linear_damping",
  "angular_damping",
  "rolling_resistance",
  "surface_velocity",
];

function setResponse<D extends Dimension>(at: Address, def: BodyDef<D>, dimension: D): void {
  setOptionalBoolean(at + C.BodyDef.lockRotation, def.lockRotation, "lockRotation");
  setOptionalNumber(at + C.BodyDef.linearDamping, def.linearDamping, "linearDamping");
  setOptionalNumber(at + C.BodyDef.angularDamping, def.angularDamping, "angularDamping");
  setOptionalNumber(at + C.BodyDef.rollingResistance, def.rollingResistance, "rollingResistance");
  setOptionalVec(at + C.BodyDef.surfaceVelocity, def.surfaceVelocity, dimension, "surfaceVelocity");
  const { lockAxes, centerOfMass, inertia } = def;
  if (lockAxes !== undefined) setU8(at + C.BodyDef.lockAxes, passAxes(lockAxes));
  if (centerOfMass !== undefined) setU32(at + C.BodyDef.centerOfMass, passVec(centerOfMass, dimension, "centerOfMass"));
  if (inertia !== undefined) setU32(at + C.BodyDef.inertia, passTurn(inertia, dimension, "inertia"));
}

/** @internal */
export function passBodyDef<D extends Dimension>(
  def: BodyDef<D>,
  dimension: D,
  layers: Pick<LayerTable, "index">,
): Address {
  const at = reserve(C.BodyDef.bytes);
  wasm.graze_body_def_init(at, C.BodyDef.bytes);
  setU32(at + C.BodyDef.shape, Shape.pass(asObject(def, "a body's definition").shape, dimension));
  refuseSnakeCase(def, snakeCaseBodyKeys);
  setPose(at + C.BodyDef.position, def, dimension);
  setOptionalVec(at + C.BodyDef.velocity, def.velocity, dimension, "velocity");
  setOptionalVec(at + C.BodyDef.walk, def.walk, dimension, "walk");
  setOptionalNumber(at + C.BodyDef.mass, def.mass, "mass");
  setOptionalNumber(at + C.BodyDef.gravityScale, def.gravityScale, "gravityScale");
  setOptionalNumber(at + C.BodyDef.bounce, def.bounce, "bounce");
  setOptionalNumber(at + C.BodyDef.friction, def.friction, "friction");
  setOptionalBoolean(at + C.BodyDef.trigger, def.trigger, "trigger");
  setOptionalBoolean(at + C.BodyDef.oneWay, def.oneWay, "oneWay");
  setOptionalBoolean(at + C.BodyDef.enabled, def.enabled, "enabled");
  setOptionalBoolean(at + C.BodyDef.vetoes, def.vetoes, "vetoes");
  setResponse(at, def, dimension);
  const { motion, angularVelocity, layer, character, user, name } = def;
  if (motion !== undefined) setU32(at + C.BodyDef.motion, asChoice(motion, "motion", motions));
  if (angularVelocity !== undefined)
    setTurn(at + C.BodyDef.angularVelocity, angularVelocity, dimension, "angularVelocity");
  if (layer !== undefined) setU32(at + C.BodyDef.layer, layers.index(layer));
  if (character !== undefined) setU32(at + C.BodyDef.character, passCharacterDef(character, dimension));
  if (user !== undefined) setU64(at + C.BodyDef.user, asU64(user, "user"));
  if (name !== undefined) setU32(at + C.BodyDef.name, passText(name, "name"));
  return at;
}
