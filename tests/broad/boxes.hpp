// Random boxes in awkward layouts, and their pairs by brute force.
#pragma once

#include <vector>

#include "broad/box_set.hpp"
#include "broad/pair_key.hpp"
#include "math/bounds.hpp"
#include "support/random.hpp"

namespace graze::detail {

enum class Layout { even, mixed_sizes, far_clusters, runaways, one_spot, flat, needles, whole_numbers, count };

template <int D>
Aabb<D> random_box(test::Random& random, Layout layout) {
    Vec<D> corner = random.point<D>(-60, 60), size = random.point<D>(0.2, 2);
    switch (layout) {
        case Layout::mixed_sizes:
            size = size * 0.05f;
            while (random.chance(0.3)) size = size * 8;
            break;
        case Layout::far_clusters: corner = corner * 0.2f + test::Random(random.below(5)).point<D>(-1e5, 1e5); break;
        case Layout::runaways:
            if (random.chance(0.01)) corner = corner * 1e30f;
            if (random.chance(0.005)) return round_outward(Bounds<D>::everything());
            break;
        case Layout::one_spot:
            if (random.chance(0.2)) corner = size = {};
            break;
        case Layout::flat: corner.y = 0; break;
        case Layout::needles: size[random.below(D)] *= random.chance(0.1) ? 100.0f : 1.0f; break;
        case Layout::whole_numbers:
            for (int i = 0; i < D; ++i) corner[i] = std::floor(corner[i] / 2), size[i] = 1;
            break;
        default: break;
    }
    return {corner, corner + size};
}

inline LayerMatrix random_matrix(test::Random& random, int layers) {
    LayerMatrix matrix;
    matrix.fill(~std::uint64_t{0});
    for (int a = 0; a < layers; ++a)
        for (int b = 0; b <= a && layers > 1; ++b)
            if (random.chance(0.4)) matrix[a] &= ~(std::uint64_t{1} << b), matrix[b] &= ~(std::uint64_t{1} << a);
    return matrix;
}

// The ids are in order, and so is the result.
template <int D>
Array<PairKey> pairs_by_brute_force(const BoxSet<D>& set, const LayerMatrix& matrix) {
    Array<PairKey> keys;
    for (std::size_t i = 0; i < set.ids.size(); ++i)
        for (const std::uint32_t b : set.ids.subspan(i + 1))
            if (const std::uint32_t a = set.ids[i];
                overlaps(set.boxes[a], set.boxes[b]) && (matrix[set.layer(a)] >> set.layer(b) & 1) != 0)
                keys.push_back(pair_key(a, b));
    return keys;
}

}  // namespace graze::detail
