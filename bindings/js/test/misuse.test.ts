import assert from "node:assert/strict";
import { test } from "node:test";
import { type Body, box, circle, draw, World, World2, World3 } from "graze";
import { dt, inBothDimensions, near, refused, run, withFloor, wrong } from "./support.js";

inBothDimensions((space) => {
  const { vec, ball } = space;
  const down = { origin: vec(0, 9), direction: vec(0, -1) };

  test("a refused call names its cause and changes nothing", () => {
    const { world, floor } = withFloor(space);
    const stranger = withFloor(space);
    const shape = ball(1);
    const stale = world.add({ shape });
    world.remove(stale);
    const hash = world.hash();
    refused(() => world.setMass(floor, -1), "value", /^setMass: the mass must be finite and above 0$/);
    refused(() => world.setPosition(floor, vec(NaN, 0)), "value", /^setPosition: .*finite/);
    refused(() => world.step(-1), "value", /^step: /);
    refused(() => world.position(stale), "body", /stale/);
    refused(() => world.remove(stranger.floor), "body", /another world/);
    refused(() => world.positions([floor, stranger.floor]), "body", /another world/);
    refused(() => world.raycast(down, { ignore: stranger.floor }), "body", /another world/);
    refused(() => world.setLayer(floor, stranger.world.layer("default")), "value", /another world/);
    assert.equal(world.contains(stranger.floor), false);
    for (const bad of [undefined, null, 3, "ab", [1], [1, 2, 3, 4], { x: 1 }, ["1", "2", "3"]])
      refused(() => world.setPosition(floor, wrong(bad)), "argument", /^position must be \[x, y/);
    for (const field of ["shape", "rotation", "motion", "layer", "trigger", "mass", "user", "character", "velocity"])
      refused(() => world.add({ shape, [field]: "text" }), "argument", new RegExp(field));
    refused(() => world.add(wrong({ shape, one_way: true })), "argument", /^one_way is spelled oneWay here$/);
    refused(() => world.raycast(wrong({ ...down, max_distance: 1 })), "argument", /maxDistance/);
    refused(() => world.add(wrong(shape)), "argument", /shape/);
    refused(() => world.add({ shape, user: -1 }), "argument", /user/);
    refused(() => world.add({ shape, name: "a\0b" }), "argument", /name/);
    refused(() => world.step(wrong(undefined)), "argument", /dt must be a number/);
    refused(() => world.contacts(wrong(undefined)), "argument", /body/);
    refused(() => world.setPose(floor, wrong(vec(1, 2))), "argument", /pose/);
    assert.equal(world.hash(), hash);
  });

  test("what has been disposed refuses every call", () => {
    const { world, floor } = withFloor(space);
    const shape = world.shape(floor);
    shape.dispose();
    refused(() => world.add({ shape }), "disposed", /shape/);
    world.keepHistory({ except: [] }, 1);
    world.record(0);
    const past = world.at(0);
    world.dispose();
    world.dispose();
    const calls = [
      () => world.step(dt),
      () => world.position(floor),
      () => world.contains(floor),
      () => world.raycast(down),
      () => world.save(),
      () => world.positions([]),
      () => past.raycast(down),
      () => draw(world),
    ];
    for (const call of calls) refused(call, "disposed", /the world has been disposed/);
  });

  test("allowContact lets a body pass, and may read the world", () => {
    const asked = new Set<Body>();
    const { world, floor } = withFloor(space, {
      allowContact({ a, b }): boolean {
        asked.add(b);
        return world.name(a) !== "ghost";
      },
    });
    const [ghost, solid] = ["ghost", "solid"].map((name, i) =>
      world.add({ shape: ball(0.5), position: vec(3 * i, 1), motion: "dynamic", vetoes: true, name }),
    );
    const walker = world.add({ shape: ball(0.5), position: vec(9, 1), motion: "character", vetoes: true });
    run(world, 60);
    assert.ok(world.position(ghost).y < -2);
    near(world.position(solid).y, 0.5, 0.01);
    asked.clear();
    world.move(walker, vec(1, 0), dt);
    near([...asked], [floor]);
  });

  test("a callback may query, but not change or dispose its world", () => {
    const { world, floor } = withFloor(space);
    const accepting = (act: () => unknown) => world.raycast(down, { accept: () => (act(), true) });
    const inner = () => assert.equal(world.raycast({ ...down, origin: vec(5, 1) }, { accept: () => false }), null);
    near(accepting(inner), { body: floor, distance: 9 });
    refused(() => accepting(() => world.remove(floor)), "value", /own callback/);
    refused(() => accepting(() => world.dispose()), "value", /own callback/);
    refused(() => world.raycast(down, { accept: wrong(() => undefined) }), "argument", /the result of accept/);
    assert.equal(world.contains(floor), true);
  });

  test("what a callback throws comes out of the call, and the world goes on", () => {
    const fault = new Error("from the game");
    let isBroken = true;
    const judge = () => {
      if (isBroken) throw fault;
      return true;
    };
    const { world } = withFloor(space, { allowContact: judge });
    const crate = world.add({ shape: ball(0.5), position: vec(0, 0.5), motion: "dynamic", vetoes: true });
    assert.throws(
      () => run(world, 5),
      (error) => error === fault,
    );
    // More than enough to use up the engine's stack, if an exception were to unwind past it.
    for (let i = 0; i < 5000; ++i)
      assert.throws(
        () => world.raycast(down, { accept: judge }),
        (error) => error === fault,
      );
    isBroken = false;
    run(world, 30);
    near(world.raycast(down, { accept: judge }), { body: crate, distance: 8 }, 0.01);
  });
});

test("2D and 3D do not mix, in types or at run time", () => {
  // @ts-expect-error a circle is 2D
  refused(() => new World3().add({ shape: circle(1) }), "dimension", /a 2D shape was given in 3D/);
  // @ts-expect-error so is this world
  refused(() => new World2().add({ shape: box(1, 1, 1) }), "dimension", /a 3D shape was given in 2D/);
  // @ts-expect-error a vector in 3D has three numbers
  const flatGravity = () => new World3({ gravity: [0, -10] });
  refused(flatGravity, "argument", /gravity must be \[x, y, z\] or \{x, y, z\}, not a list of 2/);
  refused(() => new World2().restore(new World3().save()), "dimension", /checkpoint/);
  refused(() => new World2().load(new World3().snapshot()), "snapshot", /^load: /);
  refused(() => new World(wrong(4)), "argument", /dimension/);
  refused(() => new World2({ unit: 0 }), "value", /^World2: .*unit/);
});
