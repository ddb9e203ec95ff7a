// Distance by Gilbert, Johnson and Keerthi's method, and depth by van den Bergen's expanding polytope. Both work on the
// set of differences between a point of a and a point of b. The distance given is always the room that was measured
// along the normal given, so whatever rounding does, moving by it parts the two.
#include "base/assert.hpp"
#include "base/min_max.hpp"
#include "convex/core_gap.hpp"
#include "convex/polytope.hpp"

namespace graze::detail {

namespace {

template <int D>
Convex<D> axis_if_curved(const Convex<D>& piece) {
    if (!is_curved(piece.core)) return piece;
    const DVec<D> arm = piece.frame.basis.axis[1] * piece.size[1];
    return Convex<D>::segment(piece.frame.origin - arm, piece.frame.origin + arm);
}

template <int D>
class GapSearch {
public:
    GapSearch(const Convex<D>& a, const Convex<D>& b, double reach, const DVec<D>& guess)
        : a_(a), b_(b), origin_(anchor_of(a)), of_a_(a, origin_), of_b_(b, origin_, -1), reach_(reach) {
        GRAZE_ASSERT(a.core != Core::half_space && b.core != Core::half_space);
        size_ = span_of(a) + span_of(b) + largest_component(anchor_of(b) - origin_);
        tolerance_ = 0x1p-44 * size_ + curve_tolerance_of(a) + curve_tolerance_of(b);
        normal_ = is_zero(guess) ? normalize_or(center_of(b) - center_of(a), unit_axis<D>(1)) : guess;
    }

    bool find(Gap<D>& gap) {
        const Outcome outcome = approach(0);
        if (outcome == Outcome::out_of_reach) return false;
        if (outcome == Outcome::apart || !fill_simplex())
            witness_ = nearest_in(simplex_).on_a;
        else if (!expand())
            descend();
        // Pieces that touch exactly must not come out a hair apart.
        gap = {std::abs(room_) <= 0x1p-50 * size_ ? 0 : room_, normal_, origin_ + witness_};
        return room_ <= reach_;
    }

    bool is_within() {
        const Outcome outcome = approach(reach_);
        return outcome == Outcome::close || (outcome == Outcome::apart && room_ <= reach_);
    }

private:
    enum class Outcome { out_of_reach, apart, close };

    DifferencePoint<D> furthest(const DVec<D>& direction) const {
        const DVec<D> on_a = of_a_(direction);
        return {on_a + of_b_(direction), on_a};
    }

    // The room along a unit direction in which `point` is furthest. The direction with the most is remembered.
    GRAZE_INLINE double note_room(const DVec<D>& direction, const DifferencePoint<D>& point) {
        const double room = -dot(direction, point.at);
        if (room > room_) room_ = room, normal_ = direction;
        return room;
    }

    // GJK. It stops early once the cores are known to be no more than `close` apart.
    Outcome approach(double close) {
        const double close_squared = max_of(close, tolerance_) * max_of(close, tolerance_);
        double least = infinity;
        simplex_.count = 0;
        simplex_.direction = normal_;
        simplex_.distance_squared = infinity;
        for (int step = 0, stalls = 0; step < 128 && stalls < 4; ++step) {
            const double squared = length_squared(simplex_.direction);
            if (squared < 1e-300) return Outcome::close;
            const DifferencePoint<D> point = furthest(simplex_.direction);
            const DVec<D> direction = simplex_.direction * (1 / std::sqrt(squared));
            const double room = note_room(direction, point);
            if (room > reach_) return Outcome::out_of_reach;
            if (std::sqrt(simplex_.distance_squared) - room <= tolerance_) {
                room_ = room, normal_ = direction;
                break;
            }
            simplex_.add(point);
            if (simplex_.distance_squared <= close_squared) {
                if (simplex_.count <= D || room_ <= tolerance_) return Outcome::close;
                simplex_.count = D;  // a sliver only seems to enclose the origin: there is a plane between them
                break;
            }
            // The direction can still improve when the distance no longer shows it.
            stalls = simplex_.distance_squared >= least ? stalls + 1 : 0;
            least = min_of(least, simplex_.distance_squared);
        }
        return Outcome::apart;
    }

