// The integrals of 1, x and x x^T over a figure. They add up, so a shape is measured by cutting it into simple figures.
#pragma once

#include <initializer_list>

#include "convex/convex.hpp"

namespace graze::detail {

template <int D>
struct Moments {
    int rank = 0;        // of the figure: 0 for a point, 1 for a wire, and so on
    double measure = 0;  // its length, area or volume; 1 for a point, and 0 for no figure
    DVec<D> first{};
    Basis<D> second{};  // symmetric

    // Adds `weight` times the symmetric part of p q^T.
    void add_second(const DVec<D>& p, const DVec<D>& q, double weight) {
        for (int i = 0; i < D; ++i) second.axis[i] += (q * p[i] + p * q[i]) * (weight / 2);
    }

    // A figure weighs nothing beside one of a higher rank.
    void add(const Moments& other, double weight = 1) {
        if (other.measure == 0 || other.rank < rank) return;
        if (other.rank > rank) *this = {other.rank};
        measure += other.measure * weight;
        first += other.first * weight;
        for (int i = 0; i < D; ++i) second.axis[i] += other.second.axis[i] * weight;
    }
};

// Of a point, a segment, a triangle or a tetrahedron whose measure is known.
template <int D>
Moments<D> simplex_moments(std::initializer_list<DVec<D>> corners, double measure) {
    const auto count = static_cast<double>(corners.size());
    const double weight = measure / (count * (count + 1));
    Moments<D> moments{static_cast<int>(corners.size()) - 1, measure};
    DVec<D> sum{};
    for (const DVec<D>& corner : corners) {
        sum += corner;
        moments.add_second(corner, corner, weight);
    }
    moments.add_second(sum, sum, weight);
    moments.first = sum * (measure / count);
    return moments;
}

// Exact, radius included. Not for half-spaces, nor for boxes, cylinders and triangles with a radius: no shape has them.
template <int D>
Moments<D> moments_of(const Convex<D>& piece);

}  // namespace graze::detail
