import assert from "node:assert/strict";
import { test } from "node:test";
import {
  box,
  capsule,
  cellOf,
  chain,
  circle,
  compound,
  contains,
  convex,
  cylinder,
  gridOf,
  heightAt,
  heightfield,
  mesh,
  plane,
  polygon,
  raycast,
  setHeight,
  setPartPoses,
  setTile,
  type Shape2,
  type Shape3,
  sphere,
  tileAt,
  tiles,
} from "graze";
import { near, refused, wrong } from "./support.js";

const down2 = (shape: Shape2, x: number) => raycast({ origin: [x, 10], direction: [0, -1] }, { shape });
const down3 = (shape: Shape3, x: number, z: number) =>
  raycast({ origin: [x, 10, z], direction: [0, -1, 0] }, { shape });
const corners = [0, 0, 0, 2, 0, 0, 0, 2, 0, 0, 0, 2];

test("every 2D shape has its kind and its bounds", () => {
  const triangle = [0, 0, 2, 0, 0, 3];
  const cases: [Shape2, string, number, number][] = [
    [circle(2), "ball", 2, 2],
    [box(2, 4), "box", 1, 2],
    [box({ x: 2, y: 4 }), "box", 1, 2],
    [capsule([0, 0], [3, 1], 0.5), "convex", 3.5, 1.5],
    [convex([[0, 0], { x: 2, y: 0 }, [0, 3]], 1), "convex", 3, 4],
    [convex(new Float32Array(triangle), 0, 2), "convex", 2, 3],
    [polygon(triangle), "polygon", 2, 3],
    [chain(triangle), "chain", 2, 3],
    [tiles(["#.#", "###"], [2, 1]), "tiles", 6, 2],
    [compound([{ shape: circle(1), position: [4, 0] }, { shape: capsule(1, 6) }]), "compound", 5, 3],
  ];
  for (const [shape, kind, x, y] of cases)
    near({ ...shape.bounds(), kind: shape.kind, d: shape.dimension }, { max: { x, y }, kind, d: 2 });
  near(down2(plane([0, 1]), 500), { distance: 10 });
});

test("every 3D shape has its kind and its bounds", () => {
  const cases: [Shape3, string, number, number, number][] = [
    [sphere(2), "ball", 2, 2, 2],
    [box(2, 4, 6), "box", 1, 2, 3],
    [box([2, 4, 6]), "box", 1, 2, 3],
    [capsule([0, 0, 0], [3, 1, 2], 0.5), "convex", 3.5, 1.5, 2.5],
    [cylinder(1, 6), "cylinder", 1, 3, 1],
    [convex(corners, 0, 3).scaled([1, 2, 3]), "convex", 2, 4, 6],
    [
      mesh(corners, [
        [0, 1, 2],
        [0, 2, 3],
      ]),
      "mesh",
      2,
      2,
      2,
    ],
    [heightfield(2, [0, 1, 2, 3], [4, 5]), "heightfield", 4, 3, 5],
    [compound([{ shape: capsule(1, 4), position: [0, 0, 3] }]), "compound", 1, 2, 4],
  ];
  for (const [shape, kind, x, y, z] of cases)
    near({ ...shape.bounds(), kind: shape.kind, d: shape.dimension }, { max: { x, y, z }, kind, d: 3 });
  near(down3(plane({ x: 0, y: 1, z: 0 }), 500, 7), { distance: 10 });
  near(box(2, 4, 6).bounds({ position: [10, 0, 0], rotation: [0, 0, 1, 1] }).min, { x: 8, y: -1, z: -3 });
});

