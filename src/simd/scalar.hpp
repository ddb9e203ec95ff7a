// Float8 in plain C++: the specification of the other back ends. Include simd/float8.hpp instead.
#pragma once

// Beside a vector set this one runs only when asked for, as a check. Its loops are then calls, which compile far
// sooner.
#if defined(GRAZE_KERNEL_SCALAR) && defined(__GNUC__)
#define GRAZE_LANEWISE [[gnu::noinline]] inline
#else
#define GRAZE_LANEWISE GRAZE_INLINE
#endif

GRAZE_KERNEL_BEGIN

struct Float8 {
    float lane[8];
};

// One truth for each lane.
struct Mask8 {
    unsigned lanes;
};

template <class F>
GRAZE_INLINE Float8 per_lane(F value) {
    Float8 result;
    for (int i = 0; i < 8; ++i) result.lane[i] = value(i);
    return result;
}
template <class F>
GRAZE_INLINE Mask8 lanes_where(F holds) {
    unsigned lanes = 0;
    for (int i = 0; i < 8; ++i) lanes |= static_cast<unsigned>(holds(i)) << i;
    return {lanes};
}

GRAZE_LANEWISE Float8 splat8(float value) {
    return per_lane([&](int) { return value; });
}
// Loads and stores need no alignment.
GRAZE_INLINE Float8 load8(const float* from) {
    Float8 result;
    std::memcpy(result.lane, from, sizeof result.lane);
    return result;
}
GRAZE_INLINE void store8(float* to, Float8 a) {
    std::memcpy(to, a.lane, sizeof a.lane);
}

GRAZE_LANEWISE Float8 operator+(Float8 a, Float8 b) {
    return per_lane([&](int i) { return a.lane[i] + b.lane[i]; });
}
GRAZE_LANEWISE Float8 operator-(Float8 a, Float8 b) {
    return per_lane([&](int i) { return a.lane[i] - b.lane[i]; });
}
GRAZE_LANEWISE Float8 operator*(Float8 a, Float8 b) {
    return per_lane([&](int i) { return a.lane[i] * b.lane[i]; });
}
GRAZE_LANEWISE Float8 operator/(Float8 a, Float8 b) {
    return per_lane([&](int i) { return a.lane[i] / b.lane[i]; });
}
GRAZE_LANEWISE Float8 operator-(Float8 a) {
    return per_lane([&](int i) { return -a.lane[i]; });
}
GRAZE_LANEWISE Float8 abs8(Float8 a) {
    return per_lane([&](int i) { return std::abs(a.lane[i]); });
}
GRAZE_LANEWISE Float8 sqrt8(Float8 a) {
    return per_lane([&](int i) { return std::sqrt(a.lane[i]); });
}
// Both give `b` if the two are equal (zeros of either sign) or if one is NaN.
GRAZE_LANEWISE Float8 min8(Float8 a, Float8 b) {
    return per_lane([&](int i) { return a.lane[i] < b.lane[i] ? a.lane[i] : b.lane[i]; });
}
GRAZE_LANEWISE Float8 max8(Float8 a, Float8 b) {
    return per_lane([&](int i) { return a.lane[i] > b.lane[i] ? a.lane[i] : b.lane[i]; });
}

GRAZE_LANEWISE Mask8 operator<(Float8 a, Float8 b) {
    return lanes_where([&](int i) { return a.lane[i] < b.lane[i]; });
}
GRAZE_LANEWISE Mask8 operator<=(Float8 a, Float8 b) {
    return lanes_where([&](int i) { return a.lane[i] <= b.lane[i]; });
}
GRAZE_LANEWISE Mask8 operator==(Float8 a, Float8 b) {
    return lanes_where([&](int i) { return a.lane[i] == b.lane[i]; });
}
GRAZE_INLINE Mask8 operator&(Mask8 a, Mask8 b) {
    return {a.lanes & b.lanes};
}
GRAZE_INLINE Mask8 operator|(Mask8 a, Mask8 b) {
    return {a.lanes | b.lanes};
}
GRAZE_INLINE Mask8 operator~(Mask8 a) {
    return {a.lanes ^ 0xff};
}
// Bit i is set if lane i is true.
GRAZE_INLINE unsigned bits(Mask8 mask) {
    return mask.lanes;
}
GRAZE_LANEWISE Float8 select(Mask8 mask, Float8 yes, Float8 no) {
    return per_lane([&](int i) { return (mask.lanes >> i & 1) != 0 ? yes.lane[i] : no.lane[i]; });
}

GRAZE_LANEWISE Float8 swap_halves(Float8 a) {
    return per_lane([&](int i) { return a.lane[i ^ 4]; });
}
// Lane i is `table[index[i]]`. The table has `size` entries, 24 at most, and can be read up to 16 and up to the next
// multiple of 8.
GRAZE_LANEWISE Float8 gather8(const float* table, std::size_t /*size*/, const std::uint8_t* index) {
    return per_lane([&](int i) { return table[index[i]]; });
}

GRAZE_INLINE Float8 twice(float a, float b, float c, float d) {
    return {{a, b, c, d, a, b, c, d}};
}

// These order the bits as signed integers, which takes a quarter of the time. That is the order of the floats, except
// among those with the sign bit set.
GRAZE_LANEWISE Mask8 above_as_ints(Float8 a, Float8 b) {
    return lanes_where([&](int i) { return bits_as<int>(a.lane[i]) > bits_as<int>(b.lane[i]); });
}
GRAZE_LANEWISE Float8 min_as_ints(Float8 a, Float8 b) {
    return select(above_as_ints(a, b), b, a);
}
GRAZE_LANEWISE Float8 max_as_ints(Float8 a, Float8 b) {
    return select(above_as_ints(a, b), a, b);
}
// Shifts the bits of each lane left, and fills the lowest with that lane's truth.
GRAZE_LANEWISE Float8 shift_in(Float8 a, Mask8 mask) {
    std::uint32_t words[8];  // never in a float register, which may change a NaN
    std::memcpy(words, a.lane, sizeof words);
    for (int i = 0; i < 8; ++i) words[i] = words[i] << 1 | (mask.lanes >> i & 1);
    std::memcpy(a.lane, words, sizeof words);
    return a;
}

// Four floats from each place.
GRAZE_INLINE Float8 load_halves(const float* low, const float* high) {
    Float8 result;
    std::memcpy(result.lane, low, 4 * sizeof(float));
    std::memcpy(result.lane + 4, high, 4 * sizeof(float));
    return result;
}
GRAZE_INLINE void store_halves(float* low, float* high, Float8 a) {
    std::memcpy(low, a.lane, 4 * sizeof(float));
    std::memcpy(high, a.lane + 4, 4 * sizeof(float));
}
// Transposes the four low halves as a matrix, and the four high halves as another.
GRAZE_LANEWISE void transpose_halves(Float8& a, Float8& b, Float8& c, Float8& d) {
    float* const rows[] = {a.lane, b.lane, c.lane, d.lane};
    for (int half = 0; half < 8; half += 4)
        for (int i = 0; i < 4; ++i)
            for (int j = 0; j < i; ++j) std::swap(rows[i][half + j], rows[j][half + i]);
}

GRAZE_KERNEL_END
