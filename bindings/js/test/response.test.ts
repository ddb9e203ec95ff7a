import assert from "node:assert/strict";
import { test } from "node:test";
import { box, World2, World3 } from "graze";
import { inBothDimensions, near, refused, run, withFloor, wrong } from "./support.js";

inBothDimensions((space) => {
  const { d, vec, block, turn } = space;
  const inertia = wrong(d === 2 ? 3 : { x: 1, y: 2, z: 3 });

  test("a body keeps how it responds, from its definition or from setters", () => {
    const world = space.world();
    const def = {
      centerOfMass: vec(1, 2),
      inertia,
      linearDamping: 4,
      angularDamping: 5,
      rollingResistance: 6,
      surfaceVelocity: vec(7, 8),
    };
    const defined = world.add({ ...def, shape: block(1, 1), lockRotation: true });
    const set = world.add({ shape: block(1, 1) });
    world.setLockRotation(set, true);
    world.setCenterOfMass(set, def.centerOfMass);
    world.setInertia(set, inertia);
    world.setLinearDamping(set, 4);
    world.setAngularDamping(set, 5);
    world.setRollingResistance(set, 6);
    world.setSurfaceVelocity(set, def.surfaceVelocity);
    for (const body of [defined, set]) {
      for (const [field, value] of Object.entries(def)) near(world[field as keyof typeof def](body), value, 0, field);
      assert.equal(world.isRotationLocked(body), true);
      world.setCenterOfMass(body, null);
      world.setInertia(body, null);
      near([world.centerOfMass(body), world.inertia(body)], [vec(0, 0), d === 2 ? 1 / 6 : { z: 1 / 6 }]);
    }
    refused(() => world.add(wrong({ shape: block(1, 1), lock_rotation: true })), "argument", /spelled lockRotation/);
  });

  test("impulses act at once, and forces are kept for the step", () => {
    const [world, twin] = [space.world(), space.world()];
    const [body, copy] = [world, twin].map((each) => each.add({ shape: block(1, 1), motion: "dynamic", inertia }));
    world.applyForce(body, vec(0, 3), vec(2, 0));
    twin.applyForce(copy, vec(0, 3));
    assert.notEqual(world.hash(), twin.hash());
    twin.applyTorque(copy, turn(6));
    assert.equal(world.hash(), twin.hash());

    world.applyImpulse(body, vec(2, 0));
    world.applyImpulse(body, vec(0, 1), vec(3, 0));
    world.applyAngularImpulse(body, turn(6));
    near([world.velocity(body), world.angularVelocity(body)], [vec(2, 1), turn(3)]);
    refused(() => world.applyForce(world.add({ shape: block(1, 1) }), vec(1, 0)), "value", /only a dynamic body/);
  });

  test("a world keeps its materials and rules", () => {
    const world = space.world();
    assert.equal(space.world({ frictionRule: "geometricMean", bounceRule: "greatest" }).hash(), world.hash());
    assert.notEqual(space.world({ frictionRule: "product" }).hash(), world.hash());
    assert.notEqual(space.world({ bounceRule: "least" }).hash(), world.hash());
    refused(() => space.world({ bounceRule: wrong("max") }), "argument", /bounceRule must be one of/);

    world.setMaterial(3, { friction: 0 });
    world.setMaterial(4, { bounce: 0.5 });
    assert.deepEqual(
      [3, 4, 5].map((id) => world.material(id)),
      [{ friction: 0 }, { bounce: 0.5 }, {}],
    );
    refused(() => world.setMaterial(3, { friction: -1 }), "value", /the friction must be/);
  });

  test("events and contacts have an impulse", () => {
    const { world, floor } = withFloor(space);
    world.add({ shape: block(1, 1), position: vec(0, 2), motion: "kinematic", velocity: vec(0, -3) });
    assert.deepEqual(
      run(world, 32).map((event) => event.seenFrom(floor)?.impulse),
      [0, 0],
    );
    near(world.contacts(), [{ impulse: 0 }]);
  });
});

test("single axes lock only in 3D", () => {
  const world = new World3();
  const body = world.add({ shape: box(1, 1, 1), lockAxes: { x: true } });
  assert.deepEqual(world.lockedAxes(body), { x: true, y: false, z: false });
  world.setLockAxes(body, { y: true, z: true });
  assert.deepEqual(world.lockedAxes(body), { x: false, y: true, z: true });
  refused(() => world.setLockAxes(body, wrong(["x"])), "argument", /lockAxes must be/);
  refused(() => new World2().add({ shape: box(1, 1), lockAxes: { z: true } }), "value", /use lockRotation/);
});
