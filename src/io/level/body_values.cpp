#include "io/level/body_values.hpp"

#include <algorithm>
#include <tuple>

#include "io/level/spelling.hpp"
#include "io/text/text.hpp"
#include "math/vector.hpp"

namespace graze::io {
namespace {

using Vector = BodyValues::Vector;

auto members_of(auto& values) {
    auto& [friction, bounce, rolling_resistance, surface_velocity, mass, linear_damping, angular_damping, lock_rotation,
           lock_axes, center_of_mass, inertia] = values;
    return std::tie(friction, bounce, rolling_resistance, surface_velocity, mass, linear_damping, angular_damping,
                    lock_rotation, lock_axes, center_of_mass, inertia);
}

std::optional<float> number_within(const Properties& properties, std::string_view name, double least, double most) {
    const Property* property = properties.find(name);
    if (!property || !std::holds_alternative<double>(property->value)) return std::nullopt;
    const float number = properties.number(name);
    return number >= least && number <= most ? std::optional(number) : std::nullopt;
}

/// Editors have no vectors, so it is a list, a nested value with x, y and z, or numbers named `name_x` and so on.
std::optional<Vector> vector_within(const Properties& properties, std::string_view name, double least, double most) {
    constexpr std::string_view endings[3][3] = {{"[0]", ".x", "_x"}, {"[1]", ".y", "_y"}, {"[2]", ".z", "_z"}};
    std::optional<Vector> vector;
    for (const Property& property : properties.all) {
        if (!property.name.starts_with(name)) continue;
        const std::string_view ending = std::string_view(property.name).substr(name.size());
        for (int axis = 0; axis < 3; ++axis) {
            if (std::count(std::begin(endings[axis]), std::end(endings[axis]), ending) == 0) continue;
            const std::optional<float> number = number_within(properties, property.name, least, most);
            if (!number) return std::nullopt;
            if (!vector) vector = Vector{};
            (*vector)[axis] = *number;
        }
    }
    return vector;
}

std::optional<Vector> inertia_of(const Properties& properties) {
    constexpr double least = 1e-12, most = 1e24;
    if (const auto all = number_within(properties, "inertia", least, most)) return Vector{*all, *all, *all};
    const std::optional<Vector> each = vector_within(properties, "inertia", least, most);
    return each && std::count(each->begin(), each->end(), 0.0f) == 0 ? each : std::nullopt;
}

/// The letters of one text, or of a list of them.
std::optional<std::array<bool, 3>> locked_axes_of(const Properties& properties) {
    std::optional<std::array<bool, 3>> axes;
    for (const Property& property : properties.all) {
        if (property.name != "lock_axes" && !property.name.starts_with("lock_axes[")) continue;
        const std::string letters = ascii_lower(spell(property.value));
        if (letters.find_first_not_of("xyz, ") != std::string::npos) return std::nullopt;
        if (!axes) axes = std::array<bool, 3>{};
        for (int axis = 0; axis < 3; ++axis) (*axes)[axis] |= letters.find("xyz"[axis]) != std::string::npos;
    }
    return axes;
}

template <int D>
Vec<D> scaled(const Vector& vector, double scale) {
    return detail::narrow(detail::per_axis<D>([&](int axis) { return vector[axis] * scale; }));
}

}  // namespace

BodyValues BodyValues::around(const BodyValues& inner) const {
    BodyValues both = inner;
    const auto inherit = [&](auto&... own) {
        std::apply([&](const auto&... outer) { ((own = own ? own : outer), ...); }, members_of(*this));
    };
    std::apply(inherit, members_of(both));
    return both;
}

bool BodyValues::operator<(const BodyValues& other) const {
    return members_of(*this) < members_of(other);
}

template <int D>
void BodyValues::give_to(BodyDef<D>& def, double scale) const {
    def.friction = friction.value_or(def.friction);
    def.bounce = bounce.value_or(def.bounce);
    def.rolling_resistance = rolling_resistance.value_or(def.rolling_resistance);
    def.mass = mass.value_or(def.mass);
    def.linear_damping = linear_damping.value_or(def.linear_damping);
    def.angular_damping = angular_damping.value_or(def.angular_damping);
    def.lock_rotation = lock_rotation.value_or(def.lock_rotation);
    if (surface_velocity) def.surface_velocity = scaled<D>(*surface_velocity, scale);
    if (center_of_mass) def.center_of_mass = scaled<D>(*center_of_mass, scale);
    if constexpr (D == 2) {
        if (inertia) def.inertia = scaled<3>(*inertia, scale * scale).z;
    } else {
        if (inertia) def.inertia = scaled<3>(*inertia, scale * scale);
        if (lock_axes) def.lock_axes = {(*lock_axes)[0], (*lock_axes)[1], (*lock_axes)[2]};
    }
}

template void BodyValues::give_to(BodyDef2&, double) const;
template void BodyValues::give_to(BodyDef3&, double) const;

BodyValues body_values_of(const Properties& properties) {
    const Property* lock = properties.find("lock_rotation");
    return {.friction = number_within(properties, "friction", 0, 100),
            .bounce = number_within(properties, "bounce", 0, 1),
            .rolling_resistance = number_within(properties, "rolling_resistance", 0, 100),
            .surface_velocity = vector_within(properties, "surface_velocity", -1e9, 1e9),
            .mass = number_within(properties, "mass", 1e-9, 1e12),
            .linear_damping = number_within(properties, "linear_damping", 0, 1e6),
            .angular_damping = number_within(properties, "angular_damping", 0, 1e6),
            .lock_rotation = lock ? truth_of(lock->value) : std::nullopt,
            .lock_axes = locked_axes_of(properties),
            .center_of_mass = vector_within(properties, "center_of_mass", -1e9, 1e9),
            .inertia = inertia_of(properties)};
}

}  // namespace graze::io
