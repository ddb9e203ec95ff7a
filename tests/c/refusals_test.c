#include <math.h>
#include <string.h>

#include "check.h"

static bool is_invalid(GrazeShape* shape, const char* words) {
    const char* cause = graze_shape_error(kept(shape));
    return cause && strstr(cause, words) && graze_shape_kind(shape) == GRAZE_SHAPE_INVALID;
}

static void test_bad_shapes(void) {
    const GrazePlaced mixed[] = {place(ball(2, 1), 0, 0, 0), place(ball(3, 1), 0, 0, 0)};
    const GrazePlaced broken = place(ball(2, -1), 0, 0, 0);
    const GrazePose lost = {.position = {NAN, 0, 0}};
    const float heights[] = {0, 0, 0};
    const uint32_t materials[] = {1};
    CHECK(is_invalid(graze_sphere(-1), "radius is negative"));
    CHECK(is_invalid(graze_polygon(NULL, 3), "polygon: the points are null"));
    CHECK(is_invalid(graze_chain(NULL, 0, false, materials), "too few points"));
    CHECK(is_invalid(graze_heightfield(0, heights, 3, vec(1, 1, 0), materials), "too few columns"));
    CHECK(is_invalid(graze_compound(mixed, 2), "both 2D and 3D"));
    CHECK(is_invalid(graze_compound(&broken, 1), "part 0: circle"));
    CHECK(is_invalid(graze_shape_with_material(broken.shape, 1), "negative"));
    CHECK(is_invalid(graze_shape_copy(NULL), "null"));
    REFUSED(graze_relation(&mixed[0], &mixed[1], NULL), GRAZE_ERROR_DIMENSION, "graze_relation: a 3D shape");
    REFUSED(graze_relation(&mixed[0], &broken, NULL), GRAZE_ERROR_SHAPE, "negative");
    REFUSED(graze_raycast(NULL, mixed, NULL), GRAZE_ERROR_ARGUMENT, "the ray is null");
    REFUSED(graze_shape_bounds(mixed[0].shape, &lost, NULL), GRAZE_ERROR_VALUE, "not finite");
    graze_shape_destroy(NULL);
}

static void test_bad_calls(void) {
    GrazeWorld* world = world_with_floor(3);
    const GrazeBody bodies[] = {add(world, ball(3, 1), GRAZE_MOTION_DYNAMIC, 0, 5),
                                add(world, ball(3, 1), GRAZE_MOTION_FIXED, 9, 5)};
    const GrazeRay rays[] = {{{0, 9, 0}, {0, -1, 0}, 99}, {{0, 9, 0}, {0, 0, 0}, 99}};
    const float places[6] = {0};
    GrazeBodyDef flat = graze_default_body_def(ball(2, 1));
    GrazeRayHit hits[2] = {{.user = 7}, {.user = 7}};
    GrazeBody added = 7;
    GrazeVec v = {7, 7, 7};
    uint64_t before = 0, after = 1;

    OK(graze_world_remove(world, bodies[1]));
    OK(graze_world_hash(world, &before));
    REFUSED(graze_world_position(world, bodies[1], &v), GRAZE_ERROR_BODY, "graze_world_position: the handle is stale");
    REFUSED(graze_world_position(NULL, bodies[0], &v), GRAZE_ERROR_ARGUMENT, "the world is null");
    REFUSED(graze_world_add(world, &flat, &added), GRAZE_ERROR_DIMENSION, "a 2D shape");
    REFUSED(graze_world_set_mass(world, bodies[0], -1), GRAZE_ERROR_VALUE, "graze_world_set_mass: the mass");
    REFUSED(graze_world_set_position(world, bodies[0], vec(NAN, 0, 0)), GRAZE_ERROR_VALUE, "not finite");
    REFUSED(graze_world_set_motion(world, bodies[0], 256), GRAZE_ERROR_ARGUMENT, "motion");
    REFUSED(graze_world_set_layer(world, bodies[0], 256), GRAZE_ERROR_VALUE, "no such layer");
    REFUSED(graze_world_set_positions(world, bodies, 2, places), GRAZE_ERROR_BODY, "stale");
    REFUSED(graze_world_set_walk(world, bodies[0], v), GRAZE_ERROR_VALUE, "character");
    REFUSED(graze_world_step(world, -1, NULL, NULL), GRAZE_ERROR_VALUE, "time step");
    REFUSED(graze_world_bodies(world, NULL, 2, NULL), GRAZE_ERROR_ARGUMENT, "is null");
    REFUSED(graze_world_raycast_batch(world, rays, 2, NULL, hits), GRAZE_ERROR_VALUE, "ray 1: ");
    REFUSED(graze_world_raycast_any(world, &rays[1], NULL, NULL), GRAZE_ERROR_VALUE, "direction");
    REFUSED(graze_world_set_rotation(world, bodies[0], (GrazeRotation){.angle = 1}), GRAZE_ERROR_DIMENSION, "its quat");
    GrazeBodyDef untidy = graze_default_body_def(ball(3, 1));
    untidy.reserved[0] = 1;
    REFUSED(graze_world_add(world, &untidy, &added), GRAZE_ERROR_ARGUMENT, "reserved");
    CHECK(added == 7 && v.x == 7 && hits[0].user == 7);
    CHECK(graze_world_hash(world, &after) == GRAZE_OK && after == before);
    graze_world_destroy(world);
    graze_world_destroy(NULL);
}

