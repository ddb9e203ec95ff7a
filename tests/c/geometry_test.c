/* Tapered, scaled and one-sided shapes, holes and parts, and reading them all back. */
#include <math.h>

#include "check.h"

enum { most_faces = 64 };

static GrazeShapeInfo info(GrazeShape* shape) {
    GrazeShapeInfo found = {0};
    OK(graze_info_of(shape, &found));
    return found;
}

/* How far a ray goes to the shape, or -1 if it misses. */
static float reach(GrazeShape* shape, GrazeVec origin, GrazeVec direction) {
    const GrazeRay ray = graze_ray(origin, direction);
    const GrazePlaced target = place(shape, 0, 0, 0);
    GrazeRayHit hit;
    return graze_raycast(&ray, &target, &hit) == GRAZE_OK ? hit.distance : -1;
}

/* A face's area, along its normal. */
static GrazeVec area_of(const GrazeFace* face) {
    const GrazeVec* c = face->corners;
    const GrazeVec u = vec(c[1].x - c[0].x, c[1].y - c[0].y, c[1].z - c[0].z);
    const GrazeVec v = vec(c[2].x - c[0].x, c[2].y - c[0].y, c[2].z - c[0].z);
    return vec((u.y * v.z - u.z * v.y) / 2, (u.z * v.x - u.x * v.z) / 2, (u.x * v.y - u.y * v.x) / 2);
}

static GrazeVec total_area(const GrazeFace* faces, size_t count) {
    GrazeVec sum = {0, 0, 0};
    for (size_t i = 0; i < count; ++i) {
        const GrazeVec area = area_of(&faces[i]);
        sum = vec(sum.x + area.x, sum.y + area.y, sum.z + area.z);
    }
    return sum;
}

/* It is negative if the faces look inwards. */
static float volume_within(const GrazeFace* faces, size_t count) {
    float sum = 0;
    for (size_t i = 0; i < count; ++i)
        sum += area_of(&faces[i]).y * (faces[i].corners[0].y + faces[i].corners[1].y + faces[i].corners[2].y) / 3;
    return sum;
}

/* Two cells of 1 by 1 along x, at y = 1. */
static GrazeShape* terrace(void) {
    const float heights[] = {1, 1, 1, 1, 1, 1};
    return kept(graze_heightfield(3, heights, 6, vec(1, 1, 0), NULL));
}

static void test_tapered_shapes(void) {
    GrazeShape *cone = kept(graze_cone(2, 4)), *bucket = kept(graze_tapered_cylinder(1, 3, 4));
    GrazeShape* clubs[] = {kept(graze_tapered_capsule2(4, 1, 10)), kept(graze_tapered_capsule3(4, 1, 10))};
    GrazeShapeInfo is = info(cone);
    CHECK(is.kind == GRAZE_SHAPE_TAPERED_CYLINDER && is.radius == 2 && is.top_radius == 0 && is.height == 4);
    CHECK(is_near(reach(cone, vec(10, 1, 0), vec(-1, 0, 0)), 9.5f));
    is = info(bucket);
    CHECK(graze_shape_kind(bucket) == GRAZE_SHAPE_TAPERED_CYLINDER && is.radius == 1 && is.top_radius == 3);
    CHECK(is_near(reach(bucket, vec(0, 1, 10), vec(0, 0, -1)), 7.5f));
    for (int i = 0; i < 2; ++i) {
        is = info(clubs[i]);
        CHECK(is.kind == GRAZE_SHAPE_TAPERED_CAPSULE && graze_shape_dimension(clubs[i]) == i + 2);
        CHECK(is.radius == 4 && is.top_radius == 1 && is.height == 10);
        /* The centres are at y = -1 and y = 4, so the side's normal is (0.8, 0.6), and it lies 4 from the lower. */
        CHECK(is_near(reach(clubs[i], vec(10, 3, 0), vec(-1, 0, 0)), 8));
        CHECK(is_near(reach(clubs[i], vec(0, -9, 0), vec(0, 1, 0)), 4));
    }
    CHECK(graze_shape_kind(kept(graze_tapered_cylinder(1, 1, 4))) == GRAZE_SHAPE_CYLINDER);
    REFUSED(graze_info_of(kept(graze_cone(-1, 1)), &is), GRAZE_ERROR_SHAPE, "cone");
    REFUSED(graze_info_of(kept(graze_tapered_capsule3(4, 1, 7)), &is), GRAZE_ERROR_SHAPE, "height");
}

