// What a character touches as a step begins, or is about to, in the terms of its stand-in.
//
// The controller decides how a character treats slopes and steps, so a stand-in on the ground sees a simpler world:
// all ground is level, all walls are upright, and what can be climbed is not there.
#pragma once

#include "world/characters/scenery.hpp"
#include "world/dynamics/stand_ins.hpp"

namespace graze::detail {

enum class Role : std::uint8_t {
    ground,  // it grips this with its strength
    head,    // this lies on it, with friction
    side,
    push,  // its walk presses on this, from its ground
};

template <int D>
struct Touching {
    std::uint32_t plan;
    std::uint32_t self, other;  // bodies; a push from a dynamic ground has that as its self
    Role role;
    DVec<D> normal;         // towards the other
    ContactPatch<D> patch;  // a push has one point, and after that the one where the two touch
    Piece piece;
    DVec<D> surface{};  // the velocity of its surface, over that of its self
    DVec<D> other_surface{};
    double friction = 0, bounce = 0;
    double closing_speed = 0;
    bool was_pressed = false;

    double distance() const { return patch.points[0].distance; }
};

template <int D>
bool is_of_same_pair(const Touching<D>& a, const Touching<D>& b) {
    return a.plan == b.plan && a.other == b.other;
}

template <int D>
struct TouchSpace : CharacterSpace<D> {
    Array<Touching<D>> touches;
    Array<std::uint32_t> near;

    void clear() {
        CharacterSpace<D>::clear();
        reuse(touches, near);
    }
};

// Appends to the touches of a workspace.
template <int D>
class TouchFinder {
public:
    TouchFinder(const StepView<D>& world, const Characters<D>& characters, std::span<const CharacterPlan<D>> plans,
                std::uint32_t index, TouchSpace<D>& space);

    // Of its stand-in, and what gravity adds to it in the step.
    const DVec<D>& velocity() const { return velocity_; }
    DVec<D> fall() const;

    // With the dynamic bodies that are awake. `movers` holds the paths of all movers.
    void find_dynamic(const BoxTree<D>& movers);
    // With what else holds it. Its ground is among those, unless `has_ground`.
    void find_firm(const BoxTree<D>& movers, bool has_ground);
    // With another character, however far off.
    Touching<D> with_character(const TouchFinder& other) const;

private:
    bool is_level_with_feet(const Convex<D>& piece) const;
    Role role_of(std::uint32_t body, const Gap<D>& gap) const;
    Touching<D> touch(std::uint32_t body, const Piece& piece, const Gap<D>& gap, Role role) const;
    DVec<D> surface_for(Role role, const DVec<D>& normal) const;
    void meet(std::uint32_t body);
    bool would_climb(std::uint32_t body, const Convex<D>& piece, const Gap<D>& gap);
    void push(std::uint32_t body, const Convex<D>& piece, const Gap<D>& gap);

    const StepView<D>& world_;
    const Characters<D>& characters_;
    std::span<const CharacterPlan<D>> plans_;
    std::uint32_t index_;
    const Character<D>& character_;
    const CharacterPlan<D>& plan_;
    TouchSpace<D>& space_;
    Gait<D> gait_;
    Skin skin_;
    Convex<D> shape_;  // as the step begins
    bool stands_;      // on the ground, for all of the step
    bool is_immovable_;
    DVec<D> walk_, velocity_;
};

// Whether a character stays on its ground as the step begins.
template <int D>
bool stays_grounded(const StepView<D>& world, const Character<D>& character, const Gait<D>& gait) {
    return character.stance.grounded && !gait.floats &&
           !takes_off(gait, character.stance, gravity_of(world, character), world.dt);
}

}  // namespace graze::detail
