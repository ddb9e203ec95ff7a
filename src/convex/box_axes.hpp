// A first look at the fifteen separating axes of two boxes, in floats, three at a time. It answers only where rounding
// cannot matter, so a compiler without vector types gets the same bits by leaving it out.
#pragma once

#if defined(__clang__) || (defined(__GNUC__) && __GNUC__ >= 12)
#define GRAZE_HAS_BOX_AXES

#include <bit>
#include <cstdint>

#include "math/frame.hpp"

namespace graze::detail {

class BoxAxes {
public:
    // The box with half extents `half_a` is at `pose` in the frame of the other. `size` is about the largest length.
    GRAZE_INLINE BoxAxes(const Frame<3>& pose, const DVec3& half_a, const DVec3& half_b, double size)
        : shrink_(1 / size), apart_(lanes_of(pose.origin * shrink_)), of_b_(lanes_of(half_b * shrink_)) {
        const Lanes of_a = lanes_of(half_a * shrink_);
        const Lanes x = lanes_of(pose.basis.axis[0]), y = lanes_of(pose.basis.axis[1]);
        const Lanes z = lanes_of(pose.basis.axis[2]);
        const Lanes low = __builtin_shufflevector(x, y, 0, 4, 1, 5), high = __builtin_shufflevector(x, y, 2, 6, 3, 7);
        const Lanes row_x = __builtin_shufflevector(low, z, 0, 1, 4, 4);
        const Lanes row_y = __builtin_shufflevector(low, z, 2, 3, 5, 5);
        const Lanes row_z = __builtin_shufflevector(high, z, 0, 1, 6, 7);
        const Lanes one{1, 1, 1, 1};
        note(0, abs(apart_) - (abs(x) * of_a[0] + abs(y) * of_a[1] + abs(z) * of_a[2]) - of_b_, one);
        note(1,
             abs(row_x * apart_[0] + row_y * apart_[1] + row_z * apart_[2]) -
                 (abs(row_x) * of_b_[0] + abs(row_y) * of_b_[1] + abs(row_z) * of_b_[2]) - of_a,
             one);
        note_edges(2, x, abs(y) * of_a[2] + abs(z) * of_a[1]);
        note_edges(3, y, abs(z) * of_a[0] + abs(x) * of_a[2]);
        note_edges(4, z, abs(x) * of_a[1] + abs(y) * of_a[0]);
        best_ = std::max({float{lower_[0]}, float{lower_[1]}, float{lower_[2]}});
    }

    bool exceeds(double reach) const { return widen(best_) > reach * shrink_ * std::abs(reach * shrink_); }

    // Three faces of b, three of a, then each edge of a with each of b. Only if there is no rival.
    int best_axis() const { return std::bit_cast<std::int32_t>(best_) & index_bits; }

    GRAZE_INLINE bool has_rival() const {
        const Bits contenders = -(upper_[0] >= best_) - (upper_[1] >= best_) - (upper_[2] >= best_) -
                                (upper_[3] >= best_) - (upper_[4] >= best_);
        return contenders[0] + contenders[1] + contenders[2] != 1;
    }

private:
    using Lanes [[gnu::vector_size(16)]] = float;  // the last is not used
    using Bits [[gnu::vector_size(16)]] = std::int32_t;

    static constexpr float error = 0x1p-16F;  // of a room, as a share of the size, index bits included
    static constexpr std::int32_t index_bits = 15;

    GRAZE_INLINE static Lanes lanes_of(const DVec3& v) {
        using Wide [[gnu::vector_size(32)]] = double;
        return __builtin_convertvector((Wide{v[0], v[1], v[2], v[2]}), Lanes);
    }
    GRAZE_INLINE static Lanes abs(Lanes v) { return std::bit_cast<Lanes>(std::bit_cast<Bits>(v) & 0x7fffffff); }
    GRAZE_INLINE static Lanes after(Lanes v) { return __builtin_shufflevector(v, v, 1, 2, 0, 3); }
    GRAZE_INLINE static Lanes before(Lanes v) { return __builtin_shufflevector(v, v, 2, 0, 1, 3); }

    // Bounds the signed squares of the rooms along three axes. A lower bound carries its axis in its last bits.
    GRAZE_INLINE void note(int group, Lanes room, Lanes weight) {
        const Lanes low = room - error, high = room + error;
        const Bits bits = std::bit_cast<Bits>(low * abs(low) * weight);
        const auto lower = std::bit_cast<Lanes>((bits & ~index_bits) | (Bits{0, 1, 2, 0} + 3 * group));
        lower_ = group > 0 ? (lower_ > lower ? lower_ : lower) : lower;
        upper_[group] = high * abs(high) * weight;
    }

    GRAZE_INLINE void note_edges(int group, Lanes edge, Lanes reach_of_a) {
        const Lanes p = after(edge), q = before(edge);
        const Lanes reach_of_b = abs(p) * before(of_b_) + abs(q) * after(of_b_);
        note(group, abs(p * before(apart_) - q * after(apart_)) - reach_of_a - reach_of_b,
             1 / (p * p + q * q + 1e-30F));
    }

    double shrink_;
    Lanes apart_, of_b_;
    Lanes lower_{}, upper_[5];
    float best_;
};

}  // namespace graze::detail

#endif
