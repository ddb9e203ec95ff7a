#include "character/overlap.hpp"

#include "character/limits.hpp"

namespace graze::detail {
namespace {

constexpr int max_pushes = 12;
constexpr int max_strides_out = 48;

template <int D>
struct Overlap {
    double depth;  // -gap if nothing is closer than that
    DVec<D> normal;
};

template <int D>
Overlap<D> deepest_in(Surroundings<D>& around, const DVec<D>& position, Motion motion) {
    Overlap<D> deepest{-around.gait().gap, around.gait().up};
    around.for_each_touching(position, around.gait().gap, [&](const Bump<D>& bump) {
        if (bump.motion == motion && -bump.distance > deepest.depth) deepest = {-bump.distance, bump.normal};
    });
    return deepest;
}

// The shortest move that restores the gap to everything, as far as planes can tell.
template <int D>
DVec<D> shortest_push(Surroundings<D>& around, const DVec<D>& position) {
    const double gap = around.gait().gap;
    Limits<D> push({});
    bool needed = false;
    for (const Motion motion : {Motion::fixed, Motion::kinematic}) {
        around.for_each_touching(position, 2 * gap, [&](const Bump<D>& bump) {
            if (bump.motion != motion) return;
            needed = needed || bump.distance < around.stop_distance();
            Limits<D> with_this = push;
            // Planes that all but face each other part only far away, where they no longer stand for their pieces.
            if (with_this.add(bump.normal, gap - bump.distance) &&
                length(with_this.nearest()) <= length(push.nearest()) + 8 * (2 * gap - bump.distance))
                push = with_this;
        });
    }
    return needed ? push.nearest() : DVec<D>{};
}

template <int D>
DVec<D> push_out(Surroundings<D>& around, DVec<D> position) {
    const double gap = around.gait().gap;
    // The deepest alone comes first: in a floor of many pieces the others give sideways normals, and then let go.
    const Overlap<D> deepest = deepest_in(around, position, Motion::fixed);
    if (deepest.depth > -around.stop_distance())
        position = around.advance(position, deepest.normal * (deepest.depth + gap));
    for (int push = 0; push < max_pushes; ++push) {
        const DVec<D> move = shortest_push(around, position);
        if (length(move) < gap / 64) break;
        const DVec<D> next = around.advance(position, move);
        if (next == position) break;
        position = next;
    }
    return position;
}

// How far along `direction` the character is first seen clear of static geometry, or infinity if beyond `limit`.
template <int D>
double distance_out(Surroundings<D>& around, const DVec<D>& position, const DVec<D>& direction, double limit) {
    double distance = 0;
    for (int stride = 0; stride < max_strides_out && distance < limit; ++stride) {
        const double depth = deepest_in(around, position + direction * distance, Motion::fixed).depth;
        if (depth <= around.gait().gap / 2) return distance;
        distance += std::max({depth + around.gait().gap, around.half_width() / 8, distance / 8});
    }
    return infinity;
}

// The nearest clear place in any of a fan of directions. Up counts half: one that is sunk in a floor belongs on top.
template <int D>
DVec<D> escape(Surroundings<D>& around, const DVec<D>& position) {
    double least_cost = infinity;
    DVec<D> best{};
    const auto consider = [&](const DVec<D>& direction, double weight) {
        const double distance = distance_out(around, position, direction, least_cost / weight);
        if (distance * weight >= least_cost) return;
        least_cost = distance * weight;
        best = direction * distance;
    };
    consider(deepest_in(around, position, Motion::fixed).normal, 1);
    consider(around.gait().up, 0.5);
    for (int code = 0; code < (D == 2 ? 9 : 27); ++code) {
        constexpr int place_value[] = {1, 3, 9};
        const DVec<D> direction = per_axis<D>([&](int i) { return code / place_value[i] % 3 - 1.0; });
        if (!is_zero(direction)) consider(direction / length(direction), 1);
    }
    return is_zero(best) ? position : around.advance(position + best, -best);
}

}  // namespace

template <int D>
Freed<D> get_free(Surroundings<D>& around, const DVec<D>& start) {
    const double gap = around.gait().gap;
    DVec<D> position = start;
    // Once a surface cuts the middle of the shape, the normals of its pieces no longer point the way out.
    if (deepest_in(around, position, Motion::fixed).depth < around.half_width() * 0.75)
        position = push_out(around, position);
    if (deepest_in(around, position, Motion::fixed).depth > gap) position = push_out(around, escape(around, position));
    return {position, deepest_in(around, position, Motion::kinematic).depth > gap};
}

template Freed<2> get_free(Surroundings<2>&, const DVec2&);
template Freed<3> get_free(Surroundings<3>&, const DVec3&);

}  // namespace graze::detail
