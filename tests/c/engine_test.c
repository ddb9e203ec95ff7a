/* The hooks for an engine: memory, profiling, drawing between steps, and streaming. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "check.h"

static const float quarter_turn = 1.57079633f;

typedef struct Heap {
    size_t bytes, wrong_returns;
} Heap;

/* It lies just before each block. */
typedef struct Label {
    void* start;
    size_t bytes, alignment;
} Label;

static void* allocate(size_t bytes, size_t alignment, void* heap) {
    char* start = malloc(sizeof(Label) + alignment + bytes);
    if (!start) return NULL;
    const Label label = {start, bytes, alignment};
    char* block = start + sizeof label + alignment - (uintptr_t)(start + sizeof label) % alignment;
    memcpy(block - sizeof label, &label, sizeof label);
    ((Heap*)heap)->bytes += bytes;
    return block;
}

static void release(void* block, size_t bytes, size_t alignment, void* heap) {
    Label label;
    memcpy(&label, (char*)block - sizeof label, sizeof label);
    ((Heap*)heap)->wrong_returns += label.bytes != bytes || label.alignment != alignment;
    ((Heap*)heap)->bytes -= bytes;
    free(label.start);
}

static void test_allocator(int32_t dimension) {
    GrazeWorldDef def = graze_default_world_def(dimension);
    GrazeWorld* world = NULL;
    GrazeWorldStats empty, roomy;
    Heap heap = {0, 0};
    const size_t before = graze_memory_in_use();
    def.threads = 1; /* This heap has no lock. */
    REFUSED(graze_set_allocator(allocate, NULL, &heap), GRAZE_ERROR_VALUE, "graze_set_allocator: give both");
    OK(graze_set_allocator(allocate, release, &heap));
    OK(graze_world_create(&def, &world));
    OK(graze_world_stats(world, &empty));
    OK(graze_world_reserve(world, 10000));
    add(world, ball(dimension, 1), GRAZE_MOTION_DYNAMIC, 0, 0);
    run(world, 1);
    OK(graze_world_stats(world, &roomy));
    CHECK(roomy.memory_kib > empty.memory_kib + 100 && roomy.memory_kib <= heap.bytes / 1024 + 1);
    CHECK(graze_memory_in_use() - before == heap.bytes);
    REFUSED(graze_world_reserve(world, SIZE_MAX), GRAZE_ERROR_VALUE, "at most");

    /* Blocks return to where they came from, even after a change. */
    OK(graze_set_allocator(NULL, NULL, NULL));
    graze_world_destroy(world);
    CHECK(heap.bytes == 0 && heap.wrong_returns == 0 && graze_memory_in_use() == before);
}

typedef struct Zones {
    const char* open;
    int solves, mismatches;
} Zones;

static void begin_zone(const char* name, void* context) {
    Zones* zones = context;
    zones->mismatches += zones->open != NULL;
    zones->solves += strcmp(name, "solve") == 0;
    zones->open = name;
}

static void end_zone(const char* name, void* context) {
    Zones* zones = context;
    zones->mismatches += !zones->open || strcmp(zones->open, name) != 0;
    zones->open = NULL;
}

static void test_profiler(int32_t dimension) {
    GrazeWorld* world = world_with_floor(dimension);
    GrazeWorldStats stats;
    const GrazeStepTimes* t = &stats.times;
    Zones zones = {NULL, 0, 0};
    for (int i = 0; i < 20; ++i) add(world, cube(dimension, 1), GRAZE_MOTION_DYNAMIC, (float)i, 0.5f);
    OK(graze_world_set_profiler(world, true, begin_zone, end_zone, &zones));
    run(world, 3);
    CHECK(zones.solves == 3 && zones.mismatches == 0 && !zones.open);
    CHECK(graze_world_stats(world, &stats) == GRAZE_OK && t->total > 0);
    CHECK(is_near(t->plan + t->characters + t->solve + t->pair + t->trace + t->collide + t->report + t->finish,
                  t->total));

    OK(graze_world_set_profiler(world, false, NULL, NULL, NULL));
    run(world, 1);
    CHECK(zones.solves == 3 && graze_world_stats(world, &stats) == GRAZE_OK && t->total == 0);
    graze_world_destroy(world);
}

static void test_rotations(void) {
    const GrazeQuat about_x = graze_axis_angle(vec(1, 0, 0), quarter_turn),
                    about_z = graze_axis_angle(vec(0, 0, 1), quarter_turn), none = {0, 0, 0, 1};
    const GrazePose just_short = {.rotation.angle = 3}, just_past = {.rotation.angle = -3};
    CHECK(is_at(graze_rotate3(graze_quat_multiply(about_x, about_z), vec(1, 0, 0)), 0, 0, 1));
    CHECK(is_at(graze_rotate3(graze_quat_inverse(about_z), vec(1, 0, 0)), 0, -1, 0));
    CHECK(is_at(graze_rotate3(graze_slerp(none, about_z, 1.0f / 3), vec(2, 0, 0)), sqrtf(3), 1, 0));
    CHECK(is_at(graze_rotate2(graze_blend2(just_short, just_past, 0.5f).rotation.angle, vec(1, 0, 0)), -1, 0, 0));

    /* All zeros is no rotation. */
    const GrazePose zeros = {.position = {0, 0, 0}}, turned = {.position = {3, 6, 9}, .rotation.quat = about_z};
    const GrazePose between = graze_blend3(zeros, turned, 1.0f / 3);
    CHECK(is_at(between.position, 1, 2, 3) &&
          is_at(graze_rotate3(between.rotation.quat, vec(2, 0, 0)), sqrtf(3), 1, 0));
    CHECK(is_at(graze_rotate3(graze_quat_multiply(zeros.rotation.quat, about_z), vec(1, 0, 0)), 0, 1, 0));
}

