#include "math/blend.hpp"

#include "base/assert.hpp"
#include "base/min_max.hpp"

namespace graze::detail {

// An even turn strays by at most an eighth of its angle squared.
double bulge_between(float from, float to) {
    const double angle = turn_between(from, to);
    return angle * angle / 8;
}

// Twice the squared sine of half the angle is four times that bound for small turns, which covers the uneven pace, and
// is the whole diameter for half a turn.
double bulge_between(const Quat& from, const Quat& to) {
    const double alike = dot_of(from, to);
    return from == to ? 0 : 2 * max_of(1 - alike * alike / (dot_of(from, from) * dot_of(to, to)), 0.0) + 1e-6;
}

Quat to_blend_with(const Quat& from, const Quat& to) {
    GRAZE_ASSERT(is_valid_rotation(from) && is_valid_rotation(to));
    const double scale = std::sqrt(dot_of(from, from) / dot_of(to, to));
    if (std::abs(scale - 1) < 1e-6) return to;
    const auto scaled = [&](float number) { return narrow(widen(number) * scale); };
    const Quat result{scaled(to.x), scaled(to.y), scaled(to.z), scaled(to.w)};
    return is_valid_rotation(result) ? result : from;
}

float rotation_of(const Basis<2>& basis) {
    return narrow(angle_of(basis.axis[0][0], basis.axis[0][1]));
}

// The matrix gives each product of two components. The row of the largest square is the most exact.
Quat rotation_of(const Basis<3>& basis) {
    const auto& [x, y, z] = basis.axis;
    const double rows[4][4] = {{1 + x[0] - y[1] - z[2], x[1] + y[0], x[2] + z[0], y[2] - z[1]},
                               {x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]},
                               {x[2] + z[0], y[2] + z[1], 1 - x[0] - y[1] + z[2], x[1] - y[0]},
                               {y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]}};
    int best = 3;
    for (int i = 0; i < 3; ++i)
        if (rows[i][i] > rows[best][best]) best = i;
    const double* row = rows[best];
    const double scale = 0.5 / std::sqrt(row[best]);
    return {narrow(row[0] * scale), narrow(row[1] * scale), narrow(row[2] * scale), narrow(row[3] * scale)};
}

}  // namespace graze::detail
