import type { Vec3 } from "graze";
import type { Page } from "../page.ts";
import { keepKeysIn, onAction, onTap } from "../stage/input.ts";
import { floor } from "../stage/solids.ts";
import { Space } from "../stage/space.ts";
import { Transport } from "../ui/clock.ts";
import { button, menu, row, slider } from "../ui/controls.ts";
import { count, fixed } from "../ui/format.ts";
import { Figures } from "./heap/figures.ts";
import { missiles, Yard } from "./heap/yard.ts";
import code from "./heap/yard.ts?shown";

const viewpoint = { eye: { x: 4, y: 9, z: 21 }, target: { x: 0, y: 1.2, z: 0 }, fov: 21, aspect: 1.5 };
const hand = { x: 3, y: 3, z: 13 };
const middle = { x: 0, y: 1, z: 0 };
const furthestThrow = 40;

export const page: Page = {
  lesson:
    "Contacts turn bodies, so crates tip, barrels roll and planks see-saw. A heap that has come to rest falls asleep, " +
    "turns pale here, and costs a step nothing until something hits it. Every path is swept, so no throw is too fast.",
  hint: "Click where to throw. Space throws at the middle.",
  code,

  mount(stage, panel) {
    const view = new Space(stage, "A heap of crates, barrels, planks and rocks", viewpoint);
    const figures = new Figures();
    view.light(middle, 10);
    view.scene.add(floor(28, 28), ...figures.meshes);
    let yard = new Yard();
    let missile = Object.keys(missiles)[0];
    let speed = 20;

    const show = () => {
      const hit = yard.missile?.hit;
      state.show({
        Bodies: count(yard.things.size),
        Asleep: count([...yard.things.keys()].filter((body) => yard.world.isAsleep(body)).length),
        "Time per step": yard.stopwatch.text,
        "Hardest hit": hit && `${count(Math.round(hit.impulse))} N·s at ${fixed(hit.speed, 1)} m/s`,
      });
      figures.show(yard);
      view.redraw();
    };
    const transport = new Transport((steps) => {
      for (let i = 0; i < steps; ++i) yard.step();
      show();
    }, 6);
    const throwAt = (target: Vec3) => {
      yard.throw(missiles[missile], hand, target, speed);
      transport.setPlaying(true);
    };
    const pourAgain = () => {
      yard.world.dispose();
      yard = new Yard();
      transport.setPlaying(true);
    };

    const speeds = { min: 10, max: 200, step: 10, value: speed, text: (value: number) => `${value} m/s` };
    panel.section(
      "Throw",
      row(
        button("Throw", () => throwAt(middle)),
        button("Pour again", pourAgain),
      ),
      menu("Thing", Object.keys(missiles), missile, (name) => (missile = name)),
      slider("Speed", speeds, (value) => (speed = value)),
    );
    const state = panel.readouts("Heap", ["Bodies", "Asleep", "Time per step", "Hardest hit"], transport.element);

    const range = view.takeInput("Heap");
    range.classList.add("aiming");
    onTap(range, (event) => {
      const ray = view.rayThrough(view.pixelOf(event));
      const hit = yard.world.raycast({ origin: ray.origin, direction: ray.direction, maxDistance: furthestThrow });
      throwAt(hit?.point ?? ray.at(furthestThrow, ray.origin.clone()));
    });
    keepKeysIn(range, panel.element);
    onAction(range, () => throwAt(middle));
    show();
  },
};
