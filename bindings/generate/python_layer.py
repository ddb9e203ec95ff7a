"""What follows a pattern in Python's own layer: enums, answers, definitions and methods."""

from __future__ import annotations

import re

from api import Api, Struct, Type, Variable
from methods import DEFAULTS, INPUTS, PRIMITIVES, Argument, Method, Role, answers, methods, settable_fields
from python_raw import ctype, native, safe
from words import NOTICE, bare, indented, retold, snake, wrapped

BY_HAND = ("graze_box2", "graze_box3")  # one function serves both
SPELLED = {"unlimited": "math.inf", "true": "True", "null": "None"}
ADOPT = [
    "",
    "    @classmethod",
    "    def _adopt(cls, address: int | None) -> Self:",
    "        raise NotImplementedError",
]

# Where each name that the generated code may use comes from.
IMPORTS = {
    "ctypes": "import ctypes",
    "enum": "import enum",
    "math": "import math",
    "Iterable": "from collections.abc import Iterable",
    **{name: f"from typing import {name}" for name in ("NamedTuple", "Self", "TypedDict", "Unpack")},
    "c": "from graze import native as c",
    **{name: f"from graze import _{name} as {name}" for name in ("put", "read", "values")},
    **{name: f"from graze._generated import {name}" for name in ("answers", "definitions", "enums")},
    **{name: f"from graze._status import {name}" for name in ("check", "listed")},
    **{name: f"from graze._filter import {name}" for name in ("Filter", "filter_of")},
    "Checkpoint": "from graze._checkpoint import Checkpoint",
    "Owned": "from graze._owned import Owned",
    "Shape": "from graze._shape import Shape",
}


def module(name: str, lines: list[str]) -> list[str]:
    code = re.sub(r'(?s)""".*?"""|".*?"', "", "\n".join(lines))
    used = set(re.findall(r"(?<![.\w])\w+", code)) - {name, *re.findall(r"^class (\w+)", code, re.MULTILINE)}
    imports = [line for word, line in IMPORTS.items() if word in used]
    return [f'"""{NOTICE}"""', "", "from __future__ import annotations", "", *imports, *lines]


def public(names: list[str]) -> list[str]:
    return ["", "__all__ = [", *indented([f'"{bare(name)}",' for name in names]), "]"]


def docstring(doc: str) -> list[str]:
    text = retold(doc, "None", str)
    return wrapped(f'"""{text}"""', "") if text else []


def annotation(api: Api, name: str, given: bool) -> str:
    if name in PRIMITIVES:
        return f"values.{bare(name)}{'Like' if given else ''}"
    if name in (*INPUTS, "GrazePlaced", "GrazeBody", "GrazeLayer", "GrazeLayers"):
        return f"values.{bare(name)}"
    if name in api.enums:
        return f"enums.{bare(name)}"
    if name in api.structs:
        return f"{'definitions' if given else 'answers'}.{bare(name)}"
    if name in api.handles:
        return bare(name)
    return {"float": "float", "double": "float", "bool": "bool", "char": "str"}.get(name, "int")


def annotation_of(api: Api, argument: Argument) -> str:
    name = annotation(api, argument.type, not argument.is_out)
    forms = {Role.OPTIONAL: f"{name} | None", Role.ARRAY: f"Iterable[{name}]", Role.OUT_LIST: f"list[{name}]"}
    return forms.get(argument.role, name)


