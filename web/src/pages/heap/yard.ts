import { axisAngle, plane, World3, type Body, type Vec3 } from "graze";
import { box, capsule, cone, convex, cylinder, sphere, type Model, type Triple } from "../../stage/models.ts";
import { dt } from "../../ui/clock.ts";
import { Stopwatch } from "../../ui/stopwatch.ts";
import { scatter } from "../scatter.ts";

export interface Kind {
  model: Model;
  mass: number;
}

const rock = convex(
  Array.from({ length: 14 }, (_, i): Triple => {
    const [height, around] = [1 - (2 * i + 1) / 14, 2.4 * i];
    const radius = (0.36 + 0.16 * scatter(i, 0)) * Math.sqrt(1 - height ** 2);
    return [radius * Math.cos(around), 0.36 * height, radius * Math.sin(around)];
  }),
);
const crate = { model: box(0.7, 0.7, 0.7), mass: 10 };
const plank = { model: box(1.7, 0.16, 0.45), mass: 6 };
const barrel = { model: cylinder(0.32, 0.85), mass: 12 };
const rubble: Kind[] = [
  crate,
  plank,
  barrel,
  { model: rock, mass: 20 },
  { model: cone(0.36, 0.8), mass: 4 },
  { model: capsule(0.22, 1), mass: 5 },
];
export const missiles: Record<string, Kind> = {
  "ball, 60 kg": { model: sphere(0.4), mass: 60 },
  "crate, 10 kg": crate,
  "plank, 6 kg": plank,
  "safe, 2,000 kg": { model: box(1.1, 1.3, 1.1), mass: 2000 },
};
export const kinds = [...new Set([...rubble, ...Object.values(missiles)])];
export const mostThings = 240;
const gravity = 9.81;
const reach = 40;

/** A heap on open ground, and whatever has been thrown at it. */
export class Yard {
  readonly world = new World3({ gravity: [0, -gravity, 0] });
  readonly things = new Map<Body, Kind>();
  readonly stopwatch = new Stopwatch();
  /** The last one thrown, and its hardest hit so far. */
  missile?: { body: Body; hit?: { speed: number; impulse: number } };

  constructor() {
    this.world.add({ shape: plane([0, 1, 0]), friction: 0.8 });
    for (let i = 0; i < 144; ++i) {
      const place = (cell: number, strand: number) => 1.5 * (cell - 1) + 0.3 * (scatter(i, strand) - 0.5);
      const position = { x: place(i % 3, 0), y: 0.9 + 1.1 * Math.floor(i / 9), z: place(Math.floor(i / 3) % 3, 1) };
      this.#add(rubble[Math.floor(scatter(i, 2) * rubble.length)], position, 0.3 * scatter(i, 3));
    }
  }

  /** On the parabola that passes through `target`. */
  throw(kind: Kind, from: Vec3, target: Vec3, speed: number): void {
    const [x, y, z] = [target.x - from.x, target.y - from.y, target.z - from.z];
    const seconds = Math.hypot(x, y, z) / speed;
    const body = this.#add(kind, from, 0.5);
    this.world.setVelocity(body, [x / seconds, y / seconds + (gravity * seconds) / 2, z / seconds]);
    this.world.setAngularVelocity(body, [-3, 1, 0]);
    this.missile = { body };
    if (this.things.size > mostThings) this.#remove([...this.things.keys()][0]);
  }

  step(): void {
    const { world, missile } = this;
    for (const event of this.stopwatch.time(() => world.step(dt)))
      if (
        missile &&
        event.kind === "impact" &&
        event.involves(missile.body) &&
        event.impulse > (missile.hit?.impulse ?? 0)
      )
        missile.hit = event;
    for (const { body, pose } of world.moved())
      if (Math.hypot(pose.position.x, pose.position.z) > reach) this.#remove(body);
  }

  #add(kind: Kind, position: Vec3, tilt: number): Body {
    const { world } = this;
    const { shape } = kind.model;
    const { mass } = kind;
    const rotation = axisAngle([1, 3, 1], 3 * tilt);
    // #region shown
    // The shape gives the centre of mass and the inertia.
    const body = world.add({ shape, position, rotation, motion: "dynamic", mass });
    world.setRollingResistance(body, 0.08); // or a barrel would roll for ever
    // #endregion
    this.things.set(body, kind);
    return body;
  }

  #remove(body: Body): void {
    this.world.remove(body);
    this.things.delete(body);
  }
}
