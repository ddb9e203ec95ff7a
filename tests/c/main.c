#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "check.h"

enum { most_shapes = 512 };
static GrazeShape* shapes[most_shapes];
static int shape_count, checks, failures;

void check(bool passed, const char* what, const char* file, int line) {
    ++checks;
    if (passed) return;
    ++failures;
    printf("%s:%d: failed: %s\n  last refusal: %s\n", file, line, what, graze_error());
}

bool is_near(float value, float wanted) {
    return fabsf(value - wanted) <= 1e-5f;
}

bool is_at(GrazeVec v, float x, float y, float z) {
    return is_near(v.x, x) && is_near(v.y, y) && is_near(v.z, z);
}

bool is_refused(GrazeStatus status, GrazeStatus wanted, const char* words) {
    return status == wanted && strstr(graze_error(), words) != NULL;
}

GrazeVec vec(float x, float y, float z) {
    return (GrazeVec){x, y, z};
}

GrazeShape* kept(GrazeShape* shape) {
    if (shape_count == most_shapes) abort();
    return shapes[shape_count++] = shape;
}

GrazePlaced place(GrazeShape* shape, float x, float y, float z) {
    return (GrazePlaced){.shape = shape, .position = {x, y, z}};
}

GrazeShape* ball(int32_t dimension, float radius) {
    return kept(dimension == 2 ? graze_circle(radius) : graze_sphere(radius));
}

GrazeShape* cube(int32_t dimension, float side) {
    return kept(dimension == 2 ? graze_box2(side, side) : graze_box3(side, side, side));
}

GrazeBody add(GrazeWorld* world, GrazeShape* shape, GrazeMotion motion, float x, float y) {
    GrazeBodyDef def = graze_default_body_def(shape);
    GrazeBody body = 0;
    def.motion = motion;
    def.position = vec(x, y, 0);
    OK(graze_world_add(world, &def, &body));
    return body;
}

GrazeWorld* world_with_floor(int32_t dimension) {
    GrazeWorldDef def = graze_default_world_def(dimension);
    GrazeWorld* world = NULL;
    def.gravity.y = -10;
    OK(graze_world_create(&def, &world));
    add(world, cube(dimension, 100), GRAZE_MOTION_FIXED, 0, -50);
    return world;
}

void run(GrazeWorld* world, int steps) {
    while (steps-- > 0) OK(graze_world_step(world, 1.0f / 64, NULL, NULL));
}

int main(void) {
    test_shapes();
    for (int32_t dimension = 2; dimension <= 3; ++dimension) {
        test_queries(dimension);
        test_world(dimension);
        test_response(dimension);
        test_multiplayer(dimension);
        test_batches(dimension);
        test_level(dimension);
    }
    test_geometry();
    test_engine();
    test_refusals();
    while (shape_count > 0) graze_shape_destroy(shapes[--shape_count]);
    printf("graze %s on %s: %d checks, %d failed\n", graze_version(), graze_instruction_set(), checks, failures);
    return failures > 0;
}
