"""The functions that follow no pattern."""

import ctypes
from typing import Unpack

from graze import _put as put, native as c
from graze._generated import answers, definitions
from graze._status import check, guarded
from graze._values import Placed, VecLike
from graze._world import World

__all__ = ["contains", "draw", "instruction_set", "version"]


def version() -> str:
    """The engine's version, as "major.minor.patch"."""
    return str(c.graze_version(), "ascii")


def instruction_set() -> str:
    """The SIMD instructions in use. All of them give the same bits."""
    return str(c.graze_instruction_set(), "ascii")


def contains(shape: Placed, point: VecLike) -> answers.Piece | None:
    """The piece of the shape that holds `point`, surface included."""
    d, inside, piece = put.dimension_of(shape), ctypes.c_bool(), c.GrazePiece()
    check(c.graze_contains(put.placed(shape, "shape", d), put.vec(point, "point", d), inside, piece))
    return answers.piece(piece, d) if inside else None


def draw(subject: World | Placed, **options: Unpack[definitions.DrawOptions]) -> list[answers.Line]:
    """A world's bodies and contacts, or one shape, as lines for any renderer."""
    lines: list[answers.Line] = []
    d = subject.dimension if isinstance(subject, World) else put.dimension_of(subject)
    sink = c.GrazeLineSink(guarded(lambda line, _: lines.append(answers.line(line[0], d))))
    rest = definitions.draw_options(options, d), sink, None
    if isinstance(subject, World):
        check(c.graze_world_draw(subject._address, *rest))
    else:
        check(c.graze_draw(put.placed(subject, "subject", d), *rest))
    return lines
