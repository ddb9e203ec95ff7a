// Openings that a character only just fits. A move would cross the one place where it does, and never stop there.
#include "base/min_max.hpp"
#include "character/ledge.hpp"
#include "character/mover.hpp"

namespace graze::detail {
namespace {

// How far a character at `position` must go along a unit direction to be clear of a piece.
template <int D>
double way_past(const Gait<D>& gait, const DVec<D>& position, const Convex<D>& piece, const DVec<D>& direction) {
    return extent(piece, direction) + extent(gait.shape, -direction) - dot(position, direction) + gait.gap;
}

// The furthest of that, over the firm pieces that it touches with this normal; infinity if there are none.
template <int D>
double way_past_all(Surroundings<D>& around, const DVec<D>& position, const DVec<D>& normal, const DVec<D>& direction) {
    double furthest = -infinity;
    around.for_each_piece_touching(position, [&](const Obstacle<D>& obstacle, const DVec<D>& facing) {
        if (is_firm(obstacle.motion) && face_alike(facing, normal))
            furthest = max_of(furthest, way_past(around.gait(), position, obstacle.convex, direction));
    });
    return furthest == -infinity ? infinity : furthest;
}

}  // namespace

// A flat side turns into any opening that it slides past. Only `corner_correction` takes it further than it was going.
template <int D>
bool Mover<D>::round_corner(const Bump<D>& bump, const DVec<D>& slide) {
    const bool is_flat = gait_.shape.core == Core::box;
    if (!is_firm(bump.motion) || (!is_flat && gait_.corner_correction == 0)) return false;
    DVec<D> best{};
    for (int side = 0; side < 2 * D; ++side) {
        const DVec<D> across =
            flatten(is_flat ? gait_.shape.frame.basis.axis[side / 2] : unit_axis<D>(side / 2), bump.normal);
        if (length_squared(across) < 0.4) continue;
        const DVec<D> direction = across / (side % 2 == 0 ? length(across) : -length(across));
        const double most = max_of(gait_.corner_correction, is_flat ? dot(slide, direction) : 0);
        if (most == 0 || dot(walk_, direction) < -cosines::upright * length(walk_) ||
            (stance_.grounded && std::abs(height(direction)) > cosines::upright))
            continue;
        const double needed = way_past_all(around_, stance_.position, bump.normal, direction);
        if (!(needed > gait_.trifle() && needed <= most + gait_.gap) || (!is_zero(best) && needed >= length(best)))
            continue;
        if (!around_.feel(stance_.position, direction * needed) &&
            !around_.feel(stance_.position + direction * needed, bump.normal * (-8 * gait_.gap)))
            best = direction * needed;
    }
    if (is_zero(best)) return false;
    // What it would have slid anyway takes its time. It goes in a little, or the other corner would catch it.
    const bool slid = !stance_.grounded && dot(slide, best) > length_squared(best);
    go_to(stance_.position + best - bump.normal * (4 * gait_.gap),
          slid ? time_ + (1 - time_) * (length_squared(best) / dot(slide, best)) : time_);
    return true;
}

template <int D>
double Mover<D>::brink_before(double until) {
    if (gait_.shape.core != Core::box || is_zero(walk_)) return until;
    double first = until;
    for (const DVec<D>& axis : gait_.shape.frame.basis.axis) {
        const double pace = dot(walk_, axis) * intent_.dt;
        if (std::abs(height(axis)) > cosines::upright || std::abs(pace) <= gait_.gap) continue;
        const double way = way_past_all(around_, stance_.position, gait_.up, pace > 0 ? axis : -axis);
        if (way > gait_.trifle()) first = min_of(first, time_ + way / std::abs(pace));
    }
    return first;
}

// A game that draws whole pixels would show the least error as one.
template <int D>
DVec<D> Mover<D>::squared_up() {
    DVec<D> position = stance_.position;
    around_.for_each_touching(stance_.position, gait_.gap + gait_.trifle(), [&](const Bump<D>& bump) {
        const double lack = gait_.gap - bump.distance;
        // A creep must not be taken back.
        if (bump.motion != Motion::fixed || lack > Skin{gait_.gap}.margin() ||
            lack * dot(stance_.pace + stance_.velocity, bump.normal) < 0)
            return;
        for (int axis = 0; axis < D; ++axis)
            if (std::abs(bump.normal[axis]) == 1) position[axis] = stance_.position[axis] + bump.normal[axis] * lack;
    });
    return position;
}

template DVec2 Mover<2>::squared_up();
template DVec3 Mover<3>::squared_up();
template bool Mover<2>::round_corner(const Bump<2>&, const DVec2&);
template bool Mover<3>::round_corner(const Bump<3>&, const DVec3&);
template double Mover<2>::brink_before(double);
template double Mover<3>::brink_before(double);

}  // namespace graze::detail
