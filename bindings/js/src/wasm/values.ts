// Vectors, rotations and poses, into the module's memory and out of it.
import type { Aabb, AabbLike, Dimension, Move, Pose, PoseLike, Quat, Ray, Rotation, Turn, Vec } from "../math.js";
import { asBoolean, asLimit, asNumber, asObject, isList, refuse, refuseSnakeCase } from "./checks.js";
import type { Address } from "./exports.js";
import * as C from "./layout.js";
import { getF32, heap, setBool, setF32 } from "./memory.js";
import { reserve } from "./scope.js";

type Parts = Partial<Record<"x" | "y" | "z" | "w", unknown>>;

/** Of a vector that has not been checked yet. */
export function dimensionOf(vector: unknown): Dimension {
  return (isList(vector) ? vector.length === 2 : (vector as Parts | undefined)?.z === undefined) ? 2 : 3;
}

export function setFloats(at: Address, x: number, y: number, z: number): void {
  const { f32 } = heap;
  f32[at >> 2] = x;
  f32[(at >> 2) + 1] = y;
  f32[(at >> 2) + 2] = z;
}

export function setVec(at: Address, vector: unknown, dimension: Dimension, name: string): void {
  let x: unknown, y: unknown, z: unknown;
  if (isList(vector)) {
    x = vector.length === dimension ? vector[0] : undefined;
    y = vector[1];
    z = dimension === 2 ? 0 : vector[2];
  } else if (vector) {
    ({ x, y } = vector as Parts);
    z = dimension === 2 ? 0 : (vector as Parts).z;
  }
  if (typeof x === "number" && typeof y === "number" && typeof z === "number") setFloats(at, x, y, z);
  else refuse(name, dimension === 2 ? "[x, y] or {x, y}" : "[x, y, z] or {x, y, z}", vector);
}

export function setQuat(at: Address, quat: unknown, name: string): void {
  const { x, y, z, w }: Parts = isList(quat) ? { x: quat[0], y: quat[1], z: quat[2], w: quat[3] } : (quat ?? {});
  const isWhole = typeof x === "number" && typeof y === "number" && typeof z === "number" && typeof w === "number";
  if (!isWhole || (isList(quat) && quat.length !== 4)) refuse(name, "[x, y, z, w] or {x, y, z, w}", quat);
  setFloats(at, x, y, z);
  setF32(at + 12, w);
  refuseZeroQuat(at, name);
}

/** C would take it for no rotation. */
export function refuseZeroQuat(at: Address, name: string): void {
  if (getF32(at + 12) === 0 && getF32(at) === 0 && getF32(at + 4) === 0 && getF32(at + 8) === 0)
    refuse(name, "a quaternion of some length", 0);
}

export function setRotation(at: Address, rotation: unknown, dimension: Dimension): void {
  setFloats(at + C.Rotation.quat, 0, 0, 0);
  setF32(at + C.Rotation.angle, dimension === 2 ? asNumber(rotation, "rotation") : 0);
  if (dimension === 3) setQuat(at + C.Rotation.quat, rotation, "rotation");
}

export function setTurn(at: Address, turn: unknown, dimension: Dimension, name: string): void {
  if (dimension === 2) setFloats(at, 0, 0, asNumber(turn, name));
  else setVec(at, turn, 3, name);
}

const noRotation = { 2: 0, 3: { x: 0, y: 0, z: 0, w: 1 } };

export function setPose<D extends Dimension>(at: Address, pose: PoseLike<D>, dimension: D): void {
  const { position, rotation = noRotation[dimension] } = asObject(pose, "a pose");
  if (position !== undefined) setVec(at + C.Pose.position, position, dimension, "position");
  else if (isList(pose) || "x" in pose) refuse("a pose", "{position, rotation}", pose);
  else setFloats(at + C.Pose.position, 0, 0, 0);
  setRotation(at + C.Pose.rotation, rotation, dimension);
}

// Fields of a struct that already holds its defaults.

export function setOptionalNumber(at: Address, value: unknown, name: string): void {
  if (value !== undefined) setF32(at, asNumber(value, name));
}

/** What C takes for the default. The engine refuses any other negative number. */
export const defaultAmount = -1;

export function notTheDefault(amount: number): number {
  return Math.fround(amount) === defaultAmount ? -2 : amount;
}

