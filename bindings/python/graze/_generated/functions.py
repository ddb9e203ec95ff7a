"""Made from the C headers by `./dev bindings`. Change those, not this."""

from __future__ import annotations

import ctypes
import math
from graze import native as c
from graze import _put as put
from graze import _read as read
from graze import _values as values
from graze._generated import answers
from graze._generated import enums
from graze._status import check
from graze._status import listed
from graze._shape import Shape

__all__ = [
    "axis_angle",
    "rotate2",
    "rotate3",
    "quat_multiply",
    "quat_inverse",
    "slerp",
    "blend2",
    "blend3",
    "circle",
    "sphere",
    "capsule2",
    "capsule3",
    "cylinder",
    "cone",
    "tapered_cylinder",
    "tapered_capsule2",
    "tapered_capsule3",
    "capsule_between2",
    "capsule_between3",
    "plane2",
    "plane3",
    "touches",
    "relation",
    "contact",
    "manifold",
    "manifolds",
    "closest_point",
    "raycast",
    "raycast_all",
    "sweep",
    "time_of_impact",
    "aabb_relation2",
    "aabb_relation3",
    "ball_relation",
    "collision_point",
    "octant",
    "memory_in_use",
    "triangles",
]


def axis_angle(axis: values.VecLike, radians: float) -> values.Quat:
    """The rotation by `radians` about `axis`, with the same bits on every platform."""
    d = 3
    return read.quat(c.graze_axis_angle(put.vec(axis, "axis", d), put.real(radians, "radians")), d)


def rotate2(radians: float, v: values.VecLike) -> values.Vec:
    """`v` after a rotation in 2D."""
    d = 2
    return read.vec(c.graze_rotate2(put.real(radians, "radians"), put.vec(v, "v", d)), d)


def rotate3(rotation: values.QuatLike, v: values.VecLike) -> values.Vec:
    """`v` after a rotation in 3D."""
    d = 3
    return read.vec(c.graze_rotate3(put.quat(rotation, "rotation", d), put.vec(v, "v", d)), d)


def quat_multiply(a: values.QuatLike, b: values.QuatLike) -> values.Quat:
    """The rotation `b` and then `a`."""
    d = 3
    return read.quat(c.graze_quat_multiply(put.quat(a, "a", d), put.quat(b, "b", d)), d)


def quat_inverse(rotation: values.QuatLike) -> values.Quat:
    """The rotation that undoes this one."""
    d = 3
    return read.quat(c.graze_quat_inverse(put.quat(rotation, "rotation", d)), d)


def slerp(a: values.QuatLike, b: values.QuatLike, t: float) -> values.Quat:
    """The rotation a share `t` of the way from `a` to `b`, at an even rate and the short way round."""
    d = 3
    return read.quat(c.graze_slerp(put.quat(a, "a", d), put.quat(b, "b", d), put.real(t, "t")), d)


def blend2(a: values.Pose, b: values.Pose, t: float) -> values.Pose:
    """The pose a share `t` of the way from `a` to `b` in 2D: for drawing between two steps."""
    d = 2
    return read.pose(c.graze_blend2(put.pose(a, "a", d), put.pose(b, "b", d), put.real(t, "t")), d)


def blend3(a: values.Pose, b: values.Pose, t: float) -> values.Pose:
    """The same in 3D."""
    d = 3
    return read.pose(c.graze_blend3(put.pose(a, "a", d), put.pose(b, "b", d), put.real(t, "t")), d)


def circle(radius: float) -> Shape:
    """They are centred. Sizes are full extents, and capsules and cylinders lie along y, `height` from tip to tip."""
    return Shape._adopt(c.graze_circle(put.real(radius, "radius")))


def sphere(radius: float) -> Shape:
    """They are centred. Sizes are full extents, and capsules and cylinders lie along y, `height` from tip to tip."""
    return Shape._adopt(c.graze_sphere(put.real(radius, "radius")))


def capsule2(radius: float, height: float) -> Shape:
    """They are centred. Sizes are full extents, and capsules and cylinders lie along y, `height` from tip to tip."""
    return Shape._adopt(c.graze_capsule2(put.real(radius, "radius"), put.real(height, "height")))


def capsule3(radius: float, height: float) -> Shape:
    """They are centred. Sizes are full extents, and capsules and cylinders lie along y, `height` from tip to tip."""
    return Shape._adopt(c.graze_capsule3(put.real(radius, "radius"), put.real(height, "height")))


