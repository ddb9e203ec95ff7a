// Many bodies in one call, with flat lists of numbers.
import type { Body } from "./body.js";
import type { Dimension, Numbers } from "./math.js";
import { floatsToFill, passFloats } from "./wasm/arrays.js";
import { wasm } from "./wasm/engine.js";
import type { Address, Status } from "./wasm/exports.js";
import { heap } from "./wasm/memory.js";
import { reserve, scoped } from "./wasm/scope.js";
import { check } from "./wasm/status.js";
import { refuseZeroQuat } from "./wasm/values.js";
import type { WorldCore } from "./world-core.js";

type Core = Pick<WorldCore<Dimension>, "address" | "bodies" | "dimension" | "edit">;
type Bodies = readonly Body[];

/** Each of `arrays` is how many numbers it has for a body, and the caller's array if there is one. */
export function readEach(
  core: Core,
  bodies: Bodies,
  call: (world: Address, bodies: Address, count: number, ...arrays: Address[]) => Status,
  ...arrays: [width: number, into: Float32Array | undefined][]
): Float32Array[] {
  return scoped(() => {
    const handles = core.bodies.pass(bodies);
    const lengths = arrays.map(([width]) => width * bodies.length);
    const filled = arrays.map(([, into], i) => floatsToFill(into, lengths[i]));
    const outs = lengths.map((length) => reserve(4 * length));
    check(call(core.address, handles, bodies.length, ...outs));
    for (const [i, out] of outs.entries()) filled[i].set(heap.f32.subarray(out >> 2, (out >> 2) + lengths[i]));
    return filled;
  });
}

export function teleport(core: Core, bodies: Bodies, positions: Numbers): void {
  core.edit((world) => {
    const handles = core.bodies.pass(bodies);
    const places = passFloats(positions, "positions", bodies.length * core.dimension);
    return wasm.graze_world_set_positions(world, handles, bodies.length, places);
  });
}

export function teleportAndTurn(core: Core, bodies: Bodies, positions: Numbers, rotations: Numbers): void {
  core.edit((world) => {
    const handles = core.bodies.pass(bodies);
    const places = passFloats(positions, "positions", bodies.length * core.dimension);
    const turns = passFloats(rotations, "rotations", bodies.length * (core.dimension === 2 ? 1 : 4));
    if (core.dimension === 3)
      for (let i = 0; i < bodies.length; ++i) refuseZeroQuat(turns + 16 * i, "each of rotations");
    return wasm.graze_world_set_poses(world, handles, bodies.length, places, turns);
  });
}
