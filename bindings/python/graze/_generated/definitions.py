"""Made from the C headers by `./dev bindings`. Change those, not this."""

from __future__ import annotations

import ctypes
from typing import TypedDict
from graze import native as c
from graze import _put as put
from graze import _values as values
from graze._generated import enums


class WorldDef(TypedDict, total=False):
    """What `create` takes."""

    gravity: values.VecLike
    up: values.VecLike
    """If zero, the axis that `gravity` most opposes; with no gravity, +y."""
    unit: float
    """Length units per metre. It scales the skin and every default length and speed."""
    impact_speed: float
    """Faster hits give an impact event. The default is 1 m/s."""
    sleep: bool
    """Whether resting bodies sleep."""
    threads: int
    """0 is one for each core that it may use. Results do not depend on it."""
    friction_rule: enums.Combine
    """For the friction of a contact."""
    bounce_rule: enums.Combine
    """For the bounce of a contact."""


_WORLD_DEF: put.Fields = {
    "gravity": lambda value, d: put.vec(value, "gravity", d),
    "up": lambda value, d: put.vec(value, "up", d),
    "unit": lambda value, d: put.real(value, "unit"),
    "impact_speed": lambda value, d: put.amount(value, "impact_speed"),
    "sleep": lambda value, d: put.flag(value, "sleep"),
    "threads": lambda value, d: put.int32(value, "threads"),
    "friction_rule": lambda value, d: put.int32(value, "friction_rule"),
    "bounce_rule": lambda value, d: put.int32(value, "bounce_rule"),
}


def world_def(given: object, d: int) -> c.GrazeWorldDef:
    return put.definition(c.GrazeWorldDef(), c.graze_world_def_init, _WORLD_DEF, given, d)


class CharacterDef(TypedDict, total=False):
    """How a character walks."""

    step_height: float
    """The highest step that it climbs. The default is 0.3 m."""
    max_slope_degrees: float
    """The steepest ground that it stands on."""
    snap: float
    """How far down it follows the ground. The default is 0.3 m."""
    strength: float
    """The most force with which it pushes dynamic bodies. The default is 500 N."""
    up: values.VecLike
    """Zero for the world's."""
    keep_ground_velocity: bool
    """Leaving a moving ground adds that ground's velocity to its own."""
    braking: float
    """The speed that a knock-back loses in a second. The default is 30 m/s."""
    corner_correction: float
    """How far it is moved aside to get past a corner that it only clips."""
    floating: enums.Floating
    immovable: bool
    """Dynamic bodies and characters cannot push it, and it has no weight."""


_CHARACTER_DEF: put.Fields = {
    "step_height": lambda value, d: put.amount(value, "step_height"),
    "max_slope_degrees": lambda value, d: put.real(value, "max_slope_degrees"),
    "snap": lambda value, d: put.amount(value, "snap"),
    "strength": lambda value, d: put.amount(value, "strength"),
    "up": lambda value, d: put.vec(value, "up", d),
    "keep_ground_velocity": lambda value, d: put.flag(value, "keep_ground_velocity"),
    "braking": lambda value, d: put.amount(value, "braking"),
    "corner_correction": lambda value, d: put.real(value, "corner_correction"),
    "floating": lambda value, d: put.int32(value, "floating"),
    "immovable": lambda value, d: put.flag(value, "immovable"),
}


def character_def(given: object, d: int) -> c.GrazeCharacterDef:
    return put.definition(c.GrazeCharacterDef(), c.graze_character_def_init, _CHARACTER_DEF, given, d)


class BodyDef(TypedDict, total=False):
    """What `add` takes. Only the shape is required."""

    motion: enums.Motion
    user: int
    """Yours: an entity id or a pointer. Hits and events carry it."""
    position: values.VecLike
    rotation: values.RotationLike
    velocity: values.VecLike
    angular_velocity: values.TurnLike
    walk: values.VecLike
    """The velocity at which a character wants to walk."""
    layer: values.Layer
    mass: float
    gravity_scale: float
    bounce: float
    """The share of closing speed that a hit gives back, 0 to 1. See the world's `bounce_rule`."""
    friction: float
    """Coulomb's coefficient. See the world's `friction_rule`."""
    trigger: bool
    """It only reports: it pushes nothing and nothing pushes it."""
    one_way: bool
    """Solid only from its upper side."""
    enabled: bool
    """A disabled body stays where it is and meets nothing."""
    vetoes: bool
    """Its solid contacts are put to the world's `allow_contact` first."""
    character: CharacterDef
    """None for the defaults."""
    name: str
    """None, or unique in the world. It is copied."""
    lock_rotation: bool
    """Contacts and impulses never turn it."""
    lock_axes: enums.Axes
    """In 3D, the world's axes about which they never turn it."""
    linear_damping: float
    """The rate at which its velocity fades: at 1, to about a third in a second."""
    angular_damping: float
    """The same for its angular velocity."""
    rolling_resistance: float
    """The force that resists rolling, as a share of the load."""
    surface_velocity: values.VecLike
    """In its own frame: it drags along what touches it, as a belt does."""
    center_of_mass: values.VecLike | None
    """In its own frame. None for that of its shape."""
    inertia: values.TurnLike | None
    """About each of its own axes; in 2D, z. None for that of its shape."""


