import { box, chain, circle, compound, convex, rotate, World2, type Body, type Shape2 } from "graze";
import type { Point } from "../../stage/view.ts";
import { dt } from "../../ui/clock.ts";
import { Stopwatch } from "../../ui/stopwatch.ts";
import { scatter } from "../scatter.ts";

export const radius = 4;
export const gravity = 9.81;

const polygon = (corners: number, size: number) =>
  Array.from({ length: corners }, (_, i) => rotate((2 * Math.PI * i) / corners, { x: size, y: 0 }));

export const rim = polygon(48, radius);
export const vane = { x: 0.9, y: 0.12 };
export const vaneTurns = [0, 1, 2, 3].map((i) => (i * Math.PI) / 2);

/** A disc has no outline. */
export interface Kind {
  shape: Shape2;
  outline?: Point[];
}

export const discRadius = 0.15;
export const kinds: Kind[] = [
  { shape: circle(discRadius) },
  ...[polygon(4, 0.2), polygon(3, 0.22), polygon(6, 0.17)].map((outline) => ({ shape: convex(outline), outline })),
];

/** A drum whose wall has no thickness, and its load. */
export class Tumbler {
  readonly world = new World2({ gravity: [0, -gravity] });
  readonly drum: Body;
  /** Each is of the kind at its index, counted round. */
  readonly load: Body[];
  readonly stopwatch = new Stopwatch();

  constructor(count: number) {
    const { world } = this;
    const vanes = vaneTurns.map((rotation) => ({
      shape: box(vane),
      position: rotate(rotation, { x: radius - vane.x / 2, y: 0 }),
      rotation,
    }));
    // #region shown
    const shape = compound<2>([{ shape: chain(rim, { loop: true }) }, ...vanes]);
    const drum = world.add({ shape, motion: "kinematic", friction: 0.8 });
    // #endregion
    this.drum = drum;

    const places = Array.from({ length: 19 * 19 }, (_, i) => ({
      x: 0.4 * ((i % 19) - 9),
      y: 0.4 * (Math.floor(i / 19) - 9),
    })).filter(({ x, y }) => Math.hypot(x, y) < radius - 0.3 && (x * y !== 0 || Math.hypot(x, y) < radius - 1.2));
    this.load = places
      .slice(0, count)
      .map((position, i) =>
        world.add({ shape: kinds[i % kinds.length].shape, position, rotation: scatter(i, 0), motion: "dynamic" }),
      );
  }

  /** `spin` is in radians a second. */
  step(spin: number): void {
    const { world, drum } = this;
    this.stopwatch.time(() => {
      // #region shown
      world.setAngularVelocity(drum, spin);
      world.step(dt); // the turn is swept, at any speed
      // #endregion
    });
  }
}
