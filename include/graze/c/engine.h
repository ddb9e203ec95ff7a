/** @file
 * Hooks for an engine: memory, profiling, the bodies that moved, and streaming.
 */
#ifndef GRAZE_C_ENGINE_H
#define GRAZE_C_ENGINE_H

#include "graze/c/world.h"

GRAZE_BEGIN_C
/* NOLINTBEGIN(modernize-use-using) */

/** Gives a block; `alignment` is a power of two, up to 64. Null ends the program. */
typedef void* GrazeAllocate(size_t bytes, size_t alignment, void* context);
/** Takes back a block, with the numbers that it was asked for by. */
typedef void GrazeFree(void* block, size_t bytes, size_t alignment, void* context);

/**
 * What shapes, worlds, chunks and checkpoints hold comes from here from now on; two nulls go back to the usual heap.
 * Both are called from any thread. No other thread may be in graze meanwhile.
 */
GRAZE_API GrazeStatus graze_set_allocator(GrazeAllocate* allocate, GrazeFree* release, void* context);
/** The bytes that those hold in the whole process. */
GRAZE_API size_t graze_memory_in_use(void);

/** Called as a stage of a step begins or ends, on the thread that steps. The name lives for ever. */
typedef void GrazeZone(const char* name, void* context);

/** Changes what is measured from now on: the `times` of GrazeWorldStats, and zones. Either function may be null. */
GRAZE_API GrazeStatus graze_world_set_profiler(GrazeWorld* world, bool times, GrazeZone* begin_zone,
                                               GrazeZone* end_zone, void* context);

/** A body that a step moved. */
typedef struct GrazeMovedBody {
    GrazeBody body;
    uint64_t user;
    GrazePose previous, pose; /**< As the step began, and as it ended. */
    uint32_t reserved[4];
} GrazeMovedBody;

/** The bodies that the last step moved or turned. */
GRAZE_API GrazeStatus graze_world_moved(const GrazeWorld* world, GrazeMovedBody* moved, size_t capacity, size_t* count);

/** Bodies that are ready to be added. It belongs to no world, and any thread may make one. */
typedef struct GrazeBodyChunk GrazeBodyChunk;

/** @name Streaming
 * @{ */
/** Checks the bodies, weighs them and builds the tree of the static ones. The chunk is for you to destroy. */
GRAZE_API GrazeStatus graze_chunk_create(int32_t dimension, const GrazeBodyDef* defs, size_t count,
                                         GrazeBodyChunk** chunk);
/** Null is allowed. The bodies that were added from it stay. */
GRAZE_API void graze_chunk_destroy(GrazeBodyChunk* chunk);
/** Adds every body of a chunk, or none. `bodies` is null, or has room for a handle for each. */
GRAZE_API GrazeStatus graze_world_add_chunk(GrazeWorld* world, const GrazeBodyChunk* chunk, GrazeBody* bodies);
/** Removes every one of these, or none. */
GRAZE_API GrazeStatus graze_world_remove_bodies(GrazeWorld* world, const GrazeBody* bodies, size_t count);
/** Makes room for this many bodies at once. */
GRAZE_API GrazeStatus graze_world_reserve(GrazeWorld* world, size_t bodies);
/** @} */

/* NOLINTEND(modernize-use-using) */
GRAZE_END_C

#endif
