import { contact, GrazeError, relation, type Dimension, type PlacedLike } from "graze";
import type { Page } from "../page.ts";
import { centered } from "../stage/flat.ts";
import { addPickedHandles } from "../stage/handle.ts";
import type { Point } from "../stage/view.ts";
import { menu, slider, tabs } from "../ui/controls.ts";
import { el } from "../ui/dom.ts";
import { fixed, messageOf, tuple } from "../ui/format.ts";
import { Readouts } from "../ui/panel.ts";
import { color } from "../ui/theme.ts";
import code from "./shapes.ts?shown";
import type { Choice, Pair } from "./shapes/pair.ts";
import { pair2 } from "./shapes/pair2.ts";

function measure<D extends Dimension>(a: PlacedLike<D>, b: PlacedLike<D>) {
  // #region shown
  // Each is { shape, position, rotation }, with any shape, in 2D or 3D.
  const how = relation(a, b);
  const gap = contact(a, b); // gap.pointB = gap.pointA + gap.distance * gap.normal
  // #endregion
  return { how, gap };
}

function choose(kindA: string, kindB: string): Choice[] {
  return [
    { name: "A", hue: color.blue, kind: kindA, position: { x: -2, y: 0, z: 0 }, degrees: 0 },
    { name: "B", hue: color.orange, kind: kindB, position: { x: 2.5, y: 0.5, z: 0 }, degrees: 30 },
  ];
}

/** The shape whose letter is at a pixel, or else the one that is drawn there. Where both are, it is the nearer. */
function pick<D extends Dimension>(pair: Pair<D>, choices: Choice[], pixel: Point): number {
  const distances = choices.map((choice) => {
    const letter = pair.view.toScreen(choice.position);
    const distance = Math.hypot(letter.x - pixel.x, letter.y - pixel.y);
    if (distance < 16) return distance;
    return pair.covers(choice, pixel) ? (choice.kind === "plane" ? 1e6 : 0) + distance : Infinity;
  });
  return distances.some(Number.isFinite) ? distances.indexOf(Math.min(...distances)) : -1;
}

/** Wires a pair to handles and to a panel of its own, and returns what shows or hides it all. */
function bench<D extends Dimension>(pair: Pair<D>, dimension: D, choices: Choice[], panel: HTMLElement) {
  const answers = new Readouts(["Relation", "Distance", "Normal", "Point on A", "Point on B"]);
  const refusal = el("p", { className: "note", role: "status" });
  const update = () => {
    const [a, b] = choices.map((choice) => pair.placed(choice));
    try {
      const { how, gap } = measure(a, b);
      const found = gap && {
        Distance: fixed(gap.distance, 3),
        Normal: tuple(gap.normal),
        "Point on A": tuple(gap.pointA),
        "Point on B": tuple(gap.pointB),
      };
      answers.show({ Relation: how, ...found });
      refusal.textContent = "";
      pair.show(gap);
    } catch (error) {
      if (!(error instanceof GrazeError)) throw error;
      answers.show({ Relation: relation(a, b) });
      refusal.textContent = error.message;
      pair.show(null);
    }
  };

  const change = (choice: Choice, to: Partial<Choice>) => {
    Object.assign(choice, to);
    update();
  };
  const handles = choices.map((choice) => ({
    label: `Shape ${choice.name}`,
    position: () => choice.position,
    round: true,
    within: centered(11, 6.5),
    stride: 0.25,
    onMove: (point: Point) => change(choice, { position: { ...choice.position, ...point } }),
  }));
  addPickedHandles(pair.view, handles, (pixel) => pick(pair, choices, pixel));

  const controls = choices.flatMap((choice) => {
    const set = (to: Partial<Choice>) => change(choice, to);
    const turn = { min: -180, max: 180, step: 5, value: choice.degrees, text: (degrees: number) => `${degrees}°` };
    const depth = { min: -3, max: 3, step: 0.25, value: 0, text: fixed };
    return [
      menu(`Kind of ${choice.name}`, pair.kinds, choice.kind, (kind) => set({ kind })),
      slider(`Turn of ${choice.name}`, turn, (degrees) => set({ degrees })),
      ...(dimension === 3 && choice === choices[1]
        ? [slider(`Depth of ${choice.name}`, depth, (z) => set({ position: { ...choice.position, z } }))]
        : []),
    ];
  });
  const section = panel.appendChild(el("section", {}, answers.element, refusal, ...controls));
  update();
  return (shown: boolean) => (section.hidden = pair.view.element.hidden = !shown);
}

export const page: Page = {
  lesson:
    "Every query takes every shape on either side. One call gives the signed distance: the gap between the closest " +
    "points or, in an overlap, the shortest move that parts the two. A concave shape is a set of convex pieces, and " +
    "its depth is that of the deepest piece.",
  hint: "Drag a shape, or Tab to it and use the arrow keys.",
  code,

  mount(stage, panel) {
    const flat = choose("polygon", "capsule");
    const solid = choose("mesh", "convex");
    let dimension = 2;
    let show3: Promise<(shown: boolean) => void> | undefined;
    const failure = stage.appendChild(el("p", { className: "error", role: "alert", hidden: true }));
    const onTab = (index: number) => {
      dimension = index + 2;
      failure.hidden = true;
      show2(dimension === 2);
      show3 ??= import("./shapes/pair3.ts").then(({ pair3 }) => bench(pair3(stage, solid), 3, solid, section));
      show3.then(
        (show) => show(dimension === 3),
        (error: unknown) => Object.assign(failure, { textContent: messageOf(error), hidden: dimension === 2 }),
      );
    };
    const section = panel.section("Shapes", tabs("Dimension", ["2D", "3D"], onTab));
    const show2 = bench(pair2(stage, flat), 2, flat, section);
  },
};
