#include "support/allocations.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <new>

#ifdef _WIN32
#include <malloc.h>
#endif

namespace {

std::atomic<std::size_t> total{0};

void* counted(std::size_t size) {
    size = std::max<std::size_t>(size, 1);
    total += size;
    return std::malloc(size);
}

// Windows has no std::aligned_alloc, which elsewhere takes only whole multiples of the alignment.
void* counted(std::size_t size, std::align_val_t alignment) {
    size = std::max<std::size_t>(size, 1);
    total += size;
    const auto unit = std::max(static_cast<std::size_t>(alignment), sizeof(void*));
#ifdef _WIN32
    return _aligned_malloc(size, unit);
#else
    return std::aligned_alloc(unit, (size + unit - 1) / unit * unit);
#endif
}

void free_aligned(void* memory) {
#ifdef _WIN32
    _aligned_free(memory);
#else
    std::free(memory);
#endif
}

}  // namespace

std::size_t graze::test::bytes_allocated() {
    return total;
}

void* operator new(std::size_t size) {
    if (void* memory = counted(size)) return memory;
    throw std::bad_alloc();
}
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    return counted(size);
}
void operator delete(void* memory) noexcept {
    std::free(memory);
}
void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}
void operator delete(void* memory, const std::nothrow_t& /*tag*/) noexcept {
    std::free(memory);
}

void* operator new(std::size_t size, std::align_val_t alignment) {
    if (void* memory = counted(size, alignment)) return memory;
    throw std::bad_alloc();
}
void* operator new(std::size_t size, std::align_val_t alignment, const std::nothrow_t& /*tag*/) noexcept {
    return counted(size, alignment);
}
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
    free_aligned(memory);
}
void operator delete(void* memory, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
    free_aligned(memory);
}
void operator delete(void* memory, std::align_val_t /*alignment*/, const std::nothrow_t& /*tag*/) noexcept {
    free_aligned(memory);
}
