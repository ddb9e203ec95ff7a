// Every corner of each feature is tried over the other, and every edge against every edge. That is slow beside
// clipping, but holds for slivers and for features with no area.
#include "convex/overlap.hpp"

namespace graze::detail {

namespace {

// Places across the normal and heights along it, from the gap's point.
struct View {
    DVec3 origin, normal, u, v;

    explicit View(const Gap<3>& gap)
        : origin(gap.point_a), normal(gap.normal), u(perpendicular(gap.normal)), v(cross(normal, u)) {}
    DVec2 place_of(const DVec3& offset) const { return {dot(offset, u), dot(offset, v)}; }
    DVec3 point_at(const DVec2& place, double height) const {
        return origin + u * place[0] + v * place[1] + normal * height;
    }
};

// A feature in the view.
struct Shadow {
    DVec2 places[Feature<3>::capacity], edges[Feature<3>::capacity];
    double heights[Feature<3>::capacity];
    int count;
    DVec2 slope{};

    Shadow(const Feature<3>& feature, const View& view) : count(feature.count) {
        for (int i = 0; i < count; ++i) {
            const DVec3 offset = feature.points[i] - view.origin;
            places[i] = view.place_of(offset);
            heights[i] = dot(offset, view.normal);
        }
        for (int i = 0; i < count; ++i) edges[i] = places[next(i)] - places[i];
        if (count > 2) slope = view.place_of(feature.normal) / -dot(feature.normal, view.normal);
    }

    int edge_count() const { return count == 2 ? 1 : count == 1 ? 0 : count; }
    int next(int i) const { return i + 1 == count ? 0 : i + 1; }
    double height_on_edge(int i, double share) const { return heights[i] + (heights[next(i)] - heights[i]) * share; }

    // The height at a place that is no more than `slack` outside.
    bool covers(const DVec2& place, double slack, double& height) const {
        height = heights[0] + dot(slope, place - places[0]);
        int turns = 0;  // of edges that have the place well to their left, less those that have it to their right
        for (int i = 0; i < edge_count(); ++i) {
            const DVec2 offset = place - places[i];
            const double squared = length_squared(edges[i]), side = cross(edges[i], offset);
            if (side * side > slack * slack * squared) {
                turns += side > 0 ? 1 : -1;
                continue;
            }
            // Being near the line of an edge is not enough: that holds far beyond the tip of a sliver.
            if (count == 2 && squared <= slack * slack) return false;  // seen end on: the gap's own point says it all
            const double share = std::clamp(dot(offset, edges[i]) / (squared + 1e-300), 0.0, 1.0);
            if (count == 2) height = height_on_edge(i, share);
            if (length_squared(edges[i] * share - offset) <= slack * slack) return true;
        }
        return std::abs(turns) == count;
    }
};

}  // namespace

void offer_shadow_overlap(const Feature<3>& of_a, const Feature<3>& of_b, PatchCorners<3>& corners) {
    const View view(corners.gap);
    const Shadow a(of_a, view), b(of_b, view);
    const double slack = corners.slack();
    const auto offer = [&](const DVec2& place, double height_a, double height_b, std::uint64_t id) {
        corners.offer(view.point_at(place, height_a), height_b - height_a, id);
    };
    double height = 0;
    int inside = 0;
    for (int i = 0; i < a.count; ++i)
        if (b.covers(a.places[i], slack, height))
            ++inside, offer(a.places[i], a.heights[i], height, patch_id(of_a.names[i], any_side));
    if (inside == a.count) return;
    inside = 0;
    for (int i = 0; i < b.count; ++i)
        if (a.covers(b.places[i], slack, height))
            ++inside, offer(b.places[i], height, b.heights[i], patch_id(any_side, of_b.names[i]));
    if (inside == b.count) return;

    for (int i = 0; i < a.edge_count(); ++i)
        for (int j = 0; j < b.edge_count(); ++j) {
            const DVec2 &along_a = a.edges[i], &along_b = b.edges[j], apart = b.places[j] - a.places[i];
            const double area = cross(along_a, along_b);
            const double longer = std::max(length_squared(along_a), length_squared(along_b));
            if (area * area <= slack * slack * longer) continue;  // edges in line meet at their ends
            const double share_a = cross(apart, along_b) / area, share_b = cross(apart, along_a) / area;
            if (std::min(share_a, share_b) < 0 || std::max(share_a, share_b) > 1) continue;
            offer(a.places[i] + along_a * share_a, a.height_on_edge(i, share_a), b.height_on_edge(j, share_b),
                  patch_id(edge_name(of_a.names[i], of_a.names[a.next(i)]),
                           edge_name(of_b.names[j], of_b.names[b.next(j)])));
        }
}

}  // namespace graze::detail
