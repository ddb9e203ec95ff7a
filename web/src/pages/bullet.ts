import { box, circle, relation, sweep } from "graze";
import type { Page } from "../page.ts";
import { centered, Flat } from "../stage/flat.ts";
import { addHandle } from "../stage/handle.ts";
import { tinted, type Pen } from "../stage/pen.ts";
import { Clock, dt } from "../ui/clock.ts";
import { button, row, slider } from "../ui/controls.ts";
import { fixed } from "../ui/format.ts";
import { color, faded } from "../ui/theme.ts";
import code from "./bullet.ts?shown";

const radius = 0.2;
const range = 16;
const shape = circle(radius);
const sheet = box(0.0001, 2.4);

/** Where one step leaves the bullet, if it found the paper. */
type Test = (x: number, stride: number, paperX: number) => number | undefined;

const byOverlap: Test = (x, stride, paperX) => {
  const paper = { shape: sheet, position: { x: paperX, y: 0 } };
  // #region shown
  // Move, then look.
  const found = relation({ shape, position: [x + stride, 0] }, paper) !== "separate";
  // #endregion
  return found ? x + stride : undefined;
};

const bySweep: Test = (x, stride, paperX) => {
  const paper = { shape: sheet, position: { x: paperX, y: 0 } };
  // #region shown
  // Look along the whole move. A world does this by itself for every fast body.
  const hit = sweep({ shape, position: [x, 0] }, [stride, 0], paper);
  const stop = hit ? x + hit.fraction * stride : undefined;
  // #endregion
  return stop;
};

/** The bullet's place at the start and after each step. */
function fly(test: Test, stride: number, paperX: number): { places: number[]; hit: boolean } {
  const places = [0];
  for (let step = 0; step * stride < range; ++step) {
    const stop = test(step * stride, stride, paperX);
    places.push(stop ?? (step + 1) * stride);
    if (stop !== undefined) return { places, hit: true };
  }
  return { places, hit: false };
}

/** Of a hundred papers, spread evenly over the length of one step. */
function catches(test: Test, stride: number): number {
  const papers = Array.from({ length: 100 }, (_, i) => 1 + (stride * (i + 0.5)) / 100);
  return papers.filter((paperX) => fly(test, stride, paperX).hit).length;
}

const lanes = [
  { title: "Overlap test", test: byOverlap, y: 2.1, hue: color.orange },
  { title: "Swept test", test: bySweep, y: -2.1, hue: color.blue },
];
let speed = 180;
let paperX = 10.5;
let stepsShown = Infinity;

function paintLane(pen: Pen, { title, test, y, hue }: (typeof lanes)[number]): void {
  const { places, hit } = fly(test, speed * dt, paperX);
  const shown = places.slice(0, stepsShown + 1);
  const end = { x: shown[shown.length - 1], y };
  const done = shown.length === places.length;
  pen.text(title, { x: -radius, y: y + 1.15 }, { fill: color.ink, bold: true, align: "left" });
  if (test === bySweep)
    pen.rect({ min: { x: 0, y: y - radius }, max: { x: end.x, y: y + radius } }, { fill: faded(hue, 0.2) });
  else pen.line({ x: 0, y }, end, { stroke: faded(hue, 0.5), width: 1, dashed: true });
  pen.line({ x: paperX, y: y - 1.2 }, { x: paperX, y: y + 1.2 }, { stroke: color.ink, width: 2 });
  shown.forEach((x, step) => {
    pen.circle({ x, y }, radius, step === shown.length - 1 ? { fill: hue } : tinted(hue));
    if (speed * dt >= 0.8) pen.text(String(step), { x, y: y - radius }, { shift: [0, 13] });
  });
  const verdict = { fill: hit ? color.teal : color.red, bold: true, plate: true };
  if (done) pen.text(hit ? "hit" : "missed", { x: paperX, y: y + 1.2 }, { ...verdict, shift: [0, -14] });
}

export const page: Page = {
  lesson:
    "At 60 steps a second, a bullet jumps metres at a time. A test at the end of each jump almost never lands on a " +
    "sheet of paper, and the bullet tunnels through. A swept test asks about the whole jump, so it finds the first " +
    "touch at any speed, however thin the wall.",
  hint: "Drag the paper, or Tab to it and use the arrow keys. It is 0.1 mm thick, and the numbers are steps.",
  code,

  mount(stage, panel) {
    const view = new Flat(stage, "One bullet under two tests", centered(17.6, 8.6, { x: 7.9, y: 0.25 }), (pen) => {
      pen.grid(1);
      for (const lane of lanes) paintLane(pen, lane);
    });
    const controls = panel.section("Bullet"); // first, so that on a phone it is beside the picture
    const results = lanes.map(({ title }) => panel.readouts(title, ["Result", "In step", "Stopped at", "Catches"]));
    const update = () => {
      lanes.forEach(({ test }, i) => {
        const { places, hit } = fly(test, speed * dt, paperX);
        results[i].show({
          Result: hit ? "hit" : "missed",
          ...(hit && {
            "In step": String(places.length - 1),
            "Stopped at": `${fixed(places[places.length - 1], 3)} m`,
          }),
          Catches: `${catches(test, speed * dt)} of 100 papers`,
        });
      });
      view.redraw();
    };

    const slowMotion = new Clock((steps) => {
      stepsShown += steps;
      if (stepsShown * speed * dt > range) {
        stepsShown = Infinity;
        slowMotion.stop();
      }
      view.redraw();
    }, 10);
    const replay = () => {
      stepsShown = 0;
      slowMotion.stop();
      slowMotion.start((2 * speed * dt) / range);
      view.redraw();
    };
    const speeds = { min: 12, max: 900, step: 12, value: speed, text: (value: number) => `${value} m/s` };
    const setSpeed = (value: number) => {
      speed = value;
      update();
    };
    controls.append(row(button("Fire in slow motion", replay)), slider("Speed", speeds, setSpeed));

    addHandle(view, {
      label: "Paper",
      position: () => ({ x: paperX, y: 0 }),
      size: () => ({ x: 1, y: 7 }),
      within: centered(11, 0, { x: 9.5, y: 0 }),
      stride: 0.25,
      snap: 0.05,
      onMove: ({ x }) => {
        paperX = x;
        update();
      },
    });
    update();
  },
};
