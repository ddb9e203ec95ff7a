import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { box, capsule, compound, contact, draw, heightfield, memoryUsage, mesh, sphere, World3 } from "graze";
import { near, run, wrong } from "./support.js";

const down = { origin: [5, 50, 5], direction: [0, -1, 0] } as const;
const terrain = (side: number) => heightfield(side, new Float32Array(side * side), [1, 1]);

/** Uses all that a world can hold, and returns what has to be freed. */
function play() {
  const world: World3 = new World3({ gravity: [0, -10, 0], allowContact: ({ a }) => world.contains(a) });
  const ground = terrain(40);
  world.add({ shape: ground, name: "the ground, by a name too long to be stored in place" });
  world.add({ shape: capsule(0.4, 1.8), position: [30, 1, 30], motion: "character", walk: [1, 0, 0] });
  const bodies = Array.from({ length: 200 }, (_, i) =>
    world.add({
      shape: i % 2 ? sphere(0.5) : box(1, 1, 1),
      position: [2 + (i % 20), 0.6, 2 + i / 10],
      motion: "dynamic",
      vetoes: i < 5,
    }),
  );
  world.keepHistory({ except: [] }, 4);
  for (let tick = 0; tick < 4; ++tick) {
    run(world, 3);
    world.record(tick);
  }
  const saved = world.save();
  world.load(world.snapshot([ground]), [ground]);
  world.restore(saved);
  assert.ok(
    world.contacts().length > 0 && draw(world).count > 0 && world.raycastAll(down, { ignore: bodies }).length > 0,
  );
  assert.throws(() => world.setPositions(bodies, new Float32Array(600).fill(NaN)));
  return [world, ground, saved];
}

function playAndDispose(): void {
  for (const owner of play()) owner[Symbol.dispose]();
}

test("a disposed world gives back every byte", () => {
  playAndDispose(); // the engine's reused buffers reach their size
  const before = memoryUsage().used;
  const owners = play();
  assert.ok(memoryUsage().used > before + 100_000);
  for (const owner of owners) owner.dispose();
  for (let i = 0; i < 10; ++i) playAndDispose();
  assert.equal(memoryUsage().used, before);
});

test("simple shapes and refused calls hold no memory", () => {
  const before = memoryUsage().used;
  for (let i = 0; i < 100; ++i) {
    near(contact({ shape: sphere(1).withMaterial(1) }, { shape: capsule(1, 3), position: [3, 0, 0] }), { distance: 1 });
    assert.throws(() => sphere(-1));
    assert.throws(() => compound([{ shape: sphere(1) }, { shape: wrong(null) }]));
    assert.throws(() => mesh(new Float32Array(90_000), [0, 1, -1]));
  }
  assert.equal(memoryUsage().used, before);
});

test("the garbage collector frees what was not disposed", async () => {
  assert.ok(globalThis.gc, "run Node with --expose-gc");
  playAndDispose();
  const before = memoryUsage().used;
  play();
  assert.ok(memoryUsage().used > before);
  for (let tries = 0; tries < 100 && memoryUsage().used > before; ++tries) {
    globalThis.gc();
    await setTimeout(10);
  }
  assert.equal(memoryUsage().used, before);
});

test("answers outlive the growth of memory, also within a call", () => {
  const world = new World3();
  const ground = terrain(10);
  const floor = world.add({ shape: ground });
  ground.dispose();
  const [bytes, positions] = [world.snapshot(), world.positions([floor])];
  const kept: unknown[] = [];
  const grow = () => {
    for (const { reserved } = memoryUsage(); memoryUsage().reserved === reserved;) kept.push(terrain(500));
    return true;
  };
  near(world.raycast(down, { accept: grow }), { body: floor, distance: 50, point: { x: 5, y: 0, z: 5 } });
  assert.deepEqual([bytes, positions], [world.snapshot(), world.positions([floor])]);

  const { reserved } = memoryUsage();
  const heights = new Float32Array(2 * Math.ceil(reserved / 8)).fill(3);
  assert.throws(() => mesh(heights.subarray(heights.length % 3), [0, 1, 2], { materials: [] }), /materials/);
  assert.ok(memoryUsage().reserved > reserved);
  near(world.raycast(down), { distance: 50 });
});
