#include "check.h"

static bool spans(GrazeShape* shape, GrazeShapeKind kind, int32_t dimension, float x, float y, float z) {
    GrazeAabb box;
    return graze_shape_kind(kept(shape)) == kind && graze_shape_dimension(shape) == dimension &&
           graze_shape_bounds(shape, NULL, &box) == GRAZE_OK && is_at(box.max, x, y, z);
}

/* What a ray finds on its way down from y = 10. */
static GrazeRayHit from_above(GrazeShape* shape, float x, float z) {
    const GrazeRay ray = {{x, 10, z}, {0, -1, 0}, GRAZE_UNLIMITED};
    const GrazePlaced target = place(shape, 0, 0, 0);
    GrazeRayHit hit = {0};
    OK(graze_raycast(&ray, &target, &hit));
    return hit;
}

static void test_simple_shapes(void) {
    const float flat[] = {0, 0, 4, 0, 1, 1, 0, 3}, solid[] = {0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 3};
    CHECK(spans(graze_circle(2), GRAZE_SHAPE_BALL, 2, 2, 2, 0));
    CHECK(spans(graze_sphere(2), GRAZE_SHAPE_BALL, 3, 2, 2, 2));
    CHECK(spans(graze_box2(2, 4), GRAZE_SHAPE_BOX, 2, 1, 2, 0));
    CHECK(spans(graze_box3(2, 4, 6), GRAZE_SHAPE_BOX, 3, 1, 2, 3));
    CHECK(spans(graze_capsule2(1, 6), GRAZE_SHAPE_CAPSULE, 2, 1, 3, 0));
    CHECK(spans(graze_capsule3(1, 6), GRAZE_SHAPE_CAPSULE, 3, 1, 3, 1));
    CHECK(spans(graze_cylinder(1, 6), GRAZE_SHAPE_CYLINDER, 3, 1, 3, 1));
    CHECK(spans(graze_convex2(flat, 4, 1), GRAZE_SHAPE_CONVEX, 2, 5, 4, 0));
    CHECK(spans(graze_convex3(solid, 4, 0), GRAZE_SHAPE_CONVEX, 3, 1, 2, 3));
    CHECK(spans(graze_polygon(flat, 4), GRAZE_SHAPE_POLYGON, 2, 4, 3, 0));
    CHECK(spans(graze_shape_scaled(kept(graze_convex3(solid, 4, 0)), vec(2, 1, 3)), GRAZE_SHAPE_CONVEX, 3, 2, 2, 9));
    CHECK(is_near(from_above(kept(graze_capsule_between2(vec(0, 1, 0), vec(4, 1, 0), 1)), 3, 0).distance, 8));
    CHECK(is_near(from_above(kept(graze_capsule_between3(vec(0, 1, 0), vec(0, 1, 4), 1)), 0, 3).distance, 8));
    CHECK(is_near(from_above(kept(graze_plane2(vec(1, 1, 0))), 3, 0).distance, 13));
    CHECK(is_near(from_above(kept(graze_plane3(vec(0, 1, 1))), 0, 2).distance, 12));
    CHECK(from_above(kept(graze_shape_with_material(ball(3, 1), 9)), 0, 0).piece.material == 9);
}

static void test_surfaces(void) {
    const float line[] = {0, 0, 1, 0, 2, 1}, corners[] = {0, 1, 0, 4, 1, 0, 4, 1, 4, 0, 1, 4};
    const uint32_t materials[] = {5, 6, 7}, indices[] = {0, 1, 2, 0, 2, 3};
    CHECK(from_above(kept(graze_chain(line, 3, false, materials)), 1.5f, 0).piece.material == 6);
    CHECK(from_above(kept(graze_chain(line, 3, true, materials)), 1.5f, 0).piece.material == 7);
    const GrazeRayHit hit = from_above(kept(graze_mesh(corners, 4, indices, 2, false, materials)), 1, 3);
    CHECK(is_near(hit.distance, 9) && hit.piece.element == 1 && hit.piece.material == 6);
}

