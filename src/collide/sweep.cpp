#include "base/assert.hpp"
#include "base/min_max.hpp"
#include "collide/contact.hpp"
#include "collide/first_touch.hpp"
#include "collide/point.hpp"
#include "collide/seams.hpp"
#include "collide/solid_mesh.hpp"
#include "convex/core.hpp"

namespace graze::detail {

namespace {

// Two pieces with no thickness that start in touch. Neither is on one side of the other yet, so no depth tells when
// they cross. They are watched until they part, or until one has sunk into a solid mesh that the other is the surface
// of.
template <int D>
class TouchingSheets {
public:
    struct Side {
        const ShapeAt<D>& whole;
        const Convex<D>& piece;
        const RigidMove<D>& move;

        ShapeAt<D> whole_at(double fraction) const { return {whole.shape, move.apply(whole.frame, fraction)}; }
        Convex<D> piece_at(double fraction) const { return moved(piece, move, fraction); }
        RigidMove<D> move_from(double fraction) const {
            return {move.pivot + move.translation * fraction, move.translation, move.turn};
        }
    };

    // `window` is a fraction of the move in which no point goes further than `tolerance`.
    TouchingSheets(const Side& a, const Side& b, double tolerance, double window)
        : a_(a), b_(b), tolerance_(tolerance), window_(window) {}

    bool find_hit(double limit, Touch<D>& touch) const {
        const double fraction = end_of_touch(limit);
        if (fraction > limit) return false;
        const Convex<D> a = a_.piece_at(fraction), b = b_.piece_at(fraction);
        if (const NearestPair<D> sunk = sunk_pair(fraction); sunk.found) {
            Gap<D> gap;
            find_gap(a, b, infinity, gap);
            touch = {fraction, sunk.gap.distance, sunk.gap.normal, gap.point_b()};
            return true;
        }
        if (!cast_turning(a, a_.move_from(fraction), b, b_.move_from(fraction), 0, tolerance_, limit - fraction, touch))
            return false;
        touch.fraction += fraction;
        return true;
    }

private:
    NearestPair<D> sunk_pair(double fraction) const {
        NearestPair<D> deepest(-2 * tolerance_);
        const ShapeAt<D> a = a_.whole_at(fraction), b = b_.whole_at(fraction);
        if (is_enclosed_pair(a, a_.piece_at(fraction), b, b_.piece_at(fraction)))
            for_each_enclosed_pair(a, b, [&](const Convex<D>& of_a, const Convex<D>& of_b, const Gap<D>& gap) {
                deepest.keep_if_nearer(of_a, of_b, gap);
            });
        return deepest;
    }

    bool are_in_touch(double fraction) const {
        const Convex<D> a = a_.piece_at(fraction), b = b_.piece_at(fraction);
        // They must part by enough for a solid mesh to tell its inside from its surface.
        double rounding = tolerance_;
        if (has_solid_mesh(a_.whole.shape))
            rounding = max_of(rounding, rounding_of(a_.whole_at(fraction), center_of(b)));
        if (has_solid_mesh(b_.whole.shape))
            rounding = max_of(rounding, rounding_of(b_.whole_at(fraction), center_of(a)));
        return are_within(a, b, 4 * rounding) && !sunk_pair(fraction).found;
    }

    // Looks in steps that double up to a small angle, then halves the last one. The steps do not depend on the limit.
    double end_of_touch(double limit) const {
        const double longest = 1 / min_of(4 + 16 * (length(a_.move.turn) + length(b_.move.turn)), 1024.0);
        double before = 0, after = clamp_between(window_, 0x1p-40, longest);
        for (int step = 0; are_in_touch(after); ++step) {
            if (after > limit || step == 2048) return infinity;
            before = after;
            after += min_of(after, longest);
        }
        for (int step = 0; step < 40 && after - before > window_ / 4; ++step) {
            const double middle = (before + after) / 2;
            (are_in_touch(middle) ? before : after) = middle;
        }
        return after;
    }

