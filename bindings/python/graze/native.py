"""The C API as it is. Nothing here checks a pointer.

Made from the C headers by `./dev bindings`. Change those, not this.
"""

import ctypes

from graze._library import holding_gil, releasing_gil

# A distance with no limit.
GRAZE_UNLIMITED = 3.4028234663852886e+38
# For a length or a force: the usual one, scaled by the world's `unit`.
GRAZE_DEFAULT = -1.0
# In place of an object's number: none, or the level itself.
GRAZE_NO_OBJECT = 4294967295
# As the layer of a part: that of its body.
GRAZE_BODY_LAYER = 4294967295
# The set of every layer.
GRAZE_ALL_LAYERS = 18446744073709551615
GRAZE_OK = 0
# There is no answer, as for a ray that hits nothing.
GRAZE_NONE = 1
# A list has more items than your array holds; the count says how many.
GRAZE_TRUNCATED = 2
# A null pointer, an unknown constant, or a struct with a wrong `size`.
GRAZE_ERROR_ARGUMENT = -1
# 2D and 3D were mixed.
GRAZE_ERROR_DIMENSION = -2
# An invalid shape was given.
GRAZE_ERROR_SHAPE = -3
# A handle is stale, or of no body.
GRAZE_ERROR_BODY = -4
# A snapshot is cut, damaged, newer, or does not suit the world.
GRAZE_ERROR_SNAPSHOT = -5
# Anything else: a NaN, a negative mass, a tick that is not recorded.
GRAZE_ERROR_VALUE = -6
# A baked level is cut, damaged or newer.
GRAZE_ERROR_LEVEL = -7
# Another thread is in a world that checks for that.
GRAZE_ERROR_BUSY = -8
GRAZE_SHAPE_INVALID = 0
# A circle or a sphere.
GRAZE_SHAPE_BALL = 1
GRAZE_SHAPE_BOX = 2
GRAZE_SHAPE_CAPSULE = 3
GRAZE_SHAPE_CYLINDER = 4
GRAZE_SHAPE_CONVEX = 5
GRAZE_SHAPE_PLANE = 6
GRAZE_SHAPE_POLYGON = 7
GRAZE_SHAPE_CHAIN = 8
GRAZE_SHAPE_TILES = 9
GRAZE_SHAPE_MESH = 10
GRAZE_SHAPE_HEIGHTFIELD = 11
GRAZE_SHAPE_COMPOUND = 12
GRAZE_SHAPE_TAPERED_CAPSULE = 13
# Also a cone.
GRAZE_SHAPE_TAPERED_CYLINDER = 14
GRAZE_RELATION_SEPARATE = 0
GRAZE_RELATION_TOUCHING = 1
GRAZE_RELATION_OVERLAPPING = 2
# Static: level geometry. It moves only when teleported.
GRAZE_MOTION_FIXED = 0
# Its velocity, or the game. It pushes others and is never pushed.
GRAZE_MOTION_KINEMATIC = 1
# Velocity, gravity and solid contacts, which move it and turn it.
GRAZE_MOTION_DYNAMIC = 2
# Its walk, gravity and the ground under it.
GRAZE_MOTION_CHARACTER = 3
# The world's x.
GRAZE_AXIS_X = 1
# The world's y.
GRAZE_AXIS_Y = 2
# The world's z.
GRAZE_AXIS_Z = 4
# The geometric mean for friction, and the greatest for bounce.
GRAZE_COMBINE_DEFAULT = 0
# The square root of their product.
GRAZE_COMBINE_GEOMETRIC_MEAN = 1
# Half their sum.
GRAZE_COMBINE_MEAN = 2
# The smaller.
GRAZE_COMBINE_LEAST = 3
# The larger.
GRAZE_COMBINE_GREATEST = 4
# One times the other.
GRAZE_COMBINE_PRODUCT = 5
# `b` entered the trigger `a`.
GRAZE_EVENT_TRIGGER_ENTER = 0
# `b` left the trigger `a`.
GRAZE_EVENT_TRIGGER_EXIT = 1
# Two solids began to touch.
GRAZE_EVENT_COLLISION_ENTER = 2
# Two solids parted.
GRAZE_EVENT_COLLISION_EXIT = 3
# Two solids hit faster than the world's `impact_speed`.
GRAZE_EVENT_IMPACT = 4
# The kinematic body `b` began to press `a` into static geometry.
GRAZE_EVENT_CRUSHED = 5
# In a world that has neither gravity nor an `up`.
GRAZE_FLOATING_DEFAULT = 0
GRAZE_FLOATING_NEVER = 1
GRAZE_FLOATING_ALWAYS = 2
GRAZE_LINE_SOLID = 0
GRAZE_LINE_ONE_WAY = 1
GRAZE_LINE_TRIGGER = 2
# Between flush pieces of one shape.
GRAZE_LINE_SEAM = 3
GRAZE_LINE_BOUNDS = 4
GRAZE_LINE_CONTACT = 5
GRAZE_LINE_VELOCITY = 6
GRAZE_PROPERTY_FLAG = 0
GRAZE_PROPERTY_NUMBER = 1
GRAZE_PROPERTY_TEXT = 2
GRAZE_PROPERTY_POINT = 3


# A point or a direction. In 2D, z is not read and comes back as 0.
class GrazeVec(ctypes.Structure):
    _fields_ = (
        ("x", ctypes.c_float),
        ("y", ctypes.c_float),
        ("z", ctypes.c_float),
    )


# A quaternion of any length.
class GrazeQuat(ctypes.Structure):
    _fields_ = (
        ("x", ctypes.c_float),
        ("y", ctypes.c_float),
        ("z", ctypes.c_float),
        ("w", ctypes.c_float),
    )


# All zeros is no rotation. One that is given only for the other dimension is refused.
class GrazeRotation(ctypes.Structure):
    _fields_ = (
        # In 3D.
        ("quat", GrazeQuat),
        # In 2D: radians from +x towards +y.
        ("angle", ctypes.c_float),
    )


# Where something stands and how it is turned.
class GrazePose(ctypes.Structure):
    _fields_ = (
        ("position", GrazeVec),
        ("rotation", GrazeRotation),
    )


# An axis-aligned box, faces included.
class GrazeAabb(ctypes.Structure):
    _fields_ = (
        ("min", GrazeVec),
        ("max", GrazeVec),
    )


# `direction` may have any length but zero. `max_distance` is a length, and at 0 the ray reaches nothing.
class GrazeRay(ctypes.Structure):
    _fields_ = (
        ("origin", GrazeVec),
        ("direction", GrazeVec),
        ("max_distance", ctypes.c_float),
    )


# A shape at a pose.
class GrazePlaced(ctypes.Structure):
    _fields_ = (
        ("shape", ctypes.c_void_p),
        ("position", GrazeVec),
        ("rotation", GrazeRotation),
    )


# A kind of tile.
class GrazeTile(ctypes.Structure):
    _fields_ = (
        # Convex, with the cell running from (0, 0) to (1, 1).
        ("outline", ctypes.POINTER(ctypes.c_float)),
        # 0 for the whole cell.
        ("point_count", ctypes.c_uint32),
        ("material", ctypes.c_uint32),
        # In a world, solid only from above.
        ("one_way", ctypes.c_bool),
        # Leave these zero.
        ("reserved", ctypes.c_uint32 * 2),
    )


# Which piece of a shape an answer is about.
class GrazePiece(ctypes.Structure):
    _fields_ = (
        # The part of a compound.
        ("part", ctypes.c_uint32),
        # The triangle, the segment or the cell.
        ("element", ctypes.c_uint32),
        ("material", ctypes.c_uint32),
    )


# Where two shapes are closest, or overlap most: `point_b = point_a + distance * normal`.
class GrazeContact(ctypes.Structure):
    _fields_ = (
        # Each is 0 where the shape is no body.
        ("a", ctypes.c_uint64),
        # Each is 0 where the shape is no body.
        ("b", ctypes.c_uint64),
        # Negative in an overlap: the depth.
        ("distance", ctypes.c_float),
        ("normal", GrazeVec),
        ("point_a", GrazeVec),
        ("point_b", GrazeVec),
        ("piece_a", GrazePiece),
        ("piece_b", GrazePiece),
        # Of `b`, from a world's query; otherwise 0.
        ("user", ctypes.c_uint64),
        # With which two bodies pressed on each other in the last step; 0 from a query.
        ("impulse", ctypes.c_float),
        ("reserved", ctypes.c_uint32 * 5),
    )


# One point of a manifold.
class GrazeManifoldPoint(ctypes.Structure):
    _fields_ = (
        # Names the two features that meet, and stays the same while they do.
        ("id", ctypes.c_uint64),
        ("point_a", GrazeVec),
        ("point_b", GrazeVec),
        ("distance", ctypes.c_float),
        ("reserved", ctypes.c_uint32 * 1),
    )


# The patch over which two convex pieces meet, for a solver of your own.
class GrazeManifold(ctypes.Structure):
    _fields_ = (
        ("points", GrazeManifoldPoint * 4),
        ("count", ctypes.c_int32),
        # From a towards b.
        ("normal", GrazeVec),
        ("piece_a", GrazePiece),
        ("piece_b", GrazePiece),
        ("reserved", ctypes.c_uint32 * 4),
    )


# The point of a shape that is closest to another point.
class GrazeClosestPoint(ctypes.Structure):
    _fields_ = (
        # 0 where there is no world.
        ("body", ctypes.c_uint64),
        ("user", ctypes.c_uint64),
        # Negative inside a solid.
        ("distance", ctypes.c_float),
        ("point", GrazeVec),
        ("normal", GrazeVec),
        ("piece", GrazePiece),
        ("reserved", ctypes.c_uint32 * 4),
    )


# Where a ray meets a shape.
class GrazeRayHit(ctypes.Structure):
    _fields_ = (
        # 0 where there is no world, and for a miss in a batch.
        ("body", ctypes.c_uint64),
        ("user", ctypes.c_uint64),
        ("distance", ctypes.c_float),
        ("point", GrazeVec),
        ("normal", GrazeVec),
        ("piece", GrazePiece),
        # Where the ray leaves again. Only the `raycast_all` calls set this and the next.
        ("exit_distance", ctypes.c_float),
        # Out of the shape there; zero if the ray ends inside.
        ("exit_normal", GrazeVec),
        # The ray starts strictly inside a solid; the distance is 0.
        ("inside", ctypes.c_bool),
        ("reserved", ctypes.c_uint32 * 5),
    )


