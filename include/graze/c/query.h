/** @file
 * Questions about placed shapes, with no world. The answers are shared with the world's queries.
 */
#ifndef GRAZE_C_QUERY_H
#define GRAZE_C_QUERY_H

#include "graze/c/shape.h"

GRAZE_BEGIN_C
/* NOLINTBEGIN(modernize-use-using) */

/** How two shapes lie. */
typedef int32_t GrazeRelation;
enum { GRAZE_RELATION_SEPARATE, GRAZE_RELATION_TOUCHING, GRAZE_RELATION_OVERLAPPING };

/** Which piece of a shape an answer is about. */
typedef struct GrazePiece {
    uint32_t part;    /**< The part of a compound. */
    uint32_t element; /**< The triangle, the segment or the cell. */
    uint32_t material;
} GrazePiece;

/** Where two shapes are closest, or overlap most: `point_b = point_a + distance * normal`. */
typedef struct GrazeContact {
    GrazeBody a, b; /**< Each is 0 where the shape is no body. */
    float distance; /**< Negative in an overlap: the depth. */
    GrazeVec normal, point_a, point_b;
    GrazePiece piece_a, piece_b;
    uint64_t user; /**< Of `b`, from a world's query; otherwise 0. */
    float impulse; /**< With which two bodies pressed on each other in the last step; 0 from a query. */
    uint32_t reserved[5];
} GrazeContact;

/** One point of a manifold. */
typedef struct GrazeManifoldPoint {
    uint64_t id; /**< Names the two features that meet, and stays the same while they do. */
    GrazeVec point_a, point_b;
    float distance;
    uint32_t reserved[1];
} GrazeManifoldPoint;

/** The patch over which two convex pieces meet, for a solver of your own. */
typedef struct GrazeManifold {
    GrazeManifoldPoint points[4];
    int32_t count;
    GrazeVec normal; /**< From a towards b. */
    GrazePiece piece_a, piece_b;
    uint32_t reserved[4];
} GrazeManifold;

/** The point of a shape that is closest to another point. */
typedef struct GrazeClosestPoint {
    GrazeBody body; /**< 0 where there is no world. */
    uint64_t user;
    float distance; /**< Negative inside a solid. */
    GrazeVec point, normal;
    GrazePiece piece;
    uint32_t reserved[4];
} GrazeClosestPoint;

/** Where a ray meets a shape. */
typedef struct GrazeRayHit {
    GrazeBody body; /**< 0 where there is no world, and for a miss in a batch. */
    uint64_t user;
    float distance;
    GrazeVec point, normal;
    GrazePiece piece;
    float exit_distance;  /**< Where the ray leaves again. Only the `raycast_all` calls set this and the next. */
    GrazeVec exit_normal; /**< Out of the shape there; zero if the ray ends inside. */
    bool inside;          /**< The ray starts strictly inside a solid; the distance is 0. */
    uint32_t reserved[5];
} GrazeRayHit;

/** The first touch of a moving shape. */
typedef struct GrazeSweepHit {
    GrazeBody body; /**< 0 where there is no world. */
    uint64_t user;
    float fraction;         /**< Of the move, from 0 to 1. */
    GrazeVec point, normal; /**< The normal points towards the moving shape. */
    GrazePiece piece, moving_piece;
    bool inside; /**< The shapes overlap from the start; the fraction is 0. */
    float depth; /**< Of that overlap. */
    uint32_t reserved[3];
} GrazeSweepHit;

/** A move at constant speed and a turn at a constant rate, about the shape's origin. */
typedef struct GrazeMove {
    GrazeVec translation;
    GrazeTurn turn;
} GrazeMove;

/** Whether two shapes touch or overlap. */
GRAZE_API GrazeStatus graze_touches(const GrazePlaced* a, const GrazePlaced* b, bool* touches);
/** Exact for circles, spheres and unrotated boxes; for other shapes, touching means within rounding error. */
GRAZE_API GrazeStatus graze_relation(const GrazePlaced* a, const GrazePlaced* b, GrazeRelation* relation);
/** The signed distance, with normal and points; GRAZE_NONE if it exceeds `max_distance`. */
GRAZE_API GrazeStatus graze_contact(const GrazePlaced* a, const GrazePlaced* b, float max_distance,
                                    GrazeContact* contact);
/** The manifold of the deepest or closest pair of pieces; GRAZE_NONE unless they are within `margin`. */
GRAZE_API GrazeStatus graze_manifold(const GrazePlaced* a, const GrazePlaced* b, float margin, GrazeManifold* manifold);
/** A manifold for each pair of pieces within `margin`. */
GRAZE_API GrazeStatus graze_manifolds(const GrazePlaced* a, const GrazePlaced* b, float margin,
                                      GrazeManifold* manifolds, size_t capacity, size_t* count);
/** Whether the shape holds `point`, surface included, and which piece does. */
GRAZE_API GrazeStatus graze_contains(const GrazePlaced* shape, GrazeVec point, bool* contains, GrazePiece* piece);
/** The point of the surface that is closest to `point`. */
GRAZE_API GrazeStatus graze_closest_point(const GrazePlaced* shape, GrazeVec point, GrazeClosestPoint* closest);
/** The first hit, or GRAZE_NONE. */
GRAZE_API GrazeStatus graze_raycast(const GrazeRay* ray, const GrazePlaced* target, GrazeRayHit* hit);
/** Every crossing, nearest first. */
GRAZE_API GrazeStatus graze_raycast_all(const GrazeRay* ray, const GrazePlaced* target, GrazeRayHit* hits,
                                        size_t capacity, size_t* count);
/** Where a moving `a` first presses into `b`, or GRAZE_NONE. */
GRAZE_API GrazeStatus graze_sweep(const GrazePlaced* a, GrazeVec translation, const GrazePlaced* b, GrazeSweepHit* hit);
/** A sweep in which both shapes move and turn. */
GRAZE_API GrazeStatus graze_time_of_impact(const GrazePlaced* a, const GrazeMove* move_a, const GrazePlaced* b,
                                           const GrazeMove* move_b, GrazeSweepHit* hit);

/** A circle or a sphere, for the textbook tests. */
typedef struct GrazeBall {
    GrazeVec center;
    float radius;
} GrazeBall;

/** @name The textbook tests
 * They need no shape, and are exact on their 32-bit inputs. For circles, leave z at 0.
 * @{ */
GRAZE_API GrazeRelation graze_aabb_relation2(GrazeAabb a, GrazeAabb b);
GRAZE_API GrazeRelation graze_aabb_relation3(GrazeAabb a, GrazeAabb b);
GRAZE_API GrazeRelation graze_ball_relation(GrazeBall a, GrazeBall b);
/** The point that divides the line of centres as the radii do. */
GRAZE_API GrazeVec graze_collision_point(GrazeBall a, GrazeBall b);
/** The octant of circle `a` in which `b` lies: 1 to 8 from +x towards +y, and 0 for equal centres. */
GRAZE_API int32_t graze_octant(GrazeBall a, GrazeBall b);
/** @} */

/* NOLINTEND(modernize-use-using) */
GRAZE_END_C

#endif
