// A compound whose parts stand between two sets of poses. Nothing is built: a search poses only the parts that it
// comes near.
#pragma once

#include "base/assert.hpp"
#include "math/blend.hpp"
#include "shape/compound.hpp"
#include "tree/node.hpp"

namespace graze::detail {

// It owns nothing, and lives on the stack for one query.
template <int D>
struct BlendedCompound : GeometryFacts<D> {
    const CompoundGeometry<D>* rig = nullptr;  // gives the parts' shapes
    const Pose<D>*from = nullptr, *to = nullptr;
    const Boxes8<D>* ways = nullptr;  // around each part, all the way from one pose to the other
    double blend = 0;

    Frame<D> frame_of_part(std::uint32_t part) const { return frame_between(from[part], to[part], blend); }
    double search(const Search<D>& search, const ShapeData& view, double limit) const;
};

// These two take a compound of either sort.

template <int D>
const CompoundGeometry<D>& rig_of(const Shape<D>& compound) {
    GRAZE_ASSERT(compound.kind() == ShapeKind::compound);
    return geometry_of<GeometryFacts<D>>(compound).is_blended ? *geometry_of<BlendedCompound<D>>(compound).rig
                                                              : geometry_of<CompoundGeometry<D>>(compound);
}

template <int D>
Frame<D> frame_of_part(const Shape<D>& compound, std::uint32_t part) {
    GRAZE_ASSERT(part < rig_of(compound).parts.size());
    return geometry_of<GeometryFacts<D>>(compound).is_blended
               ? geometry_of<BlendedCompound<D>>(compound).frame_of_part(part)
               : geometry_of<CompoundGeometry<D>>(compound).parts[part].frame;
}

}  // namespace graze::detail
