"""Turns the C API's statuses into answers, lists and exceptions."""

import ctypes
import re
from collections.abc import Callable
from threading import get_ident
from typing import Any

from graze import native as c
from graze._generated.enums import Status


class GrazeError(ValueError):
    """A refused call. It has changed nothing."""

    def __init__(self, message: str, status: Status = Status.ERROR_VALUE) -> None:
        super().__init__(message)
        self.status = status


# An exception must not pass through the engine, so one from a callback waits here, by thread, until that has returned.
_thrown: dict[int, BaseException] = {}
_list_lengths: dict[str, int] = {}


def guarded(callback: Callable[..., object]) -> Callable[..., object]:
    def call(*arguments: object) -> object:
        try:
            return True if get_ident() in _thrown else callback(*arguments)
        except BaseException as error:
            _thrown[get_ident()] = error
            return True

    return call


def check(status: int) -> bool:
    """Raises if the call was refused, and otherwise says whether it has a whole answer."""
    if _thrown and get_ident() in _thrown:
        raise _thrown.pop(get_ident())
    if status < 0:
        raise GrazeError(re.sub(r"^graze_(world_)?", "", c.graze_error().decode(errors="replace")), Status(status))
    return status == c.GRAZE_OK


def listed(item: Any, function: Any, *arguments: object) -> list[Any]:
    """Asks again, with more room, if the list is longer than expected."""
    count = ctypes.c_size_t(_list_lengths.get(function.__name__, 0))
    while True:
        # ctypes keeps a type for each length, so there are few of them.
        items = (item * (1 << (count.value + 15).bit_length()))()
        if check(function(*arguments, items, len(items), count)):
            _list_lengths[function.__name__] = count.value
            return list(items[: count.value])
