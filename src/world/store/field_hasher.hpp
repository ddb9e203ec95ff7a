// Hashes what the lists of fields.hpp show it.
#pragma once

#include "base/bits_as.hpp"
#include "base/hash.hpp"
#include "base/numbers.hpp"
#include "world/store/body.hpp"
#include "world/store/fields.hpp"

namespace graze::detail {

// Takes two floats at a time, which halves the chain of multiplications.
class FieldHasher {
public:
    template <class... T>
    GRAZE_INLINE void operator()(const T&... values) {
        const auto add = [&](auto number) { add_number(number); };
        (for_each_number(values, add), ...);
    }
    void flags(std::uint8_t bits) { add_number(static_cast<std::uint8_t>(bits & ~(flag::derived | flag::propelled))); }
    void unhashed(const auto&... /*values*/) {}

    std::uint64_t value() {
        hasher_.add(half_);
        return hasher_.value();
    }

private:
    template <class T>
    GRAZE_INLINE void add_number(T number) {
        if constexpr (sizeof(T) == 8) {
            hasher_.add(bits_as<std::uint64_t>(number));
        } else if constexpr (sizeof(T) != 4) {
            add_number(static_cast<std::uint32_t>(number));
        } else {
            half_ = half_ << 32 | bits_as<std::uint32_t>(number);
            if (std::exchange(is_half_full_, !is_half_full_)) hasher_.add(std::exchange(half_, 0));
        }
    }

    Hasher hasher_;
    std::uint64_t half_ = 0;
    bool is_half_full_ = false;
};

// User data and names are left out.
template <int D>
std::uint64_t hash_of(std::uint32_t index, const BodyView<D>& body) {
    FieldHasher hasher;
    hasher(index, body.generation);
    if (body.generation % 2 == 0) return hasher.value();
    hasher(hash_of(body.collider.shape));
    body_fields(body, hasher);
    return hasher.value();
}

}  // namespace graze::detail
