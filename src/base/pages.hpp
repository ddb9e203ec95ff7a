// Growing a large array without leaving its old copies in memory.
#pragma once

#include <algorithm>
#include <cstddef>
#include <iterator>

#include "base/memory.hpp"

namespace graze::detail {

// The allocator keeps freed blocks resident, so an array that doubles its way up would take twice its size.
template <class Vector>
void regrow(Vector& array, std::size_t capacity) {
    Vector old;
    old.reserve(capacity);
    old.swap(array);
    array.assign(std::make_move_iterator(old.begin()), std::make_move_iterator(old.end()));
    old.clear();
    discard_pages(old.data(), old.capacity() * sizeof(typename Vector::value_type));
}

template <class T>
void resize_slots(Array<T>& slots, std::size_t size, const T& value = {}) {
    if (size > slots.capacity()) regrow(slots, std::max(size, 2 * slots.capacity()));
    if (size == slots.size() + 1)
        slots.push_back(value);
    else
        slots.resize(size, value);
}

}  // namespace graze::detail
