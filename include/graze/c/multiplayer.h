/** @file
 * Hashes, rollback, snapshots and history.
 */
#ifndef GRAZE_C_MULTIPLAYER_H
#define GRAZE_C_MULTIPLAYER_H

#include "graze/c/world.h"

GRAZE_BEGIN_C
/* NOLINTBEGIN(modernize-use-using) */

/** A hash of the state, for spotting a desync. Compare only hashes from one release of graze. */
GRAZE_API GrazeStatus graze_world_hash(const GrazeWorld* world, uint64_t* hash);

/** A world's state in memory. It is good for any number of restores, and may outlive its world. */
typedef struct GrazeCheckpoint GrazeCheckpoint;

/** @name Rollback
 * @{ */
/** An empty checkpoint. */
GRAZE_API GrazeCheckpoint* graze_checkpoint_create(void);
/** Null is allowed. */
GRAZE_API void graze_checkpoint_destroy(GrazeCheckpoint* checkpoint);
/** Saves everything but the history, the callbacks and the threads, reusing the checkpoint's memory. */
GRAZE_API GrazeStatus graze_world_save(const GrazeWorld* world, GrazeCheckpoint* into);
/** The same calls from here on give what they gave after the save. Drop the handles of bodies added since. */
GRAZE_API GrazeStatus graze_world_restore(GrazeWorld* world, const GrazeCheckpoint* checkpoint);
/** @} */

/** @name Snapshots
 * Bytes that open on every platform and in every later release. The geometry of `left_out` is only referred to: list
 * there what the reader already has, such as the level.
 * @{ */
/** Give the bytes to graze_free when you are done with them. */
GRAZE_API GrazeStatus graze_world_snapshot(const GrazeWorld* world, const GrazeShape* const* left_out,
                                           size_t left_out_count, void** bytes, size_t* size);
/** Becomes the world of a snapshot, and forgets the recorded ticks. */
GRAZE_API GrazeStatus graze_world_load(GrazeWorld* world, const void* bytes, size_t size,
                                       const GrazeShape* const* left_out, size_t left_out_count);
/** 2 or 3, or 0 if the bytes are not a whole snapshot that this release can read. */
GRAZE_API int32_t graze_snapshot_dimension(const void* bytes, size_t size);
/** Frees a snapshot's bytes. Null is allowed. */
GRAZE_API void graze_free(void* bytes);
/** @} */

/** @name History
 * A filter with `rewind` set asks any query of the recorded past.
 * @{ */
/** Starts an empty history of the bodies on `layers`, which holds the last `ticks` records; 0 keeps none. */
GRAZE_API GrazeStatus graze_world_keep_history(GrazeWorld* world, GrazeLayers layers, int32_t ticks);
/** Records the present as `tick`, in place of any records of that tick or later. */
GRAZE_API GrazeStatus graze_world_record(GrazeWorld* world, int64_t tick);
/** The ticks that can be asked about, both included, or GRAZE_NONE. */
GRAZE_API GrazeStatus graze_world_recorded_ticks(const GrazeWorld* world, double* oldest, double* newest);
/** A body as queries at `tick` see it, or GRAZE_NONE if they cannot. The shape is a copy, for you to destroy. */
GRAZE_API GrazeStatus graze_world_placed_at(const GrazeWorld* world, double tick, GrazeBody body, GrazePose* pose,
                                            GrazeShape** shape);
/** @} */

/* NOLINTEND(modernize-use-using) */
GRAZE_END_C

#endif
