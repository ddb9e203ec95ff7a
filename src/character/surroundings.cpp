#include "character/surroundings.hpp"

#include <algorithm>

#include "base/assert.hpp"
#include "base/min_max.hpp"
#include "convex/cast.hpp"

namespace graze::detail {
namespace {

template <int D>
bool is_one_way(const Obstacle<D>& obstacle) {
    return !is_zero(obstacle.one_way_up);
}

}  // namespace

template <int D>
void Sighting<D>::measure(const Convex<D>& shape, const DVec<D>& position) {
    Gap<D> gap;
    find_gap(translated(shape, position), obstacle->convex, infinity, gap);
    seen_from = position;
    normal = -gap.normal;
    point = gap.point_b();
    distance = gap.distance;
}

template <int D>
struct Surroundings<D>::Sweep {
    DVec<D> from, move;
    bool likely_clear;
    bool heeds_one_way = true;
    double limit = 1;  // where the hit so far comes within the stop distance
    std::optional<Bump<D>> hit{};
};

template <int D>
Surroundings<D>::Surroundings(const Gait<D>& gait, const Scenery<D>& scenery, ObstacleScratch<D>& scratch)
    : gait_(gait), scenery_(scenery), scratch_(scratch), body_(bounds_of(gait.shape).grown(2 * gait.gap)) {
    GRAZE_ASSERT(has_unit_length(gait.up) && gait.gap > 0 && gait.min_ground_up > 0);
    half_width_ = max_of(smallest_component(body_.half()), 8 * gait.gap);
}

template <int D>
void Surroundings<D>::gather_anew(const Bounds<D>& positions) {
    // A move that has outrun one guess is given a wider berth.
    covered_ = covered_.min[0] > covered_.max[0] ? positions : positions.grown(half_width_);
    scratch_.obstacles.clear();
    scenery_.gather(room_for(covered_), scratch_.obstacles);
    listed_ = false;
}

template <int D>
void Surroundings<D>::list_neighbours() {
    Array<Neighbour<D>>& neighbours = scratch_.neighbours;
    neighbours.clear();
    for (const Obstacle<D>& obstacle : scratch_.obstacles) {
        const Bounds<D> box = bounds_of(obstacle.convex);
        const Bounds<D> reach{box.min - body_.max, box.max - body_.min};
        if (!reach.overlaps(covered_)) continue;
        Neighbour<D>& neighbour = neighbours.emplace_back();
        neighbour.obstacle = &obstacle;
        neighbour.seen_from = splat<D>(beyond);
        neighbour.normal = neighbour.point = {};
        neighbour.distance = -beyond;
        neighbour.reach = reach;
    }
    std::sort(neighbours.begin(), neighbours.end(),
              [](const Neighbour<D>& a, const Neighbour<D>& b) { return comes_before(*a.obstacle, *b.obstacle); });
    GRAZE_ASSERT(
        std::adjacent_find(neighbours.begin(), neighbours.end(), [](const Neighbour<D>& a, const Neighbour<D>& b) {
            return !comes_before(*a.obstacle, *b.obstacle);
        }) == neighbours.end());
    listed_ = true;
}

template <int D>
void Surroundings<D>::expect(const Bounds<D>& positions) {
    gather(positions);
    if (!listed_) list_neighbours();
}

template <int D>
void Surroundings<D>::measure(Neighbour<D>& neighbour, const DVec<D>& position) const {
    if (!(neighbour.seen_from == position)) neighbour.measure(gait_.shape, position);
}

// `neighbour` was measured from `position`; `bump` is a touch there or further on.
template <int D>
bool Surroundings<D>::is_solid(const Neighbour<D>& neighbour, const DVec<D>& position, const Bump<D>& bump) {
    GRAZE_ASSERT(neighbour.seen_from == position);
    const Obstacle<D>& obstacle = *neighbour.obstacle;
    if (is_one_way(obstacle) && !holds(neighbour, position, bump)) return false;
    return !obstacle.vetoable ||
           scenery_.allows(obstacle, {bump.distance, -bump.normal, bump.point + bump.normal * bump.distance});
}

// The same for a one-way obstacle.
template <int D>
bool Surroundings<D>::holds(const Neighbour<D>& neighbour, const DVec<D>& position, const Bump<D>& bump) {
    const Skin skin{gait_.gap};
    if (!one_way_blocks(neighbour.obstacle->one_way_up, bump.normal, neighbour.distance, skin)) return false;
    // The corner that it shares with a platform beside it, which the character is passing through, is no ledge.
    const DVec<D>& up = neighbour.obstacle->one_way_up;
    for (Neighbour<D>& other : scratch_.neighbours) {
        if (!is_one_way(*other.obstacle) || !other.reach.overlaps({position, position})) continue;
        measure(other, position);
        if (is_through_one_way(other.distance, skin) &&
            -extent(other.obstacle->convex, -up) < dot(bump.point, up) - gait_.gap &&
            are_within(Convex<D>::point(bump.point), other.obstacle->convex, gait_.gap))
            return false;
    }
    return true;
}

template <int D>
void Surroundings<D>::meet(Neighbour<D>& neighbour, Sweep& sweep) {
    const Obstacle<D>& obstacle = *neighbour.obstacle;
    const double stop = stop_distance();
    const auto is_clear = [&] {
        const double start = neighbour.least_distance(sweep.from);
        return start >= stop && start + dot(neighbour.normal, sweep.move) * sweep.limit >= stop;
    };
    if (is_clear() || (!sweep.heeds_one_way && is_one_way(obstacle))) return;
    // A gap measured at the end serves the next sweep as well.
    if (sweep.likely_clear && !sweep.hit && !(neighbour.seen_from == sweep.from)) {
        measure(neighbour, sweep.from + sweep.move);
        if (is_clear()) return;
    }
    measure(neighbour, sweep.from);
    if (is_clear()) return;

    Bump<D> bump = neighbour.bump();
    double closing = -dot(bump.normal, sweep.move);
    double fraction = 0;
    if (bump.distance < stop) {
        if (!is_solid(neighbour, sweep.from, bump)) return;
        cramped_ = cramped_ || is_cramping(bump);
        if (closing <= 1e-5 * length(sweep.move)) return;
        fraction = (bump.distance - stop) / closing;  // negative, so that the deepest comes first
    } else {
        fraction = (bump.distance - stop) / closing;
        // So near to where it was measured, the plane is as good as the piece.
        if (fraction * length(sweep.move) > gait_.gap * 0.25) {
            Touch<D> touch;
            if (!cast(translated(gait_.shape, sweep.from), sweep.move, obstacle.convex, stop, sweep.limit, touch))
                return;
            fraction = touch.fraction;
            bump.normal = -touch.normal;
            bump.point = touch.point_b;
            bump.distance = stop;
            closing = dot(touch.normal, sweep.move);
            if (closing <= 0) return;
        }
        if (!is_solid(neighbour, sweep.from, bump)) return;
    }
    if (sweep.hit && fraction >= sweep.hit->fraction) return;
    bump.fraction = fraction;
    sweep.hit = bump;
    sweep.limit = max_of(fraction, 0.0);
}

template <int D>
std::optional<Bump<D>> Surroundings<D>::run(Sweep& sweep) {
    const Bounds<D> way = Bounds<D>{sweep.from, sweep.from}.swept(sweep.move);
    expect(way);
    // The nearest first, as its hit rules out most of the others.
    Neighbour<D>* nearest = nullptr;
    if (!sweep.likely_clear) {
        for (Neighbour<D>& neighbour : scratch_.neighbours)
            if (neighbour.seen_from == sweep.from && (!nearest || neighbour.distance < nearest->distance))
                nearest = &neighbour;
        if (nearest) meet(*nearest, sweep);
    }
    for (Neighbour<D>& neighbour : scratch_.neighbours)
        if (&neighbour != nearest && neighbour.reach.overlaps(way)) meet(neighbour, sweep);
    if (sweep.hit) {
        Bump<D>& hit = *sweep.hit;
        const double closing = -dot(hit.normal, sweep.move);
        GRAZE_ASSERT(closing > 0);
        hit.fraction = max_of(0.0, sweep.limit - (gait_.gap - stop_distance()) / closing);
        hit.distance = min_of(hit.distance, stop_distance()) + closing * (sweep.limit - hit.fraction);
    }
    return sweep.hit;
}

template <int D>
std::optional<Bump<D>> Surroundings<D>::sweep(const DVec<D>& from, const DVec<D>& move) {
    Sweep sweep{from, move, length_squared(move) < half_width_ * half_width_};
    return run(sweep);
}

template <int D>
std::optional<Bump<D>> Surroundings<D>::feel(const DVec<D>& from, const DVec<D>& move) {
    Sweep sweep{from, move, false};
    return run(sweep);
}

template <int D>
DVec<D> Surroundings<D>::advance(const DVec<D>& from, const DVec<D>& move) {
    const auto hit = feel(from, move);
    return from + move * (hit ? hit->fraction : 1);
}

template <int D>
DVec<D> Surroundings<D>::sink(const DVec<D>& from, const DVec<D>& move) {
    Sweep sweep{from, move, false, false};
    const auto hit = run(sweep);
    return from + move * (hit ? hit->fraction : 1);
}

template <int D>
template <class Visit>
void Surroundings<D>::for_each_within(const DVec<D>& position, double distance, Visit visit) {
    GRAZE_ASSERT(distance <= 2 * gait_.gap);
    const Bounds<D> here{position, position};
    expect(here);
    for (Neighbour<D>& neighbour : scratch_.neighbours) {
        if (!neighbour.reach.overlaps(here) || neighbour.least_distance(position) > distance) continue;
        measure(neighbour, position);
        const Bump<D> bump = neighbour.bump();
        if (bump.distance <= distance && is_solid(neighbour, position, bump)) visit(*neighbour.obstacle, bump);
    }
}

template <int D>
void Surroundings<D>::for_each_touching(const DVec<D>& position, double distance,
                                        FunctionRef<void(const Bump<D>&)> visit) {
    for_each_within(position, distance, [&](const Obstacle<D>&, const Bump<D>& bump) { visit(bump); });
}

template <int D>
void Surroundings<D>::for_each_piece_touching(const DVec<D>& position,
                                              FunctionRef<void(const Obstacle<D>&, const DVec<D>&)> visit) {
    for_each_within(position, 2 * gait_.gap,
                    [&](const Obstacle<D>& obstacle, const Bump<D>& bump) { visit(obstacle, bump.normal); });
}

template <int D>
void Surroundings<D>::feel_for_overlaps(const DVec<D>& position) {
    for_each_touching(position, stop_distance(),
                      [&](const Bump<D>& bump) { cramped_ = cramped_ || is_cramping(bump); });
}

template <int D>
bool Surroundings<D>::all_near_face(const DVec<D>& position, const DVec<D>& normal) const {
    const Bounds<D> here{position, position};
    const auto differs = [&](const Neighbour<D>& neighbour) {
        return !face_alike(neighbour.normal, normal) && neighbour.least_distance(position) <= 2 * gait_.gap &&
               neighbour.reach.overlaps(here);
    };
    return listed_ && covered_.contains(here) &&
           std::none_of(scratch_.neighbours.begin(), scratch_.neighbours.end(), differs);
}

template <int D>
void Surroundings<D>::for_each_in(const Bounds<D>& box, FunctionRef<void(const Obstacle<D>&)> visit) {
    expect(room_for(covered_).contains(box) ? covered_ : box.moved(-body_.center()));
    // An obstacle meets the box if its reach holds every position from which the character's box would hold that box.
    const Bounds<D> positions{box.min - body_.min, box.max - body_.max};
    for (const Neighbour<D>& neighbour : scratch_.neighbours)
        if (neighbour.reach.overlaps(positions)) visit(*neighbour.obstacle);
}

template struct Sighting<2>;
template struct Sighting<3>;
template class Surroundings<2>;
template class Surroundings<3>;

}  // namespace graze::detail
