// A nine-foot table in metres, with z up and the balls' centres at z = 0.
import { box, convex, normalized, sphere, World3, type Body, type Vec3 } from "graze";
import type { Triple } from "../../stage/models.ts";
import type { Point } from "../../stage/view.ts";
import { dt } from "../../ui/clock.ts";

export const radius = 0.0286;
export const half = { x: 1.27, y: 0.635 };
export const cushionWidth = 0.05;
export const pocketRadius = 0.07;
export const headSpot = { x: -half.x / 2, y: 0, z: 0 };
export const footSpot = { x: half.x / 2, y: 0, z: 0 };
const mass = 0.17;
const shape = sphere(radius);
const sides = [-1, 1];

export const pockets = sides.flatMap((side) =>
  [-1, 0, 1].map((end) => ({ x: end * (half.x + 0.015), y: side * (half.y + (end ? 0.015 : 0.06)), z: 0 })),
);

const prism = (outline: number[][]) => outline.flatMap(([x, y]) => sides.map((z): Triple => [x, y, z * radius]));

/** The corners of each, whose ends slant towards the pockets. */
export const cushions: Triple[][] = sides.flatMap((side) => {
  const [x, y] = [half.x, half.y];
  const [backX, backY] = [x + cushionWidth, y + cushionWidth];
  const long = (end: number) =>
    prism(
      [
        [0.065, y],
        [x - 0.085, y],
        [x - 0.04, backY],
        [0.05, backY],
      ].map(([a, b]) => [end * a, side * b]),
    );
  const short = prism(
    sides.flatMap((end) => [
      [side * x, end * (y - 0.085)],
      [side * backX, end * (y - 0.04)],
    ]),
  );
  return [...sides.map(long), short];
});

/** By row from the apex, with the 8 in the middle. */
const rack = [[1], [9, 2], [3, 8, 10], [11, 4, 12, 5], [6, 13, 14, 7, 15]];

export class Table {
  // The engine's allowances suit things of a metre. A smaller `unit` makes them ten times as fine.
  readonly world = new World3({ gravity: [0, 0, -9.81], unit: 0.1, bounceRule: "least" });
  /** Those on the table, by number. The cue ball is 0. */
  readonly balls = new Map<number, Body>();
  readonly pocketed: number[] = [];
  /** Of one ball on another, since the last shot. */
  hits = 0;
  readonly cue: Body;

  constructor() {
    const { world } = this;
    world.add({ shape: box(4, 3, 1), position: [0, 0, -0.5 - radius], friction: 0.8 });
    for (const corners of cushions) world.add({ shape: convex(corners), bounce: 0.8, friction: 0.1 });
    for (const position of pockets) world.add({ shape: sphere(pocketRadius - radius / 2), position, trigger: true });

    this.cue = this.#addBall(0, headSpot);
    for (const [row, numbers] of rack.entries())
      for (const [place, number] of numbers.entries())
        this.#addBall(number, { x: footSpot.x + row * radius * Math.sqrt(3), y: (2 * place - row) * radius, z: 0 });
  }

  get moving(): number {
    return [...this.balls.values()].filter((ball) => Math.hypot(...this.world.velocities([ball])) > 0.002).length;
  }

  aimAt({ x, y }: Point): Vec3 {
    const from = this.world.position(this.cue);
    return normalized([x - from.x || 1e-9, y - from.y, 0]);
  }

  /** Where the cue ball would first touch something. */
  ghost(aim: Vec3): Vec3 {
    const { world, cue } = this;
    const { x, y } = world.position(cue);
    const way = { x: 3 * aim.x, y: 3 * aim.y, z: 0 };
    const hit = world.sweep({ shape, position: [x, y, 0.001] }, way, { ignore: cue, triggers: true });
    return { x: x + way.x * (hit?.fraction ?? 0), y: y + way.y * (hit?.fraction ?? 0), z: 0 };
  }

  /** `height` is where the tip strikes, as a share of the radius above the centre. */
  shoot(aim: Vec3, speed: number, height: number): void {
    const { world, cue } = this;
    const { x, y, z } = world.position(cue);
    const impulse = { x: mass * speed * aim.x, y: mass * speed * aim.y, z: 0 };
    this.hits = 0;
    // #region shown
    // Above or below the centre, the same impulse also spins the ball.
    world.applyImpulse(cue, impulse, [x, y, z + height * radius]);
    // #endregion
  }

  step(): void {
    const { world } = this;
    for (const { kind, a, b, userB } of world.step(dt)) {
      if (kind === "impact" && world.motion(a) === world.motion(b)) ++this.hits;
      if (kind === "triggerEnter") this.#collect(userB);
    }
    // A ball with much spin may climb a cushion.
    for (const { user, pose } of world.moved())
      if (Math.abs(pose.position.x) > half.x + radius || Math.abs(pose.position.y) > half.y + radius)
        this.#collect(user);
    if (!this.balls.has(0) && this.moving === 0) this.#spotCue();
  }

  #collect(number: number): void {
    const ball = this.balls.get(number);
    if (!ball) return;
    this.world.setEnabled(ball, false);
    this.balls.delete(number);
    if (ball !== this.cue) this.pocketed.push(number);
  }

  #addBall(user: number, position: Vec3): Body {
    const { world } = this;
    // #region shown
    const resin = { bounce: 0.95, friction: 0.05, rollingResistance: 0.02 };
    const ball = world.add({ shape, position, motion: "dynamic", mass, ...resin });
    // #endregion
    world.setUser(ball, user);
    this.balls.set(user, ball);
    return ball;
  }

  /** On its spot, or as near behind it as there is room. */
  #spotCue(): void {
    const { world, cue } = this;
    const position = { ...headSpot };
    while (world.overlap({ shape, position }).some((body) => world.motion(body) === "dynamic"))
      position.x -= radius / 2;
    world.setPosition(cue, position);
    world.setVelocity(cue, [0, 0, 0]);
    world.setAngularVelocity(cue, [0, 0, 0]);
    world.setEnabled(cue, true);
    this.balls.set(0, cue);
  }
}