test("hits report materials", () => {
  near(down2(circle(1).withMaterial(7), 0), { material: 7 });
  near(raycast<2>({ origin: [0, 10], direction: [0, -1] }, { shape: capsule(1, 4).withMaterial(2 ** 32 - 1) }), {
    distance: 8,
    material: 2 ** 32 - 1,
  });
  near(down2(chain([0, 0, 2, 0, 2, 2], { loop: true, materials: [4, 5, 6] }), 1), { element: 2, material: 6 });
  near(down2(tiles(2, [1, 2], [1, 1], [{}, { outline: [0, 0, 1, 0, 1, 1], material: 9 }]), 1.25), {
    distance: 9.75,
    material: 9,
  });
  near(down3(mesh(corners, new Uint16Array([0, 1, 2, 0, 1, 3]), { materials: [1, 2] }), 0.5, 0.5), {
    element: 1,
    material: 2,
  });
  near(down3(heightfield(3, new Float32Array(6), [1, 1], { materials: [3, 4] }), 1.5, 0.25), {
    element: 1,
    material: 4,
  });
});

test("only a solid mesh has an inside", () => {
  const faces = [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3];
  assert.ok(contains({ shape: mesh(corners, faces, { solid: true }) }, [0.2, 0.2, 0.2]));
  assert.equal(contains({ shape: mesh(corners, faces) }, [0.2, 0.2, 0.2]), null);
});

test("an edit leaves copies as they were", () => {
  const level = tiles(3, [1, 1, 1, 0, 0, 1], [2, 1]);
  const before = level.copy();
  assert.deepEqual(gridOf(level), { columns: 3, rows: 2, cellSize: { x: 2, y: 1 } });
  assert.deepEqual(cellOf(level, down2(level, 5)?.element ?? 0), { column: 2, row: 1 });
  setTile(level, 2, 1, 0);
  assert.deepEqual([tileAt(level, 2, 1), tileAt(before, 2, 1)], [0, 1]);

  const ground = heightfield(2, [0, 0, 0, 0], [1, 1]);
  setHeight(ground, 1, 0, 2.5);
  assert.deepEqual([heightAt(ground, 1, 0), heightAt(ground, 0, 1)], [2.5, 0]);

  const pair = compound([{ shape: sphere(1) }, { shape: sphere(1) }]);
  setPartPoses(pair, [{}, { position: [5, 0, 0] }]);
  near(down3(pair, 5, 0), { part: 1, distance: 9 });
});

test("a shape that cannot be made is refused at once", () => {
  refused(() => sphere(-1), "shape", /radius/);
  refused(() => box(1, NaN, 1), "shape", /box/);
  refused(() => capsule(1, 1), "shape", /capsule/);
  refused(() => polygon([0, 0, 2, 2, 2, 0, 0, 2]), "shape", /cross/);
  refused(() => mesh(corners, [0, 1, 9]), "shape", /mesh/);
  refused(() => compound([{ shape: circle(1) }, { shape: wrong(sphere(1)) }]), "shape", /2D and 3D/);
  refused(() => sphere(wrong("1")), "argument", /radius must be a number, not "1"/);
  refused(() => box(wrong(1)), "argument", /size/);
  refused(() => convex(wrong(corners)), "argument", /dimension/);
  refused(() => polygon([0, 0, 1]), "argument", /groups of 2, not a list of 3/);
  refused(() => mesh(corners, [0, 1, -1]), "argument", /triangles/);
  refused(() => mesh(corners, [wrong([0, 1, 2, 3])]), "argument", /triangle/);
  refused(() => mesh(corners, [0, 1, 2], { materials: [] }), "argument", /materials/);
  refused(() => heightfield(2, [0, 0, 0], [1, 1]), "argument", /heights/);
  refused(() => tiles(1, [65536], [1, 1]), "argument", /cells/);
  refused(() => tileAt(circle(1), 0, 0), "value", /tileAt/);
  refused(() => tileAt(tiles(["#"], [1, 1]), 0.5, 0), "argument", /column/);
});

test("the first row of text is the top one, whichever way y runs", () => {
  const rows = ["#", "."];
  assert.deepEqual([tileAt(tiles(rows, [1, 1]), 0, 0), tileAt(tiles(rows, [1, 1], { yDown: true }), 0, 0)], [0, 1]);
});
