#include <math.h>

#include "check.h"

static const float quarter_turn = 1.5707964f;

static void test_textbook(void) {
    const GrazeBall a = {{0, 0, 0}, 2}, b = {{3, 4, 0}, 3};
    const GrazeAabb square = {{0, 0, 0}, {2, 2, 0}}, shifted = {{1, 1, 0}, {3, 3, 0}}, above = {{0, 0, 1}, {2, 2, 2}};
    CHECK(graze_ball_relation(a, b) == GRAZE_RELATION_TOUCHING && graze_octant(a, b) == 2);
    CHECK(is_at(graze_collision_point(a, b), 1.2f, 1.6f, 0));
    CHECK(graze_aabb_relation2(square, shifted) == GRAZE_RELATION_OVERLAPPING);
    CHECK(graze_aabb_relation3(square, shifted) == GRAZE_RELATION_TOUCHING);
    CHECK(graze_aabb_relation3(square, above) == GRAZE_RELATION_SEPARATE);
    CHECK(is_at(graze_rotate2(quarter_turn, vec(1, 0, 0)), 0, 1, 0));
    CHECK(is_at(graze_rotate3(graze_axis_angle(vec(0, 2, 0), quarter_turn), vec(1, 0, 0)), 0, 0, -1));
}

static void count_line(const GrazeLine* line, void* count) {
    if (line->kind == GRAZE_LINE_SOLID) ++*(int*)count;
}

static void test_pairs(int32_t dimension) {
    const GrazePlaced a = place(ball(dimension, 1), 0, 0, 0), b = place(cube(dimension, 2), 5, 0, 0);
    const GrazePlaced stacked = place(cube(dimension, 2), 5, 1.75f, 0);
    const GrazeRay ray = {{0, 0, 0}, {2, 0, 0}, GRAZE_UNLIMITED}, short_ray = {{0, 0, 0}, {2, 0, 0}, 3};
    const GrazeMove right = {.translation = {2, 0, 0}}, left = {.translation = {-2, 0, 0}};
    GrazePlaced turned = b;
    GrazeRelation relation = -1;
    GrazeContact contact;
    GrazeManifold manifold;
    GrazeClosestPoint closest;
    GrazeRayHit hit;
    GrazeSweepHit swept;
    size_t count = 0;
    int lines = 0;

    CHECK(graze_relation(&b, &stacked, &relation) == GRAZE_OK && relation == GRAZE_RELATION_OVERLAPPING);
    OK(graze_contact(&a, &b, GRAZE_UNLIMITED, &contact));
    CHECK(is_near(contact.distance, 3) && is_at(contact.normal, 1, 0, 0) && is_at(contact.point_b, 4, 0, 0));
    NONE(graze_contact(&a, &b, 2, &contact));
    CHECK(contact.distance == 0);
    turned.rotation = (GrazeRotation){graze_axis_angle(vec(0, 0, 1), quarter_turn / 2), quarter_turn / 2};
    CHECK(graze_contact(&a, &turned, 9, &contact) == GRAZE_OK && is_near(contact.distance, 4 - sqrtf(2)));

    OK(graze_manifold(&b, &stacked, 0, &manifold));
    CHECK(manifold.count == 2 * (dimension - 1) && is_near(manifold.points[1].distance, -0.25f));
    CHECK(graze_manifolds(&b, &stacked, 0, NULL, 0, &count) == GRAZE_TRUNCATED && count == 1);
    bool yes = false;
    CHECK(graze_contains(&b, vec(4, 1, 0), &yes, NULL) == GRAZE_OK && yes);
    CHECK(graze_contains(&b, vec(3, 1, 0), &yes, NULL) == GRAZE_OK && !yes);
    CHECK(graze_touches(&b, &stacked, &yes) == GRAZE_OK && yes);
    CHECK(graze_touches(&a, &b, &yes) == GRAZE_OK && !yes);
    CHECK(graze_relation(&a, &b, &relation) == GRAZE_OK && relation == GRAZE_RELATION_SEPARATE);
    OK(graze_closest_point(&b, vec(5, 3, 0), &closest));
    CHECK(is_near(closest.distance, 2) && is_at(closest.point, 5, 1, 0) && is_at(closest.normal, 0, 1, 0));

    NONE(graze_raycast(&short_ray, &b, &hit));
    OK(graze_raycast_all(&ray, &b, &hit, 1, &count));
    CHECK(count == 1 && is_near(hit.distance, 4) && is_near(hit.exit_distance, 6) && is_at(hit.normal, -1, 0, 0));
    CHECK(graze_sweep(&a, vec(6, 0, 0), &b, &swept) == GRAZE_OK && is_near(swept.fraction, 0.5f));
    CHECK(graze_time_of_impact(&a, &right, &b, &left, &swept) == GRAZE_OK && is_near(swept.fraction, 0.75f));
    CHECK(graze_draw(&b, NULL, count_line, &lines) == GRAZE_OK && lines == (dimension == 2 ? 4 : 12));
}

