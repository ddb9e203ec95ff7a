// On a straight stretch two convex pieces are near for one span of time, since their distance is convex in it. So the
// spans of all pairs of pieces are found by casts and joined, and the ends of the joined spans are the enters and
// exits. While a body turns there is no such bound: enters are cast, exits are sampled, and a cap on the changes ends
// the search.
#include "world/motion/crossing.hpp"

#include "base/min_max.hpp"

namespace graze::detail {

namespace {

// One stretch of a pair: as that of the two bodies, or as those of their strands.
template <int D>
struct Bundle {
    const Stretch<D>& whole;
    const Strands<D>* strands;

    template <class Visit>
    void for_each(const Visit& visit) const {
        if (!strands) return visit(whole);
        (*strands)([&](const Course<D>& a, const Course<D>& b) { visit(stretch_of(a, b, whole.from, whole.to)); });
    }

    double greatest_turn() const {
        double turn = 0;
        for_each([&](const Stretch<D>& stretch) {
            turn = max_of(turn, length(stretch.move_a.turn) + length(stretch.move_b.turn));
        });
        return turn;
    }

    bool within(double fraction, double margin) const {
        bool any = false;
        for_each([&](const Stretch<D>& stretch) {
            any = any || shapes_within<D>({stretch.a.shape, stretch.move_a.apply(stretch.a.frame, fraction)},
                                          {stretch.b.shape, stretch.move_b.apply(stretch.b.frame, fraction)}, margin);
        });
        return any;
    }
};

template <int D>
class OverlapTracker {
public:
    OverlapTracker(bool inside, double leeway, Array<Nearness>& scratch, FunctionRef<void(double)> toggle)
        : inside_(inside), leeway_(leeway), spans_(scratch), toggle_(toggle) {}

    void follow(const Bundle<D>& bundle) {
        if (const double turn = bundle.greatest_turn(); turn > 0)
            follow_turning(bundle, turn);
        else
            follow_straight(bundle);
    }

private:
    void set(bool inside, double time) {
        if (std::exchange(inside_, inside) != inside) toggle_(time);
    }

    // Two convex pieces are near for one span of a straight move, which a cast from each end finds. A cast that starts
    // in an overlap measures its depth, which is dear, so an end that is likely to is first asked more cheaply.
    void note_span(const Convex<D>& a, const DVec<D>& translation, const Convex<D>& b, bool alone) {
        Touch<D> touch;
        Nearness span{0, 1, infinity};
        if (inside_ && are_within(a, b, alone ? leeway_ : 0)) {
            span.touch = 0;
        } else {
            if (cast(a, translation, b, 0, 1, touch)) span.touch = touch.fraction;
            if (alone && span.touch == infinity) return;
            if (span.touch != 0) {
                const bool nears = cast(a, translation, b, leeway_, 1, touch);
                if (!nears && span.touch == infinity) return;
                span.from = nears ? min_of(touch.fraction, span.touch) : span.touch;
            }
        }
        const double earliest_end = span.touch == infinity ? span.from : span.touch;
        if (const Convex<D> at_end = translated(a, translation); span.touch != 0 || !are_within(at_end, b, leeway_))
            span.to = cast(at_end, -translation, b, leeway_, 1, touch) ? max_of(earliest_end, 1 - touch.fraction)
                                                                       : earliest_end;
        spans_.push_back(span);
    }

    // Between the spans of its surface, the other body may be inside a solid mesh.
    void add_insides(const Bundle<D>& bundle) {
        const std::size_t count = spans_.size();
        double reached = 0;
        for (std::size_t i = 0; i <= count; ++i) {
            const double next = i < count ? spans_[i].from : 1;
            if (next > reached && bundle.within((reached + next) / 2, 0)) spans_.push_back({reached, next, reached});
            if (i < count) reached = max_of(reached, spans_[i].to);
        }
    }

