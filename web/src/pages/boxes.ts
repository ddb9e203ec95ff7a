import { box, contact, relation } from "graze";
import type { Page } from "../page.ts";
import { centered, Flat, middleOf, sizeOf } from "../stage/flat.ts";
import { addHandle } from "../stage/handle.ts";
import { tinted, type Pen } from "../stage/pen.ts";
import type { Point, Rect } from "../stage/view.ts";
import { fixed, tuple } from "../ui/format.ts";
import { color, faded } from "../ui/theme.ts";
import code from "./boxes.ts?shown";

type Axis = "x" | "y";

const a: Rect = { min: { x: 2, y: 1.5 }, max: { x: 7, y: 5 } };
const b: Rect = { min: { x: 5, y: 4 }, max: { x: 10, y: 7 } };
const field: Rect = { min: { x: 0.5, y: 0.5 }, max: { x: 13, y: 8 } };
const boxes = [
  { name: "A", rect: a, hue: color.blue, offset: -0.3 },
  { name: "B", rect: b, hue: color.orange, offset: -0.6 },
];
const placed = (rect: Rect) => ({ shape: box(sizeOf(rect)), position: middleOf(rect) });

/** The box as one axis sees it: along the other, all shadows are alike. */
const shadow = ({ min, max }: Rect, axis: Axis) => ({ min: { x: min[axis], y: 0 }, max: { x: max[axis], y: 1 } });

function measure() {
  // #region shown
  const x = relation(shadow(a, "x"), shadow(b, "x")); // each box is { min, max }
  const y = relation(shadow(a, "y"), shadow(b, "y"));
  const both = relation(a, b); // in a game, this one call does it all
  const gap = contact(placed(a), placed(b)); // how deep, and which way out
  // #endregion
  return { x, y, both, gap };
}

function paintAxis(pen: Pen, axis: Axis, overlapping: boolean): void {
  const at = (along: number, across: number): Point =>
    axis === "x" ? { x: along, y: across } : { x: across, y: along };
  const other = axis === "x" ? "y" : "x";
  const [from, to] = [Math.max(a.min[axis], b.min[axis]), Math.min(a.max[axis], b.max[axis])];
  if (overlapping)
    pen.rect({ min: at(from, 0), max: at(to, Math.min(a.max[other], b.max[other])) }, { fill: faded(color.red, 0.07) });
  pen.arrow(at(0, 0), at(field.max[axis] + 0.2, 0), color.faint);
  pen.text(axis, at(field.max[axis] + 0.5, 0), { bold: true });
  for (const { rect, hue, offset } of boxes) {
    for (const end of [rect.min[axis], rect.max[axis]])
      pen.line(at(end, offset), at(end, rect.min[other]), { stroke: faded(hue, 0.55), width: 1, dashed: true });
    pen.line(at(rect.min[axis], offset), at(rect.max[axis], offset), { stroke: hue, width: 5 });
  }
  if (overlapping) pen.line(at(from, 0), at(to, 0), { stroke: color.red, width: 5 });
}

function paint(pen: Pen): void {
  const answer = measure();
  pen.grid(1);
  for (const axis of ["x", "y"] as const) paintAxis(pen, axis, answer[axis] === "overlapping");
  for (const { name, rect, hue } of boxes) {
    pen.rect(rect, tinted(hue));
    pen.badge(name, middleOf(rect), hue);
    pen.dot(rect.max, hue, 6);
  }
  const { gap } = answer;
  if (!gap || gap.distance >= 0) return;
  // Any point of the two faces would do, and their middle is the clearest.
  const across = Math.abs(gap.normal.x) > 0.5 ? "y" : "x";
  const middle = { [across]: (Math.max(a.min[across], b.min[across]) + Math.min(a.max[across], b.max[across])) / 2 };
  pen.arrow({ ...gap.pointB, ...middle }, { ...gap.pointA, ...middle }, color.red);
}

export const page: Page = {
  lesson:
    "An upright box casts a shadow on each axis. Two boxes overlap only if their shadows do on every axis, so one " +
    "gap anywhere proves them apart. When they do overlap, the axis with the shortest way out gives the push that " +
    "parts them. In 3D there is one more axis, and nothing else changes.",
  hint: "Drag a box to move it, or its corner to resize it. Tab and the arrow keys do the same.",
  code,

  mount(stage, panel) {
    const view = new Flat(
      stage,
      "Two boxes, and their shadows on the axes",
      centered(15.4, 10.2, { x: 6.3, y: 3.85 }),
      paint,
    );
    const answers = panel.readouts("Answer", ["Along x", "Along y", "Boxes", "Distance", "Push on B"]);
    const extents = panel.readouts("Shadows", ["A on x", "B on x", "A on y", "B on y"]);
    const span = (rect: Rect, axis: Axis) => `${fixed(rect.min[axis])} to ${fixed(rect.max[axis])}`;
    const update = () => {
      const { x, y, both, gap } = measure();
      const push = gap && gap.distance < 0 ? [-gap.distance * gap.normal.x, -gap.distance * gap.normal.y] : undefined;
      answers.show({
        "Along x": x,
        "Along y": y,
        Boxes: both,
        Distance: gap ? fixed(gap.distance, 3) : undefined,
        "Push on B": push && tuple(push),
      });
      extents.show({ "A on x": span(a, "x"), "B on x": span(b, "x"), "A on y": span(a, "y"), "B on y": span(b, "y") });
    };

    for (const { name, rect } of boxes) {
      const grid = { stride: 0.25, snap: 0.25, within: field };
      addHandle(view, {
        ...grid,
        label: `Box ${name}`,
        snap: undefined,
        position: () => middleOf(rect),
        size: () => sizeOf(rect),
        onMove: (middle) => {
          const size = sizeOf(rect);
          for (const axis of ["x", "y"] as const) {
            const low = Math.round((middle[axis] - size[axis] / 2) / grid.snap) * grid.snap;
            rect.min[axis] = Math.max(Math.min(low, field.max[axis] - size[axis]), field.min[axis]);
            rect.max[axis] = rect.min[axis] + size[axis];
          }
          update();
        },
      });
      addHandle(view, {
        ...grid,
        label: `Corner of ${name}`,
        round: true,
        position: () => rect.max,
        onMove: ({ x, y }) => {
          rect.max = { x: Math.max(x, rect.min.x + 1), y: Math.max(y, rect.min.y + 1) };
          update();
        },
      });
    }
    update();
  },
};
