// What the pool needs of the system, and std::thread does not give: failing to start without an exception, a small
// stack, and the cores that this process may use.
#pragma once

#include <cstddef>
#include <cstdint>

namespace graze::detail {

// At least 1. It heeds the affinity mask, and on Linux a container's quota.
std::size_t usable_cores();

class Thread {
public:
    // False if the system will not. The object must stay where it is until it is joined.
    bool start(void (*run)(void*), void* argument);
    void join() const;

private:
    void (*run_)(void*) = nullptr;
    void* argument_ = nullptr;
    std::uintptr_t handle_ = 0;
};

// Has `forget` called in the child of every later fork, which has none of the parent's threads.
void after_fork(void (*forget)());

}  // namespace graze::detail