    void follow_straight(const Bundle<D>& bundle) {
        const Stretch<D>& stretch = bundle.whole;
        const bool alone = is_one_piece(stretch.a.shape) && is_one_piece(stretch.b.shape);
        spans_.clear();
        bundle.for_each([&](const Stretch<D>& strand) {
            const DVec<D> translation = strand.relative_translation();
            for_each_piece_pair<D>(strand.a, translation, strand.b, leeway_, 1,
                                   [&](const Convex<D>& a, const Convex<D>& b) {
                                       note_span(a, translation, b, alone);
                                       return 1.0;
                                   });
        });
        const auto by_start = [](const Nearness& p, const Nearness& q) { return p.from < q.from; };
        std::sort(spans_.begin(), spans_.end(), by_start);
        if (has_solid_mesh(stretch.a.shape) || has_solid_mesh(stretch.b.shape)) {
            add_insides(bundle);
            std::sort(spans_.begin(), spans_.end(), by_start);
        }

        if (spans_.empty() || spans_[0].from > 0) set(false, stretch.from);
        for (std::size_t i = 0; i < spans_.size();) {
            Nearness joined = spans_[i];
            for (; i < spans_.size() && spans_[i].from <= joined.to; ++i)
                joined = {joined.from, max_of(joined.to, spans_[i].to), min_of(joined.touch, spans_[i].touch)};
            if (joined.touch != infinity) set(true, stretch.time(joined.touch));
            if (joined.to < 1) set(false, stretch.time(joined.to));
        }
    }

    // The first touch from `from` on, or infinity.
    double next_touch(const Stretch<D>& stretch, double from) const {
        const auto rest_of = [&](const RigidMove<D>& move) {
            return RigidMove<D>{move.pivot + move.translation * from, move.translation * (1 - from),
                                move.turn * (1 - from)};
        };
        const RigidMove<D> move_a = rest_of(stretch.move_a), move_b = rest_of(stretch.move_b);
        double first = infinity;
        for_each_piece_pair<D>({stretch.a.shape, stretch.move_a.apply(stretch.a.frame, from)}, move_a,
                               {stretch.b.shape, stretch.move_b.apply(stretch.b.frame, from)}, move_b, leeway_, 1,
                               [&](const Convex<D>& a, const Convex<D>& b) {
                                   Touch<D> touch;
                                   const double tolerance = leeway_ / 16;
                                   if (cast_turning(a, move_a, b, move_b, 0, tolerance, min_of(first, 1.0), touch) &&
                                       touch.distance <= 2 * tolerance)
                                       first = min_of(first, touch.fraction);
                                   return min_of(first, 1.0);
                               });
        return first == infinity ? first : from + (1 - from) * first;
    }

    // Entering is swept. Leaving is looked for every few degrees, so only a very brief absence can be missed.
    double next_exit(const Bundle<D>& bundle, double turn, double from) const {
        constexpr double stride_angle = 0.125, most_strides = 64;
        const double stride = 1 / clamp_between(turn / stride_angle, 1.0, most_strides);
        for (; from < 1; from += stride) {
            double to = min_of(from + stride, 1.0);
            if (bundle.within(to, leeway_)) continue;
            for (int halving = 0; halving < 12; ++halving) {
                const double middle = (from + to) / 2;
                (bundle.within(middle, leeway_) ? from : to) = middle;
            }
            return to;
        }
        return infinity;
    }

    double next_touch(const Bundle<D>& bundle, double from) const {
        double first = infinity;
        bundle.for_each([&](const Stretch<D>& strand) { first = min_of(first, next_touch(strand, from)); });
        return first;
    }

    void follow_turning(const Bundle<D>& bundle, double turn) {
        const Stretch<D>& stretch = bundle.whole;
        constexpr int most_changes = 256;
        if (stretch.from == 0 || !inside_) set(bundle.within(0, inside_ ? leeway_ : 0), stretch.from);
        double fraction = 0;
        for (int count = 0; count < most_changes && fraction < 1; ++count) {
            fraction = inside_ ? next_exit(bundle, turn, fraction) : next_touch(bundle, fraction);
            if (fraction <= 1) set(!inside_, stretch.time(fraction));
        }
    }

    bool inside_;
    double leeway_;
    Array<Nearness>& spans_;
    FunctionRef<void(double)> toggle_;
};

}  // namespace

template <int D>
void follow_crossings(const Course<D>& a, const Course<D>& b, const Strands<D>* strands, bool inside, double leeway,
                      Array<Nearness>& scratch, FunctionRef<void(double)> toggle) {
    OverlapTracker<D> tracker(inside, leeway, scratch, toggle);
    for_each_stretch<D>(a, b, 0, [&](const Stretch<D>& stretch) { return tracker.follow({stretch, strands}), true; });
}

template void follow_crossings(const Course<2>&, const Course<2>&, const Strands<2>*, bool, double, Array<Nearness>&,
                               FunctionRef<void(double)>);
template void follow_crossings(const Course<3>&, const Course<3>&, const Strands<3>*, bool, double, Array<Nearness>&,
                               FunctionRef<void(double)>);

}  // namespace graze::detail
