import type { Vec3 } from "graze";
import { directionOf } from "../../stage/input.ts";
import type { Point } from "../../stage/view.ts";
import { dt } from "../../ui/clock.ts";

const speed = 4;
const patience = 10;

/** Turns held keys, or a place to go to, into a walk. */
export class Steering {
  goal?: Vec3;
  readonly #held = new Map<string, Point>();
  #jump = false;
  #closest = Infinity;
  #stalled = 0;

  constructor(private readonly wake: () => void) {
    addEventListener("keydown", (event) => {
      // A control that has the focus keeps its arrows and its Space.
      const forControl = event.target instanceof Element && event.target.matches("input, button, a, pre");
      if (forControl && !event.code.startsWith("Key")) return;
      const direction = directionOf(event);
      if (!direction && event.code !== "Space") return;
      event.preventDefault();
      if (direction) {
        this.#held.set(event.code, direction);
        this.goal = undefined;
        wake();
      } else if (!event.repeat) {
        this.jump();
      }
    });
    addEventListener("keyup", (event) => this.#held.delete(event.code));
    addEventListener("blur", () => this.#held.clear());
  }

  get idle(): boolean {
    return this.#held.size === 0 && !this.goal && !this.#jump;
  }

  goTo(goal: Vec3): void {
    this.goal = goal;
    this.#closest = Infinity;
    this.wake();
  }

  jump(): void {
    this.#jump = true;
    this.wake();
  }

  /** The input for one step. */
  next(position: Vec3): { walk: Vec3; jump: boolean } {
    const jump = this.#jump;
    this.#jump = false;
    return { walk: this.goal ? this.#towards(this.goal, position) : this.#byKeys(), jump };
  }

  #byKeys(): Vec3 {
    const sum = [...this.#held.values()].reduce((a, b) => ({ x: a.x + b.x, y: a.y + b.y }), { x: 0, y: 0 });
    const scale = speed / (Math.hypot(sum.x, sum.y) || 1);
    return { x: sum.x * scale, y: 0, z: -sum.y * scale };
  }

  /** It gives up on a goal that it stops getting closer to. */
  #towards(goal: Vec3, position: Vec3): Vec3 {
    const [x, z] = [goal.x - position.x, goal.z - position.z];
    const distance = Math.hypot(x, z);
    this.#stalled = distance < this.#closest - 0.001 ? 0 : this.#stalled + 1;
    this.#closest = Math.min(distance, this.#closest);
    if (distance <= speed * dt || this.#stalled > patience) this.goal = undefined;
    const scale = Math.min(speed / distance, 1 / dt);
    return { x: x * scale, y: 0, z: z * scale };
  }
}
