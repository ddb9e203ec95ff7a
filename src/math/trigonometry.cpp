#include "math/trigonometry.hpp"

#include <array>

#include "base/assert.hpp"
#include "math/vector.hpp"

namespace graze::detail {

namespace {

// Pi / 2 in two parts. The first has 33 bits, so its product with a count of quarter turns below 2^20 is exact.
constexpr double quarter_high = 1.57079632673412561417, quarter_low = 6.07710050650619224932e-11;

// 1 - s / (first (first + 1)) (1 - s / ((first + 2) (first + 3)) (...)): the Taylor series of both sine and cosine.
// Terms are added in pairs (Estrin's scheme), as in one chain each would wait for the last.
template <int First>
GRAZE_INLINE double alternating_series(double s) {
    constexpr std::array<double, 9> c = [] {
        std::array<double, 9> terms{1};
        double factorial = 1;
        for (int i = 1; i < 9; ++i) terms[i] = 1 / (factorial *= -(First + 2 * i - 2) * (First + 2 * i - 1));
        return terms;
    }();
    const double s2 = s * s;
    const double low = (c[1] + c[2] * s) + (c[3] + c[4] * s) * s2, high = (c[5] + c[6] * s) + (c[7] + c[8] * s) * s2;
    return 1 + s * (low + high * (s2 * s2));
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
    const int quarters = static_cast<int>(radians * (2 / pi) + std::copysign(0.5, radians));
    const double x = (radians - quarters * quarter_high) - quarters * quarter_low;
    const double sine = x * alternating_series<2>(x * x), cosine = alternating_series<1>(x * x);
    const double round[] = {sine, cosine, -sine, -cosine, sine};
    return {round[quarters & 3], round[(quarters & 3) + 1]};
}

SineCosine sinc_cosine(double squared) {
    if (squared <= pi * pi / 16) return {alternating_series<2>(squared), alternating_series<1>(squared)};
    const double radians = std::sqrt(squared);
    const auto [sine, cosine] = sine_cosine(radians);
    return {sine / radians, cosine};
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
