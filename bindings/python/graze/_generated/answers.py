"""Made from the C headers by `./dev bindings`. Change those, not this."""

from __future__ import annotations

from typing import NamedTuple
from graze import native as c
from graze import _read as read
from graze import _values as values
from graze._generated import enums

__all__ = [
    "Piece",
    "Contact",
    "ManifoldPoint",
    "Manifold",
    "ClosestPoint",
    "RayHit",
    "SweepHit",
    "WorldEvent",
    "Surface",
    "CharacterState",
    "CharacterTouches",
    "StepTimes",
    "WorldStats",
    "Line",
    "MovedBody",
    "ShapeInfo",
    "Face",
    "LevelInfo",
]


class Piece(NamedTuple):
    """Which piece of a shape an answer is about."""

    part: int
    """The part of a compound."""
    element: int
    """The triangle, the segment or the cell."""
    material: int


def piece(raw: c.GrazePiece, d: int) -> Piece:
    return Piece(
        int(raw.part),
        int(raw.element),
        int(raw.material),
    )


class Contact(NamedTuple):
    """Where two shapes are closest, or overlap most: `point_b = point_a + distance * normal`."""

    a: values.Body
    """Each is 0 where the shape is no body."""
    b: values.Body
    """Each is 0 where the shape is no body."""
    distance: float
    """Negative in an overlap: the depth."""
    normal: values.Vec
    point_a: values.Vec
    point_b: values.Vec
    piece_a: Piece
    piece_b: Piece
    user: int
    """Of `b`, from a world's query; otherwise 0."""
    impulse: float
    """With which two bodies pressed on each other in the last step; 0 from a query."""


def contact(raw: c.GrazeContact, d: int) -> Contact:
    return Contact(
        values.Body(raw.a),
        values.Body(raw.b),
        float(raw.distance),
        read.vec(raw.normal, d),
        read.vec(raw.point_a, d),
        read.vec(raw.point_b, d),
        piece(raw.piece_a, d),
        piece(raw.piece_b, d),
        int(raw.user),
        float(raw.impulse),
    )


class ManifoldPoint(NamedTuple):
    """One point of a manifold."""

    id: int
    """Names the two features that meet, and stays the same while they do."""
    point_a: values.Vec
    point_b: values.Vec
    distance: float


def manifold_point(raw: c.GrazeManifoldPoint, d: int) -> ManifoldPoint:
    return ManifoldPoint(
        int(raw.id),
        read.vec(raw.point_a, d),
        read.vec(raw.point_b, d),
        float(raw.distance),
    )


class Manifold(NamedTuple):
    """The patch over which two convex pieces meet, for a solver of your own."""

    points: tuple[ManifoldPoint, ...]
    normal: values.Vec
    """From a towards b."""
    piece_a: Piece
    piece_b: Piece


def manifold(raw: c.GrazeManifold, d: int) -> Manifold:
    return Manifold(
        tuple(manifold_point(item, d) for item in raw.points[: raw.count]),
        read.vec(raw.normal, d),
        piece(raw.piece_a, d),
        piece(raw.piece_b, d),
    )


class ClosestPoint(NamedTuple):
    """The point of a shape that is closest to another point."""

    body: values.Body
    """0 where there is no world."""
    user: int
    distance: float
    """Negative inside a solid."""
    point: values.Vec
    normal: values.Vec
    piece: Piece


def closest_point(raw: c.GrazeClosestPoint, d: int) -> ClosestPoint:
    return ClosestPoint(
        values.Body(raw.body),
        int(raw.user),
        float(raw.distance),
        read.vec(raw.point, d),
        read.vec(raw.normal, d),
        piece(raw.piece, d),
    )


class RayHit(NamedTuple):
    """Where a ray meets a shape."""

    body: values.Body
    """0 where there is no world, and for a miss in a batch."""
    user: int
    distance: float
    point: values.Vec
    normal: values.Vec
    piece: Piece
    exit_distance: float
    """Where the ray leaves again. Only the `raycast_all` calls set this and the next."""
    exit_normal: values.Vec
    """Out of the shape there; zero if the ray ends inside."""
    inside: bool
    """The ray starts strictly inside a solid; the distance is 0."""


def ray_hit(raw: c.GrazeRayHit, d: int) -> RayHit:
    return RayHit(
        values.Body(raw.body),
        int(raw.user),
        float(raw.distance),
        read.vec(raw.point, d),
        read.vec(raw.normal, d),
        piece(raw.piece, d),
        float(raw.exit_distance),
        read.vec(raw.exit_normal, d),
        bool(raw.inside),
    )


