"""The C headers as data, read by libclang."""

from __future__ import annotations

import re
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from clang import cindex


@dataclass(frozen=True)
class Type:
    name: str  # as the header spells it: GrazeBody, not uint64_t
    pointers: int = 0
    const: bool = False  # of what it leads to
    length: int = 0  # of an array


@dataclass(frozen=True)
class Variable:
    """A parameter or a field."""

    name: str
    type: Type
    doc: str = ""
    wasm_offset: int = 0

    @property
    def is_room(self) -> bool:
        return self.name in ("reserved", "unused")


@dataclass(frozen=True)
class Function:
    name: str
    result: Type
    parameters: list[Variable]
    doc: str
    header: str


@dataclass(frozen=True)
class Struct:
    name: str
    fields: list[Variable]
    doc: str
    wasm_size: int

    @property
    def is_definition(self) -> bool:
        """Whether it begins with its size, and has an `_init` function."""
        return self.fields[0].name == "size"


@dataclass(frozen=True)
class Constant:
    name: str
    value: int | float
    doc: str


@dataclass(frozen=True)
class Enum:
    name: str
    members: list[Constant]
    doc: str

    def short(self, member: Constant) -> str:
        """GRAZE_MOTION_FIXED is `fixed`."""
        words = [other.name.split("_") for other in self.members]
        shared = next(i for i, column in enumerate(zip(*words)) if len(set(column)) > 1)
        return "_".join(member.name.split("_")[shared:]).lower()


@dataclass
class Api:
    aliases: dict[str, str] = field(default_factory=dict)  # enums too
    handles: list[str] = field(default_factory=list)
    callbacks: dict[str, Function] = field(default_factory=dict)
    enums: dict[str, Enum] = field(default_factory=dict)
    structs: dict[str, Struct] = field(default_factory=dict)
    constants: list[Constant] = field(default_factory=list)
    functions: list[Function] = field(default_factory=list)
    order: list[str] = field(default_factory=list)  # of structs and callbacks: each uses only earlier ones

    def base(self, name: str) -> str:
        return self.aliases.get(name, name)


MACRO_VALUES = {"FLT_MAX": 3.4028234663852886e38, "(-1.0f)": -1.0, "UINT32_MAX": 2**32 - 1, "UINT64_MAX": 2**64 - 1}


def type_of(spelling: str) -> Type:
    words = [word for word in re.findall(r"[A-Za-z_]\w*", spelling) if word not in ("const", "struct")]
    length = re.search(r"\[(\d+)\]", spelling)
    name = "bool" if words == ["_Bool"] else " ".join(words)
    return Type(name, spelling.count("*"), spelling.startswith("const"), int(length[1]) if length else 0)


def text_of(comment: str) -> str:
    return " ".join(re.sub(r"/\*\*<?|\*/|^\s*\*", "", comment, flags=re.MULTILINE).split())


def doc_of(cursor: Any) -> str:
    """Its own comment, or else that of its Doxygen group."""
    # Clang joins comments that follow each other, those that open and close a group too.
    own = text_of(re.sub(r"(?s).*@[{}]\s*\*/", "", cursor.raw_comment or ""))
    if own:
        return own
    before = Path(cursor.location.file.name).read_bytes()[: cursor.location.offset].decode()
    group = re.search(r"@name ([^\n]*)\n((?:(?!@name).)*?)@\{(?:(?!@\}).)*\Z", before, re.DOTALL)
    return (text_of(group[2]) or f"{group[1]}.") if group else ""


def function_of(cursor: Any, result: Any) -> Function:
    parameters = [child for child in cursor.get_children() if child.kind == cindex.CursorKind.PARM_DECL]
    return Function(
        cursor.spelling,
        type_of(result.spelling),
        [Variable(parameter.spelling, type_of(parameter.type.spelling)) for parameter in parameters],
        doc_of(cursor),
        Path(cursor.location.file.name).stem,
    )


def add_typedef(api: Api, cursor: Any) -> None:
    name, meaning = cursor.spelling, cursor.underlying_typedef_type
    if meaning.kind == cindex.TypeKind.FUNCTIONPROTO:
        api.callbacks[name] = function_of(cursor, meaning.get_result())
        api.order.append(name)
    elif not meaning.spelling.startswith("struct "):
        api.aliases[name] = meaning.spelling
    elif not meaning.get_declaration().is_definition():
        api.handles.append(name)
    else:
        fields = [
            Variable(f.spelling, type_of(f.type.spelling), doc_of(f), f.get_field_offsetof() // 8)
            for f in meaning.get_canonical().get_fields()
        ]
        api.structs[name] = Struct(name, fields, doc_of(cursor), meaning.get_size())
        api.order.append(name)


def read_api(include: Path) -> Api:
    # libclang does not know where its own stdint.h is.
    resources = subprocess.check_output(["clang", "-print-resource-dir"], text=True).strip()
    options = ["-std=c99", "-ffreestanding", "--target=wasm32", f"-isystem{resources}/include", f"-I{include}"]
    unit = cindex.Index.create().parse(str(include / "graze/graze.h"), options)
    if unit.diagnostics:
        raise SystemExit("\n".join(map(str, unit.diagnostics)))
    api = Api()
    typedef = None
    for cursor in unit.cursor.get_children():
        if include not in Path(cursor.location.file.name).parents:
            continue
        if cursor.kind == cindex.CursorKind.FUNCTION_DECL:
            api.functions.append(function_of(cursor, cursor.result_type))
        elif cursor.kind == cindex.CursorKind.TYPEDEF_DECL:
            add_typedef(api, typedef := cursor)
        elif cursor.kind == cindex.CursorKind.ENUM_DECL:
            assert typedef, "an enum follows the typedef that gives it a name and a size"
            members = [Constant(member.spelling, member.enum_value, doc_of(member)) for member in cursor.get_children()]
            api.enums[typedef.spelling] = Enum(typedef.spelling, members, doc_of(typedef))
    # libclang gives a macro neither its value nor its comment.
    for header in sorted((include / "graze/c").glob("*.h")):
        for doc, name, value in re.findall(r"/\*\* (.*) \*/\n#define (GRAZE_\w+) (\S+)\n", header.read_text()):
            api.constants.append(Constant(name, MACRO_VALUES[value], doc))
    return api
