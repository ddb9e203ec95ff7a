// Exact orientation of points whose coordinates are floats, widened.
#pragma once

#include "math/vector.hpp"

namespace graze::detail {

// cross(b - a, c - a), rounded only at the end: its sign is exact.
double exact_area(const DVec2& a, const DVec2& b, const DVec2& c);
DVec3 exact_area(const DVec3& a, const DVec3& b, const DVec3& c);

// About dot(cross(b - a, c - a), d - a), with the exact sign.
double signed_volume(const DVec3& a, const DVec3& b, const DVec3& c, const DVec3& d);

// The point as seen along an axis, which keeps the sign of that component of an area.
inline DVec2 without_axis(const DVec3& point, int axis) {
    return {point[(axis + 1) % 3], point[(axis + 2) % 3]};
}

}  // namespace graze::detail
