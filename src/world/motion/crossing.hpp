// When two bodies that pass through each other begin and cease to overlap during a step.
#pragma once

#include "world/motion/track.hpp"

namespace graze::detail {

// A time during which two pieces are nearly touching, and the moment in it when they first really do.
struct Nearness {
    double from, to, touch;
};

// Shows the courses of those parts of two bodies that count, two by two.
template <int D>
using Strands = FunctionRef<void(FunctionRef<void(const Course<D>&, const Course<D>&)>)>;

// Follows the pair along both trails, and tells `toggle` the time of each change. They enter on touching, and leave
// once they are more than `leeway` apart, so that rounding cannot make them flicker. The caller settles the state at
// the end. Without `strands`, the whole of both counts.
template <int D>
void follow_crossings(const Course<D>& a, const Course<D>& b, const Strands<D>* strands, bool inside, double leeway,
                      Array<Nearness>& scratch, FunctionRef<void(double time)> toggle);

}  // namespace graze::detail
