import type { Piece } from "./answers.js";
import type { Body, BodyTable } from "./body.js";
import type { Dimension, Vec } from "./math.js";
import type { Address } from "./wasm/exports.js";
import * as C from "./wasm/layout.js";
import { getF32, getU32 } from "./wasm/memory.js";
import { getPiece, getUser } from "./wasm/readers.js";
import { getVec } from "./wasm/values.js";

/** Events are per pair of bodies, and every enter gets exactly one exit. Later releases may add kinds. */
export type EventKind =
  /** `b` entered the trigger `a`. */
  | "triggerEnter"
  /** `b` left the trigger `a`. */
  | "triggerExit"
  /** Two solids began to touch. */
  | "collisionEnter"
  /** Two solids parted. */
  | "collisionExit"
  /** Two solids hit faster than the world's `impactSpeed`, whether or not they already touched. */
  | "impact"
  /** The kinematic body `b` began to press `a` into static geometry. */
  | "crushed";

const kinds = Object.keys(C.EventKind) as EventKind[];

/** Something that happened in a step. The fields from `point` on are for both enters and "impact". */
export class WorldEvent<D extends Dimension> {
  readonly kind: EventKind;
  /** When it happened, as a share of the step. */
  readonly fraction: number;
  /** Stale if the body has been removed; the user data is still right. */
  readonly a: Body;
  readonly b: Body;
  readonly userA: number;
  readonly userB: number;
  readonly point: Vec<D>;
  /** From a towards b. */
  readonly normal: Vec<D>;
  /** Of approach, along the normal. */
  readonly speed: number;
  readonly pieceA: Piece;
  readonly pieceB: Piece;
  /** Along the normal. It is 0 unless one of the two is dynamic. */
  readonly impulse: number;

  /** @internal */
  constructor(at: Address, dimension: D, bodies: BodyTable) {
    this.kind = kinds[getU32(at + C.WorldEvent.kind)];
    this.fraction = getF32(at + C.WorldEvent.fraction);
    this.a = bodies.get(at + C.WorldEvent.a);
    this.b = bodies.get(at + C.WorldEvent.b);
    this.userA = getUser(at + C.WorldEvent.userA);
    this.userB = getUser(at + C.WorldEvent.userB);
    this.point = getVec(at + C.WorldEvent.point, dimension);
    this.normal = getVec(at + C.WorldEvent.normal, dimension);
    this.speed = getF32(at + C.WorldEvent.speed);
    this.pieceA = getPiece(at + C.WorldEvent.pieceA);
    this.pieceB = getPiece(at + C.WorldEvent.pieceB);
    this.impulse = getF32(at + C.WorldEvent.impulse);
  }

  involves(body: Body): boolean {
    return this.a === body || this.b === body;
  }

  /** The one of the two that is not `body`. */
  other(body: Body): Body {
    return this.a === body ? this.b : this.a;
  }

  /** The same event with `body` as `a`, since either of two solids may come first. Null if it is not involved. */
  seenFrom(body: Body): this | null {
    if (this.a === body) return this;
    if (this.b !== body) return null;
    const normal = Object.fromEntries(
      Object.entries(this.normal).map(([axis, part]: [string, number]) => [axis, 0 - part]),
    );
    const { a, b, userA, userB, pieceA, pieceB } = this;
    const swapped = { a: b, b: a, userA: userB, userB: userA, pieceA: pieceB, pieceB: pieceA, normal };
    return Object.assign(Object.create(WorldEvent.prototype) as WorldEvent<D>, this, swapped);
  }
}
