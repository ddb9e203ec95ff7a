// The checksum is mended first, or no change would get past it. A world that is accepted must then be usable.
#include "base/bytes.hpp"
#include "multiplayer/chaos.hpp"
#include "target.hpp"

namespace graze::fuzz {
namespace {

template <int D>
bool load_and_play(const std::vector<std::byte>& bytes) {
    World<D> world({.threads = 1, .on_error = {}});
    const Body earlier = world.add({.shape = capsule(1, 3), .name = "earlier"});
    const std::uint64_t before = world.hash();
    if (!world.load(bytes)) {
        require(world.hash() == before && world.find("earlier") == earlier, "a refusal changes nothing");
        return false;
    }
    World<D> copy({.threads = 1, .on_error = {}});
    require(copy.load(world.snapshot()) && copy.hash() == world.hash(), "what was loaded can be stored again");
    std::vector<BodyContact<D>> contacts;
    for (const Body body : world.bodies()) world.contacts(body, contacts);
    static_cast<void>(world.closest_point({}));
    world.step(0x1p-6f);
    world.add({.shape = capsule(1, 3), .motion = Motion::dynamic});
    world.step(0x1p-6f);
    return true;
}

template <int D>
void add_seeds(std::vector<std::string>& all) {
    for (const int seed : {1, 2, 3, 4}) {
        test::Chaos<D> chaos(seed, 12);
        for (int tick = 0; tick < 31 * seed; ++tick) chaos.play(tick);
        for (const int tick : {1, 2, 3}) chaos.edit(tick);
        const std::vector<std::byte> bytes = chaos.world.snapshot();
        all.emplace_back(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    }
}

}  // namespace

bool run(std::string_view input) {
    const auto given = std::as_bytes(std::span(input));
    std::vector<std::byte> bytes(given.begin(), given.end());
    detail::reseal(bytes);
    return snapshot_dimension(bytes) == 2 ? load_and_play<2>(bytes) : load_and_play<3>(bytes);
}

std::vector<std::string> seeds() {
    std::vector<std::string> all;
    add_seeds<2>(all);
    add_seeds<3>(all);
    return all;
}

}  // namespace graze::fuzz
