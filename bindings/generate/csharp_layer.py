"""What follows a pattern in C#'s own layer: enums, views of the structs, definitions and methods.

A type with vectors in it has a 2D and a 3D form. Each is a view of the one C struct, so spans of them go to C as they
are.
"""

from __future__ import annotations

import re
from pathlib import Path

from api import Api, Struct, Type
from csharp_raw import NUMBERS, TOP, block, native, raw_type, safe, summary
from methods import DEFAULTS, INPUTS, Argument, Method, Role, answers, has_dimension, methods, settable_fields
from words import bare, camel, pascal, retold, snake

USINGS = ["using System;", "using System.Collections.Generic;", "using System.Numerics;", "using Graze.Native;", ""]
SPELLED = {"unlimited": "float.PositiveInfinity"}
WRAPPED = {"GrazeBody": "Handle", "GrazeLayer": "Index", "GrazeLayers": "Bits"}


def doc(text: str) -> list[str]:
    return summary(retold(text, "null", pascal))


def type_name(api: Api, kind: str, d: int) -> str:
    if kind in ("GrazeVec", "GrazeTurn", "GrazeRotation", "GrazeQuat"):
        flat = {"GrazeVec": "Vector2", "GrazeQuat": "Quaternion"}.get(kind, "float")
        return flat if d == 2 else "Vector3" if kind in ("GrazeVec", "GrazeTurn") else "Quaternion"
    if kind.startswith("Graze"):
        return f"{bare(kind)}{d if has_dimension(api, kind) else ''}"
    return {"bool": "bool", "char": "string", "size_t": "long"}.get(kind, NUMBERS.get(kind, kind))


def put(api: Api, argument: Argument, value: str) -> str:
    """The expression that makes a value C's."""
    kind, role = argument.type, argument.role
    if role is Role.OPTIONAL:
        inner = put(api, Argument(Role.POINTER, argument.name, kind), f"{value}.Value")
        return f"{value}.HasValue ? {inner} : null"
    if role is Role.POINTER:
        return f"scope.Copy({put(api, Argument(Role.VALUE, argument.name, kind), value)})"
    if role is Role.ARRAY:
        return f"({raw_type(api, Type(kind, 1))})scope.CopyAll({value}), (nuint){value}.Length"
    if role is Role.FILTER:
        return f"{value}.Pass(scope)"
    if role is Role.TEXT or role is Role.HANDLE:
        return f"scope.{'Text' if role is Role.TEXT else 'Hold'}({value}, nameof({value}))"
    if kind in WRAPPED:
        return f"{value}.{WRAPPED[kind]}"
    if kind in api.enums:
        return f"({raw_type(api, Type(kind))}){value}"
    if kind == "GrazeCharacterDef":
        return f"Put.Given({value}, nameof({value})).Pass(scope)"
    if kind in INPUTS or kind == "GrazePlaced":
        return f"{value}.Pass(scope)" if kind == "GrazePlaced" else f"{value}.Raw"
    if kind.startswith("Graze") or kind in ("bool", "size_t") or argument.name == "max_distance":
        return f"Put.{ {'bool': 'Flag', 'size_t': 'Size', 'float': 'Limit'}.get(kind, bare(kind)) }({value})"
    return value


def read(api: Api, kind: str, raw: str, d: int) -> str:
    """The expression that makes a value of C's C#'s."""
    name = type_name(api, kind, d)
    if kind in ("GrazeVec", "GrazeTurn", "GrazeRotation", "GrazeQuat"):
        return f"Read.{bare(kind)}{'' if kind == 'GrazeQuat' else d}({raw})"
    if kind in api.enums or kind == "size_t":
        return f"({name}){raw}"
    return f"{raw} != 0" if kind == "bool" else f"new {name}({raw})" if kind.startswith("Graze") else raw


def dimensions(api: Api, kinds: list[str]) -> tuple[int, ...]:
    return (2, 3) if any(has_dimension(api, kind) for kind in kinds) else (0,)


def enums(api: Api) -> list[str]:
    lines = []
    for enum in api.enums.values():
        body = [line for m in enum.members for line in (*doc(m.doc), f"{pascal(enum.short(m))} = {m.value},")]
        flags = ["[Flags]"] if enum.name == "GrazeAxes" else []
        head = f"public enum {bare(enum.name)} : {raw_type(api, Type(enum.name))}"
        lines += [*doc(enum.doc), *flags, *block(head, body)]
    return lines