static void test_struct_sizes(void) {
    struct {
        GrazeWorldDef known;
        uint64_t added_later;
    } newer = {.added_later = 1};
    const GrazeWorldDef blank = {.dimension = 3}, fourth = graze_default_world_def(4);
    GrazeWorldDef tiny = graze_default_world_def(2);
    GrazeWorld* world = NULL;

    tiny.unit = 0;
    REFUSED(graze_world_create(&blank, &world), GRAZE_ERROR_ARGUMENT, "wrong size");
    REFUSED(graze_world_create(&fourth, &world), GRAZE_ERROR_DIMENSION, "2 or 3");
    REFUSED(graze_world_create(&tiny, &world), GRAZE_ERROR_VALUE, "unit");
    CHECK(world == NULL);
    graze_world_def_init((GrazeWorldDef*)&newer, sizeof newer);
    newer.known.dimension = 2;
    OK(graze_world_create(&newer.known, &world));
    graze_world_destroy(world);
    newer.added_later = 1;
    REFUSED(graze_world_create(&newer.known, &world), GRAZE_ERROR_ARGUMENT, "newer release");
}

/* Programs that are already built depend on these. A result takes new fields out of its reserved room. */
static void test_layout(void) {
    CHECK(sizeof(GrazeContact) == 112 && sizeof(GrazeManifold) == 216 && sizeof(GrazeClosestPoint) == 72);
    CHECK(sizeof(GrazeRayHit) == 96 && sizeof(GrazeSweepHit) == 88 && sizeof(GrazeWorldEvent) == 104);
    CHECK(sizeof(GrazeCharacterState) == 240 && sizeof(GrazeWorldStats) == 64 && sizeof(GrazeLine) == 48);
}

static void test_turns_in_2d(void) {
    GrazeWorld* world = world_with_floor(2);
    const GrazeBody wheel = add(world, cube(2, 1), GRAZE_MOTION_KINEMATIC, 0, 5);
    GrazePose pose;
    REFUSED(graze_world_set_rotation(world, wheel, (GrazeRotation){.quat = {1.5f, 0, 0, 0}}), GRAZE_ERROR_DIMENSION,
            "its angle");
    REFUSED(graze_world_set_angular_velocity(world, wheel, vec(2, 0, 0)), GRAZE_ERROR_DIMENSION, "its z");
    OK(graze_world_set_rotation(world, wheel, (GrazeRotation){.angle = 1}));
    OK(graze_world_move_to(world, wheel, vec(3, 5, 0)));
    run(world, 1);
    CHECK(graze_world_pose(world, wheel, &pose) == GRAZE_OK && pose.rotation.angle == 1 &&
          is_at(pose.position, 3, 5, 0));
    graze_world_destroy(world);
}

void test_refusals(void) {
    test_turns_in_2d();
    test_bad_shapes();
    test_bad_calls();
    test_struct_sizes();
    test_layout();
}
