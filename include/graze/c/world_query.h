/** @file
 * Queries of a world, as it is or as it was. Each takes a filter, which may be null.
 */
#ifndef GRAZE_C_WORLD_QUERY_H
#define GRAZE_C_WORLD_QUERY_H

#include "graze/c/geometry.h"
#include "graze/c/world.h"

GRAZE_BEGIN_C
/* NOLINTBEGIN(modernize-use-using) */

/** Says whether a query may find a body. */
typedef bool GrazeAccept(GrazeBody body, void* context);

/** Which bodies a query may find, and when. */
typedef struct GrazeFilter {
    uint32_t size;
    bool triggers; /**< Whether triggers count too. */
    bool rewind;   /**< Asks the world as it was at `tick`; see graze_world_keep_history. */
    double tick;   /**< It may be fractional. */
    GrazeLayers layers;
    const GrazeBody* ignore;
    size_t ignore_count;
    GrazeAccept* accept; /**< Null, or asked about candidates; false skips the body. */
    void* context;
    bool skip_back_faces; /**< Takes every hollow mesh, heightfield and chain to be one-sided. */
    bool skip_inside;     /**< A ray or a sweep goes on through what it starts in, to the next hit. */
    uint8_t reserved[6];  /**< Leave these zero. */
} GrazeFilter;

/** Writes the defaults into a struct of this size. */
GRAZE_API void graze_filter_init(GrazeFilter* filter, size_t size);
/** Every solid body of the present. */
GRAZE_API GrazeFilter graze_default_filter(void);

/** The closest hit, or GRAZE_NONE. */
GRAZE_API GrazeStatus graze_world_raycast(const GrazeWorld* world, const GrazeRay* ray, const GrazeFilter* filter,
                                          GrazeRayHit* hit);
/** The closest hit of each ray, on the world's threads. A miss is all zeros. If one ray is refused, all are. */
GRAZE_API GrazeStatus graze_world_raycast_batch(const GrazeWorld* world, const GrazeRay* rays, size_t count,
                                                const GrazeFilter* filter, GrazeRayHit* hits);
/** Whether the ray hits anything: the quickest test of a line of sight. */
GRAZE_API GrazeStatus graze_world_raycast_any(const GrazeWorld* world, const GrazeRay* ray, const GrazeFilter* filter,
                                              bool* hits);
/** Every crossing, nearest first. */
GRAZE_API GrazeStatus graze_world_raycast_all(const GrazeWorld* world, const GrazeRay* ray, const GrazeFilter* filter,
                                              GrazeRayHit* hits, size_t capacity, size_t* count);

/** The first body that a moving shape presses into, or GRAZE_NONE. */
GRAZE_API GrazeStatus graze_world_sweep(const GrazeWorld* world, const GrazePlaced* shape, GrazeVec translation,
                                        const GrazeFilter* filter, GrazeSweepHit* hit);
/** The same for each shape and its translation, on the world's threads. A miss is all zeros. If one is refused, all
 * are. */
GRAZE_API GrazeStatus graze_world_sweep_batch(const GrazeWorld* world, const GrazePlaced* shapes,
                                              const GrazeVec* translations, size_t count, const GrazeFilter* filter,
                                              GrazeSweepHit* hits);
/** A sweep in which the shape also turns. */
GRAZE_API GrazeStatus graze_world_time_of_impact(const GrazeWorld* world, const GrazePlaced* shape,
                                                 const GrazeMove* move, const GrazeFilter* filter, GrazeSweepHit* hit);

/** The first hit on each body, and on each part of a compound, in order. */
GRAZE_API GrazeStatus graze_world_sweep_all(const GrazeWorld* world, const GrazePlaced* shape, const GrazeMove* move,
                                            const GrazeFilter* filter, GrazeSweepHit* hits, size_t capacity,
                                            size_t* count);
/** A contact for each piece within `margin` of a shape, in order of body and piece. The shape is `a`. */
GRAZE_API GrazeStatus graze_world_overlap_contacts(const GrazeWorld* world, const GrazePlaced* shape, float margin,
                                                   const GrazeFilter* filter, GrazeContact* contacts, size_t capacity,
                                                   size_t* count);
/** The triangles that meet a box, in order of body and piece. `segments` is as for graze_triangles. */
GRAZE_API GrazeStatus graze_world_triangles(const GrazeWorld* world, GrazeAabb box, int32_t segments,
                                            const GrazeFilter* filter, GrazeFace* faces, size_t capacity,
                                            size_t* count);

/** @name The bodies that touch or overlap something, in order of index
 * @{ */
GRAZE_API GrazeStatus graze_world_overlap(const GrazeWorld* world, const GrazePlaced* shape, const GrazeFilter* filter,
                                          GrazeBody* bodies, size_t capacity, size_t* count);
GRAZE_API GrazeStatus graze_world_overlap_box(const GrazeWorld* world, GrazeAabb box, const GrazeFilter* filter,
                                              GrazeBody* bodies, size_t capacity, size_t* count);
GRAZE_API GrazeStatus graze_world_overlap_point(const GrazeWorld* world, GrazeVec point, const GrazeFilter* filter,
                                                GrazeBody* bodies, size_t capacity, size_t* count);
/** @} */
/** graze_world_overlap for each shape, on the world's threads. The lists follow each other in `bodies`, and that of
 * shape i ends at `ends[i]`. With GRAZE_TRUNCATED the ends are still those of the whole lists. */
GRAZE_API GrazeStatus graze_world_overlap_batch(const GrazeWorld* world, const GrazePlaced* shapes, size_t count,
                                                const GrazeFilter* filter, GrazeBody* bodies, size_t capacity,
                                                size_t* ends);

/** The nearest body to a shape, or GRAZE_NONE. In the contact the shape is `a`, and the body `b`. */
GRAZE_API GrazeStatus graze_world_nearest(const GrazeWorld* world, const GrazePlaced* shape, float max_distance,
                                          const GrazeFilter* filter, GrazeContact* contact);
/** The nearest body to a point, or GRAZE_NONE. */
GRAZE_API GrazeStatus graze_world_closest_point(const GrazeWorld* world, GrazeVec point, float max_distance,
                                                const GrazeFilter* filter, GrazeClosestPoint* closest);

/* NOLINTEND(modernize-use-using) */
GRAZE_END_C

#endif
