// A callable that is safe to keep and never allocates.
#pragma once

#include <new>
#include <type_traits>

namespace graze {

/// Holds a function, or a copy of a lambda that captures up to six references or plain values.
template <class Signature>
class Callback;

/// A callback that takes `Args` and returns `R`. A default one is false, and must not be called.
template <class R, class... Args>
class Callback<R(Args...)> {
public:
    // GCC 12 crashes if it has to work out `noexcept` for these while it reads a default member initialiser.
    constexpr Callback() noexcept = default;

    template <class F,
              std::enable_if_t<!std::is_same_v<F, Callback> && std::is_invocable_r_v<R, const F&, Args...>, int> = 0>
    Callback(F function) noexcept {
        static_assert(std::is_trivially_copyable_v<F> && sizeof(F) <= sizeof(storage_) && alignof(F) <= alignof(double),
                      "graze::Callback holds up to six references or plain values: capture larger things by reference");
        ::new (static_cast<void*>(storage_)) F(function);
        call_ = [](const void* stored, Args... args) -> R {
            return static_cast<R>((*static_cast<const F*>(stored))(static_cast<Args&&>(args)...));
        };
    }

    explicit operator bool() const { return call_ != nullptr; }
    R operator()(Args... args) const { return call_(storage_, static_cast<Args&&>(args)...); }

private:
    alignas(double) unsigned char storage_[48]{};
    R (*call_)(const void*, Args...) = nullptr;
};

}  // namespace graze
