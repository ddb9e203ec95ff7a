// One sweep from left to right both checks the outline and cuts it. The sweep line meets edges in pairs, each with a
// stretch of the inside between them. Each stretch keeps the front of what has been cut so far, a convex run of points
// from its lower edge to its upper one, and a new point cuts off every triangle that it sees.
#include "shape/triangulate.hpp"

#include <algorithm>
#include <deque>
#include <list>
#include <numeric>

#include "base/buffer.hpp"
#include "base/min_max.hpp"
#include "shape/side.hpp"

namespace graze::detail {

namespace {

bool is_before(Vec2 a, Vec2 b) {
    return a.x != b.x ? a.x < b.x : a.y < b.y;
}

class Sweep {
public:
    Sweep(List<Vec2> points, bool anticlockwise, Array<Triangle>& triangles)
        : points_(points), anticlockwise_(anticlockwise), triangles_(triangles) {}

    Refusal run() {
        Array<std::uint32_t> order(points_.size());
        std::iota(order.begin(), order.end(), 0U);
        sort_stably(order, [&](auto a, auto b) { return is_before(points_[a], points_[b]); });
        for (std::size_t i = 0; i < order.size();) {
            const std::uint32_t point = order[i];
            starting_.clear();
            for (; i < order.size() && points_[order[i]] == points_[point]; ++i) start_edges_at(order[i]);
            if (Refusal refusal = pass(point)) return refusal;
        }
        return {};
    }

private:
    struct Edge {
        std::uint32_t from, to;  // left to right
        std::uint32_t index;     // of the point where it starts in the outline
        std::uint32_t front;     // of the stretch above a lower edge
        bool lower;              // the inside is above it
    };
    using Run = std::list<std::uint32_t>;
    struct Front {
        Run points;  // from the lower edge to the upper
        Run::iterator newest;
    };

    int side(std::uint32_t a, std::uint32_t b, std::uint32_t c) const {
        return side_of(points_[a], points_[b], points_[c]);
    }
    int side(const Edge& edge, std::uint32_t point) const { return side(edge.from, edge.to, point); }

    void start_edges_at(std::uint32_t point) {
        const auto count = static_cast<std::uint32_t>(points_.size());
        const std::uint32_t next = (point + 1) % count, previous = (point + count - 1) % count;
        if (is_before(points_[point], points_[next])) starting_.push_back({point, next, point, 0, anticlockwise_});
        if (is_before(points_[point], points_[previous]))
            starting_.push_back({point, previous, previous, 0, !anticlockwise_});
    }

    Refusal pass(std::uint32_t point) {
        const auto first =
            std::partition_point(edges_.begin(), edges_.end(), [&](const Edge& edge) { return side(edge, point) > 0; });
        const auto last = std::find_if(first, edges_.end(), [&](const Edge& edge) { return side(edge, point) != 0; });
        const auto low = static_cast<std::size_t>(first - edges_.begin()), high = low + (last - first);
        for (auto edge = first; edge != last; ++edge)
            if (!(points_[edge->to] == points_[point])) starting_.push_back(*edge);
        if (starting_.empty() && low == high) return {};  // every point is the same
        if (!order_starting_edges(point, low)) return Refusal("polygon: the outline crosses itself at point ", point);

        // A lower edge has an even place.
        Run above = high % 2 == 1 ? run_above(point, low, high) : Run{};
        for (std::size_t i = low + low % 2; i + 1 < high; i += 2) add_at_top(fronts_[edges_[i].front], point);
        if (low % 2 == 1) {
            Front& below = fronts_[edges_[low - 1].front];
            add_at_top(below, point);
            if (starting_.empty()) {  // two stretches join
                above.pop_front();
                below.points.splice(below.points.end(), above);
            }
        }
        for (Edge& edge : starting_) {
            if (!edge.lower) continue;
            edge.front = static_cast<std::uint32_t>(fronts_.size());
            Front& front = fronts_.emplace_back();
            front.points = &edge == &starting_.back() ? std::exchange(above, {}) : Run{point};
            front.newest = front.points.begin();
        }

        edges_.insert(edges_.erase(first, last), starting_.begin(), starting_.end());
        if (Refusal refusal = check_neighbours(low)) return refusal;
        return check_neighbours(low + starting_.size());
    }

    // From the bottom up, lower and upper edges must alternate. Edges that lie along each other may take any order.
    bool order_starting_edges(std::uint32_t point, std::size_t place) {
        for (Edge& edge : starting_) edge.from = point;
        sort_stably(starting_, [&](const Edge& a, const Edge& b) { return side(a, b.to) > 0; });
        for (auto edge = starting_.begin(); edge != starting_.end(); ++edge, ++place) {
            const auto fitting =
                std::find_if(edge, starting_.end(), [&](const Edge& other) { return other.lower == (place % 2 == 0); });
            if (fitting == starting_.end() || side(*edge, fitting->to) != 0) return false;
            std::iter_swap(edge, fitting);
        }
        return true;
    }

    // The front of the stretch just above the point, once the point has joined it.
    Run run_above(std::uint32_t point, std::size_t low, std::size_t high) {
        Front& old = fronts_[edges_[high - 1].front];
        Run run;
        if (low == high) {  // the point splits the stretch, along the line to the newest point, which it always sees
            run.push_back(*old.newest);
            run.splice(run.end(), old.points, std::next(old.newest), old.points.end());
        } else {
            run.swap(old.points);
        }
        while (run.size() > 1 && cut(run.front(), point, *std::next(run.begin()))) run.pop_front();
        run.push_front(point);
        return run;
    }

    void add_at_top(Front& front, std::uint32_t point) {
        auto& run = front.points;
        while (run.size() > 1 && cut(*std::prev(run.end(), 2), point, run.back())) run.pop_back();
        front.newest = run.insert(run.end(), point);
    }

    bool cut(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        if (side(a, b, c) <= 0) return false;
        triangles_.push_back({a, b, c});
        return true;
    }

    Refusal check_neighbours(std::size_t upper) const {
        if (upper == 0 || upper >= edges_.size()) return {};
        const Edge &a = edges_[upper - 1], &b = edges_[upper];
        if (side(a, b.from) * side(a, b.to) >= 0 || side(b, a.from) * side(b, a.to) >= 0) return {};
        return Refusal("polygon: the outline crosses itself: the edge from point ", min_of(a.index, b.index),
                       " crosses the edge from point ", max_of(a.index, b.index));
    }

    List<Vec2> points_;
    bool anticlockwise_;
    Array<Triangle>& triangles_;
    Array<Edge> edges_;  // that the sweep line meets, from the bottom up
    Array<Edge> starting_;
    std::deque<Front, Charged<Front>> fronts_;  // a deque never moves them, which would spoil `newest`
};

}  // namespace

Refusal triangulate(List<Vec2> points, Array<Triangle>& triangles) {
    double area = 0;
    for (std::size_t i = 2; i < points.size(); ++i)
        area += cross(widen(points[i - 1]) - widen(points[0]), widen(points[i]) - widen(points[0]));
    Refusal refusal = Sweep(points, area >= 0, triangles).run();
    if (!refusal) return {};
    // Rounding can give a sliver's area the wrong sign.
    triangles.clear();
    return Sweep(points, area < 0, triangles).run() ? refusal : Refusal{};
}

}  // namespace graze::detail
