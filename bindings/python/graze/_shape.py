from __future__ import annotations

import ctypes
from typing import NamedTuple, Self

from graze import _put as put, _read as read, native as c
from graze._generated.enums import ShapeKind, Status
from graze._generated.shape_calls import ShapeCalls
from graze._status import GrazeError, check, listed
from graze._values import Aabb, Layer, Pose, Vec, VecLike


class Tile(NamedTuple):
    """A kind of tile."""

    outline: tuple[VecLike, ...] = ()
    """Convex, with the cell running from (0, 0) to (1, 1). The whole cell unless given."""
    one_way: bool = False
    material: int = 0


class CompoundPart(NamedTuple):
    """One part of a compound, in the compound's frame."""

    shape: Shape
    pose: Pose
    layer: Layer
    """Its own, or BODY_LAYER."""
    trigger: bool


class Shape(ShapeCalls):
    """Any number of bodies and worlds may share one. An edit changes only this shape, not its copies or bodies."""

    kind: ShapeKind

    def __init__(self) -> None:
        raise TypeError("a shape comes from a function, such as graze.box")

    @classmethod
    def _adopt(cls, address: int | None) -> Self:
        shape = object.__new__(cls)
        shape._own(address, c.graze_shape_destroy)
        if cause := c.graze_shape_error(address):
            raise GrazeError(cause.decode(errors="replace"), Status.ERROR_SHAPE)
        shape.dimension, shape.kind = c.graze_shape_dimension(address), ShapeKind(c.graze_shape_kind(address))
        return shape

    def __repr__(self) -> str:
        return f"<graze.Shape: {self.kind.name.lower()} in {self.dimension}D>"

    def bounds(self, pose: Pose | None = None) -> Aabb:
        """The box around the shape."""
        raw = c.GrazeAabb()
        check(
            c.graze_shape_bounds(self._address, None if pose is None else put.pose(pose, "pose", self.dimension), raw)
        )
        return read.aabb(raw, self.dimension)

    def parts(self) -> list[CompoundPart]:
        """A compound's parts, in order."""
        # Each part that C writes is a shape to free, so it is asked for the count alone first.
        count = ctypes.c_size_t()
        check(c.graze_parts_of(self._address, None, 0, count))
        raw = (c.GrazeCompoundPart * count.value)()
        check(c.graze_parts_of(self._address, raw, len(raw), count))
        return [
            CompoundPart(Shape._adopt(part.shape), read.pose(part.pose, self.dimension), part.layer, part.trigger)
            for part in raw[: count.value]
        ]

    def tile(self, kind: int) -> Tile:
        """One of a tile map's kinds of tile, counted from 1."""
        one_way, material = ctypes.c_bool(), ctypes.c_uint32()
        outline = listed(c.GrazeVec, c.graze_tile_of, self._address, put.uint16(kind, "kind"), one_way, material)
        return Tile(tuple(Vec((point.x, point.y)) for point in outline), one_way.value, material.value)
