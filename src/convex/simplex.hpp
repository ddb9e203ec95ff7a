// The simplex of GJK: up to D + 1 points of the difference of two cores, cut down to the part nearest the origin.
// Directions come from cross products of edges, not from the nearest point, so they stay sharp as the distance
// vanishes.
#pragma once

#include "base/assert.hpp"
#include "base/min_max.hpp"
#include "convex/core.hpp"

namespace graze::detail {

template <int D>
struct DifferencePoint {
    DVec<D> at;  // a point of a less a point of b
    DVec<D> on_a;
};

template <int D>
class Simplex {
public:
    // With D points or more, the first D are wound so that their normal faces the origin and the last point.
    DifferencePoint<D> points[D + 1];
    int count = 0;
    DVec<D> direction;  // towards the origin, of any length
    double distance_squared;

    // Takes a point that lies further along `direction` than the rest. If it then encloses the origin, all are kept.
    GRAZE_INLINE void add(const DifferencePoint<D>& point) {
        GRAZE_ASSERT(count <= D);
        points[count] = point;
        Part part;
        if (count == 0) {
            part = vertex(0);
        } else if (count == 1) {
            part = edge(1, 0);
        } else if (D == 3 && count == 2) {
            if constexpr (D == 3) part = triangle(2, 0, 1);
        } else if (!find_outer_part(part)) {
            count = D + 1;
            distance_squared = 0;
            return;
        }
        DifferencePoint<D> kept[D];
        for (int i = 0; i < D; ++i) kept[i] = points[part.index[i]];
        for (int i = 0; i < D; ++i) points[i] = kept[i];
        count = part.count;
        direction = part.direction;
        distance_squared = part.distance_squared;
    }

private:
    struct Part {
        DVec<D> direction;
        double distance_squared;
        int count;
        int index[3];

        // Distances that differ by rounding cannot rank two parts; the one with more points has passed more tests.
        GRAZE_INLINE void keep_nearer(const Part& other) {
            const double favour = 1 + 0x1p-50 * (other.count - count);
            if (other.distance_squared < distance_squared * favour) *this = other;
        }
    };
    static constexpr Part no_part{{}, infinity, 0, {}};

    GRAZE_INLINE Part vertex(int i) const { return {-points[i].at, length_squared(points[i].at), 1, {i, i, i}}; }

    GRAZE_INLINE Part edge(int i, int j) const {
        const DVec<D>&a = points[i].at, &b = points[j].at, along = b - a;
        if (dot(along, a) >= 0) return vertex(i);
        if (dot(along, b) <= 0) return vertex(j);
        const auto area = cross(along, a);
        if constexpr (D == 2) {
            if (area > 0) std::swap(i, j);
            return {cross(area > 0 ? -1.0 : 1.0, along), area * area / length_squared(along), 2, {i, j, j}};
        } else {
            return {cross(along, area), length_squared(area) / length_squared(along), 2, {i, j, j}};
        }
    }

    Part triangle(int i, int j, int k) const requires(D == 3) {
        const DVec3 &a = points[i].at, &b = points[j].at, &c = points[k].at;
        const DVec3 normal = area_normal(a, b, c);
        const double squared = length_squared(normal);
        const bool no_area = squared < 1e-300;
        Part part = no_part;
        if (no_area || dot(cross(b - a, a), normal) > 0) part = edge(i, j);
        if (no_area || dot(cross(a - c, c), normal) > 0) part.keep_nearer(edge(i, k));
        if (no_area || dot(cross(c - b, b), normal) > 0) part.keep_nearer(edge(j, k));
        if (part.count > 0) return part;
        const double height = dot(normal, a);
        if (height > 0) std::swap(j, k);
        return {height > 0 ? -normal : normal, height / squared * height, 3, {i, j, k}};
    }

    // The nearest part of the sides that meet in the last point; false if the origin is behind them all.
    GRAZE_INLINE bool find_outer_part(Part& part) const {
        const DVec<D>& apex = points[D].at;
        part = no_part;
        if constexpr (D == 2) {
            if (cross(apex - points[1].at, apex) > 0) part = edge(2, 1);
            if (cross(points[0].at - apex, apex) > 0) part.keep_nearer(edge(2, 0));
        } else {
            for (int i = 0, j = 2; i < 3 && part.count < 3; j = i++)
                if (dot(cross(points[i].at - points[j].at, apex - points[j].at), apex) < 0)
                    part.keep_nearer(triangle(3, j, i));
        }
        return part.count > 0;
    }
};

// The point between `a` and `b` that is nearest to `target`.
template <int D>
GRAZE_INLINE DifferencePoint<D> nearest_between(const DifferencePoint<D>& a, const DifferencePoint<D>& b,
                                                const DVec<D>& target) {
    const DVec<D> along = b.at - a.at;
    const double share = clamp_between(dot(target - a.at, along) / (length_squared(along) + 1e-300), 0.0, 1.0);
    return {a.at + along * share, a.on_a + (b.on_a - a.on_a) * share};
}

// The same for a triangle. The weights in a sliver are unreliable, so its edges compete with them.
inline DifferencePoint<3> nearest_between(const DifferencePoint<3>& a, const DifferencePoint<3>& b,
                                          const DifferencePoint<3>& c, const DVec3& target) {
    const DVec3 normal = area_normal(a.at, b.at, c.at);
    const double for_a = dot(cross(c.at - b.at, target - b.at), normal);
    const double for_b = dot(cross(a.at - c.at, target - c.at), normal);
    const double for_c = dot(cross(b.at - a.at, target - a.at), normal);
    const double total = for_a + for_b + for_c;
    DifferencePoint<3> best = a;
    if (std::min({for_a, for_b, for_c}) >= 0 && total > 0) {
        const double u = for_b / total, v = for_c / total;
        best = {a.at + (b.at - a.at) * u + (c.at - a.at) * v, a.on_a + (b.on_a - a.on_a) * u + (c.on_a - a.on_a) * v};
        // Against the longer edge alone, as a needle may have a wide angle at its blunt end.
        const double longer_squared = max_of(length_squared(b.at - a.at), length_squared(c.at - a.at));
        if (total > 0x1p-30 * longer_squared * longer_squared) return best;
    }
    for (const auto& other :
         {nearest_between(a, b, target), nearest_between(b, c, target), nearest_between(c, a, target)})
        if (dot(other.at - best.at, (other.at - target) + (best.at - target)) < 0) best = other;
    return best;
}

// The point nearest to the origin in a simplex of up to D points.
template <int D>
DifferencePoint<D> nearest_in(const Simplex<D>& simplex) {
    GRAZE_ASSERT(simplex.count >= 1 && simplex.count <= D);
    const auto& points = simplex.points;
    if constexpr (D == 3)
        if (simplex.count == 3) return nearest_between(points[0], points[1], points[2], DVec<D>{});
    return simplex.count == 1 ? points[0] : nearest_between(points[0], points[1], DVec<D>{});
}

}  // namespace graze::detail
