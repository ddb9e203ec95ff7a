// The constructors of shapes. Each throws if the shape cannot be made.
import type { Dimension, Numbers, Points, Vec2Like, Vec3Like, VecLike } from "./math.js";
import { dimensionAmong, passAllPlaced, type PlacedLike } from "./placed.js";
import { type Capsule, Shape, type Shape2, type Shape3 } from "./shape.js";
import { asNumbers, groupsIn, isFlat, passFloats, passPoints, passText, passU16s, passU32s } from "./wasm/arrays.js";
import {
  asArray,
  asBoolean,
  asInteger,
  asNumber,
  asObject,
  asU32,
  isList,
  refuse,
  refuseSnakeCase,
} from "./wasm/checks.js";
import { wasm } from "./wasm/engine.js";
import type { Address } from "./wasm/exports.js";
import * as C from "./wasm/layout.js";
import { heap, setBool, setU32 } from "./wasm/memory.js";
import { reserve, scoped } from "./wasm/scope.js";
import { dimensionOf, getVec, passVec } from "./wasm/values.js";

function build<D extends Dimension>(construct: () => Address): Shape<D> {
  return Shape.adopt(scoped(construct));
}

function passMaterials(materials: Numbers | undefined, count: number): Address {
  return materials === undefined ? 0 : passU32s(materials, "materials", count);
}

/** A centred ball: the quickest shape. */
export function circle(radius: number): Shape2 {
  return Shape.fromRecipe(2, () => wasm.graze_circle(asNumber(radius, "radius")));
}

/** The same in 3D. */
export function sphere(radius: number): Shape3 {
  return Shape.fromRecipe(3, () => wasm.graze_sphere(asNumber(radius, "radius")));
}

/** A centred box of these full extents. */
export function box(width: number, height: number): Shape2;
export function box(width: number, height: number, depth: number): Shape3;
export function box(size: Vec3Like): Shape3;
export function box(size: Vec2Like): Shape2;
export function box<D extends Dimension>(size: VecLike<D>): Shape<D>;
export function box(...sizes: [VecLike<Dimension>] | number[]): Shape<Dimension> {
  const size = sizes.length === 1 ? sizes[0] : sizes;
  const dimension = dimensionOf(size);
  const { x, y, z } = scoped(() => getVec(passVec(size, dimension, "a box's size"), 3));
  return Shape.fromRecipe(dimension, () => (dimension === 2 ? wasm.graze_box2(x, y) : wasm.graze_box3(x, y, z)));
}

/** A centred capsule along y, `height` from tip to tip. It is 2D or 3D to suit where it is used. */
export function capsule(radius: number, height: number): Capsule;
/** Everything within `radius` of the segment from `a` to `b`. */
export function capsule(a: Vec3Like, b: Vec3Like, radius: number): Shape3;
export function capsule(a: Vec2Like, b: Vec2Like, radius: number): Shape2;
export function capsule(a: unknown, b: unknown, radius?: number): Shape<Dimension> | Capsule {
  if (typeof a !== "object")
    return Shape.fromRecipe(undefined, (dimension) =>
      (dimension === 2 ? wasm.graze_capsule2 : wasm.graze_capsule3)(asNumber(a, "radius"), asNumber(b, "height")),
    );
  const dimension = dimensionOf(a);
  const between = dimension === 2 ? wasm.graze_capsule_between2 : wasm.graze_capsule_between3;
  return build(() => between(passVec(a, dimension, "a"), passVec(b, dimension, "b"), asNumber(radius, "radius")));
}

/** A centred cylinder along y. */
export function cylinder(radius: number, height: number): Shape3 {
  return Shape.fromRecipe(3, () => wasm.graze_cylinder(asNumber(radius, "radius"), asNumber(height, "height")));
}

/** A centred cone along y, with its tip at the top. */
export function cone(radius: number, height: number): Shape3 {
  return Shape.fromRecipe(3, () => wasm.graze_cone(asNumber(radius, "radius"), asNumber(height, "height")));
}

function asTaper(bottomRadius: number, topRadius: number, height: number): [number, number, number] {
  return [asNumber(bottomRadius, "bottomRadius"), asNumber(topRadius, "topRadius"), asNumber(height, "height")];
}

