// A 2D body's geometry in the world, and where a point lies to it.
import { clamp, type Point } from "../stage/view.ts";
import type { BodyState, Geometry2 } from "./protocol.ts";

/** A flat list of points of a body's frame, in the world. */
export function placed(body: BodyState, numbers: number[]): Point[] {
  const [cos, sin] = [Math.cos(body.rotation as number), Math.sin(body.rotation as number)];
  return Array.from({ length: numbers.length / 2 }, (_, i) => {
    const [x, y] = [numbers[2 * i], numbers[2 * i + 1]];
    return { x: body.position[0] + cos * x - sin * y, y: body.position[1] + sin * x + cos * y };
  });
}

export function linesOf(body: BodyState, { lines }: Geometry2): Point[][] {
  const ends = placed(body, lines);
  return Array.from({ length: ends.length / 2 }, (_, i) => ends.slice(2 * i, 2 * i + 2));
}

function holds(convex: Point[], point: Point): boolean {
  return convex.every((from, i) => {
    const to = convex[(i + 1) % convex.length];
    return (to.x - from.x) * (point.y - from.y) > (to.y - from.y) * (point.x - from.x);
  });
}

function distanceToLine([from, to]: Point[], point: Point): number {
  const [x, y] = [to.x - from.x, to.y - from.y];
  const along = clamp(((point.x - from.x) * x + (point.y - from.y) * y) / (x * x + y * y) || 0, 0, 1);
  return Math.hypot(from.x + along * x - point.x, from.y + along * y - point.y);
}

export function isNear(body: BodyState, geometry: Geometry2, point: Point, reach: number): boolean {
  const isBehind = ({ point: [x, y], normal }: Geometry2["planes"][number]) => {
    const [on, above] = placed(body, [x, y, x + normal[0], y + normal[1]]);
    return (point.x - on.x) * (above.x - on.x) + (point.y - on.y) * (above.y - on.y) < reach;
  };
  return (
    geometry.planes.some(isBehind) ||
    geometry.areas.some(({ points }) => holds(placed(body, points), point)) ||
    linesOf(body, geometry).some((line) => distanceToLine(line, point) < reach)
  );
}

/** The area that it covers, with lines taken to be `width` wide. */
export function areaOf(body: BodyState, geometry: Geometry2, width: number): number {
  let area = geometry.planes.length > 0 ? Number.MAX_VALUE : 0;
  for (const { points } of geometry.areas)
    placed(body, points).forEach(({ x, y }, i, all) => {
      const next = all[(i + 1) % all.length];
      area += (x * next.y - y * next.x) / 2;
    });
  for (const [from, to] of linesOf(body, geometry)) area += Math.hypot(to.x - from.x, to.y - from.y) * width;
  return area;
}
