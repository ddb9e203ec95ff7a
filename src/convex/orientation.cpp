#include "convex/orientation.hpp"

namespace graze::detail {

namespace {

// A sum with no rounding, as terms that do not overlap (Shewchuk, "Adaptive Precision Floating-Point Arithmetic and
// Fast Robust Geometric Predicates").
class ExactSum {
public:
    void add(double value) {
        int kept = 0;
        for (int i = 0; i < count_; ++i) {
            const double sum = value + terms_[i];
            const double taken = sum - value;
            const double error = (value - (sum - taken)) + (terms_[i] - taken);
            if (error != 0) terms_[kept++] = error;
            value = sum;
        }
        terms_[kept] = value;
        count_ = kept + 1;
    }

    // A double holds the product of two floats, and either half of that times a third.
    void add_product(double x, double y, double z) {
        const double product = x * y;
        const double spread = product * (0x1p27 + 1);
        const double high = spread - (spread - product);
        add(high * z);
        add((product - high) * z);
    }

    void add_determinant(const DVec3& a, const DVec3& b, const DVec3& c) {
        for (int i = 0; i < 3; ++i) {
            add_product(a[i], b[(i + 1) % 3], c[(i + 2) % 3]);
            add_product(-a[i], b[(i + 2) % 3], c[(i + 1) % 3]);
        }
    }

    double rounded() const {
        double sum = 0;
        for (int i = 0; i < count_; ++i) sum += terms_[i];
        return sum;
    }

private:
    double terms_[48];  // one for each add() of four determinants
    int count_ = 0;
};

}  // namespace

double exact_area(const DVec2& a, const DVec2& b, const DVec2& c) {
    ExactSum sum;
    for (const double term : {a[0] * b[1], -a[1] * b[0], b[0] * c[1], -b[1] * c[0], c[0] * a[1], -c[1] * a[0]})
        sum.add(term);
    return sum.rounded();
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

    ExactSum sum;
    sum.add_determinant(b, c, d);
    sum.add_determinant(c, a, d);
    sum.add_determinant(a, b, d);
    sum.add_determinant(b, a, c);
    return sum.rounded();
}

}  // namespace graze::detail
