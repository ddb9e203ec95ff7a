import assert from "node:assert/strict";
import { test } from "node:test";
import { capsule, type CharacterDef } from "graze";
import { dt, inBothDimensions, near, refused, run, withFloor } from "./support.js";

inBothDimensions((space) => {
  const { vec, block } = space;

  function stage(character: CharacterDef<typeof space.d> = {}) {
    const { world, floor } = withFloor(space);
    const hero = world.add({ shape: capsule(0.4, 1.8), position: vec(0, 0.91), motion: "character", character });
    return { world, floor, hero };
  }

  test("a character climbs a step only as high as its limit", () => {
    const { world, hero } = stage({ stepHeight: 0.1 });
    const step = world.add({ shape: block(20, 0.25), position: vec(12, 0.125) });
    world.setWalk(hero, vec(4, 0));
    run(world, 60);
    near(world.character(hero), { grounded: true, position: { y: 0.9 }, wall: { body: step }, ceiling: null }, 0.01);
    world.setCharacter(hero, { stepHeight: 0.3 });
    run(world, 60);
    near(world.character(hero), { position: { y: 1.15 }, ground: { body: step, normal: vec(0, 1) }, wall: null }, 0.01);
  });

  test("one that is moved by hand jumps and lands once", () => {
    const { world, floor, hero } = stage();
    world.move(hero, vec(0, 0), 0.1);
    world.setVelocity(hero, vec(0, 4));
    const states = Array.from({ length: 60 }, () => world.move(hero, vec(1, 0), dt));
    near(states[0], { grounded: false, ground: null, velocity: { y: 4 } }, 0.2);
    assert.equal(states.filter((state) => state.landed).length, 1);
    near(states[59], { position: vec(1, 0.9), ground: { body: floor }, crushed: false }, 0.01);
  });

  test("it stands up only where there is room", () => {
    const { world, hero } = stage();
    assert.equal(world.resize(hero, capsule(0.4, 1)), true);
    world.setVetoes(hero, true);
    assert.equal(world.vetoes(hero), true);
    assert.equal(world.walk(hero).y, 0);
    const roof = world.add({ shape: block(4, 1), position: vec(0, 1.7) });
    assert.equal(world.resize(hero, capsule(0.4, 1.8)), false);
    world.remove(roof);
    assert.equal(world.resize(hero, capsule(0.4, 1.8)), true);
  });

  test("it drops through a one-way platform", () => {
    const { world, floor, hero } = stage();
    const ledge = world.add({ shape: block(4, 0.2), position: vec(0, 3), oneWay: true });
    world.setPosition(hero, vec(0, 4.2));
    run(world, 30);
    assert.equal(world.character(hero).ground?.body, ledge);
    world.dropThrough(hero);
    run(world, 90);
    assert.equal(world.character(hero).ground?.body, floor);
  });

  test("it tells of the wall beside it and of what it pushes", () => {
    const { world, hero } = stage({ immovable: true, cornerCorrection: 0.1 });
    const wall = world.add({ shape: block(1, 4), position: vec(-0.9, 2) });
    const crate = world.add({ shape: block(1, 1), position: vec(1.5, 0.5), motion: "dynamic" });
    run(world, 10);
    near(world.character(hero), { beside: { body: wall }, wall: null, steep: null, pushed: null }, 0);
    world.setWalk(hero, vec(2, 0));
    run(world, 60);
    assert.equal(world.move(hero, vec(0, 0), dt).pushed?.body, crate);
  });

  test("one that floats walks upward, and its knock-back fades as it is told", () => {
    const { world, hero } = stage({ floating: true, braking: 8 });
    world.setWalk(hero, vec(0, 1));
    world.setVelocity(hero, vec(4, 0));
    run(world, 60);
    near(world.position(hero), vec(1, 1.91), 0.001);
  });

  test("bad settings are refused", () => {
    const { world, floor, hero } = stage();
    refused(() => world.setWalk(floor, vec(1, 0)), "value", /character/);
    for (const def of [
      { stepHeight: -1 },
      { snap: -1 },
      { strength: -1 },
      { maxSlopeDegrees: 200 },
      { up: vec(NaN, 1) },
    ])
      refused(() => world.setCharacter(hero, def), "value", /^setCharacter: /);
  });
});
