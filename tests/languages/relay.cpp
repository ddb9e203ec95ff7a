// One leg of a relay, which every language runs with the same calls: relay IN OUT
// It opens a snapshot, plays 800 ticks, prints what happened in each, and saves. With 2 or 3 for IN, it only saves the
// start: a long scene of the determinism check, with every kind of shape and body.
#include <fstream>
#include <iostream>
#include <iterator>

#include "multiplayer/chaos.hpp"

using namespace graze;

namespace {

template <int D>
Vec<D> vec(int x, int y, int z) {
    const int parts[] = {x, y, z};
    Vec<D> v;
    for (int axis = 0; axis < D; ++axis) v[axis] = static_cast<float>(parts[axis]);
    return v;
}

template <int D>
std::vector<std::byte> start() {
    test::Chaos<D> chaos(D, 50);
    for (int tick = 1; tick <= 100; ++tick) chaos.play(tick);
    return chaos.world.snapshot();
}

template <int D>
std::vector<std::byte> play(std::span<const std::byte> snapshot, const Shape<D>& ball) {
    World<D> world;
    world.load(snapshot);
    for (int tick = 0; tick < 800; ++tick) {
        const std::vector<Body> bodies = world.bodies();
        const Body body = bodies[static_cast<std::size_t>(tick) * 7 % bodies.size()];
        const Vec<D> push = vec<D>(tick % 5 - 2, 1, tick % 3 - 1);
        const Motion motion = world.motion(body);
        if (motion == Motion::character) world.set_walk(body, push);
        if (motion == Motion::dynamic) tick % 8 != 0 ? world.apply_impulse(body, push) : world.remove(body);
        if (const auto hit = world.raycast({vec<D>(tick % 31, 20, 16), vec<D>(0, -1, 0)}); hit && tick % 16 == 0)
            world.add({.shape = ball, .position = hit->point, .motion = Motion::dynamic});
        if (tick % 50 == 0) {
            const Checkpoint<D> saved = world.save();
            world.step(1 / 8.0f);
            world.restore(saved);
        }
        int happened = 0;
        for (const WorldEvent<D>& event : world.step(1 / 64.0f)) happened += 1 + static_cast<int>(event.kind);
        std::cout << happened << ' ' << world.hash() << '\n';
    }
    return world.snapshot();
}

std::vector<std::byte> leg(const std::string& from) {
    if (from == "2" || from == "3") return from == "2" ? start<2>() : start<3>();
    std::ifstream file(from, std::ios::binary);
    const std::vector<char> text(std::istreambuf_iterator<char>(file), {});
    const auto bytes = std::as_bytes(std::span(text));
    return snapshot_dimension(bytes) == 2 ? play<2>(bytes, circle(0.25f)) : play<3>(bytes, sphere(0.25f));
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 3) return 2;
    const std::vector<std::byte> end = leg(argv[1]);
    std::ofstream(argv[2], std::ios::binary).write(reinterpret_cast<const char*>(end.data()), std::ssize(end));
}
