// World's members that concern the world as a whole.
#pragma once

#include "base/min_max.hpp"
#include "world/api/call.hpp"

namespace graze {

using namespace detail;

namespace detail {

// An axis, so that a wind in the gravity does not tilt the floor.
template <int D>
DVec<D> axis_against(const DVec<D>& gravity) {
    int strongest = 1;
    for (int axis = 0; axis < D; ++axis)
        if (std::abs(gravity[axis]) > std::abs(gravity[strongest])) strongest = axis;
    DVec<D> up{};
    up[strongest] = gravity[strongest] > 0 ? -1 : 1;
    return up;
}

template <int D>
void wake_sleepers(Bodies<D>& bodies) {
    for (std::uint32_t body = 0; body < bodies.slots() && bodies.sleepers() != 0; ++body)
        if (bodies.collider(body).is_asleep()) bodies.wake(body);
}

}  // namespace detail

template <int D>
World<D>::World(const WorldDef<D>& def) : WorldView<D>(create<WorldState<D>>(def)) {
    const Change<D> change(state_, "World");
    state_->fault_of_def = fault_of(def);
    if (!change.check(state_->fault_of_def)) return;
    Settings<D>& settings = state_->settings;
    settings.gravity = def.gravity;
    settings.sleep = def.sleep;
    settings.friction_rule = def.friction_rule;
    settings.bounce_rule = def.bounce_rule;
    settings.up = normalize_or(widen(def.up), axis_against(widen(def.gravity)));
    settings.has_up = def.up != Vec<D>{} || def.gravity != Vec<D>{};
    settings.unit = widen(def.unit);
    settings.impact_speed = widen(min_of(def.impact_speed.value_or(def.unit), unlimited));
}

template <int D>
World<D>::World(World&& other) noexcept : WorldView<D>(std::exchange(other.state_, nullptr)) {}

template <int D>
World<D>& World<D>::operator=(World&& other) noexcept {
    std::swap(state_, other.state_);
    return *this;
}

template <int D>
World<D>::~World() {
    if (state_) Destroy{}(state_);
}

template <int D>
const char* World<D>::error() const {
    if (!state_) return "the world was moved from";
    return state_->error[0] == '\0' ? nullptr : state_->error.data();
}

template <int D>
std::span<const WorldEvent<D>> World<D>::step(float dt) {
    const Change<D> change(state_, "step");
    if (!change.allowed() || !change.require(is_finite(dt) && dt >= 0, "the time step must be finite and not negative"))
        return {};
    const Busy<D> busy(*state_);
    run_step(*state_, widen(dt));
    return state_->stages.narrow_phase.events();
}

template <int D>
std::span<const WorldEvent<D>> World<D>::events() const {
    if (!Question<D>(state_, "events").allowed()) return {};
    return state_->stages.narrow_phase.events();
}

template <int D>
std::span<const MovedBody<D>> World<D>::moved() const {
    if (!Question<D>(state_, "moved").allowed()) return {};
    return state_->stages.moved;
}

template <int D>
Result<> World<D>::set_profiler(const Profiler& profiler) {
    const Change<D> change(state_, "set_profiler");
    if (!change.allowed()) return change.error();
    state_->profiler = profiler;
    return {};
}

template <int D>
std::uint32_t World<D>::step_count() const {
    return state_ ? state_->bodies.step_number() - 1 : 0;
}

template <int D>
WorldStats World<D>::stats() const {
    if (!state_) return {};
    return {body_count(), state_->bodies.sleepers(), state_->stages.candidates.keys().size(),
            sizeof *state_ + state_->account.bytes(), state_->times};
}

template <int D>
Vec<D> World<D>::up() const {
    return state_ ? narrow(state_->settings.up) : Vec<D>{};
}

template <int D>
float World<D>::unit() const {
    return state_ ? narrow(state_->settings.unit) : 1;
}

template <int D>
Vec<D> World<D>::gravity() const {
    return state_ ? state_->settings.gravity : Vec<D>{};
}

template <int D>
Result<> World<D>::set_gravity(Vec<D> gravity) {
    const Change<D> change(state_, "set_gravity");
    if (!change.allowed() || !change.require(is_finite(gravity), "the gravity is not finite")) return change.error();
    if (std::exchange(state_->settings.gravity, gravity) != gravity) wake_sleepers(state_->bodies);
    return {};
}

template <int D>
Result<> World<D>::shift_origin(Vec<D> origin) {
    const Change<D> change(state_, "shift_origin");
    if (!change.allowed() || !change.require(is_finite(origin), "the origin is not finite")) return change.error();
    WorldState<D>& world = *state_;
    for (Character<D>& character : world.characters.all()) adopt_edits(world.view(), character);
    world.bodies.shift_origin(widen(origin));
    for (Character<D>& character : world.characters.all()) shift_character(world.view(), character, -widen(origin));
    world.pairs.shift(-widen(origin));
    world.settings.origin += widen(origin);
    if (world.history) world.history->shift(-widen(origin));
    return {};
}

template <int D>
Result<> World<D>::set_material(std::uint32_t id, const MaterialDef& def) {
    const Change<D> change(state_, "set_material");
    if (!change.allowed() || !change.check(fault_of(def))) return change.error();
    Materials& materials = state_->settings.materials;
    if (const MaterialDef old = materials[id]; old.friction == def.friction && old.bounce == def.bounce) return {};
    materials.set(id, def);
    wake_sleepers(state_->bodies);
    return {};
}

template <int D>
MaterialDef World<D>::material(std::uint32_t id) const {
    return state_ ? state_->settings.materials[id] : MaterialDef{};
}

template <int D>
Layer World<D>::layer(std::string_view name) {
    constexpr Layer refused{max_layers};
    const Change<D> change(state_, "layer");
    if (!change.allowed() || !change.require(!name.empty(), "a layer needs a name")) return refused;
    LayerRules& layers = state_->layers;
    if (const Layer known = layers.find(name); layers.has(known)) return known;
    if (!change.require(layers.count() < max_layers, "a world has at most 64 layers, \"default\" included"))
        return refused;
    return layers.add(name);
}

template <int D>
std::string_view World<D>::name(Layer layer) const {
    if (!Question<D>(state_, "name").knows(layer)) return {};
    return state_->layers.name(layer);
}

template <int D>
Result<> World<D>::ignore(Layer a, Layer b, bool ignored) {
    const Change<D> change(state_, "ignore");
    if (!change.allowed() || !change.knows(a) || !change.knows(b)) return change.error();
    WorldState<D>& world = *state_;
    if (world.layers.meet(a.index, b.index) != ignored) return {};
    world.layers.let_meet(a, b, !ignored);
    for (std::uint32_t body = 0; body < world.bodies.slots(); ++body) {
        const Collider<D>& collider = world.collider(body);
        if (collider.set > Set::fixed && ((a | b) & layers_of(collider).all()) != Layers{}) world.bodies.disturb(body);
    }
    return {};
}

template <int D>
Result<> World<D>::ignore(Body a, Body b, bool ignored) {
    const Change<D> change(state_, "ignore");
    if (!change.allowed(a) || !change.knows(b) || !change.require(a != b, "a body cannot ignore itself"))
        return change.error();
    WorldState<D>& world = *state_;
    const PairKey key = pair_key(a.index, b.index);
    if (world.bodies.ignores(key) == ignored) return {};
    world.bodies.ignore(key, ignored);
    for (const std::uint32_t body : {a.index, b.index})
        if (world.collider(body).motion != Motion::fixed) world.bodies.disturb(body);
    return {};
}

template <int D>
bool World<D>::ignores(Layer a, Layer b) const {
    const Question<D> question(state_, "ignores");
    return question.knows(a) && question.knows(b) && !state_->layers.meet(a.index, b.index);
}

template <int D>
bool World<D>::ignores(Body a, Body b) const {
    const Question<D> question(state_, "ignores");
    return question.knows(a) && question.knows(b) && state_->bodies.ignores(pair_key(a.index, b.index));
}

}  // namespace graze
