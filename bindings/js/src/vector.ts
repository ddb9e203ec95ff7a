// Vector arithmetic with the bits of C++: 32-bit operands, the same sums in doubles, and one rounding.
import type { Dimension, Ray, Vec, Vec2, Vec2Like, Vec3, Vec3Like, VecLike } from "./math.js";
import { asNumber, asObject } from "./wasm/checks.js";
import { scoped } from "./wasm/scope.js";
import { dimensionOf, getVec, passVec } from "./wasm/values.js";

type AnyVec = VecLike<Dimension>;
const { fround } = Math;

/** In 2D, z is 0. */
function widen(v: AnyVec, dimension = dimensionOf(v)): Vec3 {
  return scoped(() => getVec(passVec(v, dimension, "a vector"), 3));
}

function perAxis(dimension: Dimension, value: (axis: keyof Vec3) => number): Vec<Dimension> {
  const x = fround(value("x"));
  const y = fround(value("y"));
  return dimension === 2 ? { x, y } : { x, y, z: fround(value("z")) };
}

function lengthOf({ x, y, z }: Vec3): number {
  return Math.sqrt(x * x + y * y + z * z);
}

/** The dot product. */
export function dot(a: Vec3Like, b: Vec3Like): number;
export function dot(a: Vec2Like, b: Vec2Like): number;
export function dot(a: AnyVec, b: AnyVec): number {
  const dimension = dimensionOf(a);
  const [u, v] = [widen(a), widen(b, dimension)];
  const flat = u.x * v.x + u.y * v.y;
  return fround(dimension === 2 ? flat : flat + u.z * v.z);
}

/** The cross product; in 2D, its z. */
export function cross(a: Vec3Like, b: Vec3Like): Vec3;
export function cross(a: Vec2Like, b: Vec2Like): number;
export function cross(a: AnyVec, b: AnyVec): Vec3 | number {
  const dimension = dimensionOf(a);
  const [u, v] = [widen(a), widen(b, dimension)];
  const z = fround(u.x * v.y - u.y * v.x);
  return dimension === 2 ? z : { x: fround(u.y * v.z - u.z * v.y), y: fround(u.z * v.x - u.x * v.z), z };
}

/** The same bits on every platform, unlike `Math.hypot`. */
export function length(v: Vec2Like | Vec3Like): number {
  return fround(lengthOf(widen(v)));
}

/** `v` at a length of 1. Zero stays zero. */
export function normalized(v: Vec3Like): Vec3;
export function normalized(v: Vec2Like): Vec2;
export function normalized(v: AnyVec): Vec<Dimension> {
  const wide = widen(v);
  const size = lengthOf(wide) || 1;
  return perAxis(dimensionOf(v), (axis) => wide[axis] / size);
}

/** The point a share `t` of the way from `a` to `b`: exactly `a` at 0 and `b` at 1. */
export function lerp(a: Vec3Like, b: Vec3Like, t: number): Vec3;
export function lerp(a: Vec2Like, b: Vec2Like, t: number): Vec2;
export function lerp(a: AnyVec, b: AnyVec, t: number): Vec<Dimension> {
  const dimension = dimensionOf(a);
  const [u, v, share] = [widen(a), widen(b, dimension), fround(asNumber(t, "t"))];
  return perAxis(dimension, (axis) => u[axis] * (1 - share) + v[axis] * share);
}

/** The point at this distance along the ray, such as a crossing's `exitDistance`. */
export function pointAt(ray: Ray<3>, distance: number): Vec3;
export function pointAt(ray: Ray<2>, distance: number): Vec2;
export function pointAt(ray: Ray<Dimension>, distance: number): Vec<Dimension> {
  const dimension = dimensionOf(asObject(ray, "a ray").origin);
  const [origin, way, reach] = [
    widen(ray.origin),
    widen(ray.direction, dimension),
    fround(asNumber(distance, "distance")),
  ];
  const size = lengthOf(way) || 1;
  return perAxis(dimension, (axis) => origin[axis] + (way[axis] / size) * reach);
}
