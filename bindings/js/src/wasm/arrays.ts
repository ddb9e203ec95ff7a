// Arrays and text as arguments, which last until the present scope ends.
import type { Dimension, Numbers, Points, PoseLike } from "../math.js";
import { asArray, asNumber, asU16, asU32, isBuiltIn, isList, refuse } from "./checks.js";
import type { Address } from "./exports.js";
import * as C from "./layout.js";
import { heap } from "./memory.js";
import { reserve } from "./scope.js";
import { setPose, setVec } from "./values.js";

/** Checks that it is a list of `length` numbers, if that is given. */
export function asNumbers(values: Numbers, name: string, length?: number): Numbers {
  if (!isList(values)) refuse(name, "an array or a typed array", values);
  if (length !== undefined && values.length !== length) refuse(name, `a list of ${length} numbers`, values);
  const plain = Array.isArray(values) ? values.length : Math.min(values.length, 1);
  for (let i = 0; i < plain; ++i) if (typeof values[i] !== "number") asNumber(values[i], `${name}[${i}]`);
  return values;
}

export function passFloats(values: Numbers, name: string, length?: number): Address {
  const at = reserve(4 * asNumbers(values, name, length).length);
  heap.f32.set(values, at >> 2);
  return at;
}

export function passU16s(values: Numbers, name: string): Address {
  const at = reserve(2 * asNumbers(values, name).length);
  if (!(values instanceof Uint16Array)) for (let i = 0; i < values.length; ++i) asU16(values[i], `each of ${name}`);
  heap.u16.set(values, at >> 1);
  return at;
}

export function passU32s(values: Numbers, name: string, length?: number): Address {
  const at = reserve(4 * asNumbers(values, name, length).length);
  if (!(values instanceof Uint32Array)) for (let i = 0; i < values.length; ++i) asU32(values[i], `each of ${name}`);
  heap.u32.set(values, at >> 2);
  return at;
}

export function passBytes(bytes: Uint8Array): Address {
  const at = reserve(bytes.length);
  heap.u8.set(bytes, at);
  return at;
}

/** As they come from a file, a fetch or a socket. */
export type Bytes = Uint8Array | ArrayBuffer;

export function passFile(file: Bytes, name: string): [Address, number] {
  const bytes = isBuiltIn(file, "ArrayBuffer") ? new Uint8Array(file) : (file as Uint8Array);
  if (!isBuiltIn(bytes, "Uint8Array")) refuse(name, "a Uint8Array or an ArrayBuffer", file);
  return [passBytes(bytes), bytes.length];
}

const encoder = new TextEncoder();

export function passText(text: string, name: string): Address {
  if (typeof text !== "string" || text.includes("\0")) refuse(name, "a string with no null character", text);
  return passBytes(encoder.encode(text + "\0"));
}

/** How many groups of `size` a flat list holds. */
export function groupsIn(values: Numbers, size: number, name: string): number {
  if (!isList(values) || values.length % size !== 0) refuse(name, `a list of numbers in groups of ${size}`, values);
  return values.length / size;
}

export function isFlat(list: unknown): list is Numbers {
  return !Array.isArray(list) || typeof list[0] === "number";
}

export function passPoints<D extends Dimension>(points: Points<D>, dimension: D, name: string): [Address, number] {
  if (isFlat(points)) return [passFloats(points, name), groupsIn(points, dimension, name)];
  // In 2D each point's z lands on the next one's x, and the last on the spare float.
  const at = reserve(4 * (points.length * dimension + 1));
  for (let i = 0; i < points.length; ++i) setVec(at + 4 * dimension * i, points[i], dimension, `each of ${name}`);
  return [at, points.length];
}

export function passPoses<D extends Dimension>(poses: readonly PoseLike<D>[], dimension: D): Address {
  const at = reserve(C.Pose.bytes * asArray(poses, "poses").length);
  for (let i = 0; i < poses.length; ++i) setPose(at + C.Pose.bytes * i, poses[i], dimension);
  return at;
}

/** The array that a batch call fills: the caller's, or a new one. */
export function floatsToFill(into: Float32Array | undefined, length: number): Float32Array {
  if (into === undefined) return new Float32Array(length);
  return isBuiltIn(into, "Float32Array") && into.length >= length
    ? into
    : refuse("into", `a Float32Array of at least ${length}`, into);
}
