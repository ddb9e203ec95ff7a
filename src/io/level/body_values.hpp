// What a thing's properties say of its body: its surface, its mass, its damping and its locks.
#pragma once

#include <array>
#include <optional>

#include "graze/level.hpp"

namespace graze::io {

struct BodyValues {
    using Vector = std::array<float, 3>;

    std::optional<float> friction{}, bounce{}, rolling_resistance{};
    std::optional<Vector> surface_velocity{};
    std::optional<float> mass{}, linear_damping{}, angular_damping{};
    std::optional<bool> lock_rotation{};
    std::optional<std::array<bool, 3>> lock_axes{};
    std::optional<Vector> center_of_mass{}, inertia{};

    /// The values of something inside this.
    BodyValues around(const BodyValues& inner) const;
    /// Only those that count for a body that contacts never move.
    BodyValues of_surface() const { return {friction, bounce, rolling_resistance, surface_velocity}; }

    /// `scale` multiplies every length.
    template <int D>
    void give_to(BodyDef<D>& def, double scale) const;

    bool operator==(const BodyValues&) const = default;
    bool operator<(const BodyValues& other) const;
};

/// A value out of range is taken to mean something else to the game, as a "bounce" of 300 would.
BodyValues body_values_of(const Properties& properties);

}  // namespace graze::io
