// An array whose pages take memory only once something is written to them. Static and teleported bodies, which a world
// may hold by the million, mostly keep their defaults.
#pragma once

#include <array>
#include <cstdint>

#include "base/memory.hpp"
#include "graze/math.hpp"

namespace graze::detail {

template <class T>
class SparseArray {
public:
    void grow(std::size_t size) {
        while (pages_.size() * page_size < size) pages_.push_back(blank_.get());
    }

    GRAZE_INLINE const T& operator[](std::uint32_t index) const {
        return (*pages_[index / page_size])[index % page_size];
    }
    bool is_stored(std::uint32_t index) const { return pages_[index / page_size] != blank_.get(); }

    // It allocates unless the item is stored. References to items that are stored last for good.
    GRAZE_INLINE T& edit(std::uint32_t index) {
        if (!is_stored(index)) [[unlikely]]
            store(index);
        return (*pages_[index / page_size])[index % page_size];
    }

private:
    static constexpr std::uint32_t page_size = 64;
    using Page = std::array<T, page_size>;

    void store(std::uint32_t index) { pages_[index / page_size] = owned_.emplace_back(create<Page>()).get(); }

    Owned<Page> blank_{create<Page>()};
    Array<Page*> pages_;
    Array<Owned<Page>> owned_;
};

}  // namespace graze::detail
