import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, type TestContext } from "node:test";
import * as graze from "graze";
import type { Dimension, RotationLike, Shape, TurnLike, Vec, WorldDef } from "graze";

export const packageFolder = join(import.meta.dirname, "../..");
export const root = join(packageFolder, "../..");
export const dt = 1 / 60;

/** What a test needs to be written once for both dimensions. Everything lies in the plane z = 0. */
export interface Space<D extends Dimension> {
  d: D;
  vec: (x: number, y: number) => Vec<D>;
  ball: (radius: number) => Shape<D>;
  block: (width: number, height: number) => Shape<D>;
  rotation: (radians: number) => RotationLike<D>;
  turn: (radians: number) => TurnLike<D>;
  world: (def?: WorldDef<D>) => graze.World<D>;
}

const flat: Space<2> = {
  d: 2,
  vec: (x, y) => ({ x, y }),
  ball: graze.circle,
  block: (width, height) => graze.box(width, height),
  rotation: (radians) => radians,
  turn: (radians) => radians,
  world: (def) => new graze.World2(def),
};

const solid: Space<3> = {
  d: 3,
  vec: (x, y) => ({ x, y, z: 0 }),
  ball: graze.sphere,
  block: (width, height) => graze.box(width, height, 4),
  rotation: (radians) => graze.axisAngle([0, 0, 1], radians),
  turn: (radians) => ({ x: 0, y: 0, z: radians }),
  world: (def) => new graze.World3(def),
};

export function inBothDimensions(suite: <D extends Dimension>(space: Space<D>) => void): void {
  describe("2D", () => suite(flat));
  describe("3D", () => suite(solid));
}

/** A world with gravity, and a floor whose top is at y = 0. */
export function withFloor<D extends Dimension>({ world, vec, block }: Space<D>, def?: WorldDef<D>) {
  const made = world({ gravity: vec(0, -10), ...def });
  return { world: made, floor: made.add({ shape: block(100, 1), position: vec(0, -0.5) }) };
}

export function run<D extends Dimension>(world: graze.World<D>, steps: number): graze.WorldEvent<D>[] {
  return Array.from({ length: steps }, () => world.step(dt)).flat();
}

/** Compares the numbers that `expected` has, at any depth; all else must be equal. */
export function near(actual: unknown, expected: unknown, tolerance = 1e-5, path = "value"): void {
  if (typeof expected === "number") {
    const isNear = typeof actual === "number" && (actual === expected || Math.abs(actual - expected) <= tolerance);
    assert.ok(isNear, `${path} is ${String(actual)}, not ${expected}`);
  } else if (typeof expected === "object" && expected !== null && !("generation" in expected)) {
    assert.ok(actual, `${path} is missing`);
    if (Array.isArray(expected)) assert.equal((actual as unknown[]).length, expected.length, `the length of ${path}`);
    for (const [key, part] of Object.entries(expected))
      near((actual as Record<string, unknown>)[key], part, tolerance, `${path}.${key}`);
  } else {
    assert.equal(actual, expected, path);
  }
}

export function refused(call: () => unknown, code: graze.ErrorCode, message: RegExp): void {
  assert.throws(call, (error) => {
    assert.ok(error instanceof graze.GrazeError, String(error));
    assert.match(error.message, message);
    assert.equal(error.code, code);
    return true;
  });
}

/** What a caller with no types might pass. */
export const wrong = (value: unknown) => value as never;

export function temporaryFolder(t: TestContext): string {
  const folder = mkdtempSync(join(tmpdir(), "graze-"));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

export function execute(folder: string, program: string, ...args: string[]): string {
  const { status, stdout, stderr, error } = spawnSync(program, args, { cwd: folder, encoding: "utf8" });
  assert.equal(status, 0, `${program} failed: ${error?.message ?? stdout + stderr}`);
  return stdout;
}

export function codeBlocks(page: string): string[] {
  return [...readFileSync(page, "utf8").matchAll(/^```js\n(.*?)^```$/gms)].map((match) => match[1]);
}
