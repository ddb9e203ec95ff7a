"""Vectors, handles and the other small values."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple, NewType, Protocol, TypeAlias

from graze import native as c

if TYPE_CHECKING:
    from graze._shape import Shape

Body = NewType("Body", int)
"""A handle to a body, which goes stale when the body is removed. 0 is no body."""
Layer = NewType("Layer", int)
"""One of a world's 64 layers, from `World.layer`."""
Layers: TypeAlias = Layer | Iterable[Layer]

ALL_LAYERS = frozenset(map(Layer, range(64)))
"""`ALL_LAYERS - {bullets}` is all but one."""
BODY_LAYER = Layer(c.GRAZE_BODY_LAYER)
"""As the layer of a part: that of its body."""


class Vec(tuple[float, ...]):
    """Two numbers in 2D, and three in 3D."""

    __slots__ = ()

    @property
    def x(self) -> float:
        return self[0]

    @property
    def y(self) -> float:
        return self[1]

    @property
    def z(self) -> float:
        return self[2]


class Quat(NamedTuple):
    """A rotation in 3D."""

    x: float = 0
    y: float = 0
    z: float = 0
    w: float = 1


class VecLike(Protocol):
    """A tuple, a list, a NumPy array, pygame's Vector2 and so on."""

    def __iter__(self) -> Iterator[Any]: ...


QuatLike: TypeAlias = VecLike
RotationLike: TypeAlias = float | QuatLike
TurnLike: TypeAlias = float | VecLike
Rotation: TypeAlias = Any
"""Radians in 2D, and a Quat in 3D."""
Turn: TypeAlias = Any
"""Radians in 2D. In 3D a Vec: the axis times radians."""


class Pose(NamedTuple):
    """Where something stands and how it is turned."""

    position: Any
    rotation: Rotation = None


class Aabb(NamedTuple):
    """An axis-aligned box, faces included."""

    min: Any
    max: Any


class Ray(NamedTuple):
    """`direction` may have any length but zero."""

    origin: VecLike
    direction: VecLike
    max_distance: float = math.inf


class Move(NamedTuple):
    """A move at constant speed and a turn at a constant rate, about the shape's origin."""

    translation: VecLike | None = None
    turn: TurnLike | None = None


class Ball(NamedTuple):
    """A circle or a sphere, for the textbook tests."""

    center: VecLike
    radius: float


class Placed(NamedTuple):
    """A shape at a pose."""

    shape: Shape
    position: VecLike | None = None
    rotation: RotationLike | None = None