static void test_numbers_and_points(void) {
    const float square[] = {0, 0, 2, 0, 1, 1, 2, 2, 0, 2};
    const GrazeShapeInfo brick =
        info(kept(graze_shape_scaled(kept(graze_shape_with_material(cube(3, 2), 7)), vec(1, -2, 3))));
    GrazeVec points[6];
    size_t count = 0;
    CHECK(brick.kind == GRAZE_SHAPE_BOX && is_at(brick.size, 2, 4, 6) && brick.material == 7 && brick.radius == 0);
    CHECK(is_at(info(kept(graze_plane3(vec(0, 3, 4)))).normal, 0, 0.6f, 0.8f));
    CHECK(info(ball(3, 1)).hash == info(ball(3, 1)).hash && info(ball(3, 1)).hash != info(ball(3, 2)).hash);
    REFUSED(graze_info_of(kept(graze_shape_scaled(ball(2, 1), vec(1, 2, 0))), NULL), GRAZE_ERROR_SHAPE, "stays round");

    GrazeShape* loop = kept(graze_chain(square, 5, true, NULL));
    OK(graze_points_of(loop, points, 6, &count));
    CHECK(count == 6 && is_at(points[2], 1, 1, 0) && is_at(points[5], 0, 0, 0));
    CHECK(graze_points_of(kept(graze_convex2(square, 5, 0)), NULL, 0, &count) == GRAZE_TRUNCATED && count == 4);
    REFUSED(graze_points_of(cube(3, 1), points, 6, &count), GRAZE_ERROR_VALUE, "not a hull");
}

static void test_kinds_of_tile(void) {
    const float slope[] = {0, 0, 1, 0, 1, 1};
    const GrazeTile kinds[] = {{.material = 3}, {.outline = slope, .point_count = 3, .material = 4, .one_way = true}};
    const uint16_t cells[] = {1, 2};
    const GrazePlaced grid = place(kept(graze_tiles(2, cells, 2, vec(2, 2, 0), kinds, 2)), 0, 0, 0);
    GrazeVec outline[4];
    GrazeFace faces[most_faces];
    bool one_way = false;
    uint32_t material = 0;
    size_t count = 0;
    OK(graze_tile_of(grid.shape, 2, &one_way, &material, outline, 4, &count));
    CHECK(one_way && material == 4 && count == 3);
    CHECK(outline[0].x + outline[1].x + outline[2].x == 2 && outline[0].y + outline[1].y + outline[2].y == 1);
    REFUSED(graze_tile_of(grid.shape, 3, &one_way, &material, outline, 4, &count), GRAZE_ERROR_VALUE, "no tile");
    CHECK(one_way && material == 4 && count == 3);
    REFUSED(graze_tile_of(terrace(), 1, NULL, NULL, NULL, 0, NULL), GRAZE_ERROR_DIMENSION, "a 3D shape");

    OK(graze_triangles(&grid, NULL, 16, faces, most_faces, &count));
    CHECK(count == 3 && is_at(total_area(faces, count), 0, 0, 6));
    CHECK(!faces[0].one_way && faces[2].one_way && faces[2].piece.material == 4 && faces[2].piece.element == 1);
}