export function setOptionalAmount(at: Address, value: unknown, name: string): void {
  if (value !== undefined) setF32(at, notTheDefault(asNumber(value, name)));
}

export function setOptionalBoolean(at: Address, value: unknown, name: string): void {
  if (value !== undefined) setBool(at, asBoolean(value, name));
}

export function setOptionalVec(at: Address, vector: unknown, dimension: Dimension, name: string): void {
  if (vector !== undefined) setVec(at, vector, dimension, name);
}

// Arguments, which last until the present scope ends.

export function passVec(vector: unknown, dimension: Dimension, name: string): Address {
  const at = reserve(C.Vec.bytes);
  setVec(at, vector, dimension, name);
  return at;
}

export function passRotation(rotation: unknown, dimension: Dimension): Address {
  const at = reserve(C.Rotation.bytes);
  setRotation(at, rotation, dimension);
  return at;
}

export function passTurn(turn: unknown, dimension: Dimension, name: string): Address {
  const at = reserve(C.Vec.bytes);
  setTurn(at, turn, dimension, name);
  return at;
}

export function passPose<D extends Dimension>(pose: PoseLike<D>, dimension: D): Address {
  const at = reserve(C.Pose.bytes);
  setPose(at, pose, dimension);
  return at;
}

export function passAabb<D extends Dimension>(box: AabbLike<D>, dimension: D): Address {
  const at = reserve(C.Aabb.bytes);
  setVec(at + C.Aabb.min, asObject(box, "a box").min, dimension, "min");
  setVec(at + C.Aabb.max, box.max, dimension, "max");
  return at;
}

export function passRay<D extends Dimension>(ray: Ray<D>, dimension: D): Address {
  const at = reserve(C.Ray.bytes);
  setVec(at + C.Ray.origin, asObject(ray, "a ray").origin, dimension, "origin");
  setVec(at + C.Ray.direction, ray.direction, dimension, "direction");
  if ("max_distance" in ray) refuseSnakeCase(ray, ["max_distance"]);
  setF32(at + C.Ray.maxDistance, asLimit(ray.maxDistance, "maxDistance"));
  return at;
}

export function passMove<D extends Dimension>(move: Move<D>, dimension: D): Address {
  if (isList(asObject(move, "a move")) || "x" in move) refuse("a move", "{translation, turn}", move);
  const at = reserve(C.Move.bytes);
  heap.u8.fill(0, at, at + C.Move.bytes);
  setOptionalVec(at + C.Move.translation, move.translation, dimension, "translation");
  if (move.turn !== undefined) setTurn(at + C.Move.turn, move.turn, dimension, "turn");
  return at;
}

/** For the few calls that cannot refuse. */
export function finite(at: Address, count: number, name: string): Address {
  for (const value of heap.f32.subarray(at >> 2, (at >> 2) + count))
    if (!Number.isFinite(value)) refuse(name, "finite", value);
  return at;
}

export function getVec<D extends Dimension>(at: Address, dimension: D): Vec<D> {
  const { f32 } = heap;
  const i = at >> 2;
  return (dimension === 2 ? { x: f32[i], y: f32[i + 1] } : { x: f32[i], y: f32[i + 1], z: f32[i + 2] }) as Vec<D>;
}

export function getQuat(at: Address): Quat {
  return { x: getF32(at), y: getF32(at + 4), z: getF32(at + 8), w: getF32(at + 12) };
}

export function getRotation<D extends Dimension>(at: Address, dimension: D): Rotation<D> {
  return (dimension === 2 ? getF32(at + C.Rotation.angle) : getQuat(at + C.Rotation.quat)) as Rotation<D>;
}

export function getTurn<D extends Dimension>(at: Address, dimension: D): Turn<D> {
  return (dimension === 2 ? getF32(at + C.Vec.z) : getVec(at, 3)) as Turn<D>;
}

export function getPose<D extends Dimension>(at: Address, dimension: D): Pose<D> {
  return { position: getVec(at + C.Pose.position, dimension), rotation: getRotation(at + C.Pose.rotation, dimension) };
}

export function getAabb<D extends Dimension>(at: Address, dimension: D): Aabb<D> {
  return { min: getVec(at + C.Aabb.min, dimension), max: getVec(at + C.Aabb.max, dimension) };
}