    // Makes a full simplex of one that touches the origin. False if it finds that the cores only touch.
    bool fill_simplex() {
        auto& points = simplex_.points;
        while (simplex_.count <= D) {
            if (room_ >= -2 * tolerance_) return false;
            DVec<D> direction = normal_;
            if (simplex_.count >= 2) direction = perpendicular(points[1].at - points[0].at);
            if constexpr (D == 3)
                if (simplex_.count == 3)
                    direction = normalize_or(area_normal(points[0].at, points[1].at, points[2].at), direction);
            const DifferencePoint<D> point = furthest(direction);
            if (note_room(direction, point) >= -2 * tolerance_) return false;
            points[simplex_.count++] = point;
        }
        return true;
    }

    // EPA. False if it ends before the depth is proved.
    bool expand() {
        Polytope<D> polytope(simplex_, size_);
        for (;;) {  // grow() fails once the polytope is full
            const int face = polytope.nearest_face();
            const DVec<D> direction = polytope.normal(face);
            if (length_squared(direction) < 0.5) return false;
            const DifferencePoint<D> point = furthest(direction);
            const double room = note_room(direction, point);
            if (room > reach_) return true;
            if (-room - polytope.distance(face) <= tolerance_) {
                const DifferencePoint<D> foot = polytope.foot_on(face, tolerance_);
                if (room < room_ - 2 * tolerance_) return false;
                room_ = room, normal_ = direction, witness_ = foot.on_a;
                return largest_component(foot.at + direction * room) <= 0x1p16 * tolerance_;
            }
            if (!polytope.grow(face, point, tolerance_ / 8)) return false;
        }
    }

    // Near a cylinder's axis, every way out through its side is about as short, and EPA cannot tell them all apart. The
    // best one leads straight away from the axis.
    void try_axes() {
        if (!is_curved(a_.core) && !is_curved(b_.core)) return;
        Gap<D> gap{};
        general_core_gap(axis_if_curved(a_), axis_if_curved(b_), infinity, gap);
        note_room(gap.normal, furthest(gap.normal));
        for (const Convex<D>* piece : {&a_, &b_}) {
            if (!is_tapered(piece->core)) continue;
            const Taper taper = taper_of(piece->core, piece->size);
            const DVec<D>& axis = piece->frame.basis.axis[1];
            const DVec<D> side =
                outward_of(*piece, gap.normal) * taper.cosine + axis * (piece == &a_ ? taper.sine : -taper.sine);
            note_room(side, furthest(side));
        }
        // A full polytope may not have got round to the flat ways out either.
        for (const Convex<D>* piece : {&a_, &b_}) {
            if (piece->core != Core::box && !is_curved(piece->core)) continue;
            for (const DVec<D>& axis : piece->frame.basis.axis)
                for (const DVec<D>& direction : {axis, -axis}) note_room(direction, furthest(direction));
        }
    }

    // Lifts b clear along the best direction so far. The normal of the gap that opens is a direction at least as good,
    // so repeating this ends in the nearest local minimum of the depth.
    void descend() {
        try_axes();
        for (int step = 0; step < 24; ++step) {
            const DVec<D> start = normal_;
            const DVec<D> lift = start * (0x1p-16 * size_ - room_);
            GapSearch lifted = *this;
            lifted.of_b_.shift(-lift);
            lifted.room_ = -infinity;
            lifted.reach_ = infinity;
            lifted.approach(0);
            lifted.simplex_.count = min_of(lifted.simplex_.count, D);
            witness_ = nearest_in(lifted.simplex_).on_a;
            note_room(lifted.normal_, furthest(lifted.normal_));
            if (largest_component(normal_ - start) <= 0x1p-30) break;
        }
    }

    const Convex<D>&a_, &b_;
    DVec<D> origin_;
    Support<D> of_a_, of_b_;
    double reach_, size_, tolerance_;
    double room_ = -infinity;
    DVec<D> normal_, witness_{};
    Simplex<D> simplex_;
};

}  // namespace

template <int D>
bool general_core_gap(const Convex<D>& a, const Convex<D>& b, double reach, Gap<D>& gap) {
    return GapSearch<D>(a, b, reach, gap.normal).find(gap);
}

template <int D>
bool general_cores_within(const Convex<D>& a, const Convex<D>& b, double reach, const DVec<D>& guess) {
    return GapSearch<D>(a, b, reach, guess).is_within();
}

template bool general_core_gap(const Convex<2>&, const Convex<2>&, double, Gap<2>&);
template bool general_core_gap(const Convex<3>&, const Convex<3>&, double, Gap<3>&);
template bool general_cores_within(const Convex<2>&, const Convex<2>&, double, const DVec2&);
template bool general_cores_within(const Convex<3>&, const Convex<3>&, double, const DVec3&);

}  // namespace graze::detail