static void test_triangles(void) {
    const GrazePlaced brick = place(kept(graze_box3(1, 2, 3)), 0, 1, 0), cone = place(kept(graze_cone(1, 3)), 0, 0, 0);
    const GrazePlaced disc = place(ball(2, 1), 0, 0, 0), ground = place(kept(graze_plane3(vec(0, 1, 0))), 0, 0, 0);
    const GrazeAabb region = {{0, -1, 0}, {2, 1, 3}};
    GrazeFace faces[most_faces];
    size_t count = 0;
    OK(graze_triangles(&brick, NULL, 16, faces, most_faces, &count));
    CHECK(count == 12 && is_near(volume_within(faces, count), 6) && faces[0].body == 0);
    /* With four segments a circle is a square, and a cone a pyramid. */
    OK(graze_triangles(&disc, NULL, 4, faces, most_faces, &count));
    CHECK(is_at(total_area(faces, count), 0, 0, 2));
    OK(graze_triangles(&cone, NULL, 4, faces, most_faces, &count));
    CHECK(is_near(volume_within(faces, count), 2));
    OK(graze_triangles(&ground, &region, 16, faces, most_faces, &count));
    CHECK(is_at(total_area(faces, count), 0, 6, 0));
    CHECK(graze_triangles(&brick, NULL, 16, faces, 5, &count) == GRAZE_TRUNCATED && count == 12);
    REFUSED(graze_triangles(&ground, NULL, 16, faces, most_faces, &count), GRAZE_ERROR_VALUE, "needs a region");
    REFUSED(graze_triangles(&disc, NULL, 3, faces, most_faces, &count), GRAZE_ERROR_VALUE, "segments");
}

static void test_sides_and_holes(void) {
    GrazeShape *ground = terrace(), *lid = kept(graze_shape_one_sided(ground));
    bool hole = false;
    CHECK(info(lid).one_sided && !info(ground).one_sided);
    CHECK(reach(lid, vec(0.5f, 3, 0.25f), vec(0, -1, 0)) == 2 && reach(lid, vec(0.5f, 0, 0.25f), vec(0, 1, 0)) == -1);
    CHECK(reach(ground, vec(0.5f, 0, 0.25f), vec(0, 1, 0)) == 1);
    REFUSED(graze_info_of(kept(graze_shape_one_sided(cube(3, 1))), NULL), GRAZE_ERROR_SHAPE, "one_sided");

    OK(graze_set_hole(ground, 1, 0, true));
    CHECK(graze_is_hole(ground, 1, 0, &hole) == GRAZE_OK && hole);
    CHECK(graze_is_hole(ground, 0, 0, &hole) == GRAZE_OK && !hole);
    CHECK(reach(ground, vec(1.5f, 3, 0.25f), vec(0, -1, 0)) == -1 &&
          reach(lid, vec(1.5f, 3, 0.25f), vec(0, -1, 0)) == 2);
    OK(graze_set_hole(ground, 1, 0, false));
    CHECK(reach(ground, vec(1.5f, 3, 0.25f), vec(0, -1, 0)) == 2);
    REFUSED(graze_set_hole(ground, 2, 0, true), GRAZE_ERROR_VALUE, "graze_set_hole: ");
    REFUSED(graze_is_hole(cube(3, 1), 0, 0, &hole), GRAZE_ERROR_VALUE, "heightfield");
}

static void test_sides_and_holes_in_a_world(void) {
    GrazeWorld* world = world_with_floor(3);
    const GrazeBody ground = add(world, terrace(), GRAZE_MOTION_FIXED, 0, 0);
    const GrazeRay from_below = graze_ray(vec(0.5f, 0.5f, 0.25f), vec(0, 1, 0));
    const GrazeAabb round_it = {{-1, 0.5f, -1}, {3, 2, 2}};
    GrazeFilter fronts = graze_default_filter();
    GrazeRayHit hit;
    GrazeFace faces[most_faces];
    size_t count = 0;
    fronts.skip_back_faces = true;
    CHECK(graze_world_raycast(world, &from_below, NULL, &hit) == GRAZE_OK && hit.body == ground);
    NONE(graze_world_raycast(world, &from_below, &fronts, &hit));
    /* A program that was built before a filter had this field. */
    fronts.size = offsetof(GrazeFilter, skip_back_faces);
    OK(graze_world_raycast(world, &from_below, &fronts, &hit));

    OK(graze_world_set_user(world, ground, 9));
    OK(graze_world_set_hole(world, ground, 0, 0, true));
    NONE(graze_world_raycast(world, &from_below, NULL, &hit));
    OK(graze_world_triangles(world, round_it, 16, NULL, faces, most_faces, &count));
    CHECK(count == 2 && is_at(total_area(faces, count), 0, 1, 0) && faces[1].body == ground && faces[1].user == 9);
    REFUSED(graze_world_set_hole(world, ground, 0, 1, true), GRAZE_ERROR_VALUE, "graze_world_set_hole: ");
    graze_world_destroy(world);
}