def cylinder(radius: float, height: float) -> Shape:
    """They are centred. Sizes are full extents, and capsules and cylinders lie along y, `height` from tip to tip."""
    return Shape._adopt(c.graze_cylinder(put.real(radius, "radius"), put.real(height, "height")))


def cone(radius: float, height: float) -> Shape:
    """They are centred. Sizes are full extents, and capsules and cylinders lie along y, `height` from tip to tip."""
    return Shape._adopt(c.graze_cone(put.real(radius, "radius"), put.real(height, "height")))


def tapered_cylinder(bottom_radius: float, top_radius: float, height: float) -> Shape:
    """They are centred. Sizes are full extents, and capsules and cylinders lie along y, `height` from tip to tip."""
    return Shape._adopt(c.graze_tapered_cylinder(put.real(bottom_radius, "bottom_radius"), put.real(top_radius, "top_radius"), put.real(height, "height")))


def tapered_capsule2(bottom_radius: float, top_radius: float, height: float) -> Shape:
    """They are centred. Sizes are full extents, and capsules and cylinders lie along y, `height` from tip to tip."""
    return Shape._adopt(c.graze_tapered_capsule2(put.real(bottom_radius, "bottom_radius"), put.real(top_radius, "top_radius"), put.real(height, "height")))


def tapered_capsule3(bottom_radius: float, top_radius: float, height: float) -> Shape:
    """They are centred. Sizes are full extents, and capsules and cylinders lie along y, `height` from tip to tip."""
    return Shape._adopt(c.graze_tapered_capsule3(put.real(bottom_radius, "bottom_radius"), put.real(top_radius, "top_radius"), put.real(height, "height")))


def capsule_between2(a: values.VecLike, b: values.VecLike, radius: float) -> Shape:
    """Everything within a radius of the segment from a to b."""
    d = 2
    return Shape._adopt(c.graze_capsule_between2(put.vec(a, "a", d), put.vec(b, "b", d), put.real(radius, "radius")))


def capsule_between3(a: values.VecLike, b: values.VecLike, radius: float) -> Shape:
    """Everything within a radius of the segment from a to b."""
    d = 3
    return Shape._adopt(c.graze_capsule_between3(put.vec(a, "a", d), put.vec(b, "b", d), put.real(radius, "radius")))


def plane2(normal: values.VecLike) -> Shape:
    """The solid half-space behind a plane through the origin."""
    d = 2
    return Shape._adopt(c.graze_plane2(put.vec(normal, "normal", d)))


def plane3(normal: values.VecLike) -> Shape:
    """The solid half-space behind a plane through the origin."""
    d = 3
    return Shape._adopt(c.graze_plane3(put.vec(normal, "normal", d)))


def touches(a: values.Placed, b: values.Placed) -> bool:
    """Whether two shapes touch or overlap."""
    d = put.dimension_of(a)
    touches = ctypes.c_bool()
    check(c.graze_touches(put.placed(a, "a", d), put.placed(b, "b", d), touches))
    return bool(touches.value)


def relation(a: values.Placed, b: values.Placed) -> enums.Relation:
    """Exact for circles, spheres and unrotated boxes; for other shapes, touching means within rounding error."""
    d = put.dimension_of(a)
    relation = ctypes.c_int32()
    check(c.graze_relation(put.placed(a, "a", d), put.placed(b, "b", d), relation))
    return enums.Relation(relation.value)


def contact(a: values.Placed, b: values.Placed, max_distance: float = math.inf) -> answers.Contact | None:
    """The signed distance, with normal and points; None if it exceeds `max_distance`."""
    d = put.dimension_of(a)
    contact = c.GrazeContact()
    if not check(c.graze_contact(put.placed(a, "a", d), put.placed(b, "b", d), put.limit(max_distance, "max_distance"), contact)):
        return None
    return answers.contact(contact, d)


def manifold(a: values.Placed, b: values.Placed, margin: float = 0) -> answers.Manifold | None:
    """The manifold of the deepest or closest pair of pieces; None unless they are within `margin`."""
    d = put.dimension_of(a)
    manifold = c.GrazeManifold()
    if not check(c.graze_manifold(put.placed(a, "a", d), put.placed(b, "b", d), put.real(margin, "margin"), manifold)):
        return None
    return answers.manifold(manifold, d)


