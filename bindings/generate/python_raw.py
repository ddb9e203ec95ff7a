"""Python's raw layer, on ctypes."""

from __future__ import annotations

import keyword

from api import Api, Function, Type
from words import NOTICE, wrapped

# Other calls are too short to gain by it, or read shapes that another thread could edit meanwhile.
RELEASES_THE_GIL = ("graze_world_step", "graze_world_raycast_batch")


def safe(name: str) -> str:
    return f"{name}_" if keyword.iskeyword(name) else name


def ctype(api: Api, type: Type, prefix: str = "") -> str:
    base, pointers = api.base(type.name), type.pointers
    if base in api.callbacks:
        return base
    if pointers and base in ("void", "char", *api.handles):
        name, pointers = "ctypes.c_char_p" if base == "char" else "ctypes.c_void_p", pointers - 1
    elif base in api.structs:
        name = prefix + base
    else:
        name = {"void": "None", "size_t": "ctypes.c_size_t"}.get(base, f"ctypes.c_{base.removesuffix('_t')}")
    return "ctypes.POINTER(" * pointers + name + ")" * pointers + (f" * {type.length}" if type.length else "")


def signature(api: Api, function: Function) -> str:
    return ", ".join(ctype(api, type) for type in (function.result, *(p.type for p in function.parameters)))


def native(api: Api) -> list[str]:
    lines = [f'"""The C API as it is. Nothing here checks a pointer.\n\n{NOTICE}\n"""', "", "import ctypes", ""]
    lines += ["from graze._library import holding_gil, releasing_gil", ""]
    for constant in (*api.constants, *(member for enum in api.enums.values() for member in enum.members)):
        lines += [*wrapped(constant.doc, "# "), f"{constant.name} = {constant.value}"]
    for name in api.order:
        if callback := api.callbacks.get(name):
            lines += ["", "", *wrapped(callback.doc, "# "), f"{name} = ctypes.CFUNCTYPE({signature(api, callback)})"]
            continue
        lines += ["", "", *wrapped(api.structs[name].doc, "# "), f"class {name}(ctypes.Structure):", "    _fields_ = ("]
        for field in api.structs[name].fields:
            lines += [*wrapped(field.doc, "        # "), f'        ("{safe(field.name)}", {ctype(api, field.type)}),']
        lines += ["    )"]
    lines += ["", ""]
    for function in api.functions:
        declare = "releasing_gil" if function.name in RELEASES_THE_GIL else "holding_gil"
        lines += wrapped(function.doc, "# ")
        lines += [f'{function.name} = {declare}("{function.name}", {signature(api, function)})']
    return lines
