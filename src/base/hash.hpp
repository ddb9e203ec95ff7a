// A quick 64-bit hash of numbers, the same on every platform.
#pragma once

#include <bit>
#include <cstdint>
#include <initializer_list>

#include "base/bits_as.hpp"
#include "graze/math.hpp"

namespace graze::detail {

class Hasher {
public:
    void add(std::uint64_t word) {
        state_ = (state_ ^ word) * 0x9e3779b97f4a7c15;
        state_ ^= state_ >> 29;
    }
    void add_float(float number) { add(bits_as<std::uint32_t>(number)); }
    template <int D>
    void add_float(const Vec<D>& v) {
        for (int i = 0; i < D; ++i) add_float(v[i]);
    }
    void add_float(const Quat& q) {
        for (const float number : {q.x, q.y, q.z, q.w}) add_float(number);
    }

    std::uint64_t value() const {
        const std::uint64_t mixed = (state_ ^ (state_ >> 32)) * 0xbf58476d1ce4e5b9;
        return mixed ^ (mixed >> 31);
    }

private:
    std::uint64_t state_ = 0x6a09e667f3bcc908;
};

}  // namespace graze::detail
