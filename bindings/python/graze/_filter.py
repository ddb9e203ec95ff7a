from collections.abc import Callable, Iterable
from typing import Any

from graze import _put as put, native as c
from graze._generated import definitions
from graze._status import guarded
from graze._values import Body


class Filter(definitions.Filter, total=False):
    """The keywords of every query of a world: which bodies it may find, and when."""

    ignore: Body | Iterable[Body]
    accept: Callable[[Body], object]
    """Asked about candidates in no set order; a false answer skips the body. It may not change the world."""
    tick: float
    """Asks the world as it was at a recorded tick, which may be fractional."""


def filter_of(only: Filter) -> c.GrazeFilter | None:
    if not only:
        return None
    rest: dict[str, Any] = dict(only)
    ignore, accept, tick = (rest.pop(name, None) for name in ("ignore", "accept", "tick"))
    raw = definitions.filter(rest, 0)
    if ignore is not None:
        raw.ignore, raw.ignore_count = put.bodies(ignore if isinstance(ignore, Iterable) else [ignore], "ignore", 0)
    if accept is not None:
        raw.accept = c.GrazeAccept(guarded(lambda body, _: bool(accept(body))))
    if tick is not None:
        raw.rewind, raw.tick = True, put.real(tick, "tick")
    return raw
