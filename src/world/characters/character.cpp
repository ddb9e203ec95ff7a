#include "world/characters/character.hpp"

namespace graze::detail {

namespace {

constexpr double default_step_height = 0.3, default_snap = 0.3;  // metres
constexpr double default_strength = 500;                         // newtons

}  // namespace

template <int D>
CharacterSettings<D> settings_of(const Settings<D>& world, const CharacterDef<D>& def) {
    const auto given_or = [&](const std::optional<float>& number, double metric) {
        return number ? widen(*number) : metric * world.unit;
    };
    return {normalize_or(widen(def.up), world.up),    given_or(def.step_height, default_step_height),
            given_or(def.snap, default_snap),         min_ground_up(widen(def.max_slope_degrees)),
            given_or(def.strength, default_strength), def.keep_ground_velocity};
}

template <int D>
Gait<D> gait_of(const StoreView<D>& world, const Character<D>& character) {
    const Collider<D>& collider = world.collider(character.body);
    const CharacterSettings<D>& settings = character.settings;
    return {only_piece(collider.shape, Frame<D>{{}, collider.basis()}),
            settings.up,
            settings.step_height,
            settings.snap,
            settings.min_ground_up,
            world.skin_of(character.body).gap};
}

template <int D>
void adopt_edits(const StoreView<D>& world, Character<D>& character) {
    const Vec<D>& position = world.collider(character.body).position;
    if (narrow(character.stance.position) != position) {
        character.stance = {widen(position)};
        character.ground_velocity = {};
        character.last = {};
        character.trail.clear();
        character.pending_hits.clear();
    }
    character.stance.velocity = widen(world.dynamics(character.body).velocity);
}

template <int D>
void shift_character(const StoreView<D>& world, Character<D>& character, const DVec<D>& offset) {
    const auto shift = [&](Vec<D>& point) { point = narrow(widen(point) + offset); };
    character.stance.position = widen(world.collider(character.body).position);
    for (Surface<D>* surface : {&character.last.ground, &character.last.wall, &character.last.ceiling})
        if (*surface) shift(surface->point);
    for (DVec<D>& point : character.trail) point += offset;
    for (PendingHit<D>& pending : character.pending_hits) shift(pending.hit.point);
}

template <int D>
const char* fault_of(const Character<D>& character) {
    const CharacterSettings<D>& settings = character.settings;
    if (!(is_unit(settings.up) && std::min({settings.step_height, settings.snap, settings.strength}) >= 0 &&
          settings.min_ground_up > 0 && settings.min_ground_up <= 1))
        return "a character's setting is out of range";
    const Stance<D>& stance = character.stance;
    if (!(largest_component(stance.position) <= beyond && largest_component(stance.pace) <= beyond) ||
        (stance.grounded && !is_unit(stance.ground_normal)))
        return "a character's stance is out of range";
    for (const PendingHit<D>& pending : character.pending_hits)
        if (!(pending.hit.b != character.body && pending.hit.time >= 0 &&
              pending.hit.time <= static_cast<double>(character.trail.size()) - 1))
            return "a character's hit is not on its trail";
    return nullptr;
}

template <int D>
const char* Characters<D>::find_fault(const Bodies<D>& bodies) const {
    std::size_t next = 0;
    for (std::uint32_t body = 0; body < bodies.slots(); ++body) {
        if (!bodies.is_alive(body) || bodies.collider(body).motion != Motion::character) continue;
        if (next == all_.size() || all_[next].body != body || bodies_[next] != body) return "a character has no record";
        if (const char* fault = fault_of(all_[next++])) return fault;
    }
    return next == all_.size() && next == bodies_.size() ? nullptr : "a character's record has no body";
}

#define GRAZE_INSTANTIATE(D)                                                               \
    template class Characters<D>;                                                          \
    template CharacterSettings<D> settings_of(const Settings<D>&, const CharacterDef<D>&); \
    template Gait<D> gait_of(const StoreView<D>&, const Character<D>&);                    \
    template void adopt_edits(const StoreView<D>&, Character<D>&);                         \
    template void shift_character(const StoreView<D>&, Character<D>&, const DVec<D>&);     \
    template const char* fault_of(const Character<D>&);
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze::detail
