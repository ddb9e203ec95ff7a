#include "convex/orientation.hpp"

#include "math/exact_sum.hpp"

namespace graze::detail {

namespace {

using VolumeSum = ExactSum<48>;  // four determinants of six products, each in two halves

// A double holds the product of two floats, and either half of that times a third.
void add_product(VolumeSum& sum, double x, double y, double z) {
    const double product = x * y;
    const double spread = product * (0x1p27 + 1);
    const double high = spread - (spread - product);
    sum.add(high * z);
    sum.add((product - high) * z);
}

void add_determinant(VolumeSum& sum, const DVec3& a, const DVec3& b, const DVec3& c) {
    for (int i = 0; i < 3; ++i) {
        add_product(sum, a[i], b[(i + 1) % 3], c[(i + 2) % 3]);
        add_product(sum, -a[i], b[(i + 2) % 3], c[(i + 1) % 3]);
    }
}

}  // namespace

double exact_area(const DVec2& a, const DVec2& b, const DVec2& c) {
    return ExactSum<6>({a[0] * b[1], -a[1] * b[0], b[0] * c[1], -b[1] * c[0], c[0] * a[1], -c[1] * a[0]}).rounded();
}

DVec3 exact_area(const DVec3& a, const DVec3& b, const DVec3& c) {
    return per_axis<3>([&](int i) { return exact_area(without_axis(a, i), without_axis(b, i), without_axis(c, i)); });
}

double signed_volume(const DVec3& a, const DVec3& b, const DVec3& c, const DVec3& d) {
    const DVec3 u = b - a, v = c - a, w = d - a;
    const double estimate = dot(cross(u, v), w);
    const DVec3 term_sizes = per_axis<3>(
        [&](int i) { return std::abs(u[(i + 1) % 3] * v[(i + 2) % 3]) + std::abs(u[(i + 2) % 3] * v[(i + 1) % 3]); });
    if (std::abs(estimate) >= 0x1p-49 * dot(term_sizes, absolute(w))) return estimate;

    VolumeSum sum;
    add_determinant(sum, b, c, d);
    add_determinant(sum, c, a, d);
    add_determinant(sum, a, b, d);
    add_determinant(sum, b, a, c);
    return sum.rounded();
}

}  // namespace graze::detail
