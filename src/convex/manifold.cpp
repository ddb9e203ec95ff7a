// Seen along the normal, the two facing features overlap in a convex patch. Each of its corners is a corner of one
// feature over the other, or a crossing of two edges, and that is what its id says.
#include "convex/manifold.hpp"

#include "convex/core.hpp"
#include "convex/feature.hpp"

namespace graze::detail {

namespace {

// Half an id: a corner's name, an edge's, or one of these.
constexpr std::uint32_t any_side = 0xffffffff, nearest_point = 0xfffffffe;

constexpr std::uint32_t edge_name(std::uint32_t from, std::uint32_t to) {
    return 0x80000000 | ((std::min(from, to) * 0x8001 + std::max(from, to)) & 0x3fffffff);
}

// Places across the normal and heights along it, from the gap's point.
template <int D>
struct View {
    DVec<D> origin, normal, u, v{};

    explicit View(const Gap<D>& gap) : origin(gap.point_a), normal(gap.normal), u(perpendicular(gap.normal)) {
        if constexpr (D == 3) v = cross(normal, u);
    }
    DVec2 place_of(const DVec<D>& offset) const { return {dot(offset, u), dot(offset, v)}; }
    DVec<D> point_at(const DVec2& place, double height) const {
        return origin + u * place[0] + v * place[1] + normal * height;
    }
};

// A feature in the view, with its radius added.
struct Shadow {
    DVec2 places[16];
    double heights[16];
    std::uint32_t names[16];
    int count = 0;  // 0 for a half-space, which covers everything
    DVec2 slope{};

    template <int D>
    Shadow(const Convex<D>& piece, const View<D>& view, double outward, double height_at_gap) {
        places[0] = {};
        heights[0] = height_at_gap;
        if (piece.core == Core::half_space) return;
        const Feature<D> feature = feature_of(piece, view.normal * outward);
        for (count = 0; count < feature.count; ++count) {
            const DVec<D> offset = feature.points[count] - view.origin;
            places[count] = view.place_of(offset);
            heights[count] = dot(offset, view.normal) + piece.radius * outward;
            names[count] = feature.names[count];
        }
        if (count > 2) slope = view.place_of(feature.normal) / -dot(feature.normal, view.normal);
    }

    int edge_count() const { return count == 2 ? 1 : count == 1 ? 0 : count; }
    int next(int i) const { return i + 1 == count ? 0 : i + 1; }
    DVec2 edge(int i) const { return places[next(i)] - places[i]; }
    double height_on_edge(int i, double share) const { return heights[i] + (heights[next(i)] - heights[i]) * share; }

    // The height at a place that is no more than `slack` outside.
    bool covers(const DVec2& place, double slack, double& height) const {
        height = heights[0] + dot(slope, place - places[0]);
        int turns = 0;  // of edges that have the place well to their left, less those that have it to their right
        for (int i = 0; i < edge_count(); ++i) {
            const DVec2 offset = place - places[i];
            const double squared = length_squared(edge(i)), side = cross(edge(i), offset);
            if (side * side > slack * slack * squared) {
                turns += side > 0 ? 1 : -1;
                continue;
            }
            // Being near the line of an edge is not enough: that holds far beyond the tip of a sliver.
            if (count == 2 && squared <= slack * slack) return false;  // seen end on: the gap's own point says it all
            const double share = std::clamp(dot(offset, edge(i)) / (squared + 1e-300), 0.0, 1.0);
            if (count == 2) height = height_on_edge(i, share);
            if (length_squared(edge(i) * share - offset) <= slack * slack) return true;
        }
        return std::abs(turns) == count;
    }
};

struct Corner {
    DVec2 place;
    double height_a, height_b;
    std::uint64_t id;

    double distance() const { return height_b - height_a; }
};

class Patch {
public:
    // Corners within `slack` of each other are one, so that pieces in line do not flicker between ids.
    Patch(const Shadow& a, const Shadow& b, double margin, double slack) : margin_(margin), slack_(slack) {
        double height = 0;
        for (int i = 0; i < a.count; ++i)
            if (b.covers(a.places[i], slack, height)) add(a.places[i], a.heights[i], height, a.names[i], any_side);
        for (int i = 0; i < b.count; ++i)
            if (a.covers(b.places[i], slack, height)) add(b.places[i], height, b.heights[i], any_side, b.names[i]);
        for (int i = 0; i < a.edge_count(); ++i)
            for (int j = 0; j < b.edge_count(); ++j) add_crossing(a, i, b, j);
    }

    // Moves a corner at the gap's distance to the front. Where a curve or a steep side has none, the gap's point is
    // one.
    void lead_with_deepest(double distance, double rounding) {
        Corner* const end = std::remove_if(corners_, corners_ + count_,
                                           [&](const Corner& corner) { return corner.distance() < distance - slack_; });
        Corner* deepest =
            std::find_if(corners_, end, [&](const Corner& corner) { return corner.distance() <= distance + rounding; });
        count_ = static_cast<int>(end - corners_);
        if (deepest == end) {
            deepest = std::find_if(corners_, end, [&](const Corner& corner) { return length(corner.place) <= slack_; });
            *deepest = {{}, 0, distance, deepest == end ? id_of(nearest_point, nearest_point) : deepest->id};
            count_ += deepest == end;
        }
        std::rotate(corners_, deepest, deepest + 1);
    }

