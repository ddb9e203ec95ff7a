#include <cstdio>
#include <graze/io.hpp>

int main(int argc, char** argv) {
    const auto level = graze::io::read_level<3>(argv[argc - 1]);
    graze::World3 world;
    if (!level || !level->add_to(world)) return 1;
    if (world.raycast({{0, 50, 0}, {0, -1, 0}})) std::puts("Found the ground");
}
