// Which items of an array have changed since something last caught up with it.
#pragma once

#include <cstdint>

#include "base/memory.hpp"
#include "graze/math.hpp"

namespace graze::detail {

// Until the first catching up it holds nothing and costs one comparison. Noting never allocates.
class Journal {
public:
    GRAZE_INLINE void note(std::uint32_t index) {
        if (index >= noted_.size() || noted_[index] != 0) return;
        noted_[index] = 1;
        changed_.push_back(index);
    }

    // Whether the next catching up will show the item.
    bool will_show(std::uint32_t index) const { return index >= noted_.size() || noted_[index] != 0; }

    // Shows the items below `size` that have changed or are new, and starts afresh. `visit` may note the item.
    template <class Visit>
    void catch_up(std::size_t size, Visit visit) {
        for (const std::uint32_t index : changed_)
            if (index < size) visit(index);
        for (std::size_t index = noted_.size(); index < size; ++index) visit(static_cast<std::uint32_t>(index));
        for (const std::uint32_t index : changed_) noted_[index] = 0;
        changed_.clear();
        noted_.resize(size);
        changed_.reserve(noted_.capacity());
    }

private:
    Array<std::uint8_t> noted_;
    Array<std::uint32_t> changed_;
};

}  // namespace graze::detail
