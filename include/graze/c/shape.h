/** @file
 * Shapes. A world keeps its own copy of each, so a shape may be destroyed as soon as its bodies are added.
 */
#ifndef GRAZE_C_SHAPE_H
#define GRAZE_C_SHAPE_H

#include "graze/c/base.h"

GRAZE_BEGIN_C
/* NOLINTBEGIN(modernize-use-using) */

/**
 * A shape, or the reason why one could not be made: constructors never return null, and every call that takes an
 * invalid shape refuses it with that reason. Arrays of points hold two floats for each in 2D, and three in 3D.
 */
typedef struct GrazeShape GrazeShape;

/** What a shape is. */
typedef int32_t GrazeShapeKind;
enum {
    GRAZE_SHAPE_INVALID,
    GRAZE_SHAPE_BALL, /**< A circle or a sphere. */
    GRAZE_SHAPE_BOX,
    GRAZE_SHAPE_CAPSULE,
    GRAZE_SHAPE_CYLINDER,
    GRAZE_SHAPE_CONVEX,
    GRAZE_SHAPE_PLANE,
    GRAZE_SHAPE_POLYGON,
    GRAZE_SHAPE_CHAIN,
    GRAZE_SHAPE_TILES,
    GRAZE_SHAPE_MESH,
    GRAZE_SHAPE_HEIGHTFIELD,
    GRAZE_SHAPE_COMPOUND,
    GRAZE_SHAPE_TAPERED_CAPSULE,
    GRAZE_SHAPE_TAPERED_CYLINDER /**< Also a cone. */
};

/** A shape at a pose. */
typedef struct GrazePlaced {
    const GrazeShape* shape;
    GrazeVec position;
    GrazeRotation rotation;
} GrazePlaced;

/** A kind of tile. */
typedef struct GrazeTile {
    const float* outline; /**< Convex, with the cell running from (0, 0) to (1, 1). */
    uint32_t point_count; /**< 0 for the whole cell. */
    uint32_t material;
    bool one_way;         /**< In a world, solid only from above. */
    uint32_t reserved[2]; /**< Leave these zero. */
} GrazeTile;

/** @name Round shapes and boxes
 * They are centred. Sizes are full extents, and capsules and cylinders lie along y, `height` from tip to tip.
 * @{ */
GRAZE_API GrazeShape* graze_circle(float radius);
GRAZE_API GrazeShape* graze_sphere(float radius);
GRAZE_API GrazeShape* graze_box2(float width, float height);
GRAZE_API GrazeShape* graze_box3(float width, float height, float depth);
GRAZE_API GrazeShape* graze_capsule2(float radius, float height);
GRAZE_API GrazeShape* graze_capsule3(float radius, float height);
GRAZE_API GrazeShape* graze_cylinder(float radius, float height);
GRAZE_API GrazeShape* graze_cone(float radius, float height);
GRAZE_API GrazeShape* graze_tapered_cylinder(float bottom_radius, float top_radius, float height);
GRAZE_API GrazeShape* graze_tapered_capsule2(float bottom_radius, float top_radius, float height);
GRAZE_API GrazeShape* graze_tapered_capsule3(float bottom_radius, float top_radius, float height);
/** @} */

/** @name Everything within a radius of the segment from a to b
 * @{ */
GRAZE_API GrazeShape* graze_capsule_between2(GrazeVec a, GrazeVec b, float radius);
GRAZE_API GrazeShape* graze_capsule_between3(GrazeVec a, GrazeVec b, float radius);
/** @} */

/** @name The convex hull of any points, rounded by a radius
 * @{ */
GRAZE_API GrazeShape* graze_convex2(const float* points, size_t count, float radius);
GRAZE_API GrazeShape* graze_convex3(const float* points, size_t count, float radius);
/** @} */

/** @name The solid half-space behind a plane through the origin
 * @{ */
GRAZE_API GrazeShape* graze_plane2(GrazeVec normal);
GRAZE_API GrazeShape* graze_plane3(GrazeVec normal);
/** @} */

/** A solid polygon, concave or not, in either winding. */
GRAZE_API GrazeShape* graze_polygon(const float* points, size_t count);
/** Two-sided segments from each point to the next. `materials` is null, or has one id for each segment. */
GRAZE_API GrazeShape* graze_chain(const float* points, size_t count, bool loop, const uint32_t* materials);
/** `cells[row * columns + column]` is 0 for an empty cell and k for `kinds[k - 1]`. With no kinds, 1 is a full cell. */
GRAZE_API GrazeShape* graze_tiles(int32_t columns, const uint16_t* cells, size_t cell_count, GrazeVec cell_size,
                                  const GrazeTile* kinds, size_t kind_count);
