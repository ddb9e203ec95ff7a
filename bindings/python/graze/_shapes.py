"""The shapes that are made from arrays. Each function raises if its shape cannot be made."""

import ctypes
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from graze import _put as put, native as c
from graze._arrays import Shaped, floats, pointer, wholes
from graze._shape import Shape, Tile
from graze._values import Placed, VecLike

__all__ = ["box", "chain", "compound", "convex", "heightfield", "mesh", "polygon", "tiles", "tiles_from_text"]


def _materials(materials: ArrayLike | None, shape: Shaped) -> object:
    return None if materials is None else pointer(wholes(materials, "materials", np.uint32, shape))


def box(width: float, height: float, depth: float | None = None) -> Shape:
    """A centred box of these full extents: in 2D, or with a depth in 3D."""
    size = put.real(width, "width"), put.real(height, "height")
    return Shape._adopt(c.graze_box2(*size) if depth is None else c.graze_box3(*size, put.real(depth, "depth")))


def convex(points: ArrayLike, radius: float = 0) -> Shape:
    """The convex hull of any 2D or 3D points, rounded by `radius`."""
    d = 2 if np.shape(points)[-1:] == (2,) else 3
    array = floats(points, "points", (None, d))
    hull = c.graze_convex2 if d == 2 else c.graze_convex3
    return Shape._adopt(hull(pointer(array), len(array), put.real(radius, "radius")))


def polygon(points: ArrayLike) -> Shape:
    """A solid polygon, concave or not, in either winding."""
    array = floats(points, "points", (None, 2))
    return Shape._adopt(c.graze_polygon(pointer(array), len(array)))


def chain(points: ArrayLike, loop: bool = False, materials: ArrayLike | None = None) -> Shape:
    """Two-sided segments from each point to the next, with a material for each."""
    array = floats(points, "points", (None, 2))
    segments = len(array) if put.flag(loop, "loop") else max(len(array) - 1, 0)
    return Shape._adopt(c.graze_chain(pointer(array), len(array), loop, _materials(materials, (segments,))))


def tiles(cells: ArrayLike, cell_size: VecLike, kinds: Iterable[Tile] = ()) -> Shape:
    """`cells[row][column]` is 0 for an empty cell and k for `kinds[k - 1]`. With no kinds, 1 is a full cell."""
    grid = wholes(cells, "cells", np.uint16, (None, None))
    raw = []
    for kind in kinds:
        put.require(kind, "each of kinds", Tile)
        outline = floats(np.asarray(kind.outline), "outline", (None, 2))
        material, one_way = put.uint32(kind.material, "material"), put.flag(kind.one_way, "one_way")
        raw.append(c.GrazeTile(pointer(outline), len(outline), material, one_way))
    size = put.vec(cell_size, "cell_size", 2)
    return Shape._adopt(c.graze_tiles(grid.shape[1], pointer(grid), grid.size, size, *put.array(c.GrazeTile, raw)))


def tiles_from_text(rows: Iterable[str], cell_size: VecLike, y_down: bool = False) -> Shape:
    """A grid drawn as text, top row first: # is full, / and its mirror are slopes, - is one-way and . is empty."""
    if isinstance(rows, str):
        put.refuse("rows", "a list of strings", rows)
    texts = put.array(ctypes.c_char_p, [put.text(row, "each of rows") for row in rows])
    return Shape._adopt(c.graze_tiles_from_text(*texts, put.vec(cell_size, "cell_size", 2), put.flag(y_down, "y_down")))


def mesh(vertices: ArrayLike, triangles: ArrayLike, solid: bool = False, materials: ArrayLike | None = None) -> Shape:
    """Two-sided triangles, of three indices each, with a material for each. A solid mesh must be closed."""
    points, corners = floats(vertices, "vertices", (None, 3)), wholes(triangles, "triangles", np.uint32, (None, 3))
    options = put.flag(solid, "solid"), _materials(materials, (len(corners),))
    return Shape._adopt(c.graze_mesh(pointer(points), len(points), pointer(corners), len(corners), *options))


def heightfield(heights: ArrayLike, cell_size: VecLike, materials: ArrayLike | None = None) -> Shape:
    """`heights[row][column]`, with x along a row and z across the rows. `materials` has one fewer each way."""
    grid = floats(heights, "heights", (None, None))
    rows, columns = grid.shape
    options = put.vec(cell_size, "cell_size", 2), _materials(materials, (rows - 1, columns - 1))
    return Shape._adopt(c.graze_heightfield(columns, pointer(grid), grid.size, *options))


def compound(parts: Iterable[Placed]) -> Shape:
    """Shapes of one dimension, rigidly joined."""
    kept = list(parts)
    raw = [put.placed(part, "each of parts", put.dimension_of(part)) for part in kept]
    return Shape._adopt(c.graze_compound(*put.array(c.GrazePlaced, raw)))
