// Unlike Math.sin, these give the same bits in every browser and in C++.
import type { Quat, QuatLike, Vec2, Vec2Like, Vec3, Vec3Like } from "./math.js";
import { asNumber, refuse } from "./wasm/checks.js";
import { wasm } from "./wasm/engine.js";
import * as C from "./wasm/layout.js";
import { reserve, scoped } from "./wasm/scope.js";
import { finite, getQuat, getVec, passVec, setQuat } from "./wasm/values.js";

function asAngle(radians: number): number {
  return Number.isFinite(Math.fround(asNumber(radians, "radians"))) ? radians : refuse("radians", "finite", radians);
}

/** The rotation by `radians` about `axis`, which may have any length. A zero axis gives no rotation. */
export function axisAngle(axis: Vec3Like, radians: number): Quat {
  return scoped(() => {
    const out = reserve(C.Rotation.bytes);
    wasm.graze_axis_angle(out, finite(passVec(axis, 3, "axis"), 3, "axis"), asAngle(radians));
    return getQuat(out);
  });
}

/** `v` after the rotation. */
export function rotate(radians: number, v: Vec2Like): Vec2;
export function rotate(rotation: QuatLike, v: Vec3Like): Vec3;
export function rotate(rotation: number | QuatLike, v: Vec2Like | Vec3Like): Vec2 | Vec3 {
  return scoped(() => {
    const dimension = typeof rotation === "number" ? 2 : 3;
    const vector = finite(passVec(v, dimension, "v"), 3, "v");
    const out = reserve(C.Vec.bytes);
    if (typeof rotation === "number") {
      wasm.graze_rotate2(out, asAngle(rotation), vector);
    } else {
      const quat = reserve(C.Rotation.bytes);
      setQuat(quat, rotation, "rotation");
      wasm.graze_rotate3(out, finite(quat, 4, "rotation"), vector);
    }
    return getVec(out, dimension);
  });
}
