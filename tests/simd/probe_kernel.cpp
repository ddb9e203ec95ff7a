#include "probe_kernel.hpp"

#include <algorithm>
#include <numeric>

#include "simd/float8.hpp"

GRAZE_KERNEL_BEGIN

Probe probe(const float* a, const float* b) {
    const Float8 x = load8(a), y = load8(b);
    Probe out{};
    store8(out.sum, x + y);
    store8(out.difference, x - y);
    store8(out.product, x * y);
    store8(out.quotient, x / y);
    store8(out.negated, -x);
    store8(out.root, sqrt8(abs8(x)));
    store8(out.least, min8(x, y));
    store8(out.most, max8(x, y));
    store8(out.chosen, select(x <= y, x, splat8(7)));
    store8(out.swapped, swap_halves(x));
    store8(out.doubled, twice(a[0], a[1], a[2], a[3]));
    store8(out.least_int, min_as_ints(x, y));
    store8(out.most_int, max_as_ints(x, y));
    store8(out.shifted, shift_in(x, x < y));
    out.above_int = bits(above_as_ints(x, y));
    out.less = bits(x < y);
    out.at_most = bits(x <= y);
    out.equal = bits(x == y);
    out.more = bits(x > y);
    out.at_least = bits(x >= y);
    out.both = bits((x <= y) & (x >= y));
    out.either = bits((x < y) | (x == y));
    out.opposite = bits(~(x < y));
    return out;
}

void gather(const float* table, int size, const std::uint8_t* index, float* out) {
    store8(out, gather8(table, size, index));
}

// Turns eight rows of four floats into four columns of eight, and those back into rows.
void transpose(const float* const* from, float* columns, float* const* to) {
    Float8 a[4];
    for (int i = 0; i < 4; ++i) a[i] = load_halves(from[i], from[i + 4]);
    transpose_halves(a[0], a[1], a[2], a[3]);
    for (int i = 0; i < 4; ++i) store8(columns + 8 * i, a[i]);
    transpose_halves(a[0], a[1], a[2], a[3]);
    for (int i = 0; i < 4; ++i) store_halves(to[i], to[i + 4], a[i]);
}

// A template, a lambda and the standard library: the ways in which AVX2 could fail to reach a kernel, or leak from one.
template <int Power>
float clamped_power_sum(const float* a, float low, float high) {
    const auto times_a = [&](Float8 factor) { return factor * load8(a); };
    Float8 power = splat8(1);
    for (int i = 0; i < Power; ++i) power = times_a(power);
    float lanes[8];
    store8(lanes, power);
    return std::clamp(std::accumulate(lanes, lanes + 8, 0.0f), low, high);
}
template float clamped_power_sum<2>(const float*, float, float);

GRAZE_KERNEL_END