static void test_grids(void) {
    const float half[] = {0, 0, 1, 0, 1, 0.5f, 0, 0.5f}, heights[] = {1, 1, 1, 1, 1, 1};
    const GrazeTile kinds[] = {{.material = 3}, {.outline = half, .point_count = 4, .material = 4}};
    const uint16_t cells[] = {1, 2};
    const uint32_t materials[] = {5, 6};
    const char* const rows[] = {"#.", "##"};
    GrazeShape* grid = kept(graze_tiles(2, cells, 2, vec(2, 2, 0), kinds, 2));
    GrazeShape* copy = kept(graze_shape_copy(grid));
    GrazeShape* ground = kept(graze_heightfield(3, heights, 6, vec(1, 1, 0), materials));
    uint16_t kind = 0;
    float height = 0;
    CHECK(is_near(from_above(grid, 3, 0).distance, 9) && from_above(grid, 3, 0).piece.material == 4);
    int32_t column = 0, row = 0;
    GrazeVec cell_size;
    CHECK(graze_grid_of(ground, &column, &row, &cell_size) == GRAZE_OK && column == 2 && row == 1 && cell_size.y == 1);
    OK(graze_cell_of(grid, from_above(grid, 3, 0).piece.element, &column, &row));
    CHECK(column == 1 && row == 0 && graze_cell_of(ground, 2, &column, &row) < 0);
    OK(graze_set_tile(grid, 1, 0, 1));
    CHECK(graze_tile_at(grid, 1, 0, &kind) == GRAZE_OK && kind == 1);
    CHECK(graze_tile_at(copy, 1, 0, &kind) == GRAZE_OK && kind == 2);
    CHECK(is_near(from_above(kept(graze_tiles(1, cells, 1, vec(2, 2, 0), NULL, 0)), 1, 0).distance, 8));
    CHECK(is_near(from_above(kept(graze_tiles_from_text(rows, 2, vec(1, 1, 0), false)), 1.5f, 0).distance, 9));
    CHECK(from_above(ground, 1.5f, 0.25f).piece.material == 6);
    OK(graze_set_height(ground, 2, 1, 4));
    CHECK(graze_height_at(ground, 2, 1, &height) == GRAZE_OK && height == 4);

    GrazeWorld *flat = world_with_floor(2), *deep = world_with_floor(3);
    const GrazeBody tiles = add(flat, grid, GRAZE_MOTION_FIXED, 0, 0),
                    terrain = add(deep, ground, GRAZE_MOTION_FIXED, 0, 0);
    GrazeShape* edited = NULL;
    OK(graze_world_set_tile(flat, tiles, 0, 0, 0));
    bool one_way = false;
    OK(graze_world_set_one_way(flat, tiles, true));
    CHECK(graze_world_is_one_way(flat, tiles, &one_way) == GRAZE_OK && one_way);
    OK(graze_world_shape(flat, tiles, &edited));
    CHECK(graze_tile_at(kept(edited), 0, 0, &kind) == GRAZE_OK && kind == 0);
    OK(graze_world_set_height(deep, terrain, 0, 1, 7));
    OK(graze_world_shape(deep, terrain, &edited));
    CHECK(graze_height_at(kept(edited), 0, 1, &height) == GRAZE_OK && height == 7);
    graze_world_destroy(flat);
    graze_world_destroy(deep);
}

static void test_compounds(int32_t dimension) {
    const GrazePlaced parts[] = {place(ball(dimension, 1), 0, 0, 0), place(cube(dimension, 2), 5, 0, 0)};
    GrazePose poses[] = {{.position = {0, 0, 0}}, {.position = {5, 3, 0}}};
    GrazeShape* shape = kept(graze_compound(parts, 2));
    GrazeWorld* world = world_with_floor(dimension);
    const GrazeBody body = add(world, shape, GRAZE_MOTION_KINEMATIC, 0, 0);
    GrazeAabb box;
    CHECK(from_above(shape, 5, 0).piece.part == 1);
    OK(graze_set_part_poses(shape, poses, 2));
    CHECK(is_near(from_above(shape, 5, 0).distance, 6));
    poses[1].position.y = 7;
    OK(graze_world_set_part_poses(world, body, poses, 2));
    CHECK(graze_world_bounds(world, body, &box) == GRAZE_OK && is_near(box.max.y, 8));
    graze_world_destroy(world);
}

void test_shapes(void) {
    test_simple_shapes();
    test_surfaces();
    test_grids();
    test_compounds(2);
    test_compounds(3);
}
