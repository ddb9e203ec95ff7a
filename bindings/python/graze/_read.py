"""C's values as Python's. `d` is the dimension."""

import ctypes

from graze import native as c
from graze._values import Aabb, Pose, Quat, Rotation, Turn, Vec


def vec(raw: c.GrazeVec, d: int) -> Vec:
    return Vec((raw.x, raw.y) if d == 2 else (raw.x, raw.y, raw.z))


def quat(raw: c.GrazeQuat, d: int) -> Quat:
    return Quat(raw.x, raw.y, raw.z, raw.w)


def rotation(raw: c.GrazeRotation, d: int) -> Rotation:
    return raw.angle if d == 2 else quat(raw.quat, d)


def turn(raw: c.GrazeVec, d: int) -> Turn:
    return raw.z if d == 2 else vec(raw, d)


def pose(raw: c.GrazePose, d: int) -> Pose:
    return Pose(vec(raw.position, d), rotation(raw.rotation, d))


def aabb(raw: c.GrazeAabb, d: int) -> Aabb:
    return Aabb(vec(raw.min, d), vec(raw.max, d))


def amount(raw: float) -> float | None:
    return None if raw == c.GRAZE_DEFAULT else raw


def text(start: ctypes.c_char_p, length: int) -> str:
    # A snapshot from C++ may hold a name that is not UTF-8.
    return ctypes.string_at(start, length).decode(errors="surrogateescape")
