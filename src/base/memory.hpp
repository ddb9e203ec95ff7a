// All of the core's memory comes through here, from the game's allocator if it has given one.
//
// Each block ends in a pointer to the account that it was charged to. So it returns to the allocator that gave it, and
// a world knows its own share, with no container having to carry either.
#pragma once

#include <cstddef>
#include <memory>
#include <new>
#include <string>
#include <utility>
#include <vector>

#include "graze/math.hpp"

namespace graze::detail {

struct Account;

void* allocate(std::size_t bytes, std::size_t alignment);
void deallocate(void* block, std::size_t bytes, std::size_t alignment);

// Tells the system that the contents are no longer needed, unless the memory may be a game's own.
void discard_pages(void* block, std::size_t bytes);

// An account with the present allocator. It lasts for as long as this, or any block that was charged to it.
class OwnAccount {
public:
    OwnAccount();
    ~OwnAccount();
    OwnAccount(const OwnAccount&) = delete;
    OwnAccount& operator=(const OwnAccount&) = delete;

    Account* get() const { return account_; }
    std::size_t bytes() const;

private:
    Account* account_;
};

// Null stands for the process's own.
extern constinit thread_local Account* charged_account;

// What this thread allocates while it lives is charged to an account.
class Charge {
public:
    GRAZE_INLINE explicit Charge(Account* account) : before_(std::exchange(charged_account, account)) {}
    GRAZE_INLINE ~Charge() { charged_account = before_; }
    Charge(const Charge&) = delete;
    Charge& operator=(const Charge&) = delete;

private:
    Account* before_;
};

template <class T, std::size_t LeastAlignment = 1>
struct Charged {
    using value_type = T;
    template <class U>
    struct rebind {  // NOLINT(readability-identifier-naming): the standard's name
        using other = Charged<U, LeastAlignment>;
    };

    Charged() = default;
    template <class U>
    Charged(const Charged<U, LeastAlignment>& /*other*/) {}

    // NOLINTBEGIN(bugprone-sizeof-expression): T may well be a pointer
    T* allocate(std::size_t count) { return static_cast<T*>(detail::allocate(count * sizeof(T), alignment())); }
    void deallocate(T* items, std::size_t count) { detail::deallocate(items, count * sizeof(T), alignment()); }
    // NOLINTEND(bugprone-sizeof-expression)
    bool operator==(const Charged& /*other*/) const { return true; }

private:
    static constexpr std::size_t alignment() { return alignof(T) > LeastAlignment ? alignof(T) : LeastAlignment; }
};

template <class T>
using Array = std::vector<T, Charged<T>>;
using String = std::basic_string<char, std::char_traits<char>, Charged<char>>;

// For the nodes of trees. It starts on a cache line, and a large one lies on huge pages where the system has them: a
// walk through a big tree otherwise waits on the page table at nearly every node.
inline constexpr std::size_t paged = 128;
template <class T>
using PagedArray = std::vector<T, Charged<T, paged>>;

template <class T, class... Args>
T* create(Args&&... args) {
    return ::new (allocate(sizeof(T), alignof(T))) T(std::forward<Args>(args)...);
}

struct Destroy {
    template <class T>
    void operator()(const T* object) const {
        object->~T();
        deallocate(const_cast<T*>(object), sizeof(T), alignof(T));
    }
};
template <class T>
using Owned = std::unique_ptr<T, Destroy>;

}  // namespace graze::detail