/** A centred cylinder along y, with a radius for each end. */
export function taperedCylinder(bottomRadius: number, topRadius: number, height: number): Shape3 {
  return Shape.fromRecipe(3, () => wasm.graze_tapered_cylinder(...asTaper(bottomRadius, topRadius, height)));
}

/** The same for a capsule, `height` from tip to tip. It is 2D or 3D to suit where it is used. */
export function taperedCapsule(bottomRadius: number, topRadius: number, height: number): Capsule;
export function taperedCapsule(bottomRadius: number, topRadius: number, height: number): Shape<Dimension> | Capsule {
  const sizes = asTaper(bottomRadius, topRadius, height);
  return Shape.fromRecipe(undefined, (d) =>
    (d === 2 ? wasm.graze_tapered_capsule2 : wasm.graze_tapered_capsule3)(...sizes),
  );
}

/** The convex hull of any number of points, flat and repeated ones too, rounded by `radius`. */
export function convex(points: readonly Vec3Like[], radius?: number): Shape3;
export function convex(points: readonly Vec2Like[], radius?: number): Shape2;
/** A flat list of coordinates needs its dimension. */
export function convex<D extends Dimension>(points: Points<D>, radius: number, dimension: D): Shape<D>;
export function convex(points: Points<Dimension>, radius = 0, dimension?: unknown): Shape<Dimension> {
  if (!isFlat(points)) dimension ??= dimensionOf(points[0]);
  if (dimension !== 2 && dimension !== 3) refuse("the dimension of a flat list of points", "2 or 3", dimension);
  const hull = dimension === 2 ? wasm.graze_convex2 : wasm.graze_convex3;
  return build(() => hull(...passPoints(points, dimension, "points"), asNumber(radius, "radius")));
}

/** The solid half-space behind the plane through the origin. */
export function plane(normal: Vec3Like): Shape3;
export function plane(normal: Vec2Like): Shape2;
export function plane<D extends Dimension>(normal: VecLike<D>): Shape<D>;
export function plane(normal: VecLike<Dimension>): Shape<Dimension> {
  const dimension = dimensionOf(normal);
  return build(() => (dimension === 2 ? wasm.graze_plane2 : wasm.graze_plane3)(passVec(normal, dimension, "normal")));
}

/** A solid polygon, concave or not, in either winding. Its outline may touch itself, but not cross. */
export function polygon(points: Points<2>): Shape2 {
  return build(() => wasm.graze_polygon(...passPoints(points, 2, "points")));
}

export interface ChainOptions {
  /** Joins the last point to the first. A loop is hollow. */
  loop?: boolean;
  /** One for each segment. */
  materials?: Numbers;
}

/** Two-sided line segments from each point to the next. */
export function chain(points: Points<2>, options: ChainOptions = {}): Shape2 {
  const { loop = false, materials } = asObject(options, "options");
  return build(() => {
    const [at, count] = passPoints(points, 2, "points");
    const segments = asBoolean(loop, "loop") ? count : Math.max(count - 1, 0);
    return wasm.graze_chain(at, count, loop, passMaterials(materials, segments));
  });
}

/** A kind of tile. */
export interface Tile {
  /** Convex, with the cell running from (0, 0) to (1, 1). The whole cell unless given. */
  outline?: Points<2>;
  /** In a world, solid only from above. */
  oneWay?: boolean;
  material?: number;
}

function passTiles(kinds: readonly Tile[]): Address {
  const first = reserve(C.Tile.bytes * asArray(kinds, "kinds").length);
  heap.u8.fill(0, first, first + C.Tile.bytes * kinds.length);
  for (const [i, kind] of kinds.entries()) {
    const { outline = [], oneWay = false, material = 0 } = asObject(kind, "a tile");
    refuseSnakeCase(kind, ["one_way"]);
    const at = first + C.Tile.bytes * i;
    const [points, count] = passPoints(outline, 2, "outline");
    setU32(at + C.Tile.outline, points);
    setU32(at + C.Tile.pointCount, count);
    setU32(at + C.Tile.material, asU32(material, "material"));
    setBool(at + C.Tile.oneWay, asBoolean(oneWay, "oneWay"));
  }
  return first;
}

