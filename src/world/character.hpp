// What a world keeps for each of its characters.
#pragma once

#include "character/controller.hpp"
#include "tree/box_tree.hpp"
#include "world/character_patch.hpp"
#include "world/track.hpp"

namespace graze::detail {

// A CharacterDef with its defaults filled in.
template <int D>
struct CharacterSettings {
    DVec<D> up;
    double step_height, snap, min_ground_up, strength;
    bool keep_ground_velocity;
};

// A hit of a hand-driven character, which the next step reports.
template <int D>
struct PendingHit {
    Hit<D> hit;  // its time counts in points of the trail
    Body other;
};

template <int D>
struct Character {
    std::uint32_t body;
    CharacterSettings<D> settings;
    Vec<D> walk{};
    bool by_hand = false;
    Stance<D> stance{};         // the body's position and velocity override its own, where a game has changed them
    DVec<D> ground_velocity{};  // at which the last step carried it
    CharacterState<D> last{};
    std::vector<DVec<D>> trail{};  // where it has been driven by hand since the last step
    std::vector<PendingHit<D>> pending_hits{};
};

// In order of body.
template <int D>
class Characters {
public:
    std::vector<Character<D>> all;

    // The body must be a character.
    Character<D>& of(std::uint32_t body) { return all[index_of(body)]; }
    const Character<D>& of(std::uint32_t body) const { return all[index_of(body)]; }

    void add(std::uint32_t body, const CharacterSettings<D>& settings, const Vec<D>& walk) {
        const auto index = static_cast<std::ptrdiff_t>(index_of(body));
        all.insert(all.begin() + index, {body, settings, walk});
        bodies_.insert(bodies_.begin() + index, body);
    }
    void remove(std::uint32_t body) {
        const auto index = static_cast<std::ptrdiff_t>(index_of(body));
        all.erase(all.begin() + index);
        bodies_.erase(bodies_.begin() + index);
    }

    std::size_t index_of(std::uint32_t body) const {
        return static_cast<std::size_t>(std::lower_bound(bodies_.begin(), bodies_.end(), body) - bodies_.begin());
    }

private:
    std::vector<std::uint32_t> bodies_;
};

// One character's share of a step. The character itself holds where carrying left it, until the step ends.
template <int D>
struct CharacterPlan {
    DVec<D> walk;
    Stance<D> end;
    CharacterState<D> result;
    Aabb<D> reach;        // around wherever its walk can take it
    std::uint32_t group;  // the first of the characters that it can reach, directly or through others
    std::uint32_t first_carry_leg, carry_leg_count;
    std::uint32_t first_hit, hit_count;  // of its walk, in Tracks::hits
    bool walks, flown, crushed;
    bool met_dynamic, only_ground;
};

// A character leans on a dynamic body.
template <int D>
struct Shove {
    std::uint32_t body;
    DVec<D> direction;
    double speed;  // that it wants the body to have
    double most_impulse;
};

template <int D>
struct CharacterScratch {
    std::vector<CharacterPlan<D>> plans;  // one for each character
    std::vector<Patch> patches;           // the same, in 3D; they outlast the step, but change no result
    std::vector<Leg<D>> carry_legs;
    std::vector<std::uint32_t> order;  // of plans, by group
    std::vector<Shove<D>> shoves;
    BoxTree<D> reaches{BoxTree<D>::Use::moving};  // of plans; empty if no two characters' layers meet
    bool any_other_mover = false;
};

// For one chunk of a stage.
template <int D>
struct CharacterWorkspace {
    ObstacleScratch<D> obstacles;
    Journey<D> journey{};
    std::vector<Waypoint<D>> path;
};

}  // namespace graze::detail
