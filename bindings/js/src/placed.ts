import type { Dimension, Pose, PoseLike } from "./math.js";
import { Shape, type ShapeLike } from "./shape.js";
import { asArray, asObject, refuse } from "./wasm/checks.js";
import type { Address } from "./wasm/exports.js";
import * as C from "./wasm/layout.js";
import { setU32 } from "./wasm/memory.js";
import { reserve } from "./wasm/scope.js";
import { dimensionOf, setPose } from "./wasm/values.js";

/** A shape at a pose. */
export interface Placed<D extends Dimension> extends Pose<D> {
  shape: Shape<D>;
}
export interface PlacedLike<D extends Dimension> extends PoseLike<D> {
  shape: ShapeLike<D>;
}

/** @internal Capsules have no dimension of their own, so it may have to come from a pose or from `vector`. */
export function dimensionAmong<D extends Dimension>(all: readonly PlacedLike<D>[], vector?: unknown): D {
  for (const placed of all) {
    const { shape } = asObject(placed, "a placed shape");
    const dimension: D | undefined = shape instanceof Shape ? shape.dimension : undefined;
    if (dimension) return dimension;
  }
  for (const { position, rotation } of all) {
    if (position !== undefined) return dimensionOf(position) as D;
    if (rotation !== undefined) return (typeof rotation === "number" ? 2 : 3) as D;
  }
  return (vector === undefined ? 3 : dimensionOf(vector)) as D;
}

/** @internal */
export function setPlaced<D extends Dimension>(at: Address, placed: PlacedLike<D>, dimension: D): void {
  if (placed instanceof Shape) refuse("a placed shape", "{shape, position, rotation}", placed);
  setU32(at + C.Placed.shape, Shape.pass(asObject(placed, "a placed shape").shape, dimension));
  setPose(at + C.Placed.position, placed, dimension);
}

/** @internal */
export function passPlaced<D extends Dimension>(placed: PlacedLike<D>, dimension: D): Address {
  const at = reserve(C.Placed.bytes);
  setPlaced(at, placed, dimension);
  return at;
}

/** @internal */
export function passAllPlaced<D extends Dimension>(all: readonly PlacedLike<D>[], dimension: D, name: string): Address {
  const at = reserve(C.Placed.bytes * asArray(all, name).length);
  for (const [i, placed] of all.entries()) setPlaced(at + C.Placed.bytes * i, placed, dimension);
  return at;
}
