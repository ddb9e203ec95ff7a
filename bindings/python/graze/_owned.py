from __future__ import annotations

import weakref
from collections.abc import Callable
from typing import Any, NoReturn


class Owned:
    """An object of the engine's. Every call holds a reference to it, so it is never freed while in use."""

    _address: int

    def _own(self, address: int | None, destroy: Callable[[int], None]) -> None:
        assert address
        self._address = address
        # At the exit, a daemon thread may still be using it.
        finalizer: Any = weakref.finalize(self, destroy, address)
        finalizer.atexit = False

    def __reduce__(self) -> NoReturn:
        raise TypeError(f"a {type(self).__name__} cannot be copied or pickled; a world's snapshot can")
