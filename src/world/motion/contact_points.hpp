// Gathers the points at which several pairs of pieces meet with one normal, and keeps those that span the most.
#pragma once

#include "convex/manifold.hpp"
#include "world/store/pairs.hpp"

namespace graze::detail {

template <int D>
class ContactPoints {
public:
    using Point = typename ContactPatch<D>::Point;

    // Points closer to each other than `tolerance` are one.
    ContactPoints(const DVec<D>& normal, double tolerance) : normal_(normal), tolerance_(tolerance) {}

    // The nearest comes first.
    std::span<const Point> all() const { return {points_, count_}; }

    void add(const Point& point) {
        for (Point& known : std::span(points_, count_)) {
            if (length_squared(flatten(known.point_a - point.point_a, normal_)) > tolerance_ * tolerance_) continue;
            if (point.distance < known.distance) known = point;
            return lead_with_nearest();
        }
        points_[count_++] = point;
        lead_with_nearest();
        if (count_ > most_points<D>) drop_least_useful();
    }
    void add(const ContactPatch<D>& patch) {
        for (const Point& point : std::span(patch.points, patch.count)) add(point);
    }

private:
    void lead_with_nearest() {
        const auto is_nearer = [](const Point& p, const Point& q) { return p.distance < q.distance; };
        std::swap(points_[0], *std::min_element(points_, points_ + count_, is_nearer));
    }

    // In 2D the square of the width of the others. In 3D the square of their area, or as good as that.
    double span_without(std::size_t left_out) const {
        DVec<D> p[most_points<D>];
        for (std::size_t i = 0; i < most_points<D>; ++i) p[i] = points_[i + (i >= left_out)].point_a;
        if constexpr (D == 2) {
            return length_squared(p[1] - p[0]);
        } else {
            double most = 0;
            for (int i = 1; i < 4; ++i) {
                const DVec3 diagonal = p[i] - p[0], other = p[i % 3 + 1] - p[(i + 1) % 3 + 1];
                // The second term keeps the ends of points that are all in line.
                const double lengths = (length_squared(diagonal) + length_squared(other)) * tolerance_ * tolerance_;
                most = max_of(most, length_squared(cross(diagonal, other)) + lengths);
            }
            return most;
        }
    }

    // The nearest stays, unless it is hardly nearer than the rest: a box that lies flat needs its corners.
    void drop_least_useful() {
        double next = infinity;
        for (const Point& point : all().subspan(1)) next = min_of(next, point.distance);
        std::size_t dropped = next - points_[0].distance > tolerance_ / 8 ? 1 : 0;
        double most = span_without(dropped);
        for (std::size_t i = dropped + 1; i < count_; ++i)
            if (const double span = span_without(i); span > most) most = span, dropped = i;
        points_[dropped] = points_[--count_];
        lead_with_nearest();
    }

    DVec<D> normal_;
    double tolerance_;
    Point points_[most_points<D> + 1];
    std::size_t count_ = 0;
};

}  // namespace graze::detail