    // Keeps the first corner, and the others that span the most with it.
    std::span<const Corner> widest(int wanted) {
        if (count_ <= wanted) return {corners_, corners_ + count_};
        const DVec2 first = corners_[0].place;
        promote(1, [&](const DVec2& place) { return length_squared(place - first); });
        if (wanted == 2) return {corners_, 2};
        const DVec2 second = corners_[1].place;
        promote(2, [&](const DVec2& place) { return std::abs(cross(second - first, place - first)); });
        const DVec2 third = corners_[2].place;
        const double inward = std::copysign(1.0, cross(second - first, third - first));
        promote(3, [&](const DVec2& place) {
            return std::max({0.0, cross(place - first, second - first) * inward,
                             cross(place - second, third - second) * inward,
                             cross(place - third, first - third) * inward});
        });
        return {corners_, 4};
    }

private:
    static constexpr int capacity = 64;  // two rims of 16 corners, and as many crossings

    static std::uint64_t id_of(std::uint32_t on_a, std::uint32_t on_b) { return std::uint64_t{on_a} << 32 | on_b; }

    void add(const DVec2& place, double height_a, double height_b, std::uint32_t on_a, std::uint32_t on_b) {
        const auto same = [&](const Corner& corner) { return largest_component(corner.place - place) <= 2 * slack_; };
        if (height_b - height_a > margin_ || count_ == capacity || std::any_of(corners_, corners_ + count_, same))
            return;
        corners_[count_++] = {place, height_a, height_b, id_of(on_a, on_b)};
    }

    void add_crossing(const Shadow& a, int i, const Shadow& b, int j) {
        const DVec2 along_a = a.edge(i), along_b = b.edge(j), apart = b.places[j] - a.places[i];
        const double area = cross(along_a, along_b);
        const double longer = std::max(length_squared(along_a), length_squared(along_b));
        if (area * area <= slack_ * slack_ * longer) return;  // edges in line meet at their ends
        const double share_a = cross(apart, along_b) / area, share_b = cross(apart, along_a) / area;
        if (std::min(share_a, share_b) < 0 || std::max(share_a, share_b) > 1) return;
        add(a.places[i] + along_a * share_a, a.height_on_edge(i, share_a), b.height_on_edge(j, share_b),
            edge_name(a.names[i], a.names[a.next(i)]), edge_name(b.names[j], b.names[b.next(j)]));
    }

    // Moves the best of the corners from `rank` on to that place. A near tie goes to the earlier one, in every pose.
    template <class Score>
    void promote(int rank, Score score) {
        Corner* best = corners_ + rank;
        for (Corner* corner = best + 1; corner != corners_ + count_; ++corner)
            if (score(corner->place) > 1.01 * score(best->place)) best = corner;
        std::rotate(corners_ + rank, best, best + 1);
    }

    Corner corners_[capacity + 1];
    int count_ = 0;
    double margin_, slack_;
};

template <int D>
double size_of(const Convex<D>& piece) {
    return piece.core == Core::half_space ? beyond : span_of(piece) + piece.radius;
}

}  // namespace

template <int D>
Manifold<D> manifold_of(const Convex<D>& a, const Convex<D>& b, const Gap<D>& gap, double margin) {
    const double size = std::min(size_of(a), size_of(b)), noise = 16 * (noise_of(a) + noise_of(b));
    const double rounding = 0x1p-21 * size + noise;  // what float poses leave of a level contact
    const View<D> view(gap);
    Patch patch(Shadow(a, view, 1, 0), Shadow(b, view, -1, gap.distance), std::max(margin, gap.distance) + rounding,
                0x1p-15 * size + noise);
    patch.lead_with_deepest(gap.distance, rounding);

    Manifold<D> manifold{.normal = narrow(gap.normal), .piece_a = a.piece, .piece_b = b.piece};
    for (const Corner& corner : patch.widest(static_cast<int>(manifold.points.size()))) {
        const double distance = manifold.count == 0
                                    ? gap.distance
                                    : std::clamp(corner.distance(), gap.distance, std::max(margin, gap.distance));
        manifold.points[manifold.count++] = {narrow(view.point_at(corner.place, corner.height_a)),
                                             narrow(view.point_at(corner.place, corner.height_a + distance)),
                                             narrow(distance), corner.id};
    }
    return manifold;
}

template Manifold<2> manifold_of(const Convex<2>&, const Convex<2>&, const Gap<2>&, double);
template Manifold<3> manifold_of(const Convex<3>&, const Convex<3>&, const Gap<3>&, double);

}  // namespace graze::detail
