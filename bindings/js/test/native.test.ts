// Needs the native release build in <root>/build, or where GRAZE_NATIVE_BUILD says.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test, type TestContext } from "node:test";
import * as graze from "graze";
import { dt, execute, inBothDimensions, packageFolder, root, run, temporaryFolder, withFloor } from "./support.js";

const library = resolve(process.env.GRAZE_NATIVE_BUILD ?? join(root, "build"), "bindings/c");

function playNatively(t: TestContext, dimension: number, start?: Uint8Array) {
  assert.ok(existsSync(library), `${library} is missing: build graze natively, or set GRAZE_NATIVE_BUILD`);
  const folder = temporaryFolder(t);
  execute(
    folder,
    "cc",
    join(packageFolder, "test/server.c"),
    `-I${join(root, "include")}`,
    `-L${library}`,
    `-Wl,-rpath,${library}`,
    "-lgraze_c",
    "-o",
    "server",
  );
  if (start) writeFileSync(join(folder, "in"), start);
  const printed = execute(folder, "./server", String(dimension), "out", ...(start ? ["in"] : []));
  return {
    hashes: printed.trim().split("\n").map(BigInt),
    snapshot: new Uint8Array(readFileSync(join(folder, "out"))),
  };
}

function play<D extends graze.Dimension>(world: graze.World<D>) {
  const hashes = Array.from({ length: 120 }, () => (world.step(dt), world.hash()));
  assert.ok(new Set(hashes).size > 100);
  return { hashes, snapshot: world.snapshot() };
}

const cloud = Array.from({ length: 24 }, (_, i) => ((i * i * 7) % 11) / 11 - 0.5);
const ripples = Array.from({ length: 900 }, (_, i) => (i % 7) / 20);
const everyShape = {
  2: () => ({
    ground: [
      graze.tiles(["\\..-../", "#######"], [2, 1]),
      graze.chain([0, 9, 3, 5, 6, 6]),
      graze.polygon([8, 5, 11, 5, 11, 7, 10, 6]),
      graze.plane([0.1, 1]),
    ],
    loose: [graze.circle(0.4), graze.box(0.7, 0.5), graze.convex(cloud, 0.1, 2)],
  }),
  3: () => ({
    ground: [
      graze.heightfield(30, ripples, [1, 1]),
      graze.mesh([0, 3, -2, 9, 1, -2, 4, 2, 5], [0, 1, 2]),
      graze.plane([0.1, 1, 0]),
    ],
    loose: [graze.sphere(0.4), graze.box(0.7, 0.5, 0.6), graze.convex(cloud, 0.1, 3), graze.cylinder(0.3, 0.6)],
  }),
};

inBothDimensions((space) => {
  const { d, vec, ball, rotation, turn } = space;

  test("the same calls give the native hashes, and the native snapshot opens here", (t) => {
    const native = playNatively(t, d);
    const { world } = withFloor(space);
    for (let i = 0; i < 30; ++i) world.add({ shape: ball(0.5), position: vec(i / 16, 1 + 2 * i), motion: "dynamic" });
    assert.deepEqual(play(world), native);
    const opened = space.world();
    opened.load(native.snapshot);
    assert.equal(opened.hash(), native.hashes[119]);
    assert.deepEqual(run(opened, 60), run(world, 60));
  });

  test("a snapshot from here goes on natively with the same bits", (t) => {
    const { ground, loose } = everyShape[d]() as Record<"ground" | "loose", graze.Shape<typeof d>[]>;
    const world = space.world({ gravity: vec(0, -10) });
    for (const shape of ground) world.add({ shape });
    loose.push(graze.compound(loose.map((shape, i) => ({ shape, position: vec(i / 4, 0) }))));
    for (let i = 0; i < 80; ++i)
      world.add({
        shape: loose[i % loose.length],
        position: vec(1 + (i % 8) * 1.5, 4 + i / 6),
        rotation: rotation(i),
        angularVelocity: turn(i % 3),
        motion: "dynamic",
        bounce: (i % 4) / 4,
        user: 2n ** 63n + BigInt(i),
        name: `body ${i}`,
      });
    world.add({ shape: graze.capsule(0.4, 1.8), position: vec(3, 3), motion: "character", walk: vec(2, 0) });
    world.add({ shape: ball(3), position: vec(6, 3), trigger: true, layer: world.layer("zones") });
    run(world, 45);
    const native = playNatively(t, d, world.snapshot());
    assert.deepEqual(play(world), native);
  });
});

test("the stored snapshots of every format version open", () => {
  const folder = join(root, "tests/multiplayer/stored");
  const files = readdirSync(folder).map((name) => readFileSync(join(folder, name)));
  assert.ok(files.length >= 2);
  for (const bytes of files) {
    const world = new graze.World(graze.snapshotDimension(bytes) ?? 3);
    world.load(bytes);
    assert.ok(world.bodyCount() > 0);
  }
});
