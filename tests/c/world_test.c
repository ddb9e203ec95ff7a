#include <math.h>
#include <string.h>

#include "check.h"

static void test_definition(int32_t dimension) {
    GrazeWorld* world = world_with_floor(dimension);
    GrazeBodyDef def = graze_default_body_def(ball(dimension, 1));
    GrazeBody body = 0, found = 0, all[2];
    GrazeVec v;
    GrazeMotion motion = 0;
    GrazeLayer layer = 0;
    uint64_t user = 0;
    float number = 0;
    bool flag = false;
    const char* name = NULL;
    size_t count = 0;

    OK(graze_world_layer(world, "balls", &def.layer));
    def.motion = GRAZE_MOTION_DYNAMIC;
    def.position = vec(1, 2, 3);
    def.velocity = vec(4, 5, 0);
    def.angular_velocity = vec(0, 0, 6);
    def.mass = 7;
    def.one_way = true;
    def.name = "ball";
    def.user = UINT64_MAX;
    OK(graze_world_add(world, &def, &body));
    CHECK(graze_world_dimension(world) == dimension && graze_world_contains(world, body));
    CHECK(graze_world_position(world, body, &v) == GRAZE_OK && is_at(v, 1, 2, dimension == 3 ? 3.0f : 0.0f));
    CHECK(graze_world_velocity(world, body, &v) == GRAZE_OK && is_at(v, 4, 5, 0));
    CHECK(graze_world_angular_velocity(world, body, &v) == GRAZE_OK && is_at(v, 0, 0, 6));
    CHECK(graze_world_motion(world, body, &motion) == GRAZE_OK && motion == GRAZE_MOTION_DYNAMIC);
    CHECK(graze_world_layer_of(world, body, &layer) == GRAZE_OK && layer == 1);
    CHECK(graze_world_mass(world, body, &number) == GRAZE_OK && number == 7);
    CHECK(graze_world_friction(world, body, &number) == GRAZE_OK && number == 0.5f);
    CHECK(graze_world_user(world, body, &user) == GRAZE_OK && user == UINT64_MAX);
    CHECK(graze_world_is_one_way(world, body, &flag) == GRAZE_OK && flag);
    CHECK(graze_world_name(world, body, &name, &count) == GRAZE_OK && count == 4 && !strncmp(name, "ball", 4));
    CHECK(graze_world_layer_name(world, 1, &name, &count) == GRAZE_OK && count == 5 && !strncmp(name, "balls", 5));
    CHECK(graze_world_find(world, "ball", &found) == GRAZE_OK && found == body);
    NONE(graze_world_find(world, "bat", &found));
    CHECK(graze_world_bodies(world, all, 2, &count) == GRAZE_OK && count == 2 && all[1] == body);

    OK(graze_world_set_mass(world, body, 2));
    OK(graze_world_set_gravity_scale(world, body, 3));
    OK(graze_world_set_bounce(world, body, 0.25f));
    OK(graze_world_set_friction(world, body, 5));
    OK(graze_world_set_layer(world, body, 0));
    OK(graze_world_set_angular_velocity(world, body, vec(0, 0, 8)));
    OK(graze_world_set_enabled(world, body, false));
    CHECK(graze_world_mass(world, body, &number) == GRAZE_OK && number == 2);
    CHECK(graze_world_gravity_scale(world, body, &number) == GRAZE_OK && number == 3);
    CHECK(graze_world_bounce(world, body, &number) == GRAZE_OK && number == 0.25f);
    CHECK(graze_world_friction(world, body, &number) == GRAZE_OK && number == 5);
    CHECK(graze_world_layer_of(world, body, &layer) == GRAZE_OK && layer == 0);
    CHECK(graze_world_angular_velocity(world, body, &v) == GRAZE_OK && v.z == 8);
    CHECK(graze_world_is_enabled(world, body, &flag) == GRAZE_OK && !flag);

    OK(graze_world_set_gravity(world, vec(1, 2, 0)));
    CHECK(graze_world_gravity(world, &v) == GRAZE_OK && is_at(v, 1, 2, 0));
    CHECK(graze_world_up(world, &v) == GRAZE_OK && is_at(v, 0, 1, 0));
    CHECK(graze_world_unit(world, &number) == GRAZE_OK && number == 1);
    OK(graze_world_ignore_layers(world, 0, 1, true));
    CHECK(graze_world_ignores_layers(world, 1, 0, &flag) == GRAZE_OK && flag);
    OK(graze_world_remove(world, body));
    CHECK(graze_world_body_count(world, &count) == GRAZE_OK && count == 1 && !graze_world_contains(world, body));
    graze_world_destroy(world);
}

