import { box, capsule, chain, circle, closestPoint, compound, convex, draw, plane, polygon, tiles } from "graze";
import type { Contact, PlacedLike, ShapeLike } from "graze";
import { centered, Flat } from "../../stage/flat.ts";
import { tinted, type Pen } from "../../stage/pen.ts";
import type { Point } from "../../stage/view.ts";
import { color, faded } from "../../ui/theme.ts";
import type { Choice, Pair } from "./pair.ts";

const ring = (count: number, radiusAt: (i: number) => number) =>
  Array.from({ length: count }, (_, i) => {
    const angle = (2 * Math.PI * i) / count;
    return { x: radiusAt(i) * Math.sin(angle), y: radiusAt(i) * Math.cos(angle) };
  });

const shapes: Record<string, ShapeLike<2>> = {
  circle: circle(1.5),
  box: box(3, 2),
  capsule: capsule(0.8, 4),
  convex: convex(
    ring(3, () => 1.5),
    0.4,
  ),
  polygon: polygon(ring(10, (i) => (i % 2 ? 1.1 : 2.5))),
  chain: chain([-2.4, -0.6, -1.2, 0.9, 0, -0.9, 1.2, 0.9, 2.4, -0.6]),
  tiles: compound<2>([{ shape: tiles(["#   #", "#\\ /#", "#####"], [0.9, 0.9]), position: [-2.25, -1.35] }]),
  compound: compound<2>([
    { shape: box(2, 0.5) },
    { shape: circle(0.8), position: [-1.8, 0] },
    { shape: box(1, 2), position: [1.5, 0] },
  ]),
  plane: plane([0, 1]),
};

const halfPlane = convex([-50, 0, 50, 0, 50, -50, -50, -50], 0, 2);

function placed({ kind, position: { x, y }, degrees }: Choice): PlacedLike<2> {
  return { shape: shapes[kind], position: { x, y }, rotation: (degrees * Math.PI) / 180 };
}

/** Joins lines end to end. The paths that close can be filled. */
function joined(lines: Point[][]): Point[][] {
  const paths: Point[][] = [];
  for (let path = lines.pop(); path; path = lines.pop()) {
    for (;;) {
      const end = path[path.length - 1];
      const next = lines.findIndex((line) => line.some((point) => meet(point, end)));
      if (next < 0) break;
      const [[from, to]] = lines.splice(next, 1);
      path.push(meet(from, end) ? to : from);
    }
    paths.push(path);
  }
  return paths;
}

function meet(a: Point, b: Point): boolean {
  return Math.hypot(a.x - b.x, a.y - b.y) < 1e-4;
}

/** The outline is the engine's own debug drawing. */
function paintShape(pen: Pen, choice: Choice): void {
  // A plane is drawn as the near end of a box that is larger than the picture.
  const drawn = { ...placed(choice), ...(choice.kind === "plane" && { shape: halfPlane }) };
  const { points, kinds } = draw<2>(drawn, { segments: 64 });
  const lines = kinds.map((_, i) => [0, 2].map((end) => ({ x: points[4 * i + end], y: points[4 * i + end + 1] })));
  const outline = lines.filter((_, i) => kinds[i] !== "seam");
  const { fill, stroke } = tinted(choice.hue);
  pen.paths(
    joined(outline.map((line) => [...line])).filter((path) => meet(path[0], path[path.length - 1])),
    { fill },
  );
  pen.paths(
    lines.filter((_, i) => kinds[i] === "seam"),
    { stroke: faded(choice.hue, 0.35), width: 1 },
  );
  pen.paths(outline, { stroke });
  pen.badge(choice.name, choice.position, choice.hue);
}

export function pair2(stage: HTMLElement, choices: Choice[]): Pair<2> {
  let gap: Contact<2> | null = null;
  const view = new Flat(stage, "Two flat shapes, and their closest points", centered(12, 7.5), (pen) => {
    pen.grid(1);
    for (const choice of choices) paintShape(pen, choice);
    if (!gap) return;
    pen.line(gap.pointA, gap.pointB, { stroke: gap.distance < 0 ? color.red : color.ink, width: 2 });
    pen.dot(gap.pointA, choices[0].hue, 5.5);
    pen.dot(gap.pointB, choices[1].hue, 5.5);
  });
  const show = (answer: Contact<2> | null) => {
    gap = answer;
    view.redraw();
  };
  const covers = (choice: Choice, pixel: Point) =>
    (closestPoint(placed(choice), view.toWorld(pixel))?.distance ?? Infinity) * view.unit < 12;
  return { view, kinds: Object.keys(shapes), placed, covers, show };
}
