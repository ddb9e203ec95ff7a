#include "world/api/call.hpp"

#include <cstdio>

namespace graze {

void print_error(const char* message) {
    std::fprintf(stderr, "graze: %s\n", message);
}

namespace detail {

template <int D>
void report_refusal(WorldState<D>& world, const char* call, const char* cause, bool is_change) {
    char message[512];
    std::snprintf(message, sizeof message, "%s: %s", call, cause);
    if (is_change) world.error = message;
    if (world.on_error) world.on_error(message);
}

template void report_refusal(WorldState<2>&, const char*, const char*, bool);
template void report_refusal(WorldState<3>&, const char*, const char*, bool);

}  // namespace detail
}  // namespace graze
