/* One leg of relay.cpp. */
#include <graze/graze.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static void require(bool holds) {
    if (!holds) abort();
}

static void meddle(GrazeWorld* world, const GrazeShape* ball, int tick) {
    static GrazeBody bodies[1024];
    size_t count = 0;
    GrazeMotion motion = 0;
    require(graze_world_bodies(world, bodies, 1024, &count) == GRAZE_OK && count > 0);
    const GrazeBody body = bodies[(size_t)tick * 7 % count];
    const GrazeVec push = {(float)(tick % 5 - 2), 1, (float)(tick % 3 - 1)};
    graze_world_motion(world, body, &motion);
    if (motion == GRAZE_MOTION_CHARACTER) graze_world_set_walk(world, body, push);
    if (motion == GRAZE_MOTION_DYNAMIC && tick % 8 != 0) graze_world_apply_impulse(world, body, push);
    if (motion == GRAZE_MOTION_DYNAMIC && tick % 8 == 0) graze_world_remove(world, body);

    const GrazeRay ray = graze_ray((GrazeVec){(float)(tick % 31), 20, 16}, (GrazeVec){0, -1, 0});
    GrazeRayHit hit;
    if (tick % 16 != 0 || graze_world_raycast(world, &ray, NULL, &hit) != GRAZE_OK) return;
    GrazeBodyDef def = graze_default_body_def(ball);
    def.position = hit.point;
    def.motion = GRAZE_MOTION_DYNAMIC;
    graze_world_add(world, &def, NULL);
}

int main(int argc, char** argv) {
    static unsigned char start[1 << 22];
    require(argc == 3);
    FILE* file = fopen(argv[1], "rb");
    require(file);
    size_t size = fread(start, 1, sizeof start, file);
    require(fclose(file) == 0);

    const GrazeWorldDef def = graze_default_world_def(graze_snapshot_dimension(start, size));
    GrazeShape* ball = def.dimension == 2 ? graze_circle(0.25f) : graze_sphere(0.25f);
    GrazeCheckpoint* saved = graze_checkpoint_create();
    GrazeWorld* world = NULL;
    require(graze_world_create(&def, &world) == GRAZE_OK && graze_world_load(world, start, size, NULL, 0) == GRAZE_OK);
    for (int tick = 0; tick < 800; ++tick) {
        meddle(world, ball, tick);
        if (tick % 50 == 0) {
            graze_world_save(world, saved);
            graze_world_step(world, 1 / 8.0f, NULL, NULL);
            graze_world_restore(world, saved);
        }
        const GrazeWorldEvent* events = NULL;
        size_t count = 0;
        uint64_t hash = 0;
        int happened = 0;
        graze_world_step(world, 1 / 64.0f, &events, &count);
        for (size_t i = 0; i < count; ++i) happened += 1 + events[i].kind;
        graze_world_hash(world, &hash);
        printf("%d %" PRIu64 "\n", happened, hash);
    }

    void* end = NULL;
    require(graze_world_snapshot(world, NULL, 0, &end, &size) == GRAZE_OK);
    file = fopen(argv[2], "wb");
    require(file && fwrite(end, 1, size, file) == size && fclose(file) == 0);
    graze_free(end);
    graze_world_destroy(world);
    graze_checkpoint_destroy(saved);
    graze_shape_destroy(ball);
}
