import assert from "node:assert/strict";
import { test } from "node:test";
import {
  axisAngle,
  capsule,
  closestPoint,
  collisionPoint,
  compound,
  contact,
  contains,
  cross,
  dot,
  length,
  lerp,
  manifold,
  manifolds,
  normalized,
  octant,
  pointAt,
  raycast,
  raycastAll,
  relation,
  rotate,
  sweep,
  timeOfImpact,
  touches,
} from "graze";
import { inBothDimensions, near, refused, wrong } from "./support.js";

inBothDimensions(({ d, vec, ball, block, turn }) => {
  const at = (x: number, radius = 1) => ({ shape: ball(radius), position: vec(x, 0) });
  const row = (count: number) => ({ shape: compound(Array.from({ length: count }, (_, i) => at(3 * i))) });

  test("relation takes shapes, balls and boxes", () => {
    const expected = ["overlapping", "touching", "separate"];
    const square = (x: number) => ({ min: vec(x, 0), max: { ...vec(x + 5, 1), z: 1 } });
    assert.deepEqual(
      [4, 5, 6].map((x) => relation(at(0, 2), at(x, 3))),
      expected,
    );
    assert.deepEqual(
      [4, 5, 6].map((x) => relation({ center: vec(0, 0), radius: 2 }, { center: vec(x, 0), radius: 3 })),
      expected,
    );
    assert.deepEqual(
      [4, 5, 6].map((x) => relation(square(0), square(x))),
      expected,
    );
  });

  test("contact gives the signed distance within a limit", () => {
    near(contact(at(0), { ...at(5), shape: ball(1).withMaterial(3) }), {
      distance: 3,
      normal: vec(1, 0),
      pointA: vec(1, 0),
      pointB: vec(4, 0),
      pieceA: { material: 0 },
      pieceB: { material: 3 },
    });
    near(contact(at(0), at(1.5), Infinity), { distance: -0.5 });
    assert.equal(contact(at(0), at(5), 2), null);
  });

  test("capsules take their dimension from a pose", () => {
    const found = contact<typeof d>({ shape: capsule(1, 4) }, { shape: capsule(1, 4), position: vec(0, 5) });
    assert.deepEqual(Object.keys(found?.normal ?? {}), Object.keys(vec(0, 0)));
    near(found, { distance: 1 });
  });

  test("a manifold has a point for each corner", () => {
    const floor = { shape: block(1000, 2) };
    const patch = manifold(floor, { shape: block(1, 1), position: vec(0, 1.25) });
    near(patch, {
      normal: vec(0, 1),
      points: new Array(2 * d - 2).fill({ distance: -0.25, pointA: { y: 1 }, pointB: { y: 0.75 } }),
    });
    assert.equal(new Set(patch?.points.map((point) => point.id)).size, 2 * d - 2);
    assert.equal(manifold(at(0), at(3), 0.5), null);
    assert.deepEqual(
      manifolds(floor, row(3)).map((each) => each.pieceB.part),
      [0, 1, 2],
    );
  });

  test("points", () => {
    assert.deepEqual(contains(row(2), vec(3, 0.5)), { part: 1, element: 0, material: 0 });
    assert.equal(contains(row(2), vec(1.5, 0)), null);
    near(closestPoint(row(2), vec(3, 4)), { distance: 3, point: vec(3, 1), normal: vec(0, 1), part: 1 });
  });

  test("rays, however many they cross", () => {
    const ray = { origin: vec(-5, 0), direction: vec(2, 0) };
    near(raycast(ray, at(0)), { distance: 4, point: vec(-1, 0), normal: vec(-1, 0), inside: false });
    near(raycast(ray, at(-5)), { distance: 0, inside: true });
    assert.equal(raycast({ ...ray, maxDistance: 3 }, at(0)), null);
    assert.deepEqual([touches(at(0), at(1)), touches(at(0), at(9))], [true, false]);
    near(
      raycastAll(ray, row(1000)),
      Array.from({ length: 1000 }, (_, i) => ({ part: i, distance: 4 + 3 * i, exitDistance: 6 + 3 * i })),
    );
  });

  test("sweeps, with and without turning", () => {
    near(
      sweep(row(2), vec(10, 0), at(10)),
      { fraction: 0.5, normal: vec(-1, 0), movingPiece: { part: 1 }, inside: false },
      1e-3,
    );
    assert.equal(sweep(at(0), vec(-10, 0), at(10)), null);
    near(timeOfImpact(at(0), { translation: vec(8, 0) }, at(10), { translation: vec(-8, 0) }), { fraction: 0.5 }, 1e-3);
    const hit = timeOfImpact(
      { shape: block(10, 0) },
      { turn: turn(Math.PI) },
      { shape: ball(1), position: vec(0, 2) },
      {},
    );
    near(hit, { fraction: 1 / 3 }, 1e-3);
  });

  test("bad input is refused", () => {
    refused(() => contact(at(0), at(NaN)), "value", /^contact: .*finite/);
    refused(() => contact(at(0), wrong(ball(1))), "argument", /\{shape, position, rotation\}/);
    refused(() => raycast({ origin: vec(0, 0), direction: vec(0, 0) }, at(0)), "value", /direction/);
    refused(() => relation({ center: vec(NaN, 0), radius: 1 }, { center: vec(0, 0), radius: 1 }), "argument", /finite/);
    refused(() => timeOfImpact(at(0), wrong(vec(1, 0)), at(3), {}), "argument", /\{translation, turn\}/);
  });
});