static void test_parts(int32_t dimension) {
    const GrazePlaced first = place(cube(dimension, 2), 0, 0, 0), second = place(ball(dimension, 1), 5, 0, 0),
                      other_dimension = place(ball(5 - dimension, 1), 0, 0, 0);
    GrazeShape* shape = kept(graze_compound(&first, 1));
    GrazeCompoundPart parts[2];
    uint32_t number = 0;
    size_t count = 0;
    CHECK(graze_add_part(shape, &second, &number) == GRAZE_OK && number == 1);
    OK(graze_set_part_role(shape, 1, 3, true));
    OK(graze_parts_of(shape, parts, 2, &count));
    CHECK(count == 2 && parts[0].layer == GRAZE_BODY_LAYER && !parts[0].trigger);
    CHECK(parts[1].layer == 3 && parts[1].trigger && is_at(parts[1].pose.position, 5, 0, 0));
    CHECK(info(kept(parts[0].shape)).size.x == 2 && info(kept(parts[1].shape)).radius == 1);

    OK(graze_remove_part(shape, 0));
    OK(graze_set_part_role(shape, 0, GRAZE_BODY_LAYER, false));
    CHECK(is_near(reach(shape, vec(-10, 0, 0), vec(1, 0, 0)), 14));
    REFUSED(graze_remove_part(shape, 0), GRAZE_ERROR_VALUE, "graze_remove_part: ");
    REFUSED(graze_set_part_role(shape, 0, 256, false), GRAZE_ERROR_VALUE, "layer");
    REFUSED(graze_add_part(shape, &other_dimension, &number), GRAZE_ERROR_DIMENSION, "shape was given in");
    REFUSED(graze_parts_of(first.shape, parts, 2, &count), GRAZE_ERROR_VALUE, "not a compound");
}

static void test_parts_in_a_world(int32_t dimension) {
    const GrazePlaced trunk = place(cube(dimension, 1), 0, 0, 0), hand = place(ball(dimension, 0.5f), 2, 0, 0);
    const GrazePose punch[] = {{.position = {0, 0, 0}}, {.position = {10, 0, 0}}};
    GrazeWorld* world = world_with_floor(dimension);
    const GrazeBody figure = add(world, kept(graze_compound(&trunk, 1)), GRAZE_MOTION_KINEMATIC, 0, 5);
    const GrazeBody bag = add(world, cube(dimension, 2), GRAZE_MOTION_KINEMATIC, 7.5f, 5);
    const GrazeWorldEvent* events = NULL;
    GrazeAabb box;
    uint32_t number = 0;
    size_t count = 0;
    CHECK(graze_world_add_part(world, figure, &hand, &number) == GRAZE_OK && number == 1);
    OK(graze_world_set_part_role(world, figure, 1, GRAZE_BODY_LAYER, true));

    /* The hand's front goes from 2.5 to 10.5, right through the bag, which begins at 6.5. */
    OK(graze_world_move_parts_to(world, figure, punch, 2));
    OK(graze_world_step(world, 1, &events, &count));
    CHECK(count == 2 && events[1].kind == GRAZE_EVENT_TRIGGER_EXIT);
    CHECK(count > 0 && events[0].kind == GRAZE_EVENT_TRIGGER_ENTER && events[0].a == figure && events[0].b == bag);
    CHECK(count > 0 && fabsf(events[0].fraction - 0.5f) < 0.01f && fabsf(events[0].point.x - 6.5f) < 0.01f);
    CHECK(count > 0 && events[0].piece_a.part == 1 && is_at(events[0].normal, 1, 0, 0));
    CHECK(graze_world_bounds(world, figure, &box) == GRAZE_OK && is_near(box.max.x, 10.5f));

    OK(graze_world_remove_part(world, figure, 1));
    CHECK(graze_world_bounds(world, figure, &box) == GRAZE_OK && is_near(box.max.x, 0.5f));
    REFUSED(graze_world_move_parts_to(world, figure, punch, 2), GRAZE_ERROR_VALUE, "graze_world_move_parts_to: ");
    REFUSED(graze_world_set_part_role(world, figure, 0, 9, false), GRAZE_ERROR_VALUE, "no such layer");
    REFUSED(graze_world_add_part(world, bag, &hand, &number), GRAZE_ERROR_VALUE, "not a compound");
    CHECK(number == 1);
    graze_world_destroy(world);
}

