// What one hit does to two bodies. It keeps their momentum, and never adds to their energy.
#pragma once

#include "world/motion/contact_points.hpp"
#include "world/motion/step_view.hpp"
#include "world/store/inertia.hpp"

namespace graze::detail {

// How two surfaces behave in contact.
struct Surfaces {
    double friction, bounce;
};

template <int D>
GRAZE_INLINE Surfaces surfaces_of(const StoreView<D>& world, std::uint32_t a, const Piece& piece_a, std::uint32_t b,
                                  const Piece& piece_b) {
    const Settings<D>& settings = world.settings;
    const auto surface_of = [&](std::uint32_t body, const Piece& piece) {
        const Dynamics<D>& dynamics = world.dynamics(body);
        if (settings.materials.all().empty()) return Surfaces{widen(dynamics.friction), widen(dynamics.bounce)};
        const MaterialDef own = settings.materials[piece.material];
        return Surfaces{widen(own.friction.value_or(dynamics.friction)), widen(own.bounce.value_or(dynamics.bounce))};
    };
    const Surfaces first = surface_of(a, piece_a), second = surface_of(b, piece_b);
    return {combine(settings.friction_rule, first.friction, second.friction),
            combine(settings.bounce_rule, first.bounce, second.bounce)};
}

// How fast b's surface runs over b, less the same for a, across a normal.
template <int D>
GRAZE_INLINE DVec<D> belt_velocity(const StoreView<D>& world, std::uint32_t a, std::uint32_t b, const DVec<D>& normal) {
    DVec<D> relative{};
    for (const std::uint32_t body : {a, b})
        if (const Vec<D>& own = world.dynamics(body).surface_velocity; own != Vec<D>{}) [[unlikely]]
            relative +=
                flatten(basis_of(world.collider(body).rotation).to_world(widen(own)), normal) * (body == a ? -1 : 1);
    return relative;
}

// Slower hits do not bounce, or a ball would never come to rest: gravity gives it that much in a step.
template <int D>
double least_bouncing_speed(const StepView<D>& world, std::uint32_t a, std::uint32_t b, const DVec<D>& normal);

// A body as a hit sees it. One that cannot be moved has no inverse mass and no inverse inertia.
template <int D>
struct Rigid {
    DVec<D> pivot, velocity;
    DTurn<D> spin;
    double inverse_mass = 0;
    Tensor<D> inverse_inertia{};

    GRAZE_INLINE DVec<D> velocity_at(const DVec<D>& point) const { return velocity + cross(spin, point - pivot); }
    GRAZE_INLINE void apply(const DVec<D>& impulse, const DVec<D>& point) {
        velocity += impulse * inverse_mass;
        spin += times(inverse_inertia, cross(point - pivot, impulse));
    }
};

// A dynamic body at the start of a leg. Its spin is only the part that contacts can change.
template <int D>
Rigid<D> rigid_of(const StepView<D>& world, const Track<D>& track, const Leg<D>& leg);

template <int D>
struct Strike {
    DVec<D> normal;  // from a towards b
    std::span<const DVec<D>> points;
    Surfaces surfaces;
    double least_bouncing_speed;
    DVec<D> belt{};  // see belt_velocity
};

struct Rebound {
    double closing_speed = 0, parting_speed = 0, impulse = 0;
};

template <int D>
Rebound exchange_impulse(Rigid<D>& a, Rigid<D>& b, const Strike<D>& strike);

// Rounding must not leave a spin, since turning bodies are dear to cast. `sweep` is the body's radius times the time
// step.
template <int D>
void add_spin(Leg<D>& leg, const DTurn<D>& spin, double sweep, const Skin& skin) {
    if (length(spin) * sweep > skin.noise() / 64) leg.spin += spin;
}

// The points at which two shapes meet with about this normal, as near as `distance`. `known` is one of them.
template <int D>
struct StruckPoints {
    DVec<D> points[most_points<D>];
    std::size_t count = 0;

    StruckPoints(const ShapeAt<D>& a, const ShapeAt<D>& b, const DVec<D>& normal, const DVec<D>& known, double distance,
                 const Skin& skin);
    explicit StruckPoints(const DVec<D>& only) : points{only}, count(1) {}
    std::span<const DVec<D>> all() const { return {points, count}; }
};

// A finely divided curve takes almost no speed, but a body that skips from chord to chord would lose much. This gives
// `sliding` back what it lost to a glancing hit at `closing_speed`.
template <int D>
DVec<D> rounding_a_curve(const DVec<D>& sliding, double closing_speed) {
    const double speed = length(sliding), whole = std::sqrt(speed * speed + closing_speed * closing_speed);
    return speed > cosines::same_curve * whole ? sliding * (whole / speed - 1) : DVec<D>{};
}

}  // namespace graze::detail
