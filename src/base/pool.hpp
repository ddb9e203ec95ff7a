// The threads that all worlds share. They start when they are first needed, and end with the last world that used them.
#pragma once

#include <cstddef>

#include "base/function_ref.hpp"

namespace graze::detail::pool {

inline constexpr std::size_t most_threads = 64;

// Only between these two may it be run.
void enter();
void leave();

// Runs `work(0)`, and offers the numbers from 1 to `threads - 1` to other threads meanwhile. None need come: another
// caller may have the pool, or the system may have started too few. So `work(0)` must do all that the others leave.
void run(std::size_t threads, FunctionRef<void(std::size_t thread)> work);

}  // namespace graze::detail::pool
