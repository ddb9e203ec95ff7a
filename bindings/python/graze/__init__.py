"""Collision for games, in 2D and 3D. The manual is docs/python.md in graze's source."""

from graze._batches import RayHits as RayHits, Rays as Rays, SweepHits as SweepHits
from graze._checkpoint import Checkpoint as Checkpoint
from graze._chunk import BodyChunk as BodyChunk
from graze._files import LevelOptions as LevelOptions, load_level as load_level, picture as picture
from graze._filter import Filter as Filter
from graze._functions import *
from graze._generated.answers import *
from graze._generated.definitions import (
    BodyDef as BodyDef,
    CharacterDef as CharacterDef,
    DrawOptions as DrawOptions,
    WorldDef as WorldDef,
)
from graze._generated.enums import *
from graze._generated.functions import *
from graze._level import Level as Level, LevelObject as LevelObject
from graze._shape import CompoundPart as CompoundPart, Shape as Shape, Tile as Tile
from graze._shapes import *
from graze._status import GrazeError as GrazeError
from graze._values import (
    ALL_LAYERS as ALL_LAYERS,
    BODY_LAYER as BODY_LAYER,
    Aabb as Aabb,
    Ball as Ball,
    Body as Body,
    Layer as Layer,
    Move as Move,
    Placed as Placed,
    Pose as Pose,
    Quat as Quat,
    Ray as Ray,
    Vec as Vec,
    VecLike as VecLike,
)
from graze._world import (
    Events as Events,
    World as World,
    World2 as World2,
    World3 as World3,
    snapshot_dimension as snapshot_dimension,
)
