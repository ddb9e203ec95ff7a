/** @file
 * Reading a shape back: for editors, decals, navigation meshes and filled debug drawing.
 */
#ifndef GRAZE_C_GEOMETRY_H
#define GRAZE_C_GEOMETRY_H

#include "graze/c/query.h"

GRAZE_BEGIN_C
/* NOLINTBEGIN(modernize-use-using) */

/** The numbers of a shape. Those that its kind does not have are 0. */
typedef struct GrazeShapeInfo {
    uint64_t hash; /**< Of all that it holds: a key for your own caches, within one release of graze. */
    GrazeShapeKind kind;
    uint32_t material;
    float radius;             /**< Of what is round: at the bottom if it tapers. Of a hull, its rounding. */
    float top_radius, height; /**< Of a capsule or a cylinder, tapered or not. */
    GrazeVec size;            /**< The full extents of a box. */
    GrazeVec normal;          /**< Of a plane. */
    bool solid;               /**< Whether it is a solid mesh. */
    bool one_sided;
    uint32_t reserved[6];
} GrazeShapeInfo;

/** One part of a compound, in the compound's frame. */
typedef struct GrazeCompoundPart {
    GrazeShape* shape; /**< A copy, for you to destroy. */
    GrazePose pose;
    GrazeLayer layer; /**< Its own, or GRAZE_BODY_LAYER. */
    bool trigger;
    uint32_t reserved[4];
} GrazeCompoundPart;

/** A triangle of a shape's surface in 3D, or of its area in 2D. */
typedef struct GrazeFace {
    GrazeBody body; /**< 0 where there is no world. */
    uint64_t user;
    GrazeVec corners[3]; /**< Anticlockwise: in 3D as seen from outside, or from the front. */
    GrazePiece piece;
    bool one_way; /**< It is of a one-way tile. */
    uint32_t reserved[3];
} GrazeFace;

/** What a shape was made with. */
GRAZE_API GrazeStatus graze_info_of(const GrazeShape* shape, GrazeShapeInfo* info);
/** The corners of a hull, or the points of a polygon or a chain. */
GRAZE_API GrazeStatus graze_points_of(const GrazeShape* shape, GrazeVec* points, size_t capacity, size_t* count);
/** A compound's parts, in order. */
GRAZE_API GrazeStatus graze_parts_of(const GrazeShape* compound, GrazeCompoundPart* parts, size_t capacity,
                                     size_t* count);
/** One of a tile map's kinds of tile, counted from 1. */
GRAZE_API GrazeStatus graze_tile_of(const GrazeShape* tiles, uint16_t kind, bool* one_way, uint32_t* material,
                                    GrazeVec* outline, size_t capacity, size_t* count);
/**
 * The triangles of a shape, in order of piece, with `segments` (4 to 4096) in a full circle. `region` is null, or a box
 * that they must meet; a plane needs one.
 */
GRAZE_API GrazeStatus graze_triangles(const GrazePlaced* shape, const GrazeAabb* region, int32_t segments,
                                      GrazeFace* faces, size_t capacity, size_t* count);

/* NOLINTEND(modernize-use-using) */
GRAZE_END_C

#endif
