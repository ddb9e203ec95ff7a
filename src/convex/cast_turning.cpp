// Conservative advancement, with a separating axis that turns too. Along such an axis the room between the pieces is
// known exactly to first order and bounded to second, so a piece that rests, slides or spins on another takes long
// steps.
#include "base/assert.hpp"
#include "base/min_max.hpp"
#include "convex/cast.hpp"
#include "convex/core.hpp"
#include "convex/gap.hpp"

namespace graze::detail {

namespace {

// How far from the line through `pivot` along `axis` the core is, or anything that is not round about that line.
template <int D>
double wobble_of(const Convex<D>& piece, const DVec<D>& pivot, const DTurn<D>& turn) {
    DVec<D> axis{};
    if constexpr (D == 3) axis = normalize_or(turn, {});
    const auto off_axis = [&](const DVec<D>& point) { return length(flatten(point - pivot, axis)); };
    switch (piece.core) {
        case Core::point: return off_axis(piece.frame.origin);
        case Core::segment: return max_of(off_axis(piece.corner(0)), off_axis(piece.corner(1)));
        case Core::cylinder:
            return off_axis(piece.frame.origin) +
                   length(flatten(piece.frame.basis.axis[1], axis)) * 2 * (piece.size[0] + piece.size[1]);
        case Core::cone:
        case Core::drop:
            return off_axis(piece.frame.origin) + length(flatten(piece.frame.basis.axis[1], axis)) * 4 * span_of(piece);
        default: return infinity;
    }
}

// No point of the core is further than this from `pivot`.
template <int D>
double arm_of(const Convex<D>& piece, const DVec<D>& pivot) {
    if (has_corners(piece)) {
        const int last = piece.core == Core::segment ? 1 : D - 1;
        return std::sqrt(std::max({length_squared(piece.corner(0) - pivot), length_squared(piece.corner(1) - pivot),
                                   length_squared(piece.corner(last) - pivot)}));
    }
    if (piece.core == Core::box) return length(absolute(piece.frame.to_local(pivot)) + piece.size);
    const bool has_rims = piece.core == Core::cylinder || piece.core == Core::cone;
    return length(piece.frame.origin - pivot) + (has_rims ? length(piece.size) : span_of(piece));
}

template <int D>
struct Mover {
    const Convex<D>& start;
    RigidMove<D> move;
    double drift = 0;  // the most that leaving out a spin that hardly shows can misplace the surface
    double arm;
    Convex<D> now;
    DVec<D> pivot;

    Mover(const Convex<D>& piece, const RigidMove<D>& given, double tolerance)
        : start(piece), move(given), arm(arm_of(piece, given.pivot)), now(piece), pivot(given.pivot) {
        if (!turns()) return;
        const double wobble = 2 * wobble_of(piece, move.pivot, move.turn);
        if (wobble <= tolerance / 16) move.turn = {}, drift = wobble;
    }

    bool turns() const { return !is_zero(move.turn); }
    bool is_half_space() const { return start.core == Core::half_space; }

    void go_to(double fraction) {
        now = moved(start, move, fraction);
        pivot = move.pivot + move.translation * fraction;
    }

    // Relative to the pivot. A half-space is only asked along its normal.
    DVec<D> furthest(const DVec<D>& direction) const {
        return is_half_space() ? now.frame.origin - pivot : support(now, direction, pivot);
    }

    // The same height for the core in every pose that it can turn to.
    double envelope(const DVec<D>& direction) const {
        if (!turns()) return dot(furthest(direction), direction);
        return is_half_space() ? infinity : arm;
    }
};

// The first s > 0 at which room + rate * s - bend * s * s / 2 is zero, for room > 0 and bend >= 0.
double first_root(double room, double rate, double bend) {
    const double root = std::sqrt(rate * rate + 2 * bend * room);
    if (rate < 0) return 2 * room / (root - rate);
    return bend > 0 ? (root + rate) / bend : infinity;
}

template <int D>
class TurningPair {
public:
    TurningPair(const Mover<D>& a, const Mover<D>& b, double floor, double tolerance)
        : a_(a),
          b_(b),
          velocity_(b.move.translation - a.move.translation),
          floor_(floor + a.start.radius + b.start.radius),
          tolerance_(tolerance) {}

    // How far the two can surely go, up to `rest`, from a gap with this normal. `swing` is how the normal last turned.
    double safe_step(const DVec<D>& normal, const DTurn<D>& swing, double rest) const {
        double step = step_of_envelopes(normal);
        const auto try_axis = [&](const DTurn<D>& turn) {
            if (step < rest) step = max_of(step, step_along(normal, turn, rest));
        };
        if (!a_.is_half_space()) try_axis(b_.move.turn);
        if (!b_.is_half_space()) try_axis(a_.move.turn);
        // Between two edges the normal is fixed in neither piece.
        if (!a_.is_half_space() && !b_.is_half_space() && !is_zero(swing)) try_axis(swing);
        return step;
    }

private:
    double step_of_envelopes(const DVec<D>& normal) const {
        const double room =
            dot(b_.pivot - a_.pivot, normal) - a_.envelope(normal) - b_.envelope(-normal) - floor_ - tolerance_ / 4;
        const double closing = -dot(velocity_, normal);
        if (room <= 0) return 0;
        return closing > 0 ? room / closing : infinity;
    }

