"""Python's values as C's. ctypes would quietly wrap an integer, and fill a short vector with zeros.

`name` is for the message, and `d` is the dimension.
"""

import ctypes
import operator
import reprlib
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NoReturn, TypeVar

from graze import native as c
from graze._generated.enums import Status
from graze._owned import Owned
from graze._status import GrazeError
from graze._values import Aabb, Ball, Move, Placed, Pose, Ray

Fields = dict[str, Callable[[Any, int], object]]
Whole = Callable[[Any, str], int]
Definition = TypeVar("Definition", bound=ctypes.Structure)


def refuse(name: str, wanted: str, given: object) -> NoReturn:
    raise TypeError(f"{name} must be {wanted}, not {reprlib.repr(given)}") from None


def real(value: Any, name: str) -> float:
    try:
        return ctypes.c_double(value).value
    except TypeError:
        refuse(name, "a number", value)


def limit(value: float, name: str) -> float:
    return min(real(value, name), c.GRAZE_UNLIMITED)


def amount(value: float | None, name: str) -> float:
    """None is the default. The number that C takes for that is refused, as any negative one is."""
    if value is None:
        return c.GRAZE_DEFAULT
    number = real(value, name)
    return 2 * number if ctypes.c_float(number).value == c.GRAZE_DEFAULT else number


def flag(value: object, name: str) -> bool:
    if value not in (True, False):
        refuse(name, "True or False", value)
    return bool(value)


def _whole(least: int, most: int) -> Whole:
    def checked(value: Any, name: str) -> int:
        try:
            number = operator.index(value)
        except TypeError:
            refuse(name, "a whole number", value)
        if not least <= number <= most:
            raise GrazeError(f"{name} must be from {least} to {most}, not {number}", Status.ERROR_ARGUMENT)
        return number

    return checked


uint8: Whole = _whole(0, 2**8 - 1)
uint16: Whole = _whole(0, 2**16 - 1)
uint32: Whole = _whole(0, 2**32 - 1)
uint64: Whole = _whole(0, 2**64 - 1)
int32: Whole = _whole(-(2**31), 2**31 - 1)
int64: Whole = _whole(-(2**63), 2**63 - 1)
size: Whole = uint32
_layer = _whole(0, 63)


def layers(value: Any, name: str) -> int:
    return sum({1 << _layer(layer, name) for layer in (value if isinstance(value, Iterable) else [value])})


def text(value: object, name: str) -> bytes:
    if not isinstance(value, str) or "\0" in value:
        refuse(name, "a string with no null character", value)
    return value.encode(errors="surrogateescape")


def address(value: object, name: str, kind: str) -> int:
    if not isinstance(value, Owned) or type(value).__name__ != kind:
        refuse(name, f"a {kind}", value)
    return value._address


def vec(value: Any, name: str, d: int) -> c.GrazeVec:
    try:
        if d == 2:
            x, y = value
            return c.GrazeVec(x, y)
        x, y, z = value
        return c.GrazeVec(x, y, z)
    except (TypeError, ValueError):
        refuse(name, f"{d} numbers", value)


def quat(value: Any, name: str, d: int) -> c.GrazeQuat:
    try:
        x, y, z, w = value
        raw = c.GrazeQuat(x, y, z, w)
    except (TypeError, ValueError):
        refuse(name, "the 4 numbers of a quaternion", value)
    if not (raw.x or raw.y or raw.z or raw.w):  # which C would take for no rotation
        raise GrazeError(f"{name} is a quaternion of no length")
    return raw


def rotation(value: Any, name: str, d: int) -> c.GrazeRotation:
    return c.GrazeRotation(angle=real(value, name)) if d == 2 else c.GrazeRotation(quat(value, name, d))


def turn(value: Any, name: str, d: int) -> c.GrazeVec:
    return c.GrazeVec(z=real(value, name)) if d == 2 else vec(value, name, d)


def require(value: object, name: str, kind: type) -> None:
    if not isinstance(value, kind):
        refuse(name, f"a graze.{kind.__name__}", value)


def pose(value: Pose, name: str, d: int) -> c.GrazePose:
    require(value, name, Pose)
    raw = c.GrazePose(vec(value.position, "position", d))
    if value.rotation is not None:
        raw.rotation = rotation(value.rotation, "rotation", d)
    return raw


def aabb(value: Aabb, name: str, d: int) -> c.GrazeAabb:
    require(value, name, Aabb)
    return c.GrazeAabb(vec(value.min, "min", d), vec(value.max, "max", d))


def ray(value: Ray, name: str, d: int) -> c.GrazeRay:
    require(value, name, Ray)
    origin, direction, reach = value
    return c.GrazeRay(vec(origin, "origin", d), vec(direction, "direction", d), limit(reach, "max_distance"))


def move(value: Move, name: str, d: int) -> c.GrazeMove:
    require(value, name, Move)
    raw = c.GrazeMove()
    if value.translation is not None:
        raw.translation = vec(value.translation, "translation", d)
    if value.turn is not None:
        raw.turn = turn(value.turn, "turn", d)
    return raw


def ball(value: Ball, name: str, d: int) -> c.GrazeBall:
    require(value, name, Ball)
    return c.GrazeBall(vec(value.center, "center", d), real(value.radius, "radius"))


def placed(value: Placed, name: str, d: int) -> c.GrazePlaced:
    """The caller keeps `value`, and so its shape, until C has returned."""
    require(value, name, Placed)
    raw = c.GrazePlaced(address(value.shape, "shape", "Shape"))
    if value.position is not None:
        raw.position = vec(value.position, "position", d)
    if value.rotation is not None:
        raw.rotation = rotation(value.rotation, "rotation", d)
    return raw


def dimension_of(value: Placed | Ball) -> int:
    if isinstance(value, Ball):
        return 2 if len(tuple(value.center)) == 2 else 3
    require(value, "a placed shape", Placed)
    address(value.shape, "shape", "Shape")
    return value.shape.dimension


def array(kind: Any, items: list[Any]) -> tuple[Any, int]:
    """With its count. ctypes keeps a type for each length, so there are few of them."""
    return (kind * (1 << len(items).bit_length()))(*items), len(items)


def bodies(values: Iterable[int], name: str, d: int) -> tuple[Any, int]:
    return array(ctypes.c_uint64, [uint64(value, f"each of {name}") for value in values])


def poses(values: Iterable[Pose], name: str, d: int) -> tuple[Any, int]:
    return array(c.GrazePose, [pose(value, f"each of {name}", d) for value in values])


def definition(raw: Definition, init: Any, fields: Fields, given: object, d: int) -> Definition:
    if not isinstance(given, Mapping):
        refuse("a definition", "a dict", given)
    init(raw, ctypes.sizeof(raw))
    for name, value in given.items():
        if name not in fields:
            raise TypeError(f"{name!r} is none of: {', '.join(fields)}")
        setattr(raw, name, fields[name](value, d))
    return raw
