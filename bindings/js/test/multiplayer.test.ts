import assert from "node:assert/strict";
import { test } from "node:test";
import { type BodyId, compound, snapshotDimension } from "graze";
import { inBothDimensions, near, refused, run, withFloor, wrong } from "./support.js";

inBothDimensions((space) => {
  const { d, vec, ball } = space;

  function busy() {
    const { world } = withFloor(space);
    const bodies = Array.from({ length: 20 }, (_, i) =>
      world.add({ shape: ball(0.5), position: vec(i / 20, 1 + i), motion: "dynamic" }),
    );
    run(world, 10);
    return { world, bodies };
  }

  test("a restore repeats the future, and brings back the same Body objects", () => {
    const { world, bodies } = busy();
    const saved = world.save();
    const play = () => {
      const events = run(world, 30);
      for (const body of bodies) world.remove(body);
      for (let i = 0; i < 2000; ++i) {
        world.remove(world.add({ shape: ball(1) }));
        run(world, 1);
      }
      return { events, added: world.add({ shape: ball(1) }), hash: world.hash() };
    };
    const first = play();
    world.restore(saved);
    assert.notEqual(world.hash(), first.hash);
    near(world.bodies().slice(1), bodies);
    const second = play();
    assert.deepEqual(second, first);
    assert.equal(second.added, first.added);

    assert.equal(world.save(saved), saved);
    const other = space.world();
    other.restore(saved);
    assert.equal(other.hash(), first.hash);
    saved.dispose();
    refused(() => world.restore(saved), "disposed", /checkpoint/);
  });

  test("a snapshot goes on as its world does, and ids name the same bodies", () => {
    const { world, bodies } = busy();
    const bytes = world.snapshot();
    const copy = space.world();
    copy.load(new Uint8Array(bytes).buffer);
    assert.deepEqual(run(copy, 60), run(world, 60));
    assert.deepEqual([copy.hash(), snapshotDimension(bytes)], [world.hash(), d]);
    const twin = copy.body(JSON.parse(JSON.stringify(bodies[3])) as BodyId);
    assert.ok(twin);
    assert.deepEqual(copy.position(twin), world.position(bodies[3]));
    assert.equal(copy.body({ index: 999, generation: 1 }), null);

    assert.equal(snapshotDimension(bytes.subarray(1)), null);
    refused(() => copy.load(bytes.subarray(0, -1)), "snapshot", /^load: /);
    refused(() => copy.load(wrong("text")), "argument", /Uint8Array/);
    assert.equal(copy.hash(), world.hash());
  });

  test("a level can be left out of a snapshot", () => {
    const level = () => compound(Array.from({ length: 200 }, (_, i) => ({ shape: ball(1), position: vec(i, 0) })));
    const world = space.world();
    const shape = level();
    world.add({ shape });
    const small = world.snapshot([shape]);
    assert.ok(small.length < world.snapshot().length / 4);
    const copy = space.world();
    refused(() => copy.load(small), "snapshot", /^load: /);
    copy.load(small, [level()]);
    assert.equal(copy.hash(), world.hash());
  });

  test("the past answers queries, also about a body that is gone", () => {
    const world = space.world();
    const target = world.add({ shape: ball(1), motion: "kinematic", user: 5 });
    assert.equal(world.recordedTicks(), null);
    world.keepHistory({ except: [] }, 4);
    for (let tick = 0; tick < 6; ++tick) {
      world.moveTo(target, vec(tick, 0));
      run(world, 1);
      world.record(tick);
    }
    world.remove(target);
    run(world, 1);
    const late = world.add({ shape: ball(1), position: vec(0, 50) });
    assert.equal(late.index, target.index);
    assert.deepEqual(world.recordedTicks(), { oldest: 2, newest: 5 });
    const past = world.at(2.5);
    near(past.raycast({ origin: vec(2.5, 10), direction: vec(0, -1) }), { body: target, user: 5, distance: 9 });
    near(past.nearest({ shape: ball(1), position: vec(2.5, 10) }), { body: target, user: 5, distance: 8 });
    near(past.placed(target), { shape: { kind: "ball" }, position: vec(2.5, 0) });
    assert.deepEqual([past.contains(target), past.contains(late)], [true, false]);
    refused(() => past.placed(late), "body", /not there/);
    refused(() => world.at(1), "value", /^at: /);
    world.record(6);
    refused(() => past.overlapPoint(vec(0, 0)), "value", /^overlapPoint: /);
  });
});
