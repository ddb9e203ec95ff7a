#include <string.h>

#include "check.h"

static uint64_t hash_of(const GrazeWorld* world) {
    uint64_t hash = 0;
    OK(graze_world_hash(world, &hash));
    return hash;
}

static void test_properties(int32_t dimension) {
    GrazeWorld* world = world_with_floor(dimension);
    GrazeBodyDef def = graze_default_body_def(cube(dimension, 1));
    const GrazeVec center = {1, 2, 0}, inertia = {3, 3, 3};
    const GrazeAxes locked = dimension == 3 ? GRAZE_AXIS_X | GRAZE_AXIS_Z : 0;
    GrazeBody bodies[2] = {0, add(world, cube(dimension, 1), GRAZE_MOTION_DYNAMIC, 0, 5)};
    GrazeAxes axes = 0;
    GrazeVec v;
    float number = 0;
    bool flag = false;

    def.lock_rotation = true;
    def.lock_axes = locked;
    def.center_of_mass = &center;
    def.inertia = &inertia;
    def.linear_damping = 4;
    def.angular_damping = 5;
    def.rolling_resistance = 6;
    def.surface_velocity = vec(7, 8, 0);
    OK(graze_world_add(world, &def, &bodies[0]));
    OK(graze_world_set_lock_rotation(world, bodies[1], true));
    OK(graze_world_set_lock_axes(world, bodies[1], locked));
    OK(graze_world_set_center_of_mass(world, bodies[1], &center));
    OK(graze_world_set_inertia(world, bodies[1], &inertia));
    OK(graze_world_set_linear_damping(world, bodies[1], 4));
    OK(graze_world_set_angular_damping(world, bodies[1], 5));
    OK(graze_world_set_rolling_resistance(world, bodies[1], 6));
    OK(graze_world_set_surface_velocity(world, bodies[1], vec(7, 8, 0)));
    for (int i = 0; i < 2; ++i) {
        const GrazeBody body = bodies[i];
        CHECK(graze_world_is_rotation_locked(world, body, &flag) == GRAZE_OK && flag);
        CHECK(graze_world_locked_axes(world, body, &axes) == GRAZE_OK && axes == locked);
        CHECK(graze_world_center_of_mass(world, body, &v) == GRAZE_OK && is_at(v, 1, 2, 0));
        CHECK(graze_world_inertia(world, body, &v) == GRAZE_OK && v.z == 3);
        CHECK(graze_world_linear_damping(world, body, &number) == GRAZE_OK && number == 4);
        CHECK(graze_world_angular_damping(world, body, &number) == GRAZE_OK && number == 5);
        CHECK(graze_world_rolling_resistance(world, body, &number) == GRAZE_OK && number == 6);
        CHECK(graze_world_surface_velocity(world, body, &v) == GRAZE_OK && is_at(v, 7, 8, 0));
        OK(graze_world_set_center_of_mass(world, body, NULL));
        OK(graze_world_set_inertia(world, body, NULL));
        CHECK(graze_world_center_of_mass(world, body, &v) == GRAZE_OK && is_at(v, 0, 0, 0));
        CHECK(graze_world_inertia(world, body, &v) == GRAZE_OK && is_near(v.z, 1.0f / 6));
    }
    def.lock_axes = 8;
    REFUSED(graze_world_add(world, &def, NULL), GRAZE_ERROR_ARGUMENT, "axis");
    REFUSED(graze_world_set_lock_axes(world, bodies[0], 8), GRAZE_ERROR_ARGUMENT, "axis");
    graze_world_destroy(world);
}

static void test_loads(int32_t dimension) {
    GrazeWorld *world = world_with_floor(dimension), *twin = world_with_floor(dimension);
    const GrazeBody body = add(world, cube(dimension, 1), GRAZE_MOTION_DYNAMIC, 0, 5);
    GrazeVec v;

    add(twin, cube(dimension, 1), GRAZE_MOTION_DYNAMIC, 0, 5);
    OK(graze_world_apply_force_at(world, body, vec(0, 3, 0), vec(2, 5, 0)));
    OK(graze_world_apply_force(twin, body, vec(0, 3, 0)));
    CHECK(hash_of(world) != hash_of(twin));
    OK(graze_world_apply_torque(twin, body, vec(0, 0, 6)));
    CHECK(hash_of(world) == hash_of(twin));

    OK(graze_world_apply_impulse(world, body, vec(2, 0, 0)));
    OK(graze_world_apply_impulse_at(world, body, vec(0, 1, 0), vec(0.5f, 5, 0)));
    OK(graze_world_apply_angular_impulse(world, body, vec(0, 0, 1)));
    CHECK(graze_world_velocity(world, body, &v) == GRAZE_OK && is_at(v, 2, 1, 0));
    CHECK(graze_world_angular_velocity(world, body, &v) == GRAZE_OK && is_at(v, 0, 0, 9));
    OK(graze_world_set_motion(world, body, GRAZE_MOTION_KINEMATIC));
    REFUSED(graze_world_apply_impulse(world, body, vec(1, 0, 0)), GRAZE_ERROR_VALUE, "only a dynamic body");
    graze_world_destroy(world);
    graze_world_destroy(twin);
}

