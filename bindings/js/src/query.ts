// Questions about placed shapes, with no world. Where there is no answer, they give null.
import type { ClosestPoint, Contact, Manifold, Piece, RayCrossing, RayHit, SweepHit } from "./answers.js";
import { aabbRelation, type Ball, ballRelation } from "./classic.js";
import type { AabbLike, Dimension, Move, Ray, VecLike } from "./math.js";
import { dimensionAmong, passPlaced, type PlacedLike } from "./placed.js";
import { asLimit, asNumber, asObject } from "./wasm/checks.js";
import { wasm } from "./wasm/engine.js";
import * as C from "./wasm/layout.js";
import { getBool, getU32 } from "./wasm/memory.js";
import {
  getClosestPoint,
  getContact,
  getManifold,
  getPiece,
  getRayCrossing,
  getRayHit,
  getSweepHit,
} from "./wasm/readers.js";
import { scoped } from "./wasm/scope.js";
import { answer, list, output } from "./wasm/status.js";
import { passMove, passRay, passVec } from "./wasm/values.js";

export type Relation = keyof typeof C.Relation;
const relations = Object.keys(C.Relation) as Relation[];

/** Whether two shapes touch or overlap. */
export function touches<D extends Dimension = 3>(a: PlacedLike<D>, b: PlacedLike<D>): boolean {
  const d = dimensionAmong([a, b]);
  return scoped(() => output(4, getBool, (out) => wasm.graze_touches(passPlaced(a, d), passPlaced(b, d), out)));
}

/** Exact for circles, spheres and unrotated boxes; for other shapes "touching" means within rounding error. */
export function relation<D extends Dimension = 3>(a: PlacedLike<D>, b: PlacedLike<D>): Relation;
/** Box against box, by min and max on each axis. */
export function relation<D extends Dimension>(a: AabbLike<D>, b: AabbLike<D>): Relation;
/** Ball against ball, by squared distance: radii 2 and 3 touch at distance 5. */
export function relation<D extends Dimension>(a: Ball<D>, b: Ball<D>): Relation;
export function relation<D extends Dimension>(a: PlacedLike<D> | AabbLike<D> | Ball<D>, b: object): Relation {
  asObject(a, "a");
  return scoped(() => {
    if ("shape" in a || !("center" in a || "min" in a)) return relations[shapeRelation(a, b as PlacedLike<D>)];
    return relations["center" in a ? ballRelation(a, b as Ball<D>) : aabbRelation(a, b as AabbLike<D>)];
  });
}

function shapeRelation<D extends Dimension>(a: PlacedLike<D>, b: PlacedLike<D>): number {
  const d = dimensionAmong([a, b]);
  return output(4, getU32, (out) => wasm.graze_relation(passPlaced(a, d), passPlaced(b, d), out));
}

/** The signed distance, with normal and points. There is no answer if it exceeds `maxDistance`. */
export function contact<D extends Dimension = 3>(
  a: PlacedLike<D>,
  b: PlacedLike<D>,
  maxDistance?: number,
): Contact<D> | null {
  const d = dimensionAmong([a, b]);
  return scoped(() =>
    answer(
      C.Contact.bytes,
      (at) => getContact(at, d),
      (out) => wasm.graze_contact(passPlaced(a, d), passPlaced(b, d), asLimit(maxDistance, "maxDistance"), out),
    ),
  );
}

/** The manifold of the deepest or closest pair of pieces, if they are within `margin`. */
export function manifold<D extends Dimension = 3>(a: PlacedLike<D>, b: PlacedLike<D>, margin = 0): Manifold<D> | null {
  const d = dimensionAmong([a, b]);
  return scoped(() =>
    answer(
      C.Manifold.bytes,
      (at) => getManifold(at, d),
      (out) => wasm.graze_manifold(passPlaced(a, d), passPlaced(b, d), asNumber(margin, "margin"), out),
    ),
  );
}

