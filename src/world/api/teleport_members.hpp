// World's members that teleport bodies.
#pragma once

#include <cstring>

#include "world/api/call.hpp"

namespace graze {

using namespace detail;

namespace detail {

template <int D>
GRAZE_INLINE const char* fault_of_item(const Vec<D>& position) {
    return fault_of_pose<D>(position, {});
}
template <int D>
GRAZE_INLINE const char* fault_of_item(const Pose<D>& pose) {
    return fault_of_pose(pose);
}

// As `fault_of_item`, with no branch for each number.
template <class Item>
bool are_sound(std::span<const Item> items) {
    constexpr std::uint64_t exponents = 0x7f8000007f800000, lowest_bits = 0x0080000000800000,
                            signs = 0x8000000080000000;
    constexpr std::size_t group = 8;
    std::uint64_t carries = 0;
    for (; items.size() >= group; items = items.subspan(group)) {
        const auto* bytes = reinterpret_cast<const std::byte*>(items.data());
        for (std::size_t offset = 0; offset < group * sizeof(Item); offset += sizeof carries) {
            std::uint64_t two_floats = 0;
            std::memcpy(&two_floats, bytes + offset, sizeof two_floats);
            carries |= (two_floats & exponents) + lowest_bits;
        }
        if constexpr (std::is_same_v<Item, Pose3>)
            for (const Pose3& pose : items.first(group))
                if (pose.rotation == Quat{0, 0, 0, 0}) return false;
    }
    return (carries & signs) == 0 &&
           std::none_of(items.begin(), items.end(), [](const Item& item) { return fault_of_item(item); });
}

struct Review {
    bool is_sound = true;
    bool is_ascending = true;  // so no body comes twice
};

template <int D, class Item>
Review review(WorldState<D>& world, const Split& split, List<Body> bodies, List<Item> items) {
    std::array<Review, Workers::max_chunks> parts;
    world.workers.run(split, [&](const Chunk& chunk) {
        const std::span<const Body> handles = bodies.subspan(chunk.begin, chunk.end - chunk.begin);
        const std::span<const std::uint32_t> generations = world.bodies.generations();
        std::int64_t last = chunk.begin == 0 ? -1 : std::int64_t{bodies[chunk.begin - 1].index}, descents = 0;
        std::uint32_t wrong = 0;
        for (const Body body : handles) {
            if (body.index >= generations.size()) {
                wrong = 1;
                break;
            }
            wrong |= (generations[body.index] | 1) ^ body.generation;
            wrong |= ~generations[body.index] & 1;
            descents |= std::int64_t{body.index} - 1 - std::exchange(last, body.index);
        }
        parts[chunk.index] = {wrong == 0 && are_sound(items.subspan(chunk.begin, handles.size())), descents >= 0};
    });
    Review whole;
    for (const Review& part : std::span(parts.data(), split.chunks))
        whole = {whole.is_sound && part.is_sound, whole.is_ascending && part.is_ascending};
    return whole;
}

template <int D, class Item>
Result<> teleport_many(WorldState<D>* state, const char* call, List<Body> bodies, List<Item> items) {
    const Change<D> change(state, call);
    if (!change.allowed() || !change.require(bodies.size() == items.size(), "the two lists differ in length"))
        return change.error();
    WorldState<D>& world = *state;
    const Split split = world.workers.split(bodies.size(), 2048);
    const Review found = review(world, split, bodies, items);
    for (std::size_t i = 0; !found.is_sound; ++i) {
        const char* fault =
            world.bodies.contains(bodies[i]) ? fault_of_item(items[i]) : "the handle is stale, or of no body";
        if (!fault) continue;
        change.check(text_of("item ", i, ": ", fault).c_str());
        return change.error();
    }

    world.bodies.teleport(bodies, items, world.workers, found.is_ascending ? split : Split{bodies.size(), 1});
    return {};
}

}  // namespace detail

template <int D>
Result<> World<D>::set_position(Body body, Vec<D> position) {
    const Change<D> change(state_, "set_position");
    if (!change.allowed(body) || !change.check(fault_of_pose<D>(position, {}))) return change.error();
    state_->bodies.teleport(body.index, {position, state_->collider(body.index).rotation});
    return {};
}

template <int D>
Result<> World<D>::set_rotation(Body body, Rotation<D> rotation) {
    const Change<D> change(state_, "set_rotation");
    if (!change.allowed(body) || !change.check(fault_of_pose<D>({}, rotation))) return change.error();
    state_->bodies.teleport(body.index, {state_->collider(body.index).position, rotation});
    return {};
}

template <int D>
Result<> World<D>::set_pose(Body body, const Pose<D>& pose) {
    const Change<D> change(state_, "set_pose");
    if (!change.allowed(body) || !change.check(fault_of_pose(pose))) return change.error();
    state_->bodies.teleport(body.index, pose);
    return {};
}

template <int D>
Result<> World<D>::set_positions(List<Body> bodies, List<Vec<D>> positions) {
    return teleport_many(state_, "set_positions", bodies, positions);
}

template <int D>
Result<> World<D>::set_poses(List<Body> bodies, List<Pose<D>> poses) {
    return teleport_many(state_, "set_poses", bodies, poses);
}

}  // namespace graze
