"""Made from the C headers by `./dev bindings`. Change those, not this."""

from __future__ import annotations

import ctypes
from collections.abc import Iterable
from typing import Self
from graze import native as c
from graze import _put as put
from graze import _read as read
from graze import _values as values
from graze._generated import answers
from graze._status import check
from graze._status import listed
from graze._owned import Owned


class ShapeCalls(Owned):
    dimension: int

    @classmethod
    def _adopt(cls, address: int | None) -> Self:
        raise NotImplementedError

    def copy(self) -> Self:
        """A copy, which shares the geometry."""
        return self._adopt(c.graze_shape_copy(self._address))

    def with_material(self, material: int) -> Self:
        """A copy with a material id, which hits report."""
        return self._adopt(c.graze_shape_with_material(self._address, put.uint32(material, "material")))

    def scaled(self, scale: values.VecLike) -> Self:
        """A copy that is stretched along its own axes. What is round must stay round."""
        d = self.dimension
        return self._adopt(c.graze_shape_scaled(self._address, put.vec(scale, "scale", d)))

    def one_sided(self) -> Self:
        """A copy of a hollow mesh, a heightfield or a chain that is there only for what is in front of it."""
        return self._adopt(c.graze_shape_one_sided(self._address))

    def grid(self) -> tuple[int, int, values.Vec]:
        """The cells of tiles or of a heightfield, which has one more point than cells each way."""
        columns = ctypes.c_int32()
        rows = ctypes.c_int32()
        cell_size = c.GrazeVec()
        check(c.graze_grid_of(self._address, columns, rows, cell_size))
        return int(columns.value), int(rows.value), read.vec(cell_size, 2)

    def cell(self, element: int) -> tuple[int, int]:
        """The cell that an answer's `element` names."""
        column = ctypes.c_int32()
        row = ctypes.c_int32()
        check(c.graze_cell_of(self._address, put.uint32(element, "element"), column, row))
        return int(column.value), int(row.value)

    def set_tile(self, column: int, row: int, kind: int) -> None:
        """They change only this shape: copies and bodies stay as they were."""
        check(c.graze_set_tile(self._address, put.int32(column, "column"), put.int32(row, "row"), put.uint16(kind, "kind")))

    def tile_at(self, column: int, row: int) -> int:
        """They change only this shape: copies and bodies stay as they were."""
        kind = ctypes.c_uint16()
        check(c.graze_tile_at(self._address, put.int32(column, "column"), put.int32(row, "row"), kind))
        return int(kind.value)

    def set_height(self, column: int, row: int, height: float) -> None:
        """They change only this shape: copies and bodies stay as they were."""
        check(c.graze_set_height(self._address, put.int32(column, "column"), put.int32(row, "row"), put.real(height, "height")))

    def height_at(self, column: int, row: int) -> float:
        """They change only this shape: copies and bodies stay as they were."""
        height = ctypes.c_float()
        check(c.graze_height_at(self._address, put.int32(column, "column"), put.int32(row, "row"), height))
        return float(height.value)

    def set_part_poses(self, poses: Iterable[values.Pose]) -> None:
        """They change only this shape: copies and bodies stay as they were."""
        d = self.dimension
        check(c.graze_set_part_poses(self._address, *put.poses(poses, "poses", d)))

    def set_hole(self, column: int, row: int, hole: bool) -> None:
        """They change only this shape: copies and bodies stay as they were."""
        check(c.graze_set_hole(self._address, put.int32(column, "column"), put.int32(row, "row"), put.flag(hole, "hole")))

    def is_hole(self, column: int, row: int) -> bool:
        """They change only this shape: copies and bodies stay as they were."""
        hole = ctypes.c_bool()
        check(c.graze_is_hole(self._address, put.int32(column, "column"), put.int32(row, "row"), hole))
        return bool(hole.value)

    def add_part(self, part: values.Placed) -> int:
        """Adds a part after the last, and gives its number."""
        d = self.dimension
        number = ctypes.c_uint32()
        check(c.graze_add_part(self._address, put.placed(part, "part", d), number))
        return int(number.value)

    def remove_part(self, part: int) -> None:
        """The numbers of later parts go down by one."""
        check(c.graze_remove_part(self._address, put.uint32(part, "part")))

    def set_part_role(self, part: int, layer: values.Layer, trigger: bool) -> None:
        """Gives a part a layer of its own, or BODY_LAYER, and makes it a trigger or a solid."""
        check(c.graze_set_part_role(self._address, put.uint32(part, "part"), put.uint32(layer, "layer"), put.flag(trigger, "trigger")))

    def info(self) -> answers.ShapeInfo:
        """What a shape was made with."""
        d = self.dimension
        info = c.GrazeShapeInfo()
        check(c.graze_info_of(self._address, info))
        return answers.shape_info(info, d)

    def points(self) -> list[values.Vec]:
        """The corners of a hull, or the points of a polygon or a chain."""
        d = self.dimension
        return [read.vec(item, d) for item in listed(c.GrazeVec, c.graze_points_of, self._address)]