export interface TileTextOptions {
  /** For a game whose y runs down the screen: the first row is then the one at the origin. */
  yDown?: boolean;
}

/**
 * A grid with its origin at its lowest x and y. `cells[row * columns + column]` is 0 for an empty cell and k for
 * `kinds[k - 1]`; row 0 is at the origin. With no kinds, 1 is a full cell.
 */
export function tiles(columns: number, cells: Numbers, cellSize: Vec2Like, kinds?: readonly Tile[]): Shape2;
/**
 * A grid drawn as text, top row first: `#` is full (kind 1), `/` and `\` are slopes (2 and 3), `-` is one-way (4), and
 * `.` and a space are empty.
 */
export function tiles(rows: readonly string[], cellSize: Vec2Like, options?: TileTextOptions): Shape2;
export function tiles(
  first: number | readonly string[],
  second: Numbers | Vec2Like,
  third?: Vec2Like | TileTextOptions,
  kinds: readonly Tile[] = [],
): Shape2 {
  return build(() => {
    if (typeof first !== "number") {
      const rows = asArray(first, "rows").map((row) => passText(row, "a row"));
      const options = asObject(third ?? {}, "options") as TileTextOptions;
      refuseSnakeCase(options, ["y_down"]);
      const yDown = asBoolean(options.yDown ?? false, "yDown");
      return wasm.graze_tiles_from_text(passU32s(rows, "rows"), rows.length, passVec(second, 2, "cellSize"), yDown);
    }
    const cells = second as Numbers;
    return wasm.graze_tiles(
      asInteger(first, "columns"),
      passU16s(cells, "cells"),
      cells.length,
      passVec(third, 2, "cellSize"),
      passTiles(kinds),
      kinds.length,
    );
  });
}

/** Three indices into a mesh's vertices. */
export type Triangle = readonly [number, number, number];

export interface MeshOptions {
  /** The inside counts too, as in a trigger volume. The mesh must be closed. */
  solid?: boolean;
  /** One for each triangle. */
  materials?: Numbers;
}

/** Two-sided triangles. Both lists may be flat, as a renderer has them. */
export function mesh(vertices: Points<3>, triangles: readonly Triangle[] | Numbers, options: MeshOptions = {}): Shape3 {
  const { solid = false, materials } = asObject(options, "options");
  const indices = isFlat(triangles)
    ? triangles
    : triangles.flatMap((corners) => asNumbers(corners, "a triangle", 3) as Triangle);
  const count = groupsIn(indices, 3, "triangles");
  return build(() =>
    wasm.graze_mesh(
      ...passPoints(vertices, 3, "vertices"),
      passU32s(indices, "triangles"),
      count,
      asBoolean(solid, "solid"),
      passMaterials(materials, count),
    ),
  );
}

export interface HeightfieldOptions {
  /** One for each cell. */
  materials?: Numbers;
}

/**
 * A two-sided surface with `heights[row * pointsPerRow + column]` at (column * cellSize.x, height, row * cellSize.y).
 */
export function heightfield(
  pointsPerRow: number,
  heights: Numbers,
  cellSize: Vec2Like,
  options: HeightfieldOptions = {},
): Shape3 {
  const { materials } = isList(options) ? refuse("options", "{materials}", options) : asObject(options, "options");
  const rows = groupsIn(heights, asInteger(pointsPerRow, "pointsPerRow", 1), "heights");
  return build(() =>
    wasm.graze_heightfield(
      pointsPerRow,
      passFloats(heights, "heights"),
      heights.length,
      passVec(cellSize, 2, "cellSize"),
      passMaterials(materials, Math.max(rows - 1, 0) * (pointsPerRow - 1)),
    ),
  );
}

/** Shapes rigidly joined. A compound among the parts is flattened, so parts are numbered depth first. */
export function compound<D extends Dimension = 3>(parts: readonly PlacedLike<D>[]): Shape<D> {
  const dimension = dimensionAmong(asArray(parts, "parts"));
  return build(() => wasm.graze_compound(passAllPlaced(parts, dimension, "parts"), parts.length));
}
