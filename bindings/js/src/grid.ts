// The cells of tiles and heightfields.
import type { Dimension, Vec2 } from "./math.js";
import { Shape } from "./shape.js";
import { asObject, asU32 } from "./wasm/checks.js";
import { wasm } from "./wasm/engine.js";
import type { Address } from "./wasm/exports.js";
import * as C from "./wasm/layout.js";
import { getU32 } from "./wasm/memory.js";
import { scoped } from "./wasm/scope.js";
import { output } from "./wasm/status.js";
import { getVec } from "./wasm/values.js";

export interface Grid {
  columns: number;
  rows: number;
  cellSize: Vec2;
}

export interface Cell {
  column: number;
  row: number;
}

const passGrid = (grid: Shape<Dimension>) => Shape.pass(grid, asObject(grid, "grid").dimension);

/** The cells of tiles or of a heightfield, which has one more point than cells each way. */
export function gridOf<D extends Dimension>(grid: Shape<D>): Grid {
  const read = (at: Address) => ({ columns: getU32(at), rows: getU32(at + 4), cellSize: getVec(at + 8, 2) });
  return scoped(() =>
    output(8 + C.Vec.bytes, read, (out) => wasm.graze_grid_of(passGrid(grid), out, out + 4, out + 8)),
  );
}

/** The cell that an answer's `element` names: `cellOf(world.shape(hit.body), hit.element)`. */
export function cellOf<D extends Dimension>(grid: Shape<D>, element: number): Cell {
  const read = (at: Address) => ({ column: getU32(at), row: getU32(at + 4) });
  return scoped(() =>
    output(8, read, (out) => wasm.graze_cell_of(passGrid(grid), asU32(element, "element"), out, out + 4)),
  );
}
