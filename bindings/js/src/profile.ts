import type { Address } from "./wasm/exports.js";
import * as C from "./wasm/layout.js";
import { getF32, getU32 } from "./wasm/memory.js";

/** The seconds that each stage of a step took. */
export type StepTimes = Record<Exclude<keyof typeof C.StepTimes, "bytes">, number>;

/** How much work a world has. */
export interface WorldStats {
  bodies: number;
  asleep: number;
  /** The pairs that the last step looked at closely. It is for profiling, and may differ in another release. */
  pairsTested: number;
  /** The bytes that it holds, to the next 1,024, but for checkpoints and the shapes that it was given. */
  memory: number;
  /** Of the last step; all zero unless its profiler has `times` set. */
  times: StepTimes;
}

/** What a world measures. */
export interface Profiler {
  times?: boolean;
  /** Called as a stage of a step begins. It may only read bodies. */
  beginZone?: (name: string) => void;
  endZone?: (name: string) => void;
}

/** @internal */
export function getStats(at: Address): WorldStats {
  const stages = Object.entries(C.StepTimes).filter(([name]) => name !== "bytes");
  return {
    bodies: getU32(at + C.WorldStats.bodies),
    asleep: getU32(at + C.WorldStats.asleep),
    pairsTested: getU32(at + C.WorldStats.pairsTested),
    memory: 1024 * getU32(at + C.WorldStats.memoryKib),
    times: Object.fromEntries(
      stages.map(([name, field]) => [name, getF32(at + C.WorldStats.times + field)]),
    ) as StepTimes,
  };
}
