import type { Dimension } from "./math.js";
import { Shape, type ShapeLike } from "./shape.js";
import { passBytes, passU32s } from "./wasm/arrays.js";
import { asArray, refuse } from "./wasm/checks.js";
import { wasm } from "./wasm/engine.js";
import type { Address } from "./wasm/exports.js";
import { scoped } from "./wasm/scope.js";

/** As they come from a file, a fetch or a socket. */
export type Bytes = Uint8Array | ArrayBuffer;

/** @internal */
export function passSnapshot(snapshot: Bytes): [Address, number] {
  const bytes = snapshot instanceof ArrayBuffer ? new Uint8Array(snapshot) : snapshot;
  if (!(bytes instanceof Uint8Array)) refuse("a snapshot", "a Uint8Array or an ArrayBuffer", snapshot);
  return [passBytes(bytes), bytes.length];
}

/** @internal */
export function passLeftOut<D extends Dimension>(shapes: readonly ShapeLike<D>[], dimension: D): [Address, number] {
  const handles = asArray(shapes, "leftOut").map((shape) => Shape.pass(shape, dimension));
  return [passU32s(handles, "leftOut"), handles.length];
}

/** Null if the bytes are not a whole snapshot that this release can read. */
export function snapshotDimension(snapshot: Bytes): Dimension | null {
  const dimension = scoped(() => wasm.graze_snapshot_dimension(...passSnapshot(snapshot)));
  return dimension === 2 || dimension === 3 ? dimension : null;
}
