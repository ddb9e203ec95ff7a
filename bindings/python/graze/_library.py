"""Loads the engine, which the wheel puts beside this file."""

import ctypes
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent
_file = next(FOLDER.glob("libgraze_c.*"), None)
if _file is None:
    raise ImportError(f"the engine is not in {FOLDER}: install graze with pip, and import it from there")
_holding, _releasing = ctypes.PyDLL(str(_file)), ctypes.CDLL(str(_file))


def _declare(library: ctypes.CDLL, name: str, result: Any, parameters: tuple[Any, ...]) -> Any:
    function = library[name]
    function.restype, function.argtypes = result, parameters
    return function


def holding_gil(name: str, result: Any, *parameters: Any) -> Any:
    return _declare(_holding, name, result, parameters)


def releasing_gil(name: str, result: Any, *parameters: Any) -> Any:
    return _declare(_releasing, name, result, parameters)
