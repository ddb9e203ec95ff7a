#include <algorithm>
#include <bit>
#include <utility>

#include "base/assert.hpp"
#include "base/min_max.hpp"
#include "simd/float8.hpp"
#include "tree/split.hpp"

GRAZE_KERNEL_BEGIN
namespace {

constexpr int most_bins = 16;
constexpr std::uint32_t enough_samples = 512;

// With zeros for the id and the layer, which as floats would be slow subnormals.
GRAZE_INLINE Float8 load_box(const Item& item) {
    return select(twice(1, 1, 1, 0) > splat8(0), load8(reinterpret_cast<const float*>(&item)), splat8(0));
}

GRAZE_INLINE Item to_item(Float8 box) {
    float lanes[8];
    store8(lanes, box);
    return {{lanes[0], lanes[1], lanes[2]}, 0, {lanes[4], lanes[5], lanes[6]}, 0};
}

// Item::middle in the low half, and its negation in the high half.
GRAZE_INLINE Float8 middle_of(Float8 box) {
    const Float8 quarter = box * splat8(0.25f);
    return quarter - swap_halves(quarter);
}

struct Bin {
    Float8 box;
    std::uint32_t count;
};

GRAZE_INLINE Bin empty_bin() {
    return {splat8(unlimited), 0};
}
GRAZE_INLINE void add_to(Bin& bin, Float8 box, std::uint32_t count) {
    bin.box = min8(bin.box, box);
    bin.count += count;
}

template <int D>
GRAZE_INLINE double cost_of(const Bin& bin) {
    const std::uint32_t eights = (bin.count + 7) / 8;
    return exposure(to_item(bin.box).box<D>()) * eights;
}

// The first part is the items for which `(middle(axis) - least) * scale < bins`.
struct Cut {
    double cost;
    int axis, bins;
    float scale;
};

// Looks at every `stride`th item. The cost is infinite if all of those fall into one bin.
template <int D>
Cut best_cut(const Item* items, const Survey& run, std::uint32_t stride) {
    const int bin_count = run.count() < 32 ? most_bins / 2 : most_bins;
    float least[8] = {}, scale[8] = {};
    Bin bins[D][most_bins];
    for (int axis = 0; axis < D; ++axis) {
        const float spread = run.middle_spread[axis];
        least[axis] = run.least_middle[axis];
        scale[axis] = spread > 1e-30f ? static_cast<float>(bin_count) * 0.9999f / spread : 0;
        for (int i = 0; i < bin_count; ++i) bins[axis][i] = empty_bin();
    }
    const Float8 least8 = load8(least), scale8 = load8(scale);
    for (std::uint32_t i = run.begin; i < run.end; i += stride) {
        const Float8 box = load_box(items[i]);
        float place[8];
        store8(place, (middle_of(box) - least8) * scale8);
        GRAZE_ASSERT(place[0] < most_bins && place[1] < most_bins && place[2] < most_bins);
        add_to(bins[0][static_cast<int>(place[0])], box, stride);
        add_to(bins[1][static_cast<int>(place[1])], box, stride);
        if constexpr (D == 3) add_to(bins[2][static_cast<int>(place[2])], box, stride);
    }

    Cut best{infinity, 0, 0, 0};
    for (int axis = 0; axis < D; ++axis) {
        int filled[most_bins], filled_count = 0;
        for (int i = 0; i < bin_count; ++i) {
            filled[filled_count] = i;
            filled_count += bins[axis][i].count != 0;
        }
        double cost_after[most_bins];
        Bin after = empty_bin(), before = empty_bin();
        for (int i = filled_count - 1; i > 0; --i) {
            add_to(after, bins[axis][filled[i]].box, bins[axis][filled[i]].count);
            cost_after[i] = cost_of<D>(after);
        }
        for (int i = 1; i < filled_count; ++i) {
            add_to(before, bins[axis][filled[i - 1]].box, bins[axis][filled[i - 1]].count);
            const double cost = cost_of<D>(before) + cost_after[i];
            if (cost < best.cost) best = {cost, axis, filled[i], scale[axis]};
        }
    }
    return best;
}

// No plane can part a floor from what stands on it, but their sizes can. That leaves two trees in one place, so it is
// for a few large items, which a sample would miss, or for a clear gain.
template <int D>
bool is_better_parted_by_size(const Item* items, const Survey& run, float large, double cost_of_cut, bool is_sampled) {
    Bin sides[2] = {empty_bin(), empty_bin()};
    for (std::uint32_t i = run.begin; i < run.end; ++i) add_to(sides[items[i].widest() > large], load_box(items[i]), 1);
    if (sides[0].count == 0 || sides[1].count == 0) return false;
    const double cost = cost_of<D>(sides[0]) + cost_of<D>(sides[1]);
    return sides[1].count <= 8 ? is_sampled || cost <= cost_of_cut : 1.5 * cost <= cost_of_cut;
}

// Marks the misplaced items in a block at each end, then swaps them in pairs, so that no branch depends on one item.
template <class Test>
GRAZE_INLINE std::uint32_t partition_run(Item* items, const Survey& run, Test goes_first) {
    std::uint32_t left = run.begin, right = run.end, left_block = left;
    std::uint64_t stray_left = 0, stray_right = 0;
    const auto strays = [&](std::uint32_t block, std::uint32_t count, bool in_first) {
        std::uint64_t marks = 0;
        for (std::uint32_t i = count; i-- > 0;) marks = marks * 2 + (goes_first(items[block + i]) != in_first);
        return marks;
    };
    while (left != right) {
        const std::uint32_t count = min_of(right - left, 64U);
        if (stray_left == 0) {
            left_block = std::exchange(left, left + count);
            stray_left = strays(left_block, count, true);
        } else {
            right -= count;
            stray_right = strays(right, count, false);
        }
        for (; stray_left != 0 && stray_right != 0; stray_left &= stray_left - 1, stray_right &= stray_right - 1)
            std::swap(items[left_block + std::countr_zero(stray_left)], items[right + std::countr_zero(stray_right)]);
    }

    // At most one block still has strays, and it lies against the cut.
    std::uint32_t cut = left;
    for (; stray_right != 0; stray_right &= stray_right - 1)
        std::swap(items[right + std::countr_zero(stray_right)], items[cut++]);
    for (; stray_left != 0; stray_left ^= std::bit_floor(stray_left))
        std::swap(items[left_block + 63 - std::countl_zero(stray_left)], items[--cut]);
    return cut;
}

}  // namespace

