// The length and the checksum are mended first, or no mutant would get past them.
#include "base/bytes.hpp"
#include "graze/graze.hpp"
#include "level/samples.hpp"
#include "target.hpp"

namespace graze::fuzz {
namespace {

// Walks every tree in each of the ways that there are.
template <int D>
void use(const Level<D>& level) {
    WorldDef<D> def;
    def.up = level.up, def.unit = level.unit, def.threads = 1;
    World<D> world(def);
    require(static_cast<bool>(level.add_to(world)), "a world takes what was loaded");

    std::vector<OnBody<RayCrossing<D>>> crossings;
    Vec<D> size;
    for (int axis = 0; axis < D; ++axis) size[axis] = 1.0f + static_cast<float>(axis);
    const Shape<D> probe = box(size);
    for (std::size_t i = 0; i < std::min<std::size_t>(level.bodies.size(), 12); ++i) {
        const Vec<D> from = level.bodies[i].def.position + size * 3;
        static_cast<void>(world.raycast({from, -size}));
        static_cast<void>(world.raycast_all({from, -size}, crossings));
        static_cast<void>(world.sweep({probe, from}, size * -4));
        static_cast<void>(world.closest_point(from));
    }
    const LineSink<D> ignore_line = [](const Line<D>&) {};
    require(static_cast<bool>(draw(world, ignore_line, {.segments = 4})), "it can be drawn");
    static_cast<void>(world.snapshot());

    std::vector<std::byte> first, second;
    Level<D> again;
    require(bake(level, first) && load_baked(first, again) && bake(again, second), "it can be baked again");
    require(first.size() == second.size(), "baking it again loses nothing");
}

// Small seeds too, in which a mutation is likely to hit a shape.
template <int D>
void add_each_body(const Level<D>& level, std::vector<std::string>& seeds) {
    for (const LevelBody<D>& body : level.bodies) {
        std::vector<std::byte> bytes;
        require(static_cast<bool>(bake(Level<D>{.bodies = {{.def = body.def}}}, bytes)), "a sample can be baked");
        seeds.emplace_back(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    }
}

}  // namespace

bool run(std::string_view input) {
    const auto given = std::as_bytes(std::span(input));
    std::vector<std::byte> bytes(given.begin(), given.end());
    detail::reseal(bytes);
    AnyLevel level;
    if (!load_baked(bytes, level)) return false;
    std::visit([](const auto& of_one_dimension) { use(of_one_dimension); }, level);
    return true;
}

std::vector<std::string> seeds() {
    std::vector<std::string> all = files_in("tests/level/baked");
    add_each_body(test::sample_level_2d(), all);
    add_each_body(test::sample_level_3d(), all);
    return all;
}

}  // namespace graze::fuzz