static void test_all_that_a_shape_meets(int32_t dimension) {
    GrazeWorld* world = world_with_floor(dimension);
    const GrazeBody last = add(world, cube(dimension, 2), GRAZE_MOTION_FIXED, 8, 5),
                    first = add(world, cube(dimension, 2), GRAZE_MOTION_FIXED, 4, 5);
    const GrazePlaced outside = place(ball(dimension, 1), 0, 5, 0), within = place(ball(dimension, 1), 5.75f, 5, 0);
    const GrazeMove thrust = {.translation = {10, 0, 0}};
    GrazeFilter onwards = graze_default_filter();
    GrazeSweepHit hits[3];
    GrazeContact contacts[3];
    size_t count = 0;
    OK(graze_world_sweep_all(world, &outside, &thrust, NULL, hits, 3, &count));
    CHECK(count == 2 && hits[0].body == first && is_near(hits[0].fraction, 0.2f) && is_at(hits[0].point, 3, 5, 0));
    CHECK(hits[1].body == last && is_near(hits[1].fraction, 0.6f) && is_at(hits[1].normal, -1, 0, 0));
    CHECK(graze_world_sweep_all(world, &outside, &thrust, NULL, hits, 1, &count) == GRAZE_TRUNCATED && count == 2);
    OK(graze_world_sweep(world, &within, vec(-10, 0, 0), NULL, hits));
    CHECK(hits[0].body == first && hits[0].inside && is_near(hits[0].depth, 0.25f));
    onwards.skip_inside = true;
    OK(graze_world_sweep_all(world, &within, &thrust, &onwards, hits, 3, &count));
    CHECK(count == 1 && hits[0].body == last && is_near(hits[0].fraction, 0.025f));
    REFUSED(graze_world_sweep_all(world, &outside, NULL, NULL, hits, 3, &count), GRAZE_ERROR_ARGUMENT, "is null");

    OK(graze_world_overlap_contacts(world, &within, 0, NULL, contacts, 3, &count));
    CHECK(count == 1 && contacts[0].b == first && is_near(contacts[0].distance, -0.25f));
    CHECK(contacts[0].a == 0 && is_at(contacts[0].normal, -1, 0, 0));
    OK(graze_world_overlap_contacts(world, &within, 0.5f, NULL, contacts, 3, &count));
    CHECK(count == 2 && contacts[0].b == last && is_near(contacts[0].distance, 0.25f));
    REFUSED(graze_world_overlap_contacts(world, &within, NAN, NULL, contacts, 3, &count), GRAZE_ERROR_VALUE, "margin");
    graze_world_destroy(world);
}

void test_geometry(void) {
    test_tapered_shapes();
    test_numbers_and_points();
    test_kinds_of_tile();
    test_triangles();
    test_sides_and_holes();
    test_sides_and_holes_in_a_world();
    for (int32_t dimension = 2; dimension <= 3; ++dimension) {
        test_parts(dimension);
        test_parts_in_a_world(dimension);
        test_all_that_a_shape_meets(dimension);
    }
}
