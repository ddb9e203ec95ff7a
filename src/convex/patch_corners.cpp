#include "convex/patch_corners.hpp"

#include <utility>

namespace graze::detail {

namespace {

// The line from `point` leaves through the capsule's side, or through the ball on its leading end.
template <int D>
GRAZE_INLINE double height_over_segment(const Convex<D>& capsule, const DVec<D>& point, const DVec<D>& outward) {
    const DVec<D> to_end = capsule.corner(dot(capsule.corner(1) - capsule.corner(0), outward) > 0) - point;
    const double radius = capsule.radius, rise = dot(to_end, outward), squared = length_squared(to_end);
    if (rise <= 0x1p-26 * radius) return radius;
    const double run_squared = std::max(squared - rise * rise, 0.0);
    if (radius * radius * (rise * rise) < run_squared * squared) return radius * std::sqrt(squared / run_squared);
    return rise + std::sqrt(std::max(radius * radius - run_squared, 0.0));
}

}  // namespace

template <int D>
double height_over_core(const Convex<D>& piece, const DVec<D>& point, const DVec<D>& outward, double slack) {
    if (piece.core == Core::point) return piece.radius;
    if (piece.core == Core::segment) return height_over_segment(piece, point, outward);
    const double most = extent(piece, outward) - dot(point, outward);
    if (most <= piece.radius + slack) return piece.radius;
    // Newton's method. The distance is convex along the line, so from the second step on it falls to the surface from
    // outside, and over a face one step is exact.
    constexpr int most_steps = 16;
    double height = piece.radius;
    for (int step = 0; step < most_steps; ++step) {
        Gap<D> gap;
        find_gap(Convex<D>::point(point + outward * height), piece, infinity, gap);
        if (std::abs(gap.distance) <= slack) break;
        const double slope = -dot(gap.normal, outward);
        height = slope > 0 ? std::clamp(height - gap.distance / slope, piece.radius, most) : most;
    }
    return height;
}

void promote_widest(ContactPatch<3>::Point* points, int count, const DVec3& normal) {
    const auto promote = [&](int rank, auto score) {
        int best = rank;
        double to_beat = 1.01 * score(points[rank].point_a);
        for (int i = rank + 1; i < count; ++i)
            if (const double next = score(points[i].point_a); next > to_beat) to_beat = 1.01 * next, best = i;
        std::swap(points[rank], points[best]);
        return points[rank].point_a;
    };
    DVec3 middle{};
    for (int i = 0; i < count; ++i) middle += points[i].point_a;
    middle = middle / count;
    const DVec3 first = promote(0, [&](const DVec3& point) { return length_squared(point - middle); });
    const DVec3 second = promote(1, [&](const DVec3& point) { return length_squared(point - first); });
    const DVec3 across = cross(normal, second - first);
    const DVec3 third = promote(2, [&](const DVec3& point) { return std::abs(dot(point - first, across)); });
    const DVec3 turn = normal * -std::copysign(1.0, dot(third - first, across));
    const DVec3 outward[] = {cross(turn, second - first), cross(turn, third - second), cross(turn, first - third)};
    promote(3, [&](const DVec3& point) {
        return std::max(std::max(dot(point - first, outward[0]), dot(point - second, outward[1])),
                        std::max(dot(point - first, outward[2]), 0.0));
    });
}

template double height_over_core(const Convex<2>&, const DVec2&, const DVec2&, double);
template double height_over_core(const Convex<3>&, const DVec3&, const DVec3&, double);

}  // namespace graze::detail
