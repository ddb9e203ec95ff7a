// The textbook tests, with no shape and no world. They are exact on their inputs as 32-bit floats.
import type { AabbLike, Dimension, Vec, Vec2, Vec3, VecLike } from "./math.js";
import { asNumber, asObject, refuse } from "./wasm/checks.js";
import { wasm } from "./wasm/engine.js";
import type { Address } from "./wasm/exports.js";
import * as C from "./wasm/layout.js";
import { getF32, setF32 } from "./wasm/memory.js";
import { reserve, scoped } from "./wasm/scope.js";
import { dimensionOf, finite, getVec, passAabb, setVec } from "./wasm/values.js";

/** A circle or a sphere, by centre and radius. */
export interface Ball<D extends Dimension> {
  center: VecLike<D>;
  radius: number;
}
export type Circle = Ball<2>;
export type Sphere = Ball<3>;

function passBall(ball: Ball<Dimension>, dimension: Dimension): Address {
  const at = reserve(C.Ball.bytes);
  setVec(at + C.Ball.center, asObject(ball, "a ball").center, dimension, "center");
  if (asNumber(ball.radius, "radius") < 0) refuse("radius", "0 or more", ball.radius);
  setF32(at + C.Ball.radius, ball.radius);
  return finite(at, 4, "a ball");
}

/** @internal */
export function ballRelation(a: Ball<Dimension>, b: Ball<Dimension>): number {
  const dimension = dimensionOf(a.center);
  return wasm.graze_ball_relation(passBall(a, dimension), passBall(b, dimension));
}

/** @internal */
export function aabbRelation(a: AabbLike<Dimension>, b: AabbLike<Dimension>): number {
  const dimension = dimensionOf(a.min);
  const boxes = [a, b].map((box) => finite(passAabb(box, dimension), 6, "a box"));
  // C takes boxes that lie flat at z = 0 for rectangles. Lifted together, they lie as they did and stay 3D.
  const depths = boxes.flatMap((box) => [box + C.Aabb.min + C.Vec.z, box + C.Aabb.max + C.Vec.z]);
  if (dimension === 3 && depths.every((z) => getF32(z) === 0)) for (const z of depths) setF32(z, 1);
  return wasm.graze_aabb_relation(boxes[0], boxes[1]);
}

/** The point of collision: it divides the line of centres as `a.radius : b.radius`. */
export function collisionPoint(a: Sphere, b: Sphere): Vec3;
export function collisionPoint(a: Circle, b: Circle): Vec2;
export function collisionPoint(a: Ball<Dimension>, b: Ball<Dimension>): Vec<Dimension> {
  const dimension = dimensionOf(asObject(a, "a ball").center);
  return scoped(() => {
    const out = reserve(C.Vec.bytes);
    wasm.graze_collision_point(out, passBall(a, dimension), passBall(b, dimension));
    return getVec(out, dimension);
  });
}

/**
 * The octant of `a` in which `b` lies. Octant k, from 1 to 8, runs from 45(k-1) degrees (included) to 45k, from +x
 * towards +y. Equal centres give 0.
 */
export function octant(a: Circle, b: Circle): number {
  return scoped(() => wasm.graze_octant(passBall(a, 2), passBall(b, 2)));
}