class SweepHit(NamedTuple):
    """The first touch of a moving shape."""

    body: values.Body
    """0 where there is no world."""
    user: int
    fraction: float
    """Of the move, from 0 to 1."""
    point: values.Vec
    """The normal points towards the moving shape."""
    normal: values.Vec
    """The normal points towards the moving shape."""
    piece: Piece
    moving_piece: Piece
    inside: bool
    """The shapes overlap from the start; the fraction is 0."""
    depth: float
    """Of that overlap."""


def sweep_hit(raw: c.GrazeSweepHit, d: int) -> SweepHit:
    return SweepHit(
        values.Body(raw.body),
        int(raw.user),
        float(raw.fraction),
        read.vec(raw.point, d),
        read.vec(raw.normal, d),
        piece(raw.piece, d),
        piece(raw.moving_piece, d),
        bool(raw.inside),
        float(raw.depth),
    )


class WorldEvent(NamedTuple):
    """Something that happened in a step."""

    kind: enums.EventKind
    fraction: float
    """When it happened, as a share of the step."""
    a: values.Body
    """Stale if the body has been removed; the user data is still right."""
    b: values.Body
    """Stale if the body has been removed; the user data is still right."""
    user_a: int
    user_b: int
    point: values.Vec
    """For the enters and impact, as are the rest. The normal is from a towards b."""
    normal: values.Vec
    """For the enters and impact, as are the rest. The normal is from a towards b."""
    speed: float
    """Of approach, along the normal."""
    piece_a: Piece
    piece_b: Piece
    impulse: float
    """Along the normal. It is 0 unless one of the two is dynamic."""


def world_event(raw: c.GrazeWorldEvent, d: int) -> WorldEvent:
    return WorldEvent(
        enums.EventKind(raw.kind),
        float(raw.fraction),
        values.Body(raw.a),
        values.Body(raw.b),
        int(raw.user_a),
        int(raw.user_b),
        read.vec(raw.point, d),
        read.vec(raw.normal, d),
        float(raw.speed),
        piece(raw.piece_a, d),
        piece(raw.piece_b, d),
        float(raw.impulse),
    )


class Surface(NamedTuple):
    """Something that a character stands on or ran into."""

    body: values.Body
    """0 when there was nothing."""
    point: values.Vec
    """The normal points towards the character."""
    normal: values.Vec
    """The normal points towards the character."""
    velocity: values.Vec
    """Of the body, at the point."""
    piece: Piece


def surface(raw: c.GrazeSurface, d: int) -> Surface:
    return Surface(
        values.Body(raw.body),
        read.vec(raw.point, d),
        read.vec(raw.normal, d),
        read.vec(raw.velocity, d),
        piece(raw.piece, d),
    )


class CharacterState(NamedTuple):
    """Where a character's last move left it, and what it met on the way."""

    ground: Surface
    wall: Surface
    ceiling: Surface
    position: values.Vec
    velocity: values.Vec
    """Its own: falling, a jump, a knock-back. The walk comes on top."""
    stepped: float
    """The height that it stepped up (or down, if negative), for smoothing the camera."""
    grounded: bool
    landed: bool
    """It became grounded in this move."""
    crushed: bool
    """A kinematic body has left it no room, and is passing through it."""
    turned: float
    """In 3D, the radians by which its ground took it round its up in the last step."""


def character_state(raw: c.GrazeCharacterState, d: int) -> CharacterState:
    return CharacterState(
        surface(raw.ground, d),
        surface(raw.wall, d),
        surface(raw.ceiling, d),
        read.vec(raw.position, d),
        read.vec(raw.velocity, d),
        float(raw.stepped),
        bool(raw.grounded),
        bool(raw.landed),
        bool(raw.crushed),
        float(raw.turned),
    )


class CharacterTouches(NamedTuple):
    """What else a character touches."""

    beside: Surface
    """The nearest wall, whether or not it presses into it."""
    steep: Surface
    """Ground that is too steep to stand on."""
    pushed: Surface
    """The dynamic body or the character that it pushed hardest in the last step."""


def character_touches(raw: c.GrazeCharacterTouches, d: int) -> CharacterTouches:
    return CharacterTouches(
        surface(raw.beside, d),
        surface(raw.steep, d),
        surface(raw.pushed, d),
    )


