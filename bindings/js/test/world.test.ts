import assert from "node:assert/strict";
import { test } from "node:test";
import { compound, heightAt, heightfield, instructionSet, tileAt, tiles, World2, World3 } from "graze";
import { dt, inBothDimensions, near, run, withFloor } from "./support.js";

inBothDimensions((space) => {
  const { d, vec, ball, block, rotation, turn } = space;

  test("a world keeps its definition", () => {
    const world = space.world({ gravity: vec(0, 900), unit: 32 });
    near([world.dimension, world.gravity(), world.up(), world.unit()], [d, vec(0, 900), vec(0, -1), 32]);
    near(space.world({ up: vec(2, 0) }).up(), vec(1, 0));
    world.setGravity(vec(1, 2));
    assert.deepEqual(world.gravity(), vec(1, 2));
  });

  test("a body keeps every field of its definition", () => {
    const world = space.world();
    const layer = world.layer("crates");
    const def = {
      position: vec(1, 2),
      rotation: rotation(0.5),
      velocity: vec(3, 4),
      angularVelocity: turn(5),
      mass: 6,
      gravityScale: 7,
      bounce: 0.25,
      friction: 0.75,
      user: 2 ** 53 - 1,
    };
    const body = world.add({ ...def, shape: ball(1), motion: "dynamic", layer, oneWay: true, name: "kistë 箱" });
    for (const [field, value] of Object.entries(def)) near(world[field as keyof typeof def](body), value, 1e-6, field);
    assert.deepEqual([world.motion(body), world.name(body), world.shape(body).kind], ["dynamic", "kistë 箱", "ball"]);
    assert.deepEqual([world.isOneWay(body), world.isTrigger(body), world.isEnabled(body)], [true, false, true]);
    assert.equal(world.layer(body), layer);
    assert.equal(world.find("kistë 箱"), body);
    assert.equal(world.find("nobody"), null);
    near(world.bounds(body), { min: { x: 0, y: 1 }, max: { x: 2, y: 3 } });
    near(world.placed(body), { shape: { kind: "ball" }, position: def.position, rotation: def.rotation });
    assert.equal(world.isEnabled(world.add({ shape: ball(1), enabled: false })), false);
  });

  test("every setter shows in its getter", () => {
    const world = space.world();
    const body = world.add({ shape: ball(1) });
    world.setMotion(body, "dynamic");
    world.setPose(body, { position: vec(9, 9), rotation: rotation(1) });
    near(world.pose(body), { position: vec(9, 9), rotation: rotation(1) });
    world.setPosition(body, vec(1, 2));
    world.setRotation(body, rotation(2));
    world.setVelocity(body, vec(3, 4));
    world.setAngularVelocity(body, turn(5));
    world.shiftOrigin(vec(1, 0));
    near(
      [world.pose(body), world.velocity(body), world.angularVelocity(body)],
      [{ position: vec(0, 2), rotation: rotation(2) }, vec(3, 4), turn(5)],
    );
    world.setMass(body, 6);
    world.setGravityScale(body, 7);
    world.setBounce(body, 0.25);
    world.setFriction(body, 0.75);
    assert.deepEqual(
      [world.mass(body), world.gravityScale(body), world.bounce(body), world.friction(body)],
      [6, 7, 0.25, 0.75],
    );
    world.setUser(body, 2n ** 64n - 1n);
    world.setShape(body, block(1, 1));
    world.setLayer(body, world.layer("other"));
    assert.deepEqual(
      [world.userBigInt(body), world.shape(body).kind, world.name(world.layer(body))],
      [2n ** 64n - 1n, "box", "other"],
    );
    world.setOneWay(body, true);
    assert.equal(world.isOneWay(body), true);
    world.setTrigger(body, true);
    world.setEnabled(body, false);
    assert.deepEqual([world.isTrigger(body), world.isEnabled(body)], [true, false]);
  });

  test("a falling body hits, rests and sleeps", () => {
    const { world, floor } = withFloor(space);
    const crate = world.add({ shape: ball(0.5).withMaterial(4), position: vec(2, 5.5), motion: "dynamic", user: 8 });
    const events = run(world, 150);
    assert.deepEqual(events.map((event) => event.kind).sort(), ["collisionEnter", "impact"]);
    const [event] = events;
    near(
      event.seenFrom(crate),
      { a: crate, b: floor, userA: 8, userB: 0, point: vec(2, 0), normal: vec(0, -1), pieceA: { material: 4 } },
      0.01,
    );
    near(
      event.seenFrom(floor),
      { a: floor, b: crate, userB: 8, normal: vec(0, 1), pieceB: { material: 4 }, speed: 10 },
      0.2,
    );
    assert.equal(event.seenFrom(crate)?.other(floor), crate);
    assert.equal(event.seenFrom(floor)?.involves(crate), true);
    near(world.contacts(crate), [{ a: crate, b: floor, normal: vec(0, -1) }]);
    assert.equal(world.contacts().length, 1);
    near([world.stats(), world.stepCount()], [{ bodies: 2, asleep: 1, pairsTested: 0 }, 150], 0);
    world.wake(crate);
    assert.equal(world.isAsleep(crate), false);
    assert.equal(event.seenFrom(world.add({ shape: ball(1) })), null);
  });

  test("sleep and impacts can be turned off", () => {
    const { world } = withFloor(space, { sleep: false, impactSpeed: 100 });
    world.add({ shape: ball(0.5), position: vec(0, 2), motion: "dynamic" });
    assert.deepEqual(
      run(world, 150).map((event) => event.kind),
      ["collisionEnter"],
    );
    near(world.stats(), { asleep: 0, pairsTested: 1 });
  });

  test("a bullet crosses a trigger and stops at a wall of no thickness", () => {
    const world = space.world();
    const gate = world.add({ shape: block(2, 2), position: vec(26, 0), trigger: true });
    world.add({ shape: block(0, 9), position: vec(50, 0) });
    const bullet = world.add({ shape: ball(0.01), motion: "dynamic", velocity: vec(6000, 0) });
    near(
      world.step(dt).slice(0, 2),
      [
        { kind: "triggerEnter", a: gate, b: bullet, fraction: 0.25 },
        { kind: "triggerExit", fraction: 0.27 },
      ],
      1e-3,
    );
    near(world.position(bullet), vec(49.99, 0), 0.01);
  });

  test("a removed body is the same object in its exit", () => {
    const world = space.world();
    const zone = world.add({ shape: ball(5), trigger: true });
    const first = world.add({ shape: ball(1), motion: "kinematic", user: 1 });
    world.step(dt);
    world.remove(first);
    const second = world.add({ shape: ball(1), motion: "kinematic", user: 2 });
    assert.deepEqual([world.contains(first), world.contains(second)], [false, true]);
    const events = world.step(dt);
    near(
      events.find((event) => event.kind === "triggerExit"),
      { b: first, userB: 1 },
    );
    near(
      events.find((event) => event.kind === "triggerEnter"),
      { b: second, userB: 2 },
    );
    near([world.inside(zone), world.bodies(), world.bodyCount()], [[second], [zone, second], 2]);
  });

  test("layers and bodies can ignore each other", () => {
    const world = space.world();
    const ghosts = world.layer("ghosts");
    const [a, b] = [0, 1].map(() => world.add({ shape: ball(1), motion: "kinematic", layer: ghosts }));
    const kinds = () => world.step(dt).map((event) => event.kind);
    world.ignore(ghosts, world.layer("ghosts"));
    assert.deepEqual(
      [kinds(), world.ignores(ghosts, ghosts), world.ignores(ghosts, world.layer("default"))],
      [[], true, false],
    );
    world.ignore(ghosts, ghosts, false);
    assert.deepEqual(kinds(), ["collisionEnter"]);
    assert.equal(world.ignores(a, b), false);
    world.ignore(a, b);
    assert.equal(world.ignores(b, a), true);
    assert.deepEqual(kinds(), ["collisionExit"]);
  });

  test("moveTo sweeps and keeps the rotation, and moveToPose turns", () => {
    const world = space.world();
    const pusher = world.add({ shape: ball(1), rotation: rotation(1), motion: "kinematic" });
    const crate = world.add({ shape: block(1, 1), position: vec(3, 0), motion: "dynamic" });
    world.moveTo(pusher, vec(5, 0));
    world.step(dt);
    near(world.pose(pusher), { position: vec(5, 0), rotation: rotation(1) });
    assert.ok(world.position(crate).x > 6.49);
    world.moveToPose(pusher, { position: vec(5, 0), rotation: rotation(2) });
    world.step(dt);
    near(world.pose(pusher), { position: vec(5, 0), rotation: rotation(2) });
  });

  test("the parts of a body can be posed", () => {
    const world = space.world();
    const body = world.add({ shape: compound([{ shape: ball(1) }, { shape: ball(1) }]) });
    world.setPartPoses(body, [{}, { position: vec(7, 0) }]);
    near(world.bounds(body).max.x, 8, 1e-3);
  });
});

test("a body's grid is edited apart from the shape that it was given", () => {
  const level = tiles(["##"], [1, 1]);
  const flat = new World2();
  const wall = flat.add({ shape: level });
  flat.setTile(wall, 1, 0, 0);
  assert.deepEqual([tileAt(flat.shape(wall), 1, 0), tileAt(level, 1, 0)], [0, 1]);

  const solid = new World3();
  const ground = solid.add({ shape: heightfield(2, [0, 0, 0, 0], [1, 1]) });
  solid.setHeight(ground, 0, 1, 3);
  assert.equal(heightAt(solid.shape(ground), 0, 1), 3);
});

test("the engine uses SIMD", () => {
  assert.equal(instructionSet(), "simd128");
});
