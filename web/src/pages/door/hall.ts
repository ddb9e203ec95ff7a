// Seen from above. The wall with the door is at x = 0, and the way out is to the right.
import { box, chain, circle, World2, type Body } from "graze";
import type { Point, Rect } from "../../stage/view.ts";
import { dt } from "../../ui/clock.ts";
import { Stopwatch } from "../../ui/stopwatch.ts";
import { scatter } from "../scatter.ts";

export const room: Rect = { min: { x: -12, y: -4.5 }, max: { x: 0, y: 4.5 } };
export const wallThickness = 0.4;
export const pillarRadius = 0.6;
export const exitX = 5.5;
const pillarStride = 0.1;
const headcount = 150;

export interface Person {
  body: Body;
  radius: number;
  speed: number;
  isHeavy: boolean;
  isThrough: boolean;
}

export class Hall {
  readonly world = new World2();
  readonly people = new Set<Person>();
  readonly jambs: Rect[];
  readonly pillar: Body;
  readonly stopwatch = new Stopwatch();
  /** When each came through the door, in seconds. */
  readonly passages: number[] = [];
  readonly headcount = headcount;

  constructor(
    private readonly door: number,
    pillarAt: Point,
    hasHeavies: boolean,
  ) {
    const { world } = this;
    const { min, max } = room;
    world.add({ shape: chain([max.x, min.y, min.x, min.y, min.x, max.y, max.x, max.y]) });
    const size = { x: wallThickness, y: max.y - door / 2 };
    this.jambs = [min.y, door / 2].map((y) => {
      world.add({ shape: box(size), position: [size.x / 2, y + size.y / 2] });
      return { min: { x: 0, y }, max: { x: size.x, y: y + size.y } };
    });
    this.pillar = world.add({ shape: circle(pillarRadius), position: pillarAt, motion: "kinematic" });

    for (let i = 0; this.people.size < headcount; ++i) {
      const place = (cell: number, strand: number) => 0.7 * cell + 0.1 * scatter(i, strand);
      const position = { x: min.x + 0.45 + place(Math.floor(i / 12), 0), y: min.y + 0.6 + place(i % 12, 1) };
      if (Math.hypot(position.x - pillarAt.x, position.y - pillarAt.y) < pillarRadius + 0.3) continue;
      const isHeavy = hasHeavies && i < 12 && i % 4 === 1;
      const [radius, mass] = isHeavy ? [0.3, 400] : [0.21 + 0.05 * scatter(i, 2), 70];
      const shape = circle(radius);
      // #region shown
      // With no gravity, a character walks in every direction.
      const body = world.add({ shape, position, motion: "character", mass });
      // #endregion
      this.people.add({ body, radius, speed: 1.6 + 0.8 * scatter(i, 3), isHeavy, isThrough: false });
    }
  }

  get seconds(): number {
    return this.world.stepCount() * dt;
  }

  step(pillarGoal: Point): void {
    const { world, pillar } = this;
    const from = world.position(pillar);
    const share = Math.min(pillarStride / Math.hypot(pillarGoal.x - from.x, pillarGoal.y - from.y), 1);
    world.moveTo(pillar, { x: from.x + (pillarGoal.x - from.x) * share, y: from.y + (pillarGoal.y - from.y) * share });

    for (const person of this.people) {
      const { body } = person;
      const position = world.position(body);
      if (position.x > wallThickness && !person.isThrough) this.passages.push(this.seconds);
      person.isThrough ||= position.x > wallThickness;
      if (position.x > exitX) {
        world.remove(body);
        this.people.delete(person);
        continue;
      }
      const towardsDoor = this.#walkOf(person, position);
      // #region shown
      world.setWalk(body, towardsDoor); // no steering: each walks as if it were alone
      // #endregion
    }
    this.stopwatch.time(() => world.step(dt));
  }

  /** To the nearest place in the doorway where it fits, and from there straight on. */
  #walkOf({ radius, speed }: Person, { x, y }: Point): Point {
    const leeway = Math.max(this.door / 2 - radius, 0);
    const aside = x > 0 ? 0 : Math.min(Math.max(y, -leeway), leeway) * 0.8 - y;
    const ahead = Math.max(-x, radius);
    const scale = speed / Math.hypot(ahead, aside);
    return { x: ahead * scale, y: aside * scale };
  }
}
