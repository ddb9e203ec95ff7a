#include "world/motion/time_of_impact.hpp"

#include <tuple>

#include "base/min_max.hpp"
#include "world/motion/blocking.hpp"

namespace graze::detail {

namespace {

template <int D>
auto order_of(const TimeOfImpact<D>& m) {
    return std::tie(m.touch_time, m.touch_distance, m.b, m.piece_b.part, m.piece_b.element, m.serial_b, m.piece_a.part,
                    m.piece_a.element, m.serial_a);
}

template <int D>
DVec<D> shift_of_point(const RigidMove<D>& move, const DVec<D>& point, double fraction) {
    return move.translation + cross(move.turn, point - move.pivot - move.translation * fraction);
}

template <int D>
struct ImpactSearch {
    const StepView<D>& world;
    VetoAccess& access;
    std::uint32_t a, b;
    Skin skin;
    double allowance;
    const Leeway& leeway;
    TimeOfImpact<D>& first;

    // A little over, so that rounding cannot hide a tie.
    double limit(const Stretch<D>& stretch) const {
        return min_of(1.0, (first.touch_time - stretch.from) / (stretch.to - stretch.from) + 1e-9);
    }

    // Where pieces already overlap, several normals may be equally good, and the one found may not tell.
    bool sinks_deeper(const Convex<D>& piece_a, const DVec<D>& relative, const Convex<D>& piece_b,
                      double distance) const {
        if (distance > -skin.gap) return true;
        Gap<D> gap;
        const DVec<D> probe = normalize_or(relative, {}) * skin.margin();
        return find_gap(translated(piece_a, probe), piece_b, infinity, gap) && distance > gap.distance;
    }

    bool is_supported(std::uint32_t body) const {
        const Track<D>* track = world.tracks.find(body);
        return track && track->supported;
    }

    bool touches_turning(const Stretch<D>& stretch, const Convex<D>& piece_a, const Convex<D>& piece_b,
                         Touch<D>& touch) const {
        const auto cast_to = [&](double depth) {
            return cast_turning(piece_a, stretch.move_a, piece_b, stretch.move_b, skin.margin() - depth,
                                max_of(skin.margin() / 5, depth / 4), limit(stretch), touch);
        };
        if (!cast_to(leeway.closing)) return false;
        // The solver is right to first order in the turns.
        const double angle = length(stretch.move_a.turn) + length(stretch.move_b.turn);
        const double swing = length(stretch.move_a.turn) * length(touch.point_b - stretch.move_a.pivot) +
                             length(stretch.move_b.turn) * length(touch.point_b - stretch.move_b.pivot);
        const double dip = min_of(leeway.sinking, angle * (swing + length(stretch.relative_translation())));
        return dip <= leeway.closing || !(is_supported(a) || is_supported(b)) || cast_to(dip);
    }

    bool touches(const Stretch<D>& stretch, const Convex<D>& piece_a, const Convex<D>& piece_b, Touch<D>& touch) const {
        if (stretch.turns()) return touches_turning(stretch, piece_a, piece_b, touch);
        const DVec<D> relative = stretch.relative_translation();
        if (!cast(piece_a, relative, piece_b, skin.margin(), limit(stretch), touch)) return false;
        touch.point_b += stretch.move_b.translation * touch.fraction;
        if (touch.fraction == 0) {
            Gap<D> gap{touch.distance, touch.normal, touch.point_b};
            for (const DVec<D>& other : {-touch.normal, -normalize_or(relative, touch.normal)})
                prefer_normal<D>(world, {a, piece_a, stretch.a.frame}, {b, piece_b, stretch.b.frame}, gap, other, skin);
            touch.normal = gap.normal;
        }
        return dot(relative, touch.normal) * (1 - stretch.time(touch.fraction)) >
                   allowance * (stretch.to - stretch.from) &&
               sinks_deeper(piece_a, relative, piece_b, touch.distance);
    }

    void test(const Stretch<D>& stretch, const Convex<D>& piece_a, const Convex<D>& piece_b) const {
        Touch<D> touch;
        if (!touches(stretch, piece_a, piece_b, touch) || touch.distance <= -beyond) return;

        // Backing off is along the path, which is known to be clear, and only a short way. Not in a turn: further back
        // the two may not be closing yet, and the hit would come again and again.
        const DVec<D> relative = shift_of_point(stretch.move_a, touch.point_b, touch.fraction) -
                                 shift_of_point(stretch.move_b, touch.point_b, touch.fraction);
        const double closing = dot(relative, touch.normal);
        const double back =
            closing > 0 && touch.distance < skin.gap && !stretch.turns()
                ? std::min({touch.fraction, (skin.gap - touch.distance) / closing, 4 * skin.end() / length(relative)})
                : 0;
        const TimeOfImpact<D> impact{
            stretch.time(touch.fraction),
            stretch.time(touch.fraction - back),
            touch.distance,
            touch.distance + closing * back,
            touch.normal,
            touch.point_b - shift_of_point(stretch.move_b, touch.point_b, touch.fraction) * back,
            b,
            piece_a.piece,
            piece_b.piece,
            piece_a.serial,
            piece_b.serial,
            stretch.turns()};
        if (order_of(impact) < order_of(first) &&
            blocks<D>(world, access, {a, piece_a, stretch.a.frame}, {b, piece_b, stretch.b.frame},
                      {touch.distance, touch.normal, touch.point_b - touch.normal * touch.distance}, skin))
            first = impact;
    }

    bool search(const Stretch<D>& stretch) const {
        if (stretch.from > first.touch_time) return false;
        const DVec<D> relative = stretch.relative_translation();
        if (!stretch.turns() && length(relative) * (1 - stretch.from) <= allowance * (stretch.to - stretch.from))
            return true;
        const auto visit = [&](const Convex<D>& piece_a, const Convex<D>& piece_b) {
            test(stretch, piece_a, piece_b);
            return limit(stretch);
        };
        if (stretch.turns())
            for_each_piece_pair<D>(stretch.a, stretch.move_a, stretch.b, stretch.move_b, skin.gap, limit(stretch),
                                   visit);
        else
            for_each_piece_pair<D>(stretch.a, relative, stretch.b, 2 * skin.margin(), limit(stretch), visit);
        return true;
    }
};

}  // namespace

template <int D>
void find_time_of_impact(const StepView<D>& world, VetoAccess& access, const BodyOnCourse<D>& a,
                         const BodyOnCourse<D>& b, double from, const Leeway& leeway, TimeOfImpact<D>& first) {
    const Skin skin = world.skin_of(a.body, b.body);
    const ImpactSearch<D> search{world,  access, a.body, b.body, skin, max_of(leeway.closing, skin.noise()),
                                 leeway, first};
    const auto search_along = [&](const Course<D>& other) {
        for_each_stretch<D>(a.course, other, from, [&](const Stretch<D>& stretch) { return search.search(stretch); });
    };
    GRAZE_ASSERT(!a.course.rig);
    if (!b.course.rig) return search_along(b.course);
    const Bounds<D> way = a.course.bounds_from(from).grown(skin.end());
    for (std::uint32_t part = 0; part < b.course.rig->count; ++part)
        if (b.course.rig->limbs[part].way.overlaps(way) && !role_of(b.course.shape, part).trigger)
            search_along(b.course.of_part(part));
}

#define GRAZE_INSTANTIATE(D)                                                                                           \
    template void find_time_of_impact(const StepView<D>&, VetoAccess&, const BodyOnCourse<D>&, const BodyOnCourse<D>&, \
                                      double, const Leeway&, TimeOfImpact<D>&);
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze::detail