static void test_materials(int32_t dimension) {
    GrazeWorld* world = world_with_floor(dimension);
    float friction = 0, bounce = 0;

    OK(graze_world_set_material(world, 3, 0.25f, GRAZE_DEFAULT));
    CHECK(graze_world_material(world, 3, &friction, &bounce) == GRAZE_OK && friction == 0.25f &&
          bounce == GRAZE_DEFAULT);
    REFUSED(graze_world_set_material(world, 3, GRAZE_DEFAULT, 2), GRAZE_ERROR_VALUE, "the bounce");
    graze_world_destroy(world);
}

static uint64_t hash_with_rules(int32_t dimension, GrazeCombine friction_rule, GrazeCombine bounce_rule) {
    GrazeWorldDef def = graze_default_world_def(dimension);
    GrazeWorld* world = NULL;
    def.friction_rule = friction_rule;
    def.bounce_rule = bounce_rule;
    OK(graze_world_create(&def, &world));
    const uint64_t hash = hash_of(world);
    graze_world_destroy(world);
    return hash;
}

static void test_rules(int32_t dimension) {
    const uint64_t usual = hash_with_rules(dimension, GRAZE_COMBINE_DEFAULT, GRAZE_COMBINE_DEFAULT);
    GrazeWorldDef def = graze_default_world_def(dimension);
    GrazeWorld* world = NULL;

    CHECK(hash_with_rules(dimension, GRAZE_COMBINE_GEOMETRIC_MEAN, GRAZE_COMBINE_GREATEST) == usual);
    CHECK(hash_with_rules(dimension, GRAZE_COMBINE_PRODUCT, GRAZE_COMBINE_DEFAULT) != usual);
    CHECK(hash_with_rules(dimension, GRAZE_COMBINE_DEFAULT, GRAZE_COMBINE_LEAST) != usual);
    def.bounce_rule = 257;
    REFUSED(graze_world_create(&def, &world), GRAZE_ERROR_ARGUMENT, "the bounce rule");
}

typedef struct Padded {
    uint64_t word;
    uint32_t half;
} Padded;

/* A program that was built for 0.1 has shorter definitions, and anything may lie behind them. */
static void test_first_sizes(int32_t dimension) {
    const size_t world_size = sizeof(void*) == 8 ? 72 : 60;
    const size_t body_size = sizeof(void*) == 8 ? 136 : sizeof(Padded) == 16 ? 128 : 124;
    GrazeWorldDef world_def;
    GrazeBodyDef def;
    GrazeWorld* world = NULL;
    GrazeBody body = 0;
    bool locked = true;

    memset(&world_def, 0xff, sizeof world_def);
    graze_world_def_init(&world_def, world_size);
    world_def.dimension = dimension;
    OK(graze_world_create(&world_def, &world));
    CHECK(hash_of(world) == hash_with_rules(dimension, GRAZE_COMBINE_DEFAULT, GRAZE_COMBINE_DEFAULT));

    memset(&def, 0xff, sizeof def);
    graze_body_def_init(&def, body_size);
    def.shape = cube(dimension, 1);
    OK(graze_world_add(world, &def, &body));
    CHECK(graze_world_is_rotation_locked(world, body, &locked) == GRAZE_OK && !locked);
    def.size += 8;
    REFUSED(graze_world_add(world, &def, &body), GRAZE_ERROR_ARGUMENT, "wrong size");
    graze_world_destroy(world);
}

void test_response(int32_t dimension) {
    test_properties(dimension);
    test_loads(dimension);
    test_materials(dimension);
    test_rules(dimension);
    test_first_sizes(dimension);
}