def put(api: Api, argument: Argument, value: str, is_amount: bool = False) -> str:
    """The expression that checks a value and makes it C's."""
    kind, name = argument.type, f'"{argument.name}"'
    if argument.role is Role.ARRAY:
        return f"*put.{'bodies' if kind == 'GrazeBody' else 'poses'}({value}, {name}, d)"
    if argument.role is Role.FILTER:
        return "filter_of(only)"
    if kind == "GrazeCharacterDef":
        return f"ctypes.pointer(definitions.character_def({value}, d))"
    if argument.role is Role.HANDLE:
        return f"put.address({value}, {name}, {bare(kind)!r})".replace("'", '"')
    if kind in api.structs or kind in PRIMITIVES:
        made = f"put.{snake(bare(kind))}({value}, {name}, d)"
        return f"None if {value} is None else ctypes.pointer({made})" if argument.role is Role.OPTIONAL else made
    real = "amount" if is_amount else "limit" if argument.name == "max_distance" else "real"
    checks = {"float": real, "double": "real", "bool": "flag", "char": "text", "GrazeLayers": "layers"}
    return f"put.{checks.get(kind) or api.base(kind).removesuffix('_t')}({value}, {name})"


def read(api: Api, kind: str, raw: str, d: str = "d") -> str:
    """The expression that makes a value of C's Python's."""
    if kind in PRIMITIVES + INPUTS:
        return f"read.{snake(bare(kind))}({raw}, {d})"
    if kind in api.structs:
        return f"answers.{snake(bare(kind))}({raw}, d)"
    if kind == "GrazeShape":
        return f"Shape._adopt({raw})"
    return f"{annotation(api, kind, False)}({raw})"


def enums(api: Api) -> list[str]:
    lines = []
    for enum in api.enums.values():
        body = [*docstring(enum.doc), ""]
        for member in enum.members:
            body += [f"{enum.short(member).upper()} = {member.value}", *docstring(member.doc)]
        base = "IntFlag" if enum.name == "GrazeAxes" else "IntEnum"
        lines += ["", "", f"class {bare(enum.name)}(enum.{base}):", *indented(body)]
    return lines


def answer(api: Api, struct: Struct) -> list[str]:
    is_counted = any(field.name == "count" for field in struct.fields)  # which says how much of its array is in use
    fields = [field for field in struct.fields if not field.is_room and field.name != "count"]

    def value(field: Variable) -> str:
        raw = f"raw.{safe(field.name)}"
        if not field.type.length:
            return read(api, field.type.name, raw)
        return f"tuple({read(api, field.type.name, 'item')} for item in {raw}{'[: raw.count]' if is_counted else ''})"

    body = [*docstring(struct.doc), ""]
    for field in fields:
        kind = annotation(api, field.type.name, False)
        body += [f"{safe(field.name)}: {f'tuple[{kind}, ...]' if field.type.length else kind}", *docstring(field.doc)]
    name = bare(struct.name)
    reader = f"def {snake(name)}(raw: c.{struct.name}, d: int) -> {name}:"
    made = [f"return {name}(", *indented([f"{value(field)}," for field in fields]), ")"]
    lines = ["", "", f"class {name}(NamedTuple):", *indented(body), "", "", reader, *indented(made)]
    return [line.replace("answers.", "") for line in lines]


def definition(api: Api, struct: Struct) -> list[str]:
    name = bare(struct.name)
    fields = [pair for pair in settable_fields(struct) if pair[1].role is not Role.HANDLE]
    body, table = [*docstring(struct.doc), ""], []
    for field, argument in fields:
        body += [f"{field.name}: {annotation_of(api, argument)}", *docstring(field.doc)]
        table += [f'"{field.name}": lambda value, d: {put(api, argument, "value", "GRAZE_DEFAULT" in field.doc)},']
    lines = [
        *("", "", f"class {name}(TypedDict, total=False):", *indented(body)),
        *("", "", f"_{snake(name).upper()}: put.Fields = {{", *indented(table), "}"),
        *("", "", f"def {snake(name)}(given: object, d: int) -> c.{struct.name}:"),
        f"    return put.definition(c.{struct.name}(), c.graze_{snake(name)}_init, _{snake(name).upper()}, given, d)",
    ]
    return [line.replace("definitions.", "") for line in lines]


