#include "base/page_allocator.hpp"

#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace graze::detail {
namespace {

std::size_t alignment_for([[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
    constexpr std::size_t huge_page = std::size_t{2} << 20;
    if (bytes >= huge_page) return huge_page;
#endif
    return 64;
}

}  // namespace

void* allocate_pages(std::size_t bytes) {
    const std::size_t alignment = alignment_for(bytes);
    void* memory = ::operator new (bytes, std::align_val_t{alignment});
#ifdef MADV_HUGEPAGE
    if (alignment > 64) madvise(memory, bytes / alignment * alignment, MADV_HUGEPAGE);  // only a hint
#endif
    return memory;
}

void free_pages(void* memory, std::size_t bytes) {
    ::operator delete (memory, std::align_val_t{alignment_for(bytes)});
}

}  // namespace graze::detail
