#include "world/characters/character.hpp"

#include "convex/gap.hpp"

namespace graze::detail {

namespace {

constexpr double default_step_height = 0.3, default_snap = 0.3;  // metres
constexpr double default_strength = 500;                         // newtons
constexpr double default_braking = 30;                           // metres a second, each second
constexpr double small_shift = 0.3, small_lift = 0.05;           // metres

}  // namespace

template <int D>
CharacterSettings<D> settings_of(const Settings<D>& world, const CharacterDef<D>& def) {
    const auto given_or = [&](const std::optional<float>& number, double metric) {
        return number ? widen(*number) : metric * world.unit;
    };
    const bool has_up = world.has_up || def.up != Vec<D>{};
    const Floating floating = def.floating.value_or(false) ? Floating::always
                              : def.floating || has_up     ? Floating::never
                                                           : Floating::without_gravity;
    return {normalize_or(widen(def.up), world.up),
            given_or(def.step_height, default_step_height),
            given_or(def.snap, default_snap),
            min_ground_up(widen(def.max_slope_degrees)),
            given_or(def.strength, default_strength),
            def.keep_ground_velocity,
            given_or(def.braking, default_braking),
            widen(def.corner_correction),
            floating};
}

template <int D>
Gait<D> gait_of(const StoreView<D>& world, const Character<D>& character) {
    const Collider<D>& collider = world.collider(character.body);
    const CharacterSettings<D>& settings = character.settings;
    return {inset(only_piece(collider.shape, Frame<D>{{}, collider.basis()}), world.inset_depth(character.body)),
            settings.up,
            settings.step_height,
            settings.snap,
            settings.min_ground_up,
            world.skin_of(character.body).gap,
            settings.braking,
            settings.corner_correction,
            floats(world, character)};
}

template <int D>
bool rides_on(const StoreView<D>& world, const Character<D>& rider, const Character<D>& mount) {
    if (!rider.stance.grounded || rider.last.ground.body != world.bodies.handle(mount.body)) return false;
    const Collider<D>& below = world.collider(mount.body);
    const Collider<D>& above = world.collider(rider.body);
    const DVec<D> place = mount.trail.empty() ? widen(below.position) : mount.trail.front();
    Gap<D> gap;
    find_gap(only_piece(below.shape, Frame<D>{place, below.basis()}),
             only_piece(world.inset_shape(rider.body), above.frame()), infinity, gap);
    return dot(gap.normal, rider.settings.up) > 1 - cosines::same_quarter;
}

template <int D>
bool is_in_place(const StoreView<D>& world, const Character<D>& character) {
    const Stance<D>& stance = character.stance;
    const Vec<D>& position = world.collider(character.body).position;
    if (narrow(stance.position) == position) return true;
    const DVec<D> shift = (widen(position) - stance.position) / world.settings.unit;
    return length(shift) <= small_shift &&
           (!stance.grounded || std::abs(dot(shift, stance.ground_normal)) <= small_lift);
}

template <int D>
void adopt_edits(const StoreView<D>& world, Character<D>& character) {
    const Collider<D>& collider = world.collider(character.body);
    Stance<D>& stance = character.stance;
    if (narrow(stance.position) != collider.position) {
        if (is_in_place(world, character)) {
            character.last.ground.point =
                narrow(widen(character.last.ground.point) + widen(collider.position) - stance.position);
            stance.position = widen(collider.position);
            stance.placed = true;
        } else {
            character = {
                character.body, character.settings, character.walk, character.by_hand, {widen(collider.position)}};
        }
        character.trail.clear();
        character.pending_hits.clear();
    }
    stance.velocity = widen(world.dynamics(character.body).velocity);
    if (!character.crusher) return;
    const auto still_crushes = [&](const Collider<D>& crusher) {
        return crusher.motion == Motion::kinematic && world.responds(character.body, character.crusher.index) &&
               shapes_within<D>({world.inset_shape(character.body), collider.frame()}, {crusher.shape, crusher.frame()},
                                0);
    };
    if (world.bodies.contains(character.crusher) && still_crushes(world.collider(character.crusher.index)))
        stance.velocity = {};
    else
        character.crusher = {}, stance.placed = true;
}

template <int D>
void shift_character(const StoreView<D>& world, Character<D>& character, const DVec<D>& offset) {
    const auto shift = [&](Vec<D>& point) { point = narrow(widen(point) + offset); };
    character.stance.position = widen(world.collider(character.body).position);
    CharacterState<D>& last = character.last;
    for (Surface<D>* surface : {&last.ground, &last.wall, &last.ceiling, &last.beside, &last.steep, &last.pushed})
        if (*surface) shift(surface->point);
    for (DVec<D>& point : character.trail) point += offset;
    for (PendingHit<D>& pending : character.pending_hits) shift(pending.hit.point);
}

template <int D>
const char* fault_of(const Character<D>& character) {
    const CharacterSettings<D>& settings = character.settings;
    if (!(is_unit(settings.up) &&
          std::min({settings.step_height, settings.snap, settings.strength, settings.braking,
                    settings.corner_correction}) >= 0 &&
          settings.floating <= Floating::without_gravity && settings.min_ground_up > 0 && settings.min_ground_up <= 1))
        return "a character's setting is out of range";
    const Stance<D>& stance = character.stance;
    if (!(largest_component(stance.position) <= beyond && largest_component(stance.pace) <= beyond) ||
        (stance.grounded && !is_unit(stance.ground_normal)))
        return "a character's stance is out of range";
    for (const DVec<D>& velocity : {stance.drift, character.borne_velocity, character.push_velocity, character.walked,
                                    character.driven_walk, character.giving_way})
        if (!(largest_component(velocity) <= beyond)) return "a character's velocity is out of range";
    for (const double seconds : {character.patience.stuck, character.patience.meek, character.patience.stepping_back})
        if (!(seconds >= 0 && seconds <= beyond)) return "a character's time in a crowd is out of range";
    for (const PendingHit<D>& pending : character.pending_hits)
        if (!(pending.hit.b != character.body && pending.hit.time >= 0 &&
              pending.hit.time <= static_cast<double>(character.trail.size()) - 1))
            return "a character's hit is not on its trail";
    return nullptr;
}

template <int D>
bool Characters<D>::can_meet(const StoreView<D>& world) const {
    std::uint64_t used = 0, met = 0;
    for (const std::uint32_t body : bodies_) {
        used |= std::uint64_t{1} << world.collider(body).layer;
        met |= world.layers_met_by(body);
    }
    return bodies_.size() > 1 && (used & met) != 0;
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
    template bool rides_on(const StoreView<D>&, const Character<D>&, const Character<D>&); \
    template bool is_in_place(const StoreView<D>&, const Character<D>&);                   \
    template void adopt_edits(const StoreView<D>&, Character<D>&);                         \
    template void shift_character(const StoreView<D>&, Character<D>&, const DVec<D>&);     \
    template const char* fault_of(const Character<D>&);
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze::detail
