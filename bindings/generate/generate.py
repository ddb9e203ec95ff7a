"""Write what is generated of each language's binding, and check that every C function has a counterpart in each."""

from __future__ import annotations

import argparse
import re
import sys
from dataclasses import dataclass
from pathlib import Path

import csharp_layer
import python_layer
import typescript
from api import Api, read_api

ROOT = Path(__file__).resolve().parents[2]

# What only the raw layers have, and why.
RAW_ONLY = {
    r"graze_default_\w+|graze_ray": "a language's own constructors do this",
    r"graze_world_dimension": "a world's type says it",
    r"graze_set_allocator": "it is called on graze's threads, and in finalizers, where a runtime's code must not run",
}


@dataclass
class Language:
    name: str
    folder: Path
    sources: str
    generated: dict[str, list[str]]
    raw: tuple[str, ...]  # the generated files that merely declare functions
    raw_only: str = ""  # besides RAW_ONLY

    def texts(self) -> dict[Path, str]:
        tidy = {name: re.sub(r"\n+(\n *\})", r"\1", "\n".join(lines)) for name, lines in self.generated.items()}
        return {self.folder / name: text.rstrip() + "\n" for name, text in tidy.items()}

    def lacks(self, api: Api) -> list[str]:
        files = [file for file in self.folder.glob(self.sources) if file.name not in self.raw]
        called = {name for file in files for name in re.findall(r"\.(graze_\w+)", file.read_text(encoding="utf-8"))}
        excused = re.compile("|".join([*RAW_ONLY, self.raw_only]))
        return [f.name for f in api.functions if f.name not in called and not excused.fullmatch(f.name)]


def languages(api: Api) -> list[Language]:
    js = {f"wasm/{name}": lines for name, lines in typescript.files(api).items()}
    csharp = ROOT / "bindings/csharp/src"
    unguarded = "graze_world_contains"  # it has no status, so it would answer false where the world is busy
    return [
        Language("JavaScript", ROOT / "bindings/js/src", "**/*.ts", js, ("exports.ts",)),
        Language("C#", csharp, "**/*.cs", csharp_layer.files(api, csharp), ("Native.g.cs",), unguarded),
        Language(
            "Python", ROOT / "bindings/python/graze", "**/*.py", python_layer.files(api), ("native.py",), unguarded
        ),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing, and fail if a file is stale")
    check = parser.parse_args().check
    api = read_api(ROOT / "include")
    faults = []
    for language in languages(api):
        for file, text in language.texts().items():
            if file.exists() and file.read_text(encoding="utf-8") == text:
                continue
            if check:
                faults.append(f"{file.relative_to(ROOT)} is stale: run ./dev bindings")
            else:
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(text.encode())
        faults += [f"{name} has no counterpart in {language.name}" for name in language.lacks(api)]
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