/**
 * A grid drawn as text, top row first: '#' is full, '/' and '\\' are slopes, '-' is one-way and '.' is empty. Set
 * `y_down` if y runs down your screen.
 */
GRAZE_API GrazeShape* graze_tiles_from_text(const char* const* rows, size_t row_count, GrazeVec cell_size, bool y_down);
/** Two-sided triangles, of three indices each. `materials` is null, or has one id for each triangle. */
GRAZE_API GrazeShape* graze_mesh(const float* vertices, size_t vertex_count, const uint32_t* indices,
                                 size_t triangle_count, bool solid, const uint32_t* materials);
/** `heights[row * points_per_row + column]`, with x along a row. `materials` is null, or one a cell. */
GRAZE_API GrazeShape* graze_heightfield(int32_t points_per_row, const float* heights, size_t height_count,
                                        GrazeVec cell_size, const uint32_t* materials);
/** Shapes of one dimension, rigidly joined. */
GRAZE_API GrazeShape* graze_compound(const GrazePlaced* parts, size_t count);

/** A copy, which shares the geometry. */
GRAZE_API GrazeShape* graze_shape_copy(const GrazeShape* shape);
/** A copy with a material id, which hits report. */
GRAZE_API GrazeShape* graze_shape_with_material(const GrazeShape* shape, uint32_t material);
/** A copy that is stretched along its own axes. What is round must stay round. */
GRAZE_API GrazeShape* graze_shape_scaled(const GrazeShape* shape, GrazeVec scale);
/** A copy of a hollow mesh, a heightfield or a chain that is there only for what is in front of it. */
GRAZE_API GrazeShape* graze_shape_one_sided(const GrazeShape* shape);
/** Frees a shape, valid or not. Null is allowed. */
GRAZE_API void graze_shape_destroy(GrazeShape* shape);

/** Why the shape is invalid, or null. The text lives as long as the shape. */
GRAZE_API const char* graze_shape_error(const GrazeShape* shape);
/** What it is. */
GRAZE_API GrazeShapeKind graze_shape_kind(const GrazeShape* shape);
/** 2 or 3; 0 for an invalid shape. */
GRAZE_API int32_t graze_shape_dimension(const GrazeShape* shape);
/** The box around the shape at `pose`, which may be null. */
GRAZE_API GrazeStatus graze_shape_bounds(const GrazeShape* shape, const GrazePose* pose, GrazeAabb* bounds);

/** The cells of tiles or of a heightfield, which has one more point than cells each way. */
GRAZE_API GrazeStatus graze_grid_of(const GrazeShape* grid, int32_t* columns, int32_t* rows, GrazeVec* cell_size);
/** The cell that an answer's `element` names. */
GRAZE_API GrazeStatus graze_cell_of(const GrazeShape* grid, uint32_t element, int32_t* column, int32_t* row);

/** One of a world's 64 layers; 0 is the one named "default". */
typedef uint32_t GrazeLayer;
/** As the layer of a part: that of its body. */
#define GRAZE_BODY_LAYER UINT32_MAX

/** @name Edits
 * They change only this shape: copies and bodies stay as they were.
 * @{ */
GRAZE_API GrazeStatus graze_set_tile(GrazeShape* tiles, int32_t column, int32_t row, uint16_t kind);
GRAZE_API GrazeStatus graze_tile_at(const GrazeShape* tiles, int32_t column, int32_t row, uint16_t* kind);
GRAZE_API GrazeStatus graze_set_height(GrazeShape* heightfield, int32_t column, int32_t row, float height);
GRAZE_API GrazeStatus graze_height_at(const GrazeShape* heightfield, int32_t column, int32_t row, float* height);
GRAZE_API GrazeStatus graze_set_part_poses(GrazeShape* compound, const GrazePose* poses, size_t count);
GRAZE_API GrazeStatus graze_set_hole(GrazeShape* heightfield, int32_t column, int32_t row, bool hole);
GRAZE_API GrazeStatus graze_is_hole(const GrazeShape* heightfield, int32_t column, int32_t row, bool* hole);
/** Adds a part after the last, and gives its number. */
GRAZE_API GrazeStatus graze_add_part(GrazeShape* compound, const GrazePlaced* part, uint32_t* number);
/** The numbers of later parts go down by one. */
GRAZE_API GrazeStatus graze_remove_part(GrazeShape* compound, uint32_t part);
/** Gives a part a layer of its own, or GRAZE_BODY_LAYER, and makes it a trigger or a solid. */
GRAZE_API GrazeStatus graze_set_part_role(GrazeShape* compound, uint32_t part, GrazeLayer layer, bool trigger);
/** @} */

/* NOLINTEND(modernize-use-using) */
GRAZE_END_C

#endif
