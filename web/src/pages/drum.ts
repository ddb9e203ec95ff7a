import { rotate } from "graze";
import type { Page } from "../page.ts";
import { centered, Flat } from "../stage/flat.ts";
import { onDirection, onDrag } from "../stage/input.ts";
import type { Pen } from "../stage/pen.ts";
import { clamp, type Point } from "../stage/view.ts";
import { dt, Transport } from "../ui/clock.ts";
import { slider } from "../ui/controls.ts";
import { count, fixed } from "../ui/format.ts";
import { color, faded } from "../ui/theme.ts";
import { discRadius, gravity, kinds, radius, rim, Tumbler, vane, vaneTurns } from "./drum/tumbler.ts";
import code from "./drum/tumbler.ts?shown";

const hues = [color.blue, color.orange, color.teal, color.yellow];
const fastestByHand = 12;
const tumbler = new Tumbler(240);

function paint(pen: Pen): void {
  const { world, drum, load } = tumbler;
  const placed = (outline: Point[], turn: number, x = 0, y = 0) => {
    const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
    return outline.map((point) => ({ x: x + cos * point.x - sin * point.y, y: y + sin * point.x + cos * point.y }));
  };
  const turn = world.rotation(drum);
  pen.paths([placed(rim, turn)], { fill: color.white, stroke: color.purple, width: 2 }, true);
  const [inner, half] = [radius - vane.x, vane.y / 2];
  const blade = [inner, radius, radius, inner].map((x, i) => ({ x, y: i < 2 ? -half : half }));
  pen.paths(
    vaneTurns.map((own) => placed(blade, turn + own)),
    { fill: color.purple },
  );

  const { positions, rotations } = world.poses(load);
  load.forEach((_, i) => {
    const [x, y, hue] = [positions[2 * i], positions[2 * i + 1], hues[i % kinds.length]];
    const { outline } = kinds[i % kinds.length];
    const style = { fill: faded(hue, 0.45), stroke: hue, width: 1 };
    if (!outline) pen.circle({ x, y }, discRadius, style);
    // A disc has a spoke, to show it roll.
    pen.paths(
      [
        placed(
          outline ?? [
            { x: 0, y: 0 },
            { x: discRadius, y: 0 },
          ],
          rotations[i],
          x,
          y,
        ),
      ],
      style,
      true,
    );
  });
}

export const page: Page = {
  lesson:
    "The drum is one kinematic body: the game turns it, and nothing turns it back. Its wall has no thickness, and yet " +
    "nothing gets out, however you wrench it round. Turned slowly, the load avalanches. From 15 turns a minute the rim " +
    "pulls harder than gravity, and the load begins to ride round.",
  hint: "Drag the drum to turn it by hand, or Tab to it and nudge it with the arrow keys.",
  code,

  mount(stage, panel) {
    const { world, drum, load } = tumbler;
    const view = new Flat(
      stage,
      "A turning drum, half full of small bodies",
      centered(2.1 * radius, 2.1 * radius),
      paint,
    );
    let turnsAMinute = 6;
    /** While a hand has the drum: how far it has yet to turn. */
    let hand: { owed: number; isHeld: boolean } | undefined;

    const step = () => {
      const spin = hand ? clamp((0.3 * hand.owed) / dt, -fastestByHand, fastestByHand) : (turnsAMinute * Math.PI) / 30;
      tumbler.step(spin);
      if (hand && Math.abs((hand.owed -= spin * dt)) < 0.001 && !hand.isHeld) hand = undefined;
    };
    const show = () => {
      const positions = world.positions(load);
      const distances = load.map((_, i) => Math.hypot(positions[2 * i], positions[2 * i + 1]));
      state.show({
        "Pull at the rim": `${fixed((world.angularVelocity(drum) ** 2 * radius) / gravity)} g`,
        Angle: `${fixed(((world.rotation(drum) * 180) / Math.PI + 360) % 360, 0)}°`,
        Inside: `${count(distances.filter((distance) => distance < radius).length)} of ${count(load.length)}`,
        "Time per step": tumbler.stopwatch.text,
      });
      view.redraw();
    };
    const transport = new Transport((steps) => {
      for (let i = 0; i < steps; ++i) step();
      show();
    }, 4);

    const speeds = { min: -40, max: 40, step: 1, value: turnsAMinute, text: (value: number) => `${value} a minute` };
    panel.section(
      "Motor",
      slider("Turns", speeds, (value) => (turnsAMinute = value)),
      transport.element,
    );
    const state = panel.readouts("Drum", ["Pull at the rim", "Angle", "Inside", "Time per step"]);

    const turnBy = (radians: number, isHeld: boolean) => {
      hand = { owed: (hand?.owed ?? 0) + radians, isHeld };
      transport.setPlaying(true);
    };
    const element = view.takeInput("Drum");
    element.style.cursor = "grab";
    onDirection(element, ({ x, y }) => turnBy(((y - x) * Math.PI) / 12, false));
    onDrag(element, (press) => {
      let from = view.toWorld(view.pixelOf(press));
      turnBy(0, true);
      return (move) => {
        const to = view.toWorld(view.pixelOf(move));
        const { x, y } = rotate(-Math.atan2(from.y, from.x), to);
        turnBy(Math.atan2(y, x), true);
        from = to;
      };
    });
    element.addEventListener("lostpointercapture", () => turnBy(0, false));
    show();
  },
};