/** A manifold for each pair of pieces within `margin`, in order of piece. */
export function manifolds<D extends Dimension = 3>(a: PlacedLike<D>, b: PlacedLike<D>, margin = 0): Manifold<D>[] {
  const d = dimensionAmong([a, b]);
  return scoped(() =>
    list(
      C.Manifold.bytes,
      (at) => getManifold(at, d),
      (...out) => wasm.graze_manifolds(passPlaced(a, d), passPlaced(b, d), asNumber(margin, "margin"), ...out),
    ),
  );
}

/** The piece that holds `point`, surface included. */
export function contains<D extends Dimension = 3>(shape: PlacedLike<D>, point: VecLike<D>): Piece | null {
  const d = dimensionAmong([shape], point);
  return scoped(() =>
    output(
      4 + C.Piece.bytes,
      (at) => (getBool(at) ? getPiece(at + 4) : null),
      (out) => wasm.graze_contains(passPlaced(shape, d), passVec(point, d, "point"), out, out + 4),
    ),
  );
}

/** The point of the surface that is closest to `point`. An empty grid of tiles has none. */
export function closestPoint<D extends Dimension = 3>(shape: PlacedLike<D>, point: VecLike<D>): ClosestPoint<D> | null {
  const d = dimensionAmong([shape], point);
  return scoped(() =>
    answer(
      C.ClosestPoint.bytes,
      (at) => getClosestPoint(at, d),
      (out) => wasm.graze_closest_point(passPlaced(shape, d), passVec(point, d, "point"), out),
    ),
  );
}

/** The first hit. A ray that starts on the surface hits there only if it moves inward. */
export function raycast<D extends Dimension = 3>(ray: Ray<D>, target: PlacedLike<D>): RayHit<D> | null {
  const d = dimensionAmong([target], asObject(ray, "a ray").origin);
  return scoped(() =>
    answer(
      C.RayHit.bytes,
      (at) => getRayHit(at, d),
      (out) => wasm.graze_raycast(passRay(ray, d), passPlaced(target, d), out),
    ),
  );
}

/** Every crossing, nearest first. Flush pieces make one; each part of a compound has its own. */
export function raycastAll<D extends Dimension = 3>(ray: Ray<D>, target: PlacedLike<D>): RayCrossing<D>[] {
  const d = dimensionAmong([target], asObject(ray, "a ray").origin);
  return scoped(() =>
    list(
      C.RayHit.bytes,
      (at) => getRayCrossing(at, d),
      (...out) => wasm.graze_raycast_all(passRay(ray, d), passPlaced(target, d), ...out),
    ),
  );
}

/** Moves `a` and finds where it first presses into `b`. Sliding along a surface, or over its seams, is no hit. */
export function sweep<D extends Dimension = 3>(
  a: PlacedLike<D>,
  translation: VecLike<D>,
  b: PlacedLike<D>,
): SweepHit<D> | null {
  const d = dimensionAmong([a, b], translation);
  return scoped(() =>
    answer(
      C.SweepHit.bytes,
      (at) => getSweepHit(at, d),
      (out) => wasm.graze_sweep(passPlaced(a, d), passVec(translation, d, "translation"), passPlaced(b, d), out),
    ),
  );
}

/** A sweep in which both shapes move and turn. */
export function timeOfImpact<D extends Dimension = 3>(
  a: PlacedLike<D>,
  moveA: Move<D>,
  b: PlacedLike<D>,
  moveB: Move<D>,
): SweepHit<D> | null {
  const d = dimensionAmong([a, b], asObject(moveA, "a move").translation);
  return scoped(() =>
    answer(
      C.SweepHit.bytes,
      (at) => getSweepHit(at, d),
      (out) =>
        wasm.graze_time_of_impact(passPlaced(a, d), passMove(moveA, d), passPlaced(b, d), passMove(moveB, d), out),
    ),
  );
}
