// Where graze's memory comes from.
#pragma once

#include <cstddef>

#include "graze/callback.hpp"
#include "graze/result.hpp"

namespace graze {

/// Your own source of memory. Both are called from any thread, and must not throw or call graze.
struct Allocator {
    /// `alignment` is a power of two, up to 64. Null ends the program, with a message.
    Callback<void*(std::size_t bytes, std::size_t alignment)> allocate{};
    /// Takes back a block, with the numbers that it was asked for by.
    Callback<void(void* block, std::size_t bytes, std::size_t alignment)> free{};
};

/// Shapes, worlds, chunks and checkpoints that are made from now on take their memory there; `{}` goes back to
/// `operator new`. A block always returns to where it came from. No other thread may be in graze meanwhile.
Result<> set_allocator(const Allocator& allocator);

/// The bytes that graze holds in the whole process. For one world's share, see WorldStats.
std::size_t memory_in_use();

}  // namespace graze