/* Asks the world from within a query, once in vain: neither may disturb the outer call. */
static bool is_beyond_six(GrazeBody body, void* world) {
    GrazeVec position = {0, 0, 0};
    CHECK(graze_world_position(world, 0, &position) == GRAZE_ERROR_BODY);
    CHECK(graze_world_overlap_point(world, vec(0, -1, 0), NULL, NULL, 0, NULL) == GRAZE_TRUNCATED);
    return graze_world_position(world, body, &position) == GRAZE_OK && position.x > 6;
}

static void test_world_queries(int32_t dimension) {
    GrazeWorld* world = world_with_floor(dimension);
    const GrazeBody first = add(world, cube(dimension, 2), GRAZE_MOTION_FIXED, 5, 5);
    const GrazeBody second = add(world, cube(dimension, 2), GRAZE_MOTION_FIXED, 9, 5);
    const GrazeRay rays[] = {{{0, 5, 0}, {1, 0, 0}, 100}, {{0, 5, 0}, {0, 1, 0}, 100}};
    const GrazePlaced probe = place(ball(dimension, 1), 0, 5, 0), between = place(ball(dimension, 1.5f), 7, 5, 0);
    const GrazeMove move = {{6, 0, 0}, {0, 0, 1}};
    const GrazeAabb both = {{0, 4, -1}, {20, 6, 1}};
    GrazeFilter filter = graze_default_filter();
    GrazeDrawOptions options = graze_default_draw_options();
    GrazeRayHit hits[2];
    GrazeSweepHit swept;
    GrazeContact contact;
    GrazeClosestPoint closest;
    GrazeBody found[2] = {0, 0};
    size_t count = 0;
    int lines = 0;

    OK(graze_world_set_user(world, first, 1ULL << 60));
    OK(graze_world_raycast(world, rays, NULL, hits));
    CHECK(hits[0].body == first && hits[0].user == 1ULL << 60 && is_at(hits[0].point, 4, 5, 0));
    bool any = false;
    CHECK(graze_world_raycast_any(world, &rays[0], NULL, &any) == GRAZE_OK && any);
    CHECK(graze_world_raycast_any(world, &rays[1], NULL, &any) == GRAZE_OK && !any);
    OK(graze_world_raycast_all(world, rays, NULL, hits, 2, &count));
    CHECK(count == 2 && hits[1].body == second && is_near(hits[1].exit_distance, 10));
    CHECK(graze_world_raycast_batch(world, rays, 2, NULL, hits) == GRAZE_OK && hits[0].body == first && !hits[1].body);
    OK(graze_world_sweep(world, &probe, move.translation, NULL, &swept));
    CHECK(swept.body == first && is_near(swept.fraction, 0.5f));
    CHECK(graze_world_time_of_impact(world, &probe, &move, NULL, &swept) == GRAZE_OK && is_near(swept.fraction, 0.5f));
    CHECK(graze_world_overlap(world, &between, NULL, found, 1, &count) == GRAZE_TRUNCATED);
    CHECK(count == 2 && found[0] == first && found[1] == 0);
    CHECK(graze_world_overlap_point(world, vec(9, 5, 0), NULL, found, 2, &count) == GRAZE_OK && found[0] == second);

    const GrazePlaced shapes[2] = {probe, between};
    const GrazeVec ways[2] = {move.translation, {0, 0, 0}};
    GrazeSweepHit sweeps[2];
    size_t ends[2];
    OK(graze_world_sweep_batch(world, shapes, ways, 1, NULL, sweeps));
    CHECK(sweeps[0].body == first && is_near(sweeps[0].fraction, 0.5f));
    CHECK(graze_world_overlap_batch(world, shapes, 2, NULL, found, 1, ends) == GRAZE_TRUNCATED && ends[1] == 2);
    OK(graze_world_overlap_batch(world, shapes, 2, NULL, found, 2, ends));
    CHECK(ends[0] == 0 && ends[1] == 2 && found[0] == first && found[1] == second);
    CHECK(graze_world_nearest(world, &probe, 9, NULL, &contact) == GRAZE_OK && contact.b == first && !contact.a);
    CHECK(graze_world_closest_point(world, vec(9, 7, 0), 9, NULL, &closest) == GRAZE_OK && closest.body == second);

    filter.ignore = &first;
    filter.ignore_count = 1;
    CHECK(graze_world_raycast(world, rays, &filter, hits) == GRAZE_OK && hits[0].body == second);
    OK(graze_world_set_trigger(world, second, true));
    NONE(graze_world_raycast(world, rays, &filter, hits));
    filter = graze_default_filter();
    filter.triggers = true;
    filter.accept = is_beyond_six;
    filter.context = world;
    OK(graze_world_overlap_box(world, both, &filter, found, 2, &count));
    CHECK(count == 1 && found[0] == second);
    filter.layers = GRAZE_LAYER_BIT(1);
    NONE(graze_world_raycast(world, rays, &filter, hits));

    options.region = &both;
    CHECK(graze_world_draw(world, &options, count_line, &lines) == GRAZE_OK && lines == (dimension == 2 ? 4 : 12));
    graze_world_destroy(world);
}

void test_queries(int32_t dimension) {
    test_textbook();
    test_pairs(dimension);
    test_world_queries(dimension);
}
