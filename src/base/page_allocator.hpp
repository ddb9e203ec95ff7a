#pragma once

#include <cstddef>
#include <vector>

namespace graze::detail {

void* allocate_pages(std::size_t bytes);
void free_pages(void* memory, std::size_t bytes);

// Aligns to a cache line, and asks for huge pages under a large array where the system has them: a walk through a big
// tree otherwise waits on the page table at nearly every node.
template <class T>
struct PageAllocator {
    using value_type = T;

    PageAllocator() = default;
    template <class U>
    PageAllocator(const PageAllocator<U>& /*other*/) {}

    T* allocate(std::size_t count) { return static_cast<T*>(allocate_pages(count * sizeof(T))); }
    void deallocate(T* memory, std::size_t count) { free_pages(memory, count * sizeof(T)); }
    bool operator==(const PageAllocator& /*other*/) const { return true; }
};

template <class T>
using PagedVector = std::vector<T, PageAllocator<T>>;

}  // namespace graze::detail
