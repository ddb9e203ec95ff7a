#include <graze/graze.h>
#include <stdio.h>

int main(void) {
    GrazeWorldDef def = graze_default_world_def(3);
    def.gravity.y = -9.81f;
    GrazeWorld* world = NULL;
    if (graze_world_create(&def, &world) < 0) return puts(graze_error()), 1;

    GrazeShape *slab = graze_box3(20, 1, 20), *sphere = graze_sphere(0.5f);
    GrazeBodyDef ground = graze_default_body_def(slab), ball = graze_default_body_def(sphere);
    ball.position.y = 6;
    ball.motion = GRAZE_MOTION_DYNAMIC;
    graze_world_add(world, &ground, NULL);
    graze_world_add(world, &ball, NULL);
    graze_shape_destroy(slab);  // the world has its own copies
    graze_shape_destroy(sphere);

    for (int frame = 0; frame < 120; ++frame) {
        const GrazeWorldEvent* events = NULL;
        size_t count = 0;
        graze_world_step(world, 1 / 60.0f, &events, &count);
        for (size_t i = 0; i < count; ++i)
            if (events[i].kind == GRAZE_EVENT_IMPACT) printf("Landed at %.0f m/s\n", events[i].speed);
    }

    const GrazeRay ray = graze_ray((GrazeVec){-5, 1, 0}, (GrazeVec){1, 0, 0});
    GrazeRayHit hit;
    if (graze_world_raycast(world, &ray, NULL, &hit) == GRAZE_OK) printf("Shot it from %.1f m\n", hit.distance);
    graze_world_destroy(world);
}
