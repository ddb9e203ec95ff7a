import type { Dimension } from "./math.js";
import { Shape, type ShapeLike } from "./shape.js";
import { type Bytes, passFile, passU32s } from "./wasm/arrays.js";
import { asArray } from "./wasm/checks.js";
import { wasm } from "./wasm/engine.js";
import type { Address } from "./wasm/exports.js";
import { scoped } from "./wasm/scope.js";

/** @internal */
export function passLeftOut<D extends Dimension>(shapes: readonly ShapeLike<D>[], dimension: D): [Address, number] {
  const handles = asArray(shapes, "leftOut").map((shape) => Shape.pass(shape, dimension));
  return [passU32s(handles, "leftOut"), handles.length];
}

/** Null if the bytes are not a whole snapshot that this release can read. */
export function snapshotDimension(snapshot: Bytes): Dimension | null {
  const dimension = scoped(() => wasm.graze_snapshot_dimension(...passFile(snapshot, "a snapshot")));
  return dimension === 2 || dimension === 3 ? dimension : null;
}
