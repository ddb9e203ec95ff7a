from __future__ import annotations

import ctypes
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Unpack, overload

from graze import _put as put, _read as read, native as c
from graze._checkpoint import Checkpoint
from graze._chunk import BodyChunk, body_def
from graze._generated import answers, definitions
from graze._shape import Shape
from graze._status import check, guarded, listed
from graze._values import Body, Placed
from graze._world_batches import WorldBatches

AllowContact = Callable[[answers.Contact], object]


class Events(Sequence[answers.WorldEvent]):
    """The events of one step, in order of time. Each becomes an object only when it is read."""

    def __init__(self, raw: Sequence[c.GrazeWorldEvent], dimension: int) -> None:
        self._raw, self._dimension = raw, dimension

    def __len__(self) -> int:
        return len(self._raw)

    @overload
    def __getitem__(self, index: int) -> answers.WorldEvent: ...
    @overload
    def __getitem__(self, index: slice) -> Events: ...
    def __getitem__(self, index: int | slice) -> answers.WorldEvent | Events:
        if isinstance(index, slice):
            return Events(self._raw[index], self._dimension)
        return answers.world_event(self._raw[index], self._dimension)

    def __repr__(self) -> str:
        return repr(list(self))


def _shapes(shapes: list[Shape]) -> tuple[Any, int]:
    return put.array(ctypes.c_void_p, [put.address(shape, "each of left_out", "Shape") for shape in shapes])


def _bytes(data: bytes | bytearray | memoryview) -> tuple[bytes, int]:
    whole = data if isinstance(data, bytes) else memoryview(data).tobytes()
    return whole, len(whole)


def snapshot_dimension(snapshot: bytes | bytearray | memoryview) -> int | None:
    """2 or 3, or None if the bytes are not a whole snapshot that this release can read."""
    return c.graze_snapshot_dimension(*_bytes(snapshot)) or None


class World(WorldBatches):
    """A world of bodies: it moves them, keeps solids apart, reports what happened and answers queries.

    A refused call changes nothing and raises. So does one that would race with another thread's.
    """

    def __init__(
        self, dimension: int, allow_contact: AllowContact | None = None, **fields: Unpack[definitions.WorldDef]
    ) -> None:
        """`allow_contact` is asked about solid contacts of bodies with `vetoes` set; a false answer lets two pass."""
        d = self.dimension = put.int32(dimension, "dimension")
        # These keep the callbacks alive.
        self._definition, self._zones = definitions.world_def(fields, d), list[object]()
        self._definition.dimension, self._definition.check_threads = d, True
        if allow_contact is not None:
            ask = guarded(lambda contact, _: bool(allow_contact(answers.contact(contact[0], d))))
            self._definition.allow_contact = c.GrazeAllowContact(ask)
        address = ctypes.c_void_p()
        check(c.graze_world_create(self._definition, address))
        self._own(address.value, c.graze_world_destroy)

    def step(self, dt: float) -> Events:
        """Advances by `dt` seconds. Other Python threads run meanwhile."""
        count = ctypes.c_size_t()
        check(c.graze_world_step(self._address, put.real(dt, "dt"), None, count))
        return self.events() if count.value else Events((), self.dimension)

    def events(self) -> Events:
        """The events of the last step again."""
        return Events(listed(c.GrazeWorldEvent, c.graze_world_events, self._address), self.dimension)

    def add(self, shape: Shape, **fields: Unpack[definitions.BodyDef]) -> Body:
        """Adds a body, and returns its handle."""
        body = ctypes.c_uint64()
        check(c.graze_world_add(self._address, body_def(shape, fields, self.dimension), body))
        return Body(body.value)

    def add_chunk(self, chunk: BodyChunk) -> list[Body]:
        """Adds every body of a chunk, or none."""
        address = put.address(chunk, "chunk", "BodyChunk")
        bodies = (ctypes.c_uint64 * len(chunk))()
        check(c.graze_world_add_chunk(self._address, address, bodies))
        return list(bodies)

    def __contains__(self, body: Body) -> bool:
        """Whether the handle is not stale."""
        status = c.graze_world_user(self._address, put.uint64(body, "body"), None)
        return status != c.GRAZE_ERROR_BODY and check(status)

    def placed(self, body: Body) -> Placed:
        """Its shape and pose, for the queries that need no world."""
        return Placed(self.shape(body), *self.pose(body))

    def set_material(self, id: int, friction: float | None = None, bounce: float | None = None) -> None:
        """Gives every piece with this material id a friction or a bounce in place of its body's."""
        values = put.amount(friction, "friction"), put.amount(bounce, "bounce")
        check(c.graze_world_set_material(self._address, put.uint32(id, "id"), *values))

    def material(self, id: int) -> tuple[float | None, float | None]:
        """The friction and the bounce that `set_material` has given."""
        friction, bounce = ctypes.c_float(), ctypes.c_float()
        check(c.graze_world_material(self._address, put.uint32(id, "id"), friction, bounce))
        return read.amount(friction.value), read.amount(bounce.value)

    def set_profiler(
        self,
        times: bool = False,
        begin_zone: Callable[[str], object] | None = None,
        end_zone: Callable[[str], object] | None = None,
    ) -> None:
        """Changes what is measured: the `times` of `stats`, and calls as each stage of a step begins and ends."""

        def zone(tell: Callable[[str], object] | None) -> object:
            if not (tell is None or callable(tell)):
                put.refuse("a zone", "a function", tell)
            return c.GrazeZone() if tell is None else c.GrazeZone(guarded(lambda name, _: tell(name.decode())))

        zones = [zone(begin_zone), zone(end_zone)]
        check(c.graze_world_set_profiler(self._address, put.flag(times, "times"), *zones, None))
        self._zones = zones

    def save(self, into: Checkpoint | None = None) -> Checkpoint:
        """Everything but the history and the callbacks. Passing an earlier checkpoint reuses its memory."""
        checkpoint = Checkpoint() if into is None else into
        check(c.graze_world_save(self._address, put.address(checkpoint, "into", "Checkpoint")))
        return checkpoint

    def snapshot(self, left_out: Iterable[Shape] = ()) -> bytes:
        """Bytes that open on every platform and in every later release. `left_out` is only referred to."""
        kept, start, size = list(left_out), ctypes.c_void_p(), ctypes.c_size_t()
        check(c.graze_world_snapshot(self._address, *_shapes(kept), start, size))
        try:
            return ctypes.string_at(start, size.value)
        finally:
            c.graze_free(start)

    def load(self, snapshot: bytes | bytearray | memoryview, left_out: Iterable[Shape] = ()) -> None:
        """Becomes the world of a snapshot, given the same `left_out`, and forgets the recorded ticks."""
        kept = list(left_out)
        check(c.graze_world_load(self._address, *_bytes(snapshot), *_shapes(kept)))


class World2(World):
    """A 2D world."""

    def __init__(self, allow_contact: AllowContact | None = None, **fields: Unpack[definitions.WorldDef]) -> None:
        super().__init__(2, allow_contact, **fields)


class World3(World):
    """A 3D world."""

    def __init__(self, allow_contact: AllowContact | None = None, **fields: Unpack[definitions.WorldDef]) -> None:
        super().__init__(3, allow_contact, **fields)