# The first touch of a moving shape.
class GrazeSweepHit(ctypes.Structure):
    _fields_ = (
        # 0 where there is no world.
        ("body", ctypes.c_uint64),
        ("user", ctypes.c_uint64),
        # Of the move, from 0 to 1.
        ("fraction", ctypes.c_float),
        # The normal points towards the moving shape.
        ("point", GrazeVec),
        # The normal points towards the moving shape.
        ("normal", GrazeVec),
        ("piece", GrazePiece),
        ("moving_piece", GrazePiece),
        # The shapes overlap from the start; the fraction is 0.
        ("inside", ctypes.c_bool),
        # Of that overlap.
        ("depth", ctypes.c_float),
        ("reserved", ctypes.c_uint32 * 3),
    )


# A move at constant speed and a turn at a constant rate, about the shape's origin.
class GrazeMove(ctypes.Structure):
    _fields_ = (
        ("translation", GrazeVec),
        ("turn", GrazeVec),
    )


# A circle or a sphere, for the textbook tests.
class GrazeBall(ctypes.Structure):
    _fields_ = (
        ("center", GrazeVec),
        ("radius", ctypes.c_float),
    )


# Something that happened in a step.
class GrazeWorldEvent(ctypes.Structure):
    _fields_ = (
        ("kind", ctypes.c_int32),
        # When it happened, as a share of the step.
        ("fraction", ctypes.c_float),
        # Stale if the body has been removed; the user data is still right.
        ("a", ctypes.c_uint64),
        # Stale if the body has been removed; the user data is still right.
        ("b", ctypes.c_uint64),
        ("user_a", ctypes.c_uint64),
        ("user_b", ctypes.c_uint64),
        # For the enters and impact, as are the rest. The normal is from a towards b.
        ("point", GrazeVec),
        # For the enters and impact, as are the rest. The normal is from a towards b.
        ("normal", GrazeVec),
        # Of approach, along the normal.
        ("speed", ctypes.c_float),
        ("piece_a", GrazePiece),
        ("piece_b", GrazePiece),
        # Along the normal. It is 0 unless one of the two is dynamic.
        ("impulse", ctypes.c_float),
        ("reserved", ctypes.c_uint32 * 2),
    )


# One share of a parallel stage.
GrazeJob = ctypes.CFUNCTYPE(None, ctypes.c_int32, ctypes.c_void_p)


# Calls `job(i, stage)` for each i below `count`, and waits for them all.
GrazeRunJobs = ctypes.CFUNCTYPE(None, ctypes.c_int32, GrazeJob, ctypes.c_void_p, ctypes.c_void_p)


# Says whether two solids meet; false lets them pass. It may only read bodies.
GrazeAllowContact = ctypes.CFUNCTYPE(ctypes.c_bool, ctypes.POINTER(GrazeContact), ctypes.c_void_p)


# What graze_world_create takes.
class GrazeWorldDef(ctypes.Structure):
    _fields_ = (
        ("size", ctypes.c_uint32),
        # 2 or 3.
        ("dimension", ctypes.c_int32),
        ("gravity", GrazeVec),
        # If zero, the axis that `gravity` most opposes; with no gravity, +y.
        ("up", GrazeVec),
        # Length units per metre. It scales the skin and every default length and speed.
        ("unit", ctypes.c_float),
        # Faster hits give an impact event. GRAZE_DEFAULT is 1 m/s.
        ("impact_speed", ctypes.c_float),
        # Whether resting bodies sleep.
        ("sleep", ctypes.c_bool),
        # 0 is one for each core that it may use. Results do not depend on it.
        ("threads", ctypes.c_int32),
        # Your own job system, or null.
        ("run_jobs", GrazeRunJobs),
        # Null, or asked about solid contacts of bodies with `vetoes` set.
        ("allow_contact", GrazeAllowContact),
        # Passed to both.
        ("context", ctypes.c_void_p),
        # For the friction of a contact.
        ("friction_rule", ctypes.c_int32),
        # For the bounce of a contact.
        ("bounce_rule", ctypes.c_int32),
        # Refuses a call that would race with another thread's, at a small cost to each call.
        ("check_threads", ctypes.c_bool),
        # Leave these zero.
        ("reserved", ctypes.c_uint8 * 7),
    )


# How a character walks.
class GrazeCharacterDef(ctypes.Structure):
    _fields_ = (
        ("size", ctypes.c_uint32),
        # The highest step that it climbs. GRAZE_DEFAULT is 0.3 m.
        ("step_height", ctypes.c_float),
        # The steepest ground that it stands on.
        ("max_slope_degrees", ctypes.c_float),
        # How far down it follows the ground. GRAZE_DEFAULT is 0.3 m.
        ("snap", ctypes.c_float),
        # The most force with which it pushes dynamic bodies. GRAZE_DEFAULT is 500 N.
        ("strength", ctypes.c_float),
        # Zero for the world's.
        ("up", GrazeVec),
        # Leaving a moving ground adds that ground's velocity to its own.
        ("keep_ground_velocity", ctypes.c_bool),
        # Leave these zero.
        ("reserved", ctypes.c_uint8 * 3),
        # The speed that a knock-back loses in a second. GRAZE_DEFAULT is 30 m/s.
        ("braking", ctypes.c_float),
        # How far it is moved aside to get past a corner that it only clips.
        ("corner_correction", ctypes.c_float),
        ("floating", ctypes.c_int32),
        # Dynamic bodies and characters cannot push it, and it has no weight.
        ("immovable", ctypes.c_bool),
        ("unused", ctypes.c_uint8 * 3),
    )


# What graze_world_add takes. Only the shape is required.
class GrazeBodyDef(ctypes.Structure):
    _fields_ = (
        ("size", ctypes.c_uint32),
        ("motion", ctypes.c_int32),
        # Yours: an entity id or a pointer. Hits and events carry it.
        ("user", ctypes.c_uint64),
        ("position", GrazeVec),
        ("rotation", GrazeRotation),
        ("velocity", GrazeVec),
        ("angular_velocity", GrazeVec),
        # The velocity at which a character wants to walk.
        ("walk", GrazeVec),
        ("layer", ctypes.c_uint32),
        ("mass", ctypes.c_float),
        ("gravity_scale", ctypes.c_float),
        # The share of closing speed that a hit gives back, 0 to 1. See the world's `bounce_rule`.
        ("bounce", ctypes.c_float),
        # Coulomb's coefficient. See the world's `friction_rule`.
        ("friction", ctypes.c_float),
        # It only reports: it pushes nothing and nothing pushes it.
        ("trigger", ctypes.c_bool),
        # Solid only from its upper side.
        ("one_way", ctypes.c_bool),
        # A disabled body stays where it is and meets nothing.
        ("enabled", ctypes.c_bool),
        # Its solid contacts are put to the world's `allow_contact` first.
        ("vetoes", ctypes.c_bool),
        # Leave this zero.
        ("reserved", ctypes.c_uint32 * 1),
        ("shape", ctypes.c_void_p),
        # Null for the defaults.
        ("character", ctypes.POINTER(GrazeCharacterDef)),
        # Null, or unique in the world. It is copied.
        ("name", ctypes.c_char_p),
        # Not read: programs built for 0.1 may have padding here.
        ("unused", ctypes.c_uint32),
        # Contacts and impulses never turn it.
        ("lock_rotation", ctypes.c_bool),
        # In 3D, the world's axes about which they never turn it.
        ("lock_axes", ctypes.c_uint8),
        # The rate at which its velocity fades: at 1, to about a third in a second.
        ("linear_damping", ctypes.c_float),
        # The same for its angular velocity.
        ("angular_damping", ctypes.c_float),
        # The force that resists rolling, as a share of the load.
        ("rolling_resistance", ctypes.c_float),
        # In its own frame: it drags along what touches it, as a belt does.
        ("surface_velocity", GrazeVec),
        # In its own frame. Null for that of its shape.
        ("center_of_mass", ctypes.POINTER(GrazeVec)),
        # About each of its own axes; in 2D, z. Null for that of its shape.
        ("inertia", ctypes.POINTER(GrazeVec)),
    )


# Something that a character stands on or ran into.
class GrazeSurface(ctypes.Structure):
    _fields_ = (
        # 0 when there was nothing.
        ("body", ctypes.c_uint64),
        # The normal points towards the character.
        ("point", GrazeVec),
        # The normal points towards the character.
        ("normal", GrazeVec),
        # Of the body, at the point.
        ("velocity", GrazeVec),
        ("piece", GrazePiece),
        ("reserved", ctypes.c_uint32 * 2),
    )


# Where a character's last move left it, and what it met on the way.
class GrazeCharacterState(ctypes.Structure):
    _fields_ = (
        ("ground", GrazeSurface),
        ("wall", GrazeSurface),
        ("ceiling", GrazeSurface),
        ("position", GrazeVec),
        # Its own: falling, a jump, a knock-back. The walk comes on top.
        ("velocity", GrazeVec),
        # The height that it stepped up (or down, if negative), for smoothing the camera.
        ("stepped", ctypes.c_float),
        ("grounded", ctypes.c_bool),
        # It became grounded in this move.
        ("landed", ctypes.c_bool),
        # A kinematic body has left it no room, and is passing through it.
        ("crushed", ctypes.c_bool),
        # In 3D, the radians by which its ground took it round its up in the last step.
        ("turned", ctypes.c_float),
        ("reserved", ctypes.c_uint32 * 3),
    )


# What else a character touches.
class GrazeCharacterTouches(ctypes.Structure):
    _fields_ = (
        # The nearest wall, whether or not it presses into it.
        ("beside", GrazeSurface),
        # Ground that is too steep to stand on.
        ("steep", GrazeSurface),
        # The dynamic body or the character that it pushed hardest in the last step.
        ("pushed", GrazeSurface),
        ("reserved", ctypes.c_uint32 * 32),
    )


