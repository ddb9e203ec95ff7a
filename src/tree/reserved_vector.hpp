#pragma once

#include <cstddef>

#include "base/memory.hpp"

namespace graze::detail {

// A vector whose copies keep its capacity, so that they allocate no sooner than it does.
template <class T>
class ReservedVector : public PagedArray<T> {
public:
    ReservedVector() = default;
    ReservedVector(const ReservedVector& other) : PagedArray<T>() { *this = other; }
    ReservedVector(ReservedVector&&) noexcept = default;
    ReservedVector& operator=(const ReservedVector& other) {
        if (this == &other) return *this;
        this->reserve(other.capacity());
        this->assign(other.begin(), other.end());
        return *this;
    }
    ReservedVector& operator=(ReservedVector&&) noexcept = default;
    ~ReservedVector() = default;

    bool is_full() const { return this->size() == this->capacity(); }
    std::size_t bytes() const { return this->capacity() * sizeof(T); }
};

}  // namespace graze::detail
