#include "collide/seams.hpp"

#include "base/min_max.hpp"
#include "collide/pairs.hpp"
#include "collide/solid_mesh.hpp"
#include "convex/core.hpp"
#include "convex/ray.hpp"

namespace graze::detail {

template <int D>
bool is_sheet(const Convex<D>& piece) {
    return piece.core != Core::half_space && piece.radius + inner_radius_of(piece) == 0;
}

template <int D>
bool is_covered(const ShapeAt<D>& at, const DVec<D>& point) {
    const Convex<D> dot = Convex<D>::point(point);
    const double noise = double_share * rounding_of(at, point);
    bool covered = !for_each_piece_at(
        at, point, noise, [&](const Convex<D>& piece) { return is_sheet(piece) || !are_within(piece, dot, noise); });
    for_each_solid_mesh(at, [&](const SolidMesh<D>& solid) { covered = covered || solid.encloses(point); });
    return covered;
}

// Any of the shape's surface near the point is on some piece. So each piece is sampled all round the point, and the
// test is whether another lies just outside it there.
template <int D>
bool is_buried(const ShapeAt<D>& at, const DVec<D>& point) {
    if (!has_seams(at.shape)) return false;
    const double rounding = rounding_of(at, point), width = seam_width(at, point);
    const double radius = burial_depth(at, point) / 2;
    const auto is_exposed_towards = [&](const Convex<D>& piece, const DVec<D>& way) {
        Gap<D> gap;
        find_gap(piece, Convex<D>::point(point + at.frame.basis.to_world(way) * radius), infinity, gap);
        return length(gap.point_a - point) <= radius + rounding && !is_covered(at, gap.point_a + gap.normal * width);
    };
    bool on_a_piece = false;
    const bool hidden = for_each_piece_at(at, point, rounding, [&](const Convex<D>& piece) {
        if (is_sheet(piece) || !are_within(piece, Convex<D>::point(point), rounding)) return true;
        on_a_piece = true;
        for (int corner = 0; corner < 1 << D; ++corner) {
            const DVec<D> way = per_axis<D>([&](int i) { return (corner >> i & 1) != 0 ? 0.55 : -0.55; });
            if (is_exposed_towards(piece, way)) return false;
        }
        for (int axis = 0; axis < D; ++axis)
            if (is_exposed_towards(piece, unit_axis<D>(axis)) || is_exposed_towards(piece, -unit_axis<D>(axis)))
                return false;
        return true;
    });
    return hidden && on_a_piece;
}

namespace {

// Under the foot of a ramp, it takes some way before a point is clearly buried. Looking further ahead could instead
// find a seam that only starts there, so every piece round the point must reach back to the start.
template <int D>
std::optional<DVec<D>> buried_point_ahead(const UnitRay<D>& ray, const ShapeAt<D>& at) {
    if (!has_seams(at.shape)) return {};
    const double rounding = rounding_of(at, ray.origin), depth = burial_depth(at, ray.origin);
    for (const double ahead : {depth, 16 * depth, 256 * depth}) {
        const double along = min_of(ahead, ray.limit);
        const DVec<D> point = ray.origin + ray.direction * along;
        const auto reaches_back = [&](const Convex<D>& piece) {
            RaySpan<D> span;
            return is_sheet(piece) || !find_ray_span(ray.origin, ray.direction, piece, rounding, span) ||
                   span.entry <= depth || span.entry > along;
        };
        if (is_buried(at, point))
            return for_each_piece_at(at, point, rounding, reaches_back) ? std::optional(point) : std::nullopt;
        if (ahead >= ray.limit) break;
    }
    return {};
}

}  // namespace

template <int D>
bool enters_seam(const UnitRay<D>& ray, const ShapeAt<D>& at) {
    return buried_point_ahead(ray, at).has_value();
}

// The ray itself only runs along these pieces. Moved a little into each, it comes in by a face. Of those faces that no
// neighbour hides, the last is where the seam starts.
template <int D>
std::optional<SeamMouth<D>> mouth_of_seam(const UnitRay<D>& ray, const ShapeAt<D>& at) {
    const std::optional<DVec<D>> buried = buried_point_ahead(ray, at);
    if (!buried) return {};
    const double rounding = rounding_of(at, ray.origin), width = seam_width(at, ray.origin);
    std::optional<SeamMouth<D>> mouth;
    double latest = -infinity;
    for_each_piece_at(at, *buried, rounding, [&](const Convex<D>& piece) {
        if (is_sheet(piece) || piece.core == Core::half_space) return true;
        const double share = min_of(4 * rounding / (piece.radius + inner_radius_of(piece)), 1.0);
        const double clear = 8 * (span_of(piece) + piece.radius);
        const DVec<D> origin = *buried + (center_of(piece) - *buried) * share - ray.direction * clear;
        RaySpan<D> span;
        if (!find_ray_span(origin, ray.direction, piece, double_share * rounding, span)) return true;
        const DVec<D> entry = origin + ray.direction * span.entry;
        const double along = dot(entry - ray.origin, ray.direction);
        const bool is_later = !mouth || (along != latest ? along > latest : comes_before(piece, mouth->piece));
        if (is_later && !is_covered(at, entry + span.normal * (2 * width)))
            mouth = SeamMouth<D>{piece, span.normal}, latest = along;
        return true;
    });
    return mouth;
}

template <int D>
double end_of_run(const UnitRay<D>& ray, const ShapeAt<D>& at) {
    const double width = seam_width(at, ray.origin);
    double end = 0;
    for (double reached = -infinity; reached < end && end < ray.limit;) {  // each round passes at least one piece
        reached = end;
        for_each_piece_at(at, ray.origin + ray.direction * reached, width, [&](const Convex<D>& piece) {
            RaySpan<D> span;
            if (!is_sheet(piece) && find_ray_span(ray.origin, ray.direction, piece, width / 4, span) &&
                span.entry <= reached + width)
                end = max_of(end, span.exit);
            return true;
        });
    }
    return min_of(end, ray.limit);
}

#define GRAZE_INSTANTIATE(D)                                                                    \
    template bool is_sheet(const Convex<D>&);                                                   \
    template bool is_covered(const ShapeAt<D>&, const DVec<D>&);                                \
    template bool is_buried(const ShapeAt<D>&, const DVec<D>&);                                 \
    template bool enters_seam(const UnitRay<D>&, const ShapeAt<D>&);                            \
    template std::optional<SeamMouth<(D)>> mouth_of_seam(const UnitRay<D>&, const ShapeAt<D>&); \
    template double end_of_run(const UnitRay<D>&, const ShapeAt<D>&);
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze::detail
