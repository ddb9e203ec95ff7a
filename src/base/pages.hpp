// Growing a large array without leaving its old copies in memory.
#pragma once

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <vector>

namespace graze::detail {

// Tells the system, where it can be told, that the contents of a block are no longer needed.
void discard_pages(void* block, std::size_t bytes);

// The allocator keeps freed blocks resident, so an array that doubles its way up would take twice its size.
template <class T>
void regrow(std::vector<T>& array, std::size_t capacity) {
    std::vector<T> old;
    old.reserve(capacity);
    old.swap(array);
    array.assign(std::make_move_iterator(old.begin()), std::make_move_iterator(old.end()));
    old.clear();
    if constexpr (!std::is_same_v<T, bool>) discard_pages(old.data(), old.capacity() * sizeof(T));
}

template <class T>
void resize_slots(std::vector<T>& slots, std::size_t size, const T& value = {}) {
    if (size > slots.capacity()) regrow(slots, std::max(size, 2 * slots.capacity()));
    if (size == slots.size() + 1)
        slots.push_back(value);
    else
        slots.resize(size, value);
}

}  // namespace graze::detail
