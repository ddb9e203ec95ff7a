import { circle, collisionPoint, contact, octant, relation } from "graze";
import type { Page } from "../page.ts";
import { centered, Flat } from "../stage/flat.ts";
import { addHandle } from "../stage/handle.ts";
import { tinted, type Pen } from "../stage/pen.ts";
import { slider } from "../ui/controls.ts";
import { fixed, tuple } from "../ui/format.ts";
import { color, faded } from "../ui/theme.ts";
import code from "./circles.ts?shown";

const a = { center: { x: -2, y: -1 }, radius: 3 };
const b = { center: { x: 3, y: 2 }, radius: 2 };
const placed = ({ center, radius }: typeof a) => ({ shape: circle(radius), position: center });

function measure() {
  // #region shown
  const how = relation(a, b); // each is { center, radius }
  const point = collisionPoint(a, b);
  const side = octant(a, b); // 1 to 8, or 0 for equal centres
  const gap = contact(placed(a), placed(b)); // gap.distance is negative in an overlap
  // #endregion
  return { how, point, side, gap };
}

function paintOctants(pen: Pen, side: number): void {
  const eighth = Math.PI / 4;
  const around = (angle: number, share: number) => ({
    x: a.center.x + Math.cos(angle) * a.radius * share,
    y: a.center.y + Math.sin(angle) * a.radius * share,
  });
  if (side) pen.circle(a.center, a.radius, { fill: faded(color.blue, 0.24) }, [(side - 1) * eighth, side * eighth]);
  for (let k = 1; k <= 8; ++k) {
    pen.line(a.center, around(k * eighth, 1), { stroke: faded(color.blue, 0.3), width: 1 });
    const style = k === side ? { fill: color.ink, bold: true, plate: true } : { fill: color.blue };
    pen.text(String(k), around((k - 0.5) * eighth, 0.7), style);
  }
}

function paint(pen: Pen): void {
  const { how, point, side, gap } = measure();
  pen.grid(1);
  pen.circle(a.center, a.radius, tinted(color.blue));
  pen.circle(b.center, b.radius, tinted(color.orange));
  pen.line(a.center, b.center, { stroke: color.faint, width: 1, dashed: true });
  paintOctants(pen, side);
  const hue = { separate: color.ink, touching: color.teal, overlapping: color.red }[how];
  if (gap) pen.line(gap.pointA, gap.pointB, { stroke: hue, width: 2.5 });
  pen.dot(point, hue, 5.5);
  pen.badge("A", a.center, color.blue);
  pen.badge("B", b.center, color.orange);
}

export const page: Page = {
  lesson:
    "Two circles overlap when their centres are closer than the sum of their radii. The test is exact, so touching " +
    "is an answer of its own: put B four across and three up from A. The contact point divides the line of centres " +
    "as the radii do, and the octant says which side of A faces B.",
  hint: "Drag a circle, or Tab to it and use the arrow keys. Centres snap to quarters.",
  code,

  mount(stage, panel) {
    const view = new Flat(stage, "Two circles, and the eight octants of the first", centered(13, 9.5), paint);
    const answers = panel.readouts("Answer", ["Relation", "Distance", "Contact point", "Octant"]);
    const update = () => {
      const { how, point, side, gap } = measure();
      answers.show({
        Relation: how,
        Distance: gap ? fixed(gap.distance, 3) : undefined,
        "Contact point": tuple(point, 3),
        Octant: side ? String(side) : "none",
      });
      centers.show({ "Centre of A": tuple(a.center), "Centre of B": tuple(b.center) });
      view.redraw();
    };

    const sliders = Object.entries({ A: a, B: b }).map(([name, each]) => {
      addHandle(view, {
        label: `Circle ${name}`,
        position: () => each.center,
        size: () => ({ x: 2 * each.radius, y: 2 * each.radius }),
        round: true,
        within: centered(12, 9),
        stride: 0.25,
        snap: 0.25,
        onMove: (center) => {
          each.center = center;
          update();
        },
      });
      return slider(`Radius of ${name}`, { min: 1, max: 4, step: 0.25, value: each.radius, text: fixed }, (radius) => {
        each.radius = radius;
        update();
      });
    });
    const centers = panel.readouts("Circles", ["Centre of A", "Centre of B"], ...sliders);
    update();
  },
};
