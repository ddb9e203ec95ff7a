#include "check.h"

static uint64_t hash_after(GrazeWorld* world, int steps) {
    uint64_t hash = 0;
    run(world, steps);
    OK(graze_world_hash(world, &hash));
    return hash;
}

static void test_rollback_and_snapshots(int32_t dimension) {
    GrazeWorld *world = world_with_floor(dimension), *joiner = world_with_floor(dimension);
    GrazeWorld* other = world_with_floor(5 - dimension);
    GrazeCheckpoint* checkpoint = graze_checkpoint_create();
    const float corners[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 2, 2, 2};
    GrazeShape* rock = kept(dimension == 2 ? graze_convex2(corners, 7, 0) : graze_convex3(corners, 5, 0));
    const GrazeShape* left_out = rock;
    void* bytes = NULL;
    size_t size = 0;

    add(world, rock, GRAZE_MOTION_FIXED, 0, 0);
    const GrazeBody dropped = add(world, ball(dimension, 1), GRAZE_MOTION_DYNAMIC, 0.25f, 5);
    REFUSED(graze_world_restore(world, checkpoint), GRAZE_ERROR_VALUE, "nothing was saved");
    OK(graze_world_save(world, checkpoint));
    OK(graze_world_snapshot(world, &left_out, 1, &bytes, &size));
    const uint64_t at_first = hash_after(world, 0), later = hash_after(world, 60);
    CHECK(at_first != later);
    OK(graze_world_remove(world, dropped));
    OK(graze_world_restore(world, checkpoint));
    CHECK(graze_world_contains(world, dropped) && hash_after(world, 60) == later);
    REFUSED(graze_world_restore(other, checkpoint), GRAZE_ERROR_DIMENSION, "other dimension");

    const uint64_t untouched = hash_after(joiner, 0);
    CHECK(graze_snapshot_dimension(bytes, size) == dimension && graze_snapshot_dimension(NULL, 9) == 0);
    REFUSED(graze_world_load(joiner, bytes, size - 1, &left_out, 1), GRAZE_ERROR_SNAPSHOT, "cut");
    CHECK(graze_world_load(joiner, bytes, size, NULL, 0) == GRAZE_ERROR_SNAPSHOT);
    CHECK(hash_after(joiner, 0) == untouched);
    OK(graze_world_load(joiner, bytes, size, &left_out, 1));
    CHECK(hash_after(joiner, 60) == later);

    graze_free(bytes);
    graze_world_destroy(world);
    graze_world_destroy(joiner);
    graze_world_destroy(other);
    graze_checkpoint_destroy(checkpoint);
}

static void test_history(int32_t dimension) {
    GrazeWorld* world = world_with_floor(dimension);
    const GrazeBody target = add(world, ball(dimension, 0.25f), GRAZE_MOTION_KINEMATIC, 0, 5);
    const GrazeRay shot = {{2.5f, 9, 0}, {0, -1, 0}, 5};
    GrazeFilter filter = graze_default_filter();
    GrazeShape* shape = NULL;
    GrazeRayHit hit;
    GrazePose pose;
    double oldest = 0, newest = 0;

    OK(graze_world_keep_history(world, GRAZE_ALL_LAYERS, 4));
    NONE(graze_world_recorded_ticks(world, &oldest, &newest));
    OK(graze_world_set_velocity(world, target, vec(64, 0, 0)));
    for (int tick = 1; tick <= 5; ++tick) {
        run(world, 1);
        OK(graze_world_record(world, tick));
    }
    OK(graze_world_remove(world, target));
    CHECK(graze_world_recorded_ticks(world, &oldest, &newest) == GRAZE_OK && oldest == 2 && newest == 5);
    NONE(graze_world_raycast(world, &shot, &filter, &hit));
    filter.rewind = true;
    filter.tick = 2.5;
    CHECK(graze_world_raycast(world, &shot, &filter, &hit) == GRAZE_OK && hit.body == target &&
          is_near(hit.distance, 3.75f));
    OK(graze_world_placed_at(world, 2.5, target, &pose, &shape));
    CHECK(is_at(pose.position, 2.5f, 5, 0) && graze_shape_kind(kept(shape)) == GRAZE_SHAPE_BALL);
    NONE(graze_world_placed_at(world, 2.5, 0, &pose, NULL));
    filter.tick = 1;
    REFUSED(graze_world_raycast(world, &shot, &filter, &hit), GRAZE_ERROR_VALUE, "tick");
    REFUSED(graze_world_placed_at(world, 1, target, &pose, NULL), GRAZE_ERROR_VALUE, "tick");
    graze_world_destroy(world);
}

void test_multiplayer(int32_t dimension) {
    test_rollback_and_snapshots(dimension);
    test_history(dimension);
}
