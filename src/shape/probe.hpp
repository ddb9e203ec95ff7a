// The three ways to look for a shape's pieces, under one name.
#pragma once

#include "base/function_ref.hpp"
#include "convex/convex.hpp"

namespace graze::detail {

// What a search's limit means.
enum class Reach : std::uint8_t {
    overlap,  // nothing: the box stays as it is
    cast,     // the box moves by up to that many times `direction`
    nearest,  // the distance from the box
};

template <int D>
struct Probe {
    Reach reach;
    Bounds<D> box;
    DVec<D> direction{};
};

// Returns the limit from now on, or `stop_search`.
template <int D>
using PieceVisit = FunctionRef<double(const Convex<D>&)>;
inline constexpr double stop_search = -1;

}  // namespace graze::detail
