#include "world/store/ignored_pairs.hpp"

#include "base/assert.hpp"

namespace graze::detail {

IgnoredPairs::IgnoredPairs(std::span<const PairKey> keys) {
    entries_.reserve(2 * keys.size());
    for (const PairKey key : keys)
        entries_.insert(entries_.end(),
                        {entry_of(first_of(key), second_of(key)), entry_of(second_of(key), first_of(key))});
    std::sort(entries_.begin(), entries_.end());
}

std::size_t IgnoredPairs::place_of(std::uint32_t body, std::uint32_t partner) const {
    const auto found = std::lower_bound(entries_.begin(), entries_.end(), entry_of(body, partner));
    return static_cast<std::size_t>(found - entries_.begin());
}

void IgnoredPairs::for_each(FunctionRef<void(PairKey)> visit) const {
    for (const std::uint64_t entry : entries_)
        if (is_live(entry) && first_of(entry) < partner_of(entry)) visit(pair_key(first_of(entry), partner_of(entry)));
}

void IgnoredPairs::add(PairKey key) {
    GRAZE_ASSERT(!contains(key) && first_of(key) < second_of(key));
    const auto add_under = [&](std::uint32_t body, std::uint32_t partner) {
        const std::size_t place = place_of(body, partner);
        const std::uint64_t entry = entry_of(body, partner);
        if (place < entries_.size() && entries_[place] == (entry | struck))
            entries_[place] = entry, --struck_;
        else
            entries_.insert(entries_.begin() + static_cast<std::ptrdiff_t>(place), entry);
    };
    add_under(first_of(key), second_of(key));
    add_under(second_of(key), first_of(key));
}

// It looks for another partner to both sides at once, as one side may be long and all struck out.
void IgnoredPairs::strike(std::uint32_t body, std::uint32_t partner, FunctionRef<void(std::uint32_t)> freed) {
    const std::size_t place = place_of(body, partner);
    GRAZE_ASSERT(entries_[place] == entry_of(body, partner));
    entries_[place] |= struck;
    ++struck_;
    for (std::size_t step = 1;; ++step) {
        const bool has_before = step <= place && first_of(entries_[place - step]) == body;
        const bool has_after = place + step < entries_.size() && first_of(entries_[place + step]) == body;
        if ((has_before && is_live(entries_[place - step])) || (has_after && is_live(entries_[place + step]))) return;
        if (!has_before && !has_after) return freed(body);
    }
}

void IgnoredPairs::tidy() {
    if (2 * struck_ <= entries_.size()) return;
    std::erase_if(entries_, [](std::uint64_t entry) { return !is_live(entry); });
    struck_ = 0;
}

void IgnoredPairs::remove(PairKey key, FunctionRef<void(std::uint32_t)> freed) {
    strike(first_of(key), second_of(key), freed);
    strike(second_of(key), first_of(key), freed);
    tidy();
}

void IgnoredPairs::remove_all_of(std::uint32_t body, FunctionRef<void(std::uint32_t)> freed) {
    for (std::size_t place = place_of(body, 0); place < entries_.size() && first_of(entries_[place]) == body; ++place) {
        if (!is_live(entries_[place])) continue;
        const std::uint32_t partner = partner_of(entries_[place]);
        strike(body, partner, freed);
        strike(partner, body, freed);
    }
    tidy();
}

bool IgnoredPairs::is_sound() const {
    std::size_t live = 0;
    for (const std::uint64_t entry : entries_) {
        if (!is_live(entry)) continue;
        if (!std::binary_search(entries_.begin(), entries_.end(), entry_of(partner_of(entry), first_of(entry))))
            return false;
        ++live;
    }
    return is_in_order(entries_) && live + struck_ == entries_.size();
}

}  // namespace graze::detail
