// Many bodies in one call, with flat lists of numbers.
import type { Body } from "./body.js";
import type { Dimension, Numbers } from "./math.js";
import { floatsToFill, passFloats } from "./wasm/arrays.js";
import { asArray } from "./wasm/checks.js";
import { wasm } from "./wasm/engine.js";
import * as C from "./wasm/layout.js";
import { getF32, heap } from "./wasm/memory.js";
import { reserve, scoped } from "./wasm/scope.js";
import { check } from "./wasm/status.js";
import { refuseZeroQuat } from "./wasm/values.js";
import type { WorldCore } from "./world-core.js";

type Core = Pick<WorldCore<Dimension>, "address" | "bodies" | "dimension" | "edit">;
type Bodies = readonly Body[];

export function readPositions(core: Core, bodies: Bodies, into?: Float32Array): Float32Array {
  return scoped(() => {
    const handles = core.bodies.pass(bodies);
    const length = bodies.length * core.dimension;
    const positions = floatsToFill(into, length);
    const out = reserve(4 * length);
    check(wasm.graze_world_positions(core.address, handles, bodies.length, out));
    positions.set(heap.f32.subarray(out >> 2, (out >> 2) + length));
    return positions;
  });
}

function gather(
  core: Core,
  bodies: Bodies,
  call: typeof wasm.graze_world_velocity,
  offset: number,
  width: number,
  into?: Float32Array,
): Float32Array {
  const values = floatsToFill(into, asArray(bodies, "bodies").length * width);
  return scoped(() => {
    const world = core.address;
    const out = reserve(C.Rotation.bytes);
    for (let i = 0; i < bodies.length; ++i) {
      check(call(world, core.bodies.handle(bodies[i]), out));
      for (let k = 0; k < width; ++k) values[i * width + k] = getF32(out + offset + 4 * k);
    }
    return values;
  });
}

export function readRotations(core: Core, bodies: Bodies, into?: Float32Array): Float32Array {
  const [offset, width] = core.dimension === 2 ? [C.Rotation.angle, 1] : [C.Rotation.quat, 4];
  return gather(core, bodies, wasm.graze_world_rotation, offset, width, into);
}

export function readVelocities(core: Core, bodies: Bodies, into?: Float32Array): Float32Array {
  return gather(core, bodies, wasm.graze_world_velocity, C.Vec.x, core.dimension, into);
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
