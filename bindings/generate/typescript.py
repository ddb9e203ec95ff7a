"""TypeScript's raw layer: the module's exports, and where the fields of each struct lie."""

from __future__ import annotations

from api import Api, Function, Type
from words import NOTICE, bare, camel, wrapped


def comment(doc: str, indent: str = "") -> list[str]:
    if len(doc) < 106:
        return [f"{indent}/** {doc} */"] if doc else []
    return [f"{indent}/**", *wrapped(doc, f"{indent} * "), f"{indent} */"]


def type_of(api: Api, type: Type) -> str:
    base = api.base(type.name)
    if type.pointers or base in api.structs:
        return "Address"
    if type.name == "GrazeStatus":
        return "Status"
    return {"uint64_t": "bigint", "int64_t": "bigint", "bool": "boolean", "void": "void"}.get(base, "number")


def declaration(api: Api, function: Function) -> list[str]:
    parameters = [f"{camel(parameter.name)}: {type_of(api, parameter.type)}" for parameter in function.parameters]
    result = type_of(api, function.result).replace("boolean", "number")
    if not function.result.pointers and api.base(function.result.name) in api.structs:
        parameters, result = ["result: Address", *parameters], "void"
    return [*comment(function.doc, "  "), f"  {function.name}: ({', '.join(parameters)}) => {result};"]


def exports(api: Api) -> list[str]:
    return [
        f"// {NOTICE}",
        "export type Address = number;",
        "export type Status = number;",
        "",
        "/** The C API in WebAssembly: a struct is passed by its address, and returned through a first argument. */",
        "export interface Exports {",
        *(line for function in api.functions for line in declaration(api, function)),
        "}",
    ]


def table(name: str, doc: str, rows: list[tuple[str, float, str]]) -> list[str]:
    lines = [line for key, value, note in rows for line in (*comment(note, "  "), f"  {camel(key)}: {value},")]
    return ["", *comment(doc), f"export const {bare(name)} = {{", *lines, "} as const;"]


def layout(api: Api) -> list[str]:
    lines = [f"// {NOTICE}", "// The constants, the enums, and where the fields of the structs lie, in bytes.", ""]
    for constant in api.constants:
        value = f"{constant.value}n" if constant.value == 2**64 - 1 else constant.value
        lines += [*comment(constant.doc), f"export const {bare(constant.name)} = {value};"]
    for enum in api.enums.values():
        lines += table(enum.name, enum.doc, [(enum.short(member), member.value, member.doc) for member in enum.members])
    for struct in api.structs.values():
        fields = [(field.name, field.wasm_offset, field.doc) for field in struct.fields if not field.is_room]
        lines += table(struct.name, struct.doc, [("bytes", struct.wasm_size, ""), *fields])
    return lines


def files(api: Api) -> dict[str, list[str]]:
    return {"exports.ts": exports(api), "layout.ts": layout(api)}
