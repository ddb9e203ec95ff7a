// How a shape's mass is spread, at uniform density.
#pragma once

#include "graze/shape.hpp"
#include "math/frame.hpp"

namespace graze::detail {

// In the shape's own frame, for a mass of 1. Always finite.
template <int D>
struct MassSpread {
    DVec<D> center;
    // About the centre; in 3D the rows of the symmetric tensor. That of a straight wire in 3D has no inverse.
    std::conditional_t<D == 2, double, Basis<3>> inertia;
};

// The mass goes by volume; where there is none, by area, and then by length. Parts that overlap each count in full.
// All is zero for a shape that has a plane, or that is only points. The shape is valid.
template <int D>
MassSpread<D> mass_spread_of(const Shape<D>& shape);

}  // namespace graze::detail
