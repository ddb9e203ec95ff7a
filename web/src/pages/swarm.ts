import type { Page } from "../page.ts";
import { centered, Flat } from "../stage/flat.ts";
import { addHandle } from "../stage/handle.ts";
import { tinted } from "../stage/pen.ts";
import { Transport } from "../ui/clock.ts";
import { slider } from "../ui/controls.ts";
import { count, fixed } from "../ui/format.ts";
import { Sparkline } from "../ui/sparkline.ts";
import { color } from "../ui/theme.ts";
import { Gas, paddleRadius, room } from "./swarm/gas.ts";
import code from "./swarm/gas.ts?shown";

const sizes = [500, 1000, 2000, 5000, 10_000, 20_000, 50_000];
const firstSize = 3;

export const page: Page = {
  lesson:
    "Thousands of discs bounce off each other and off walls of no thickness, and none gets out. Each step finds the " +
    "pairs, sweeps the fast ones, resolves the hits and reports them. The time is that of the step alone, measured " +
    "now, on one thread of this device.",
  hint: "Stir with the paddle: drag it, or Tab to it and use the arrow keys. Stirred discs cool down again.",
  code,

  mount(stage, panel) {
    let gas = new Gas(sizes[firstSize]);

    let paddleGoal = { x: 0, y: 0 };
    const view = new Flat(stage, "A room of bouncing discs", centered(room.x + 1.2, room.y + 1.2), (pen) => {
      const half = gas.bodies.length;
      pen.rect(centered(room.x, room.y), { fill: color.white, stroke: color.faint, width: 1 });
      pen.discs(gas.positions.subarray(0, half), gas.radius, color.blue);
      pen.discs(gas.positions.subarray(half), gas.radius, color.orange);
      pen.circle(gas.world.position(gas.paddle), paddleRadius, tinted(color.purple));
      pen.circle(paddleGoal, paddleRadius, { stroke: color.purple, dashed: true });
    });

    const times = new Sparkline();
    const cost = panel.readouts("Cost", ["Time per step", "Per body", "Pairs tested", "Events"], times.element);
    const showGas = () => {
      const energy = `${fixed(100 * gas.energy(), 1)}%`;
      state.show({ Step: String(gas.world.stepCount()), Energy: energy, Escaped: count(gas.escaped()) });
      view.redraw();
    };
    const step = () => {
      const { milliseconds, events } = gas.step(paddleGoal);
      times.add(milliseconds);
      // Browsers blur their clocks, so a single reading says little.
      const recent = times.values.slice(-30);
      const mean = recent.reduce((sum, each) => sum + each) / recent.length;
      cost.show({
        "Time per step": `${fixed(mean)} ms`,
        "Per body": `${count(Math.round((1e6 * mean) / gas.bodies.length))} ns`,
        "Pairs tested": count(gas.world.stats().pairsTested),
        Events: count(events),
      });
      showGas();
    };
    const refill = (size: number) => {
      gas.world.dispose();
      gas = new Gas(sizes[size]);

      paddleGoal = { x: 0, y: 0 };
      times.clear();
      cost.show({});
      showGas();
    };
    const range = {
      min: 0,
      max: sizes.length - 1,
      step: 1,
      value: firstSize,
      text: (size: number) => count(sizes[size]),
    };
    const state = panel.readouts(
      "Swarm",
      ["Step", "Energy", "Escaped"],
      slider("Bodies", range, refill),
      new Transport(step).element,
    );

    const margin = 2 * (paddleRadius + 1);
    addHandle(view, {
      label: "Paddle",
      position: () => paddleGoal,
      size: () => ({ x: 2 * paddleRadius, y: 2 * paddleRadius }),
      round: true,
      within: centered(room.x - margin, room.y - margin),
      stride: 1,
      onMove: (goal) => (paddleGoal = goal),
    });
    showGas();
  },
};
