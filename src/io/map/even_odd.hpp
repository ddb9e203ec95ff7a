#pragma once

#include <vector>

#include "io/level/draft.hpp"

namespace graze::io {

/// Convex pieces that fill an outline which may cross itself, as Tiled does: a point is inside if a ray from it crosses
/// the outline an odd number of times.
std::vector<std::vector<DVec2>> even_odd_pieces(const std::vector<DVec2>& outline, Budget& budget);

}  // namespace graze::io
