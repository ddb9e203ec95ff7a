// Gathers the corners in which two cores' features overlap, puts them on the pieces' surfaces, and picks a patch.
#pragma once

#include "convex/core.hpp"
#include "convex/manifold.hpp"

namespace graze::detail {

// Half an id is a corner's name, an edge's, or one of these.
inline constexpr std::uint32_t any_side = 0xffffffff, nearest_point = 0xfffffffe;

constexpr std::uint32_t edge_name(std::uint32_t from, std::uint32_t to) {
    return 0x80000000 | ((std::min(from, to) * 0x8001 + std::max(from, to)) & 0x3fffffff);
}

constexpr std::uint64_t patch_id(std::uint32_t on_a, std::uint32_t on_b) {
    return std::uint64_t{on_a} << 32 | on_b;
}

// How far the surface of a rounded piece is from a point of its core, along the unit vector `outward`. That is more
// than the radius where the core slopes. It may be short by `slack`.
template <int D>
double height_over_core(const Convex<D>& piece, const DVec<D>& point, const DVec<D>& outward, double slack);

// Moves the four of `count` points that span the most to the front. Their depths have no say, and a near tie goes to
// the earlier point, so the choice does not flicker while a body rocks.
void promote_widest(ContactPatch<3>::Point* points, int count, const DVec3& normal);

template <int D>
class PatchCorners {
public:
    using Point = typename ContactPatch<D>::Point;

    const Convex<D>&a, &b;
    const Gap<D>& gap;

    GRAZE_INLINE PatchCorners(const Convex<D>& of_a, const Convex<D>& of_b, const Gap<D>& between, double margin)
        : a(of_a), b(of_b), gap(between), margin_(std::max(margin, between.distance)), radii_(a.radius + b.radius) {
        const double size_a = span_of(a) + a.radius, size_b = span_of(b) + b.radius;
        const bool has_plane = std::max(a.core, b.core) == Core::half_space;
        const double size = has_plane ? size_a + size_b : std::min(size_a, size_b);
        const double noise = 0x1p-44 * largest_component(gap.point_a) + 0x1p-37 * (size_a + size_b);
        rounding_ = 0x1p-21 * size + noise;
        slack_ = 0x1p-15 * size + noise;
    }

    // Places this near to each other are one, so that pieces in line do not flicker between ids.
    GRAZE_INLINE double slack() const { return slack_; }

    // `point` is on a's core, and `distance` leads from there to b's.
    GRAZE_INLINE void offer(DVec<D> point, double distance, std::uint64_t id) {
        if (distance - radii_ > margin_ + rounding_) return;
        if (radii_ > 0) {
            const double over_a = a.radius > 0 ? height_over_core(a, point, gap.normal, slack_) : 0;
            if (b.radius > 0) distance -= height_over_core(b, point + gap.normal * distance, -gap.normal, slack_);
            point += gap.normal * over_a;
            distance -= over_a;
        }
        if (distance < gap.distance - slack_ || count_ == capacity) return;
        for (int i = 0; i < count_; ++i)
            if (length_squared(points_[i].point_a - point) <= 4 * slack_ * slack_) return;
        points_[count_++] = {point, distance, id};
    }

    // Null if there is no corner.
    GRAZE_INLINE const Point* deepest() const { return count_ == 0 ? nullptr : points_ + deepest_of(count_); }

    GRAZE_INLINE void finish(ContactPatch<D>& patch) {
        if constexpr (D == 3)
            if (count_ > wanted) promote_widest(points_, count_, gap.normal);
        patch.count = std::min(count_, wanted);
        int lead = deepest_of(patch.count);
        // A full patch is not changed for a point that is deeper by next to nothing.
        const double level = gap.distance + (patch.count == wanted ? slack_ : rounding_);
        if (count_ == 0 || points_[lead].distance > level) lead = admit_deepest(patch.count);
        for (int i = 0; i < patch.count; ++i) {
            const Point& point = points_[i == 0 ? lead : i == lead ? 0 : i];
            patch.points[i] = {point.point_a, std::min(std::max(point.distance, gap.distance), margin_), point.id};
        }
        patch.points[0].distance = gap.distance;
    }

private:
    static constexpr int wanted = D == 2 ? 2 : 4;
    static constexpr int capacity = D == 2 ? 2 : 64;  // two rims of 16 corners, and as many crossings

    GRAZE_INLINE int deepest_of(int count) const {
        int best = 0;
        for (int i = 1; i < count; ++i)
            if (points_[i].distance < points_[best].distance) best = i;
        return best;
    }

    // Puts the deepest point among the first `kept`, and returns its index. Where a curve or a steep side has no corner
    // at the gap's distance, that is the gap's own point. If there is no room, it stands in for the nearest one.
    int admit_deepest(int& kept) {
        Point lead{gap.point_a, gap.distance, patch_id(nearest_point, nearest_point)};
        if (count_ > kept && deepest()->distance <= gap.distance + rounding_) lead = *deepest();
        int nearest = 0;
        double least = infinity;
        for (int i = 0; i < kept; ++i)
            if (const double next = length_squared(points_[i].point_a - lead.point_a); next < least)
                least = next, nearest = i;
        const bool is_same = least <= 4 * slack_ * slack_;
        if (!is_same && kept < wanted)
            nearest = kept++;
        else if (is_same || is_curved(a.core) || is_curved(b.core))
            lead.id = points_[nearest].id;  // a round rim has no corners of its own, so a name may slide along it
        points_[nearest] = lead;
        return nearest;
    }

    double margin_, radii_, slack_;
    double rounding_;  // what float poses leave of a level contact
    int count_ = 0;
    Point points_[capacity];
};

}  // namespace graze::detail
