#include "world/api/call.hpp"

#include <cstdio>

namespace graze {

void print_error(const char* message) {
    std::fprintf(stderr, "graze: %s\n", message);
}

namespace detail {

void CallbackGuard::run_anyway(FunctionRef<void()> callback) {
#ifdef __cpp_exceptions
    try {
        callback();
    } catch (...) {
        if (!thrown_) thrown_ = std::current_exception();
    }
#else
    callback();
#endif
}

void CallbackGuard::rethrow() {
#ifdef __cpp_exceptions
    if (thrown_) std::rethrow_exception(std::exchange(thrown_, nullptr));
#endif
}

namespace {

// A handler that makes a refused call itself would hear of that too, and so on without end.
class Hearing {
public:
    Hearing() { is_on = true; }
    ~Hearing() { is_on = false; }
    Hearing(const Hearing&) = delete;
    Hearing& operator=(const Hearing&) = delete;

    static inline thread_local bool is_on = false;
};

}  // namespace

template <int D>
void report_refusal(WorldState<D>& world, const char* call, const char* cause, bool is_change) {
    typename WorldState<D>::Message message;
    std::snprintf(message.data(), message.size(), "%s: %s", call, cause);
    const auto remember = [&] {
        const std::lock_guard lock(world.writing_error);  // filters on several threads may all try a change
        if (is_change) world.error = message;
    };
    remember();
    if (!world.on_error || Hearing::is_on) return;
    const auto tell = [&] {
        const Hearing hearing;
        world.on_error(message.data());
    };
    if (world.is_busy)
        world.guard.run(tell);
    else
        tell();
    remember();
}

template void report_refusal(WorldState<2>&, const char*, const char*, bool);
template void report_refusal(WorldState<3>&, const char*, const char*, bool);

}  // namespace detail
}  // namespace graze
