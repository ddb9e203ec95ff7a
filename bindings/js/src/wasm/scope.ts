// Memory for the length of one call. It is a stack, since a callback may call the engine again.
import { GrazeError } from "../error.js";
import { wasm } from "./engine.js";
import type { Address } from "./exports.js";

const stackBytes = 1 << 16;
const stack = { top: wasm.malloc(stackBytes) };
const stackEnd = stack.top + stackBytes;
const cleanups: (() => void)[] = [];

/** Runs `work`, then gives back all that it reserved, also if it throws. */
export function scoped<T>(work: () => T): T {
  const top = stack.top;
  const outerCleanups = cleanups.length;
  try {
    return work();
  } finally {
    stack.top = top;
    while (cleanups.length > outerCleanups) cleanups.pop()?.();
  }
}

export function onLeave(cleanup: () => void): void {
  cleanups.push(cleanup);
}

/** The bytes are not zeroed. */
export function reserve(bytes: number): Address {
  const at = stack.top;
  if (bytes > stackEnd - at) return reserveLarge(bytes);
  stack.top += (bytes + 7) & ~7;
  return at;
}

function reserveLarge(bytes: number): Address {
  const block = bytes < 2 ** 31 ? wasm.malloc(bytes) : 0;
  if (block === 0) throw new GrazeError("memory", `there is no room for ${bytes} bytes`);
  onLeave(() => wasm.free(block));
  return block;
}
