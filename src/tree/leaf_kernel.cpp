#include "tree/leaf_kernel.hpp"

#include "base/min_max.hpp"
#include "simd/float8.hpp"

GRAZE_KERNEL_BEGIN
namespace {

// Returns zeros, unless a coordinate is not finite.
GRAZE_INLINE Float8 bound_on_axis(const TriangleLeaf& leaf, int axis, Mask8 used, float& low, float& high) {
    const Float8 a = gather8(leaf.row(axis), leaf.vertex_count(), leaf.vertex_of(0));
    const Float8 b = gather8(leaf.row(axis), leaf.vertex_count(), leaf.vertex_of(1));
    const Float8 c = gather8(leaf.row(axis), leaf.vertex_count(), leaf.vertex_of(2));
    const Float8 lows = select(used, min8(min8(a, b), c), splat8(unlimited));
    const Float8 highs = select(used, max8(max8(a, b), c), splat8(-unlimited));
    float lanes[2][8];
    store8(lanes[0], min8(lows, swap_halves(lows)));
    store8(lanes[1], max8(highs, swap_halves(highs)));
    low = min_of(min_of(lanes[0][0], lanes[0][1]), min_of(lanes[0][2], lanes[0][3]));
    high = max_of(max_of(lanes[1][0], lanes[1][1]), max_of(lanes[1][2], lanes[1][3]));
    return a * splat8(0) + b * splat8(0) + c * splat8(0);
}

}  // namespace

bool bound_leaf(const TriangleLeaf& leaf, Aabb3& box) {
    static constexpr float lane_numbers[8] = {0, 1, 2, 3, 4, 5, 6, 7};
    const Mask8 used = load8(lane_numbers) < splat8(static_cast<float>(std::popcount(leaf.used())));
    Aabb3 found;
    const Float8 x = bound_on_axis(leaf, 0, used, found.min.x, found.max.x);
    const Float8 y = bound_on_axis(leaf, 1, used, found.min.y, found.max.y);
    const Float8 z = bound_on_axis(leaf, 2, used, found.min.z, found.max.z);
    box = found;
    return bits(x + y + z == splat8(0)) == 0xff;
}

GRAZE_KERNEL_END
