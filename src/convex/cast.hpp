// When a moving convex piece first comes close to another.
#pragma once

#include "convex/convex.hpp"

namespace graze::detail {

template <int D>
struct Touch {
    double fraction;
    double distance;  // at that moment: the margin, or less if the two started closer
    DVec<D> normal;   // unit, from a towards b
    DVec<D> point_b;  // on b's surface, at that moment
};

// The first fraction, up to `limit`, at which `a`, moved by that much of `translation`, is within `margin` (0 or more)
// of `b`. If it starts within the margin, the answer is the gap at fraction 0, whichever way it moves: the distance is
// convex in the fraction, so the pair gets closer only if dot(translation, normal) > 0. Grazing counts as a touch. A
// true answer does not depend on `limit`.
template <int D>
bool cast(const Convex<D>& a, const DVec<D>& translation, const Convex<D>& b, double margin, double limit,
          Touch<D>& touch);

enum class Press : std::uint8_t { none, hit, overlap };

// Whether `a`, moved along `translation`, presses into `b`: deeper than `tolerance` (the rounding error of the inputs,
// 0 or more), or right through where neither has thickness. Sliding along a face, grazing, and meeting the side of a
// flush neighbour are `none`. For a `hit`, `touch` is the first touch, at a fraction up to `limit`; it is 0 for pieces
// that start in touch. Pieces that start deeper than the tolerance are an `overlap`, with their gap at fraction 0.
// The path is followed beyond `limit` to tell whether a touch presses, so a hit does not depend on `limit`.
template <int D>
Press cast_pressing(const Convex<D>& a, const DVec<D>& translation, const Convex<D>& b, double tolerance, double limit,
                    Touch<D>& touch);

// Like `cast`, for pieces that both move and turn, however many times round. As turning can bring back a pair that
// starts close, the distance sought is min(margin, starting distance - 2 * tolerance), which may be negative. The
// distance at the answer is at most `tolerance` above that, and was never below it. It stays cheap while one piece
// slides or spins on the other. If its bound on iterations runs out, it answers with the fraction that it has proved
// safe.
template <int D>
bool cast_turning(const Convex<D>& a, const RigidMove<D>& move_a, const Convex<D>& b, const RigidMove<D>& move_b,
                  double margin, double tolerance, double limit, Touch<D>& touch);

// The first touch, to within `tolerance`, of pieces that pass through each other. It is at 0 if they start in touch.
template <int D>
bool reach_turning(const Convex<D>& a, const RigidMove<D>& move_a, const Convex<D>& b, const RigidMove<D>& move_b,
                   double tolerance, Touch<D>& touch);

}  // namespace graze::detail
