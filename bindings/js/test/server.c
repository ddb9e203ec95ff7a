/* The native side of native.test.ts: server DIMENSION OUT [IN]
 * Opens the snapshot IN, or builds a scene. It prints the hash after each of 120 steps, and then saves OUT. */
#include <graze/graze.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static void require(bool holds) {
    if (holds) return;
    fprintf(stderr, "failed: %s\n", graze_error());
    exit(1);
}

static void add(GrazeWorld* world, GrazeShape* shape, GrazeMotion motion, float x, float y) {
    GrazeBodyDef def = graze_default_body_def(shape);
    def.motion = motion;
    def.position = (GrazeVec){x, y, 0};
    require(graze_world_add(world, &def, NULL) == GRAZE_OK);
    graze_shape_destroy(shape);
}

static void build(GrazeWorld* world, bool flat) {
    add(world, flat ? graze_box2(100, 1) : graze_box3(100, 1, 4), GRAZE_MOTION_FIXED, 0, -0.5f);
    for (int i = 0; i < 30; ++i)
        add(world, flat ? graze_circle(0.5f) : graze_sphere(0.5f), GRAZE_MOTION_DYNAMIC, (float)i / 16,
            (float)(1 + 2 * i));
}

static void load(GrazeWorld* world, const char* path) {
    static unsigned char bytes[1 << 22];
    FILE* file = fopen(path, "rb");
    require(file);
    require(graze_world_load(world, bytes, fread(bytes, 1, sizeof bytes, file), NULL, 0) == GRAZE_OK);
    fclose(file);
}

static void save(const GrazeWorld* world, const char* path) {
    void* bytes = NULL;
    size_t size = 0;
    require(graze_world_snapshot(world, NULL, 0, &bytes, &size) == GRAZE_OK);
    FILE* file = fopen(path, "wb");
    require(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
    graze_free(bytes);
}

int main(int argc, char** argv) {
    require(argc >= 3);
    GrazeWorldDef def = graze_default_world_def(atoi(argv[1]));
    def.gravity.y = -10;
    GrazeWorld* world = NULL;
    require(graze_world_create(&def, &world) == GRAZE_OK);
    if (argc > 3)
        load(world, argv[3]);
    else
        build(world, def.dimension == 2);
    for (int step = 0; step < 120; ++step) {
        uint64_t hash = 0;
        require(graze_world_step(world, 1 / 60.0f, NULL, NULL) == GRAZE_OK);
        require(graze_world_hash(world, &hash) == GRAZE_OK);
        printf("%" PRIu64 "\n", hash);
    }
    save(world, argv[2]);
    graze_world_destroy(world);
}
