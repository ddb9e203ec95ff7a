// The side, edge or corner that a core turns towards a direction.
#pragma once

#include "convex/convex.hpp"

namespace graze::detail {

template <int D>
struct Feature {
    static constexpr int capacity = D == 2 ? 2 : 16;

    DVec<D> points[capacity];       // in order round the rim, either way
    std::uint32_t names[capacity];  // each fixed to a place on the piece
    int count = 0;
    DVec<D> normal{};  // of a side: unit, outward

    void add(const DVec<D>& point, std::uint32_t name) {
        points[count] = point;
        names[count++] = name;
    }
};

// The side of a box that faces a direction best. A corner's name has a bit for each axis on which it is positive.
template <int D>
struct BoxSide {
    const Convex<D>& box;
    int axes[D - 1];  // that run along the side
    DVec<D> normal, middle;
    std::uint32_t first_name;  // of the corner that is negative on those axes

    GRAZE_INLINE BoxSide(const Convex<D>& piece, const DVec<D>& direction) : box(piece) {
        const DVec<D> facing = box.frame.basis.to_local(direction);
        int axis = std::abs(facing[1]) > std::abs(facing[0]);
        if constexpr (D == 3) {
            if (std::abs(facing[2]) > std::abs(facing[axis])) axis = 2;
            axes[1] = axis == 0 ? 2 : axis - 1;
        }
        axes[0] = axis == D - 1 ? 0 : axis + 1;
        normal = box.frame.basis.axis[axis] * std::copysign(1.0, facing[axis]);
        middle = box.frame.origin + normal * box.size[axis];
        first_name = std::uint32_t{facing[axis] > 0} << axis;
    }

    GRAZE_INLINE const DVec<D>& along(int i) const { return box.frame.basis.axis[axes[i]]; }
    GRAZE_INLINE double half(int i) const { return box.size[axes[i]]; }
    GRAZE_INLINE std::uint32_t bit(int i) const { return 1U << axes[i]; }
    // Of the corner at this step round the side.
    GRAZE_INLINE std::uint32_t name(int step) const {
        return first_name | (step == 1 || step == 2 ? bit(0) : 0) | (step >= 2 ? bit(D - 2) : 0);
    }
};

// Where the whole of a feature of `count` corners rests, only each one in this many matters: four span a round cap.
template <int D>
int stride_of_whole(const Convex<D>& piece, int count) {
    return (piece.core == Core::cylinder || piece.core == Core::cone) && count > 4 ? count / 4 : 1;
}

// The feature that holds the core's furthest point along the unit `direction` and faces it best. A round or crowded rim
// is replaced with a polygon inside it. Not for half-spaces.
template <int D>
Feature<D> feature_of(const Convex<D>& piece, const DVec<D>& direction);

}  // namespace graze::detail
