// Vectors of doubles. Inputs, bodies' poses and answers are floats; the geometry between them is worked in doubles and
// in world coordinates, which keeps a millimetre's detail on a kilometre's scale at about the same scalar cost.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <type_traits>

#include "base/min_max.hpp"
#include "graze/math.hpp"

namespace graze::detail {

inline constexpr double infinity = std::numeric_limits<double>::infinity();
inline constexpr double pi = 3.14159265358979323846;

// Not initialised unless braces are given, so that large scratch arrays cost nothing.
template <int D>
struct DVec {
    double v[D];

    GRAZE_INLINE constexpr double& operator[](int axis) { return v[axis]; }
    GRAZE_INLINE constexpr double operator[](int axis) const { return v[axis]; }
};
using DVec2 = DVec<2>;
using DVec3 = DVec<3>;

// The vector whose component on each axis is `component(axis)`.
template <int D, class F>
GRAZE_INLINE constexpr DVec<D> per_axis(F component) {
    if constexpr (D == 2)
        return {component(0), component(1)};
    else
        return {component(0), component(1), component(2)};
}

template <int D>
GRAZE_INLINE constexpr DVec<D> splat(double value) {
    return per_axis<D>([&](int) { return value; });
}

template <int D>
GRAZE_INLINE constexpr DVec<D> unit_axis(int axis) {
    return per_axis<D>([&](int i) { return i == axis ? 1.0 : 0.0; });
}

template <int D>
GRAZE_INLINE constexpr DVec<D> widen(const Vec<D>& a) {
    return per_axis<D>([&](int i) { return static_cast<double>(a[i]); });
}
GRAZE_INLINE constexpr double widen(float a) {
    return static_cast<double>(a);
}

// Saturates, so that no answer is infinite. Left to itself, GCC 12 takes a pair that is narrowed and widened again for
// the pair that it was.
GRAZE_INLINE constexpr float narrow(double a) {
    return opaque(static_cast<float>(min_of(max_of(a, -widen(unlimited)), widen(unlimited))));
}
template <int D>
GRAZE_INLINE constexpr Vec<D> narrow(const DVec<D>& a) {
    if constexpr (D == 2)
        return {narrow(a[0]), narrow(a[1])};
    else
        return {narrow(a[0]), narrow(a[1]), narrow(a[2])};
}

template <int D>
GRAZE_INLINE constexpr DVec<D> operator+(const DVec<D>& a, const DVec<D>& b) {
    return per_axis<D>([&](int i) { return a[i] + b[i]; });
}
template <int D>
GRAZE_INLINE constexpr DVec<D> operator-(const DVec<D>& a, const DVec<D>& b) {
    return per_axis<D>([&](int i) { return a[i] - b[i]; });
}
template <int D>
GRAZE_INLINE constexpr DVec<D> operator-(const DVec<D>& a) {
    return per_axis<D>([&](int i) { return -a[i]; });
}
template <int D>
GRAZE_INLINE constexpr DVec<D> operator*(const DVec<D>& a, double s) {
    return per_axis<D>([&](int i) { return a[i] * s; });
}
template <int D>
GRAZE_INLINE constexpr DVec<D> operator*(double s, const DVec<D>& a) {
    return a * s;
}
template <int D>
GRAZE_INLINE constexpr DVec<D> operator/(const DVec<D>& a, double s) {
    return per_axis<D>([&](int i) { return a[i] / s; });
}
template <int D>
GRAZE_INLINE constexpr DVec<D>& operator+=(DVec<D>& a, const DVec<D>& b) {
    return a = a + b;
}
template <int D>
GRAZE_INLINE constexpr DVec<D>& operator-=(DVec<D>& a, const DVec<D>& b) {
    return a = a - b;
}
template <int D>
GRAZE_INLINE constexpr bool operator==(const DVec<D>& a, const DVec<D>& b) {
    return a[0] == b[0] && a[1] == b[1] && a[D - 1] == b[D - 1];
}

template <int D>
GRAZE_INLINE constexpr DVec<D> multiply(const DVec<D>& a, const DVec<D>& b) {
    return per_axis<D>([&](int i) { return a[i] * b[i]; });
}
template <int D>
GRAZE_INLINE constexpr DVec<D> lowest(const DVec<D>& a, const DVec<D>& b) {
    return per_axis<D>([&](int i) { return b[i] < a[i] ? b[i] : a[i]; });
}
template <int D>
GRAZE_INLINE constexpr DVec<D> highest(const DVec<D>& a, const DVec<D>& b) {
    return per_axis<D>([&](int i) { return a[i] < b[i] ? b[i] : a[i]; });
}
template <int D>
GRAZE_INLINE DVec<D> absolute(const DVec<D>& a) {
    return per_axis<D>([&](int i) { return std::abs(a[i]); });
}
template <int D>
GRAZE_INLINE double largest_component(const DVec<D>& a) {
    return max_of(max_of(std::abs(a[0]), std::abs(a[1])), std::abs(a[D - 1]));
}

template <int D>
GRAZE_INLINE constexpr double dot(const DVec<D>& a, const DVec<D>& b) {
    if constexpr (D == 2)
        return a[0] * b[0] + a[1] * b[1];
    else
        return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}
GRAZE_INLINE constexpr double cross(const DVec2& a, const DVec2& b) {
    return a[0] * b[1] - a[1] * b[0];
}
GRAZE_INLINE constexpr DVec3 cross(const DVec3& a, const DVec3& b) {
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}
// The velocity of the point at `arm` from the centre of a turn, as the 3D cross product gives it.
GRAZE_INLINE constexpr DVec2 cross(double turn, const DVec2& arm) {
    return {-turn * arm[1], turn * arm[0]};
}

template <int D>
GRAZE_INLINE constexpr double length_squared(const DVec<D>& a) {
    return dot(a, a);
}
template <int D>
GRAZE_INLINE double length(const DVec<D>& a) {
    return std::sqrt(dot(a, a));
}
// So that a turn has a length in either dimension.
GRAZE_INLINE double length(double a) {
    return std::abs(a);
}

template <int D>
GRAZE_INLINE constexpr bool is_zero(const DVec<D>& a) {
    return a == DVec<D>{};
}
GRAZE_INLINE constexpr bool is_zero(double a) {
    return a == 0;
}

// For assertions. It allows for what is worked out from a snapshot's directions, which may be off by a thousandth.
template <int D>
GRAZE_INLINE bool has_unit_length(const DVec<D>& a) {
    return std::abs(dot(a, a) - 1) < 0.01;
}
// For what comes from the normal of a gap, which may be zero if a piece is larger than floats reach.
template <int D>
GRAZE_INLINE bool is_unit_or_zero(const DVec<D>& a) {
    return has_unit_length(a) || is_zero(a);
}

// `a` at unit length, or `fallback` if it has no direction.
template <int D>
GRAZE_INLINE DVec<D> normalize_or(const DVec<D>& a, const DVec<D>& fallback) {
    const double squared = dot(a, a);
    return squared > 1e-290 ? a / std::sqrt(squared) : fallback;
}

// `a` without its part along the unit vector `normal`.
template <int D>
GRAZE_INLINE constexpr DVec<D> flatten(const DVec<D>& a, const DVec<D>& normal) {
    return a - normal * dot(a, normal);
}

GRAZE_INLINE constexpr bool is_finite(float a) {
    return a - a == 0;  // NOLINT(misc-redundant-expression): false for NaN and infinity
}
template <int D>
GRAZE_INLINE constexpr bool is_finite(const Vec<D>& a) {
    return a.x * 0 + a.y * 0 + a[D - 1] * 0 == 0;
}
template <int D>
GRAZE_INLINE constexpr bool is_finite(const DVec<D>& a) {
    return a[0] * 0 + a[1] * 0 + a[D - 1] * 0 == 0;
}
GRAZE_INLINE constexpr bool is_finite(const Quat& q) {
    return q.x * 0 + q.y * 0 + q.z * 0 + q.w * 0 == 0;
}

template <int D>
GRAZE_INLINE double smallest_component(const DVec<D>& a) {
    return min_of(min_of(std::abs(a[0]), std::abs(a[1])), std::abs(a[D - 1]));
}

}  // namespace graze::detail