def manifolds(a: values.Placed, b: values.Placed, margin: float = 0) -> list[answers.Manifold]:
    """A manifold for each pair of pieces within `margin`."""
    d = put.dimension_of(a)
    return [answers.manifold(item, d) for item in listed(c.GrazeManifold, c.graze_manifolds, put.placed(a, "a", d), put.placed(b, "b", d), put.real(margin, "margin"))]


def closest_point(shape: values.Placed, point: values.VecLike) -> answers.ClosestPoint:
    """The point of the surface that is closest to `point`."""
    d = put.dimension_of(shape)
    closest = c.GrazeClosestPoint()
    check(c.graze_closest_point(put.placed(shape, "shape", d), put.vec(point, "point", d), closest))
    return answers.closest_point(closest, d)


def raycast(ray: values.Ray, target: values.Placed) -> answers.RayHit | None:
    """The first hit, or None."""
    d = put.dimension_of(target)
    hit = c.GrazeRayHit()
    if not check(c.graze_raycast(put.ray(ray, "ray", d), put.placed(target, "target", d), hit)):
        return None
    return answers.ray_hit(hit, d)


def raycast_all(ray: values.Ray, target: values.Placed) -> list[answers.RayHit]:
    """Every crossing, nearest first."""
    d = put.dimension_of(target)
    return [answers.ray_hit(item, d) for item in listed(c.GrazeRayHit, c.graze_raycast_all, put.ray(ray, "ray", d), put.placed(target, "target", d))]


def sweep(a: values.Placed, translation: values.VecLike, b: values.Placed) -> answers.SweepHit | None:
    """Where a moving `a` first presses into `b`, or None."""
    d = put.dimension_of(a)
    hit = c.GrazeSweepHit()
    if not check(c.graze_sweep(put.placed(a, "a", d), put.vec(translation, "translation", d), put.placed(b, "b", d), hit)):
        return None
    return answers.sweep_hit(hit, d)


def time_of_impact(a: values.Placed, move_a: values.Move, b: values.Placed, move_b: values.Move) -> answers.SweepHit:
    """A sweep in which both shapes move and turn."""
    d = put.dimension_of(a)
    hit = c.GrazeSweepHit()
    check(c.graze_time_of_impact(put.placed(a, "a", d), put.move(move_a, "move_a", d), put.placed(b, "b", d), put.move(move_b, "move_b", d), hit))
    return answers.sweep_hit(hit, d)


def aabb_relation2(a: values.Aabb, b: values.Aabb) -> enums.Relation:
    """They need no shape, and are exact on their 32-bit inputs. For circles, leave z at 0."""
    d = 2
    return enums.Relation(c.graze_aabb_relation2(put.aabb(a, "a", d), put.aabb(b, "b", d)))


def aabb_relation3(a: values.Aabb, b: values.Aabb) -> enums.Relation:
    """They need no shape, and are exact on their 32-bit inputs. For circles, leave z at 0."""
    d = 3
    return enums.Relation(c.graze_aabb_relation3(put.aabb(a, "a", d), put.aabb(b, "b", d)))


def ball_relation(a: values.Ball, b: values.Ball) -> enums.Relation:
    """They need no shape, and are exact on their 32-bit inputs. For circles, leave z at 0."""
    d = put.dimension_of(a)
    return enums.Relation(c.graze_ball_relation(put.ball(a, "a", d), put.ball(b, "b", d)))


def collision_point(a: values.Ball, b: values.Ball) -> values.Vec:
    """The point that divides the line of centres as the radii do."""
    d = put.dimension_of(a)
    return read.vec(c.graze_collision_point(put.ball(a, "a", d), put.ball(b, "b", d)), d)


def octant(a: values.Ball, b: values.Ball) -> int:
    """The octant of circle `a` in which `b` lies: 1 to 8 from +x towards +y, and 0 for equal centres."""
    d = 2
    return int(c.graze_octant(put.ball(a, "a", d), put.ball(b, "b", d)))


def memory_in_use() -> int:
    """The bytes that those hold in the whole process."""
    return int(c.graze_memory_in_use())


def triangles(shape: values.Placed, region: values.Aabb | None = None, segments: int = 16) -> list[answers.Face]:
    """The triangles of a shape, in order of piece, with `segments` (4 to 4096) in a full circle. `region` is null, or a
    box that they must meet; a plane needs one. /"""
    d = put.dimension_of(shape)
    return [answers.face(item, d) for item in listed(c.GrazeFace, c.graze_triangles, put.placed(shape, "shape", d), None if region is None else ctypes.pointer(put.aabb(region, "region", d)), put.int32(segments, "segments"))]
