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
    // If it is given, a cast need offer only what comes within `margin` of this piece, which moves with the box.
    const Convex<D>* piece = nullptr;
    double margin = 0;
};

// Returns the limit from now on, or `stop_search`.
template <int D>
using PieceVisit = FunctionRef<double(const Convex<D>&)>;
inline constexpr double stop_search = -1;

}  // namespace graze::detail