# The seconds that each stage of a step took.
class GrazeStepTimes(ctypes.Structure):
    _fields_ = (
        ("plan", ctypes.c_float),
        ("characters", ctypes.c_float),
        ("solve", ctypes.c_float),
        ("pair", ctypes.c_float),
        ("trace", ctypes.c_float),
        ("collide", ctypes.c_float),
        ("report", ctypes.c_float),
        ("finish", ctypes.c_float),
        ("total", ctypes.c_float),
    )


# How much work a world has.
class GrazeWorldStats(ctypes.Structure):
    _fields_ = (
        ("bodies", ctypes.c_uint32),
        ("asleep", ctypes.c_uint32),
        # The pairs that the last step looked at closely. For profiling only.
        ("pairs_tested", ctypes.c_uint32),
        # What it holds, but for checkpoints and the shapes that it was given.
        ("memory_kib", ctypes.c_uint32),
        # Of the last step; all zero unless its profiler has `times` set.
        ("times", GrazeStepTimes),
        ("reserved", ctypes.c_uint32 * 3),
    )


# One line of a drawing.
class GrazeLine(ctypes.Structure):
    _fields_ = (
        # 0 where there is no world. For a contact, its `a`.
        ("body", ctypes.c_uint64),
        ("from_", GrazeVec),
        ("to", GrazeVec),
        # A suggestion, as 0xRRGGBBAA.
        ("color", ctypes.c_uint32),
        ("kind", ctypes.c_int32),
        ("reserved", ctypes.c_uint32 * 2),
    )


# Takes the lines, one at a time. It must not change the world that is being drawn.
GrazeLineSink = ctypes.CFUNCTYPE(None, ctypes.POINTER(GrazeLine), ctypes.c_void_p)


# What to draw.
class GrazeDrawOptions(ctypes.Structure):
    _fields_ = (
        ("size", ctypes.c_uint32),
        ("solids", ctypes.c_bool),
        ("triggers", ctypes.c_bool),
        ("seams", ctypes.c_bool),
        ("contacts", ctypes.c_bool),
        ("bounds", ctypes.c_bool),
        ("velocities", ctypes.c_bool),
        # Whether disabled bodies are drawn too.
        ("disabled", ctypes.c_bool),
        # In a full circle, 4 to 4096.
        ("segments", ctypes.c_int32),
        ("layers", ctypes.c_uint64),
        # The length of a contact's normal. GRAZE_DEFAULT is 0.25 m.
        ("mark_size", ctypes.c_float),
        # The width of the patch that stands for a plane. GRAZE_DEFAULT is 40 m.
        ("plane_size", ctypes.c_float),
        # Null, or the box to which lines are cut.
        ("region", ctypes.POINTER(GrazeAabb)),
    )


# Gives a block; `alignment` is a power of two, up to 64. Null ends the program.
GrazeAllocate = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_size_t, ctypes.c_size_t, ctypes.c_void_p)


# Takes back a block, with the numbers that it was asked for by.
GrazeFree = ctypes.CFUNCTYPE(None, ctypes.c_void_p, ctypes.c_size_t, ctypes.c_size_t, ctypes.c_void_p)


# Called as a stage of a step begins or ends, on the thread that steps. The name lives for ever.
GrazeZone = ctypes.CFUNCTYPE(None, ctypes.c_char_p, ctypes.c_void_p)


# A body that a step moved.
class GrazeMovedBody(ctypes.Structure):
    _fields_ = (
        ("body", ctypes.c_uint64),
        ("user", ctypes.c_uint64),
        # As the step began, and as it ended.
        ("previous", GrazePose),
        # As the step began, and as it ended.
        ("pose", GrazePose),
        ("reserved", ctypes.c_uint32 * 4),
    )


# The numbers of a shape. Those that its kind does not have are 0.
class GrazeShapeInfo(ctypes.Structure):
    _fields_ = (
        # Of all that it holds: a key for your own caches, within one release of graze.
        ("hash", ctypes.c_uint64),
        ("kind", ctypes.c_int32),
        ("material", ctypes.c_uint32),
        # Of what is round: at the bottom if it tapers. Of a hull, its rounding.
        ("radius", ctypes.c_float),
        # Of a capsule or a cylinder, tapered or not.
        ("top_radius", ctypes.c_float),
        # Of a capsule or a cylinder, tapered or not.
        ("height", ctypes.c_float),
        # The full extents of a box.
        ("size", GrazeVec),
        # Of a plane.
        ("normal", GrazeVec),
        # Whether it is a solid mesh.
        ("solid", ctypes.c_bool),
        ("one_sided", ctypes.c_bool),
        ("reserved", ctypes.c_uint32 * 6),
    )


# One part of a compound, in the compound's frame.
class GrazeCompoundPart(ctypes.Structure):
    _fields_ = (
        # A copy, for you to destroy.
        ("shape", ctypes.c_void_p),
        ("pose", GrazePose),
        # Its own, or GRAZE_BODY_LAYER.
        ("layer", ctypes.c_uint32),
        ("trigger", ctypes.c_bool),
        ("reserved", ctypes.c_uint32 * 4),
    )


# A triangle of a shape's surface in 3D, or of its area in 2D.
class GrazeFace(ctypes.Structure):
    _fields_ = (
        # 0 where there is no world.
        ("body", ctypes.c_uint64),
        ("user", ctypes.c_uint64),
        # Anticlockwise: in 3D as seen from outside, or from the front.
        ("corners", GrazeVec * 3),
        ("piece", GrazePiece),
        # It is of a one-way tile.
        ("one_way", ctypes.c_bool),
        ("reserved", ctypes.c_uint32 * 3),
    )


# UTF-8 that lives as long as its level. A zero follows it.
class GrazeText(ctypes.Structure):
    _fields_ = (
        ("data", ctypes.c_char_p),
        ("length", ctypes.c_size_t),
    )


# What a world needs to know of a level.
class GrazeLevelInfo(ctypes.Structure):
    _fields_ = (
        # 2 or 3.
        ("dimension", ctypes.c_int32),
        # For the world's `up`: -y in a map from Tiled or LDtk.
        ("up", GrazeVec),
        # For the world's `unit`: what the file says, or the height of a tile.
        ("unit", ctypes.c_float),
        ("body_count", ctypes.c_uint32),
        ("reserved", ctypes.c_uint32 * 6),
    )


# Something that the designer placed, whether or not it is a body. Its number is its place in the level's list.
class GrazeLevelObject(ctypes.Structure):
    _fields_ = (
        ("name", GrazeText),
        # A Tiled class, or the kind of an LDtk entity.
        ("type", GrazeText),
        # The editor's, as properties that refer to the object give it.
        ("id", GrazeText),
        # The number of the layer or node that holds it, or GRAZE_NO_OBJECT.
        ("parent", ctypes.c_uint32),
        # A layer, a group of layers, or one level of an LDtk world.
        ("is_layer", ctypes.c_bool),
        # Of its pivot.
        ("pose", GrazePose),
        ("bounds", GrazeAabb),
        ("reserved", ctypes.c_uint32 * 4),
    )


# A value that the designer set. A member of a nested value is named "stats.health", and an item of a list
# "path[0]". /
class GrazeProperty(ctypes.Structure):
    _fields_ = (
        ("name", GrazeText),
        # Also a colour, a file or a reference to an object.
        ("text", GrazeText),
        ("number", ctypes.c_double),
        # It is 2D in any level.
        ("point", GrazeVec),
        ("kind", ctypes.c_int32),
        ("flag", ctypes.c_bool),
        ("reserved", ctypes.c_uint32 * 3),
    )


# Says whether a query may find a body.
GrazeAccept = ctypes.CFUNCTYPE(ctypes.c_bool, ctypes.c_uint64, ctypes.c_void_p)


# Which bodies a query may find, and when.
class GrazeFilter(ctypes.Structure):
    _fields_ = (
        ("size", ctypes.c_uint32),
        # Whether triggers count too.
        ("triggers", ctypes.c_bool),
        # Asks the world as it was at `tick`; see graze_world_keep_history.
        ("rewind", ctypes.c_bool),
        # It may be fractional.
        ("tick", ctypes.c_double),
        ("layers", ctypes.c_uint64),
        ("ignore", ctypes.POINTER(ctypes.c_uint64)),
        ("ignore_count", ctypes.c_size_t),
        # Null, or asked about candidates; false skips the body.
        ("accept", GrazeAccept),
        ("context", ctypes.c_void_p),
        # Takes every hollow mesh, heightfield and chain to be one-sided.
        ("skip_back_faces", ctypes.c_bool),
        # A ray or a sweep goes on through what it starts in, to the next hit.
        ("skip_inside", ctypes.c_bool),
        # Leave these zero.
        ("reserved", ctypes.c_uint8 * 6),
    )


