import { addCameraInput } from "../stage/camera-input.ts";
import { centered, Flat, middleOf, sizeOf } from "../stage/flat.ts";
import { onTap } from "../stage/input.ts";
import type { Pen } from "../stage/pen.ts";
import { clamp, type Point } from "../stage/view.ts";
import { color, faded } from "../ui/theme.ts";
import type { Traces } from "./history.ts";
import { areaOf, isNear, linesOf, placed } from "./outline2.ts";
import { gridSpacing, hueOf, keepGeometry, leewayOf, smallest, type Picture } from "./picture.ts";
import type { BodyState, Frame, Geometry2, Overview, Vector } from "./protocol.ts";

const pointOf = ([x, y]: Vector): Point => ({ x, y });

export class Picture2 implements Picture {
  readonly element: HTMLElement;
  readonly #view: Flat;
  readonly #geometries = new Map<string, Geometry2>();
  #shown?: { frame: Frame; traces: Traces; selected: number | undefined };
  #fullWidth = 1;

  constructor(stage: HTMLElement, select: (id: number) => void) {
    const view = (this.#view = new Flat(stage, "The scene", centered(1, 1), (pen) => this.#paint(pen)));
    this.element = view.element;
    addCameraInput(view, "Scene view", {
      drag: ({ x, y }) => this.#reframe(1, view.toWorld({ x: view.width / 2 - x, y: view.height / 2 - y })),
      zoom: (wanted, about) => {
        const width = sizeOf(view.frame).x;
        const scale = clamp(width / wanted, this.#fullWidth / 1000, this.#fullWidth * 20) / width;
        const [pivot, middle] = [view.toWorld(about), middleOf(view.frame)];
        const toward = (axis: "x" | "y") => pivot[axis] + (middle[axis] - pivot[axis]) * scale;
        this.#reframe(scale, { x: toward("x"), y: toward("y") });
      },
    });
    onTap(view.element, (event) => {
      const point = view.toWorld(view.pixelOf(event));
      const under = (this.#shown?.frame.bodies ?? []).flatMap((body) => {
        const geometry = this.#geometries.get(body.geometry);
        if (!geometry || !isNear(body, geometry, point, leewayOf(event) / view.unit)) return [];
        return { id: body.id, size: areaOf(body, geometry, 1 / view.unit) };
      });
      const id = smallest(under);
      if (id !== undefined) select(id);
    });
  }

  begin({ up }: Overview, { min, max }: { min: Vector; max: Vector }): void {
    this.#shown = undefined;
    this.#view.upward = up[1] < 0 ? -1 : 1;
    this.#view.frame = { min: pointOf(min), max: pointOf(max) };
    this.#reframe(1.04, middleOf(this.#view.frame));
    this.#fullWidth = sizeOf(this.#view.frame).x;
  }

  show(frame: Frame, traces: Traces, selected: number | undefined): void {
    keepGeometry(this.#geometries, frame);
    this.#shown = { frame, traces, selected };
    this.#view.redraw();
  }

  #reframe(scale: number, middle: Point): void {
    const size = sizeOf(this.#view.frame);
    this.#view.frame = centered(size.x * scale, size.y * scale, middle);
  }

  #paint(pen: Pen): void {
    if (!this.#shown) return;
    const { frame, traces, selected } = this.#shown;
    const visible = sizeOf(this.#view.visible);
    pen.grid(gridSpacing(Math.max(visible.x, visible.y)));
    for (const body of frame.bodies) this.#paintBody(pen, body, body.id === selected);

    const bodies = new Map(frame.bodies.map((body) => [body.id, body]));
    for (const { id, points } of traces.paths) {
      const body = bodies.get(id);
      if (body) pen.paths([points.map(pointOf)], { stroke: faded(hueOf(body) ?? color.faint, 0.7) });
    }
    for (const [from, to] of traces.rays) pen.arrow(pointOf(from), pointOf(to), color.ray);
    for (const point of traces.impacts) pen.dot(pointOf(point), color.red, 3.5);
    for (const { point } of frame.contacts) pen.dot(pointOf(point), color.ink, 3.5);
    const chosen = selected === undefined ? undefined : bodies.get(selected);
    // The origin of a layer of tiles is in a corner of the picture, where a name has no room.
    const isInSight = ({ x, y }: Point) => x > 30 && x < this.#view.width - 30 && y > 44;
    if (chosen && isInSight(this.#view.toScreen(pointOf(chosen.position))))
      pen.text(chosen.name, pointOf(chosen.position), { fill: color.ink, plate: true, shift: [0, -34] });
  }

  #paintBody(pen: Pen, body: BodyState, selected: boolean): void {
    const geometry = this.#geometries.get(body.geometry);
    if (!geometry) return;
    const hue = hueOf(body);
    const fill = faded(hue ?? color.stone, !body.enabled ? 0.08 : body.trigger ? 0.16 : hue ? 0.4 : 1);
    const edge = { stroke: hue ?? color.faint, width: selected ? 2.5 : 1.25, dashed: body.trigger || !body.enabled };
    const areas = (oneWay: boolean) =>
      geometry.areas.filter((area) => area.oneWay === oneWay).map(({ points }) => placed(body, points));
    pen.paths(areas(false), { fill });
    pen.paths(areas(true), { fill: faded(color.yellow, 0.5) });

    for (const { point, normal } of geometry.planes) {
      const { min, max } = this.#view.visible;
      const far = Math.hypot(min.x, min.y, max.x, max.y, ...body.position, ...point) * 3;
      const corner = (along: number, down: number) => [
        point[0] + (normal[1] * along - normal[0] * down) * far,
        point[1] - (normal[0] * along + normal[1] * down) * far,
      ];
      const corners = placed(body, [...corner(-1, 0), ...corner(1, 0), ...corner(1, 1), ...corner(-1, 1)]);
      pen.paths([corners], { ...edge, fill });
    }

    pen.paths(linesOf(body, geometry), { ...edge, dashed: false });
  }
}
