// When two bodies that pass through each other begin and cease to overlap during a step.
#pragma once

#include "world/state.hpp"

namespace graze::detail {

// Follows the pair along both trails, and tells `toggle` the time of each change. They enter on touching, and leave
// once they are more than `leeway` apart, so that rounding cannot make them flicker. The caller settles the state at
// the end.
template <int D>
void follow_crossings(const Course<D>& a, const Course<D>& b, bool inside, double leeway,
                      std::vector<Nearness>& scratch, FunctionRef<void(double time)> toggle);

}  // namespace graze::detail
