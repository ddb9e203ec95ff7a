#pragma once

#include "simd/dispatch.hpp"

namespace graze::detail {

// What every operation makes of two rows of floats.
struct Probe {
    float sum[8], difference[8], product[8], quotient[8], negated[8], root[8], least[8], most[8], chosen[8];
    float swapped[8], doubled[8], least_int[8], most_int[8], shifted[8];
    unsigned less, at_most, equal, more, at_least, both, either, opposite, above_int;
};

GRAZE_DECLARE_KERNELS(Probe probe(const float* a, const float* b);
                      void gather(const float* table, int size, const std::uint8_t* index, float* out);
                      void transpose(const float* const* from, float* columns, float* const* to);
                      template <int Power> float clamped_power_sum(const float* a, float low, float high);)

}  // namespace graze::detail
