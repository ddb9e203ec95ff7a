import { box, circle, World2, type WorldEvent } from "graze";
import type { Page } from "../page.ts";
import { centered, Flat } from "../stage/flat.ts";
import { addHandle } from "../stage/handle.ts";
import { stone, type Pen } from "../stage/pen.ts";
import type { Point } from "../stage/view.ts";
import { Clock, dt } from "../ui/clock.ts";
import { tickBox } from "../ui/controls.ts";
import { el } from "../ui/dom.ts";
import { tuple } from "../ui/format.ts";
import { logCells } from "../ui/log.ts";
import { color, faded } from "../ui/theme.ts";
import code from "./triggers.ts?shown";

const world = new World2();
const radius = 0.5;
const ball = world.add({ name: "ball", shape: circle(radius), position: [-5.5, 0], motion: "dynamic", friction: 0 });
// #region shown
const pond = world.add({ name: "pond", shape: box(3, 4), position: [-2, 0], trigger: true });
const crate = world.add({ name: "crate", shape: box(3, 4), position: [3, 0] });
// #endregion

const log = el("ol", { className: "log", role: "log" });
const trail: Point[] = [];

function list({ kind, a, b }: WorldEvent<2>): void {
  if (kind === "impact") return;
  const name = world.name(a === ball ? b : a);
  log.append(el("li", {}, el("div", {}, ...logCells(world.stepCount(), kind, name))));
  if (log.children.length > 100) log.firstElementChild?.remove();
  log.scrollTop = log.scrollHeight;
}

function pullTowards(target: Point): void {
  const { x, y } = world.position(ball);
  // #region shown
  world.setVelocity(ball, [(target.x - x) / dt, (target.y - y) / dt]);
  for (const event of world.step(dt)) list(event); // in order of time
  // #endregion
  if (trail.length === 0) trail.push({ x, y });
  if (trail.push(world.position(ball)) > 80) trail.shift();
}

function paint(pen: Pen): void {
  pen.grid(1);
  for (const body of [pond, crate]) {
    const bounds = world.bounds(body);
    const isTrigger = world.isTrigger(body);
    const fill = faded(color.teal, isTrigger && world.inside(body).length > 0 ? 0.34 : 0.11);
    pen.rect(bounds, isTrigger ? { fill, stroke: color.teal, dashed: true } : stone);
    const top = { x: world.position(body).x, y: bounds.max.y };
    const label = `${world.name(body)}: ${isTrigger ? "trigger" : "solid"}`;
    pen.text(label, top, { fill: isTrigger ? color.teal : color.faint, bold: true, shift: [0, -15] });
  }
  pen.paths([trail], { stroke: faded(color.orange, 0.6) });
  pen.circle(world.position(ball), radius, { fill: color.orange });
  for (const { pointA, normal } of world.contacts(ball)) {
    pen.arrow(pointA, { x: pointA.x - normal.x * 1.5, y: pointA.y - normal.y * 1.5 }, color.ink);
    pen.dot(pointA, color.ink);
  }
}

export const page: Page = {
  lesson:
    "A solid stops what runs into it. A trigger lets it through, and only says so. Both report once on the way in " +
    "and once on the way out, whatever happens between. Flick the ball across the pond: even within a single step, " +
    "the enter and the exit both arrive.",
  hint: "Drag the ball, or Tab to it and use the arrow keys. Each move is one step of the world.",
  code,

  mount(stage, panel) {
    const view = new Flat(stage, "A ball, a pond and a crate", centered(14, 8), paint);
    const state = panel.readouts("Ball", ["Position", "Inside", "Touching"]);
    const names = (bodies: (typeof ball)[]) => bodies.map((body) => world.name(body)).join(", ") || "nothing";
    const update = () => {
      state.show({
        Position: tuple(world.position(ball)),
        Inside: names([pond, crate].filter((body) => world.isTrigger(body) && world.inside(body).includes(ball))),
        Touching: names(world.contacts(ball).map(({ b }) => b)),
      });
      view.redraw();
    };

    // A body that turns solid round the ball takes some steps to push it out.
    const settling = new Clock((steps) => {
      for (let i = 0; i < steps; ++i) pullTowards(world.position(ball));
      if (world.contacts(ball).every(({ distance }) => distance >= 0)) settling.stop();
      update();
    }, 10);
    const ticks = [pond, crate].map((body) =>
      tickBox(`The ${world.name(body)} is a trigger`, world.isTrigger(body), (isTrigger) => {
        world.setTrigger(body, isTrigger);
        settling.start();
      }),
    );
    panel.section("Bodies", ...ticks);
    panel.section("Events, by step", log);

    addHandle(view, {
      label: "Ball",
      position: () => world.position(ball),
      size: () => ({ x: 2.6 * radius, y: 2.6 * radius }),
      round: true,
      within: centered(13, 7),
      stride: 0.5,
      onMove: (target) => {
        pullTowards(target);
        update();
      },
    });
    update();
  },
};
