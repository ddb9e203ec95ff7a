#include "character/ledge.hpp"

#include "base/min_max.hpp"
#include "convex/cast.hpp"

namespace graze::detail {
namespace {

// The narrowest tread that counts, in gaps.
constexpr double least_tread = 10;
// How many pieces of a steep flank are followed on the way to its top.
constexpr int max_flank_pieces = 8;

template <int D>
class LedgeProbe {
public:
    LedgeProbe(Surroundings<D>& around, const DVec<D>& normal)
        : around_(around),
          gait_(around.gait()),
          out_(normalize_or(flatten(normal, gait_.up), {})),
          tread_(least_tread * gait_.gap) {}

    double height(const DVec<D>& point) const { return dot(point, gait_.up); }

    // Follows a steep surface up from `point` to where it levels off, if it does so below `ceiling`.
    std::optional<DVec<D>> top_above(DVec<D> point, double ceiling) {
        for (int piece = 0; piece < max_flank_pieces && height(point) <= ceiling; ++piece) {
            Gap<D> gap;
            const Obstacle<D>* nearest = nearest_above(point, gap);
            const double higher = height(point) + gait_.gap / 64;
            if (!nearest || height(gap.point_b()) <= higher) return point;
            if (is_walkable(gait_, -gap.normal)) {
                // Either the top slopes gently on from the point, or the point is just under its edge.
                const DVec<D> onward = gap.point_b() - point;
                return length(flatten(onward, gait_.up)) < length(onward) * gait_.min_ground_up ? gap.point_b() : point;
            }

            const DVec<D> uphill = flatten(gait_.up, gap.normal);
            if (height(uphill) < 1e-3) break;
            const double rise = ceiling + tread_ - height(gap.point_b());
            const DVec<D> beyond_top = gap.point_b() + uphill * (rise / height(uphill)) - gap.normal * gait_.gap;
            find_gap(Convex<D>::point(beyond_top), nearest->convex, infinity, gap);
            point = gap.point_b();
            if (height(point) <= higher) break;
        }
        return std::nullopt;
    }

    // Whether the ground `before` in front of `top`, continued up to it, is at most `step` below it.
    bool has_base_within(const DVec<D>& top, double before, double step) {
        if (is_zero(out_)) return false;
        const double spread = before * min_of(1 / gait_.min_ground_up, 8.0);
        const DVec<D> from = top + out_ * before + gait_.up * spread, drop = gait_.up * -(2 * spread + step);
        const auto base = plumb(from, drop);
        return base && is_walkable(gait_, -base->normal) &&
               dot(top - base->point_b, base->normal) / height(base->normal) <= step;
    }

    // Of the ground just behind `point`, if that is walkable.
    std::optional<DVec<D>> normal_behind(const DVec<D>& point) {
        const DVec<D> above = gait_.up * (2 * gait_.gap / gait_.min_ground_up);
        const auto tread = plumb(point - out_ * gait_.gap + above, above * -2);
        if (!tread || tread->fraction == 0 || !is_walkable(gait_, -tread->normal)) return std::nullopt;
        return -tread->normal;
    }

private:
    std::optional<Touch<D>> plumb(const DVec<D>& from, const DVec<D>& drop) {
        std::optional<Touch<D>> first;
        around_.for_each_in(Bounds<D>{from, from}.swept(drop).grown(gait_.gap), [&](const Obstacle<D>& obstacle) {
            Touch<D> touch;
            if (cast(Convex<D>::point(from), drop, obstacle.convex, gait_.gap / 16, 1, touch) &&
                (!first || touch.fraction < first->fraction))
                first = touch;
        });
        return first;
    }

    // What is nearest to a point a little above `point`. Side walls do not count: stairs may run along one.
    const Obstacle<D>* nearest_above(const DVec<D>& point, Gap<D>& least) {
        const DVec<D> above = point + gait_.up * tread_ + out_ * gait_.gap;
        const Obstacle<D>* nearest = nullptr;
        around_.for_each_in(Bounds<D>::around(above, splat<D>(tread_)), [&](const Obstacle<D>& obstacle) {
            Gap<D> gap;
            if (!find_gap(Convex<D>::point(above), obstacle.convex, nearest ? least.distance : tread_, gap)) return;
            if (nearest && gap.distance == least.distance) return;
            if (std::abs(height(gap.normal)) < 0.2 && -dot(gap.normal, out_) < 0.5) return;
            nearest = &obstacle;
            least = gap;
        });
        return nearest;
    }

    Surroundings<D>& around_;
    const Gait<D>& gait_;
    DVec<D> out_;  // level, from the bump towards the character
    double tread_;
};

}  // namespace

template <int D>
std::optional<Ledge> find_ledge(Surroundings<D>& around, const Bump<D>& bump, double level) {
    const Gait<D>& gait = around.gait();
    const double step = gait.step_height + gait.gap;
    const bool walkable = is_walkable(gait, bump.normal);
    // Nobody's shoulder is a stair.
    if (bump.is_kicked || (bump.motion == Motion::character && !walkable)) return std::nullopt;
    if (walkable && dot(bump.point, gait.up) <= level + step) return Ledge{dot(bump.point, gait.up), true};

    LedgeProbe<D> probe(around, bump.normal);
    // On a ramp, the base of a step is above the point where a round foot touches the ramp.
    const auto top = walkable ? bump.point : probe.top_above(bump.point, level + step + around.half_width() / 2);
    if (!top) return std::nullopt;
    const double before = (walkable ? 1 : least_tread) * gait.gap;
    if (probe.height(*top) > level + step && !probe.has_base_within(*top, before, step)) return std::nullopt;
    return Ledge{probe.height(*top), *top == bump.point};
}

template <int D>
DVec<D> tread_normal(Surroundings<D>& around, const Bump<D>& ground) {
    const Gait<D>& gait = around.gait();
    if (dot(ground.normal, gait.up) > cosines::same_normal) return ground.normal;
    return LedgeProbe<D>(around, ground.normal)
        .normal_behind(ground.point)
        .value_or(is_walkable(gait, ground.normal) ? ground.normal : gait.up);
}

template DVec2 tread_normal(Surroundings<2>&, const Bump<2>&);
template DVec3 tread_normal(Surroundings<3>&, const Bump<3>&);
template std::optional<Ledge> find_ledge(Surroundings<2>&, const Bump<2>&, double);
template std::optional<Ledge> find_ledge(Surroundings<3>&, const Bump<3>&, double);

}  // namespace graze::detail
