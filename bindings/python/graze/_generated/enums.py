"""Made from the C headers by `./dev bindings`. Change those, not this."""

from __future__ import annotations

import enum

__all__ = [
    "Status",
    "ShapeKind",
    "Relation",
    "Motion",
    "Axes",
    "Combine",
    "EventKind",
    "Floating",
    "LineKind",
    "PropertyKind",
]


class Status(enum.IntEnum):
    """How a call went. A negative one is a refusal: nothing has changed, and `error`() says why."""

    OK = 0
    NONE = 1
    """There is no answer, as for a ray that hits nothing."""
    TRUNCATED = 2
    """A list has more items than your array holds; the count says how many."""
    ERROR_ARGUMENT = -1
    """A null pointer, an unknown constant, or a struct with a wrong `size`."""
    ERROR_DIMENSION = -2
    """2D and 3D were mixed."""
    ERROR_SHAPE = -3
    """An invalid shape was given."""
    ERROR_BODY = -4
    """A handle is stale, or of no body."""
    ERROR_SNAPSHOT = -5
    """A snapshot is cut, damaged, newer, or does not suit the world."""
    ERROR_VALUE = -6
    """Anything else: a NaN, a negative mass, a tick that is not recorded."""
    ERROR_LEVEL = -7
    """A baked level is cut, damaged or newer."""
    ERROR_BUSY = -8
    """Another thread is in a world that checks for that."""


class ShapeKind(enum.IntEnum):
    """What a shape is."""

    INVALID = 0
    BALL = 1
    """A circle or a sphere."""
    BOX = 2
    CAPSULE = 3
    CYLINDER = 4
    CONVEX = 5
    PLANE = 6
    POLYGON = 7
    CHAIN = 8
    TILES = 9
    MESH = 10
    HEIGHTFIELD = 11
    COMPOUND = 12
    TAPERED_CAPSULE = 13
    TAPERED_CYLINDER = 14
    """Also a cone."""


class Relation(enum.IntEnum):
    """How two shapes lie."""

    SEPARATE = 0
    TOUCHING = 1
    OVERLAPPING = 2


class Motion(enum.IntEnum):
    """What moves a body."""

    FIXED = 0
    """Static: level geometry. It moves only when teleported."""
    KINEMATIC = 1
    """Its velocity, or the game. It pushes others and is never pushed."""
    DYNAMIC = 2
    """Velocity, gravity and solid contacts, which move it and turn it."""
    CHARACTER = 3
    """Its walk, gravity and the ground under it."""


class Axes(enum.IntFlag):
    """Some of the world's axes: these bits, joined with `|`."""

    X = 1
    """The world's x."""
    Y = 2
    """The world's y."""
    Z = 4
    """The world's z."""


class Combine(enum.IntEnum):
    """How the values of two surfaces make the one that their contact uses."""

    DEFAULT = 0
    """The geometric mean for friction, and the greatest for bounce."""
    GEOMETRIC_MEAN = 1
    """The square root of their product."""
    MEAN = 2
    """Half their sum."""
    LEAST = 3
    """The smaller."""
    GREATEST = 4
    """The larger."""
    PRODUCT = 5
    """One times the other."""


class EventKind(enum.IntEnum):
    """Events are per pair of bodies, and every enter gets exactly one exit. Skip any kind that you do not know."""

    TRIGGER_ENTER = 0
    """`b` entered the trigger `a`."""
    TRIGGER_EXIT = 1
    """`b` left the trigger `a`."""
    COLLISION_ENTER = 2
    """Two solids began to touch."""
    COLLISION_EXIT = 3
    """Two solids parted."""
    IMPACT = 4
    """Two solids hit faster than the world's `impact_speed`."""
    CRUSHED = 5
    """The kinematic body `b` began to press `a` into static geometry."""


class Floating(enum.IntEnum):
    """Whether a character has no ground and no fall, and walks in every direction."""

    DEFAULT = 0
    """In a world that has neither gravity nor an `up`."""
    NEVER = 1
    ALWAYS = 2


class LineKind(enum.IntEnum):
    """What a line shows."""

    SOLID = 0
    ONE_WAY = 1
    TRIGGER = 2
    SEAM = 3
    """Between flush pieces of one shape."""
    BOUNDS = 4
    CONTACT = 5
    VELOCITY = 6


class PropertyKind(enum.IntEnum):
    """Which of a property's fields holds its value."""

    FLAG = 0
    NUMBER = 1
    TEXT = 2
    POINT = 3
