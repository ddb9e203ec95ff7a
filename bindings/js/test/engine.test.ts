import assert from "node:assert/strict";
import { test } from "node:test";
import * as graze from "graze";
import { dt, inBothDimensions, near, refused, run, withFloor } from "./support.js";

inBothDimensions((space) => {
  const { d, vec, ball, block, turn } = space;

  test("a step can be read again: its events, what moved, and its stages", () => {
    const { world } = withFloor(space);
    const body = world.add({
      shape: ball(0.5),
      position: vec(0, 0.6),
      motion: "dynamic",
      velocity: vec(0, -20),
      user: 7,
    });
    const zones: string[] = [];
    world.setProfiler({
      times: true,
      beginZone: (name) => zones.push(`+${name}`),
      endZone: (name) => zones.push(`-${name}`),
    });
    const events = world.step(dt);
    assert.ok(events.length > 0);
    assert.deepEqual(world.events(), events);
    near(world.moved(), [{ body, user: 7, previous: { position: vec(0, 0.6) }, pose: world.pose(body) }]);
    assert.ok(
      zones.length > 4 &&
        zones.every((zone) => zones.includes(`+${zone.slice(1)}`) && zones.includes(`-${zone.slice(1)}`)),
    );
    assert.ok(world.stats().times.total > 0 && world.stats().memory > 0 && graze.memoryUsage().held > 0);
    const [{ previous, pose }] = world.moved();
    near(graze.blend(previous, pose as graze.PoseLike<typeof d>, 0.5).position.y, (0.6 + pose.position.y) / 2);
  });

  test("a chunk is added and removed whole, and batches read what single calls do", () => {
    const world = space.world();
    const defs = [1, 2, 3].map((i) => ({
      shape: block(1, 1),
      position: vec(3 * i, 0),
      motion: "dynamic" as const,
      angularVelocity: turn(i),
      name: `crate ${i}`,
    }));
    world.reserve(10);
    const bodies = world.addChunk(new graze.BodyChunk(d, defs));
    assert.equal(world.find("crate 2"), bodies[1]);
    run(world, 5);
    const flat = (value: number | object) => (typeof value === "number" ? [value] : (Object.values(value) as number[]));
    const { positions, rotations } = world.poses(bodies);
    assert.deepEqual(
      [...positions],
      bodies.flatMap((body) => flat(world.position(body))),
    );
    assert.deepEqual(
      [...rotations],
      bodies.flatMap((body) => flat(world.rotation(body))),
    );
    assert.deepEqual(
      [...world.angularVelocities(bodies)],
      bodies.flatMap((body) => flat(world.angularVelocity(body))),
    );
    world.removeBodies(bodies.slice(1));
    refused(() => world.removeBodies(bodies), "body", /stale/);
    assert.deepEqual(world.bodies(), [bodies[0]]);
  });

  test("batches of sweeps and overlaps, and the queries that list every piece", () => {
    const world = space.world();
    const row = Array.from({ length: 40 }, (_, i) => world.add({ shape: block(1, 1), position: vec(2 * i, 0) }));
    const probes = [
      { shape: ball(0.5), position: vec(0, 3) },
      { shape: block(200, 1), position: vec(0, 0.5) },
    ];
    assert.deepEqual(world.overlapBatch(probes), [[], row]);
    const hits = world.sweepBatch([probes[0], probes[0], probes[1]], [vec(0, -4), vec(0, 4), vec(0, -1)]);
    near(hits, [{ body: row[0], fraction: 0.5 }, null, { inside: true, depth: 0.5 }], 1e-3);
    assert.equal(world.sweepAll({ shape: ball(0.2), position: vec(-3, 0) }, { translation: vec(10, 0) }).length, 4);
    near(world.overlapContacts({ shape: ball(0.5), position: vec(1, 0) }, 0.1), [{ body: row[0] }, { body: row[1] }]);
    assert.equal(world.raycast({ origin: vec(0, 0), direction: vec(1, 0) }, { skipInside: true })?.body, row[1]);
    assert.equal(world.triangles(world.bounds(row[0])).length, d === 2 ? 2 : 12);
  });

  test("parts are added, given roles, read back and removed", () => {
    const world = space.world();
    const heads = world.layer("heads");
    const shape = graze.compound([{ shape: block(1, 1) }]);
    assert.equal(graze.addPart(shape, { shape: ball(0.25), position: vec(0, 2) }), 1);
    graze.setPartRole(shape, 1, { layer: heads });
    near(graze.partsOf(shape), [
      { layerIndex: null },
      { layerIndex: heads.index, position: vec(0, 2), trigger: false },
    ]);
    const body = world.add({ shape, motion: "kinematic" });
    graze.removePart(shape, 0);
    near(graze.infoOf(graze.partsOf(shape)[0].shape), { kind: "ball", radius: 0.25 });

    const down = { origin: vec(0, 9), direction: vec(0, -1) };
    world.movePartsTo(body, [{}, { position: vec(0, 3) }]);
    world.step(dt);
    near(world.raycast(down, { layers: heads }), { part: 1, distance: 5.75 });
    world.setPartRole(body, 1, { trigger: true });
    assert.equal(world.addPart(body, { shape: graze.taperedCapsule(0.5, 0.25, 2), position: vec(0, 1) }), 2);
    near(world.raycast(down), { part: 2, distance: 7 });
    world.removePart(body, 2);
    near(world.raycast(down), { part: 0 });
  });
});

test("holes, one-sided surfaces, cones and tiles", () => {
  const ground = graze.heightfield(2, [0, 0, 0, 0], [1, 1]);
  const up = { origin: [0.3, -1, 0.4], direction: [0, 1, 0] } as const;
  const world = new graze.World3();
  const body = world.add({ shape: ground });
  assert.ok(
    world.raycast(up) &&
      !world.raycast(up, { skipBackFaces: true }) &&
      !graze.raycast(up, { shape: ground.oneSided() }),
  );
  world.setHole(body, 0, 0, true);
  assert.ok(!world.raycast(up) && !graze.isHole(ground, 0, 0));
  graze.setHole(ground, 0, 0, true);
  assert.deepEqual(graze.triangles({ shape: ground }), []);
  near(graze.infoOf(graze.cone(2, 3)), { kind: "taperedCylinder", radius: 2, topRadius: 0, height: 3 });
  near(graze.infoOf(graze.taperedCylinder(2, 1, 3)), { topRadius: 1 });
  assert.equal(graze.pointsOf(graze.chain([0, 0, 1, 1, 2, 0])).length, 3);
  assert.equal(graze.tileOf(graze.tiles(["-"], [1, 1]), 4).oneWay, true);
});

test("quaternions multiply, invert and blend", () => {
  const quarter = graze.axisAngle([0, 1, 0], Math.PI / 2);
  near(graze.multiply(quarter, graze.inverse(quarter)), { x: 0, y: 0, z: 0, w: 1 });
  near(graze.slerp([0, 0, 0, 1], quarter, 0.5), graze.axisAngle([0, 1, 0], Math.PI / 4));
});
