#include <cstdio>
#include <graze/graze.hpp>

int main() {
    using namespace graze;
    World3 world{{.gravity = {0, -9.81f, 0}}};
    world.add({.shape = box(20, 1, 20)});
    Body coin = world.add({.shape = sphere(0.3f), .position = {3, 1, 0}, .trigger = true});
    world.add({.shape = capsule(0.4f, 1.8f), .position = {0, 1.4f, 0}, .motion = Motion::character, .walk = {4, 0, 0}});

    for (int frame = 0; frame < 60; ++frame)
        for (const auto& event : world.step(1 / 60.0f))
            if (event.kind == Event::trigger_enter && event.a == coin) std::puts("Took the coin");
    if (auto hit = world.raycast({{-5, 1, 0}, {1, 0, 0}})) std::printf("Shot the hero from %.1f m\n", hit->distance);
}
