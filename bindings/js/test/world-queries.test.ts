import assert from "node:assert/strict";
import { test } from "node:test";
import { draw, type Filter } from "graze";
import { dt, inBothDimensions, near, refused, wrong } from "./support.js";

inBothDimensions((space) => {
  const { d, vec, ball, block, rotation, turn } = space;
  const ray = { origin: vec(0, 0), direction: vec(1, 0) };
  const flat = (...points: [number, number][]) => points.flatMap((point) => Object.values(vec(...point)) as number[]);

  function range() {
    const world = space.world();
    const far = world.layer("far");
    const trigger = world.add({ shape: ball(1), position: vec(5, 0), trigger: true });
    const first = world.add({ shape: ball(1).withMaterial(3), position: vec(10, 0), user: 11 });
    const second = world.add({ shape: ball(1), position: vec(20, 0), user: 22, layer: far });
    return { world, far, trigger, first, second };
  }

  test("each query finds its body", () => {
    const { world, first, second } = range();
    const probe = { shape: ball(1) };
    near(world.raycast(ray), { body: first, user: 11, distance: 9, point: vec(9, 0), normal: vec(-1, 0), material: 3 });
    assert.equal(world.raycast({ ...ray, maxDistance: 8 }), null);
    assert.deepEqual([world.raycastAny(ray), world.raycastAny({ ...ray, maxDistance: 8 })], [true, false]);
    near(world.raycastAll(ray), [
      { body: first, exitDistance: 11, exitNormal: vec(1, 0) },
      { body: second, user: 22, distance: 19 },
    ]);
    near(world.sweep(probe, vec(16, 0)), { body: first, user: 11, fraction: 0.5 }, 1e-3);
    near(
      world.timeOfImpact({ shape: block(10, 0), position: vec(10, -2) }, { turn: turn(Math.PI) }),
      { body: first, fraction: 1 / 3 },
      1e-3,
    );
    near(world.overlap({ shape: ball(5), position: vec(15, 0) }), [first, second]);
    near(world.overlapBox({ min: vec(15, -1), max: vec(25, 1) }), [second]);
    near(world.overlapPoint(vec(10, 0.5)), [first]);
    near(world.nearest(probe), { body: first, user: 11, distance: 8, pointB: vec(9, 0) });
    assert.equal(world.nearest(probe, 7), null);
    near(world.closestPoint(vec(20, 4)), { body: second, user: 22, distance: 3, point: vec(20, 1) });
    assert.equal(world.closestPoint(vec(20, 4), 2), null);
  });

  test("filters", () => {
    const { world, far, trigger, first, second } = range();
    const found = (filter: Filter) => world.raycastAll(ray, filter).map((hit) => hit.body);
    near(found({ triggers: true }), [trigger, first, second]);
    near(found({ layers: far }), [second]);
    near(found({ layers: [far, world.layer("default")] }), [first, second]);
    near(found({ layers: { except: far } }), [first]);
    near(found({ layers: [] }), []);
    near(found({ ignore: first }), [second]);
    near(found({ ignore: [first, second] }), []);
    near(found({ accept: (body) => world.user(body) === 22 }), [second]);
  });

  test("the last of the 64 layers works, and there is no 65th", () => {
    const world = space.world();
    const layer = Array.from({ length: 63 }, (_, i) => world.layer(`layer ${i}`))[62];
    world.add({ shape: ball(1), position: vec(3, 0), layer });
    assert.deepEqual(
      [world.raycastAny(ray, { layers: layer }), world.raycastAny(ray, { layers: { except: layer } })],
      [true, false],
    );
    refused(() => world.layer("one more"), "value", /64/);
  });

  test("a batch of rays gives what single rays do, and can be filled again", () => {
    const { world, far, first, second } = range();
    const rays = { origins: flat([0, 0], [0, 0], [20, 0]), directions: new Float32Array(flat([1, 0], [0, 1], [1, 0])) };
    const hits = world.raycastBatch(rays);
    near(hits, {
      bodies: [first, null, second],
      users: [11, 0, 22],
      distances: [9, Infinity, 0],
      materials: [3, 0, 0],
      inside: [0, 0, 1],
      points: flat([9, 0], [0, 0], [20, 0]),
    });
    near(hits.normals.subarray(0, d), flat([-1, 0]));
    assert.equal(world.raycastBatch(rays, { layers: far }, hits), hits);
    near(hits.distances, [19, Infinity, 0]);
    near(world.raycastBatch({ ...rays, maxDistance: [8, 1, 1] }).bodies, [null, null, second]);
    near(world.raycastBatch({ ...rays, maxDistance: 9 }).bodies, [first, null, second]);
    refused(
      () => world.raycastBatch({ ...rays, directions: flat([1, 0], [NaN, 1], [1, 0]) }),
      "value",
      /^raycastBatch: ray 1: /,
    );
    refused(() => world.raycastBatch({ ...rays, directions: flat([1, 0]) }), "argument", /directions/);
    refused(() => world.raycastBatch({ origins: [], directions: [] }, {}, hits), "argument", /into/);
  });

  test("many bodies are moved and read in one call, all or none", () => {
    const world = space.world();
    const bodies = [1, 2].map((x) => world.add({ shape: ball(1), motion: "kinematic", velocity: vec(x, 0) }));
    const turns = [1, 2]
      .map(rotation)
      .flatMap((each) => (typeof each === "number" ? each : Object.values<number>(each as ArrayLike<number>)));
    world.setPoses(bodies, flat([1, 2], [3, 4]), turns);
    near(world.pose(bodies[1]), { position: vec(3, 4), rotation: rotation(2) });
    near(world.rotations(bodies), turns);
    near(world.velocities(bodies), flat([1, 0], [2, 0]));
    world.setPositions(bodies, new Float64Array(flat([5, 6], [7, 8])));
    refused(() => world.setPositions(bodies, flat([0, 0], [NaN, 0])), "value", /^setPositions: /);
    refused(() => world.setPositions(bodies, flat([0, 0])), "argument", /positions must be a list of \d numbers/);
    refused(() => world.setPoses(bodies, flat([0, 0], [0, 0]), [0]), "argument", /rotations/);
    refused(() => world.positions(bodies, new Float32Array(3)), "argument", /into/);
    refused(() => world.positions(wrong([1, 2])), "argument", /body/);
    const into = new Float32Array(2 * d + 1);
    assert.equal(world.positions(bodies, into), into);
    near(into, [...flat([5, 6], [7, 8]), 0]);
  });

  test("drawing gives lines", () => {
    const outline = draw({ shape: block(2, 2), position: vec(10, 0) });
    assert.deepEqual(
      [outline.count, outline.points.length, outline.bodies[0]],
      d === 2 ? [4, 16, null] : [12, 72, null],
    );
    assert.deepEqual(new Set(outline.points.filter((_, i) => i % d === 0)), new Set([9, 11]));
    assert.equal(new Set(outline.colors).size, 1);
    assert.equal(outline.colors[0] & 0xff, 0xff);

    const { world, far, first, second } = range();
    world.step(dt);
    assert.deepEqual(new Set(draw(world, { bounds: true }).kinds), new Set(["solid", "trigger", "bounds"]));
    near([...new Set(draw(world, { triggers: false }).bodies)], [first, second]);
    near([...new Set(draw(world, { layers: far }).bodies)], [second]);
    near([...new Set(draw(world, { region: { min: vec(8, -2), max: vec(12, 2) } }).bodies)], [first]);
    assert.equal(draw(world, { segments: 16 }).count, 2 * draw(world, { segments: 8 }).count);
    refused(() => draw(world, { segments: 1 }), "value", /segments/);
    refused(() => draw(world, { planeSize: -1 }), "value", /^draw: planeSize must be/);
  });
});
