// Shared ownership with the count inside the object, so that a shape holds one plain pointer.
#pragma once

#include <atomic>
#include <cstdint>
#include <utility>

#include "base/assert.hpp"
#include "base/memory.hpp"

namespace graze::detail {

class Counted {
public:
    Counted() = default;
    Counted(const Counted& /*other*/) {}  // a copy starts with one user
    Counted& operator=(const Counted&) = delete;

    template <class T, class... Args>
    static T* make(Args&&... args) {
        T* made = create<T>(std::forward<Args>(args)...);
        made->destroy_ = [](const Counted* self) { Destroy{}(static_cast<const T*>(self)); };
        return made;
    }

    void add_user() const { users_.fetch_add(1, std::memory_order_relaxed); }
    void drop_user() const {
        GRAZE_ASSERT(users_.load(std::memory_order_relaxed) != 0);
        if (users_.fetch_sub(1, std::memory_order_acq_rel) == 1) destroy_(this);
    }

    // Copy on write: the T at `pointer`, which is first replaced by a copy if it has other users.
    template <class T, class Base>
    static T& unshare(const Base*& pointer) {
        if (pointer->users_.load(std::memory_order_acquire) != 1)
            std::exchange(pointer, make<T>(static_cast<const T&>(*pointer)))->drop_user();
        return const_cast<T&>(static_cast<const T&>(*pointer));
    }

private:
    mutable std::atomic<std::uint32_t> users_{1};
    void (*destroy_)(const Counted*) = nullptr;
};

template <class T>
class Shared {
public:
    Shared() = default;
    explicit Shared(const T* made) : pointer_(made) {}
    Shared(const Shared& other) : pointer_(other.pointer_) {
        if (pointer_) pointer_->add_user();
    }
    Shared& operator=(Shared other) noexcept {
        std::swap(pointer_, other.pointer_);
        return *this;
    }
    ~Shared() {
        if (pointer_) pointer_->drop_user();
    }

    const T* get() const { return pointer_; }
    const T* operator->() const { return pointer_; }
    template <class Actual>
    Actual& unshare() {
        return Counted::unshare<Actual>(pointer_);
    }

private:
    const T* pointer_ = nullptr;
};

}  // namespace graze::detail
