// Helpers for vectors that are refilled every step.
#pragma once

#include <algorithm>
#include <cstddef>

#include "base/memory.hpp"
#include "base/pages.hpp"
#include "base/prefetch.hpp"

namespace graze::detail {

// Grows with room to spare, so that a count that wavers from step to step soon stops causing allocations.
template <class Vector>
void make_room(Vector& buffer, std::size_t count) {
    if (buffer.capacity() < count) regrow(buffer, count + count / 2);
}

// Empties buffers that are filled by pushing, and makes room now if they came close to being full.
template <class... T>
void reuse(Array<T>&... buffers) {
    const auto reuse_one = [](auto& buffer) {
        const std::size_t used = buffer.size();
        buffer.clear();
        if (buffer.capacity() < used + used / 8 + 32) regrow(buffer, 2 * used + used / 4 + 96);
    };
    (reuse_one(buffers), ...);
}

// For buffers whose every used element is about to be written: it neither shrinks nor clears.
template <class T>
T* at_least(Array<T>& buffer, std::size_t count) {
    if (buffer.size() < count) {
        make_room(buffer, count);
        buffer.resize(count);
    }
    return buffer.data();
}

template <class T>
void refill(Array<T>& buffer, std::size_t count, const T& value) {
    buffer.clear();
    make_room(buffer, count);
    buffer.assign(count, value);
}

template <class T>
void copy_to(Array<T>& buffer, const Array<T>& source) {
    make_room(buffer, source.size());
    buffer = source;
}

template <class T>
void append(Array<T>& buffer, const Array<T>& more) {
    make_room(buffer, buffer.size() + more.size());
    buffer.insert(buffer.end(), more.begin(), more.end());
}

// Gives back the room that it does not use.
template <class... T>
void shrink(Array<T>&... buffers) {
    (regrow(buffers, buffers.size()), ...);
}

// As std::stable_sort, which would take its scratch from operator new.
template <class T, class Less>
void sort_stably(Array<T>& items, Less is_less) {
    Array<T> merged = items;
    for (std::size_t run = 1; run < items.size(); run *= 2, items.swap(merged)) {
        const auto at = [&](std::size_t place) { return items.data() + std::min(place, items.size()); };
        for (std::size_t i = 0; i < items.size(); i += 2 * run)
            std::merge(at(i), at(i + run), at(i + run), at(i + 2 * run), merged.data() + i, is_less);
    }
}

}  // namespace graze::detail
