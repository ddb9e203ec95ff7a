// The module's memory. Growing replaces every view, so none may be kept across a call or an allocation.
import { host, wasm } from "./engine.js";
import type { Address } from "./exports.js";

export const heap = viewsOf(wasm.memory.buffer);
host.memoryGrew = () => Object.assign(heap, viewsOf(wasm.memory.buffer));

function viewsOf(buffer: ArrayBuffer) {
  return {
    u8: new Uint8Array(buffer),
    u16: new Uint16Array(buffer),
    u32: new Uint32Array(buffer),
    u64: new BigUint64Array(buffer),
    f32: new Float32Array(buffer),
    f64: new Float64Array(buffer),
  };
}

export const getBool = (at: Address): boolean => heap.u8[at] !== 0;
export const getU16 = (at: Address): number => heap.u16[at >> 1];
export const getU32 = (at: Address): number => heap.u32[at >> 2];
export const getU64 = (at: Address): bigint => heap.u64[at >> 3];
export const getF32 = (at: Address): number => heap.f32[at >> 2];
export const getF64 = (at: Address): number => heap.f64[at >> 3];

export function setBool(at: Address, value: boolean): void {
  heap.u8[at] = value ? 1 : 0;
}
export function setU8(at: Address, value: number): void {
  heap.u8[at] = value;
}
export function setU32(at: Address, value: number): void {
  heap.u32[at >> 2] = value;
}
export function setU64(at: Address, value: bigint): void {
  heap.u64[at >> 3] = value;
}
export function setF32(at: Address, value: number): void {
  heap.f32[at >> 2] = value;
}
export function setF64(at: Address, value: number): void {
  heap.f64[at >> 3] = value;
}

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export function getText(at: Address, length = heap.u8.indexOf(0, at) - at): string {
  return decoder.decode(heap.u8.subarray(at, at + length));
}
