// Each 3D shape twice, from the same numbers: once for the engine, and once for the renderer.
import * as graze from "graze";
import * as three from "three";
import { ConvexGeometry } from "three/addons/geometries/ConvexGeometry.js";
import { mergeGeometries, mergeVertices } from "three/addons/utils/BufferGeometryUtils.js";

export type Triple = [number, number, number];

export interface Model {
  shape: graze.ShapeLike<3>;
  geometry: three.BufferGeometry;
}

export function box(...size: Triple): Model {
  return { shape: graze.box(size), geometry: new three.BoxGeometry(...size) };
}

export function sphere(radius: number): Model {
  return { shape: graze.sphere(radius), geometry: new three.SphereGeometry(radius, 40, 24) };
}

export function capsule(radius: number, height: number): Model {
  const geometry = new three.CapsuleGeometry(radius, height - 2 * radius, 10, 32);
  return { shape: graze.capsule(radius, height), geometry };
}

export function cylinder(radius: number, height: number): Model {
  return { shape: graze.cylinder(radius, height), geometry: new three.CylinderGeometry(radius, radius, height, 40) };
}

export function cone(radius: number, height: number): Model {
  return { shape: graze.cone(radius, height), geometry: new three.ConeGeometry(radius, height, 24) };
}

export function convex(points: Triple[]): Model {
  return {
    shape: graze.convex(points),
    geometry: new ConvexGeometry(points.map((point) => new three.Vector3(...point))),
  };
}

/** All below y = 0. What is drawn of it is `depth` long along z, and runs out of sight on the other sides. */
export function plane(depth: number): Model {
  return { shape: graze.plane([0, 1, 0]), geometry: new three.BoxGeometry(200, 100, depth).translate(0, -50, 0) };
}

/** A solid mesh must be closed, so the seams that a renderer has for its textures are welded. */
export function mesh(source: three.BufferGeometry): Model {
  const welded = mergeVertices(source.deleteAttribute("uv").deleteAttribute("normal"));
  const shape = graze.mesh(welded.getAttribute("position").array, welded.index?.array ?? [], { solid: true });
  const geometry = welded.toNonIndexed();
  geometry.computeVertexNormals();
  return { shape, geometry };
}

/** A square of `cells` by `cells`, centred. */
export function heightfield(cells: number, cell: number, heightAt: (x: number, z: number) => number): Model {
  const columns = cells + 1;
  const corner = (-cells * cell) / 2;
  const points = Array.from({ length: columns * columns }, (_, i) => {
    const [x, z] = [corner + (i % columns) * cell, corner + Math.floor(i / columns) * cell];
    return new three.Vector3(x, heightAt(x, z), z);
  });
  const indices = Array.from({ length: cells * cells }, (_, i) => {
    const first = i + Math.floor(i / cells);
    return [first, first + columns, first + columns + 1, first, first + columns + 1, first + 1];
  });
  const geometry = new three.BufferGeometry().setFromPoints(points).setIndex(indices.flat()).toNonIndexed();
  geometry.computeVertexNormals();
  const field = graze.heightfield(
    columns,
    points.map(({ y }) => y),
    [cell, cell],
  );
  return { shape: graze.compound([{ shape: field, position: [corner, 0, corner] }]), geometry };
}

export function compound(parts: [Model, Triple][]): Model {
  return {
    shape: graze.compound(parts.map(([{ shape }, position]) => ({ shape, position }))),
    geometry: mergeGeometries(parts.map(([{ geometry }, position]) => geometry.translate(...position))),
  };
}
