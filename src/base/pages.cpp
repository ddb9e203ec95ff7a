#include "base/pages.hpp"

#ifdef __linux__
#include <sys/mman.h>
#include <unistd.h>

#include <memory>
#endif

namespace graze::detail {

void discard_pages([[maybe_unused]] void* block, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
    constexpr std::size_t worthwhile = 1 << 16;
    if (bytes < worthwhile) return;
    const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
    if (std::align(page, page, block, bytes)) madvise(block, bytes / page * page, MADV_DONTNEED);  // only a hint
#endif
}

}  // namespace graze::detail
