/* The levels are those of tests/level/samples.hpp. */
#include <stdio.h>
#include <string.h>

#include "check.h"

static bool says(GrazeText text, const char* wanted) {
    return text.length == strlen(wanted) && strcmp(text.data, wanted) == 0;
}

static GrazeLevel* load(int32_t dimension) {
    static unsigned char bytes[1 << 16];
    FILE* file = fopen(dimension == 2 ? BAKED_FOLDER "/version2-2d.graze" : BAKED_FOLDER "/version2-3d.graze", "rb");
    CHECK(file != NULL);
    if (!file) return NULL;
    const size_t size = fread(bytes, 1, sizeof bytes, file);
    CHECK(fclose(file) == 0);
    GrazeLevel* level = NULL;
    REFUSED(graze_level_load(bytes, size - 1, &level), GRAZE_ERROR_LEVEL, "cut");
    CHECK(level == NULL);
    OK(graze_level_load(bytes, size, &level));
    return level;
}

static void read_objects(const GrazeLevel* level) {
    GrazeLevelObject objects[2];
    GrazeProperty properties[4];
    GrazeVec points[2];
    GrazeText names[3];
    size_t count = 0;
    uint32_t number = 0;
    OK(graze_level_objects(level, objects, 2, &count));
    CHECK(count == 2 && objects[0].is_layer && objects[0].parent == GRAZE_NO_OBJECT && objects[1].parent == 0);
    CHECK(says(objects[1].name, "spawn") && says(objects[1].type, "Point") && says(objects[1].id, "7"));
    CHECK(objects[1].pose.position.y == 2 && objects[1].bounds.min.x == -1);
    OK(graze_level_points(level, 1, points, 2, &count));
    CHECK(count == 2 && points[1].y == 4);
    REFUSED(graze_level_points(level, 2, points, 2, &count), GRAZE_ERROR_VALUE, "no object");
    OK(graze_level_find(level, "Point", &number));
    CHECK(number == 1);
    NONE(graze_level_find(level, "exit", &number));

    OK(graze_level_properties(level, GRAZE_NO_OBJECT, properties, 4, &count));
    CHECK(count == 4 && properties[0].kind == GRAZE_PROPERTY_FLAG && properties[0].flag);
    CHECK(properties[1].kind == GRAZE_PROPERTY_NUMBER && properties[1].number == 1e300);
    CHECK(properties[2].kind == GRAZE_PROPERTY_TEXT && says(properties[2].text, "cave"));
    CHECK(properties[3].kind == GRAZE_PROPERTY_POINT && is_at(properties[3].point, 1, -2, 0));
    OK(graze_level_properties(level, 1, properties, 4, &count));
    CHECK(count == 1 && says(properties[0].name, "lives"));
    OK(graze_level_material_names(level, names, 3, &count));
    CHECK(count == 3 && says(names[1], "ice"));
}

void test_level(int32_t dimension) {
    GrazeLevel* level = load(dimension);
    GrazeLevelInfo info;
    OK(graze_level_info(level, &info));
    CHECK(info.dimension == dimension && info.unit == 16 && info.up.y == -2 && info.body_count == 11);
    read_objects(level);

    GrazeWorld* world = world_with_floor(dimension);
    GrazeWorld* other = world_with_floor(5 - dimension);
    GrazeBody bodies[11], crate = 0;
    GrazeVec position;
    uint32_t number = 0;
    size_t count = 0;
    OK(graze_level_add_to(level, world, vec(0, 0, 0), NULL, NULL));
    REFUSED(graze_level_add_to(level, world, vec(0, 0, 0), NULL, NULL), GRAZE_ERROR_VALUE, "name");
    REFUSED(graze_level_add_to(level, other, vec(0, 0, 0), NULL, NULL), GRAZE_ERROR_DIMENSION, "other dimension");
    OK(graze_level_add_to(level, world, vec(100, 0, 0), "east ", bodies));
    OK(graze_world_body_count(world, &count));
    CHECK(count == 23);
    OK(graze_level_body_of(level, 1, world, "east ", &crate));
    OK(graze_world_position(world, crate, &position));
    CHECK(crate == bodies[9] && position.x == 99);
    OK(graze_level_object_of(level, crate, world, "east ", &number));
    CHECK(number == 1);
    NONE(graze_level_object_of(level, bodies[0], world, "east ", &number));
    NONE(graze_level_body_of(level, 0, world, NULL, &crate));
    graze_level_destroy(level);
    run(world, 2);
    graze_world_destroy(world);
    graze_world_destroy(other);
}