static void test_moving(int32_t dimension) {
    GrazeWorld* world = world_with_floor(dimension);
    const GrazeBody bodies[] = {add(world, ball(dimension, 1), GRAZE_MOTION_KINEMATIC, 0, 5),
                                add(world, ball(dimension, 1), GRAZE_MOTION_FIXED, 9, 5)};
    const float places[] = {1, 2, 3, 4, 5, 6}, turns[] = {0, 1, 0, 0, 0, 0, 1, 0};
    const GrazePose pose = {{7, 8, 0}, {{1, 0, 0, 0}, 2}};
    float back[6] = {0};
    GrazeRotation rotation;
    GrazeAabb box;
    GrazeVec v;

    OK(graze_world_set_positions(world, bodies, 2, places));
    OK(graze_world_positions(world, bodies, 2, back));
    for (int i = 0; i < 6; ++i) CHECK(back[i] == (i < 2 * dimension ? places[i] : 0));
    OK(graze_world_set_poses(world, bodies, 2, places, turns));
    OK(graze_world_rotation(world, bodies[1], &rotation));
    CHECK((dimension == 2 ? rotation.angle : rotation.quat.z) == 1);
    OK(graze_world_set_rotation(world, bodies[1], pose.rotation));
    OK(graze_world_rotation(world, bodies[1], &rotation));
    CHECK(dimension == 2 ? rotation.angle == 2 : rotation.quat.x == 1);
    OK(graze_world_set_pose(world, bodies[1], &pose));
    OK(graze_world_set_shape(world, bodies[1], ball(dimension, 2)));
    OK(graze_world_shift_origin(world, vec(1, 0, 0)));
    CHECK(graze_world_bounds(world, bodies[1], &box) == GRAZE_OK && is_near(box.max.x, 8));

    OK(graze_world_move_to_pose(world, bodies[0], &pose));
    run(world, 1);
    CHECK(graze_world_position(world, bodies[0], &v) == GRAZE_OK && is_at(v, 7, 8, 0));
    OK(graze_world_set_motion(world, bodies[1], GRAZE_MOTION_KINEMATIC));
    OK(graze_world_set_position(world, bodies[1], vec(0, 9, 0)));
    OK(graze_world_set_velocity(world, bodies[1], vec(64, 0, 0)));
    run(world, 1);
    CHECK(graze_world_position(world, bodies[1], &v) == GRAZE_OK && is_at(v, 1, 9, 0));
    graze_world_destroy(world);
}

static void test_events(int32_t dimension) {
    GrazeWorld* world = world_with_floor(dimension);
    const GrazeBody zone = add(world, cube(dimension, 4), GRAZE_MOTION_FIXED, 0, 0);
    const GrazeBody dropped = add(world, ball(dimension, 1), GRAZE_MOTION_DYNAMIC, 0, 6);
    const GrazeWorldEvent* events = NULL;
    GrazeWorldStats stats;
    GrazeContact contact;
    GrazeBody inside = 0;
    size_t count = 0;
    uint32_t steps = 0;
    bool flag = false;
    int seen[GRAZE_EVENT_CRUSHED + 1] = {0};

    OK(graze_world_set_trigger(world, zone, true));
    CHECK(graze_world_is_trigger(world, zone, &flag) == GRAZE_OK && flag);
    for (int step = 0; step < 200; ++step) {
        OK(graze_world_step(world, 1.0f / 64, &events, &count));
        for (size_t i = 0; i < count; ++i) {
            ++seen[events[i].kind];
            if (events[i].kind == GRAZE_EVENT_TRIGGER_ENTER) CHECK(events[i].a == zone && events[i].b == dropped);
            /* A fall of 5 m under a gravity of 10 ends at 10 m/s, give or take one step's gain. */
            if (events[i].kind == GRAZE_EVENT_IMPACT) CHECK(fabsf(events[i].speed - 10) <= 10.0f / 64);
        }
    }
    CHECK(seen[GRAZE_EVENT_TRIGGER_ENTER] == 1 && seen[GRAZE_EVENT_COLLISION_ENTER] == 1 &&
          seen[GRAZE_EVENT_IMPACT] == 1);
    CHECK(graze_world_inside(world, zone, &inside, 1, &count) == GRAZE_OK && inside == dropped);
    OK(graze_world_contacts(world, dropped, &contact, 1, &count));
    CHECK(contact.a == dropped && is_at(contact.normal, 0, -1, 0));
    CHECK(graze_world_all_contacts(world, &contact, 1, &count) == GRAZE_OK && count == 1);
    CHECK(graze_world_step_count(world, &steps) == GRAZE_OK && steps == 200);
    CHECK(graze_world_stats(world, &stats) == GRAZE_OK && stats.bodies == 3 && stats.asleep == 1);
    OK(graze_world_wake(world, dropped));
    CHECK(graze_world_is_asleep(world, dropped, &flag) == GRAZE_OK && !flag);

    OK(graze_world_ignore_bodies(world, zone, dropped, true));
    OK(graze_world_step(world, 0, &events, &count));
    CHECK(count == 1 && events[0].kind == GRAZE_EVENT_TRIGGER_EXIT);
    CHECK(graze_world_stats(world, &stats) == GRAZE_OK && stats.pairs_tested >= 1);
    graze_world_destroy(world);
}

