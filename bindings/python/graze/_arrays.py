"""NumPy arrays into C and out of it. An array of the right type and order is not copied."""

import ctypes
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from graze import _put as put
from graze._generated.enums import Status
from graze._status import GrazeError

Floats = NDArray[np.float32]
Shaped = tuple[int | None, ...]  # None is any length


def _shaped(array: NDArray[Any], name: str, shape: Shaped) -> NDArray[Any]:
    if array.shape == (0,) and not shape[0]:
        return array.reshape([length or 0 for length in shape])
    if array.ndim != len(shape) or any(
        wanted not in (None, has) for wanted, has in zip(shape, array.shape, strict=True)
    ):
        wanted = str(shape).replace("None", "n")
        raise GrazeError(f"{name} must have the shape {wanted}, not {array.shape}", Status.ERROR_ARGUMENT)
    return array


def floats(values: ArrayLike, name: str, shape: Shaped) -> Floats:
    array = np.asarray(values)
    if array.dtype.kind not in "fiu":
        put.refuse(name, "numbers", values)
    return np.require(_shaped(array, name, shape), np.float32, ["C", "A"])


def wholes(values: ArrayLike, name: str, kind: type[np.unsignedinteger[Any]], shape: Shaped) -> NDArray[Any]:
    array = np.asarray(values)
    if array.dtype != kind and array.size:
        if array.dtype.kind not in "iub":
            put.refuse(name, "whole numbers", values)
        if array.min() < 0 or int(array.max()) > np.iinfo(kind).max:
            raise GrazeError(f"each of {name} must be from 0 to {np.iinfo(kind).max}", Status.ERROR_ARGUMENT)
    return np.require(_shaped(array, name, shape), kind, ["C", "A"])


def to_fill(out: Floats | None, shape: tuple[int, ...]) -> Floats:
    if out is None:
        return np.empty(shape, np.float32)
    if not (isinstance(out, np.ndarray) and out.dtype == np.float32 and out.flags.carray and out.shape == shape):
        put.refuse("out", f"a contiguous, writable array of float32 with the shape {shape}", out)
    return out


def pointer(array: NDArray[Any] | None, to: Any = None) -> Any:
    """It keeps the array alive."""
    if array is None:
        return None
    return array.ctypes.data_as(ctypes.POINTER(to or np.ctypeslib.as_ctypes_type(array.dtype)))