_BODY_DEF: put.Fields = {
    "motion": lambda value, d: put.int32(value, "motion"),
    "user": lambda value, d: put.uint64(value, "user"),
    "position": lambda value, d: put.vec(value, "position", d),
    "rotation": lambda value, d: put.rotation(value, "rotation", d),
    "velocity": lambda value, d: put.vec(value, "velocity", d),
    "angular_velocity": lambda value, d: put.turn(value, "angular_velocity", d),
    "walk": lambda value, d: put.vec(value, "walk", d),
    "layer": lambda value, d: put.uint32(value, "layer"),
    "mass": lambda value, d: put.real(value, "mass"),
    "gravity_scale": lambda value, d: put.real(value, "gravity_scale"),
    "bounce": lambda value, d: put.real(value, "bounce"),
    "friction": lambda value, d: put.real(value, "friction"),
    "trigger": lambda value, d: put.flag(value, "trigger"),
    "one_way": lambda value, d: put.flag(value, "one_way"),
    "enabled": lambda value, d: put.flag(value, "enabled"),
    "vetoes": lambda value, d: put.flag(value, "vetoes"),
    "character": lambda value, d: ctypes.pointer(character_def(value, d)),
    "name": lambda value, d: put.text(value, "name"),
    "lock_rotation": lambda value, d: put.flag(value, "lock_rotation"),
    "lock_axes": lambda value, d: put.uint8(value, "lock_axes"),
    "linear_damping": lambda value, d: put.real(value, "linear_damping"),
    "angular_damping": lambda value, d: put.real(value, "angular_damping"),
    "rolling_resistance": lambda value, d: put.real(value, "rolling_resistance"),
    "surface_velocity": lambda value, d: put.vec(value, "surface_velocity", d),
    "center_of_mass": lambda value, d: None if value is None else ctypes.pointer(put.vec(value, "center_of_mass", d)),
    "inertia": lambda value, d: None if value is None else ctypes.pointer(put.turn(value, "inertia", d)),
}


def body_def(given: object, d: int) -> c.GrazeBodyDef:
    return put.definition(c.GrazeBodyDef(), c.graze_body_def_init, _BODY_DEF, given, d)


class DrawOptions(TypedDict, total=False):
    """What to draw."""

    solids: bool
    triggers: bool
    seams: bool
    contacts: bool
    bounds: bool
    velocities: bool
    disabled: bool
    """Whether disabled bodies are drawn too."""
    segments: int
    """In a full circle, 4 to 4096."""
    layers: values.Layers
    mark_size: float
    """The length of a contact's normal. The default is 0.25 m."""
    plane_size: float
    """The width of the patch that stands for a plane. The default is 40 m."""
    region: values.Aabb | None
    """None, or the box to which lines are cut."""


_DRAW_OPTIONS: put.Fields = {
    "solids": lambda value, d: put.flag(value, "solids"),
    "triggers": lambda value, d: put.flag(value, "triggers"),
    "seams": lambda value, d: put.flag(value, "seams"),
    "contacts": lambda value, d: put.flag(value, "contacts"),
    "bounds": lambda value, d: put.flag(value, "bounds"),
    "velocities": lambda value, d: put.flag(value, "velocities"),
    "disabled": lambda value, d: put.flag(value, "disabled"),
    "segments": lambda value, d: put.int32(value, "segments"),
    "layers": lambda value, d: put.layers(value, "layers"),
    "mark_size": lambda value, d: put.amount(value, "mark_size"),
    "plane_size": lambda value, d: put.amount(value, "plane_size"),
    "region": lambda value, d: None if value is None else ctypes.pointer(put.aabb(value, "region", d)),
}


def draw_options(given: object, d: int) -> c.GrazeDrawOptions:
    return put.definition(c.GrazeDrawOptions(), c.graze_draw_options_init, _DRAW_OPTIONS, given, d)


class Filter(TypedDict, total=False):
    """Which bodies a query may find, and when."""

    triggers: bool
    """Whether triggers count too."""
    layers: values.Layers
    skip_back_faces: bool
    """Takes every hollow mesh, heightfield and chain to be one-sided."""
    skip_inside: bool
    """A ray or a sweep goes on through what it starts in, to the next hit."""


_FILTER: put.Fields = {
    "triggers": lambda value, d: put.flag(value, "triggers"),
    "layers": lambda value, d: put.layers(value, "layers"),
    "skip_back_faces": lambda value, d: put.flag(value, "skip_back_faces"),
    "skip_inside": lambda value, d: put.flag(value, "skip_inside"),
}


def filter(given: object, d: int) -> c.GrazeFilter:
    return put.definition(c.GrazeFilter(), c.graze_filter_init, _FILTER, given, d)
