#pragma once

#include <type_traits>
#include <utility>

#include "graze/math.hpp"

namespace graze::detail {

// A view of a callable, for the length of one call. It lets traversals live in .cpp files.
template <class Signature>
class FunctionRef;

template <class R, class... Args>
class FunctionRef<R(Args...)> {
public:
    template <class F, std::enable_if_t<std::is_invocable_r_v<R, const F&, Args...>, int> = 0>
    FunctionRef(const F& function)
        : function_(&function), call_([](const void* stored, Args... args) -> R {
              return (*static_cast<const F*>(stored))(std::forward<Args>(args)...);
          }) {}

    GRAZE_INLINE R operator()(Args... args) const { return call_(function_, static_cast<Args&&>(args)...); }

private:
    const void* function_;
    R (*call_)(const void*, Args...);
};

}  // namespace graze::detail
