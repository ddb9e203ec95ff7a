// Ways to cut a run of items in two, from which the trees are built top down.
#pragma once

#include <cstdint>

#include "simd/dispatch.hpp"
#include "tree/item.hpp"

namespace graze::detail {

// What is known of the items from `begin` up to `end`.
struct Survey {
    Item bounds;
    float least_middle[3], middle_spread[3];  // of Item::middle
    float widest;                             // of Item::widest
    std::uint32_t begin, end;

    std::uint32_t count() const { return end - begin; }
    int longest_axis() const {
        const int axis = middle_spread[1] > middle_spread[0] ? 1 : 0;
        return middle_spread[2] > middle_spread[axis] ? 2 : axis;
    }
};

// The splits reorder a run of at least two items, and return where its second part begins. Neither part is empty.
// `split_by_area` uses the binned surface area heuristic, and counts items in eights.
GRAZE_DECLARE_KERNELS(Survey survey(const Item* items, std::uint32_t begin, std::uint32_t end);
                      template <int D> std::uint32_t split_by_area(Item * items, const Survey& run);)

// Puts the `count` items that come first on the longest axis in the first part.
std::uint32_t split_by_count(Item* items, const Survey& run, std::uint32_t count);

// Sorts a run along a Morton curve, its large items last. Afterwards `keys[i]` is the key of `items[i]`. `spare` is as
// long as `keys`.
void sort_along_curve(Item* items, const Survey& run, std::uint64_t* keys, std::uint64_t* spare);

// Cuts a sorted run where the highest bit that differs among its keys changes. There is such a bit.
std::uint32_t split_by_key(const std::uint64_t* keys, std::uint32_t begin, std::uint32_t end);

}  // namespace graze::detail
