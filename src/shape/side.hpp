#pragma once

#include "convex/orientation.hpp"

namespace graze::detail {

// 1 if `c` lies left of the line from `a` to `b`, -1 if right of it and 0 if on it, decided exactly.
inline int side_of(Vec2 a, Vec2 b, Vec2 c) {
    const double area = exact_area(widen(a), widen(b), widen(c));
    return (area > 0) - (area < 0);
}

}  // namespace graze::detail
