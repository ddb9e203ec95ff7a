// World's members that concern the world as a whole.
#include "graze/world.hpp"

#include "world/character_move.hpp"
#include "world/checks.hpp"
#include "world/edits.hpp"
#include "world/history.hpp"
#include "world/instantiate.hpp"
#include "world/sets.hpp"

namespace graze {

using namespace detail;

namespace {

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

}  // namespace

template <int D>
World<D>::World(const WorldDef<D>& def) : WorldView<D>(new WorldState<D>(def)) {
    const Change<D> change(state_, "World");
    state_->fault_of_def = fault_of(def);
    if (!change.check(state_->fault_of_def)) return;
    state_->up = normalize_or(widen(def.up), axis_against(widen(def.gravity)));
    state_->unit = widen(def.unit);
    state_->impact_speed = widen(std::min(def.impact_speed.value_or(def.unit), unlimited));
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
    delete state_;
}

template <int D>
const char* World<D>::error() const {
    if (!state_) return "the world was moved from";
    return state_->error.empty() ? nullptr : state_->error.c_str();
}

template <int D>
std::uint32_t World<D>::step_count() const {
    return state_ ? state_->step_number - 1 : 0;
}

template <int D>
WorldStats World<D>::stats() const {
    return state_ ? WorldStats{body_count(), state_->sleepers, state_->step.candidates.size()} : WorldStats{};
}

template <int D>
Vec<D> World<D>::up() const {
    return state_ ? narrow(state_->up) : Vec<D>{};
}

template <int D>
float World<D>::unit() const {
    return state_ ? narrow(state_->unit) : 1;
}

template <int D>
Vec<D> World<D>::gravity() const {
    return state_ ? state_->def.gravity : Vec<D>{};
}

template <int D>
Result<> World<D>::set_gravity(Vec<D> gravity) {
    const Change<D> change(state_, "set_gravity");
    if (!change.allowed() || !change.require(is_finite(gravity), "the gravity is not finite")) return change.error();
    WorldState<D>& world = *state_;
    if (std::exchange(world.def.gravity, gravity) == gravity) return {};
    for (std::uint32_t body = 0; body < world.bodies.slots() && world.sleepers != 0; ++body)
        if (world.collider(body).is_asleep()) detail::wake(world, body);
    return {};
}

template <int D>
Result<> World<D>::shift_origin(Vec<D> origin) {
    const Change<D> change(state_, "shift_origin");
    if (!change.allowed() || !change.require(is_finite(origin), "the origin is not finite")) return change.error();
    WorldState<D>& world = *state_;
    const auto shift = [&](Vec<D>& position) { position = narrow(widen(position) - widen(origin)); };
    forget_moving_boxes(world);
    for (Character<D>& character : world.characters.all) catch_up(world, character);
    for (std::uint32_t body = 0; body < world.bodies.slots(); ++body) {
        world.bodies.touch(body);
        shift(world.collider(body).position);
        if (world.collider(body).motion == Motion::dynamic) shift(world.bodies.dynamics.edit(body).rest_position);
        update_box(world, body);
    }
    for (Target<D>& target : world.targets) shift(target.pose.position);
    for (Character<D>& character : world.characters.all) shift_character(world, character, -widen(origin));
    world.pairs.shift(-widen(origin));
    world.origin += widen(origin);
    if (world.history) world.history->shift(-widen(origin));
    return {};
}

template <int D>
Layer World<D>::layer(std::string_view name) {
    constexpr Layer refused{max_layers};
    const Change<D> change(state_, "layer");
    if (!change.allowed() || !change.require(!name.empty(), "a layer needs a name")) return refused;
    Rules& rules = state_->rules;
    for (int index = 0; index < rules.layer_count; ++index)
        if (rules.layer_names[index] == name) return {static_cast<std::uint8_t>(index)};
    if (!change.require(rules.layer_count < max_layers, "a world has at most 64 layers, \"default\" included"))
        return refused;
    rules.layer_names[rules.layer_count] = name;
    return {static_cast<std::uint8_t>(rules.layer_count++)};
}

template <int D>
std::string_view World<D>::name(Layer layer) const {
    if (!Question<D>(state_, "name").knows(layer)) return {};
    return state_->rules.layer_names[layer.index];
}

template <int D>
Result<> World<D>::ignore(Layer a, Layer b, bool ignored) {
    const Change<D> change(state_, "ignore");
    if (!change.allowed() || !change.knows(a) || !change.knows(b)) return change.error();
    WorldState<D>& world = *state_;
    if (world.rules.layers_meet(a.index, b.index) != ignored) return {};
    world.rules.matrix[a.index] ^= Layers(b).bits;
    if (a != b) world.rules.matrix[b.index] ^= Layers(a).bits;
    for (std::uint32_t body = 0; body < world.bodies.slots(); ++body) {
        const Collider<D>& collider = world.collider(body);
        if (collider.set > Set::fixed && (a | b).contains({collider.layer})) mark_edited(world, body);
    }
    return {};
}

template <int D>
Result<> World<D>::ignore(Body a, Body b, bool ignored) {
    const Change<D> change(state_, "ignore");
    if (!change.allowed(a) || !change.knows(b) || !change.require(a != b, "a body cannot ignore itself"))
        return change.error();
    WorldState<D>& world = *state_;
    std::vector<PairKey>& keys = world.rules.ignored_pairs;
    const PairKey key = pair_key(a.index, b.index);
    if (world.rules.ignores(key) == ignored) return {};
    if (ignored)
        keys.insert(std::lower_bound(keys.begin(), keys.end(), key), key);
    else
        stop_ignoring(world, [&](PairKey other) { return other == key; });
    for (const std::uint32_t body : {a.index, b.index}) {
        world.bodies.touch(body);
        if (ignored) world.collider(body).ignores_some = true;
        if (world.collider(body).motion != Motion::fixed) mark_edited(world, body);
    }
    return {};
}

template <int D>
bool World<D>::ignores(Layer a, Layer b) const {
    const Question<D> question(state_, "ignores");
    return question.knows(a) && question.knows(b) && !state_->rules.layers_meet(a.index, b.index);
}

template <int D>
bool World<D>::ignores(Body a, Body b) const {
    const Question<D> question(state_, "ignores");
    return question.knows(a) && question.knows(b) && state_->rules.ignores(pair_key(a.index, b.index));
}

GRAZE_INSTANTIATE_WORLD

}  // namespace graze