def statements(api: Api, method: Method) -> list[str]:
    passed = ["self._address"] if method.owner else []
    lines, results = [], []
    for argument in method.arguments:
        name, raw_type = argument.name, ctype(api, Type(argument.type, argument.type in api.handles), "c.")
        if argument.role is Role.OUT_LIST:
            call = ", ".join([raw_type, f"c.{method.function.name}", *passed])
            return [f"return [{read(api, argument.type, 'item')} for item in listed({call})]"]
        if argument.role is Role.OUT_TEXT:
            lines += ["start, length = ctypes.c_char_p(), ctypes.c_size_t()"]
            passed += ["start", "length"]
            results += ["read.text(start, length.value)"]
        elif argument.role is Role.OUT:
            lines += [f"{name} = {raw_type}()"]
            passed += [name]
            raw = name if api.base(argument.type) in api.structs else f"{name}.value"
            results += [read(api, argument.type, raw, "2" if name == "cell_size" else "d")]
        else:
            passed += [put(api, argument, safe(name))]
    call = f"c.{method.function.name}({', '.join(passed)})"
    if method.result:
        return [f"return {read(api, method.result, call)}"]
    lines += [f"if not check({call}):", "    return None"] if method.may_find_nothing else [f"check({call})"]
    return lines + ([f"return {', '.join(results)}"] if results else [])


def function(api: Api, method: Method) -> list[str]:
    parameters = ["self"] if method.owner else []
    for argument in (argument for argument in method.arguments if not argument.is_out):
        default = f" = {SPELLED.get(usual, usual)}" if (usual := DEFAULTS.get(argument.name)) else ""
        plain = f"{safe(argument.name)}: {annotation_of(api, argument)}{default}"
        parameters += ["**only: Unpack[Filter]" if argument.role is Role.FILTER else plain]
    outs = [annotation_of(api, argument) for argument in method.arguments if argument.is_out]
    outs = [annotation(api, method.result, False)] if method.result else outs
    result = f"tuple[{', '.join(outs)}]" if len(outs) > 1 else (outs or ["None"])[0]
    result += " | None" if method.may_find_nothing else ""

    body = statements(api, method)
    if method.owner == "Shape":
        result, body = (
            result.replace("Shape", "Self", result == "Shape"),
            [s.replace("Shape._", "self._") for s in body],
        )
    if re.search(r"\bd\b", "".join(body)):
        lead = next((a.name for a in method.arguments if a.type in ("GrazePlaced", "GrazeBall")), "")
        body = [f"d = {'self.dimension' if method.owner else method.dimension or f'put.dimension_of({lead})'}", *body]
    return [
        f"def {method.name}({', '.join(parameters)}) -> {result}:",
        *indented(docstring(method.function.doc) + body),
    ]


def generated(api: Api) -> list[Method]:
    return [method for method in methods(api) if method.function.name not in BY_HAND]


def calls(api: Api, owner: str) -> list[str]:
    lines = [line for method in generated(api) if method.owner == owner for line in ("", *function(api, method))]
    return [
        "",
        "",
        f"class {owner}Calls(Owned):",
        "    dimension: int",
        *(ADOPT if owner == "Shape" else []),
        *indented(lines),
    ]


def functions(api: Api) -> list[str]:
    free = [method for method in generated(api) if not method.owner]
    return public([m.name for m in free]) + [line for method in free for line in ("", "", *function(api, method))]


def files(api: Api) -> dict[str, list[str]]:
    modules = {
        "enums": public(list(api.enums)) + enums(api),
        "answers": public([struct.name for struct in answers(api)])
        + [line for struct in answers(api) for line in answer(api, struct)],
        "definitions": [line for s in api.structs.values() if s.is_definition for line in definition(api, s)],
        "shape_calls": calls(api, "Shape"),
        "world_calls": calls(api, "World"),
        "functions": functions(api),
    }
    return {
        "native.py": native(api),
        "_generated/__init__.py": [f'"""{NOTICE}"""'],
        **{f"_generated/{name}.py": module(name, lines) for name, lines in modules.items()},
    }