    Side a_, b_;
    double tolerance_, window_;
};

// Gathers what the pairs of pieces have to say about one move.
template <int D>
class Sweep {
public:
    // No point of either shape moves further than `travel` relative to the other.
    Sweep(const ShapeAt<D>& a, const ShapeAt<D>& b, double travel, double limit, const PiecesNear<D>* scenery)
        : a_(a),
          b_(b),
          scenery_(scenery),
          limit_(limit),
          tolerance_(rounding_between(a, b, travel)),
          window_(travel > 0 ? min_of(tolerance_ / travel, 1.0) : 0),
          first_(past(limit), window_),
          overlap_(0) {
        if (!scenery && (has_solid_mesh(a.shape) || has_solid_mesh(b.shape)))
            for_each_enclosed_pair(a, b, [&](const Convex<D>& of_a, const Convex<D>& of_b, const Gap<D>& gap) {
                if (gap.distance < -tolerance_) overlap_.keep_if_nearer(of_a, of_b, gap);
            });
    }

    void slide(const DVec<D>& translation) {
        const bool may_slip = can_slip_into(a_, b_) || can_slip_into(b_, a_);
        for_each_piece_pair(a_, translation, b_, tolerance_, search_limit(),
                            [&](const Convex<D>& a, const Convex<D>& b) {
                                Touch<D> touch;
                                Press press = cast_pressing(a, translation, b, tolerance_, search_limit(), touch);
                                if (press == Press::none && may_slip) press = slip(a, translation, b, touch);
                                if (press == Press::overlap && !scenery_) add_overlap(a, b, touch);
                                if (press == Press::hit)
                                    add_touch(a, b, {translated(a, translation * touch.fraction), b, touch});
                                return search_limit();
                            });
    }

    void turn(const RigidMove<D>& move_a, const RigidMove<D>& move_b) {
        // A touch is sought a little below the surface, so that spinning over a seam is no hit; but surfaces have no
        // below.
        const auto visit = [&](const Convex<D>& a, const Convex<D>& b) {
            Gap<D> gap;
            Touch<D> touch;
            const bool overlaps = find_gap(a, b, -tolerance_, gap);
            if (overlaps && !scenery_) overlap_.keep_if_nearer(a, b, gap);
            if (overlaps || overlap_.found) return search_limit();
            const auto add = [&] {
                add_touch(a, b, {moved(a, move_a, touch.fraction), moved(b, move_b, touch.fraction), touch});
            };
            const bool sheets = is_sheet(a) && is_sheet(b);
            if (cast_turning(a, move_a, b, move_b, sheets ? 0 : -2 * tolerance_, tolerance_, search_limit(), touch))
                add();
            if (sheets && are_within(a, b, 2 * tolerance_) &&
                TouchingSheets<D>({a_, a, move_a}, {b_, b, move_b}, tolerance_, window_)
                    .find_hit(search_limit(), touch))
                add();
            return search_limit();
        };
        for_each_piece_pair(a_, move_a, b_, move_b, tolerance_, search_limit(), visit);
    }

    bool answer(SweepHit<D>& hit) const {
        if (overlap_.found) {
            const Gap<D>& gap = overlap_.gap;
            hit = {overlap_.b.piece,
                   0,
                   narrow(gap.point_b()),
                   narrow(-gap.normal),
                   true,
                   overlap_.a.piece,
                   narrow(-gap.distance) + 0.0f};
            return true;
        }
        if (!first_.found() || !is_within(first_.earliest(), limit_)) return false;
        const auto& [a, b, touch] = first_.choose(4 * tolerance_);
        hit = {b.piece, narrow(first_.earliest()), narrow(touch.point_b), narrow(-touch.normal), false, a.piece};
        return true;
    }

private:
    double search_limit() const { return overlap_.found ? 0 : first_.search_limit(); }

    // Whether the touch is only with the next piece of a surface that the moving one is already sunk into.
    bool carries_on(const typename FirstTouch<D>::Candidate& met) const {
        const double flush = 8 * tolerance_;
        const Convex<D> place = Convex<D>::point(met.touch.point_b);
        return !(*scenery_)(met.touch.point_b, flush, [&](const Convex<D>& other) {
            Gap<D> sunk;
            return !are_within(place, other, flush) || !find_gap(met.a, other, -4 * tolerance_, sunk) ||
                   extent(met.b, -sunk.normal) > extent(other, -sunk.normal) + flush;
        });
    }

    // `a` and `b` are where they start.
    void add_touch(const Convex<D>& a, const Convex<D>& b, const typename FirstTouch<D>::Candidate& met) {
        if (!scenery_ || !(is_enclosed_pair(a_, a, b_, b) || carries_on(met))) first_.add(met);
    }

