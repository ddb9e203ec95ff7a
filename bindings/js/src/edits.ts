// Edits change only the shape that is passed: its copies, and the bodies that were given it, stay as they were.
import type { Dimension, PoseLike } from "./math.js";
import { anyLayer, type PartRole, passRole } from "./layer.js";
import { passPlaced, type PlacedLike } from "./placed.js";
import { Shape, type Shape2, type Shape3 } from "./shape.js";
import { passPoses } from "./wasm/arrays.js";
import { asBoolean, asInteger, asNumber, asObject, asU16, asU32 } from "./wasm/checks.js";
import { wasm } from "./wasm/engine.js";
import { getBool, getF32, getU16, getU32 } from "./wasm/memory.js";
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

/** Opens or closes one cell of a heightfield. */
export function setHole(heightfield: Shape3, column: number, row: number, hole: boolean): void {
  scoped(() => check(wasm.graze_set_hole(Shape.pass(heightfield, 3), ...asCell(column, row), asBoolean(hole, "hole"))));
}

/** Whether one cell of a heightfield is open. */
export function isHole(heightfield: Shape3, column: number, row: number): boolean {
  return scoped(() =>
    output(1, getBool, (out) => wasm.graze_is_hole(Shape.pass(heightfield, 3), ...asCell(column, row), out)),
  );
}

/** Adds a part after the last, and returns its number. */
export function addPart<D extends Dimension>(compound: Shape<D>, part: PlacedLike<D>): number {
  const { dimension } = asObject(compound, "compound");
  return scoped(() =>
    output(4, getU32, (out) => wasm.graze_add_part(Shape.pass(compound, dimension), passPlaced(part, dimension), out)),
  );
}

/** The numbers of later parts go down by one. */
export function removePart<D extends Dimension>(compound: Shape<D>, part: number): void {
  const { dimension } = asObject(compound, "compound");
  scoped(() => check(wasm.graze_remove_part(Shape.pass(compound, dimension), asU32(part, "part"))));
}

/** Gives a part a layer of its own, or makes it a trigger. */
export function setPartRole<D extends Dimension>(compound: Shape<D>, part: number, role: PartRole): void {
  const { dimension } = asObject(compound, "compound");
  scoped(() =>
    check(wasm.graze_set_part_role(Shape.pass(compound, dimension), asU32(part, "part"), ...passRole(role, anyLayer))),
  );
}
