"""Which C functions and structs follow a pattern, so that a language's own form of them can be generated."""

from __future__ import annotations

import enum
import re
from dataclasses import dataclass

from api import Api, Function, Struct, Type, Variable


class Role(enum.Enum):
    VALUE = enum.auto()
    POINTER = enum.auto()  # to a struct that must be there
    OPTIONAL = enum.auto()
    ARRAY = enum.auto()  # with its count
    TEXT = enum.auto()
    HANDLE = enum.auto()
    FILTER = enum.auto()
    OUT = enum.auto()
    OUT_TEXT = enum.auto()  # with its length
    OUT_LIST = enum.auto()  # with its capacity and its count


@dataclass(frozen=True)
class Argument:
    role: Role
    name: str
    type: str

    @property
    def is_out(self) -> bool:
        return self.role in (Role.OUT, Role.OUT_TEXT, Role.OUT_LIST)


@dataclass(frozen=True)
class Method:
    function: Function
    owner: str  # "World", "Shape", or empty for a free function
    name: str
    dimension: int  # 0 if it serves both
    arguments: list[Argument]

    @property
    def may_find_nothing(self) -> bool:
        return "GRAZE_NONE" in self.function.doc

    @property
    def result(self) -> str:
        """What it returns in place of a status, if anything."""
        return "" if self.function.result.name == "GrazeStatus" else self.function.result.name


# The structs that a game makes, and those that it knows by a type of its language.
INPUTS = ("GrazeRay", "GrazePose", "GrazeAabb", "GrazeMove", "GrazeBall")
PRIMITIVES = ("GrazeVec", "GrazeTurn", "GrazeQuat", "GrazeRotation")
DEFAULTS = {"max_distance": "unlimited", "margin": "0", "segments": "16", "ignored": "true", "region": "null"}
ONE_DIMENSION = {"circle": 2, "octant": 2, "tiles": 2, "heightfield": 3}  # by a function's name, or its receiver's

# These fit a pattern, but mean something else by it.
BY_HAND = re.compile(
    r"graze_(default_\w+|ray|contains|compound|parts_of|tile_of|shape_(bounds|kind|dimension)"
    r"|world_(add|contains|dimension|events|material|set_material|\w+_batch))"
)
# Fields of a definition that the layer sets itself.
KEPT_FIELDS = ("size", "dimension", "check_threads", "context", "rewind", "tick", "ignore", "ignore_count")


def is_plain(api: Api, name: str) -> bool:
    """Whether a value of the type leads nowhere."""
    struct = api.structs.get(api.base(name))
    if struct:
        return all(not field.type.pointers and is_plain(api, field.type.name) for field in struct.fields)
    return name not in ("void", "char", *api.handles, *api.callbacks)


def has_dimension(api: Api, name: str) -> bool:
    struct = api.structs.get(name)
    fields = struct.fields if struct else []
    return name in ("GrazeVec", "GrazeTurn", "GrazeRotation", "GrazeShape") or any(
        has_dimension(api, field.type.name) for field in fields
    )


def answers(api: Api) -> list[Struct]:
    """The structs that only graze fills."""
    return [
        struct
        for struct in api.structs.values()
        if is_plain(api, struct.name) and not struct.is_definition and struct.name not in INPUTS + PRIMITIVES
    ]


def role_of_input(type: Type) -> Role | None:
    if not type.pointers:
        return Role.VALUE
    if type.pointers > 1 or not type.const:
        return None
    return {
        "char": Role.TEXT,
        "GrazeFilter": Role.FILTER,
        **dict.fromkeys(("GrazeShape", "GrazeCheckpoint"), Role.HANDLE),
        **dict.fromkeys(("GrazeRay", "GrazePose", "GrazeMove", "GrazePlaced", "GrazeCharacterDef"), Role.POINTER),
        **dict.fromkeys(("GrazeVec", "GrazeTurn", "GrazeAabb"), Role.OPTIONAL),
    }.get(type.name)


def settable_fields(struct: Struct) -> list[tuple[Variable, Argument]]:
    roles = [(field, role_of_input(field.type)) for field in struct.fields]
    return [
        (field, Argument(role, field.name, field.type.name))
        for field, role in roles
        if role and not field.is_room and field.name not in KEPT_FIELDS
    ]


def next_role(api: Api, parameters: list[Variable]) -> tuple[Role | None, int]:
    """The role of the first parameter, and how many parameters it takes."""
    type = parameters[0].type
    following = [parameter.name for parameter in parameters[1:3]]
    if type == Type("char", 2, True) and following == ["length"]:
        return Role.OUT_TEXT, 2
    if type == Type("GrazeShape", 2):
        return Role.OUT, 1
    if type.pointers == 1 and type.const and following[:1] == ["count"]:
        return Role.ARRAY if type.name in ("GrazeBody", "GrazePose") else None, 2
    if type.pointers == 1 and not type.const and is_plain(api, type.name):
        return (Role.OUT_LIST, 3) if following == ["capacity", "count"] else (Role.OUT, 1)
    return role_of_input(type), 1


def method_of(api: Api, function: Function) -> Method | None:
    result = function.result
    returns_shape = result == Type("GrazeShape", 1)
    if BY_HAND.fullmatch(function.name) or not (returns_shape or (not result.pointers and result.name != "void")):
        return None
    parameters = function.parameters
    first = parameters[0] if parameters else Variable("", Type(""))
    owner = {"GrazeWorld": "World", "GrazeShape": "Shape"}.get(first.type.name, "")
    parameters = parameters[1:] if owner else parameters
    arguments = []
    while parameters:
        role, taken = next_role(api, parameters)
        if role is None:
            return None
        arguments.append(Argument(role, parameters[0].name, parameters[0].type.name))
        parameters = parameters[taken:]
    roles = {argument.role for argument in arguments}
    if Role.ARRAY in roles and Role.OUT in roles:
        return None  # the output is an array too

    name = re.sub(r"^graze_(world_|shape_)?", "", function.name)
    name = name.removesuffix("_of") if owner == "Shape" else name
    dimension = int(name[-1]) if name[-1] in "23" else ONE_DIMENSION.get(first.name if owner else name, 0)
    if not owner and not dimension and first.type.name not in ("GrazePlaced", "GrazeRay", "GrazeBall"):
        dimension = 3
    return Method(function, owner, name, dimension, arguments)


def methods(api: Api) -> list[Method]:
    return [method for function in api.functions if (method := method_of(api, function))]