def constructor(api: Api, struct: Struct, d: int) -> list[str]:
    usual = {"max_distance": " = float.PositiveInfinity", "rotation": " = default", "turn": " = default"}
    parameters = [f"{type_name(api, f.type.name, d)} {camel(f.name)}{usual.get(f.name, '')}" for f in struct.fields]
    values = [f"{f.name} = {put(api, Argument(Role.VALUE, f.name, f.type.name), camel(f.name))}" for f in struct.fields]
    name = type_name(api, struct.name, d)
    return [f"public {name}({', '.join(parameters)}) =>", f"    Raw = new {struct.name} {{ {', '.join(values)} }};"]


def view(api: Api, struct: Struct, d: int) -> list[str]:
    name = type_name(api, struct.name, d)
    body = [f"internal readonly {struct.name} Raw;", f"internal {name}(in {struct.name} raw) => Raw = raw;"]
    body += constructor(api, struct, d) if struct.name in INPUTS else []
    for field in (field for field in struct.fields if not field.is_room):
        kind, title = field.type.name, pascal(field.name)
        body += doc(field.doc)
        if not field.type.length:
            body += [f"public {type_name(api, kind, d)} {title} => {read(api, kind, f'Raw.{field.name}', d)};"]
            continue
        items = [f"    {i} => {read(api, kind, f'Raw.{field.name}{i}', d)}," for i in range(field.type.length)]
        body += [f"public {type_name(api, kind, d)} {title[:-1]}(int index) => index switch", "{", *items]
        body += ["    _ => throw new ArgumentOutOfRangeException(nameof(index)),", "};"]
    return [*doc(struct.doc), *block(f"public readonly partial struct {name}", body)]


def definition(api: Api, struct: Struct, d: int) -> list[str]:
    name, init = type_name(api, struct.name, d), f"C.graze_{snake(bare(struct.name))}_init"
    body = [f"private {struct.name} raw;", ""]
    body += block(f"public {name}()", [f"fixed ({struct.name}* at = &raw) {init}(at, (nuint)sizeof({struct.name}));"])
    pointers = []
    for field, argument in settable_fields(struct):
        kind, title, raw = type_name(api, argument.type, d), pascal(field.name), f"raw.{field.name}"
        body += doc(field.doc)
        if argument.role is not Role.VALUE:
            body += [f"public {kind}? {title} {{ get; set; }}"]
            pointers += [f"if ({title} is not null) passed.{field.name} = {put(api, argument, title)};"]
        elif "GRAZE_DEFAULT" in field.doc:
            body += [f"public float? {title} {{ get => Read.Amount({raw}); set => {raw} = Put.Amount(value); }}"]
        else:
            getter, setter = read(api, argument.type, raw, d), put(api, argument, "value")
            body += [f"public {kind} {title} {{ get => {getter}; set => {raw} = {setter}; }}"]
    body += [
        "",
        *block(f"internal {struct.name} Pass(Scope scope)", ["var passed = raw;", *pointers, "return passed;"]),
    ]
    return [*doc(struct.doc), *block(f"public sealed unsafe partial class {name}", body)]


def parameter(api: Api, argument: Argument, d: int) -> str:
    kind, name = type_name(api, argument.type, d), safe(camel(argument.name))
    default = f" = {SPELLED.get(usual, usual)}" if (usual := DEFAULTS.get(argument.name)) else ""
    is_large = argument.role is Role.POINTER and argument.type != "GrazeCharacterDef"
    return {
        Role.FILTER: f"in Filter {name} = default",
        Role.OUT_LIST: f"List<{kind}>? into = null",
        Role.ARRAY: f"ReadOnlySpan<{kind}> {name}",
        Role.OPTIONAL: f"{kind}? {name}{default}",
    }.get(argument.role, f"{'in ' * is_large}{kind} {name}{default}")


