import { capsule, World3, type CharacterState, type Vec3 } from "graze";
import type { Page } from "../page.ts";
import { keepKeysIn, onDrag } from "../stage/input.ts";
import * as model from "../stage/models.ts";
import { addProp } from "../stage/props.ts";
import { bead, solid } from "../stage/solids.ts";
import { Space } from "../stage/space.ts";
import { Clock, dt } from "../ui/clock.ts";
import { button, row, slider } from "../ui/controls.ts";
import { fixed, tuple } from "../ui/format.ts";
import { color } from "../ui/theme.ts";
import code from "./walker.ts?shown";
import { props, ways } from "./walker/course.ts";
import { Steering } from "./walker/steering.ts";
import { Trail } from "./walker/trail.ts";

const viewpoint = { eye: { x: 8, y: 14, z: 28 }, target: { x: -0.35, y: 0.55, z: 0 }, fov: 15.5, aspect: 2 };
const start = { x: -4.5, y: 0.902, z: 3.2 };
const world = new World3({ gravity: [0, -20, 0] });
// #region shown
const character = { stepHeight: 0.3, maxSlopeDegrees: 45 };
const hero = world.add({ shape: capsule(0.4, 1.8), position: start, motion: "character", character });
// #endregion

function move(walk: Vec3, jump: boolean): CharacterState<3> {
  // #region shown
  world.setWalk(hero, walk);
  if (jump && world.character(hero).grounded) world.setVelocity(hero, [0, 6, 0]);
  world.step(dt);
  // #endregion
  return world.character(hero);
}

const feetOf = ({ x, y, z }: Vec3) => ({ x, y: y - 0.9, z });

export const page: Page = {
  lesson:
    "A character is not a rigid body. It goes where it is told at once, climbs any step up to its step height, and " +
    "stands still on any slope up to its limit. Whatever is higher or steeper is a wall to slide along. Two of these " +
    "four ways up are closed to it, until you raise the limits.",
  hint: "Walk with the arrow keys or WASD, and jump with Space. Or click where it should go.",
  code,

  mount(stage, panel) {
    const view = new Space(stage, "A capsule before two stairs and two ramps", viewpoint);
    const figure = solid(model.capsule(0.4, 1.8).geometry, color.blue);
    const goalMark = bead(start, 0.1, color.ray);
    const trail = new Trail();
    view.light({ x: 0, y: 0, z: 0 }, 9);
    view.scene.add(figure, goalMark, trail.object);
    for (const prop of props) addProp(world, view.scene, prop);
    for (const { name, position } of ways)
      view.tag(() => ({ x: position[0], y: 2.85, z: -4.2 }), name.replace(/ \w+$/, ""));

    const readouts = panel.readouts("Character", ["Feet", "Ground", "Slope", "Wall", "Last jump"]);
    let leap: { from: number; height: number; rising: boolean } | undefined;
    const show = ({ position, ground, beside, ...state }: CharacterState<3>) => {
      const wall = state.wall ?? beside; // `wall` lasts only while it presses
      readouts.show({
        Feet: tuple(feetOf(position)),
        Ground: ground ? world.name(ground.body) : "in the air",
        Slope: ground ? `${fixed((Math.acos(Math.min(ground.normal.y, 1)) * 180) / Math.PI, 0)}°` : undefined,
        Wall: wall ? world.name(wall.body) : "none",
        "Last jump": leap && `${fixed(leap.height)} m`,
      });
      figure.position.copy(position);
      goalMark.visible = steering.goal !== undefined;
      goalMark.position.copy(steering.goal ?? start);
      view.redraw();
    };

    const step = () => {
      const before = world.character(hero);
      const { walk, jump } = steering.next(before.position);
      const state = move(walk, jump);
      if (jump && before.grounded) leap = { from: before.position.y, height: 0, rising: true };
      if (leap && state.grounded) leap.rising = false;
      if (leap?.rising) leap.height = Math.max(leap.height, state.position.y - leap.from);
      trail.add(feetOf(state.position));
      if (state.position.y < -8) restart();
      return state;
    };
    const clock = new Clock((steps) => {
      for (let i = 0; i < steps && clock.running; ++i) {
        const wasIdle = steering.idle;
        if (step().grounded && wasIdle) clock.stop();
      }
      show(world.character(hero));
    }, 20);
    const steering = new Steering(() => clock.start());
    const restart = () => {
      steering.goal = undefined;
      world.setPosition(hero, start);
      world.setVelocity(hero, [0, 0, 0]);
      clock.start();
    };

    const goTo = (event: PointerEvent) => {
      const hit = world.raycast(view.rayThrough(view.pixelOf(event)), { ignore: hero });
      if (hit) steering.goTo(hit.point);
    };
    onDrag(view.takeInput("Course"), (press) => {
      goTo(press);
      return goTo;
    });

    const setLimits = (changed: Partial<typeof character>) => {
      world.setCharacter(hero, Object.assign(character, changed));
      clock.start();
    };
    const heights = { min: 0, max: 0.6, step: 0.05, value: character.stepHeight, text: (m: number) => `${fixed(m)} m` };
    const slopes = { min: 10, max: 70, step: 5, value: character.maxSlopeDegrees, text: (d: number) => `${d}°` };
    const limits = panel.section(
      "Limits",
      slider("Step height", heights, (stepHeight) => setLimits({ stepHeight })),
      slider("Steepest slope", slopes, (maxSlopeDegrees) => setLimits({ maxSlopeDegrees })),
      row(
        button("Jump", () => steering.jump()),
        button("Start again", restart),
      ),
    );
    keepKeysIn(view.element, limits);
    show(step());
  },
};
