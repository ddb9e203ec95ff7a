// Helpers for vectors that are refilled every step.
#pragma once

#include <cstddef>
#include <vector>

#include "base/pages.hpp"
#include "base/prefetch.hpp"

namespace graze::detail {

// Grows with room to spare, so that a count that wavers from step to step soon stops causing allocations.
template <class T>
void make_room(std::vector<T>& buffer, std::size_t count) {
    if (buffer.capacity() < count) regrow(buffer, count + count / 2);
}

// Empties buffers that are filled by pushing, and makes room now if they came close to being full.
template <class... T>
void reuse(std::vector<T>&... buffers) {
    const auto reuse_one = [](auto& buffer) {
        const std::size_t used = buffer.size();
        buffer.clear();
        if (buffer.capacity() < used + used / 8 + 32) regrow(buffer, 2 * used + used / 4 + 96);
    };
    (reuse_one(buffers), ...);
}

// For buffers whose every used element is about to be written: it neither shrinks nor clears.
template <class T>
T* at_least(std::vector<T>& buffer, std::size_t count) {
    if (buffer.size() < count) {
        make_room(buffer, count);
        buffer.resize(count);
    }
    return buffer.data();
}

template <class T>
void refill(std::vector<T>& buffer, std::size_t count, const T& value) {
    buffer.clear();
    make_room(buffer, count);
    buffer.assign(count, value);
}

template <class T>
void copy_to(std::vector<T>& buffer, const std::vector<T>& source) {
    make_room(buffer, source.size());
    buffer = source;
}

template <class T>
void append(std::vector<T>& buffer, const std::vector<T>& more) {
    make_room(buffer, buffer.size() + more.size());
    buffer.insert(buffer.end(), more.begin(), more.end());
}

}  // namespace graze::detail
