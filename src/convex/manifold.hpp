// The patch over which two convex pieces meet.
#pragma once

#include "convex/gap.hpp"

namespace graze::detail {

// `gap` is that of the two pieces. There is at least one point, and one is at the gap's distance; the others are no
// further apart than `margin`. The pieces' names are filled in.
template <int D>
Manifold<D> manifold_of(const Convex<D>& a, const Convex<D>& b, const Gap<D>& gap, double margin);

}  // namespace graze::detail
