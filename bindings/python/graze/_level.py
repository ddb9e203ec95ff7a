from __future__ import annotations

import ctypes
from dataclasses import dataclass, field
from typing import Any

from graze import _put as put, _read as read, native as c
from graze._generated import answers
from graze._generated.enums import PropertyKind
from graze._owned import Owned
from graze._status import GrazeError, check, listed
from graze._values import Aabb, Body, Rotation, Vec, VecLike
from graze._world import World

Properties = dict[str, Any]
"""Each is a bool, a float, a string or a 2D Vec, as the designer set it."""


def _text(raw: c.GrazeText) -> str:
    return read.text(ctypes.c_char_p.from_buffer(raw), raw.length)


def _value(raw: c.GrazeProperty) -> object:
    values: dict[int, object] = {
        PropertyKind.FLAG: raw.flag,
        PropertyKind.NUMBER: raw.number,
        PropertyKind.TEXT: _text(raw.text),
        PropertyKind.POINT: read.vec(raw.point, 2),
    }
    return values[raw.kind]


@dataclass(frozen=True, eq=False)
class LevelObject:
    """Something that the designer placed, whether or not it is a body."""

    name: str
    type: str
    """A Tiled class, or the kind of an LDtk entity."""
    id: str
    """The editor's, as properties that refer to the object give it."""
    parent: LevelObject | None = field(repr=False)
    """The layer or node that holds it."""
    is_layer: bool
    position: Vec
    """Of its pivot."""
    rotation: Rotation
    bounds: Aabb
    points: list[Vec]
    """The corners of a polygon or a polyline."""
    properties: Properties

    @property
    def center(self) -> Vec:
        """The middle of the bounds."""
        return Vec((low + high) / 2 for low, high in zip(*self.bounds, strict=True))


class Level(Owned):
    """Bodies for a world, and what else the designer placed. `load_level` reads one from a file."""

    def __init__(self, baked: bytes | bytearray | memoryview) -> None:
        data, address, raw = memoryview(baked).tobytes(), ctypes.c_void_p(), c.GrazeLevelInfo()
        check(c.graze_level_load(data, len(data), address))
        self._own(address.value, c.graze_level_destroy)
        check(c.graze_level_info(address, raw))
        self.dimension, self.up, self.unit, self._body_count = answers.level_info(raw, raw.dimension)
        self.properties = self._properties(c.GRAZE_NO_OBJECT)
        self.material_names = [_text(name) for name in listed(c.GrazeText, c.graze_level_material_names, address)]
        """By the id that hits report."""
        self.objects: list[LevelObject] = []
        for number, found in enumerate(listed(c.GrazeLevelObject, c.graze_level_objects, address)):
            self.objects.append(self._object(number, found))
        self._numbers = {found: number for number, found in enumerate(self.objects)}

    def _properties(self, number: int) -> Properties:
        properties: Properties = {}
        for raw in listed(c.GrazeProperty, c.graze_level_properties, self._address, number):
            properties.setdefault(_text(raw.name), _value(raw))
        return properties

    def _object(self, number: int, raw: c.GrazeLevelObject) -> LevelObject:
        d = self.dimension
        parent = None if raw.parent == c.GRAZE_NO_OBJECT else self.objects[raw.parent]
        position, rotation = read.pose(raw.pose, d)
        points = [read.vec(point, d) for point in listed(c.GrazeVec, c.graze_level_points, self._address, number)]
        labels = _text(raw.name), _text(raw.type), _text(raw.id)
        bounds = read.aabb(raw.bounds, d)
        return LevelObject(*labels, parent, raw.is_layer, position, rotation, bounds, points, self._properties(number))

    def add_to(self, world: World, offset: VecLike | None = None, prefix: str = "") -> list[Body]:
        """Adds every body, or none. `prefix` goes before each one's name, so that a world can hold a level twice."""
        put.require(world, "world", World)
        shift = c.GrazeVec() if offset is None else put.vec(offset, "offset", self.dimension)
        bodies = (ctypes.c_uint64 * self._body_count)()
        check(c.graze_level_add_to(self._address, world._address, shift, put.text(prefix, "prefix"), bodies))
        return list(bodies)

    def find(self, name: str) -> LevelObject | None:
        """The first object of this name; failing that, of this type, then of this id, then a layer of this name."""
        number = ctypes.c_uint32()
        found = check(c.graze_level_find(self._address, put.text(name, "name"), number))
        return self.objects[number.value] if found else None

    def find_all(self, name: str) -> list[LevelObject]:
        """Every object, but for layers, whose name or type this is."""
        return [found for found in self.objects if not found.is_layer and name in (found.name, found.type)]

    def body_of(self, made_of: LevelObject, world: World, prefix: str = "") -> Body | None:
        """The first body that `add_to` made of an object, given the same prefix, if it is in the world."""
        put.require(world, "world", World)
        if made_of not in self._numbers:
            raise GrazeError("body_of: the object is not of this level")
        number, body = self._numbers[made_of], ctypes.c_uint64()
        found = check(c.graze_level_body_of(self._address, number, world._address, put.text(prefix, "prefix"), body))
        return Body(body.value) if found else None

    def object_of(self, body: Body, world: World, prefix: str = "") -> LevelObject | None:
        """The object that a body was made of."""
        put.require(world, "world", World)
        handle, number = put.uint64(body, "body"), ctypes.c_uint32()
        found = check(
            c.graze_level_object_of(self._address, handle, world._address, put.text(prefix, "prefix"), number)
        )
        return self.objects[number.value] if found else None
