"""Made from the C headers by `./dev bindings`. Change those, not this."""

from __future__ import annotations

import ctypes
import math
from collections.abc import Iterable
from typing import Unpack
from graze import native as c
from graze import _put as put
from graze import _read as read
from graze import _values as values
from graze._generated import answers
from graze._generated import definitions
from graze._generated import enums
from graze._status import check
from graze._status import listed
from graze._filter import Filter
from graze._filter import filter_of
from graze._checkpoint import Checkpoint
from graze._owned import Owned
from graze._shape import Shape


class WorldCalls(Owned):
    dimension: int

    def step_count(self) -> int:
        """How many steps it has taken."""
        steps = ctypes.c_uint32()
        check(c.graze_world_step_count(self._address, steps))
        return int(steps.value)

    def stats(self) -> answers.WorldStats:
        """Counts for a profiler or an overlay."""
        d = self.dimension
        stats = c.GrazeWorldStats()
        check(c.graze_world_stats(self._address, stats))
        return answers.world_stats(stats, d)

    def up(self) -> values.Vec:
        """As in its definition, or in what it was restored from, with a length of 1."""
        d = self.dimension
        up = c.GrazeVec()
        check(c.graze_world_up(self._address, up))
        return read.vec(up, d)

    def unit(self) -> float:
        """Length units per metre."""
        unit = ctypes.c_float()
        check(c.graze_world_unit(self._address, unit))
        return float(unit.value)

    def gravity(self) -> values.Vec:
        """The acceleration of dynamic bodies and characters."""
        d = self.dimension
        gravity = c.GrazeVec()
        check(c.graze_world_gravity(self._address, gravity))
        return read.vec(gravity, d)

    def set_gravity(self, gravity: values.VecLike) -> None:
        """It leaves `up` as it is."""
        d = self.dimension
        check(c.graze_world_set_gravity(self._address, put.vec(gravity, "gravity", d)))

    def shift_origin(self, origin: values.VecLike) -> None:
        """Makes `origin` the new origin: it is taken from every position."""
        d = self.dimension
        check(c.graze_world_shift_origin(self._address, put.vec(origin, "origin", d)))

    def layer(self, name: str) -> values.Layer:
        """The layer of this name, made on first use. A new layer meets all layers."""
        layer = ctypes.c_uint32()
        check(c.graze_world_layer(self._address, put.text(name, "name"), layer))
        return values.Layer(layer.value)

    def layer_name(self, layer: values.Layer) -> str:
        start, length = ctypes.c_char_p(), ctypes.c_size_t()
        check(c.graze_world_layer_name(self._address, put.uint32(layer, "layer"), start, length))
        return read.text(start, length.value)

    def ignore_layers(self, a: values.Layer, b: values.Layer, ignored: bool = True) -> None:
        """Makes two layers pass through each other with no events; or, with false, meet again."""
        check(c.graze_world_ignore_layers(self._address, put.uint32(a, "a"), put.uint32(b, "b"), put.flag(ignored, "ignored")))

    def ignore_bodies(self, a: values.Body, b: values.Body, ignored: bool = True) -> None:
        """The same for two bodies."""
        check(c.graze_world_ignore_bodies(self._address, put.uint64(a, "a"), put.uint64(b, "b"), put.flag(ignored, "ignored")))

    def ignores_layers(self, a: values.Layer, b: values.Layer) -> bool:
        """What has been set for two layers."""
        ignored = ctypes.c_bool()
        check(c.graze_world_ignores_layers(self._address, put.uint32(a, "a"), put.uint32(b, "b"), ignored))
        return bool(ignored.value)

    def ignores_bodies(self, a: values.Body, b: values.Body) -> bool:
        """The same for two bodies."""
        ignored = ctypes.c_bool()
        check(c.graze_world_ignores_bodies(self._address, put.uint64(a, "a"), put.uint64(b, "b"), ignored))
        return bool(ignored.value)

    def remove(self, body: values.Body) -> None:
        """The exits that this causes come with the next step."""
        check(c.graze_world_remove(self._address, put.uint64(body, "body")))

    def find(self, name: str) -> values.Body | None:
        """The body of this name, or None."""
        body = ctypes.c_uint64()
        if not check(c.graze_world_find(self._address, put.text(name, "name"), body)):
            return None
        return values.Body(body.value)

    def body_count(self) -> int:
        """With disabled bodies."""
        count = ctypes.c_size_t()
        check(c.graze_world_body_count(self._address, count))
        return int(count.value)

    def bodies(self) -> list[values.Body]:
        """Every body, in order of index."""
        return [values.Body(item) for item in listed(ctypes.c_uint64, c.graze_world_bodies, self._address)]

    def position(self, body: values.Body) -> values.Vec:
        """What it is now; see BodyDef."""
        d = self.dimension
        position = c.GrazeVec()
        check(c.graze_world_position(self._address, put.uint64(body, "body"), position))
        return read.vec(position, d)

    def rotation(self, body: values.Body) -> values.Rotation:
        """What it is now; see BodyDef."""
        d = self.dimension
        rotation = c.GrazeRotation()
        check(c.graze_world_rotation(self._address, put.uint64(body, "body"), rotation))
        return read.rotation(rotation, d)

    def pose(self, body: values.Body) -> values.Pose:
        """What it is now; see BodyDef."""
        d = self.dimension
        pose = c.GrazePose()
        check(c.graze_world_pose(self._address, put.uint64(body, "body"), pose))
        return read.pose(pose, d)

    def velocity(self, body: values.Body) -> values.Vec:
        """What it is now; see BodyDef."""
        d = self.dimension
        velocity = c.GrazeVec()
        check(c.graze_world_velocity(self._address, put.uint64(body, "body"), velocity))
        return read.vec(velocity, d)

    def angular_velocity(self, body: values.Body) -> values.Turn:
        """What it is now; see BodyDef."""
        d = self.dimension
        velocity = c.GrazeVec()
        check(c.graze_world_angular_velocity(self._address, put.uint64(body, "body"), velocity))
        return read.turn(velocity, d)

    def shape(self, body: values.Body) -> Shape:
        """A copy of its shape."""
        shape = ctypes.c_void_p()
        check(c.graze_world_shape(self._address, put.uint64(body, "body"), shape))
        return Shape._adopt(shape.value)

    def bounds(self, body: values.Body) -> values.Aabb:
        """What it is now; see BodyDef."""
        d = self.dimension
        bounds = c.GrazeAabb()
        check(c.graze_world_bounds(self._address, put.uint64(body, "body"), bounds))
        return read.aabb(bounds, d)

    def motion(self, body: values.Body) -> enums.Motion:
        """What it is now; see BodyDef."""
        motion = ctypes.c_int32()
        check(c.graze_world_motion(self._address, put.uint64(body, "body"), motion))
        return enums.Motion(motion.value)

    def layer_of(self, body: values.Body) -> values.Layer:
        """What it is now; see BodyDef."""
        layer = ctypes.c_uint32()
        check(c.graze_world_layer_of(self._address, put.uint64(body, "body"), layer))
        return values.Layer(layer.value)

    def mass(self, body: values.Body) -> float:
        """What it is now; see BodyDef."""
        mass = ctypes.c_float()
        check(c.graze_world_mass(self._address, put.uint64(body, "body"), mass))
        return float(mass.value)

    def gravity_scale(self, body: values.Body) -> float:
        """What it is now; see BodyDef."""
        gravity_scale = ctypes.c_float()
        check(c.graze_world_gravity_scale(self._address, put.uint64(body, "body"), gravity_scale))
        return float(gravity_scale.value)

    def bounce(self, body: values.Body) -> float:
        """What it is now; see BodyDef."""
        bounce = ctypes.c_float()
        check(c.graze_world_bounce(self._address, put.uint64(body, "body"), bounce))
        return float(bounce.value)

    def friction(self, body: values.Body) -> float:
        """What it is now; see BodyDef."""
        friction = ctypes.c_float()
        check(c.graze_world_friction(self._address, put.uint64(body, "body"), friction))
        return float(friction.value)

    def is_rotation_locked(self, body: values.Body) -> bool:
        """What it is now; see BodyDef."""
        locked = ctypes.c_bool()
        check(c.graze_world_is_rotation_locked(self._address, put.uint64(body, "body"), locked))
        return bool(locked.value)

    def locked_axes(self, body: values.Body) -> enums.Axes:
        """What it is now; see BodyDef."""
        axes = ctypes.c_uint8()
        check(c.graze_world_locked_axes(self._address, put.uint64(body, "body"), axes))
        return enums.Axes(axes.value)

    def center_of_mass(self, body: values.Body) -> values.Vec:
        """What it is now; see BodyDef."""
        d = self.dimension
        center = c.GrazeVec()
        check(c.graze_world_center_of_mass(self._address, put.uint64(body, "body"), center))
        return read.vec(center, d)

    def inertia(self, body: values.Body) -> values.Turn:
        """What it is now; see BodyDef."""
        d = self.dimension
        inertia = c.GrazeVec()
        check(c.graze_world_inertia(self._address, put.uint64(body, "body"), inertia))
        return read.turn(inertia, d)

    def linear_damping(self, body: values.Body) -> float:
        """What it is now; see BodyDef."""
        damping = ctypes.c_float()
        check(c.graze_world_linear_damping(self._address, put.uint64(body, "body"), damping))
        return float(damping.value)

    def angular_damping(self, body: values.Body) -> float:
        """What it is now; see BodyDef."""
        damping = ctypes.c_float()
        check(c.graze_world_angular_damping(self._address, put.uint64(body, "body"), damping))
        return float(damping.value)

    def rolling_resistance(self, body: values.Body) -> float:
        """What it is now; see BodyDef."""
        resistance = ctypes.c_float()
        check(c.graze_world_rolling_resistance(self._address, put.uint64(body, "body"), resistance))
        return float(resistance.value)

    def surface_velocity(self, body: values.Body) -> values.Vec:
        """What it is now; see BodyDef."""
        d = self.dimension
        velocity = c.GrazeVec()
        check(c.graze_world_surface_velocity(self._address, put.uint64(body, "body"), velocity))
        return read.vec(velocity, d)

    def user(self, body: values.Body) -> int:
        """What it is now; see BodyDef."""
        user = ctypes.c_uint64()
        check(c.graze_world_user(self._address, put.uint64(body, "body"), user))
        return int(user.value)

    def name(self, body: values.Body) -> str:
        start, length = ctypes.c_char_p(), ctypes.c_size_t()
        check(c.graze_world_name(self._address, put.uint64(body, "body"), start, length))
        return read.text(start, length.value)

    def is_trigger(self, body: values.Body) -> bool:
        """What it is now; see BodyDef."""
        trigger = ctypes.c_bool()
        check(c.graze_world_is_trigger(self._address, put.uint64(body, "body"), trigger))
        return bool(trigger.value)

    def is_one_way(self, body: values.Body) -> bool:
        """What it is now; see BodyDef."""
        one_way = ctypes.c_bool()
        check(c.graze_world_is_one_way(self._address, put.uint64(body, "body"), one_way))
        return bool(one_way.value)

    def is_enabled(self, body: values.Body) -> bool:
        """What it is now; see BodyDef."""
        enabled = ctypes.c_bool()
        check(c.graze_world_is_enabled(self._address, put.uint64(body, "body"), enabled))
        return bool(enabled.value)

    def is_asleep(self, body: values.Body) -> bool:
        """What it is now; see BodyDef."""
        asleep = ctypes.c_bool()
        check(c.graze_world_is_asleep(self._address, put.uint64(body, "body"), asleep))
        return bool(asleep.value)

    def vetoes(self, body: values.Body) -> bool:
        """What it is now; see BodyDef."""
        vetoes = ctypes.c_bool()
        check(c.graze_world_vetoes(self._address, put.uint64(body, "body"), vetoes))
        return bool(vetoes.value)

    def set_position(self, body: values.Body, position: values.VecLike) -> None:
        """Nothing on the way is met."""
        d = self.dimension
        check(c.graze_world_set_position(self._address, put.uint64(body, "body"), put.vec(position, "position", d)))

    def set_rotation(self, body: values.Body, rotation: values.RotationLike) -> None:
        """Nothing on the way is met."""
        d = self.dimension
        check(c.graze_world_set_rotation(self._address, put.uint64(body, "body"), put.rotation(rotation, "rotation", d)))

    def set_pose(self, body: values.Body, pose: values.Pose) -> None:
        """Nothing on the way is met."""
        d = self.dimension
        check(c.graze_world_set_pose(self._address, put.uint64(body, "body"), put.pose(pose, "pose", d)))

    def move_to(self, body: values.Body, position: values.VecLike) -> None:
        """Has the next step sweep a kinematic body there, pushing and carrying what it meets."""
        d = self.dimension
        check(c.graze_world_move_to(self._address, put.uint64(body, "body"), put.vec(position, "position", d)))

    def move_to_pose(self, body: values.Body, pose: values.Pose) -> None:
        """The same, turning it on the way."""
        d = self.dimension
        check(c.graze_world_move_to_pose(self._address, put.uint64(body, "body"), put.pose(pose, "pose", d)))

    def move_parts_to(self, body: values.Body, poses: Iterable[values.Pose]) -> None:
        """The same for each part of a kinematic compound, with a pose in the compound's frame."""
        d = self.dimension
        check(c.graze_world_move_parts_to(self._address, put.uint64(body, "body"), *put.poses(poses, "poses", d)))

    def set_velocity(self, body: values.Body, velocity: values.VecLike) -> None:
        """See BodyDef, and the edits of shapes."""
        d = self.dimension
        check(c.graze_world_set_velocity(self._address, put.uint64(body, "body"), put.vec(velocity, "velocity", d)))

    def set_angular_velocity(self, body: values.Body, velocity: values.TurnLike) -> None:
        """See BodyDef, and the edits of shapes."""
        d = self.dimension
        check(c.graze_world_set_angular_velocity(self._address, put.uint64(body, "body"), put.turn(velocity, "velocity", d)))

    def set_shape(self, body: values.Body, shape: Shape) -> None:
        """See BodyDef, and the edits of shapes."""
        check(c.graze_world_set_shape(self._address, put.uint64(body, "body"), put.address(shape, "shape", "Shape")))

    def set_motion(self, body: values.Body, motion: enums.Motion) -> None:
        """See BodyDef, and the edits of shapes."""
        check(c.graze_world_set_motion(self._address, put.uint64(body, "body"), put.int32(motion, "motion")))

    def set_layer(self, body: values.Body, layer: values.Layer) -> None:
        """See BodyDef, and the edits of shapes."""
        check(c.graze_world_set_layer(self._address, put.uint64(body, "body"), put.uint32(layer, "layer")))

    def set_trigger(self, body: values.Body, trigger: bool) -> None:
        """See BodyDef, and the edits of shapes."""
        check(c.graze_world_set_trigger(self._address, put.uint64(body, "body"), put.flag(trigger, "trigger")))

    def set_one_way(self, body: values.Body, one_way: bool) -> None:
        """See BodyDef, and the edits of shapes."""
        check(c.graze_world_set_one_way(self._address, put.uint64(body, "body"), put.flag(one_way, "one_way")))

    def set_enabled(self, body: values.Body, enabled: bool) -> None:
        """See BodyDef, and the edits of shapes."""
        check(c.graze_world_set_enabled(self._address, put.uint64(body, "body"), put.flag(enabled, "enabled")))

    def set_vetoes(self, body: values.Body, vetoes: bool) -> None:
        """See BodyDef, and the edits of shapes."""
        check(c.graze_world_set_vetoes(self._address, put.uint64(body, "body"), put.flag(vetoes, "vetoes")))

    def set_mass(self, body: values.Body, mass: float) -> None:
        """See BodyDef, and the edits of shapes."""
        check(c.graze_world_set_mass(self._address, put.uint64(body, "body"), put.real(mass, "mass")))

    def set_gravity_scale(self, body: values.Body, gravity_scale: float) -> None:
        """See BodyDef, and the edits of shapes."""
        check(c.graze_world_set_gravity_scale(self._address, put.uint64(body, "body"), put.real(gravity_scale, "gravity_scale")))

    def set_bounce(self, body: values.Body, bounce: float) -> None:
        """See BodyDef, and the edits of shapes."""
        check(c.graze_world_set_bounce(self._address, put.uint64(body, "body"), put.real(bounce, "bounce")))

    def set_friction(self, body: values.Body, friction: float) -> None:
        """See BodyDef, and the edits of shapes."""
        check(c.graze_world_set_friction(self._address, put.uint64(body, "body"), put.real(friction, "friction")))

    def set_lock_rotation(self, body: values.Body, locked: bool) -> None:
        """See BodyDef, and the edits of shapes."""
        check(c.graze_world_set_lock_rotation(self._address, put.uint64(body, "body"), put.flag(locked, "locked")))

    def set_lock_axes(self, body: values.Body, axes: enums.Axes) -> None:
        """See BodyDef, and the edits of shapes."""
        check(c.graze_world_set_lock_axes(self._address, put.uint64(body, "body"), put.uint8(axes, "axes")))

    def set_center_of_mass(self, body: values.Body, center: values.VecLike | None) -> None:
        """None goes back to that of its shape."""
        d = self.dimension
        check(c.graze_world_set_center_of_mass(self._address, put.uint64(body, "body"), None if center is None else ctypes.pointer(put.vec(center, "center", d))))

    def set_inertia(self, body: values.Body, inertia: values.TurnLike | None) -> None:
        """None goes back to that of its shape."""
        d = self.dimension
        check(c.graze_world_set_inertia(self._address, put.uint64(body, "body"), None if inertia is None else ctypes.pointer(put.turn(inertia, "inertia", d))))

    def set_linear_damping(self, body: values.Body, damping: float) -> None:
        """See BodyDef, and the edits of shapes."""
        check(c.graze_world_set_linear_damping(self._address, put.uint64(body, "body"), put.real(damping, "damping")))

    def set_angular_damping(self, body: values.Body, damping: float) -> None:
        """See BodyDef, and the edits of shapes."""
        check(c.graze_world_set_angular_damping(self._address, put.uint64(body, "body"), put.real(damping, "damping")))

    def set_rolling_resistance(self, body: values.Body, resistance: float) -> None:
        """See BodyDef, and the edits of shapes."""
        check(c.graze_world_set_rolling_resistance(self._address, put.uint64(body, "body"), put.real(resistance, "resistance")))

    def set_surface_velocity(self, body: values.Body, velocity: values.VecLike) -> None:
        """See BodyDef, and the edits of shapes."""
        d = self.dimension
        check(c.graze_world_set_surface_velocity(self._address, put.uint64(body, "body"), put.vec(velocity, "velocity", d)))

    def set_user(self, body: values.Body, user: int) -> None:
        """See BodyDef, and the edits of shapes."""
        check(c.graze_world_set_user(self._address, put.uint64(body, "body"), put.uint64(user, "user")))

    def wake(self, body: values.Body) -> None:
        """Ends its sleep. Every change that could move a body does so by itself."""
        check(c.graze_world_wake(self._address, put.uint64(body, "body")))

    def set_tile(self, body: values.Body, column: int, row: int, kind: int) -> None:
        """See BodyDef, and the edits of shapes."""
        check(c.graze_world_set_tile(self._address, put.uint64(body, "body"), put.int32(column, "column"), put.int32(row, "row"), put.uint16(kind, "kind")))

    def set_height(self, body: values.Body, column: int, row: int, height: float) -> None:
        """See BodyDef, and the edits of shapes."""
        check(c.graze_world_set_height(self._address, put.uint64(body, "body"), put.int32(column, "column"), put.int32(row, "row"), put.real(height, "height")))

    def set_part_poses(self, body: values.Body, poses: Iterable[values.Pose]) -> None:
        """See BodyDef, and the edits of shapes."""
        d = self.dimension
        check(c.graze_world_set_part_poses(self._address, put.uint64(body, "body"), *put.poses(poses, "poses", d)))

    def set_hole(self, body: values.Body, column: int, row: int, hole: bool) -> None:
        """See BodyDef, and the edits of shapes."""
        check(c.graze_world_set_hole(self._address, put.uint64(body, "body"), put.int32(column, "column"), put.int32(row, "row"), put.flag(hole, "hole")))

    def add_part(self, body: values.Body, part: values.Placed) -> int:
        """See BodyDef, and the edits of shapes."""
        d = self.dimension
        number = ctypes.c_uint32()
        check(c.graze_world_add_part(self._address, put.uint64(body, "body"), put.placed(part, "part", d), number))
        return int(number.value)

    def remove_part(self, body: values.Body, part: int) -> None:
        """See BodyDef, and the edits of shapes."""
        check(c.graze_world_remove_part(self._address, put.uint64(body, "body"), put.uint32(part, "part")))

    def set_part_role(self, body: values.Body, part: int, layer: values.Layer, trigger: bool) -> None:
        """See BodyDef, and the edits of shapes."""
        check(c.graze_world_set_part_role(self._address, put.uint64(body, "body"), put.uint32(part, "part"), put.uint32(layer, "layer"), put.flag(trigger, "trigger")))

    def apply_impulse(self, body: values.Body, impulse: values.VecLike) -> None:
        """For a dynamic body: at its centre of mass, at a point of the world, or only in turning. An impulse changes its
        velocities at once. Forces add up, and act throughout the next step that takes time."""
        d = self.dimension
        check(c.graze_world_apply_impulse(self._address, put.uint64(body, "body"), put.vec(impulse, "impulse", d)))

    def apply_impulse_at(self, body: values.Body, impulse: values.VecLike, point: values.VecLike) -> None:
        """For a dynamic body: at its centre of mass, at a point of the world, or only in turning. An impulse changes its
        velocities at once. Forces add up, and act throughout the next step that takes time."""
        d = self.dimension
        check(c.graze_world_apply_impulse_at(self._address, put.uint64(body, "body"), put.vec(impulse, "impulse", d), put.vec(point, "point", d)))

    def apply_angular_impulse(self, body: values.Body, impulse: values.TurnLike) -> None:
        """For a dynamic body: at its centre of mass, at a point of the world, or only in turning. An impulse changes its
        velocities at once. Forces add up, and act throughout the next step that takes time."""
        d = self.dimension
        check(c.graze_world_apply_angular_impulse(self._address, put.uint64(body, "body"), put.turn(impulse, "impulse", d)))

    def apply_force(self, body: values.Body, force: values.VecLike) -> None:
        """For a dynamic body: at its centre of mass, at a point of the world, or only in turning. An impulse changes its
        velocities at once. Forces add up, and act throughout the next step that takes time."""
        d = self.dimension
        check(c.graze_world_apply_force(self._address, put.uint64(body, "body"), put.vec(force, "force", d)))

    def apply_force_at(self, body: values.Body, force: values.VecLike, point: values.VecLike) -> None:
        """For a dynamic body: at its centre of mass, at a point of the world, or only in turning. An impulse changes its
        velocities at once. Forces add up, and act throughout the next step that takes time."""
        d = self.dimension
        check(c.graze_world_apply_force_at(self._address, put.uint64(body, "body"), put.vec(force, "force", d), put.vec(point, "point", d)))

    def apply_torque(self, body: values.Body, torque: values.TurnLike) -> None:
        """For a dynamic body: at its centre of mass, at a point of the world, or only in turning. An impulse changes its
        velocities at once. Forces add up, and act throughout the next step that takes time."""
        d = self.dimension
        check(c.graze_world_apply_torque(self._address, put.uint64(body, "body"), put.turn(torque, "torque", d)))

    def set_walk(self, character: values.Body, walk: values.VecLike) -> None:
        """Sets the velocity at which it wants to walk, and has the step move the character from now on."""
        d = self.dimension
        check(c.graze_world_set_walk(self._address, put.uint64(character, "character"), put.vec(walk, "walk", d)))

    def walk(self, character: values.Body) -> values.Vec:
        """What `set_walk` or the definition last gave it."""
        d = self.dimension
        walk = c.GrazeVec()
        check(c.graze_world_walk(self._address, put.uint64(character, "character"), walk))
        return read.vec(walk, d)

    def move(self, character: values.Body, walk: values.VecLike, dt: float) -> answers.CharacterState:
        """Moves one character now, as a step of `dt` would. From then on the step leaves it alone."""
        d = self.dimension
        state = c.GrazeCharacterState()
        check(c.graze_world_move(self._address, put.uint64(character, "character"), put.vec(walk, "walk", d), put.real(dt, "dt"), state))
        return answers.character_state(state, d)

    def character(self, character: values.Body) -> answers.CharacterState:
        """What its last move met, by the step or by hand."""
        d = self.dimension
        state = c.GrazeCharacterState()
        check(c.graze_world_character(self._address, put.uint64(character, "character"), state))
        return answers.character_state(state, d)

    def character_touches(self, character: values.Body) -> answers.CharacterTouches:
        """The rest of that."""
        d = self.dimension
        touches = c.GrazeCharacterTouches()
        check(c.graze_world_character_touches(self._address, put.uint64(character, "character"), touches))
        return answers.character_touches(touches, d)

    def set_character(self, character: values.Body, def_: definitions.CharacterDef) -> None:
        """Changes how it walks."""
        d = self.dimension
        check(c.graze_world_set_character(self._address, put.uint64(character, "character"), ctypes.pointer(definitions.character_def(def_, d))))

    def resize(self, character: values.Body, shape: Shape) -> bool:
        """Crouches or stands up: a new shape with the feet where they are. `resized` is false where there is no room."""
        resized = ctypes.c_bool()
        check(c.graze_world_resize(self._address, put.uint64(character, "character"), put.address(shape, "shape", "Shape"), resized))
        return bool(resized.value)

    def drop_through(self, character: values.Body) -> None:
        """Lets the character fall through the one-way platform that it stands on."""
        check(c.graze_world_drop_through(self._address, put.uint64(character, "character")))

    def inside(self, trigger: values.Body) -> list[values.Body]:
        """The bodies inside a trigger, or inside any trigger part of a body."""
        return [values.Body(item) for item in listed(ctypes.c_uint64, c.graze_world_inside, self._address, put.uint64(trigger, "trigger"))]

    def contacts(self, body: values.Body) -> list[answers.Contact]:
        """A body's solid contacts, with that body as `a`."""
        d = self.dimension
        return [answers.contact(item, d) for item in listed(c.GrazeContact, c.graze_world_contacts, self._address, put.uint64(body, "body"))]

    def all_contacts(self) -> list[answers.Contact]:
        """Every solid contact in the world."""
        d = self.dimension
        return [answers.contact(item, d) for item in listed(c.GrazeContact, c.graze_world_all_contacts, self._address)]

    def moved(self) -> list[answers.MovedBody]:
        """The bodies that the last step moved or turned."""
        d = self.dimension
        return [answers.moved_body(item, d) for item in listed(c.GrazeMovedBody, c.graze_world_moved, self._address)]

    def remove_bodies(self, bodies: Iterable[values.Body]) -> None:
        """Removes every one of these, or none."""
        d = self.dimension
        check(c.graze_world_remove_bodies(self._address, *put.bodies(bodies, "bodies", d)))

    def reserve(self, bodies: int) -> None:
        """Makes room for this many bodies at once."""
        check(c.graze_world_reserve(self._address, put.size(bodies, "bodies")))

    def hash(self) -> int:
        """A hash of the state, for spotting a desync. Compare only hashes from one release of graze."""
        hash = ctypes.c_uint64()
        check(c.graze_world_hash(self._address, hash))
        return int(hash.value)

    def restore(self, checkpoint: Checkpoint) -> None:
        """The same calls from here on give what they gave after the save. Drop the handles of bodies added since."""
        check(c.graze_world_restore(self._address, put.address(checkpoint, "checkpoint", "Checkpoint")))

    def keep_history(self, layers: values.Layers, ticks: int) -> None:
        """Starts an empty history of the bodies on `layers`, which holds the last `ticks` records; 0 keeps none."""
        check(c.graze_world_keep_history(self._address, put.layers(layers, "layers"), put.int32(ticks, "ticks")))

    def record(self, tick: int) -> None:
        """Records the present as `tick`, in place of any records of that tick or later."""
        check(c.graze_world_record(self._address, put.int64(tick, "tick")))

    def recorded_ticks(self) -> tuple[float, float] | None:
        """The ticks that can be asked about, both included, or None."""
        oldest = ctypes.c_double()
        newest = ctypes.c_double()
        if not check(c.graze_world_recorded_ticks(self._address, oldest, newest)):
            return None
        return float(oldest.value), float(newest.value)

    def placed_at(self, tick: float, body: values.Body) -> tuple[values.Pose, Shape] | None:
        """A body as queries at `tick` see it, or None if they cannot."""
        d = self.dimension
        pose = c.GrazePose()
        shape = ctypes.c_void_p()
        if not check(c.graze_world_placed_at(self._address, put.real(tick, "tick"), put.uint64(body, "body"), pose, shape)):
            return None
        return read.pose(pose, d), Shape._adopt(shape.value)

    def raycast(self, ray: values.Ray, **only: Unpack[Filter]) -> answers.RayHit | None:
        """The closest hit, or None."""
        d = self.dimension
        hit = c.GrazeRayHit()
        if not check(c.graze_world_raycast(self._address, put.ray(ray, "ray", d), filter_of(only), hit)):
            return None
        return answers.ray_hit(hit, d)

    def raycast_any(self, ray: values.Ray, **only: Unpack[Filter]) -> bool:
        """Whether the ray hits anything: the quickest test of a line of sight."""
        d = self.dimension
        hits = ctypes.c_bool()
        check(c.graze_world_raycast_any(self._address, put.ray(ray, "ray", d), filter_of(only), hits))
        return bool(hits.value)

    def raycast_all(self, ray: values.Ray, **only: Unpack[Filter]) -> list[answers.RayHit]:
        """Every crossing, nearest first."""
        d = self.dimension
        return [answers.ray_hit(item, d) for item in listed(c.GrazeRayHit, c.graze_world_raycast_all, self._address, put.ray(ray, "ray", d), filter_of(only))]

    def sweep(self, shape: values.Placed, translation: values.VecLike, **only: Unpack[Filter]) -> answers.SweepHit | None:
        """The first body that a moving shape presses into, or None."""
        d = self.dimension
        hit = c.GrazeSweepHit()
        if not check(c.graze_world_sweep(self._address, put.placed(shape, "shape", d), put.vec(translation, "translation", d), filter_of(only), hit)):
            return None
        return answers.sweep_hit(hit, d)

    def time_of_impact(self, shape: values.Placed, move: values.Move, **only: Unpack[Filter]) -> answers.SweepHit:
        """A sweep in which the shape also turns."""
        d = self.dimension
        hit = c.GrazeSweepHit()
        check(c.graze_world_time_of_impact(self._address, put.placed(shape, "shape", d), put.move(move, "move", d), filter_of(only), hit))
        return answers.sweep_hit(hit, d)

    def sweep_all(self, shape: values.Placed, move: values.Move, **only: Unpack[Filter]) -> list[answers.SweepHit]:
        """The first hit on each body, and on each part of a compound, in order."""
        d = self.dimension
        return [answers.sweep_hit(item, d) for item in listed(c.GrazeSweepHit, c.graze_world_sweep_all, self._address, put.placed(shape, "shape", d), put.move(move, "move", d), filter_of(only))]

    def overlap_contacts(self, shape: values.Placed, margin: float = 0, **only: Unpack[Filter]) -> list[answers.Contact]:
        """A contact for each piece within `margin` of a shape, in order of body and piece. The shape is `a`."""
        d = self.dimension
        return [answers.contact(item, d) for item in listed(c.GrazeContact, c.graze_world_overlap_contacts, self._address, put.placed(shape, "shape", d), put.real(margin, "margin"), filter_of(only))]

    def triangles(self, box: values.Aabb, segments: int = 16, **only: Unpack[Filter]) -> list[answers.Face]:
        """The triangles that meet a box, in order of body and piece. `segments` is as for `triangles`."""
        d = self.dimension
        return [answers.face(item, d) for item in listed(c.GrazeFace, c.graze_world_triangles, self._address, put.aabb(box, "box", d), put.int32(segments, "segments"), filter_of(only))]

    def overlap(self, shape: values.Placed, **only: Unpack[Filter]) -> list[values.Body]:
        """The bodies that touch or overlap something, in order of index."""
        d = self.dimension
        return [values.Body(item) for item in listed(ctypes.c_uint64, c.graze_world_overlap, self._address, put.placed(shape, "shape", d), filter_of(only))]

    def overlap_box(self, box: values.Aabb, **only: Unpack[Filter]) -> list[values.Body]:
        """The bodies that touch or overlap something, in order of index."""
        d = self.dimension
        return [values.Body(item) for item in listed(ctypes.c_uint64, c.graze_world_overlap_box, self._address, put.aabb(box, "box", d), filter_of(only))]

    def overlap_point(self, point: values.VecLike, **only: Unpack[Filter]) -> list[values.Body]:
        """The bodies that touch or overlap something, in order of index."""
        d = self.dimension
        return [values.Body(item) for item in listed(ctypes.c_uint64, c.graze_world_overlap_point, self._address, put.vec(point, "point", d), filter_of(only))]

    def nearest(self, shape: values.Placed, max_distance: float = math.inf, **only: Unpack[Filter]) -> answers.Contact | None:
        """The nearest body to a shape, or None. In the contact the shape is `a`, and the body `b`."""
        d = self.dimension
        contact = c.GrazeContact()
        if not check(c.graze_world_nearest(self._address, put.placed(shape, "shape", d), put.limit(max_distance, "max_distance"), filter_of(only), contact)):
            return None
        return answers.contact(contact, d)

    def closest_point(self, point: values.VecLike, max_distance: float = math.inf, **only: Unpack[Filter]) -> answers.ClosestPoint | None:
        """The nearest body to a point, or None."""
        d = self.dimension
        closest = c.GrazeClosestPoint()
        if not check(c.graze_world_closest_point(self._address, put.vec(point, "point", d), put.limit(max_distance, "max_distance"), filter_of(only), closest)):
            return None
        return answers.closest_point(closest, d)
