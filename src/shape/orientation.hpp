#pragma once

#include "math/vector.hpp"

namespace graze::detail {

// 1 if `c` lies left of the line from `a` to `b`, -1 if right of it and 0 if on it, decided exactly.
inline int side_of(Vec2 a, Vec2 b, Vec2 c) {
    const DVec2 pa = widen(a), pb = widen(b), pc = widen(c), u = pb - pa, v = pc - pa;
    const double left = u[0] * v[1], right = u[1] * v[0];
    if (std::abs(left - right) > 0x1p-50 * (std::abs(left) + std::abs(right))) return left > right ? 1 : -1;

    // A product of two floats is an exact double. The six are summed into terms that do not overlap (Shewchuk,
    // "Adaptive Precision Floating-Point Arithmetic"), of which the last that is not zero has the sign.
    double terms[6] = {pa[0] * pb[1], -pa[1] * pb[0], pb[0] * pc[1], -pb[1] * pc[0], pc[0] * pa[1], -pc[1] * pa[0]};
    for (int next = 1; next < 6; ++next)
        for (int i = 0; i < next; ++i) {
            const double sum = terms[next] + terms[i], taken = sum - terms[next];
            terms[i] = (terms[next] - (sum - taken)) + (terms[i] - taken);
            terms[next] = sum;
        }
    for (int i = 5; i >= 0; --i)
        if (terms[i] != 0) return terms[i] > 0 ? 1 : -1;
    return 0;
}

}  // namespace graze::detail
