// The bodies that a query ignores. Once a long list has been searched a few times, a bit for each body in it turns away
// most of the others at once. A query may not allocate, so bodies share those bits.
#pragma once

#include <array>

#include "graze/filter.hpp"

namespace graze::detail {

class IgnoreList {
public:
    explicit IgnoreList(const BodySet& set) : set_(set) {}

    bool contains(Body body) {
        if (!has_bits_ && is_long() && ++searches_ > searches_worth_bits) expect_many();
        return (!has_bits_ || (word_of(body) & bit_of(body)) != 0) && set_.contains(body);
    }

    // After this, many threads may ask at once.
    void expect_many() {
        if (!is_long()) return;
        bits_.fill(0);
        for (const Body body : set_.many()) word_of(body) |= bit_of(body);
        has_bits_ = true;
    }

private:
    static constexpr std::size_t longest_short_list = 16, searches_worth_bits = 4;

    bool is_long() const { return set_.many().size() > longest_short_list; }
    std::uint64_t& word_of(Body body) { return bits_[body.index / 64 % bits_.size()]; }
    static std::uint64_t bit_of(Body body) { return std::uint64_t{1} << body.index % 64; }

    const BodySet& set_;
    std::size_t searches_ = 0;
    bool has_bits_ = false;
    std::array<std::uint64_t, 512> bits_;  // unset until they are needed
};

}  // namespace graze::detail
