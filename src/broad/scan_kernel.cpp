#include "broad/scan_kernel.hpp"

#include "base/assert.hpp"
#include "simd/float8.hpp"

GRAZE_KERNEL_BEGIN

template <int D>
std::size_t scan_ranges(const BoxLanes<D>& boxes, const ScanRange* ranges, std::uint32_t& query, std::uint32_t last,
                        ScanMatch* matches, std::size_t enough) {
    const BoxLanes<D> all = boxes;
    std::size_t count = 0;
    std::uint32_t i = query;
    for (; i < last && count < enough; ++i) {
        const ScanRange range = ranges[i];
        GRAZE_ASSERT(range.begin <= range.end);
        std::uint32_t first = range.begin;
        // The first eight are tested and stored whatever they hold: a branch here would be a coin toss.
        do {
            const auto overlap_on = [&](int axis) {
                return bits((load8(all.min[axis] + first) <= splat8(all.max[axis][i])) &
                            (splat8(all.min[axis][i]) <= load8(all.max[axis] + first)));
            };
            const std::uint32_t left = range.end - first;
            unsigned lanes = ((1u << (left < 8 ? left : 8)) - 1) & overlap_on(0) & overlap_on(1);
            if constexpr (D == 3) lanes &= overlap_on(2);
            matches[count] = {i, first, lanes};
            count += lanes != 0;
            first += 8;
        } while (first < range.end);
    }
    query = i;
    return count;
}

template std::size_t scan_ranges(const BoxLanes<2>&, const ScanRange*, std::uint32_t&, std::uint32_t, ScanMatch*,
                                 std::size_t);
template std::size_t scan_ranges(const BoxLanes<3>&, const ScanRange*, std::uint32_t&, std::uint32_t, ScanMatch*,
                                 std::size_t);

GRAZE_KERNEL_END
