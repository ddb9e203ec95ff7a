// The pairs of bodies that ignore each other.
//
// Each pair is kept twice in one sorted list, once under either body, so that a body's partners lie together. A pair
// that ends is only struck out, until half of the list is. Nothing that this shows depends on what is struck out.
#pragma once

#include "base/buffer.hpp"
#include "base/function_ref.hpp"
#include "broad/pair_key.hpp"

namespace graze::detail {

class IgnoredPairs {
public:
    IgnoredPairs() = default;
    explicit IgnoredPairs(std::span<const PairKey> keys);

    std::size_t size() const { return (entries_.size() - struck_) / 2; }
    bool contains(PairKey key) const {
        return std::binary_search(entries_.begin(), entries_.end(), entry_of(first_of(key), second_of(key)));
    }
    // In order.
    void for_each(FunctionRef<void(PairKey)> visit) const;

    void add(PairKey key);
    // These two show `freed` each body that is left with no partner.
    void remove(PairKey key, FunctionRef<void(std::uint32_t)> freed);
    void remove_all_of(std::uint32_t body, FunctionRef<void(std::uint32_t)> freed);

    // As an assignment, with room to spare.
    void copy(const IgnoredPairs& other) { copy_to(entries_, other.entries_), struck_ = other.struck_; }
    bool is_sound() const;

private:
    static constexpr std::uint64_t struck = 1;
    static std::uint64_t entry_of(std::uint32_t body, std::uint32_t partner) {
        return std::uint64_t{body} << 32 | std::uint64_t{partner} << 1;
    }
    static bool is_live(std::uint64_t entry) { return (entry & struck) == 0; }
    static std::uint32_t partner_of(std::uint64_t entry) { return second_of(entry) >> 1; }

    std::size_t place_of(std::uint32_t body, std::uint32_t partner) const;
    void strike(std::uint32_t body, std::uint32_t partner, FunctionRef<void(std::uint32_t)> freed);
    void tidy();

    Array<std::uint64_t> entries_;
    std::size_t struck_ = 0;
};

}  // namespace graze::detail
