// Reading a shape back: for editors, decals, navigation meshes and filled debug drawing.
import type { Face } from "./answers.js";
import type { AabbLike, Dimension, Vec, Vec2 } from "./math.js";
import { dimensionAmong, passPlaced, type Placed, type PlacedLike } from "./placed.js";
import { Shape, type Shape2, type ShapeKind, shapeKinds } from "./shape.js";
import { asInteger, asObject, asU16 } from "./wasm/checks.js";
import { wasm } from "./wasm/engine.js";
import type { Address } from "./wasm/exports.js";
import * as C from "./wasm/layout.js";
import { getBool, getF32, getU32, getU64 } from "./wasm/memory.js";
import { getFace } from "./wasm/readers.js";
import { reserve, scoped } from "./wasm/scope.js";
import { check, list, output, readArray } from "./wasm/status.js";
import { getPose, getVec, passAabb } from "./wasm/values.js";

/** The numbers of a shape. Those that its kind does not have are 0. */
export interface ShapeInfo<D extends Dimension> {
  kind: ShapeKind;
  /** Of all that it holds: a key for your own caches, within one release of graze. */
  hash: bigint;
  material: number;
  /** Of what is round: at the bottom if it tapers. Of a hull, its rounding. */
  radius: number;
  topRadius: number;
  height: number;
  /** The full extents of a box. */
  size: Vec<D>;
  /** Of a plane. */
  normal: Vec<D>;
  solid: boolean;
  oneSided: boolean;
}

/** One part of a compound, in the compound's frame. */
export interface CompoundPart<D extends Dimension> extends Placed<D> {
  /** The `index` of its own layer, or null if it is on that of its body. */
  layerIndex: number | null;
  trigger: boolean;
}

export interface TriangleOptions<D extends Dimension> {
  /** A box that they must meet. A plane needs one. */
  region?: AabbLike<D>;
  /** In a full circle, 4 to 4096 (16). */
  segments?: number;
}

const dimensionOfShape = <D extends Dimension>(shape: Shape<D>) =>
  (asObject(shape, "shape").dimension as D | undefined) ?? (3 as D);

/** What a shape was made with. */
export function infoOf<D extends Dimension>(shape: Shape<D>): ShapeInfo<D> {
  const d = dimensionOfShape(shape);
  const read = (at: Address) => ({
    kind: shapeKinds[getU32(at + C.ShapeInfo.kind)],
    hash: getU64(at + C.ShapeInfo.hash),
    material: getU32(at + C.ShapeInfo.material),
    radius: getF32(at + C.ShapeInfo.radius),
    topRadius: getF32(at + C.ShapeInfo.topRadius),
    height: getF32(at + C.ShapeInfo.height),
    size: getVec(at + C.ShapeInfo.size, d),
    normal: getVec(at + C.ShapeInfo.normal, d),
    solid: getBool(at + C.ShapeInfo.solid),
    oneSided: getBool(at + C.ShapeInfo.oneSided),
  });
  return scoped(() => output(C.ShapeInfo.bytes, read, (out) => wasm.graze_info_of(Shape.pass(shape, d), out)));
}

/** The corners of a hull, or the points of a polygon or a chain. */
export function pointsOf<D extends Dimension>(shape: Shape<D>): Vec<D>[] {
  const d = dimensionOfShape(shape);
  return scoped(() =>
    list(
      C.Vec.bytes,
      (at) => getVec(at, d),
      (...out) => wasm.graze_points_of(Shape.pass(shape, d), ...out),
    ),
  );
}

/** A compound's parts, in order. */
export function partsOf<D extends Dimension>(compound: Shape<D>): CompoundPart<D>[] {
  const d = dimensionOfShape(compound);
  return scoped(() => {
    // Each part that C writes is a shape to free, so it is asked for the count alone first.
    const [handle, count] = [Shape.pass(compound, d), reserve(4)];
    check(wasm.graze_parts_of(handle, 0, 0, count));
    const parts = reserve(getU32(count) * C.CompoundPart.bytes);
    check(wasm.graze_parts_of(handle, parts, getU32(count), count));
    return readArray(parts, getU32(count), C.CompoundPart.bytes, (at) => {
      const layer = getU32(at + C.CompoundPart.layer);
      return {
        shape: Shape.adopt<D>(getU32(at + C.CompoundPart.shape)),
        ...getPose(at + C.CompoundPart.pose, d),
        layerIndex: layer === C.BODY_LAYER ? null : layer,
        trigger: getBool(at + C.CompoundPart.trigger),
      };
    });
  });
}

/** One of a tile map's kinds of tile, counted from 1. */
export function tileOf(tiles: Shape2, kind: number): { outline: Vec2[]; oneWay: boolean; material: number } {
  return scoped(() => {
    const rest = reserve(8);
    const outline = list(
      C.Vec.bytes,
      (at) => getVec(at, 2),
      (...out) => wasm.graze_tile_of(Shape.pass(tiles, 2), asU16(kind, "kind"), rest, rest + 4, ...out),
    );
    return { outline, oneWay: getBool(rest), material: getU32(rest + 4) };
  });
}

/** The triangles of a shape, in order of piece. */
export function triangles<D extends Dimension = 3>(shape: PlacedLike<D>, options: TriangleOptions<D> = {}): Face<D>[] {
  const d = dimensionAmong([shape]);
  const { region, segments = 16 } = asObject(options, "options");
  return scoped(() => {
    const box = region === undefined ? 0 : passAabb(region, d);
    return list(
      C.Face.bytes,
      (at) => getFace(at, d),
      (...out) => wasm.graze_triangles(passPlaced(shape, d), box, asInteger(segments, "segments"), ...out),
    );
  });
}
