import { chain, circle, World2, type Body } from "graze";
import type { Point } from "../../stage/view.ts";
import { dt } from "../../ui/clock.ts";
import { scatter } from "../scatter.ts";

export const room = { x: 32, y: 16 };
export const paddleRadius = 1.6;
const shareCovered = 0.14;
const paddleStride = 0.15;
const coolingSteps = 10;

/** Elastic discs in a closed room, in order from left to right, round a paddle. */
export class Gas {
  readonly world = new World2({ sleep: false });
  readonly radius: number;
  readonly bodies: Body[];
  readonly positions: Float32Array;
  readonly #startEnergy: number;
  readonly paddle = this.world.add({ shape: circle(paddleRadius), motion: "kinematic" });

  constructor(count: number) {
    const { world } = this;
    const [x, y] = [room.x / 2, room.y / 2];
    // As one loop, the walls would have bounds that every disc is within.
    for (const side of [-1, 1]) {
      world.add({ shape: chain([-x, side * y, x, side * y]) });
      world.add({ shape: chain([side * x, -y, side * x, y]) });
    }
    this.radius = Math.sqrt((shareCovered * room.x * room.y) / (count * Math.PI));
    const shape = circle(this.radius);
    const speed = 20 * this.radius;
    this.bodies = placesFor(count, this.radius).map((position, index) => {
      const heading = 2 * Math.PI * scatter(index, 2);
      const velocity = { x: speed * Math.cos(heading), y: speed * Math.sin(heading) };
      // #region shown
      const disc = world.add({ shape, position, velocity, motion: "dynamic", bounce: 1, friction: 0 });
      // #endregion
      return disc;
    });
    this.positions = world.positions(this.bodies);
    this.#startEnergy = (count * speed ** 2) / 2;
  }

  /** Returns how many milliseconds the world took, and how many events it gave. */
  step(paddleGoal: Point): { milliseconds: number; events: number } {
    const { world, bodies, positions } = this;
    if (world.stepCount() % coolingSteps === 0) this.#cool();
    const { x, y } = world.position(this.paddle);
    const share = Math.min(paddleStride / Math.hypot(paddleGoal.x - x, paddleGoal.y - y), 1);
    world.moveTo(this.paddle, { x: x + (paddleGoal.x - x) * share, y: y + (paddleGoal.y - y) * share });
    // #region shown
    const before = performance.now();
    const events = world.step(dt);
    const milliseconds = performance.now() - before;
    world.positions(bodies, positions); // all of them at once, into one Float32Array
    // #endregion
    return { milliseconds, events: events.length };
  }

  /** The kinetic energy, as a share of what it was at the start. */
  energy(): number {
    const velocities = this.world.velocities(this.bodies);
    return velocities.reduce((sum, component) => sum + (component * component) / 2, 0) / this.#startEnergy;
  }

  /** Nothing else takes away the heat of stirring, and ever faster discs would make ever slower steps. */
  #cool(): void {
    const energy = this.energy();
    if (energy < 1.1) return;
    const velocities = this.world.velocities(this.bodies).map((component) => component * energy ** -0.15);
    this.bodies.forEach((body, i) => this.world.setVelocity(body, [velocities[2 * i], velocities[2 * i + 1]]));
  }

  escaped(): number {
    const { positions } = this;
    let count = 0;
    for (let i = 0; i < positions.length; i += 2)
      if (Math.abs(positions[i]) > room.x / 2 || Math.abs(positions[i + 1]) > room.y / 2) ++count;
    return count;
  }
}

/** Evenly picked from a grid that has a few places to spare, as the paddle takes some. */
function placesFor(count: number, radius: number): Point[] {
  const rows = Math.ceil(Math.sqrt((1.05 * count * room.y) / room.x));
  const cell = room.y / rows;
  const jitter = (index: number, axis: number) => (scatter(index, axis) - 0.5) * (cell - 2.2 * radius);
  const free = Array.from({ length: rows * Math.round(room.x / cell) }, (_, i) => ({
    x: (Math.floor(i / rows) + 0.5) * cell - room.x / 2 + jitter(i, 0),
    y: ((i % rows) + 0.5) * cell - room.y / 2 + jitter(i, 1),
  })).filter(({ x, y }) => Math.hypot(x, y) > paddleRadius + 1.1 * radius);
  return Array.from({ length: count }, (_, i) => free[Math.floor((i * free.length) / count)]);
}