def statements(api: Api, method: Method, d: int) -> tuple[str, list[str]]:
    """The type of the result, and the body."""
    passed = (
        [{"World": "scope.Enter(this)", "Shape": 'scope.Hold(this, "shape")'}[method.owner]] if method.owner else []
    )
    lines, results = ["using var scope = Scope.Open();"], []
    for argument in method.arguments:
        name, kind = safe(camel(argument.name)), argument.type
        raw = raw_type(api, Type(kind, kind in api.handles))
        if argument.role is Role.OUT_LIST:
            call = f"C.{method.function.name}({', '.join(passed)}, list.Items, list.Capacity, &list.Count)"
            return f"List<{type_name(api, kind, d)}>", [
                *lines,
                f"into ??= new List<{type_name(api, kind, d)}>();",
                f"var list = new Listing<{raw}>(scope, into.Capacity);",
                f"while (!scope.Check({call})) list.Grow(scope);",
                "into.Clear();",
                f"foreach (var item in list.Span) into.Add({read(api, kind, 'item', d)});",
                "return into;",
            ]
        if argument.role is Role.OUT_TEXT:
            lines += ["byte* start;", "nuint length;"]
            passed += ["&start", "&length"]
            results += [("string", "", "Read.Text(start, length)")]
        elif argument.role is Role.OUT:
            own = 2 if argument.name == "cell_size" else d
            lines += [f"{raw} {name};"]
            passed += [f"&{name}"]
            results += [(type_name(api, kind, own), pascal(argument.name), read(api, kind, name, own))]
        else:
            passed += [put(api, argument, name)]
    call = f"C.{method.function.name}({', '.join(passed)})"
    if method.result:
        returned = f"return {read(api, method.result, call, d)};"
        return type_name(api, method.result, d), [*(lines if "scope" in call else []), returned]
    lines += [f"if (!scope.Check({call})) return null;" if method.may_find_nothing else f"scope.Check({call});"]
    if not results:
        return "void", lines
    result, _, value = results[0]
    if len(results) > 1:
        result = f"({', '.join(f'{kind} {name}' for kind, name, _ in results)})"
        value = f"({', '.join(value for _, _, value in results)})"
    return result + "?" * method.may_find_nothing, [*lines, f"return {value};"]


def classes(api: Api) -> list[str]:
    bodies: dict[str, list[str]] = {}
    for method in methods(api):
        kinds = [method.result, f"Graze{method.owner}", *(argument.type for argument in method.arguments)]
        for d in (method.dimension,) if method.dimension else dimensions(api, kinds):
            if method.owner or method.result == "GrazeShape":
                head = f"public unsafe partial class {method.owner or 'Shape'}{d or ''}"
            else:
                title = {"base": "Rotations", "engine": "Engine"}.get(method.function.header, "Query")
                head = f"public static unsafe partial class {title}"
            inputs = [parameter(api, a, d) for a in method.arguments if a.role not in (Role.OUT, Role.OUT_TEXT)]
            result, body = statements(api, method, d)
            name = pascal(method.name.rstrip("23"))
            signature = f"public {'' if method.owner else 'static '}{result} {name}({', '.join(inputs)})"
            bodies.setdefault(head, []).extend([*doc(method.function.doc), *block(signature, body)])
    return [line for head, body in bodies.items() for line in block(head, body)]


def twin(source: Path) -> list[str]:
    """The 2D form of a file that is written for 3D. A name that ends in 3 then ends in 2."""
    text = source.read_text(encoding="utf-8").replace("Quaternion", "float").replace("3D", "2D")
    return [
        *TOP,
        f"// The source of this one is Twinned/{source.name}.",
        *re.sub(r"(?<=[a-z])3\b", "2", text).splitlines(),
    ]


def files(api: Api, folder: Path) -> dict[str, list[str]]:
    viewed = [*answers(api), *(api.structs[name] for name in INPUTS)]
    defined = [struct for struct in api.structs.values() if struct.is_definition and struct.name != "GrazeFilter"]
    parts = {
        "Enums": enums(api),
        "Views": [line for s in viewed for d in dimensions(api, [s.name]) for line in view(api, s, d)],
        "Definitions": [line for s in defined for d in (2, 3) for line in definition(api, s, d)],
        "Calls": classes(api),
    }
    return {
        "Generated/Native.g.cs": native(api),
        **{
            f"Generated/{name}.g.cs": [*TOP, *USINGS, *block("namespace Graze", lines)] for name, lines in parts.items()
        },
        **{f"Generated/{file.stem[:-1]}2.g.cs": twin(file) for file in sorted(folder.glob("Twinned/*3.cs"))},
    }
