// The stride that most moves are: a round foot on open ground. Each obstacle is measured once, from where the stride
// would end. Those planes give the height to stand at, and show that nothing else is near; if not, it is swept instead.
#include "base/min_max.hpp"
#include "character/ledge.hpp"
#include "character/mover.hpp"

namespace graze::detail {
namespace {

// How often the height is corrected by measuring the ground again.
constexpr int max_corrections = 3;

// The point of a triangle that is nearest to the origin, or a guess at it for a sliver or beyond an obtuse corner.
GRAZE_INLINE DVec3 nearest_to_origin(const DVec3 (&corners)[3]) {
    const auto& [a, b, c] = corners;
    const DVec3 ab = b - a, ac = c - a, normal = cross(ab, ac), lever = cross(a, normal);
    const double area = length_squared(normal), weight_b = dot(lever, ac), weight_c = -dot(lever, ab);
    const double weight_a = area - weight_b - weight_c;
    if (min_of(min_of(weight_a, weight_b), weight_c) > 0) return normal * (dot(a, normal) / area);

    // On the edge across from the corner of least weight.
    const int least = max_of(int{weight_b < weight_a}, 2 * int{weight_c < min_of(weight_a, weight_b)});
    constexpr int after[] = {1, 2, 0, 1};
    const DVec3 &start = corners[after[least]], along = corners[after[least + 1]] - start;
    const double squared = length_squared(along) + 1e-300;
    return start + along * (min_of(max_of(-dot(start, along), 0.0), squared) / squared);
}

// A ball or a capsule, of which the ground meets only the ball at the lower end.
template <int D>
class RoundFoot {
public:
    explicit RoundFoot(const Gait<D>& gait) : gait_(gait), center_(gait.shape.frame.origin) {
        if (gait.shape.core != Core::segment) return;
        const int lower = dot(gait.shape.corner(1) - gait.shape.corner(0), gait.up) < 0;
        center_ = gait.shape.corner(lower);
        to_head_ = gait.shape.corner(1 - lower) - center_;
    }

    GRAZE_INLINE void measure(Sighting<D>& sighting, const DVec<D>& position) const {
        if constexpr (D == 3)
            if (sighting.obstacle->convex.core == Core::triangle && measure_triangle(sighting, position)) return;
        sighting.measure(gait_.shape, position);
    }

private:
    // False unless the plane that it finds has the whole triangle on one side and the whole body on the other.
    GRAZE_INLINE bool measure_triangle(Sighting<3>& sighting, const DVec3& position) const {
        const Convex<3>& triangle = sighting.obstacle->convex;
        const DVec3 foot = position + center_;
        const DVec3 corners[] = {triangle.corner(0) - foot, triangle.corner(1) - foot, triangle.corner(2) - foot};
        const DVec3 nearest = nearest_to_origin(corners);
        const double distance = length(nearest);
        const double least =
            min_of(min_of(dot(corners[0], nearest), dot(corners[1], nearest)), dot(corners[2], nearest));
        if (!(least > distance * (distance - gait_.gap / 1024)) || dot(nearest, to_head_) > 0) return false;
        sighting.seen_from = position;
        sighting.normal = nearest * (-1 / distance);
        sighting.point = foot + nearest + sighting.normal * triangle.radius;
        sighting.distance = distance - gait_.shape.radius - triangle.radius;
        return true;
    }

