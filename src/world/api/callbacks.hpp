// The game's callbacks, made harmless. One that throws during a step cannot be let through stages that are half done,
// so its exception is kept, the step ends without it, and the public call throws it again.
#pragma once

#include <exception>

#include "base/function_ref.hpp"

namespace graze::detail {

class CallbackGuard {
public:
    // Calls it, unless an earlier one has thrown. True if none has.
    bool run(FunctionRef<void()> callback) {
        if (!thrown_) run_anyway(callback);
        return !thrown_;
    }
    // Only the first exception is kept.
    void run_anyway(FunctionRef<void()> callback);
    // Throws what was kept, if anything was.
    void rethrow();

private:
    std::exception_ptr thrown_;
};

}  // namespace graze::detail
