"""Check that every include under src/ points at an earlier folder.

The order is the one in which the CMakeLists.txt files add the folders. A file may include from its own folder and from
those added before it. The files directly in a folder stand on top of its subfolders, so none of those may include them.
"""

from __future__ import annotations

import argparse
import re
import sys
from collections.abc import Iterator
from pathlib import Path

SOURCE_SUFFIXES = {".c", ".h", ".cpp", ".hpp", ".in", ".inc", ".inl"}
COMMAND = re.compile(r"^\s*(foreach|endforeach|add_subdirectory)\s*\(([^)]*)\)", re.MULTILINE | re.IGNORECASE)
INCLUDE = re.compile(r'\s*#\s*include\s*(["<])([^">]+)[">]')


def added_by(folder: Path) -> Iterator[Path]:
    """The folders that this one's CMakeLists.txt adds, in order."""
    script = folder / "CMakeLists.txt"
    text = re.sub(r"#.*", "", script.read_text(encoding="utf-8")) if script.is_file() else ""
    loops: list[tuple[str, list[str]]] = []
    for command, arguments in COMMAND.findall(text):
        words = [word.strip('"') for word in arguments.split()]
        if command.lower() == "foreach":
            loops.append(("${" + words[0] + "}", [word for word in words[1:] if word not in ("IN", "ITEMS")]))
        elif command.lower() == "endforeach":
            loops.pop()
        else:
            names = words[:1]
            for variable, items in loops:
                if variable in words[0]:
                    names = [name.replace(variable, item) for name in names for item in items]
            yield from (folder / name for name in names)


def bottom_up(folder: Path) -> Iterator[Path]:
    for added in added_by(folder):
        yield from bottom_up(added)
    yield folder


def includes_of(file: Path) -> Iterator[tuple[int, str, bool]]:
    """The line of each include, its name, and whether that is in quotes."""
    for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), 1):
        found = INCLUDE.match(line)
        if found and "@" not in found[2]:  # CMake fills in those with @
            yield number, found[2], found[1] == '"'


def faults(root: Path) -> Iterator[str]:
    src = root / "src"
    height = {folder: index for index, folder in enumerate(bottom_up(root))}
    files = sorted(file for file in src.rglob("*") if file.suffix in SOURCE_SUFFIXES)
    sources = {file.relative_to(src).as_posix(): file for file in files}

    def shown(path: Path) -> str:
        return path.relative_to(root).as_posix()

    if not files:
        yield "src: there are no sources"
    for folder in sorted({file.parent for file in files} - height.keys()):
        yield f"{shown(folder)}: no CMakeLists.txt adds this folder, so it has no place in the order"
    for file in files:
        for line, name, quoted in includes_of(file):
            place = f"{shown(file)}:{line}"
            if name in sources:
                own, used = file.parent, sources[name].parent
                if own in height and used in height and height[used] > height[own]:
                    yield f'{place}: "{name}" points the wrong way: {shown(used)} stands above {shown(own)}'
            elif quoted and not (name.startswith("graze/") and ".." not in name):
                yield f'{place}: "{name}" is neither a public header nor a path from src/'


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("root", type=Path, nargs="?", default=Path(__file__).parent.parent, help="the folder of src/")
    found = list(faults(parser.parse_args().root.resolve()))
    for fault in found:
        print(fault, file=sys.stderr)
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