static void test_moved_bodies(int32_t dimension) {
    GrazeWorld* world = world_with_floor(dimension);
    const GrazeBody lift = add(world, cube(dimension, 1), GRAZE_MOTION_KINEMATIC, 0, 5);
    GrazeMovedBody moved[2];
    size_t count = 0;
    add(world, cube(dimension, 1), GRAZE_MOTION_KINEMATIC, 9, 5);
    OK(graze_world_set_user(world, lift, 42));
    OK(graze_world_move_to(world, lift, vec(0, 9, 0)));
    run(world, 1);
    OK(graze_world_moved(world, moved, 2, &count));
    CHECK(count == 1 && moved[0].body == lift && moved[0].user == 42);
    const GrazePose drawn = (dimension == 2 ? graze_blend2 : graze_blend3)(moved[0].previous, moved[0].pose, 0.25f);
    CHECK(is_at(drawn.position, 0, 6, 0));
    OK(graze_world_set_pose(world, lift, &drawn));
    run(world, 1);
    CHECK(graze_world_moved(world, NULL, 0, &count) == GRAZE_OK && count == 0);
    graze_world_destroy(world);
}

static void test_chunks(int32_t dimension) {
    GrazeWorld *world = world_with_floor(dimension), *other = world_with_floor(5 - dimension);
    GrazeBodyDef defs[] = {graze_default_body_def(cube(dimension, 2)), graze_default_body_def(ball(dimension, 1))};
    const GrazeRay ray = graze_ray(vec(0, 5, 0), vec(1, 0, 0));
    GrazeBodyChunk* chunk = NULL;
    GrazeBody bodies[2], found = 0;
    GrazeRayHit hit;
    size_t count = 0;
    defs[0].position = vec(4, 5, 0);
    defs[1].position = vec(8, 5, 0);
    defs[1].motion = GRAZE_MOTION_DYNAMIC;
    defs[1].name = "boulder";
    OK(graze_chunk_create(dimension, defs, 2, &chunk));
    OK(graze_world_add_chunk(world, chunk, bodies));
    CHECK(graze_world_raycast(world, &ray, NULL, &hit) == GRAZE_OK && hit.body == bodies[0] && hit.distance == 3);
    CHECK(graze_world_find(world, "boulder", &found) == GRAZE_OK && found == bodies[1]);
    REFUSED(graze_world_add_chunk(world, chunk, NULL), GRAZE_ERROR_VALUE, "name");
    REFUSED(graze_world_add_chunk(other, chunk, NULL), GRAZE_ERROR_DIMENSION, "the other dimension");
    REFUSED(graze_world_add_chunk(world, NULL, NULL), GRAZE_ERROR_ARGUMENT, "the chunk is null");

    const GrazeBody twice[] = {bodies[0], bodies[0]};
    REFUSED(graze_world_remove_bodies(world, twice, 2), GRAZE_ERROR_VALUE, "twice");
    CHECK(graze_world_body_count(world, &count) == GRAZE_OK && count == 3);
    OK(graze_world_remove_bodies(world, bodies, 2));
    NONE(graze_world_raycast(world, &ray, NULL, &hit));
    REFUSED(graze_world_remove_bodies(world, bodies, 2), GRAZE_ERROR_BODY, "stale");
    OK(graze_world_add_chunk(world, chunk, NULL));
    graze_chunk_destroy(chunk);
    OK(graze_world_raycast(world, &ray, NULL, &hit));

    chunk = NULL;
    defs[1].mass = -1;
    REFUSED(graze_chunk_create(dimension, defs, 2, &chunk), GRAZE_ERROR_VALUE, "graze_chunk_create: body 1: the mass");
    defs[1].shape = ball(5 - dimension, 1);
    REFUSED(graze_chunk_create(dimension, defs, 2, &chunk), GRAZE_ERROR_DIMENSION, "graze_chunk_create: body 1: a ");
    REFUSED(graze_chunk_create(4, defs, 1, &chunk), GRAZE_ERROR_DIMENSION, "2 or 3");
    CHECK(!chunk);
    graze_chunk_destroy(chunk);
    graze_world_destroy(world);
    graze_world_destroy(other);
}

void test_engine(void) {
    test_rotations();
    for (int32_t dimension = 2; dimension <= 3; ++dimension) {
        test_allocator(dimension);
        test_profiler(dimension);
        test_moved_bodies(dimension);
        test_chunks(dimension);
    }
}
