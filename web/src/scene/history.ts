import type { Overview, StepReport, Vector } from "./protocol.ts";

interface Mark {
  step: number;
  point: Vector;
}

/** What has happened up to some step, for drawing beside the present. */
export interface Traces {
  paths: { id: number; points: Vector[] }[];
  impacts: Vector[];
  rays: [from: Vector, to: Vector][];
}

const mostMarks = 24;

/** Keeps where bodies went, where they hit, and the rays of the script. */
export class History {
  readonly #paths = new Map<number, Mark[]>();
  readonly #impacts: Mark[] = [];
  readonly #rays: (Mark & { end: Vector })[] = [];
  /** How far from the start something may go and still belong in the picture. */
  readonly #reach: number;

  constructor(private readonly overview: Overview) {
    const { min, max, unit } = overview;
    this.#reach = Math.max(Math.hypot(...max.map((value, axis) => value - min[axis])) / 2, 20 * unit);
  }

  add({ step, events, rays, movers }: StepReport): void {
    for (const [id, point] of movers) {
      const path = this.#paths.get(id) ?? [];
      this.#paths.set(id, path);
      if (!path.at(-1)?.point.every((value, axis) => value === point[axis])) path.push({ step, point });
    }
    for (const { event, point } of events) if (event === "impact" && point) this.#impacts.push({ step, point });
    for (const { origin, direction, length } of rays) {
      const scale = Math.min(length ?? Infinity, 8 * this.#reach) / Math.hypot(...direction);
      this.#rays.push({ step, point: origin, end: origin.map((value, axis) => value + direction[axis] * scale) });
    }
  }

  upTo(step: number): Traces {
    const past = <T extends Mark>(marks: T[]) => marks.filter((mark) => mark.step <= step);
    return {
      paths: [...this.#paths].map(([id, marks]) => ({ id, points: past(marks).map(({ point }) => point) })),
      impacts: past(this.#impacts)
        .slice(-mostMarks)
        .map(({ point }) => point),
      rays: past(this.#rays)
        .slice(-mostMarks)
        .map(({ point, end }) => [point, end]),
    };
  }

  /** Around the start and the paths so far, but for those of bodies that fly off. */
  bounds(): { min: Vector; max: Vector } {
    const start = this.overview;
    const isNear = ({ point }: Mark) =>
      point.every((value, axis) => value > start.min[axis] - this.#reach && value < start.max[axis] + this.#reach);
    const points = [...this.#paths.values()].filter((path) => path.every(isNear)).flat();
    const extreme = (from: Vector, pick: (a: number, b: number) => number, side: number) =>
      from.map((value, axis) =>
        points.reduce(
          (best, { point }) => pick(best, point[axis] + side * start.moverReach),
          value + (side * start.unit) / 2,
        ),
      );
    return { min: extreme(start.min, Math.min, -1), max: extreme(start.max, Math.max, 1) };
  }
}
