#include "base/assert.hpp"

#include <cstdio>
#include <cstdlib>

namespace graze::detail {

void assertion_failed(const char* condition, const char* file, int line) {
    std::fprintf(stderr, "graze: %s:%d: the invariant `%s` is broken\n", file, line, condition);
    std::abort();
}

}  // namespace graze::detail
