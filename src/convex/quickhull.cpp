// Barber, Dobkin and Huhdanpaa, "The Quickhull Algorithm for Convex Hulls". With exact predicates the surface is convex
// at every step, so nothing needs repair.
#include "convex/quickhull.hpp"

#include "base/assert.hpp"
#include "base/min_max.hpp"
#include "convex/orientation.hpp"

namespace graze::detail {

namespace {

using Index = std::uint32_t;
constexpr Index none = ~Index{0};

class Surface {
public:
    Surface(const Array<DVec3>& points, const std::array<Index, 4>& seed)
        : points_(points), next_outside_(points.size(), none), by_vertex_(points.size(), none) {
        const auto [a, b, c, d] = seed;
        GRAZE_ASSERT(signed_volume(points[a], points[b], points[c], points[d]) > 0);
        triangles_ = {{{a, c, b}, {3, 2, 1}}, {{a, b, d}, {0, 2, 3}}, {{b, c, d}, {0, 3, 1}}, {{c, a, d}, {0, 1, 2}}};
        for (Index point = 0; point < points.size(); ++point) assign(point, 0);
        for (Index i = 0; i < triangles_.size(); ++i)
            if (!triangles_[i].gone && triangles_[i].outside != none) raise(i);
    }

    Array<CornerList> take_faces() {
        Array<CornerList> faces;
        for (Index i = 0; i < triangles_.size(); ++i)
            if (!triangles_[i].gone && triangles_[i].face == none) faces.push_back(outline_around(i));

        // A point that joined early may have ended up within an edge, where only two faces meet.
        Array<Index> face_count(points_.size());
        for (const CornerList& face : faces)
            for (const Index vertex : face) ++face_count[vertex];
        for (CornerList& face : faces) std::erase_if(face, [&](Index vertex) { return face_count[vertex] < 3; });
        return faces;
    }

private:
    struct Triangle {
        std::array<Index, 3> vertex;
        std::array<Index, 3> neighbour;  // across the edge that starts at each vertex
        Index outside = none;            // a list of points above it, the highest first
        double top = 0;
        Index face = none;
        bool gone = false;
    };

    double height(Index triangle, Index point) const {
        const auto [a, b, c] = triangles_[triangle].vertex;
        return signed_volume(points_[a], points_[b], points_[c], points_[point]);
    }

    // Gives the point to a triangle, from `first` on, that it is above.
    void assign(Index point, Index first) {
        for (Index i = first; i < triangles_.size(); ++i) {
            const double above = height(i, point);
            if (above <= 0) continue;
            Triangle& triangle = triangles_[i];
            Index& link = above > triangle.top ? triangle.outside : next_outside_[triangle.outside];
            next_outside_[point] = link;
            link = point;
            triangle.top = max_of(triangle.top, above);
            return;
        }
    }

    // Replaces all that the triangle's highest point sees with a cone from that point.
    void raise(Index start) {
        const Index apex = triangles_[start].outside;
        const auto first_new = static_cast<Index>(triangles_.size());
        region_.assign(1, start);
        triangles_[start].gone = true;
        for (std::size_t i = 0; i < region_.size(); ++i) {
            const Triangle seen = triangles_[region_[i]];
            for (int edge = 0; edge < 3; ++edge) {
                const Index other = seen.neighbour[edge];
                if (triangles_[other].gone) continue;
                if (height(other, apex) > 0) {
                    triangles_[other].gone = true;
                    region_.push_back(other);
                } else {
                    attach(seen.vertex[edge], seen.vertex[(edge + 1) % 3], apex, other);
                }
            }
        }
        for (Index i = first_new; i < triangles_.size(); ++i) {
            const Index next = by_vertex_[triangles_[i].vertex[1]];
            GRAZE_ASSERT(next >= first_new && next < triangles_.size());
            triangles_[i].neighbour[1] = next;
            triangles_[next].neighbour[2] = i;
        }
        for (const Index seen : region_) {
            for (Index point = triangles_[seen].outside; point != none;) {
                const Index next = next_outside_[point];
                if (point != apex) assign(point, first_new);
                point = next;
            }
        }
    }

    void attach(Index from, Index to, Index apex, Index outer) {
        const auto added = static_cast<Index>(triangles_.size());
        for (int edge = 0; edge < 3; ++edge)
            if (triangles_[outer].vertex[edge] == to) triangles_[outer].neighbour[edge] = added;
        by_vertex_[from] = added;
        triangles_.push_back({{from, to, apex}, {outer, none, none}});
    }

    bool in_plane_of(Index triangle, Index other) const {
        const auto& vertices = triangles_[other].vertex;
        const auto& own = triangles_[triangle].vertex;
        return std::all_of(vertices.begin(), vertices.end(), [&](Index vertex) {
            return std::find(own.begin(), own.end(), vertex) != own.end() || height(triangle, vertex) == 0;
        });
    }

    // The rim of all the triangles in the plane of `start`.
    CornerList outline_around(Index start) {
        Index first = none;
        region_.assign(1, start);
        triangles_[start].face = start;
        for (std::size_t i = 0; i < region_.size(); ++i) {
            const Triangle& triangle = triangles_[region_[i]];
            for (int edge = 0; edge < 3; ++edge) {
                const Index other = triangle.neighbour[edge];
                if (triangles_[other].face == none && in_plane_of(region_[i], other)) {
                    triangles_[other].face = start;
                    region_.push_back(other);
                } else if (triangles_[other].face != start) {
                    first = triangle.vertex[edge];
                    by_vertex_[first] = triangle.vertex[(edge + 1) % 3];
                }
            }
        }
        GRAZE_ASSERT(first != none);
        CornerList outline{first};
        while (by_vertex_[outline.back()] != first) outline.push_back(by_vertex_[outline.back()]);
        return outline;
    }

    const Array<DVec3>& points_;
    Array<Triangle> triangles_;
    Array<Index> next_outside_;
    Array<Index> by_vertex_;  // what follows each vertex of the rim being walked
    Array<Index> region_;
};

}  // namespace

Array<CornerList> quickhull(const Array<DVec3>& points, const std::array<std::uint32_t, 4>& seed) {
    return Surface(points, seed).take_faces();
}

}  // namespace graze::detail
