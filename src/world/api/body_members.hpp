// World's members that add, remove and read bodies.
#pragma once

#include "world/api/call.hpp"

namespace graze {

using namespace detail;

namespace detail {

template <int D, class Read>
auto read_body(WorldState<D>* world, const char* call, Body body, Read value_of) -> decltype(value_of(*world, 0u)) {
    if (world && world->bodies.contains(body)) return value_of(*world, body.index);
    Question<D>(world, call).knows(body);
    return {};
}

template <int D, class T>
T read_body(WorldState<D>* world, const char* call, Body body, T Collider<D>::*field) {
    return read_body(world, call, body, [&](auto& state, std::uint32_t index) { return state.collider(index).*field; });
}

template <int D, class T>
T read_body(WorldState<D>* world, const char* call, Body body, T Dynamics<D>::*field) {
    return read_body(world, call, body, [&](auto& state, std::uint32_t index) { return state.dynamics(index).*field; });
}

template <int D>
bool is_free(const Change<D>& change, const WorldState<D>& world, std::string_view name) {
    return name.empty() || !world.bodies.find(name) ||
           change.check(text_of("there is already a body named \"", name, "\"").c_str());
}

template <int D>
void remove_body(WorldState<D>& world, std::uint32_t body) {
    if (world.collider(body).motion == Motion::character) world.characters.remove(body);
    world.bodies.remove(body);
}

}  // namespace detail

template <int D>
Body World<D>::add(const BodyDef<D>& def) {
    const Change<D> change(state_, "add");
    if (!change.allowed() || !change.check(fault_of(def)) || !change.knows(def.layer) ||
        !change.knows(part_layers_of(def.shape)) ||
        !change.require(state_->bodies.slots() < most_slots, "a world holds at most 67,108,864 bodies"))
        return {};
    WorldState<D>& world = *state_;
    if (!is_free(change, world, def.name)) return {};
    const std::uint32_t index = world.bodies.add(newcomer_of(def));
    world.make_slots();
    if (def.motion == Motion::character)
        world.characters.add(index, settings_of(world.settings, def.character), def.walk);
    return world.bodies.handle(index);
}

template <int D>
Result<> World<D>::remove(Body body) {
    const Change<D> change(state_, "remove");
    if (!change.allowed(body)) return change.error();
    remove_body(*state_, body.index);
    return {};
}

template <int D>
bool World<D>::contains(Body body) const {
    return state_ && state_->bodies.contains(body);
}

template <int D>
Body World<D>::find(std::string_view name) const {
    return state_ ? state_->bodies.find(name) : Body{};
}

template <int D>
std::size_t World<D>::body_count() const {
    return state_ ? state_->bodies.count() : 0;
}

template <int D>
std::vector<Body> World<D>::bodies() const {
    std::vector<Body> all;
    all.reserve(body_count());
    for (std::uint32_t index = 0; all.size() < body_count(); ++index)
        if (state_->bodies.is_alive(index)) all.push_back(state_->bodies.handle(index));
    return all;
}

template <int D>
Vec<D> World<D>::position(Body body) const {
    return read_body(state_, "position", body, &Collider<D>::position);
}

template <int D>
Rotation<D> World<D>::rotation(Body body) const {
    return read_body(state_, "rotation", body, &Collider<D>::rotation);
}

template <int D>
Pose<D> World<D>::pose(Body body) const {
    return read_body(state_, "pose", body, [](const WorldState<D>& world, std::uint32_t index) {
        return Pose<D>{world.collider(index).position, world.collider(index).rotation};
    });
}

template <int D>
Placed<D> World<D>::placed(Body body) const {
    return read_body(state_, "placed", body, [](const WorldState<D>& world, std::uint32_t index) {
        const Collider<D>& collider = world.collider(index);
        return Placed<D>{collider.shape, collider.position, collider.rotation};
    });
}

template <int D>
Vec<D> World<D>::velocity(Body body) const {
    return read_body(state_, "velocity", body, &Dynamics<D>::velocity);
}

template <int D>
Turn<D> World<D>::angular_velocity(Body body) const {
    return read_body(state_, "angular_velocity", body, &Dynamics<D>::angular_velocity);
}

template <int D>
Shape<D> World<D>::shape(Body body) const {
    return read_body(state_, "shape", body, &Collider<D>::shape);
}

template <int D>
Aabb<D> World<D>::bounds(Body body) const {
    return read_body(state_, "bounds", body, [](const WorldState<D>& world, std::uint32_t index) {
        const Collider<D>& collider = world.collider(index);
        return collider.shape.bounds({collider.position, collider.rotation});
    });
}

template <int D>
Motion World<D>::motion(Body body) const {
    return read_body(state_, "motion", body, &Collider<D>::motion);
}

template <int D>
Layer World<D>::layer(Body body) const {
    const std::uint8_t index = read_body(state_, "layer", body, &Collider<D>::layer);
    return contains(body) ? Layer{index} : Layer{max_layers};
}

template <int D>
std::uint64_t World<D>::user(Body body) const {
    return read_body(state_, "user", body,
                     [](auto& world, std::uint32_t index) { return world.bodies.label(index).user; });
}

template <int D>
std::string_view World<D>::name(Body body) const {
    return read_body(state_, "name", body,
                     [](auto& world, std::uint32_t index) { return world.bodies.label(index).text(); });
}

template <int D>
bool World<D>::is_trigger(Body body) const {
    return read_body(state_, "is_trigger", body,
                     [](auto& world, std::uint32_t index) { return world.collider(index).is_trigger(); });
}

template <int D>
bool World<D>::is_one_way(Body body) const {
    return read_body(state_, "is_one_way", body,
                     [](auto& state, std::uint32_t index) -> bool { return state.collider(index).has(flag::one_way); });
}

template <int D>
bool World<D>::is_enabled(Body body) const {
    return read_body(state_, "is_enabled", body, &Collider<D>::set) != Set::absent;
}

template <int D>
bool World<D>::is_asleep(Body body) const {
    return read_body(state_, "is_asleep", body,
                     [](auto& world, std::uint32_t index) { return world.collider(index).is_asleep(); });
}

template <int D>
bool World<D>::vetoes(Body body) const {
    return read_body(state_, "vetoes", body,
                     [](auto& world, std::uint32_t index) -> bool { return world.collider(index).has(flag::vetoes); });
}

}  // namespace graze
