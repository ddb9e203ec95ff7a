#include "tree/split.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/assert.hpp"
#include "base/min_max.hpp"

namespace graze::detail {
namespace {

constexpr int most_axis_bits = 10, most_digit_bits = 11;

// A Morton curve whose cells are near to cubes: each bit goes to the axis on which the cells are longest so far.
class Curve {
public:
    Curve(const Survey& run, int bits) : run_(run) {
        float cell[3] = {run.middle_spread[0], run.middle_spread[1], run.middle_spread[2]};
        std::uint32_t mask[3] = {};
        int axis_bits[3] = {};
        for (int bit = bits - 1; bit >= 0; --bit) {
            const auto axis = std::max_element(cell, cell + 3) - cell;
            mask[axis] |= 1U << bit;
            cell[axis] = ++axis_bits[axis] == most_axis_bits ? -1 : cell[axis] / 2;
        }
        for (int axis = 0; axis < 3; ++axis) {
            const int cells = 1 << axis_bits[axis];
            const float spread = run.middle_spread[axis];
            scale_[axis] = spread > 1e-30f ? static_cast<float>(cells) * 0.9999f / spread : 0;
            std::uint32_t code = 0;
            for (int i = 0; i < cells; ++i, code = (code - mask[axis]) & mask[axis]) code_[axis][i] = code;
        }
    }

    std::uint32_t key(const Item& item) const { return code(item, 0) | code(item, 1) | code(item, 2); }

private:
    std::uint32_t code(const Item& item, int axis) const {
        return code_[axis][static_cast<int>((item.middle(axis) - run_.least_middle[axis]) * scale_[axis])];
    }

    const Survey& run_;
    float scale_[3];
    std::uint32_t code_[3][1 << most_axis_bits];
};

// One pass of a radix sort.
void sort_by_digit(const std::uint64_t* from, std::uint64_t* to, std::uint32_t count, int shift, int bits) {
    GRAZE_ASSERT(bits <= most_digit_bits);
    std::uint32_t next[1 << most_digit_bits];
    const std::uint32_t mask = (1U << bits) - 1;
    std::fill_n(next, mask + 1, 0);
    for (std::uint32_t i = 0; i < count; ++i) ++next[from[i] >> shift & mask];
    for (std::uint32_t digit = 0, sum = 0; digit <= mask; ++digit) sum += std::exchange(next[digit], sum);
    for (std::uint32_t i = 0; i < count; ++i) to[next[from[i] >> shift & mask]++] = from[i];
}

// The low half of each key says where its item is now. Follows each cycle of that permutation, and drops those halves.
void put_in_order(Item* items, std::uint64_t* keys, std::uint32_t begin, std::uint32_t end) {
    for (std::uint32_t first = begin; first < end; ++first) {
        const Item displaced = items[first];
        std::uint32_t to = first;
        for (;;) {
            const auto from = static_cast<std::uint32_t>(keys[to]);
            keys[to] ^= from ^ to;
            if (from == first) break;
            items[to] = items[from];
            to = from;
        }
        items[to] = displaced;
        keys[first] >>= 32;
    }
}

}  // namespace

std::uint32_t split_by_count(Item* items, const Survey& run, std::uint32_t count) {
    GRAZE_ASSERT(count != 0 && count < run.count());
    const int axis = run.longest_axis();
    if (run.middle_spread[axis] > 0)
        std::nth_element(items + run.begin, items + run.begin + count, items + run.end,
                         [axis](const Item& a, const Item& b) { return a.middle(axis) < b.middle(axis); });
    return run.begin + count;
}

void sort_along_curve(Item* items, const Survey& run, std::uint64_t* keys, std::uint64_t* spare) {
    const int digit_bits = min_of((static_cast<int>(std::bit_width(run.count())) + 6) / 2, most_digit_bits);
    const int curve_bits = 2 * digit_bits - 1;
    const Curve curve(run, curve_bits);
    const float large = run.middle_spread[run.longest_axis()] / 16;
    for (std::uint32_t i = run.begin; i < run.end; ++i) {
        const std::uint64_t key = curve.key(items[i]) | std::uint32_t{items[i].widest() > large} << curve_bits;
        keys[i] = key << 32 | i;
    }
    sort_by_digit(keys + run.begin, spare, run.count(), 32, digit_bits);
    sort_by_digit(spare, keys + run.begin, run.count(), 32 + digit_bits, digit_bits);
    put_in_order(items, keys, run.begin, run.end);
    GRAZE_ASSERT(std::is_sorted(keys + run.begin, keys + run.end));
}

std::uint32_t split_by_key(const std::uint64_t* keys, std::uint32_t begin, std::uint32_t end) {
    GRAZE_ASSERT(keys[begin] < keys[end - 1]);
    const std::uint64_t bit = std::bit_floor(keys[begin] ^ keys[end - 1]);
    std::uint32_t last_clear = begin;
    for (std::uint32_t left = end - begin; left > 1; left -= left / 2)
        last_clear += (keys[last_clear + left / 2] & bit) == 0 ? left / 2 : 0;
    return last_clear + 1;
}

}  // namespace graze::detail
