// What a world keeps for each of its characters.
#pragma once

#include "character/controller.hpp"
#include "world/motion/step_view.hpp"

namespace graze::detail {

enum class Floating : std::uint8_t { never, always, without_gravity };

// A CharacterDef with its defaults filled in. Whether it is immovable is a flag of its collider.
template <int D>
struct CharacterSettings {
    DVec<D> up;
    double step_height, snap, min_ground_up, strength;
    bool keep_ground_velocity;
    double braking, corner_correction;
    Floating floating;
};

// A hit of a hand-driven character, which the next step reports.
template <int D>
struct PendingHit {
    Hit<D> hit;  // its time counts in points of the trail
    Body other;
};

// In seconds. See Jostle.
struct Patience {
    double stuck = 0;                    // so far
    double meek = 0, stepping_back = 0;  // yet to go
};

template <int D>
struct Character {
    std::uint32_t body;
    CharacterSettings<D> settings;
    Vec<D> walk{};
    bool by_hand = false;
    Stance<D> stance{};         // the body's position and velocity override its own, where a game has changed them
    DVec<D> ground_velocity{};  // at which the last step carried it
    DVec<D> borne_velocity{};   // of its mass on a ground that it can move, but for its own: a landing still counts
    DVec<D> push_velocity{};    // at which something was pushing it along as the last step ended
    DVec<D> walked{};           // the velocity that its walk came to in the last step
    DVec<D> driven_walk{};      // of its last move by hand, with which the next step lets it push
    DVec<D> giving_way{};       // the least velocity at which its next move by hand is to make way for others
    double squeeze = 0;  // how deep it was in what yields as the last step began; a trace, if that only pressed it
    Patience patience{};
    Body crusher{};  // a mover that is passing through it, and meanwhile holds it
    Body load{};     // a dynamic body that it carried in the last step
    CharacterState<D> last{};
    Array<DVec<D>> trail{};  // where it has been driven by hand since the last step
    Array<PendingHit<D>> pending_hits{};

    DVec<D> wish() const { return by_hand ? driven_walk : widen(walk); }
    std::uint32_t crusher_index() const { return crusher ? crusher.index : no_index; }
};

// In order of body.
template <int D>
class Characters {
public:
    std::span<Character<D>> all() { return all_; }
    std::span<const Character<D>> all() const { return all_; }

    // The body must be a character.
    Character<D>& of(std::uint32_t body) { return all_[index_of(body)]; }
    const Character<D>& of(std::uint32_t body) const { return all_[index_of(body)]; }
    std::size_t index_of(std::uint32_t body) const {
        const std::size_t index = place_for(body);
        GRAZE_ASSERT(index < bodies_.size() && bodies_[index] == body);
        return index;
    }

    void add(std::uint32_t body, const CharacterSettings<D>& settings, const Vec<D>& walk) {
        const auto index = static_cast<std::ptrdiff_t>(place_for(body));
        all_.insert(all_.begin() + index, {body, settings, walk});
        bodies_.insert(bodies_.begin() + index, body);
    }
    void remove(std::uint32_t body) {
        const auto index = static_cast<std::ptrdiff_t>(index_of(body));
        all_.erase(all_.begin() + index);
        bodies_.erase(bodies_.begin() + index);
    }

    // Whether the layers of any two meet.
    bool can_meet(const StoreView<D>& world) const;

    // What is wrong with them, or with how they match the bodies, or null.
    const char* find_fault(const Bodies<D>& bodies) const;

private:
    friend struct Saboteur;

    std::size_t place_for(std::uint32_t body) const {
        return static_cast<std::size_t>(std::lower_bound(bodies_.begin(), bodies_.end(), body) - bodies_.begin());
    }

    Array<Character<D>> all_;
    Array<std::uint32_t> bodies_;  // the same, packed for searching
};

template <int D>
CharacterSettings<D> settings_of(const Settings<D>& world, const CharacterDef<D>& def);
template <int D>
Gait<D> gait_of(const StoreView<D>& world, const Character<D>& character);

template <int D>
bool floats(const StoreView<D>& world, const Character<D>& character) {
    const Floating floating = character.settings.floating;
    return floating == Floating::always ||
           (floating == Floating::without_gravity && world.settings.gravity == Vec<D>{});
}
template <int D>
DVec<D> gravity_of(const StoreView<D>& world, const Character<D>& character) {
    if (character.settings.floating == Floating::always || character.crusher) return {};
    return widen(world.settings.gravity) * widen(world.dynamics(character.body).gravity_scale);
}

// Whether one stands on top of another, and does not only lean on its side.
template <int D>
bool rides_on(const StoreView<D>& world, const Character<D>& rider, const Character<D>& mount);

// Whether the game has moved it, if at all, by so little that it goes on as it was: a server's correction, say.
template <int D>
bool is_in_place(const StoreView<D>& world, const Character<D>& character);

// Takes over the position and the velocity that the game has given the body since the last move.
template <int D>
void adopt_edits(const StoreView<D>& world, Character<D>& character);

// For a new origin, once the body has been shifted.
template <int D>
void shift_character(const StoreView<D>& world, Character<D>& character, const DVec<D>& offset);

// What is out of range in a character, or null.
template <int D>
const char* fault_of(const Character<D>& character);

}  // namespace graze::detail