    const Gait<D>& gait_;
    DVec<D> center_, to_head_{};
};

template <int D>
GRAZE_INLINE bool meets(const Convex<D>& piece, const Bounds<D>& box) {
    if (D == 2 || piece.core != Core::triangle) return bounds_of(piece).overlaps(box);
    const DVec<D>&a = piece.corner(0), &b = piece.corner(1), &c = piece.corner(D - 1);
    return Bounds<D>{lowest(lowest(a, b), c), highest(highest(a, b), c)}.grown(piece.radius).overlaps(box);
}

// Moves `position` along up until it rests on the highest walkable obstacle, which it returns.
template <int D>
const Sighting<D>* come_to_rest(const Gait<D>& gait, const RoundFoot<D>& foot, Array<Sighting<D>>& sightings,
                                DVec<D>& position) {
    for (int correction = 0; correction < max_corrections; ++correction) {
        Sighting<D>* ground = nullptr;
        double lift = -infinity;
        for (Sighting<D>& sighting : sightings) {
            const double lean = dot(sighting.normal, gait.up);
            const double needed =
                lean >= gait.min_ground_up ? (gait.gap - sighting.least_distance(position)) / lean : -beyond;
            if (needed > lift || (needed == lift && ground && comes_before(*sighting.obstacle, *ground->obstacle)))
                ground = &sighting, lift = needed;
        }
        if (lift <= -beyond) break;
        if (std::abs(lift) > gait.trifle()) position += gait.up * lift;
        if (!(ground->seen_from == position)) foot.measure(*ground, position);
        if (ground->distance <= gait.gap + gait.trifle() && is_walkable(gait, ground->normal)) return ground;
    }
    return nullptr;
}

template <int D>
bool is_plain(const Obstacle<D>& obstacle) {
    return is_firm(obstacle.motion) && !obstacle.vetoable && is_zero(obstacle.one_way_up);
}

// The normal of a walkable triangle, which spares a search for the tread. Zero for anything else.
template <int D>
DVec<D> face_of(const Gait<D>& gait, const Convex<D>& piece) {
    if constexpr (D == 3) {
        if (piece.core != Core::triangle) return {};
        const DVec3 face = cross(piece.corner(1) - piece.corner(0), piece.corner(2) - piece.corner(0));
        const DVec3 normal = normalize_or(dot(face, gait.up) < 0 ? -face : face, {});
        if (is_walkable(gait, normal)) return normal;
    }
    return {};
}

}  // namespace

template <int D>
bool Mover<D>::glide(double until) {
    if (gait_.shape.core > Core::segment) return false;
    const DVec<D> start = stance_.position, way = walk_ * (intent_.dt * (until - time_));
    const double run = length(way), most_rise = run + gait_.gap;
    DVec<D> end = start + along_slope(way, stance_.ground_normal, gait_.up);
    const double rise = height(end - start);

    const DVec<D> leeway = absolute(gait_.up) * most_rise;
    const Bounds<D> positions{lowest(start, start + way) - leeway, highest(start, start + way) + leeway};
    const Bounds<D> room = around_.room_for(positions);
    const RoundFoot<D> foot(gait_);
    Array<Sighting<D>>& sightings = around_.spare_sightings();
    for (const Obstacle<D>& obstacle : around_.gather(positions)) {
        if (!meets(obstacle.convex, room)) continue;
        sightings.emplace_back().obstacle = &obstacle;
        foot.measure(sightings.back(), end);
    }

    const Sighting<D>* ground = come_to_rest(gait_, foot, sightings, end);
    if (!ground) return false;
    const double drop = rise - height(end - start);
    if (std::abs(height(end - start)) > most_rise || drop > gait_.snap + max_of(rise, 0.0) + gait_.gap ||
        is_step_down(drop, rise, run, ground->normal))
        return false;

    // Whatever it may come near must be ground that it rolls over, for which it needs some headroom too.
    const double highest_ground = level() + gait_.step_height + gait_.gap;
    bool only_ground = true;
    for (const Sighting<D>& sighting : sightings) {
        const double at_end = sighting.least_distance(end), lean = height(sighting.normal);
        if (min_of(sighting.least_distance(start), at_end) > 2 * gait_.gap - min_of(lean, 0.0) * run) continue;
        if (lean < gait_.min_ground_up || height(sighting.point) > highest_ground || !is_plain(*sighting.obstacle))
            return false;
        only_ground = only_ground && (at_end > 2 * gait_.gap || face_alike(sighting.normal, ground->normal));
    }

    stance_.pace = walk_;
    go_to(end, until);
    stand({end, ground->bump(), ground->normal, height(ground->point)});
    journey_.only_ground = only_ground;
    journey_.tread = face_of(gait_, ground->obstacle->convex);
    if (is_zero(journey_.tread)) journey_.tread = tread_normal(around_, journey_.ground);
    return true;
}

template bool Mover<2>::glide(double);
template bool Mover<3>::glide(double);

}  // namespace graze::detail
