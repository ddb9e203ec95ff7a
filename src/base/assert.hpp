// States an invariant. It is checked in builds without NDEBUG, and costs nothing in the others.
//
// An assertion that fails is a fault in graze. What a game can get wrong is refused instead, in every build.
#pragma once

namespace graze::detail {

// Writes the condition and its place to standard error, and aborts.
[[noreturn]] void assertion_failed(const char* condition, const char* file, int line);

}  // namespace graze::detail

#ifdef NDEBUG
// The condition is still compiled, so that it cannot rot and its names count as used.
#define GRAZE_ASSERT(...) (false ? static_cast<void>(__VA_ARGS__) : void())
#else
#define GRAZE_ASSERT(...) ((__VA_ARGS__) ? void() : ::graze::detail::assertion_failed(#__VA_ARGS__, __FILE__, __LINE__))
#endif
