// Flips edges towards the Delaunay triangulation, which removes slivers, and then drops every edge that is not needed
// to keep the parts convex (Hertel and Mehlhorn): at most four times the fewest parts possible.
#include "shape/convex_parts.hpp"

#include <algorithm>
#include <tuple>

#include "base/assert.hpp"
#include "base/buffer.hpp"
#include "base/min_max.hpp"
#include "shape/side.hpp"

namespace graze::detail {

namespace {

constexpr std::uint32_t none = ~0U;

class Faces {
public:
    Faces(List<Vec2> points, List<Triangle> triangles) {
        Array<std::tuple<std::uint32_t, std::uint32_t, std::uint32_t>> by_ends;
        for (const Triangle& triangle : triangles) {
            const auto first = static_cast<std::uint32_t>(edges_.size());
            for (std::uint32_t i = 0; i < 3; ++i) {
                const std::uint32_t from = triangle[i], to = triangle[(i + 1) % 3];
                edges_.push_back({points[from], first + (i + 1) % 3, first + (i + 2) % 3});
                by_ends.emplace_back(min_of(from, to), max_of(from, to), first + i);
            }
        }
        std::sort(by_ends.begin(), by_ends.end());
        for (std::size_t i = 1; i < by_ends.size(); ++i) {
            const auto [low, high, edge] = by_ends[i];
            const auto [other_low, other_high, other] = by_ends[i - 1];
            if (low != other_low || high != other_high) continue;
            GRAZE_ASSERT(edges_[other].twin == none);
            edges_[edge].twin = other, edges_[other].twin = edge;
            inner_.push_back(edge);
        }
    }

    void flip_slivers() {
        Array<std::uint32_t> waiting = inner_;
        for (std::size_t budget = 32 * edges_.size(); budget > 0 && !waiting.empty(); --budget) {
            const std::uint32_t edge = waiting.back(), twin = edges_[edge].twin;
            waiting.pop_back();
            if (twin == none || !should_flip(edge, twin)) continue;
            const Edge a = edges_[edge], b = edges_[twin];
            edges_[edge].from = edges_[b.previous].from, edges_[twin].from = edges_[a.previous].from;
            link(edge, a.previous), link(a.previous, b.next), link(b.next, edge);
            link(twin, b.previous), link(b.previous, a.next), link(a.next, twin);
            waiting.insert(waiting.end(), {a.next, a.previous, b.next, b.previous});
        }
    }

    void drop_needless_edges() {
        const auto squared_length = [&](std::uint32_t edge) {
            return length_squared(widen(end_of(edge)) - widen(edges_[edge].from));
        };
        sort_stably(inner_, [&](auto a, auto b) { return squared_length(a) > squared_length(b); });
        // A corner that is made straight can take no more, so those wait for a second round.
        for (const int least_turn : {1, 0})
            for (const std::uint32_t edge : inner_) {
                Edge &a = edges_[edge], &b = edges_[a.twin];
                if (a.done || turn_at(a.previous, b.next) < least_turn || turn_at(b.previous, a.next) < least_turn)
                    continue;
                link(a.previous, b.next), link(b.previous, a.next);
                a.done = b.done = true;
            }
    }

    Array<Array<Vec2>> collect() {
        Array<Array<Vec2>> parts;
        for (std::uint32_t first = 0; first < edges_.size(); ++first) {
            if (edges_[first].done) continue;
            Array<Vec2>& part = parts.emplace_back();
            for (std::uint32_t edge = first; !std::exchange(edges_[edge].done, true); edge = edges_[edge].next)
                part.push_back(edges_[edge].from);
        }
        return parts;
    }

private:
    struct Edge {
        Vec2 from;
        std::uint32_t next, previous, twin = none;
        bool done = false;
    };

    Vec2 end_of(std::uint32_t edge) const { return edges_[edges_[edge].next].from; }
    void link(std::uint32_t edge, std::uint32_t next) { edges_[edge].next = next, edges_[next].previous = edge; }

    // 1 for a convex corner, 0 for a straight one, and -1 for one that is reflex or turns right back.
    int turn_at(std::uint32_t in, std::uint32_t out) const {
        return edges_[in].twin == out ? -1 : side_of(edges_[in].from, edges_[out].from, end_of(out));
    }

    // Whether the angles that face the edge add up to clearly more than a half turn.
    bool should_flip(std::uint32_t edge, std::uint32_t twin) const {
        const Vec2 a = edges_[edge].from, b = edges_[twin].from;
        const Vec2 left = edges_[edges_[edge].previous].from, right = edges_[edges_[twin].previous].from;
        const DVec2 la = widen(a) - widen(left), lb = widen(b) - widen(left);
        const DVec2 ra = widen(a) - widen(right), rb = widen(b) - widen(right);
        const double first = cross(la, lb) * dot(ra, rb), second = dot(la, lb) * cross(rb, ra);
        return first + second < -1e-6 * (std::abs(first) + std::abs(second)) && side_of(left, a, right) > 0 &&
               side_of(right, b, left) > 0;
    }

    Array<Edge> edges_;
    Array<std::uint32_t> inner_;  // one of each pair of twins
};

}  // namespace

Array<Array<Vec2>> join_triangles(List<Vec2> points, List<Triangle> triangles) {
    Faces faces(points, triangles);
    faces.flip_slivers();
    faces.drop_needless_edges();
    return faces.collect();
}

}  // namespace graze::detail