class StepTimes(NamedTuple):
    """The seconds that each stage of a step took."""

    plan: float
    characters: float
    solve: float
    pair: float
    trace: float
    collide: float
    report: float
    finish: float
    total: float


def step_times(raw: c.GrazeStepTimes, d: int) -> StepTimes:
    return StepTimes(
        float(raw.plan),
        float(raw.characters),
        float(raw.solve),
        float(raw.pair),
        float(raw.trace),
        float(raw.collide),
        float(raw.report),
        float(raw.finish),
        float(raw.total),
    )


class WorldStats(NamedTuple):
    """How much work a world has."""

    bodies: int
    asleep: int
    pairs_tested: int
    """The pairs that the last step looked at closely. For profiling only."""
    memory_kib: int
    """What it holds, but for checkpoints and the shapes that it was given."""
    times: StepTimes
    """Of the last step; all zero unless its profiler has `times` set."""


def world_stats(raw: c.GrazeWorldStats, d: int) -> WorldStats:
    return WorldStats(
        int(raw.bodies),
        int(raw.asleep),
        int(raw.pairs_tested),
        int(raw.memory_kib),
        step_times(raw.times, d),
    )


class Line(NamedTuple):
    """One line of a drawing."""

    body: values.Body
    """0 where there is no world. For a contact, its `a`."""
    from_: values.Vec
    to: values.Vec
    color: int
    """A suggestion, as 0xRRGGBBAA."""
    kind: enums.LineKind


def line(raw: c.GrazeLine, d: int) -> Line:
    return Line(
        values.Body(raw.body),
        read.vec(raw.from_, d),
        read.vec(raw.to, d),
        int(raw.color),
        enums.LineKind(raw.kind),
    )


class MovedBody(NamedTuple):
    """A body that a step moved."""

    body: values.Body
    user: int
    previous: values.Pose
    """As the step began, and as it ended."""
    pose: values.Pose
    """As the step began, and as it ended."""


def moved_body(raw: c.GrazeMovedBody, d: int) -> MovedBody:
    return MovedBody(
        values.Body(raw.body),
        int(raw.user),
        read.pose(raw.previous, d),
        read.pose(raw.pose, d),
    )


class ShapeInfo(NamedTuple):
    """The numbers of a shape. Those that its kind does not have are 0."""

    hash: int
    """Of all that it holds: a key for your own caches, within one release of graze."""
    kind: enums.ShapeKind
    material: int
    radius: float
    """Of what is round: at the bottom if it tapers. Of a hull, its rounding."""
    top_radius: float
    """Of a capsule or a cylinder, tapered or not."""
    height: float
    """Of a capsule or a cylinder, tapered or not."""
    size: values.Vec
    """The full extents of a box."""
    normal: values.Vec
    """Of a plane."""
    solid: bool
    """Whether it is a solid mesh."""
    one_sided: bool


def shape_info(raw: c.GrazeShapeInfo, d: int) -> ShapeInfo:
    return ShapeInfo(
        int(raw.hash),
        enums.ShapeKind(raw.kind),
        int(raw.material),
        float(raw.radius),
        float(raw.top_radius),
        float(raw.height),
        read.vec(raw.size, d),
        read.vec(raw.normal, d),
        bool(raw.solid),
        bool(raw.one_sided),
    )


class Face(NamedTuple):
    """A triangle of a shape's surface in 3D, or of its area in 2D."""

    body: values.Body
    """0 where there is no world."""
    user: int
    corners: tuple[values.Vec, ...]
    """Anticlockwise: in 3D as seen from outside, or from the front."""
    piece: Piece
    one_way: bool
    """It is of a one-way tile."""


def face(raw: c.GrazeFace, d: int) -> Face:
    return Face(
        values.Body(raw.body),
        int(raw.user),
        tuple(read.vec(item, d) for item in raw.corners),
        piece(raw.piece, d),
        bool(raw.one_way),
    )


class LevelInfo(NamedTuple):
    """What a world needs to know of a level."""

    dimension: int
    """2 or 3."""
    up: values.Vec
    """For the world's `up`: -y in a map from Tiled or LDtk."""
    unit: float
    """For the world's `unit`: what the file says, or the height of a tile."""
    body_count: int


def level_info(raw: c.GrazeLevelInfo, d: int) -> LevelInfo:
    return LevelInfo(
        int(raw.dimension),
        read.vec(raw.up, d),
        float(raw.unit),
        int(raw.body_count),
    )
