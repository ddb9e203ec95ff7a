// The game's callbacks, made harmless. One that throws during a step cannot be let through stages that are half done,
// so its exception is kept, the step ends without it, and the public call throws it again.
#pragma once

#include <exception>

#include "base/function_ref.hpp"

namespace graze::detail {

class CallbackGuard {
public:
    // Calls it, unless an earlier one has thrown.
    void run(FunctionRef<void()> callback);
    // Throws what was kept, if anything was.
    void rethrow();

private:
    std::exception_ptr thrown_;
};

}  // namespace graze::detail
