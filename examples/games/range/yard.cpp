#include "range/yard.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace range {

namespace {

// The gap between them keeps a player on the border from loading it at every step.
constexpr float load_distance = 4, unload_distance = 6;

graze::BodyChunk3 make_chunk(graze::Layer layer) {
    const graze::Shape3 dummy = graze::tapered_cylinder(0.22f, 0.12f, 1.5f);
    std::vector<graze::BodyDef3> defs;
    for (const float x : {6.4f, 7.0f, 7.6f, 8.8f})
        defs.push_back({.shape = dummy,
                        .position = {x, 0.75f, 16.5f},
                        .motion = graze::Motion::dynamic,
                        .layer = layer,
                        .mass = 10,
                        .rolling_resistance = 0.1f});
    defs.push_back({.shape = graze::box(0.2f, 2, 0.8f), .position = {8.2f, 1, 16.5f}, .layer = layer});
    return graze::BodyChunk3(defs);
}

}  // namespace

Yard::Yard(graze::Layer layer) : chunk_(std::async(std::launch::async, make_chunk, layer)) {}

bool Yard::stream(graze::World3& world, glm::vec3 player) {
    const glm::vec3 low = bounds.min, high = bounds.max;
    const float distance = glm::distance(player, glm::clamp(player, low, high));
    // A chunk never changes, so the dummies stand up again each time.
    if (bodies_.empty()) return distance < load_distance && world.add_chunk(chunk_.get(), bodies_);
    if (distance > unload_distance && world.remove_bodies(bodies_)) bodies_.clear();
    return false;
}

}  // namespace range
