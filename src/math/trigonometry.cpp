#include "math/trigonometry.hpp"

#include "base/assert.hpp"
#include "math/vector.hpp"

namespace graze::detail {

namespace {

// Pi / 2 in two parts. The first has 33 bits, so its product with a count of quarter turns below 2^20 is exact.
constexpr double quarter_high = 1.57079632673412561417, quarter_low = 6.07710050650619224932e-11;

// 1 - s / (first (first + 1)) (1 - s / ((first + 2) (first + 3)) (...)): the Taylor series of both sine and cosine.
template <int First, int Terms = 8>
double alternating_series(double square) {
    if constexpr (Terms == 0)
        return 1;
    else
        return 1 - square * (1.0 / (First * (First + 1))) * alternating_series<First + 2, Terms - 1>(square);
}

// For 0 <= x <= 1. Two half-angle steps bring x under 0.2, where the series converges quickly.
double arc_tangent(double x) {
    GRAZE_ASSERT(!(x < 0 || x > 1));
    for (int halving = 0; halving < 2; ++halving) x /= 1 + std::sqrt(1 + x * x);
    double sum = 0;
    for (int odd = 23; odd >= 1; odd -= 2) sum = 1.0 / odd - x * x * sum;
    return 4 * x * sum;
}

}  // namespace

SineCosine sine_cosine(double radians) {
    GRAZE_ASSERT(std::isfinite(radians));
    if (radians == 0) return {0, 1};
    if (std::abs(radians) > 1e6) radians = std::fmod(radians, 2 * pi);  // fmod is exact, hence portable
    const int quarters = static_cast<int>(radians * (2 / pi) + (radians < 0 ? -0.5 : 0.5));
    const double x = (radians - quarters * quarter_high) - quarters * quarter_low;
    const double sine = x * alternating_series<2>(x * x), cosine = alternating_series<1>(x * x);
    switch (quarters & 3) {
        case 0: return {sine, cosine};
        case 1: return {cosine, -sine};
        case 2: return {-sine, -cosine};
        default: return {-cosine, sine};
    }
}

double angle_of(double x, double y) {
    const double across = std::abs(x), up = std::abs(y);
    if (across == 0 && up == 0) return 0;
    double angle = up <= across ? arc_tangent(up / across) : pi / 2 - arc_tangent(across / up);
    if (x < 0) angle = pi - angle;
    return y < 0 ? -angle : angle;
}

double wrap_angle(double radians) {
    if (std::abs(radians) <= pi) return radians;
    radians = std::fmod(radians, 2 * pi);
    if (radians > pi) return radians - 2 * pi;
    return radians < -pi ? radians + 2 * pi : radians;
}

}  // namespace graze::detail
