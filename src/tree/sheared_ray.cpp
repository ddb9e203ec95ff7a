#include "tree/sheared_ray.hpp"

#include "base/min_max.hpp"

namespace graze::detail {

// What rounding took from a * b, by Dekker's method.
double ShearedRay::product_error(double a, double b) {
    const auto high_half = [](double value) {
        const double scaled = value * (0x1p27 + 1);
        return scaled - (scaled - value);
    };
    const double a_high = high_half(a), a_low = a - a_high, b_high = high_half(b), b_low = b - b_high;
    return ((a_high * b_high - a * b) + a_high * b_low + a_low * b_high) + a_low * b_low;
}

// It starts from the nearer end, so the order of the ends does not matter and a corner gives its own depth.
double ShearedRay::depth_on_edge(const DVec3& a, const DVec3& b) {
    const double to_a = std::abs(a[0]) + std::abs(a[1]), to_b = std::abs(b[0]) + std::abs(b[1]);
    if (to_a == to_b) return (a[2] + b[2]) / 2;
    const double share = min_of(to_a, to_b) / (to_a + to_b);
    return to_a < to_b ? a[2] + (b[2] - a[2]) * share : b[2] + (a[2] - b[2]) * share;
}

}  // namespace graze::detail