# Why this thread's last refused call was refused; empty if none was. The text lives until its next refusal.
graze_error = holding_gil("graze_error", ctypes.c_char_p)
# The library's version, as "major.minor.patch".
graze_version = holding_gil("graze_version", ctypes.c_char_p)
# The SIMD instructions in use. All of them give the same bits.
graze_instruction_set = holding_gil("graze_instruction_set", ctypes.c_char_p)
# A ray with no limit.
graze_ray = holding_gil("graze_ray", GrazeRay, GrazeVec, GrazeVec)
# The rotation by `radians` about `axis`, with the same bits on every platform.
graze_axis_angle = holding_gil("graze_axis_angle", GrazeQuat, GrazeVec, ctypes.c_float)
# `v` after a rotation in 2D.
graze_rotate2 = holding_gil("graze_rotate2", GrazeVec, ctypes.c_float, GrazeVec)
# `v` after a rotation in 3D.
graze_rotate3 = holding_gil("graze_rotate3", GrazeVec, GrazeQuat, GrazeVec)
# The rotation `b` and then `a`.
graze_quat_multiply = holding_gil("graze_quat_multiply", GrazeQuat, GrazeQuat, GrazeQuat)
# The rotation that undoes this one.
graze_quat_inverse = holding_gil("graze_quat_inverse", GrazeQuat, GrazeQuat)
# The rotation a share `t` of the way from `a` to `b`, at an even rate and the short way round.
graze_slerp = holding_gil("graze_slerp", GrazeQuat, GrazeQuat, GrazeQuat, ctypes.c_float)
# The pose a share `t` of the way from `a` to `b` in 2D: for drawing between two steps.
graze_blend2 = holding_gil("graze_blend2", GrazePose, GrazePose, GrazePose, ctypes.c_float)
# The same in 3D.
graze_blend3 = holding_gil("graze_blend3", GrazePose, GrazePose, GrazePose, ctypes.c_float)
# They are centred. Sizes are full extents, and capsules and cylinders lie along y, `height` from tip to tip.
graze_circle = holding_gil("graze_circle", ctypes.c_void_p, ctypes.c_float)
# They are centred. Sizes are full extents, and capsules and cylinders lie along y, `height` from tip to tip.
graze_sphere = holding_gil("graze_sphere", ctypes.c_void_p, ctypes.c_float)
# They are centred. Sizes are full extents, and capsules and cylinders lie along y, `height` from tip to tip.
graze_box2 = holding_gil("graze_box2", ctypes.c_void_p, ctypes.c_float, ctypes.c_float)
# They are centred. Sizes are full extents, and capsules and cylinders lie along y, `height` from tip to tip.
graze_box3 = holding_gil("graze_box3", ctypes.c_void_p, ctypes.c_float, ctypes.c_float, ctypes.c_float)
# They are centred. Sizes are full extents, and capsules and cylinders lie along y, `height` from tip to tip.
graze_capsule2 = holding_gil("graze_capsule2", ctypes.c_void_p, ctypes.c_float, ctypes.c_float)
# They are centred. Sizes are full extents, and capsules and cylinders lie along y, `height` from tip to tip.
graze_capsule3 = holding_gil("graze_capsule3", ctypes.c_void_p, ctypes.c_float, ctypes.c_float)
# They are centred. Sizes are full extents, and capsules and cylinders lie along y, `height` from tip to tip.
graze_cylinder = holding_gil("graze_cylinder", ctypes.c_void_p, ctypes.c_float, ctypes.c_float)
# They are centred. Sizes are full extents, and capsules and cylinders lie along y, `height` from tip to tip.
graze_cone = holding_gil("graze_cone", ctypes.c_void_p, ctypes.c_float, ctypes.c_float)
# They are centred. Sizes are full extents, and capsules and cylinders lie along y, `height` from tip to tip.
graze_tapered_cylinder = holding_gil("graze_tapered_cylinder", ctypes.c_void_p, ctypes.c_float, ctypes.c_float, ctypes.c_float)
# They are centred. Sizes are full extents, and capsules and cylinders lie along y, `height` from tip to tip.
graze_tapered_capsule2 = holding_gil("graze_tapered_capsule2", ctypes.c_void_p, ctypes.c_float, ctypes.c_float, ctypes.c_float)
# They are centred. Sizes are full extents, and capsules and cylinders lie along y, `height` from tip to tip.
graze_tapered_capsule3 = holding_gil("graze_tapered_capsule3", ctypes.c_void_p, ctypes.c_float, ctypes.c_float, ctypes.c_float)
# Everything within a radius of the segment from a to b.
graze_capsule_between2 = holding_gil("graze_capsule_between2", ctypes.c_void_p, GrazeVec, GrazeVec, ctypes.c_float)
# Everything within a radius of the segment from a to b.
graze_capsule_between3 = holding_gil("graze_capsule_between3", ctypes.c_void_p, GrazeVec, GrazeVec, ctypes.c_float)
# The convex hull of any points, rounded by a radius.
graze_convex2 = holding_gil("graze_convex2", ctypes.c_void_p, ctypes.POINTER(ctypes.c_float), ctypes.c_size_t, ctypes.c_float)
# The convex hull of any points, rounded by a radius.
graze_convex3 = holding_gil("graze_convex3", ctypes.c_void_p, ctypes.POINTER(ctypes.c_float), ctypes.c_size_t, ctypes.c_float)
# The solid half-space behind a plane through the origin.
graze_plane2 = holding_gil("graze_plane2", ctypes.c_void_p, GrazeVec)
# The solid half-space behind a plane through the origin.
graze_plane3 = holding_gil("graze_plane3", ctypes.c_void_p, GrazeVec)
# A solid polygon, concave or not, in either winding.
graze_polygon = holding_gil("graze_polygon", ctypes.c_void_p, ctypes.POINTER(ctypes.c_float), ctypes.c_size_t)
# Two-sided segments from each point to the next. `materials` is null, or has one id for each segment.
graze_chain = holding_gil("graze_chain", ctypes.c_void_p, ctypes.POINTER(ctypes.c_float), ctypes.c_size_t, ctypes.c_bool, ctypes.POINTER(ctypes.c_uint32))
# `cells[row * columns + column]` is 0 for an empty cell and k for `kinds[k - 1]`. With no kinds, 1 is a full cell.
graze_tiles = holding_gil("graze_tiles", ctypes.c_void_p, ctypes.c_int32, ctypes.POINTER(ctypes.c_uint16), ctypes.c_size_t, GrazeVec, ctypes.POINTER(GrazeTile), ctypes.c_size_t)
# A grid drawn as text, top row first: '#' is full, '/' and '\\' are slopes, '-' is one-way and '.' is empty. Set
# `y_down` if y runs down your screen. /
graze_tiles_from_text = holding_gil("graze_tiles_from_text", ctypes.c_void_p, ctypes.POINTER(ctypes.c_char_p), ctypes.c_size_t, GrazeVec, ctypes.c_bool)
# Two-sided triangles, of three indices each. `materials` is null, or has one id for each triangle.
graze_mesh = holding_gil("graze_mesh", ctypes.c_void_p, ctypes.POINTER(ctypes.c_float), ctypes.c_size_t, ctypes.POINTER(ctypes.c_uint32), ctypes.c_size_t, ctypes.c_bool, ctypes.POINTER(ctypes.c_uint32))
# `heights[row * points_per_row + column]`, with x along a row. `materials` is null, or one a cell.
graze_heightfield = holding_gil("graze_heightfield", ctypes.c_void_p, ctypes.c_int32, ctypes.POINTER(ctypes.c_float), ctypes.c_size_t, GrazeVec, ctypes.POINTER(ctypes.c_uint32))
# Shapes of one dimension, rigidly joined.
graze_compound = holding_gil("graze_compound", ctypes.c_void_p, ctypes.POINTER(GrazePlaced), ctypes.c_size_t)
# A copy, which shares the geometry.
graze_shape_copy = holding_gil("graze_shape_copy", ctypes.c_void_p, ctypes.c_void_p)
# A copy with a material id, which hits report.
graze_shape_with_material = holding_gil("graze_shape_with_material", ctypes.c_void_p, ctypes.c_void_p, ctypes.c_uint32)
# A copy that is stretched along its own axes. What is round must stay round.
graze_shape_scaled = holding_gil("graze_shape_scaled", ctypes.c_void_p, ctypes.c_void_p, GrazeVec)
# A copy of a hollow mesh, a heightfield or a chain that is there only for what is in front of it.
graze_shape_one_sided = holding_gil("graze_shape_one_sided", ctypes.c_void_p, ctypes.c_void_p)
# Frees a shape, valid or not. Null is allowed.
graze_shape_destroy = holding_gil("graze_shape_destroy", None, ctypes.c_void_p)
# Why the shape is invalid, or null. The text lives as long as the shape.
graze_shape_error = holding_gil("graze_shape_error", ctypes.c_char_p, ctypes.c_void_p)
# What it is.
graze_shape_kind = holding_gil("graze_shape_kind", ctypes.c_int32, ctypes.c_void_p)
# 2 or 3; 0 for an invalid shape.
graze_shape_dimension = holding_gil("graze_shape_dimension", ctypes.c_int32, ctypes.c_void_p)
# The box around the shape at `pose`, which may be null.
graze_shape_bounds = holding_gil("graze_shape_bounds", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(GrazePose), ctypes.POINTER(GrazeAabb))
# The cells of tiles or of a heightfield, which has one more point than cells each way.
graze_grid_of = holding_gil("graze_grid_of", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(ctypes.c_int32), ctypes.POINTER(ctypes.c_int32), ctypes.POINTER(GrazeVec))
# The cell that an answer's `element` names.
graze_cell_of = holding_gil("graze_cell_of", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint32, ctypes.POINTER(ctypes.c_int32), ctypes.POINTER(ctypes.c_int32))
# They change only this shape: copies and bodies stay as they were.
graze_set_tile = holding_gil("graze_set_tile", ctypes.c_int32, ctypes.c_void_p, ctypes.c_int32, ctypes.c_int32, ctypes.c_uint16)
# They change only this shape: copies and bodies stay as they were.
graze_tile_at = holding_gil("graze_tile_at", ctypes.c_int32, ctypes.c_void_p, ctypes.c_int32, ctypes.c_int32, ctypes.POINTER(ctypes.c_uint16))
# They change only this shape: copies and bodies stay as they were.
graze_set_height = holding_gil("graze_set_height", ctypes.c_int32, ctypes.c_void_p, ctypes.c_int32, ctypes.c_int32, ctypes.c_float)
# They change only this shape: copies and bodies stay as they were.
graze_height_at = holding_gil("graze_height_at", ctypes.c_int32, ctypes.c_void_p, ctypes.c_int32, ctypes.c_int32, ctypes.POINTER(ctypes.c_float))
# They change only this shape: copies and bodies stay as they were.
graze_set_part_poses = holding_gil("graze_set_part_poses", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(GrazePose), ctypes.c_size_t)
# They change only this shape: copies and bodies stay as they were.
graze_set_hole = holding_gil("graze_set_hole", ctypes.c_int32, ctypes.c_void_p, ctypes.c_int32, ctypes.c_int32, ctypes.c_bool)
# They change only this shape: copies and bodies stay as they were.
graze_is_hole = holding_gil("graze_is_hole", ctypes.c_int32, ctypes.c_void_p, ctypes.c_int32, ctypes.c_int32, ctypes.POINTER(ctypes.c_bool))
# Adds a part after the last, and gives its number.
graze_add_part = holding_gil("graze_add_part", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(GrazePlaced), ctypes.POINTER(ctypes.c_uint32))
# The numbers of later parts go down by one.
graze_remove_part = holding_gil("graze_remove_part", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint32)
# Gives a part a layer of its own, or GRAZE_BODY_LAYER, and makes it a trigger or a solid.
graze_set_part_role = holding_gil("graze_set_part_role", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint32, ctypes.c_uint32, ctypes.c_bool)
# Whether two shapes touch or overlap.
graze_touches = holding_gil("graze_touches", ctypes.c_int32, ctypes.POINTER(GrazePlaced), ctypes.POINTER(GrazePlaced), ctypes.POINTER(ctypes.c_bool))
# Exact for circles, spheres and unrotated boxes; for other shapes, touching means within rounding error.
graze_relation = holding_gil("graze_relation", ctypes.c_int32, ctypes.POINTER(GrazePlaced), ctypes.POINTER(GrazePlaced), ctypes.POINTER(ctypes.c_int32))
# The signed distance, with normal and points; GRAZE_NONE if it exceeds `max_distance`.
graze_contact = holding_gil("graze_contact", ctypes.c_int32, ctypes.POINTER(GrazePlaced), ctypes.POINTER(GrazePlaced), ctypes.c_float, ctypes.POINTER(GrazeContact))
# The manifold of the deepest or closest pair of pieces; GRAZE_NONE unless they are within `margin`.
graze_manifold = holding_gil("graze_manifold", ctypes.c_int32, ctypes.POINTER(GrazePlaced), ctypes.POINTER(GrazePlaced), ctypes.c_float, ctypes.POINTER(GrazeManifold))
# A manifold for each pair of pieces within `margin`.
graze_manifolds = holding_gil("graze_manifolds", ctypes.c_int32, ctypes.POINTER(GrazePlaced), ctypes.POINTER(GrazePlaced), ctypes.c_float, ctypes.POINTER(GrazeManifold), ctypes.c_size_t, ctypes.POINTER(ctypes.c_size_t))
# Whether the shape holds `point`, surface included, and which piece does.
graze_contains = holding_gil("graze_contains", ctypes.c_int32, ctypes.POINTER(GrazePlaced), GrazeVec, ctypes.POINTER(ctypes.c_bool), ctypes.POINTER(GrazePiece))
# The point of the surface that is closest to `point`.
graze_closest_point = holding_gil("graze_closest_point", ctypes.c_int32, ctypes.POINTER(GrazePlaced), GrazeVec, ctypes.POINTER(GrazeClosestPoint))
# The first hit, or GRAZE_NONE.
graze_raycast = holding_gil("graze_raycast", ctypes.c_int32, ctypes.POINTER(GrazeRay), ctypes.POINTER(GrazePlaced), ctypes.POINTER(GrazeRayHit))
# Every crossing, nearest first.
graze_raycast_all = holding_gil("graze_raycast_all", ctypes.c_int32, ctypes.POINTER(GrazeRay), ctypes.POINTER(GrazePlaced), ctypes.POINTER(GrazeRayHit), ctypes.c_size_t, ctypes.POINTER(ctypes.c_size_t))
# Where a moving `a` first presses into `b`, or GRAZE_NONE.
graze_sweep = holding_gil("graze_sweep", ctypes.c_int32, ctypes.POINTER(GrazePlaced), GrazeVec, ctypes.POINTER(GrazePlaced), ctypes.POINTER(GrazeSweepHit))
# A sweep in which both shapes move and turn.
graze_time_of_impact = holding_gil("graze_time_of_impact", ctypes.c_int32, ctypes.POINTER(GrazePlaced), ctypes.POINTER(GrazeMove), ctypes.POINTER(GrazePlaced), ctypes.POINTER(GrazeMove), ctypes.POINTER(GrazeSweepHit))
# They need no shape, and are exact on their 32-bit inputs. For circles, leave z at 0.
graze_aabb_relation2 = holding_gil("graze_aabb_relation2", ctypes.c_int32, GrazeAabb, GrazeAabb)
# They need no shape, and are exact on their 32-bit inputs. For circles, leave z at 0.
graze_aabb_relation3 = holding_gil("graze_aabb_relation3", ctypes.c_int32, GrazeAabb, GrazeAabb)
# They need no shape, and are exact on their 32-bit inputs. For circles, leave z at 0.
graze_ball_relation = holding_gil("graze_ball_relation", ctypes.c_int32, GrazeBall, GrazeBall)
# The point that divides the line of centres as the radii do.
graze_collision_point = holding_gil("graze_collision_point", GrazeVec, GrazeBall, GrazeBall)
# The octant of circle `a` in which `b` lies: 1 to 8 from +x towards +y, and 0 for equal centres.
graze_octant = holding_gil("graze_octant", ctypes.c_int32, GrazeBall, GrazeBall)
# The definition with every field at its default. An `_init` function writes it into a struct of the given size.
graze_default_world_def = holding_gil("graze_default_world_def", GrazeWorldDef, ctypes.c_int32)
# The definition with every field at its default. An `_init` function writes it into a struct of the given size.
graze_default_body_def = holding_gil("graze_default_body_def", GrazeBodyDef, ctypes.c_void_p)
# The definition with every field at its default. An `_init` function writes it into a struct of the given size.
graze_default_character_def = holding_gil("graze_default_character_def", GrazeCharacterDef)
# The definition with every field at its default. An `_init` function writes it into a struct of the given size.
graze_world_def_init = holding_gil("graze_world_def_init", None, ctypes.POINTER(GrazeWorldDef), ctypes.c_size_t)
# The definition with every field at its default. An `_init` function writes it into a struct of the given size.
graze_body_def_init = holding_gil("graze_body_def_init", None, ctypes.POINTER(GrazeBodyDef), ctypes.c_size_t)
# The definition with every field at its default. An `_init` function writes it into a struct of the given size.
graze_character_def_init = holding_gil("graze_character_def_init", None, ctypes.POINTER(GrazeCharacterDef), ctypes.c_size_t)
# Makes a world, for you to destroy.
graze_world_create = holding_gil("graze_world_create", ctypes.c_int32, ctypes.POINTER(GrazeWorldDef), ctypes.POINTER(ctypes.c_void_p))
# Null is allowed. It must not be called from one of the world's own callbacks.
graze_world_destroy = holding_gil("graze_world_destroy", None, ctypes.c_void_p)
# Advances by `dt` seconds. The events are in order of time, and stay valid until the next step.
graze_world_step = releasing_gil("graze_world_step", ctypes.c_int32, ctypes.c_void_p, ctypes.c_float, ctypes.POINTER(ctypes.POINTER(GrazeWorldEvent)), ctypes.POINTER(ctypes.c_size_t))
# The events of the last step again.
graze_world_events = holding_gil("graze_world_events", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(GrazeWorldEvent), ctypes.c_size_t, ctypes.POINTER(ctypes.c_size_t))
# 2 or 3; 0 for null.
graze_world_dimension = holding_gil("graze_world_dimension", ctypes.c_int32, ctypes.c_void_p)
# How many steps it has taken.
graze_world_step_count = holding_gil("graze_world_step_count", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(ctypes.c_uint32))
# Counts for a profiler or an overlay.
graze_world_stats = holding_gil("graze_world_stats", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(GrazeWorldStats))
# As in its definition, or in what it was restored from, with a length of 1.
graze_world_up = holding_gil("graze_world_up", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(GrazeVec))
# Length units per metre.
graze_world_unit = holding_gil("graze_world_unit", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(ctypes.c_float))
# The acceleration of dynamic bodies and characters.
graze_world_gravity = holding_gil("graze_world_gravity", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(GrazeVec))
# It leaves `up` as it is.
graze_world_set_gravity = holding_gil("graze_world_set_gravity", ctypes.c_int32, ctypes.c_void_p, GrazeVec)
# Makes `origin` the new origin: it is taken from every position.
graze_world_shift_origin = holding_gil("graze_world_shift_origin", ctypes.c_int32, ctypes.c_void_p, GrazeVec)
# Gives every piece with this material id a friction and a bounce. GRAZE_DEFAULT leaves one to the piece's body.
graze_world_set_material = holding_gil("graze_world_set_material", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint32, ctypes.c_float, ctypes.c_float)
# What graze_world_set_material has given, or GRAZE_DEFAULT.
graze_world_material = holding_gil("graze_world_material", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint32, ctypes.POINTER(ctypes.c_float), ctypes.POINTER(ctypes.c_float))
# The layer of this name, made on first use. A new layer meets all layers.
graze_world_layer = holding_gil("graze_world_layer", ctypes.c_int32, ctypes.c_void_p, ctypes.c_char_p, ctypes.POINTER(ctypes.c_uint32))
# The text has no final zero, and lives until the world next changes.
graze_world_layer_name = holding_gil("graze_world_layer_name", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint32, ctypes.POINTER(ctypes.c_char_p), ctypes.POINTER(ctypes.c_size_t))
# Makes two layers pass through each other with no events; or, with false, meet again.
graze_world_ignore_layers = holding_gil("graze_world_ignore_layers", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint32, ctypes.c_uint32, ctypes.c_bool)
# The same for two bodies.
graze_world_ignore_bodies = holding_gil("graze_world_ignore_bodies", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.c_uint64, ctypes.c_bool)
# What has been set for two layers.
graze_world_ignores_layers = holding_gil("graze_world_ignores_layers", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint32, ctypes.c_uint32, ctypes.POINTER(ctypes.c_bool))
# The same for two bodies.
graze_world_ignores_bodies = holding_gil("graze_world_ignores_bodies", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.c_uint64, ctypes.POINTER(ctypes.c_bool))
# Adds a body, and gives its handle.
graze_world_add = holding_gil("graze_world_add", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(GrazeBodyDef), ctypes.POINTER(ctypes.c_uint64))
# The exits that this causes come with the next step.
graze_world_remove = holding_gil("graze_world_remove", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64)
# Whether the handle is not stale. It cannot fail, so it returns no status.
graze_world_contains = holding_gil("graze_world_contains", ctypes.c_bool, ctypes.c_void_p, ctypes.c_uint64)
# The body of this name, or GRAZE_NONE.
graze_world_find = holding_gil("graze_world_find", ctypes.c_int32, ctypes.c_void_p, ctypes.c_char_p, ctypes.POINTER(ctypes.c_uint64))
# With disabled bodies.
graze_world_body_count = holding_gil("graze_world_body_count", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(ctypes.c_size_t))
# Every body, in order of index.
graze_world_bodies = holding_gil("graze_world_bodies", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(ctypes.c_uint64), ctypes.c_size_t, ctypes.POINTER(ctypes.c_size_t))
# What it is now; see GrazeBodyDef.
graze_world_position = holding_gil("graze_world_position", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(GrazeVec))
# What it is now; see GrazeBodyDef.
graze_world_rotation = holding_gil("graze_world_rotation", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(GrazeRotation))
# What it is now; see GrazeBodyDef.
graze_world_pose = holding_gil("graze_world_pose", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(GrazePose))
# What it is now; see GrazeBodyDef.
graze_world_velocity = holding_gil("graze_world_velocity", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(GrazeVec))
# What it is now; see GrazeBodyDef.
graze_world_angular_velocity = holding_gil("graze_world_angular_velocity", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(GrazeVec))
# A copy of its shape, for you to destroy.
graze_world_shape = holding_gil("graze_world_shape", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(ctypes.c_void_p))
# What it is now; see GrazeBodyDef.
graze_world_bounds = holding_gil("graze_world_bounds", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(GrazeAabb))
# What it is now; see GrazeBodyDef.
graze_world_motion = holding_gil("graze_world_motion", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(ctypes.c_int32))
# What it is now; see GrazeBodyDef.
graze_world_layer_of = holding_gil("graze_world_layer_of", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(ctypes.c_uint32))
# What it is now; see GrazeBodyDef.
graze_world_mass = holding_gil("graze_world_mass", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(ctypes.c_float))
# What it is now; see GrazeBodyDef.
graze_world_gravity_scale = holding_gil("graze_world_gravity_scale", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(ctypes.c_float))
# What it is now; see GrazeBodyDef.
graze_world_bounce = holding_gil("graze_world_bounce", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(ctypes.c_float))
# What it is now; see GrazeBodyDef.
graze_world_friction = holding_gil("graze_world_friction", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(ctypes.c_float))
# What it is now; see GrazeBodyDef.
graze_world_is_rotation_locked = holding_gil("graze_world_is_rotation_locked", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(ctypes.c_bool))
# What it is now; see GrazeBodyDef.
graze_world_locked_axes = holding_gil("graze_world_locked_axes", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(ctypes.c_uint8))
# What it is now; see GrazeBodyDef.
graze_world_center_of_mass = holding_gil("graze_world_center_of_mass", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(GrazeVec))
# What it is now; see GrazeBodyDef.
graze_world_inertia = holding_gil("graze_world_inertia", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(GrazeVec))
# What it is now; see GrazeBodyDef.
graze_world_linear_damping = holding_gil("graze_world_linear_damping", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(ctypes.c_float))
# What it is now; see GrazeBodyDef.
graze_world_angular_damping = holding_gil("graze_world_angular_damping", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(ctypes.c_float))
# What it is now; see GrazeBodyDef.
graze_world_rolling_resistance = holding_gil("graze_world_rolling_resistance", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(ctypes.c_float))
# What it is now; see GrazeBodyDef.
graze_world_surface_velocity = holding_gil("graze_world_surface_velocity", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(GrazeVec))
# What it is now; see GrazeBodyDef.
graze_world_user = holding_gil("graze_world_user", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(ctypes.c_uint64))
# The text has no final zero, and lives until the world next changes.
graze_world_name = holding_gil("graze_world_name", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(ctypes.c_char_p), ctypes.POINTER(ctypes.c_size_t))
# What it is now; see GrazeBodyDef.
graze_world_is_trigger = holding_gil("graze_world_is_trigger", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(ctypes.c_bool))
# What it is now; see GrazeBodyDef.
graze_world_is_one_way = holding_gil("graze_world_is_one_way", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(ctypes.c_bool))
# What it is now; see GrazeBodyDef.
graze_world_is_enabled = holding_gil("graze_world_is_enabled", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(ctypes.c_bool))
# What it is now; see GrazeBodyDef.
graze_world_is_asleep = holding_gil("graze_world_is_asleep", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(ctypes.c_bool))
# What it is now; see GrazeBodyDef.
graze_world_vetoes = holding_gil("graze_world_vetoes", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(ctypes.c_bool))
# Nothing on the way is met.
graze_world_set_position = holding_gil("graze_world_set_position", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, GrazeVec)
# Nothing on the way is met.
graze_world_set_rotation = holding_gil("graze_world_set_rotation", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, GrazeRotation)
# Nothing on the way is met.
graze_world_set_pose = holding_gil("graze_world_set_pose", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(GrazePose))
# A vector is two floats in 2D and three in 3D, a rotation one or four, and an angular velocity one or three. If one
# body is refused, all are.
graze_world_positions = holding_gil("graze_world_positions", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(ctypes.c_uint64), ctypes.c_size_t, ctypes.POINTER(ctypes.c_float))
# A vector is two floats in 2D and three in 3D, a rotation one or four, and an angular velocity one or three. If one
# body is refused, all are.
graze_world_rotations = holding_gil("graze_world_rotations", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(ctypes.c_uint64), ctypes.c_size_t, ctypes.POINTER(ctypes.c_float))
# A vector is two floats in 2D and three in 3D, a rotation one or four, and an angular velocity one or three. If one
# body is refused, all are.
graze_world_poses = holding_gil("graze_world_poses", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(ctypes.c_uint64), ctypes.c_size_t, ctypes.POINTER(ctypes.c_float), ctypes.POINTER(ctypes.c_float))
# A vector is two floats in 2D and three in 3D, a rotation one or four, and an angular velocity one or three. If one
# body is refused, all are.
graze_world_velocities = holding_gil("graze_world_velocities", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(ctypes.c_uint64), ctypes.c_size_t, ctypes.POINTER(ctypes.c_float))
# A vector is two floats in 2D and three in 3D, a rotation one or four, and an angular velocity one or three. If one
# body is refused, all are.
graze_world_angular_velocities = holding_gil("graze_world_angular_velocities", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(ctypes.c_uint64), ctypes.c_size_t, ctypes.POINTER(ctypes.c_float))
# A vector is two floats in 2D and three in 3D, a rotation one or four, and an angular velocity one or three. If one
# body is refused, all are.
graze_world_set_positions = holding_gil("graze_world_set_positions", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(ctypes.c_uint64), ctypes.c_size_t, ctypes.POINTER(ctypes.c_float))
# A vector is two floats in 2D and three in 3D, a rotation one or four, and an angular velocity one or three. If one
# body is refused, all are.
graze_world_set_poses = holding_gil("graze_world_set_poses", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(ctypes.c_uint64), ctypes.c_size_t, ctypes.POINTER(ctypes.c_float), ctypes.POINTER(ctypes.c_float))
# Has the next step sweep a kinematic body there, pushing and carrying what it meets.
graze_world_move_to = holding_gil("graze_world_move_to", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, GrazeVec)
# The same, turning it on the way.
graze_world_move_to_pose = holding_gil("graze_world_move_to_pose", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(GrazePose))
# The same for each part of a kinematic compound, with a pose in the compound's frame.
graze_world_move_parts_to = holding_gil("graze_world_move_parts_to", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(GrazePose), ctypes.c_size_t)
# See GrazeBodyDef, and the edits of shapes.
graze_world_set_velocity = holding_gil("graze_world_set_velocity", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, GrazeVec)
# See GrazeBodyDef, and the edits of shapes.
graze_world_set_angular_velocity = holding_gil("graze_world_set_angular_velocity", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, GrazeVec)
# See GrazeBodyDef, and the edits of shapes.
graze_world_set_shape = holding_gil("graze_world_set_shape", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.c_void_p)
# See GrazeBodyDef, and the edits of shapes.
graze_world_set_motion = holding_gil("graze_world_set_motion", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.c_int32)
# See GrazeBodyDef, and the edits of shapes.
graze_world_set_layer = holding_gil("graze_world_set_layer", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.c_uint32)
# See GrazeBodyDef, and the edits of shapes.
graze_world_set_trigger = holding_gil("graze_world_set_trigger", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.c_bool)
# See GrazeBodyDef, and the edits of shapes.
graze_world_set_one_way = holding_gil("graze_world_set_one_way", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.c_bool)
# See GrazeBodyDef, and the edits of shapes.
graze_world_set_enabled = holding_gil("graze_world_set_enabled", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.c_bool)
# See GrazeBodyDef, and the edits of shapes.
graze_world_set_vetoes = holding_gil("graze_world_set_vetoes", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.c_bool)
# See GrazeBodyDef, and the edits of shapes.
graze_world_set_mass = holding_gil("graze_world_set_mass", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.c_float)
# See GrazeBodyDef, and the edits of shapes.
graze_world_set_gravity_scale = holding_gil("graze_world_set_gravity_scale", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.c_float)
# See GrazeBodyDef, and the edits of shapes.
graze_world_set_bounce = holding_gil("graze_world_set_bounce", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.c_float)
# See GrazeBodyDef, and the edits of shapes.
graze_world_set_friction = holding_gil("graze_world_set_friction", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.c_float)
# See GrazeBodyDef, and the edits of shapes.
graze_world_set_lock_rotation = holding_gil("graze_world_set_lock_rotation", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.c_bool)
# See GrazeBodyDef, and the edits of shapes.
graze_world_set_lock_axes = holding_gil("graze_world_set_lock_axes", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.c_uint8)
# Null goes back to that of its shape.
graze_world_set_center_of_mass = holding_gil("graze_world_set_center_of_mass", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(GrazeVec))
# Null goes back to that of its shape.
graze_world_set_inertia = holding_gil("graze_world_set_inertia", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(GrazeVec))
# See GrazeBodyDef, and the edits of shapes.
graze_world_set_linear_damping = holding_gil("graze_world_set_linear_damping", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.c_float)
# See GrazeBodyDef, and the edits of shapes.
graze_world_set_angular_damping = holding_gil("graze_world_set_angular_damping", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.c_float)
# See GrazeBodyDef, and the edits of shapes.
graze_world_set_rolling_resistance = holding_gil("graze_world_set_rolling_resistance", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.c_float)
# See GrazeBodyDef, and the edits of shapes.
graze_world_set_surface_velocity = holding_gil("graze_world_set_surface_velocity", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, GrazeVec)
# See GrazeBodyDef, and the edits of shapes.
graze_world_set_user = holding_gil("graze_world_set_user", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.c_uint64)
# Ends its sleep. Every change that could move a body does so by itself.
graze_world_wake = holding_gil("graze_world_wake", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64)
# See GrazeBodyDef, and the edits of shapes.
graze_world_set_tile = holding_gil("graze_world_set_tile", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.c_int32, ctypes.c_int32, ctypes.c_uint16)
# See GrazeBodyDef, and the edits of shapes.
graze_world_set_height = holding_gil("graze_world_set_height", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.c_int32, ctypes.c_int32, ctypes.c_float)
# See GrazeBodyDef, and the edits of shapes.
graze_world_set_part_poses = holding_gil("graze_world_set_part_poses", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(GrazePose), ctypes.c_size_t)
# See GrazeBodyDef, and the edits of shapes.
graze_world_set_hole = holding_gil("graze_world_set_hole", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.c_int32, ctypes.c_int32, ctypes.c_bool)
# See GrazeBodyDef, and the edits of shapes.
graze_world_add_part = holding_gil("graze_world_add_part", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(GrazePlaced), ctypes.POINTER(ctypes.c_uint32))
# See GrazeBodyDef, and the edits of shapes.
graze_world_remove_part = holding_gil("graze_world_remove_part", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.c_uint32)
# See GrazeBodyDef, and the edits of shapes.
graze_world_set_part_role = holding_gil("graze_world_set_part_role", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.c_uint32, ctypes.c_uint32, ctypes.c_bool)
# For a dynamic body: at its centre of mass, at a point of the world, or only in turning. An impulse changes its
# velocities at once. Forces add up, and act throughout the next step that takes time.
graze_world_apply_impulse = holding_gil("graze_world_apply_impulse", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, GrazeVec)
# For a dynamic body: at its centre of mass, at a point of the world, or only in turning. An impulse changes its
# velocities at once. Forces add up, and act throughout the next step that takes time.
graze_world_apply_impulse_at = holding_gil("graze_world_apply_impulse_at", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, GrazeVec, GrazeVec)
# For a dynamic body: at its centre of mass, at a point of the world, or only in turning. An impulse changes its
# velocities at once. Forces add up, and act throughout the next step that takes time.
graze_world_apply_angular_impulse = holding_gil("graze_world_apply_angular_impulse", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, GrazeVec)
# For a dynamic body: at its centre of mass, at a point of the world, or only in turning. An impulse changes its
# velocities at once. Forces add up, and act throughout the next step that takes time.
graze_world_apply_force = holding_gil("graze_world_apply_force", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, GrazeVec)
# For a dynamic body: at its centre of mass, at a point of the world, or only in turning. An impulse changes its
# velocities at once. Forces add up, and act throughout the next step that takes time.
graze_world_apply_force_at = holding_gil("graze_world_apply_force_at", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, GrazeVec, GrazeVec)
# For a dynamic body: at its centre of mass, at a point of the world, or only in turning. An impulse changes its
# velocities at once. Forces add up, and act throughout the next step that takes time.
graze_world_apply_torque = holding_gil("graze_world_apply_torque", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, GrazeVec)
# Sets the velocity at which it wants to walk, and has the step move the character from now on.
graze_world_set_walk = holding_gil("graze_world_set_walk", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, GrazeVec)
# What graze_world_set_walk or the definition last gave it.
graze_world_walk = holding_gil("graze_world_walk", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(GrazeVec))
# Moves one character now, as a step of `dt` would. From then on the step leaves it alone.
graze_world_move = holding_gil("graze_world_move", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, GrazeVec, ctypes.c_float, ctypes.POINTER(GrazeCharacterState))
# What its last move met, by the step or by hand.
graze_world_character = holding_gil("graze_world_character", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(GrazeCharacterState))
# The rest of that.
graze_world_character_touches = holding_gil("graze_world_character_touches", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(GrazeCharacterTouches))
# Changes how it walks.
graze_world_set_character = holding_gil("graze_world_set_character", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(GrazeCharacterDef))
# Crouches or stands up: a new shape with the feet where they are. `resized` is false where there is no room.
graze_world_resize = holding_gil("graze_world_resize", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.c_void_p, ctypes.POINTER(ctypes.c_bool))
# Lets the character fall through the one-way platform that it stands on.
graze_world_drop_through = holding_gil("graze_world_drop_through", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64)
# The bodies inside a trigger, or inside any trigger part of a body.
graze_world_inside = holding_gil("graze_world_inside", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(ctypes.c_uint64), ctypes.c_size_t, ctypes.POINTER(ctypes.c_size_t))
# A body's solid contacts, with that body as `a`.
graze_world_contacts = holding_gil("graze_world_contacts", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(GrazeContact), ctypes.c_size_t, ctypes.POINTER(ctypes.c_size_t))
# Every solid contact in the world.
graze_world_all_contacts = holding_gil("graze_world_all_contacts", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(GrazeContact), ctypes.c_size_t, ctypes.POINTER(ctypes.c_size_t))
# Writes the defaults into a struct of this size.
graze_draw_options_init = holding_gil("graze_draw_options_init", None, ctypes.POINTER(GrazeDrawOptions), ctypes.c_size_t)
# Solids, triggers, seams and contacts.
graze_default_draw_options = holding_gil("graze_default_draw_options", GrazeDrawOptions)
# A world's bodies, then its contacts as of the last step. `options` may be null.
graze_world_draw = holding_gil("graze_world_draw", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(GrazeDrawOptions), GrazeLineSink, ctypes.c_void_p)
# One shape, with no world. `options` may be null.
graze_draw = holding_gil("graze_draw", ctypes.c_int32, ctypes.POINTER(GrazePlaced), ctypes.POINTER(GrazeDrawOptions), GrazeLineSink, ctypes.c_void_p)
# What shapes, worlds, chunks and checkpoints hold comes from here from now on; two nulls go back to the usual heap.
# Both are called from any thread. No other thread may be in graze meanwhile. /
graze_set_allocator = holding_gil("graze_set_allocator", ctypes.c_int32, GrazeAllocate, GrazeFree, ctypes.c_void_p)
# The bytes that those hold in the whole process.
graze_memory_in_use = holding_gil("graze_memory_in_use", ctypes.c_size_t)
# Changes what is measured from now on: the `times` of GrazeWorldStats, and zones. Either function may be null.
graze_world_set_profiler = holding_gil("graze_world_set_profiler", ctypes.c_int32, ctypes.c_void_p, ctypes.c_bool, GrazeZone, GrazeZone, ctypes.c_void_p)
# The bodies that the last step moved or turned.
graze_world_moved = holding_gil("graze_world_moved", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(GrazeMovedBody), ctypes.c_size_t, ctypes.POINTER(ctypes.c_size_t))
# Checks the bodies, weighs them and builds the tree of the static ones. The chunk is for you to destroy.
graze_chunk_create = holding_gil("graze_chunk_create", ctypes.c_int32, ctypes.c_int32, ctypes.POINTER(GrazeBodyDef), ctypes.c_size_t, ctypes.POINTER(ctypes.c_void_p))
# Null is allowed. The bodies that were added from it stay.
graze_chunk_destroy = holding_gil("graze_chunk_destroy", None, ctypes.c_void_p)
# Adds every body of a chunk, or none. `bodies` is null, or has room for a handle for each.
graze_world_add_chunk = holding_gil("graze_world_add_chunk", ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, ctypes.POINTER(ctypes.c_uint64))
# Removes every one of these, or none.
graze_world_remove_bodies = holding_gil("graze_world_remove_bodies", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(ctypes.c_uint64), ctypes.c_size_t)
# Makes room for this many bodies at once.
graze_world_reserve = holding_gil("graze_world_reserve", ctypes.c_int32, ctypes.c_void_p, ctypes.c_size_t)
# What a shape was made with.
graze_info_of = holding_gil("graze_info_of", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(GrazeShapeInfo))
# The corners of a hull, or the points of a polygon or a chain.
graze_points_of = holding_gil("graze_points_of", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(GrazeVec), ctypes.c_size_t, ctypes.POINTER(ctypes.c_size_t))
# A compound's parts, in order.
graze_parts_of = holding_gil("graze_parts_of", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(GrazeCompoundPart), ctypes.c_size_t, ctypes.POINTER(ctypes.c_size_t))
# One of a tile map's kinds of tile, counted from 1.
graze_tile_of = holding_gil("graze_tile_of", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint16, ctypes.POINTER(ctypes.c_bool), ctypes.POINTER(ctypes.c_uint32), ctypes.POINTER(GrazeVec), ctypes.c_size_t, ctypes.POINTER(ctypes.c_size_t))
# The triangles of a shape, in order of piece, with `segments` (4 to 4096) in a full circle. `region` is null, or a
# box that they must meet; a plane needs one. /
graze_triangles = holding_gil("graze_triangles", ctypes.c_int32, ctypes.POINTER(GrazePlaced), ctypes.POINTER(GrazeAabb), ctypes.c_int32, ctypes.POINTER(GrazeFace), ctypes.c_size_t, ctypes.POINTER(ctypes.c_size_t))
# Reads a baked level, for you to destroy. The bytes are not needed afterwards.
graze_level_load = holding_gil("graze_level_load", ctypes.c_int32, ctypes.c_void_p, ctypes.c_size_t, ctypes.POINTER(ctypes.c_void_p))
# Null is allowed. The bodies that were added from it stay.
graze_level_destroy = holding_gil("graze_level_destroy", None, ctypes.c_void_p)
# Its dimension, `up` and `unit`.
graze_level_info = holding_gil("graze_level_info", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(GrazeLevelInfo))
# Adds every body, moved by `offset`, and sets the ignored layers and the materials; or does none of that. `prefix`
# is null, or goes before every body's name, so that one world can hold a level twice. `bodies` is null, or has room
# for a handle for each. /
graze_level_add_to = holding_gil("graze_level_add_to", ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, GrazeVec, ctypes.c_char_p, ctypes.POINTER(ctypes.c_uint64))
# Every object. One comes after the one that holds it.
graze_level_objects = holding_gil("graze_level_objects", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(GrazeLevelObject), ctypes.c_size_t, ctypes.POINTER(ctypes.c_size_t))
# The corners of an object that is a polygon or a polyline.
graze_level_points = holding_gil("graze_level_points", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint32, ctypes.POINTER(GrazeVec), ctypes.c_size_t, ctypes.POINTER(ctypes.c_size_t))
# The properties of an object, or with GRAZE_NO_OBJECT those of the level.
graze_level_properties = holding_gil("graze_level_properties", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint32, ctypes.POINTER(GrazeProperty), ctypes.c_size_t, ctypes.POINTER(ctypes.c_size_t))
# The first object of this name; failing that, of this type, then of this id, then a layer of this name; or
# GRAZE_NONE.
graze_level_find = holding_gil("graze_level_find", ctypes.c_int32, ctypes.c_void_p, ctypes.c_char_p, ctypes.POINTER(ctypes.c_uint32))
# The names of its materials, by the id that hits report.
graze_level_material_names = holding_gil("graze_level_material_names", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(GrazeText), ctypes.c_size_t, ctypes.POINTER(ctypes.c_size_t))
# The first body that graze_level_add_to made of an object, given the same prefix, or GRAZE_NONE.
graze_level_body_of = holding_gil("graze_level_body_of", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint32, ctypes.c_void_p, ctypes.c_char_p, ctypes.POINTER(ctypes.c_uint64))
# The object that a body was made of, or GRAZE_NONE.
graze_level_object_of = holding_gil("graze_level_object_of", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.c_void_p, ctypes.c_char_p, ctypes.POINTER(ctypes.c_uint32))
# A hash of the state, for spotting a desync. Compare only hashes from one release of graze.
graze_world_hash = holding_gil("graze_world_hash", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(ctypes.c_uint64))
# An empty checkpoint.
graze_checkpoint_create = holding_gil("graze_checkpoint_create", ctypes.c_void_p)
# Null is allowed.
graze_checkpoint_destroy = holding_gil("graze_checkpoint_destroy", None, ctypes.c_void_p)
# Saves everything but the history, the callbacks and the threads, reusing the checkpoint's memory.
graze_world_save = holding_gil("graze_world_save", ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p)
# The same calls from here on give what they gave after the save. Drop the handles of bodies added since.
graze_world_restore = holding_gil("graze_world_restore", ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p)
# Give the bytes to graze_free when you are done with them.
graze_world_snapshot = holding_gil("graze_world_snapshot", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(ctypes.c_void_p), ctypes.c_size_t, ctypes.POINTER(ctypes.c_void_p), ctypes.POINTER(ctypes.c_size_t))
# Becomes the world of a snapshot, and forgets the recorded ticks.
graze_world_load = holding_gil("graze_world_load", ctypes.c_int32, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t, ctypes.POINTER(ctypes.c_void_p), ctypes.c_size_t)
# 2 or 3, or 0 if the bytes are not a whole snapshot that this release can read.
graze_snapshot_dimension = holding_gil("graze_snapshot_dimension", ctypes.c_int32, ctypes.c_void_p, ctypes.c_size_t)
# Frees a snapshot's bytes. Null is allowed.
graze_free = holding_gil("graze_free", None, ctypes.c_void_p)
# Starts an empty history of the bodies on `layers`, which holds the last `ticks` records; 0 keeps none.
graze_world_keep_history = holding_gil("graze_world_keep_history", ctypes.c_int32, ctypes.c_void_p, ctypes.c_uint64, ctypes.c_int32)
# Records the present as `tick`, in place of any records of that tick or later.
graze_world_record = holding_gil("graze_world_record", ctypes.c_int32, ctypes.c_void_p, ctypes.c_int64)
# The ticks that can be asked about, both included, or GRAZE_NONE.
graze_world_recorded_ticks = holding_gil("graze_world_recorded_ticks", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(ctypes.c_double), ctypes.POINTER(ctypes.c_double))
# A body as queries at `tick` see it, or GRAZE_NONE if they cannot. The shape is a copy, for you to destroy.
graze_world_placed_at = holding_gil("graze_world_placed_at", ctypes.c_int32, ctypes.c_void_p, ctypes.c_double, ctypes.c_uint64, ctypes.POINTER(GrazePose), ctypes.POINTER(ctypes.c_void_p))
# Writes the defaults into a struct of this size.
graze_filter_init = holding_gil("graze_filter_init", None, ctypes.POINTER(GrazeFilter), ctypes.c_size_t)
# Every solid body of the present.
graze_default_filter = holding_gil("graze_default_filter", GrazeFilter)
# The closest hit, or GRAZE_NONE.
graze_world_raycast = holding_gil("graze_world_raycast", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(GrazeRay), ctypes.POINTER(GrazeFilter), ctypes.POINTER(GrazeRayHit))
# The closest hit of each ray, on the world's threads. A miss is all zeros. If one ray is refused, all are.
graze_world_raycast_batch = releasing_gil("graze_world_raycast_batch", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(GrazeRay), ctypes.c_size_t, ctypes.POINTER(GrazeFilter), ctypes.POINTER(GrazeRayHit))
# Whether the ray hits anything: the quickest test of a line of sight.
graze_world_raycast_any = holding_gil("graze_world_raycast_any", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(GrazeRay), ctypes.POINTER(GrazeFilter), ctypes.POINTER(ctypes.c_bool))
# Every crossing, nearest first.
graze_world_raycast_all = holding_gil("graze_world_raycast_all", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(GrazeRay), ctypes.POINTER(GrazeFilter), ctypes.POINTER(GrazeRayHit), ctypes.c_size_t, ctypes.POINTER(ctypes.c_size_t))
# The first body that a moving shape presses into, or GRAZE_NONE.
graze_world_sweep = holding_gil("graze_world_sweep", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(GrazePlaced), GrazeVec, ctypes.POINTER(GrazeFilter), ctypes.POINTER(GrazeSweepHit))
# The same for each shape and its translation, on the world's threads. A miss is all zeros. If one is refused, all
# are.
graze_world_sweep_batch = holding_gil("graze_world_sweep_batch", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(GrazePlaced), ctypes.POINTER(GrazeVec), ctypes.c_size_t, ctypes.POINTER(GrazeFilter), ctypes.POINTER(GrazeSweepHit))
# A sweep in which the shape also turns.
graze_world_time_of_impact = holding_gil("graze_world_time_of_impact", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(GrazePlaced), ctypes.POINTER(GrazeMove), ctypes.POINTER(GrazeFilter), ctypes.POINTER(GrazeSweepHit))
# The first hit on each body, and on each part of a compound, in order.
graze_world_sweep_all = holding_gil("graze_world_sweep_all", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(GrazePlaced), ctypes.POINTER(GrazeMove), ctypes.POINTER(GrazeFilter), ctypes.POINTER(GrazeSweepHit), ctypes.c_size_t, ctypes.POINTER(ctypes.c_size_t))
# A contact for each piece within `margin` of a shape, in order of body and piece. The shape is `a`.
graze_world_overlap_contacts = holding_gil("graze_world_overlap_contacts", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(GrazePlaced), ctypes.c_float, ctypes.POINTER(GrazeFilter), ctypes.POINTER(GrazeContact), ctypes.c_size_t, ctypes.POINTER(ctypes.c_size_t))
# The triangles that meet a box, in order of body and piece. `segments` is as for graze_triangles.
graze_world_triangles = holding_gil("graze_world_triangles", ctypes.c_int32, ctypes.c_void_p, GrazeAabb, ctypes.c_int32, ctypes.POINTER(GrazeFilter), ctypes.POINTER(GrazeFace), ctypes.c_size_t, ctypes.POINTER(ctypes.c_size_t))
# The bodies that touch or overlap something, in order of index.
graze_world_overlap = holding_gil("graze_world_overlap", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(GrazePlaced), ctypes.POINTER(GrazeFilter), ctypes.POINTER(ctypes.c_uint64), ctypes.c_size_t, ctypes.POINTER(ctypes.c_size_t))
# The bodies that touch or overlap something, in order of index.
graze_world_overlap_box = holding_gil("graze_world_overlap_box", ctypes.c_int32, ctypes.c_void_p, GrazeAabb, ctypes.POINTER(GrazeFilter), ctypes.POINTER(ctypes.c_uint64), ctypes.c_size_t, ctypes.POINTER(ctypes.c_size_t))
# The bodies that touch or overlap something, in order of index.
graze_world_overlap_point = holding_gil("graze_world_overlap_point", ctypes.c_int32, ctypes.c_void_p, GrazeVec, ctypes.POINTER(GrazeFilter), ctypes.POINTER(ctypes.c_uint64), ctypes.c_size_t, ctypes.POINTER(ctypes.c_size_t))
# graze_world_overlap for each shape, on the world's threads. The lists follow each other in `bodies`, and that of
# shape i ends at `ends[i]`. With GRAZE_TRUNCATED the ends are still those of the whole lists.
graze_world_overlap_batch = holding_gil("graze_world_overlap_batch", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(GrazePlaced), ctypes.c_size_t, ctypes.POINTER(GrazeFilter), ctypes.POINTER(ctypes.c_uint64), ctypes.c_size_t, ctypes.POINTER(ctypes.c_size_t))
# The nearest body to a shape, or GRAZE_NONE. In the contact the shape is `a`, and the body `b`.
graze_world_nearest = holding_gil("graze_world_nearest", ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(GrazePlaced), ctypes.c_float, ctypes.POINTER(GrazeFilter), ctypes.POINTER(GrazeContact))
# The nearest body to a point, or GRAZE_NONE.
graze_world_closest_point = holding_gil("graze_world_closest_point", ctypes.c_int32, ctypes.c_void_p, GrazeVec, ctypes.c_float, ctypes.POINTER(GrazeFilter), ctypes.POINTER(GrazeClosestPoint))
