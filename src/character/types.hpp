// What the controller is told, what it remembers and what it reports.
#pragma once

#include <cstdint>
#include <optional>

#include "base/function_ref.hpp"
#include "base/memory.hpp"
#include "convex/gap.hpp"
#include "graze/body.hpp"

namespace graze::detail {

// A convex piece that stands still while one character moves.
template <int D>
struct Obstacle {
    Convex<D> convex;
    std::uint32_t body;
    Motion motion;
    bool vetoable;           // Scenery::allows has the last word on it
    DVec<D> velocity;        // of its body, near the character
    DVec<D> one_way_up;      // a unit vector, or zero if it is solid from all sides
    bool is_kicked = false;  // it is small and giving way, and so nothing to climb
};

// Whether a character that overlaps it has to get out at once. Other overlaps are undone by both bodies, over time.
inline bool is_firm(Motion motion) {
    return motion == Motion::fixed || motion == Motion::kinematic;
}

// The order in which ties are broken.
template <int D>
bool comes_before(const Obstacle<D>& a, const Obstacle<D>& b) {
    return a.body != b.body ? a.body < b.body : comes_before(a.convex, b.convex);
}

// Where obstacles come from.
template <int D>
struct Scenery {
    // Appends at least those that meet a box, each once, in any order.
    FunctionRef<void(const Bounds<D>&, Array<Obstacle<D>>&)> gather;
    // Whether a vetoable one is solid at this contact, in which the character is `a`.
    FunctionRef<bool(const Obstacle<D>&, const Gap<D>&)> allows;
};

// How a character is built, and how it walks.
template <int D>
struct Gait {
    Convex<D> shape;  // turned as it stands, with its position at the origin
    DVec<D> up;       // unit
    double step_height;
    double snap;
    double min_ground_up;  // the least dot(normal, up) of walkable ground; above 0
    double gap;            // the distance at which it rests; every tolerance is a multiple of this
    double braking = 0;
    double corner_correction = 0;
    bool floats = false;

    // Changes of height this small are left out, so that rounding cannot stir a character at rest.
    double trifle() const { return gap / 64; }
};

// All that one move leaves for the next.
template <int D>
struct Stance {
    DVec<D> position{};       // in doubles, so that a slow walk far from the origin is not rounded away
    DVec<D> velocity{};       // its own
    DVec<D> drift{};          // the part of that which a moving ground gave it
    DVec<D> pace{};           // its walk, less what walls took from it
    DVec<D> ground_normal{};  // the plane that the next walk starts along
    double footing = 0;       // how far above its position lies the level that steps are measured from
    bool grounded = false;
    bool placed = true;     // it was put here, and has yet to feel for the ground
    bool dropping = false;  // it is to fall through the one-way platform under it
};

// A place where the character meets an obstacle.
template <int D>
struct Bump {
    std::uint32_t body;
    Motion motion;
    bool blocks;  // in a Journey: the character was turned aside by it, and did not step or walk onto it
    Piece piece;
    DVec<D> point;     // on the obstacle
    DVec<D> normal;    // towards the character
    DVec<D> velocity;  // the obstacle's
    double distance;
    double fraction;  // of the sweep that found it; in a Journey, of the whole move
    double speed;     // of approach, in a Journey; leaning on a wall has none
    bool is_kicked = false;
};

template <int D>
struct Waypoint {
    DVec<D> position;
    double fraction;
};

// What happened in one move.
template <int D>
struct Journey {
    Array<Waypoint<D>> path;  // from fraction 0 to 1; two points share a fraction where it was freed or snapped
    Array<Bump<D>> bumps;     // in order of time
    Bump<D> ground;           // only if it ends grounded
    DVec<D> tread;            // the same: the normal of its surface, where it is touched at an edge
    std::optional<Bump<D>> beside, steep;  // touched at the end
    DVec<D> landing_velocity;              // its own, just before it last landed
    double stepped;
    bool only_ground;  // it ends grounded, and touches nothing that faces another way
    bool landed;
    bool left_ground;
    bool crushed;  // it could not get out of a kinematic body

    // Starts anew, with nothing happened.
    void start_at(const DVec<D>& position) {
        path.assign(1, {position, 0});
        bumps.clear();
        beside = steep = std::nullopt;
        stepped = 0;
        only_ground = landed = left_ground = crushed = false;
    }
};

}  // namespace graze::detail