    void add_overlap(const Convex<D>& a, const Convex<D>& b, const Touch<D>& touch) {
        const double distance = min_of(touch.distance, 0.0);
        overlap_.keep_if_nearer(a, b, {distance, touch.normal, touch.point_b - touch.normal * distance});
    }

    // A piece with no thickness presses into nothing as it slips along a seam, or from a solid mesh's surface inward.
    bool can_slip_into(const ShapeAt<D>& thin, const ShapeAt<D>& solid) const {
        return (has_seams(solid.shape) || has_solid_mesh(solid.shape)) && inner_radius(thin.shape) <= tolerance_;
    }

    static bool leads_inside(const ShapeAt<D>& at, const Convex<D>& piece, const DVec<D>& point, const DVec<D>& way) {
        if (!is_solid_mesh_part(at, piece.piece.part)) return enters_seam<D>({point, way, beyond}, at);
        return standing_of(at, point + way * burial_depth(at, point)).place == RayStart::inside;
    }

    Press slip(const Convex<D>& a, const DVec<D>& translation, const Convex<D>& b, Touch<D>& touch) const {
        if (!cast(a, translation, b, tolerance_, search_limit(), touch)) return Press::none;
        const DVec<D> on_b = touch.point_b, on_a = on_b - translation * touch.fraction;
        if (touch.fraction == 0 && (is_buried(b_, on_b) || is_buried(a_, on_a))) return Press::overlap;
        const DVec<D> way = normalize_or(translation, {});
        if (is_zero(way) || !(leads_inside(b_, b, on_b, way) || leads_inside(a_, a, on_a, -way))) return Press::none;
        const double facing = dot(touch.normal, way);
        if (const auto of_b = mouth_of_seam<D>({on_b, way, beyond}, b_))
            touch.normal = -of_b->normal;
        else if (const auto of_a = mouth_of_seam<D>({on_a, -way, beyond}, a_))
            touch.normal = of_a->normal;
        else
            touch.normal = std::abs(facing) < 1e-3 ? way : touch.normal * std::copysign(1.0, facing);
        return Press::hit;
    }

    const ShapeAt<D>&a_, &b_;
    const PiecesNear<D>* scenery_;
    double limit_, tolerance_, window_;
    FirstTouch<D> first_;
    NearestPair<D> overlap_;
};

}  // namespace

template <int D>
bool find_sweep_hit(const ShapeAt<D>& a, const DVec<D>& translation, const ShapeAt<D>& b, double limit,
                    SweepHit<D>& hit, const PiecesNear<D>* scenery) {
    GRAZE_ASSERT(a.shape && b.shape && is_finite(translation));
    Sweep<D> sweep(a, b, length(translation), limit, scenery);
    sweep.slide(translation);
    return sweep.answer(hit);
}

template <int D>
bool find_impact(const ShapeAt<D>& a, const RigidMove<D>& move_a, const ShapeAt<D>& b, const RigidMove<D>& move_b,
                 double limit, SweepHit<D>& hit, const PiecesNear<D>* scenery) {
    const DVec<D> translation = move_a.translation - move_b.translation;
    if (is_zero(move_a.turn) && is_zero(move_b.turn)) {
        if (!find_sweep_hit(a, translation, b, limit, hit, scenery)) return false;
        hit.point = narrow(widen(hit.point) + move_b.translation * widen(hit.fraction));
        return true;
    }
    const double swing = length(move_a.turn) * finite_radius(a.shape) + length(move_b.turn) * finite_radius(b.shape);
    Sweep<D> sweep(a, b, length(translation) + swing, limit, scenery);
    sweep.turn(move_a, move_b);
    return sweep.answer(hit);
}

#define GRAZE_INSTANTIATE(D)                                                                                          \
    template bool find_sweep_hit(const ShapeAt<D>&, const DVec<D>&, const ShapeAt<D>&, double, SweepHit<D>&,          \
                                 const PiecesNear<D>*);                                                               \
    template bool find_impact(const ShapeAt<D>&, const RigidMove<D>&, const ShapeAt<D>&, const RigidMove<D>&, double, \
                              SweepHit<D>&, const PiecesNear<D>*);
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze::detail
