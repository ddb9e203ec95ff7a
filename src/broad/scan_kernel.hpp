// The inner loop of the column sweep: one box against eight at a time.
#pragma once

#include <cstddef>
#include <cstdint>

#include "simd/dispatch.hpp"

namespace graze::detail {

// Boxes as one array for each face, readable for seven places past the last.
template <int D>
struct BoxLanes {
    float* min[D];
    float* max[D];
};

struct ScanRange {
    std::uint32_t begin, end;
};

// Box `query` overlaps box `first + i` for each bit i of `lanes`.
struct ScanMatch {
    std::uint32_t query, first, lanes;
};

// Tests each box from `query` to `last` against those in its range. It stops early, with `query` at the next one to do,
// once it has `enough` matches; `matches` must have room for those of one more box. Returns their number.
GRAZE_DECLARE_KERNELS(template <int D> std::size_t scan_ranges(const BoxLanes<D>& boxes, const ScanRange* ranges,
                                                               std::uint32_t& query, std::uint32_t last,
                                                               ScanMatch* matches, std::size_t enough);)

}  // namespace graze::detail