test("the textbook tests of circles", () => {
  const first = { center: [0, 0], radius: 2 } as const;
  assert.deepEqual(collisionPoint(first, { center: [0, 10], radius: 3 }), { x: 0, y: 4 });
  assert.deepEqual(collisionPoint({ center: [0, 0, 0], radius: 2 }, { center: [0, 0, 10], radius: 3 }), {
    x: 0,
    y: 0,
    z: 4,
  });
  assert.equal(octant(first, { center: [-1, 2], radius: 1 }), 3);
});

test("boxes of no depth only touch in 3D", () => {
  assert.equal(relation({ min: [0, 0], max: [2, 2] }, { min: [1, 1], max: [3, 3] }), "overlapping");
  assert.equal(relation({ min: [0, 0, 0], max: [2, 2, 0] }, { min: [1, 1, 0], max: [3, 3, 0] }), "touching");
});

test("rotations", () => {
  near(axisAngle([0, 2, 0], Math.PI), { x: 0, y: 1, z: 0, w: 0 });
  near(rotate(axisAngle([0, 1, 0], Math.PI / 2), [1, 0, 0]), { x: 0, y: 0, z: -1 });
  near(rotate(Math.PI / 2, [1, 0]), { x: 0, y: 1 });
  refused(() => rotate(NaN, [1, 0]), "argument", /radians/);
  refused(() => rotate([0, 0, 0, 0], [1, 0, 0]), "argument", /quaternion/);
});

test("vector arithmetic rounds once, to 32 bits", () => {
  assert.deepEqual([dot([1, 2], [3, 4]), dot([1, 2, 3], [4, 5, 6]), cross([1, 2], [3, 4])], [11, 32, -2]);
  assert.deepEqual(cross([1, 2, 3], [4, 5, 6]), { x: -3, y: 6, z: -3 });
  assert.deepEqual([length([3, 4]), length([2 ** 100, 0, 0])], [5, 2 ** 100]);
  assert.deepEqual(normalized([3, 4]), { x: Math.fround(0.6), y: Math.fround(0.8) });
  assert.deepEqual(normalized([0, 0, 0]), { x: 0, y: 0, z: 0 });
  assert.deepEqual(lerp([0, 2], [4, 6], 0.25), { x: 1, y: 3 });
  assert.deepEqual(pointAt({ origin: [1, 1, 1], direction: [0, 0, 8] }, 2), { x: 1, y: 1, z: 3 });
  refused(() => dot([1, 2], wrong([1, 2, 3])), "argument", /\[x, y\]/);
});
