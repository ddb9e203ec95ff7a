// When two unit vectors count as one direction. Each is the least cosine between them. Distances are in skin.hpp.
#pragma once

#include "math/vector.hpp"

namespace graze::detail::cosines {

// 0.08 degrees: one plane, as far as normals that were rounded to floats can tell.
inline constexpr double same_normal = 1 - 1e-6;
// 0.8 degrees: one wall to a character, whose normals come from casts that stop at slightly different places.
inline constexpr double same_wall = 0.9999;
// 2.6 degrees: two limits on a motion, of which the newer replaces the older.
inline constexpr double same_limit = 0.999;
// 8 degrees: one contact, a step later or a facet further on; also a surface that is met squarely.
inline constexpr double same_contact = 0.99;
// 15 degrees: facets of one curve, round which a body keeps its speed.
inline constexpr double same_curve = 0.966;
// 18 degrees: contacts of a character that are as good as one.
inline constexpr double same_side = 0.95;
// 26 degrees: the contact that a hit leaves behind, after sliding for the rest of the step.
inline constexpr double same_hit = 0.9;
// 46 degrees: hits that a player takes for one impact; also what is overhead rather than a wall.
inline constexpr double same_quarter = 0.7;
// 60 degrees: how far from its up a one-way body blocks.
inline constexpr double one_way = 0.5;
// 87 degrees: a normal that is further than this from up, and from down, is that of an upright wall.
inline constexpr double upright = 0.05;

}  // namespace graze::detail::cosines

namespace graze::detail {

// With room for a vector that was stored as floats, or typed with three decimals.
template <int D>
bool is_unit(const DVec<D>& direction) {
    return std::abs(length_squared(direction) - 1) < 1e-3;
}

}  // namespace graze::detail
