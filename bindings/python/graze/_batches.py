"""Many rays or hits in one block of memory, laid out as C has them. Each field is a view of that block."""

import ctypes
import math
from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from graze import _put as put, native as c
from graze._arrays import Floats, floats, pointer


class _Records:
    _struct: ClassVar[Any]

    def __init__(self, count: int, dimension: int) -> None:
        self._dimension = dimension
        self._bytes = np.zeros((count, ctypes.sizeof(self._struct)), np.uint8)

    def __len__(self) -> int:
        return len(self._bytes)

    def _pointer(self) -> Any:
        return pointer(self._bytes, self._struct)

    def _view(self, field: str, kind: type[np.generic], count: int) -> NDArray[Any]:
        start = getattr(self._struct, field).offset
        return self._bytes[:, start : start + count * np.dtype(kind).itemsize].view(kind)

    def _vectors(self, field: str) -> Floats:
        return self._view(field, np.float32, self._dimension)


class Rays(_Records):
    """Rays for `World.raycast_batch`. One origin, direction or distance serves for all. Change the fields in place."""

    _struct = c.GrazeRay

    def __init__(self, origin: ArrayLike, direction: ArrayLike, max_distance: ArrayLike = math.inf) -> None:
        origins = floats(np.atleast_2d(origin), "origin", (None, 2 if np.shape(origin)[-1:] == (2,) else 3))
        directions = floats(np.atleast_2d(direction), "direction", (None, origins.shape[1]))
        limits = floats(np.atleast_1d(max_distance), "max_distance", (None,))
        (count,) = np.broadcast_shapes(len(origins), len(directions), len(limits))
        super().__init__(count, origins.shape[1])
        # NumPy copies a column quicker than many short rows.
        for axis in range(self._dimension):
            self.origin[:, axis], self.direction[:, axis] = origins[:, axis], directions[:, axis]
        self.max_distance[:] = np.minimum(limits, c.GRAZE_UNLIMITED)

    @property
    def origin(self) -> Floats:
        return self._vectors("origin")

    @property
    def direction(self) -> Floats:
        return self._vectors("direction")

    @property
    def max_distance(self) -> Floats:
        return self._view("max_distance", np.float32, 1)[:, 0]


class _Hits(_Records):
    def _suits(self, count: int, dimension: int) -> None:
        if (len(self), self._dimension) != (count, dimension):
            put.refuse("out", f"the hits of an earlier batch of {count} in {dimension}D", self)

    @property
    def hit(self) -> NDArray[np.bool_]:
        """Whether each found something."""
        return self.body.astype(bool)

    @property
    def body(self) -> NDArray[np.uint64]:
        return self._view("body", np.uint64, 1)[:, 0]

    @property
    def user(self) -> NDArray[np.uint64]:
        return self._view("user", np.uint64, 1)[:, 0]

    @property
    def point(self) -> Floats:
        return self._vectors("point")

    @property
    def normal(self) -> Floats:
        return self._vectors("normal")

    @property
    def piece(self) -> NDArray[np.uint32]:
        """Three columns: the part, the element and the material."""
        return self._view("piece", np.uint32, 3)

    @property
    def inside(self) -> NDArray[np.bool_]:
        return self._view("inside", np.bool_, 1)[:, 0]


class RayHits(_Hits):
    """What `World.raycast_batch` gives: the fields of a RayHit as arrays. A miss is all zeros but for its distance."""

    _struct = c.GrazeRayHit

    @property
    def distance(self) -> Floats:
        """A new array, with infinity for a miss."""
        return np.where(self.hit, self._view("distance", np.float32, 1)[:, 0], np.float32(math.inf))


class SweepHits(_Hits):
    """What `World.sweep_batch` gives: the fields of a SweepHit as arrays. A miss is all zeros but for its fraction."""

    _struct = c.GrazeSweepHit

    @property
    def fraction(self) -> Floats:
        """A new array, with 1 for a miss."""
        return np.where(self.hit, self._view("fraction", np.float32, 1)[:, 0], np.float32(1))
