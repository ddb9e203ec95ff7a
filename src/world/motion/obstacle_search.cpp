#include "world/motion/obstacle_search.hpp"

#include "world/motion/limits.hpp"

namespace graze::detail {

namespace {

template <int D>
void meet_still_bodies(const StepView<D>& world, VetoAccess& access, const BoxTree<D>& tree,
                       const BodyOnCourse<D>& mover, const Bounds<D>& own, const Leeway& leeway,
                       TimeOfImpact<D>& first) {
    if (tree.size() == 0) return;
    const Leg<D>& leg = mover.course.first;
    const BoxCast<D> box{leg.start + own.center(), leg.shift, own.half(), min_of(first.touch_time, 1.0) - leg.from};
    tree.cast(box, world.layers_met_by(mover.body), [&](std::uint32_t other) {
        if (world.collider(other).motion != Motion::dynamic && world.responds(mover.body, other))
            find_time_of_impact<D>(world, access, mover, {other, world.course(other)}, leg.from, leeway, first);
        return min_of(first.touch_time, 1.0) - leg.from;
    });
}

// Around the point that the body turns about, for the rest of the step.
template <int D>
Bounds<D> own_bounds(const Course<D>& course, const Skin& skin) {
    Leg<D> on_the_spot = course.first;
    on_the_spot.start = on_the_spot.shift = {};
    return Course<D>{course.shape, course.basis, course.arm, on_the_spot, {}, {}}.bounds_from(0).grown(skin.gap);
}

}  // namespace

template <int D>
TimeOfImpact<D> first_obstacle(const StepView<D>& world, VetoAccess& access, const BoxTree<D>& obstacles,
                               const BodyOnCourse<D>& mover, const Leeway& leeway,
                               FunctionRef<bool(std::uint32_t)> is_skipped) {
    TimeOfImpact<D> first;
    const Leg<D>& leg = mover.course.first;
    const Skin skin = world.skin_of(mover.body);
    const bool moves = length(leg.shift) > skin.noise() || mover.course.sweeps_round(leg);
    if (!moves && obstacles.size() == 0) return first;
    const Bounds<D> own = own_bounds(mover.course, skin);
    const BodyTrees<D>& trees = world.bodies.trees();
    if (moves) meet_still_bodies(world, access, trees.fixed(), mover, own, leeway, first);
    if (moves && trees.idle().size() > world.bodies.sleepers())
        meet_still_bodies(world, access, trees.idle(), mover, own, leeway, first);
    if (obstacles.size() == 0) return first;
    const Bounds<D> reach = own.moved(leg.start).swept(leg.at(1) - leg.start);
    obstacles.overlap(round_outward(reach), world.layers_met_by(mover.body), [&](std::uint32_t other) {
        const Track<D>* track = world.tracks.find(other);
        if (!world.responds(mover.body, other) || is_skipped(other) ||
            (track && (track->grounds[0] == mover.body || track->grounds[1] == mover.body)))
            return true;
        Collider<D> met = world.collider(other);
        met.shape = world.inset_shape(other);
        find_time_of_impact<D>(world, access, mover, {other, world.tracks.course(other, met)}, leg.from, leeway, first);
        return true;
    });
    return first;
}

template <int D>
DVec<D> nudge(const StepView<D>& world, VetoAccess& access, std::uint32_t body, const Frame<D>& frame, DVec<D> offset) {
    std::array<Limit<D>, D + 1> walls;
    Leg<D> leg{0, frame.origin, offset, {}};
    const Shape<D> shape = world.inset_shape(body);
    const Course<D> course{shape, frame.basis, {}, leg, {}, {}};
    const Bounds<D> own = own_bounds(course, world.skin_of(body));
    for (std::size_t count = 1; count <= walls.size(); ++count) {
        TimeOfImpact<D> first;
        meet_still_bodies<D>(world, access, world.bodies.trees().fixed(), {body, course}, own, {}, first);
        if (!first) return leg.at(1) - frame.origin;
        walls[count - 1] = {-first.normal, 0, Rank::fixed, no_index};
        offset = closest_allowed<D>(offset * (1 - first.time), {walls.data(), count});
        leg = {0, leg.at(first.time), offset, {}};
    }
    return leg.start - frame.origin;
}

template <int D>
bool move_as_one(const StepView<D>& world, std::uint32_t a, std::uint32_t b, const DVec<D>& place) {
    const Course<D> first = world.course(a), second = world.course(b);
    if (first.rig || second.rig) return false;
    if (a == b) return true;
    if (world.collider(a).motion == Motion::character || world.collider(b).motion == Motion::character) return false;
    const auto end_of = [&](const Course<D>& course) {
        return ride_along(course.first.shift, course.first.turn, place - course.pivot_at(course.first, 0));
    };
    return length(end_of(first) - end_of(second)) <= length(end_of(first)) / 64 &&
           length(first.first.turn - second.first.turn) <= length(first.first.turn) / 64;
}

#define GRAZE_INSTANTIATE(D)                                                                                          \
    template TimeOfImpact<D> first_obstacle(const StepView<D>&, VetoAccess&, const BoxTree<D>&,                       \
                                            const BodyOnCourse<D>&, const Leeway&, FunctionRef<bool(std::uint32_t)>); \
    template DVec<D> nudge(const StepView<D>&, VetoAccess&, std::uint32_t, const Frame<D>&, DVec<D>);                 \
    template bool move_as_one(const StepView<D>&, std::uint32_t, std::uint32_t, const DVec<D>&);
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze::detail
