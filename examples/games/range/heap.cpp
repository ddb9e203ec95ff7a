#include "range/heap.hpp"

#include <atomic>
#include <graze/memory.hpp>
#include <new>

namespace range {

namespace {

// Atomic, as graze allocates on any thread; and static, as they must outlive its last block.
std::atomic<std::size_t> held, most_held;

void* allocate(std::size_t bytes, std::size_t alignment) {
    const std::size_t now = held += bytes;
    std::size_t most = most_held;
    while (most < now && !most_held.compare_exchange_weak(most, now)) {
    }
    return ::operator new(bytes, std::align_val_t(alignment), std::nothrow);
}

void release(void* block, std::size_t bytes, std::size_t alignment) {
    held -= bytes;
    ::operator delete(block, std::align_val_t(alignment));
}

}  // namespace

void give_graze_the_heap() {
    static_cast<void>(graze::set_allocator({.allocate = allocate, .free = release}));
}

HeapUse heap_use() {
    return {held, most_held};
}

}  // namespace range
