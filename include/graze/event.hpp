// What a step reports.
#pragma once

#include <cstdint>

#include "graze/body.hpp"

namespace graze {

/// Events are per pair of bodies, and every enter gets exactly one exit.
enum class Event : std::uint8_t {
    trigger_enter,    ///< `b` entered the trigger `a`.
    trigger_exit,     ///< `b` left the trigger `a`.
    collision_enter,  ///< Two solids began to touch.
    collision_exit,   ///< Two solids parted.
    impact,           ///< Two solids hit faster than the world's `impact_speed`, whether or not they already touched.
    crushed,          ///< The kinematic body `b` began to leave `a` no room.
};

/// Something that happened to two bodies in a step.
template <int D>
struct WorldEvent {
    Event kind{};
    float fraction = 0;  ///< When it happened, as a share of the step.
    Body a{}, b{};       ///< Stale if the body has been removed; the user data is still right.
    std::uint64_t user_a = 0, user_b = 0;

    // For trigger_enter, collision_enter and impact.
    Vec<D> point{};
    Vec<D> normal{};  ///< From a towards b.
    float speed = 0;  ///< Of approach, along the normal.
    Piece piece_a{}, piece_b{};
    float impulse = 0;  ///< Along the normal. It is 0 unless one of the two is dynamic.

    /// Whether `body` is one of the two.
    bool involves(Body body) const { return a == body || b == body; }
    /// The one of the two that is not `body`.
    Body other(Body body) const { return a == body ? b : a; }
    /// The same event with `body` as `a`, since either of two solids may come first. No answer if it is not involved.
    Result<WorldEvent> seen_from(Body body) const {
        if (a == body) return *this;
        if (b != body) return {};
        return WorldEvent{kind, fraction, b, a, user_b, user_a, point, -normal, speed, piece_b, piece_a, impulse};
    }
};
using WorldEvent2 = WorldEvent<2>;
using WorldEvent3 = WorldEvent<3>;

}  // namespace graze
