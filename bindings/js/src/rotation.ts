// Unlike Math.sin, these give the same bits in every browser and in C++.
import type { Dimension, Pose, PoseLike, Quat, QuatLike, Vec2, Vec2Like, Vec3, Vec3Like } from "./math.js";
import { asNumber, asObject, refuse } from "./wasm/checks.js";
import { wasm } from "./wasm/engine.js";
import type { Address } from "./wasm/exports.js";
import * as C from "./wasm/layout.js";
import { reserve, scoped } from "./wasm/scope.js";
import { dimensionOf, finite, getPose, getQuat, getVec, passPose, passVec, setQuat } from "./wasm/values.js";

function asFinite(value: number, name: string): number {
  return Number.isFinite(Math.fround(asNumber(value, name))) ? value : refuse(name, "finite", value);
}

function passQuat(quat: QuatLike, name: string): Address {
  const at = reserve(C.Quat.bytes);
  setQuat(at, quat, name);
  return finite(at, 4, name);
}

function quatFrom(call: (out: Address) => void): Quat {
  return scoped(() => {
    const out = reserve(C.Quat.bytes);
    call(out);
    return getQuat(out);
  });
}

/** The rotation by `radians` about `axis`, which may have any length. A zero axis gives no rotation. */
export function axisAngle(axis: Vec3Like, radians: number): Quat {
  return quatFrom((out) =>
    wasm.graze_axis_angle(out, finite(passVec(axis, 3, "axis"), 3, "axis"), asFinite(radians, "radians")),
  );
}

/** `v` after the rotation. */
export function rotate(radians: number, v: Vec2Like): Vec2;
export function rotate(rotation: QuatLike, v: Vec3Like): Vec3;
export function rotate(rotation: number | QuatLike, v: Vec2Like | Vec3Like): Vec2 | Vec3 {
  return scoped(() => {
    const dimension = typeof rotation === "number" ? 2 : 3;
    const vector = finite(passVec(v, dimension, "v"), 3, "v");
    const out = reserve(C.Vec.bytes);
    if (typeof rotation === "number") wasm.graze_rotate2(out, asFinite(rotation, "radians"), vector);
    else wasm.graze_rotate3(out, passQuat(rotation, "rotation"), vector);
    return getVec(out, dimension);
  });
}

/** The rotation `b` and then `a`. */
export function multiply(a: QuatLike, b: QuatLike): Quat {
  return quatFrom((out) => wasm.graze_quat_multiply(out, passQuat(a, "a"), passQuat(b, "b")));
}

/** The rotation that undoes this one. */
export function inverse(rotation: QuatLike): Quat {
  return quatFrom((out) => wasm.graze_quat_inverse(out, passQuat(rotation, "rotation")));
}

/** The rotation a share `t` of the way from `a` to `b`, at an even rate and the short way round. */
export function slerp(a: QuatLike, b: QuatLike, t: number): Quat {
  return quatFrom((out) => wasm.graze_slerp(out, passQuat(a, "a"), passQuat(b, "b"), asFinite(t, "t")));
}

/** The pose a share `t` of the way from `a` to `b`: for drawing between two steps. */
export function blend<D extends Dimension>(a: Pose<D>, b: PoseLike<D>, t: number): Pose<D> {
  const d = dimensionOf(asObject(a, "a").position) as D;
  return scoped(() => {
    const out = reserve(C.Pose.bytes);
    const passed = [a, b].map((pose) => finite(passPose(pose, d), d, "a position"));
    (d === 2 ? wasm.graze_blend2 : wasm.graze_blend3)(out, passed[0], passed[1], asFinite(t, "t"));
    return getPose(out, d);
  });
}
