#include "convex/ball_kernel.hpp"

#include <span>

#include "math/vector.hpp"
#include "simd/float8.hpp"

GRAZE_KERNEL_BEGIN

// A plain loop, which compilers widen. Each lane gets the same bits whether they do or not.
template <int D>
void find_ball_contacts(BallPairs8<D>* batches, std::size_t count) {
    for (BallPairs8<D>& batch : std::span(batches, count))
        for (int i = 0; i < 8; ++i) {
            const DVec<D> a = per_axis<D>([&](int axis) { return widen(batch.center_a[axis][i]); });
            const DVec<D> b = per_axis<D>([&](int axis) { return widen(batch.center_b[axis][i]); });
            const double apart = length(b - a), in_one_spot = apart == 0 ? 1 : 0;
            const DVec<D> normal = (b - a + unit_axis<D>(1) * in_one_spot) * (1 / (apart + in_one_spot));
            const DVec<D> point = a + normal * widen(batch.radius_a[i]);
            batch.distance[i] = apart - (widen(batch.radius_a[i]) + widen(batch.radius_b[i]));
            batch.furthest[i] = largest_component(highest(absolute(a), absolute(b)));
            const auto put = [&](int axis) {
                batch.point_a[axis][i] = point[axis];
                batch.normal[axis][i] = static_cast<float>(normal[axis]);
            };
            put(0), put(1);
            if constexpr (D == 3) put(2);
        }
}

template void find_ball_contacts(BallPairs8<2>*, std::size_t);
template void find_ball_contacts(BallPairs8<3>*, std::size_t);

GRAZE_KERNEL_END