Survey survey(const Item* items, std::uint32_t begin, std::uint32_t end) {
    GRAZE_ASSERT(begin < end);
    Float8 bounds = splat8(unlimited), middles = bounds, negated_widths = bounds;
    for (std::uint32_t i = begin; i < end; ++i) {
        const Float8 box = load_box(items[i]), quarter = box * splat8(0.25f);
        bounds = min8(bounds, box);
        middles = min8(middles, middle_of(box));
        negated_widths = min8(negated_widths, quarter + swap_halves(quarter));
    }
    float least[8], spread[8], width[8];
    store8(least, middles);
    store8(spread, -(middles + swap_halves(middles)));
    store8(width, -negated_widths);
    return {to_item(bounds),
            {least[0], least[1], least[2]},
            {spread[0], spread[1], spread[2]},
            max_of(max_of(width[0], width[1]), width[2]),
            begin,
            end};
}

template <int D>
std::uint32_t split_by_area(Item* items, const Survey& run) {
    GRAZE_ASSERT(run.count() >= 2);
    const std::uint32_t stride = run.count() / enough_samples | 1;
    Cut cut = best_cut<D>(items, run, stride);
    if (cut.cost == infinity && stride > 1) cut = best_cut<D>(items, run, 1);

    const float large = run.widest / 2;
    if (run.widest > run.bounds.widest() / 2 && is_better_parted_by_size<D>(items, run, large, cut.cost, stride > 1))
        return partition_run(items, run, [&](const Item& item) { return item.widest() > large; });
    if (cut.cost == infinity) return run.begin + (run.count() > 8 ? (run.count() + 8) / 16 * 8 : 1);

    const float least = run.least_middle[cut.axis], bins = static_cast<float>(cut.bins);
    return partition_run(items, run,
                         [=](const Item& item) { return (item.middle(cut.axis) - least) * cut.scale < bins; });
}
template std::uint32_t split_by_area<2>(Item*, const Survey&);
template std::uint32_t split_by_area<3>(Item*, const Survey&);

GRAZE_KERNEL_END
