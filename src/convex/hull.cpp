#include "convex/hull.hpp"

#include <numeric>

#include "base/assert.hpp"
#include "base/min_max.hpp"
#include "convex/orientation.hpp"
#include "convex/quickhull.hpp"

namespace graze::detail {

namespace {

using Index = std::uint32_t;

template <int D>
bool sorts_before(const DVec<D>& a, const DVec<D>& b) {
    return std::lexicographical_compare(a.v, a.v + D, b.v, b.v + D);
}

template <int D>
Array<DVec<D>> sorted_distinct(std::span<const Vec<D>> given) {
    Array<DVec<D>> points;
    points.reserve(given.size());
    for (const Vec<D>& point : given) points.push_back(widen(point) + DVec<D>{});  // the sum turns -0 into 0
    std::sort(points.begin(), points.end(), sorts_before<D>);
    points.erase(std::unique(points.begin(), points.end()), points.end());
    return points;
}

// Andrew's monotone chain, on two or more distinct points.
CornerList outline_of(const Array<DVec2>& points) {
    GRAZE_ASSERT(points.size() >= 2);
    CornerList order(points.size()), outline;
    std::iota(order.begin(), order.end(), 0U);
    std::sort(order.begin(), order.end(), [&](Index a, Index b) { return sorts_before(points[a], points[b]); });
    for (int half = 0; half < 2; ++half) {
        const std::size_t base = outline.size();
        for (const Index next : order) {
            while (outline.size() >= base + 2 &&
                   exact_area(points[outline[outline.size() - 2]], points[outline.back()], points[next]) <= 0)
                outline.pop_back();
            outline.push_back(next);
        }
        outline.pop_back();
        std::reverse(order.begin(), order.end());
    }
    return outline;
}

template <int D>
void add_face(Hull<D>& hull, const DVec<D>& outward, const CornerList& corners) {
    GRAZE_ASSERT(corners.size() >= D && !is_zero(outward));
    const DVec<D> normal = outward / length(outward);
    hull.faces.push_back({normal, dot(normal, hull.vertices[corners[0]]), static_cast<Index>(hull.corners.size()),
                          static_cast<Index>(corners.size())});
    hull.corners.insert(hull.corners.end(), corners.begin(), corners.end());
}

// The index below `count` of the highest score.
template <class Score>
Index best_of(std::size_t count, Score score) {
    Index best = 0;
    double top = score(0);
    for (Index i = 1; i < count; ++i)
        if (const double next = score(i); next > top) top = next, best = i;
    return best;
}

void find_faces(const Array<DVec2>& points, Hull<2>& hull) {
    for (const Index corner : outline_of(points)) hull.vertices.push_back(points[corner]);
    const auto count = static_cast<Index>(hull.vertices.size());
    hull.rank = count > 2 ? 2 : 1;
    for (Index i = 0; i < count; ++i)
        add_face(hull, cross(-1.0, hull.vertices[(i + 1) % count] - hull.vertices[i]), {i, (i + 1) % count});
}

Array<CornerList> both_sides(const Array<DVec3>& points, const DVec3& normal) {
    const auto axis = static_cast<int>(best_of(3, [&](Index i) { return std::abs(normal[static_cast<int>(i)]); }));
    Array<DVec2> shadows;
    shadows.reserve(points.size());
    for (const DVec3& point : points) shadows.push_back(without_axis(point, axis));
    const CornerList front = outline_of(shadows);
    return {front, {front.rbegin(), front.rend()}};
}

// The order then depends on the corners alone, so a hull that is rebuilt from them gives the same answers to the bit.
Array<CornerList> in_standard_order(Array<CornerList> faces) {
    for (CornerList& face : faces) std::rotate(face.begin(), std::min_element(face.begin(), face.end()), face.end());
    std::sort(faces.begin(), faces.end());
    return faces;
}

void find_faces(const Array<DVec3>& points, Hull<3>& hull) {
    const DVec3 &first = points.front(), &last = points.back();
    const Index third =
        best_of(points.size(), [&](Index i) { return length_squared(exact_area(first, last, points[i])); });
    const DVec3 normal = exact_area(first, last, points[third]);
    if (is_zero(normal)) {
        hull.vertices = {first, last};
        hull.rank = 1;
        return;
    }
    const auto height = [&](Index i) { return signed_volume(first, last, points[third], points[i]); };
    const Index fourth = best_of(points.size(), [&](Index i) { return std::abs(height(i)); });
    std::array<Index, 4> seed{0, static_cast<Index>(points.size() - 1), third, fourth};
    if (height(fourth) < 0) std::swap(seed[0], seed[1]);
    hull.rank = height(fourth) == 0 ? 2 : 3;

    constexpr Index unused = ~Index{0};
    Array<Index> vertex_of(points.size(), unused);
    for (CornerList& face : in_standard_order(hull.rank == 2 ? both_sides(points, normal) : quickhull(points, seed))) {
        const DVec3 outward = exact_area(points[face[0]], points[face[1]], points[face[2]]);
        for (Index& corner : face) {
            if (vertex_of[corner] == unused) {
                vertex_of[corner] = static_cast<Index>(hull.vertices.size());
                hull.vertices.push_back(points[corner]);
            }
            corner = vertex_of[corner];
        }
        add_face(hull, outward, face);
    }
}

template <int D>
void measure(Hull<D>& hull) {
    hull.bounds = Bounds<D>::empty();
    for (const DVec<D>& vertex : hull.vertices) {
        hull.bounds = hull.bounds.joined(vertex);
        hull.center += vertex;
        hull.outer_radius = max_of(hull.outer_radius, length(vertex));
    }
    hull.center = hull.center / static_cast<double>(hull.vertices.size());
    if (hull.rank < D) return;
    double room = infinity;
    for (const auto& face : hull.faces) room = min_of(room, face.offset - dot(face.normal, hull.center));
    hull.inner_radius = max_of(room, 0.0);
}

}  // namespace

template <int D>
Hull<D> build_hull(std::span<const Vec<D>> points) {
    GRAZE_ASSERT(!points.empty());
    const Array<DVec<D>> distinct = sorted_distinct(points);
    Hull<D> hull;
    if (distinct.size() == 1)
        hull.vertices = distinct;
    else
        find_faces(distinct, hull);
    measure(hull);
    hull.support_map = SupportMap<D>(hull.vertices);
    if constexpr (D == 3) hull.lanes = lanes_of(hull);
    return hull;
}

template Hull<2> build_hull(std::span<const Vec2>);
template Hull<3> build_hull(std::span<const Vec3>);

}  // namespace graze::detail
