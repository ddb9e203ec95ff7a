// The controller's view of a world, for the step and for characters driven by hand.
#pragma once

#include "world/characters/plan.hpp"
#include "world/characters/triangle_cache.hpp"
#include "world/motion/trace.hpp"

namespace graze::detail {

// For one chunk of a stage.
template <int D>
struct CharacterSpace : TraceSpace<D> {
    ObstacleScratch<D> obstacles;
    Journey<D> journey{};
    Array<Waypoint<D>> path;
    Array<Fence<D>> fences;
};

// How fast a point of a body moves. Within a step, at the end of the body's track.
template <int D>
DVec<D> velocity_at(const StepView<D>& world, std::uint32_t body, const DVec<D>& point, std::uint32_t part = no_index);

// Whether a character kicks a dynamic body along rather than stepping onto it: it is small, and light enough to lift.
template <int D>
bool is_kickable(const StepView<D>& world, const Character<D>& character, std::uint32_t body) {
    return outer_radius(world.collider(body).shape) < inner_radius(world.collider(character.body).shape) &&
           length(widen(world.settings.gravity)) * widen(world.dynamics(body).mass) < character.settings.strength;
}

// Where a moving character finds the other bodies.
enum class Moment : std::uint8_t {
    between_steps,
    start,            // only the firm ones, before they move
    before_dynamics,  // kinematic bodies at the ends of their tracks, and so are dynamic ones that the solver has moved
    after_dynamics,
};

// Who else a character has to do with, within a step.
template <int D>
struct Company {
    std::span<const std::uint32_t> seen{};  // plans; those characters are where these have left them so far
    std::span<const CharacterPlan<D>> plans{};
    std::span<const Fence<D>> partners{};    // these bodies are no obstacles
    std::span<const std::uint32_t> loads{};  // these go along with it
    std::span<const Fence<D>> walls{};       // these planes are obstacles
    std::uint32_t unseen = no_index;
};

// Offers a character the pieces of the bodies that block it.
template <int D>
struct WorldScenery {
    const StepView<D>& world;
    CharacterSpace<D>& space;
    const Characters<D>& characters;
    const Character<D>& character;
    Moment moment;
    const BoxTree<D>* movers;            // null if none can be in the way
    TriangleCache* triangles = nullptr;  // in 3D
    Company<D> company{};

    void operator()(const Bounds<D>& box, Array<Obstacle<D>>& out) const;
    bool operator()(const Obstacle<D>& obstacle, const Gap<D>& gap) const;

    // Moves the character from `stance`, on a ground of that velocity. The journey is left in the workspace.
    void move(const Intent<D>& intent, const DVec<D>& ground_velocity, Stance<D>& stance) const;

private:
    void add(std::uint32_t body, Frame<D> frame, const Bounds<D>& box, Array<Obstacle<D>>& out) const;
    bool goes_along(std::uint32_t body) const;
};

template <int D>
Hit<D> hit_of(const StepView<D>& world, std::uint32_t body, const Bump<D>& bump);

}  // namespace graze::detail