    // A bound on the second derivative of the room along an axis that starts as `normal` and turns by `turn`.
    double bend_along(const DVec<D>& normal, const DTurn<D>& turn, double rest) const {
        const double sway = length(cross(turn, normal));
        const DVec<D> apart = b_.pivot - a_.pivot;
        const double sweep = max_of(length(cross(turn, apart)), length(cross(turn, apart + velocity_ * rest)));
        double bend = sway > 0 ? sway * (sweep + 2 * length(cross(turn, velocity_)) / length(turn)) : 0;
        for (const Mover<D>* mover : {&a_, &b_}) {
            const DTurn<D> relative = turn - mover->move.turn;
            const double rate = length(relative);
            const double tilt = min_of(rate, length(cross(relative, normal)) + rate * sway * rest);
            bend += mover->arm * (length(mover->move.turn) * tilt + rate * sway);
        }
        return bend;
    }

    double step_along(const DVec<D>& normal, const DTurn<D>& turn, double rest) const {
        const DVec<D> apart = b_.pivot - a_.pivot;
        const DVec<D> tilt_a = cross(turn - a_.move.turn, normal), tilt_b = cross(turn - b_.move.turn, normal);
        const double pivots_room = dot(normal, apart) - floor_;
        const double pivots_rate = dot(cross(turn, normal), apart) + dot(normal, velocity_);
        const double bend = bend_along(normal, turn, rest);

        // The bound is concave in the step: the least of one parabola for each pair of points. Go back from the end
        // to where the lowest one is still above the floor, until that is true of them all.
        double step = rest;
        for (int round = 0;; ++round) {
            const DVec<D> on_a = a_.furthest(normal + tilt_a * step), on_b = b_.furthest(-normal - tilt_b * step);
            const double room = pivots_room + dot(normal, on_b - on_a);
            const double rate = pivots_rate + dot(tilt_b, on_b) - dot(tilt_a, on_a);
            const double at_step = room + (rate - bend * step / 2) * step;
            if (at_step >= 0) return step;
            if (room <= tolerance_ / 4) return 0;
            if (round == 8) return step * tolerance_ / 2 / (tolerance_ / 2 - at_step);  // by the chord from the start
            step = min_of(step, first_root(room - tolerance_ / 4, rate, bend));
        }
    }

    const Mover<D>&a_, &b_;
    DVec<D> velocity_;
    double floor_;  // the distance that the cores must keep
    double tolerance_;
};

// `gap` is that at the start.
template <int D>
bool advance(const Convex<D>& a, const RigidMove<D>& move_a, const Convex<D>& b, const RigidMove<D>& move_b, Gap<D> gap,
             double margin, double tolerance, double limit, Touch<D>& touch) {
    GRAZE_ASSERT(is_finite(move_a.translation) && is_finite(move_b.translation));
    if (gap.distance <= -beyond) return false;
    const double travel = largest_component(move_a.translation) + largest_component(move_b.translation);
    tolerance = max_of(tolerance, 16 * noise_between(a, b) + 0x1p-44 * travel);
    Mover<D> mover_a(a, move_a, tolerance), mover_b(b, move_b, tolerance);
    const double drift = mover_a.drift + mover_b.drift;
    const double sought = min_of(margin, gap.distance - 2 * tolerance);
    const TurningPair<D> pair(mover_a, mover_b, sought + drift, tolerance);

    // Steps are planned up to the end of the move, or they would depend on the limit.
    const double end = max_of(limit, 1.0);
    double fraction = 0;
    DTurn<D> swing{};
    for (int round = 0; round < 4096 && gap.distance > sought + tolerance - drift; ++round) {
        const double step = pair.safe_step(gap.normal, swing, end - fraction);
        if (step >= end - fraction || fraction + step > limit) return false;
        if (fraction + step == fraction) break;
        fraction += step;
        mover_a.go_to(fraction);
        mover_b.go_to(fraction);
        const DVec<D> previous = gap.normal;
        find_gap(mover_a.now, mover_b.now, infinity, gap);
        swing = cross(previous, gap.normal) / max_of(step, 1e-30);
    }
    touch = {fraction, gap.distance, gap.normal, gap.point_b()};
    return true;
}

}  // namespace

template <int D>
bool cast_turning(const Convex<D>& a, const RigidMove<D>& move_a, const Convex<D>& b, const RigidMove<D>& move_b,
                  double margin, double tolerance, double limit, Touch<D>& touch) {
    Gap<D> gap;
    find_gap(a, b, infinity, gap);
    return advance(a, move_a, b, move_b, gap, margin, tolerance, limit, touch);
}

template <int D>
bool reach_turning(const Convex<D>& a, const RigidMove<D>& move_a, const Convex<D>& b, const RigidMove<D>& move_b,
                   double tolerance, Touch<D>& touch) {
    Gap<D> gap;
    find_gap(a, b, infinity, gap);
    touch = {0, gap.distance, gap.normal, gap.point_b()};
    return gap.distance <= 0 ||
           (advance(a, move_a, b, move_b, gap, 0, tolerance, 1, touch) && touch.distance <= 2 * tolerance);
}

template bool reach_turning(const Convex<2>&, const RigidMove<2>&, const Convex<2>&, const RigidMove<2>&, double,
                            Touch<2>&);
template bool reach_turning(const Convex<3>&, const RigidMove<3>&, const Convex<3>&, const RigidMove<3>&, double,
                            Touch<3>&);
template bool cast_turning(const Convex<2>&, const RigidMove<2>&, const Convex<2>&, const RigidMove<2>&, double, double,
                           double, Touch<2>&);
template bool cast_turning(const Convex<3>&, const RigidMove<3>&, const Convex<3>&, const RigidMove<3>&, double, double,
                           double, Touch<3>&);

}  // namespace graze::detail
