import ctypes
from collections.abc import Iterable

from graze import _put as put, native as c
from graze._generated import definitions
from graze._owned import Owned
from graze._shape import Shape
from graze._status import check


def body_def(shape: Shape, fields: definitions.BodyDef, d: int) -> c.GrazeBodyDef:
    raw = definitions.body_def(fields, d)
    raw.shape = put.address(shape, "shape", "Shape")
    return raw


class BodyChunk(Owned):
    """Bodies that are checked, weighed and ready for `World.add_chunk`: each a shape, and what else `add` takes."""

    def __init__(self, dimension: int, bodies: Iterable[tuple[Shape, definitions.BodyDef]]) -> None:
        kept, address, d = list(bodies), ctypes.c_void_p(), put.int32(dimension, "dimension")
        raw, self._count = put.array(c.GrazeBodyDef, [body_def(shape, fields, d) for shape, fields in kept])
        check(c.graze_chunk_create(d, raw, self._count, address))
        self._own(address.value, c.graze_chunk_destroy)

    def __len__(self) -> int:
        return self._count