static void test_character(int32_t dimension) {
    GrazeWorld* world = world_with_floor(dimension);
    const GrazeBody ledge = add(world, cube(dimension, 10), GRAZE_MOTION_FIXED, 7, -4.5f);
    const GrazeBody hero = add(world, cube(dimension, 1), GRAZE_MOTION_CHARACTER, 0, 0.5f);
    GrazeCharacterDef def = graze_default_character_def();
    GrazeBodyDef shelf = graze_default_body_def(cube(dimension, 1));
    GrazeCharacterState state;

    OK(graze_world_set_walk(world, hero, vec(4, 0, 0)));
    run(world, 64);
    CHECK(graze_world_character(world, hero, &state) == GRAZE_OK && state.grounded && state.wall.body == ledge);
    def.step_height = 0.6f;
    GrazeCharacterTouches touches;
    CHECK(graze_world_character_touches(world, hero, &touches) == GRAZE_OK && touches.beside.body == ledge);
    def.floating = 3;
    CHECK(graze_world_set_character(world, hero, &def) == GRAZE_ERROR_VALUE);
    def.size = offsetof(GrazeCharacterDef, braking); /* as a program that was built for 0.1 has it */
    OK(graze_world_set_character(world, hero, &def));
    for (int step = 0; step < 32; ++step) OK(graze_world_move(world, hero, vec(4, 0, 0), 1.0f / 64, &state));
    CHECK(state.ground.body == ledge && is_at(state.ground.normal, 0, 1, 0) && state.wall.body == 0);
    add(world, cube(dimension, 2), GRAZE_MOTION_FIXED, state.position.x, 2.75f);
    bool resized = true, vetoes = false, ignored = true;
    GrazeVec walk;
    OK(graze_world_set_walk(world, hero, vec(2, 0, 0)));
    CHECK(graze_world_walk(world, hero, &walk) == GRAZE_OK && is_at(walk, 2, 0, 0));
    OK(graze_world_set_vetoes(world, hero, true));
    CHECK(graze_world_vetoes(world, hero, &vetoes) == GRAZE_OK && vetoes);
    const GrazeBody far_away = add(world, ball(dimension, 1), GRAZE_MOTION_FIXED, 50, 50);
    CHECK(graze_world_ignores_bodies(world, hero, far_away, &ignored) == GRAZE_OK && !ignored);
    CHECK(graze_world_resize(world, hero, cube(dimension, 2), &resized) == GRAZE_OK && !resized);
    CHECK(graze_world_resize(world, hero, cube(dimension, 0.5f), &resized) == GRAZE_OK && resized);

    shelf.position = vec(-9, 3, 0);
    shelf.one_way = true;
    OK(graze_world_add(world, &shelf, NULL));
    OK(graze_world_set_position(world, hero, vec(-9, 4, 0)));
    OK(graze_world_set_walk(world, hero, vec(0, 0, 0)));
    run(world, 64);
    CHECK(graze_world_character(world, hero, &state) == GRAZE_OK && state.position.y > 3.5f);
    OK(graze_world_drop_through(world, hero));
    run(world, 64);
    CHECK(graze_world_character(world, hero, &state) == GRAZE_OK && state.position.y < 0.5f);
    graze_world_destroy(world);
}

typedef struct Tally {
    int stages, vetoes;
} Tally;

static void run_backwards(int32_t count, GrazeJob* job, void* stage, void* tally) {
    ++((Tally*)tally)->stages;
    while (count > 0) job(--count, stage);
}

static bool let_pass(const GrazeContact* contact, void* tally) {
    ((Tally*)tally)->vetoes += contact->a != contact->b;
    return false;
}

static void test_callbacks(int32_t dimension) {
    enum { many = 1024 };
    static GrazeRay rays[many];
    static GrazeRayHit hits[many];
    Tally tally = {0, 0};
    GrazeWorldDef def = graze_default_world_def(dimension);
    GrazeBodyDef ghost = graze_default_body_def(ball(dimension, 1));
    GrazeWorld* world = NULL;
    GrazeBody body = 0;
    GrazeVec v;

    def.threads = 4;
    def.run_jobs = run_backwards;
    def.allow_contact = let_pass;
    def.context = &tally;
    OK(graze_world_create(&def, &world));
    const GrazeBody wall = add(world, cube(dimension, 2), GRAZE_MOTION_FIXED, 5, 0);
    for (int i = 0; i < many; ++i) rays[i] = (GrazeRay){{0, 0, 0}, {1, 0, 0}, 9};
    OK(graze_world_raycast_batch(world, rays, many, NULL, hits));
    CHECK(tally.stages == 1 && hits[0].body == wall && hits[many - 1].body == wall);
    ghost.motion = GRAZE_MOTION_DYNAMIC;
    ghost.velocity = vec(10, 0, 0);
    ghost.vetoes = true;
    OK(graze_world_add(world, &ghost, &body));
    run(world, 64);
    CHECK(graze_world_position(world, body, &v) == GRAZE_OK && is_at(v, 10, 0, 0) && tally.vetoes > 0);
    graze_world_destroy(world);
}

void test_world(int32_t dimension) {
    test_definition(dimension);
    test_moving(dimension);
    test_events(dimension);
    test_character(dimension);
    test_callbacks(dimension);
}
