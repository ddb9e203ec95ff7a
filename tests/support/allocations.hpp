// Counts what a piece of code allocates. Link the test to `allocations`.
#pragma once

#include <cstddef>

namespace graze::test {

// On any thread, since the program started.
std::size_t bytes_allocated();

template <class Work>
std::size_t bytes_allocated_by(const Work& work) {
    const std::size_t before = bytes_allocated();
    work();
    return bytes_allocated() - before;
}

}  // namespace graze::test
