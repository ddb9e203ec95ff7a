// When two bodies count as touching. They begin at one distance and end at a larger one, so that rounding cannot make
// their events flicker.
#pragma once

#include "math/skin.hpp"
#include "world/store/pairs.hpp"

namespace graze::detail {

// The greatest distance at which a pair touches now. `skin_of()` is asked only if the answer depends on it.
template <class FindSkin>
GRAZE_INLINE double touching_distance(PairKind kind, bool touched_before, FindSkin skin_of) {
    if (kind == PairKind::responding) return touched_before ? skin_of().end() : skin_of().begin();
    if (!touched_before) return 0;
    return kind == PairKind::detected ? skin_of().begin() : skin_of().margin();
}

}  // namespace graze::detail
