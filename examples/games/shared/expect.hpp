// The one check that the scripted tests need.
#pragma once

#include <cstdio>
#include <cstdlib>

/// Ends the test at the first failure, as the rest of a script builds on it.
inline void expect(bool holds, const char* claim) {
    std::printf("%s: %s\n", holds ? "ok" : "FAILED", claim);
    if (!holds) std::exit(EXIT_FAILURE);
}
