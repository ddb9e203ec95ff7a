#include "check.h"

static bool are_equal(const float* values, GrazeVec v, int32_t dimension) {
    return values[0] == v.x && values[1] == v.y && (dimension == 2 || values[2] == v.z);
}

void test_batches(int32_t dimension) {
    GrazeWorld* world = world_with_floor(dimension);
    GrazeBody bodies[3];
    for (int i = 0; i < 3; ++i) {
        bodies[i] = add(world, cube(dimension, 1), GRAZE_MOTION_DYNAMIC, 3.0f * (float)i, 0.6f);
        OK(graze_world_set_angular_velocity(world, bodies[i], vec(0, 0, 1.0f + (float)i)));
    }
    const GrazeWorldEvent* stepped = NULL;
    GrazeWorldEvent again[16];
    size_t happened = 0, count = 0;
    OK(graze_world_step(world, 0.2f, &stepped, &happened));
    OK(graze_world_events(world, again, 16, &count));
    CHECK(happened >= 3 && count == happened && again[2].b == stepped[2].b && again[2].speed == stepped[2].speed);
    CHECK(graze_world_events(world, again, 1, &count) == GRAZE_TRUNCATED && count == happened);

    float positions[9], rotations[12], alone[12], velocities[9], spins[9];
    const size_t d = (size_t)dimension, width = dimension == 2 ? 1 : 4;
    OK(graze_world_poses(world, bodies, 3, positions, rotations));
    OK(graze_world_rotations(world, bodies, 3, alone));
    OK(graze_world_velocities(world, bodies, 3, velocities));
    OK(graze_world_angular_velocities(world, bodies, 3, spins));
    for (size_t i = 0; i < 3 * width; ++i) CHECK(alone[i] == rotations[i]);
    for (size_t i = 0; i < 3; ++i) {
        GrazePose pose;
        GrazeVec velocity, spin;
        OK(graze_world_pose(world, bodies[i], &pose));
        OK(graze_world_velocity(world, bodies[i], &velocity));
        OK(graze_world_angular_velocity(world, bodies[i], &spin));
        CHECK(are_equal(positions + i * d, pose.position, dimension) &&
              are_equal(velocities + i * d, velocity, dimension));
        CHECK(dimension == 2 ? rotations[i] == pose.rotation.angle && spins[i] == spin.z
                             : rotations[4 * i + 3] == pose.rotation.quat.w && are_equal(spins + 3 * i, spin, 3));
    }

    OK(graze_world_remove(world, bodies[2]));
    velocities[0] = 77;
    REFUSED(graze_world_velocities(world, bodies, 3, velocities), GRAZE_ERROR_BODY, "stale");
    CHECK(velocities[0] == 77);
    REFUSED(graze_world_poses(world, bodies, 2, positions, NULL), GRAZE_ERROR_ARGUMENT, "is null");
    graze_world_destroy(world);
}
