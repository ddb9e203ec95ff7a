"""Level files and pictures, through the `graze` command that the wheel holds if graze::io was built."""

import os
import subprocess
import tempfile
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TypedDict, Unpack

from graze._generated.enums import Status
from graze._level import Level
from graze._library import FOLDER
from graze._status import GrazeError
from graze._world import World

File = str | os.PathLike[str]
Selectors = str | Iterable[str]


class LevelOptions(TypedDict, total=False):
    """What `graze bake` takes."""

    solid: Selectors
    trigger: Selectors
    one_way: Selectors
    dynamic: Selectors
    kinematic: Selectors
    filled: Selectors
    ignore: Selectors
    layers: Mapping[str, Selectors]
    """What is on each collision layer."""
    level: str
    project: File
    scale: float
    weld: float


def command() -> Path:
    for file in FOLDER.glob("bin/graze*"):
        return file
    raise GrazeError("this wheel was built without the libraries of graze::io, so it reads only baked levels")


def _each(value: object) -> Iterable[object]:
    return value if isinstance(value, Iterable) and not isinstance(value, str) else [value]


def _run(verb: str, file: File, output: File, options: Mapping[str, object]) -> None:
    arguments = [os.fspath(command()), verb, f"--output={os.fspath(output)}"]
    for name, value in options.items():
        option = f"--{name.rstrip('_').replace('_', '-')}"
        if isinstance(value, Mapping):
            arguments += [f"--layer={layer}:{one}" for layer, selectors in value.items() for one in _each(selectors)]
        elif isinstance(value, bool):
            arguments += [option] * value
        elif name in ("eye", "target", "region"):
            arguments += [f"{option}={','.join(map(str, _each(value)))}"]
        else:
            arguments += [f"{option}={one}" for one in _each(value)]
    arguments.insert(2, os.path.abspath(file))
    done = subprocess.run(arguments, capture_output=True, encoding="utf-8", errors="replace", check=False)
    if done.returncode:
        raise GrazeError(done.stderr.strip(), Status.ERROR_LEVEL)
    if done.stderr:
        warnings.warn(done.stderr.strip(), stacklevel=3)


def load_level(file: File, **options: Unpack[LevelOptions]) -> Level:
    """Reads a baked `.graze` file, or a map or a model: Tiled, LDtk, glTF, OBJ, STL or FBX."""
    if Path(file).suffix == ".graze" and not options:
        return Level(Path(file).read_bytes())
    with tempfile.TemporaryDirectory() as folder:
        baked = Path(folder, "level.graze")
        _run("bake", file, baked, options)
        return Level(baked.read_bytes())


def picture(subject: World | File, output: File, **options: object) -> None:
    """Draws a world, or the file of a scene or a level, to a PNG or an SVG. The options are those of `graze view`."""
    if not isinstance(subject, World):
        return _run("view", subject, output, options)
    with tempfile.TemporaryDirectory() as folder:
        snapshot = Path(folder, "world")
        snapshot.write_bytes(subject.snapshot())
        return _run("view", snapshot, output, options)
