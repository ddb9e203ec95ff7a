// A pinhole camera in plain arithmetic, so that expected values owe nothing to the engine or the renderer.
import type { Page } from "@playwright/test";
import { boxOf } from "./playground.ts";

export const plus = (a: number[], b: number[], scale = 1) => a.map((value, i) => value + scale * b[i]);
export const minus = (a: number[], b: number[]) => plus(a, b, -1);
export const dot = (a: number[], b: number[]) => a.reduce((sum, value, i) => sum + value * b[i], 0);
export const unit = (a: number[]) => a.map((value) => value / Math.hypot(...a));
const cross = ([a, b, c]: number[], [x, y, z]: number[]) => [b * z - c * y, c * x - a * z, a * y - b * x];

export async function cameraOf(page: Page, eye: number[], target: number[], fov: number, leastAspect: number) {
  const { x, y, width, height } = await boxOf(page.locator("figure .stage"));
  const forward = unit(minus(target, eye));
  const right = unit(cross(forward, [0, 1, 0]));
  const down = cross(forward, right);
  const focal = Math.min(height, width / leastAspect) / 2 / Math.tan((fov * Math.PI) / 360);
  const middle = [x + width / 2, y + height / 2];
  return {
    /** The whole pixel nearest to a point. */
    pixelOf(point: number[]): [number, number] {
      const to = minus(point, eye);
      const along = (axis: number[], i: number) => Math.round(middle[i] + (focal * dot(to, axis)) / dot(to, forward));
      return [along(right, 0), along(down, 1)];
    },
    directionOf(pixel: number[]): number[] {
      const [across, under] = minus(pixel, middle);
      return unit(plus(plus(forward, right, across / focal), down, under / focal));
    },
  };
}
