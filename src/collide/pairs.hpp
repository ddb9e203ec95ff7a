// Searches for pairs of pieces. Those for moving shapes are in collide.hpp.
#pragma once

#include "collide/collide.hpp"

namespace graze::detail {

template <int D>
using PairVisit = FunctionRef<double(const Convex<D>&, const Convex<D>&)>;

// Offers at least the pairs within `limit` (0 or more) of each other, roughly near to far. `visit` returns the limit
// from now on, or `stop_search`.
template <int D>
void for_each_near_pair(const ShapeAt<D>& a, const ShapeAt<D>& b, double limit,
                        std::type_identity_t<PairVisit<D>> visit);

// Offers at least the pieces within `reach` of a point. `visit` returns false to stop, and then so does this.
template <int D>
bool for_each_piece_at(const ShapeAt<D>& at, const DVec<D>& point, double reach,
                       std::type_identity_t<FunctionRef<bool(const Convex<D>&)>> visit) {
    return for_each_piece(at.shape, at.frame, Bounds<D>::around(point, splat<D>(reach)), visit);
}

// The order that breaks ties between pairs.
template <int D>
bool comes_before(const Convex<D>& a, const Convex<D>& b, const Convex<D>& other_a, const Convex<D>& other_b) {
    return comes_before(a, other_a) || (!comes_before(other_a, a) && comes_before(b, other_b));
}

}  // namespace graze::detail
