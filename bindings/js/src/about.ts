import { wasm } from "./wasm/engine.js";
import { getText } from "./wasm/memory.js";

/** The engine's version, as "major.minor.patch". */
export function version(): string {
  return getText(wasm.graze_version());
}

/** The SIMD instructions in use: "simd128". They give the same bits as any other. */
export function instructionSet(): string {
  return getText(wasm.graze_instruction_set());
}

export interface MemoryUsage {
  /** The bytes that worlds, shapes, checkpoints and the engine's reused buffers hold. */
  used: number;
  /** The part of that which worlds, shapes, chunks and checkpoints hold. */
  held: number;
  /** The size of the WebAssembly memory, which never shrinks. */
  reserved: number;
}

/** It walks the whole heap, so it is not for every frame. */
export function memoryUsage(): MemoryUsage {
  return {
    used: wasm.graze_js_bytes_in_use(),
    held: wasm.graze_memory_in_use(),
    reserved: wasm.memory.buffer.byteLength,
  };
}
