"""A world's calls for many bodies, rays or shapes at once."""

import ctypes
from collections.abc import Iterable
from itertools import pairwise
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from graze import _put as put, native as c
from graze._arrays import Floats, floats, pointer, to_fill, wholes
from graze._batches import RayHits, Rays, SweepHits
from graze._filter import Filter, filter_of
from graze._generated.enums import Status
from graze._generated.world_calls import WorldCalls
from graze._status import GrazeError, check
from graze._values import Placed


def _handles(bodies: ArrayLike) -> NDArray[np.uint64]:
    return wholes(bodies, "bodies", np.uint64, (None,))


class WorldBatches(WorldCalls):
    """Bodies are a list, or quicker an array of uint64. `out` is filled and returned in place of a new array."""

    def _shape(self, count: int, in_3d: int) -> tuple[int, ...]:
        """Of what is one number in 2D."""
        return (count,) if self.dimension == 2 else (count, in_3d)

    def _read(self, function: Any, handles: NDArray[np.uint64], out: Floats) -> Floats:
        check(function(self._address, pointer(handles), len(handles), pointer(out)))
        return out

    def positions(self, bodies: ArrayLike, out: Floats | None = None) -> Floats:
        """A row for each body."""
        handles = _handles(bodies)
        return self._read(c.graze_world_positions, handles, to_fill(out, (len(handles), self.dimension)))

    def rotations(self, bodies: ArrayLike, out: Floats | None = None) -> Floats:
        """An angle for each body in 2D, and a row of x, y, z and w in 3D."""
        handles = _handles(bodies)
        return self._read(c.graze_world_rotations, handles, to_fill(out, self._shape(len(handles), 4)))

    def velocities(self, bodies: ArrayLike, out: Floats | None = None) -> Floats:
        """A row for each body."""
        handles = _handles(bodies)
        return self._read(c.graze_world_velocities, handles, to_fill(out, (len(handles), self.dimension)))

    def angular_velocities(self, bodies: ArrayLike, out: Floats | None = None) -> Floats:
        """A number for each body in 2D, and a row in 3D."""
        handles = _handles(bodies)
        return self._read(c.graze_world_angular_velocities, handles, to_fill(out, self._shape(len(handles), 3)))

    def poses(self, bodies: ArrayLike, out: tuple[Floats, Floats] | None = None) -> tuple[Floats, Floats]:
        """The positions and the rotations."""
        handles = _handles(bodies)
        places, turns = (None, None) if out is None else out
        count = len(handles)
        places, turns = to_fill(places, (count, self.dimension)), to_fill(turns, self._shape(count, 4))
        check(c.graze_world_poses(self._address, pointer(handles), count, pointer(places), pointer(turns)))
        return places, turns

    def set_positions(self, bodies: ArrayLike, positions: ArrayLike) -> None:
        """Many teleports. If one is refused, none is made."""
        handles = _handles(bodies)
        places = floats(positions, "positions", (len(handles), self.dimension))
        check(c.graze_world_set_positions(self._address, pointer(handles), len(handles), pointer(places)))

    def set_poses(self, bodies: ArrayLike, positions: ArrayLike, rotations: ArrayLike) -> None:
        """The same, with rotations."""
        handles = _handles(bodies)
        places = floats(positions, "positions", (len(handles), self.dimension))
        turns = floats(rotations, "rotations", self._shape(len(handles), 4))
        if self.dimension == 3 and not np.all(turns.any(axis=1)):
            raise GrazeError("one of rotations is a quaternion of no length")
        check(c.graze_world_set_poses(self._address, pointer(handles), len(handles), pointer(places), pointer(turns)))

    def raycast_batch(self, rays: Rays, out: RayHits | None = None, **only: Unpack[Filter]) -> RayHits:
        """The closest hit of each ray, on the world's threads. Other Python threads run meanwhile."""
        put.require(rays, "rays", Rays)
        if rays._dimension != self.dimension:
            raise GrazeError("raycast_batch: the rays are of the other dimension", Status.ERROR_DIMENSION)
        hits = RayHits(len(rays), self.dimension) if out is None else out
        put.require(hits, "out", RayHits)
        hits._suits(len(rays), self.dimension)
        check(c.graze_world_raycast_batch(self._address, rays._pointer(), len(rays), filter_of(only), hits._pointer()))
        return hits

    def sweep_batch(self, shapes: Iterable[Placed], translations: ArrayLike, **only: Unpack[Filter]) -> SweepHits:
        """The first body that each moving shape presses into, on the world's threads."""
        d, kept = self.dimension, list(shapes)
        raw, count = put.array(c.GrazePlaced, [put.placed(shape, "each of shapes", d) for shape in kept])
        moves, hits = np.zeros((count, 3), np.float32), SweepHits(count, d)
        moves[:, :d] = floats(translations, "translations", (count, d))
        passed = pointer(moves, c.GrazeVec)
        check(c.graze_world_sweep_batch(self._address, raw, passed, count, filter_of(only), hits._pointer()))
        return hits

    def overlap_batch(self, shapes: Iterable[Placed], **only: Unpack[Filter]) -> list[NDArray[np.uint64]]:
        """The bodies that touch or overlap each shape, on the world's threads."""
        kept, passed = list(shapes), filter_of(only)
        raw, count = put.array(c.GrazePlaced, [put.placed(shape, "each of shapes", self.dimension) for shape in kept])
        ends, room = np.zeros(count, np.uintp), 8 * count
        while True:
            found = np.empty(room, np.uint64)
            lists = pointer(found), room, pointer(ends, ctypes.c_size_t)
            if check(c.graze_world_overlap_batch(self._address, raw, count, passed, *lists)):
                return [found[start:end] for start, end in pairwise([0, *ends.tolist()])]
            room = int(ends[-1])
