// Edits change only the shape that is passed: its copies, and the bodies that were given it, stay as they were.
import type { Dimension, PoseLike } from "./math.js";
import { Shape, type Shape2, type Shape3 } from "./shape.js";
import { passPoses } from "./wasm/arrays.js";
import { asInteger, asNumber, asObject, asU16 } from "./wasm/checks.js";
import { wasm } from "./wasm/engine.js";
import { getF32, getU16 } from "./wasm/memory.js";
import { scoped } from "./wasm/scope.js";
import { check, output } from "./wasm/status.js";

/** @internal */
export function asCell(column: number, row: number): [number, number] {
  return [asInteger(column, "column"), asInteger(row, "row")];
}

/** Puts a tile of this kind into one cell; 0 empties it. */
export function setTile(tiles: Shape2, column: number, row: number, kind: number): void {
  scoped(() => check(wasm.graze_set_tile(Shape.pass(tiles, 2), ...asCell(column, row), asU16(kind, "kind"))));
}

/** The kind of tile in one cell. */
export function tileAt(tiles: Shape2, column: number, row: number): number {
  return scoped(() =>
    output(2, getU16, (out) => wasm.graze_tile_at(Shape.pass(tiles, 2), ...asCell(column, row), out)),
  );
}

/** Moves one point of a heightfield. */
export function setHeight(heightfield: Shape3, column: number, row: number, height: number): void {
  scoped(() =>
    check(wasm.graze_set_height(Shape.pass(heightfield, 3), ...asCell(column, row), asNumber(height, "height"))),
  );
}

/** The height of one point of a heightfield. */
export function heightAt(heightfield: Shape3, column: number, row: number): number {
  return scoped(() =>
    output(4, getF32, (out) => wasm.graze_height_at(Shape.pass(heightfield, 3), ...asCell(column, row), out)),
  );
}

/** Gives each part of a compound a new pose in the compound's frame. */
export function setPartPoses<D extends Dimension>(compound: Shape<D>, poses: readonly PoseLike<D>[]): void {
  const { dimension } = asObject(compound, "compound");
  scoped(() =>
    check(wasm.graze_set_part_poses(Shape.pass(compound, dimension), passPoses(poses, dimension), poses.length)),
  );
}
