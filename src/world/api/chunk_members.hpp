// World's members that add and remove many bodies at once.
#pragma once

#include "world/api/body_members.hpp"

namespace graze {

using namespace detail;

template <int D>
Result<> World<D>::add_chunk(const BodyChunk<D>& chunk, std::vector<Body>& out) {
    const Change<D> change(state_, "add_chunk");
    if (!change.allowed() || !change.check(chunk.error())) return change.error();
    if (!chunk.bodies_) return out.clear(), Result<>{};
    WorldState<D>& world = *state_;
    const PreparedBodies<D>& prepared = *chunk.bodies_;
    if (!change.knows(prepared.layers) ||
        !change.require(world.bodies.slots() + chunk.size() <= most_slots + world.bodies.vacant().size(),
                        "a world holds at most 67,108,864 bodies"))
        return change.error();
    for (const Newcomer<D>& newcomer : prepared.bodies)
        if (!is_free(change, world, newcomer.label.text())) return change.error();

    world.bodies.add(prepared, world.in_batch);
    world.make_slots();
    for (const auto& [place, def, walk] : prepared.characters)
        world.characters.add(world.in_batch[place], settings_of(world.settings, def), walk);
    out.clear();
    for (const std::uint32_t body : world.in_batch) out.push_back(world.bodies.handle(body));
    return {};
}

template <int D>
Result<> World<D>::remove_bodies(List<Body> bodies) {
    const Change<D> change(state_, "remove_bodies");
    if (!change.allowed()) return change.error();
    Array<std::uint32_t>& sorted = state_->in_batch;
    sorted.clear();
    for (const Body body : bodies) {
        if (!state_->bodies.contains(body)) {
            change.check(text_of("item ", sorted.size(), ": the handle is stale, or of no body").c_str());
            return change.error();
        }
        sorted.push_back(body.index);
    }
    std::sort(sorted.begin(), sorted.end());
    if (!change.require(std::adjacent_find(sorted.begin(), sorted.end()) == sorted.end(), "a body is listed twice"))
        return change.error();
    for (const Body body : bodies) remove_body(*state_, body.index);
    return {};
}

template <int D>
Result<> World<D>::reserve(std::size_t bodies) {
    const Change<D> change(state_, "reserve");
    if (!change.allowed() || !change.require(bodies <= most_slots, "a world holds at most 67,108,864 bodies"))
        return change.error();
    state_->bodies.reserve(bodies);
    state_->pairs.reserve(bodies);
    state_->stages.tracks.reserve(bodies);
    return {};
}

}  // namespace graze
