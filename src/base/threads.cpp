#include "base/threads.hpp"

#include <algorithm>
#include <bit>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <thread>
#include <utility>

#if defined(__wasm__) && !defined(__wasm_atomics__)
#define GRAZE_NO_THREADS
#elif defined(_WIN32)
#define WIN32_LEAN_AND_MEAN
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <process.h>
#include <windows.h>
#else
#include <pthread.h>
#include <sched.h>
#endif

namespace graze::detail {

// What a main thread has on Windows. The usual 8 MB each would use up a tight limit on addresses.
[[maybe_unused]] constexpr unsigned stack_bytes = 1 << 20;

#ifdef GRAZE_NO_THREADS

std::size_t usable_cores() {
    return 1;
}
bool Thread::start(void (*run)(void*), void* argument) {
    run_ = run, argument_ = argument, handle_ = 0;
    return false;
}
void Thread::join() const {}
void after_fork(void (* /*forget*/)()) {}

#elif defined(_WIN32)

std::size_t usable_cores() {
    DWORD_PTR own = 0, all = 0;
    if (GetProcessAffinityMask(GetCurrentProcess(), &own, &all) && own != 0) return std::popcount(own);
    return std::max(std::thread::hardware_concurrency(), 1U);
}

bool Thread::start(void (*run)(void*), void* argument) {
    run_ = run, argument_ = argument;
    const auto enter = [](void* self) {
        return static_cast<Thread*>(self)->run_(static_cast<Thread*>(self)->argument_), 0U;
    };
    handle_ = _beginthreadex(nullptr, stack_bytes, enter, this, STACK_SIZE_PARAM_IS_A_RESERVATION, nullptr);
    return handle_ != 0;
}

void Thread::join() const {
    WaitForSingleObject(reinterpret_cast<HANDLE>(handle_), INFINITE);
    CloseHandle(reinterpret_cast<HANDLE>(handle_));
}

void after_fork(void (* /*forget*/)()) {}

#else

namespace {

#ifdef __linux__
// The first numbers in a file, or 0 for each that is not there.
std::pair<long, long> numbers_in(const char* path) {
    char line[64]{};
    if (std::FILE* file = std::fopen(path, "re")) {
        if (!std::fgets(line, sizeof line, file)) line[0] = 0;
        std::fclose(file);
    }
    char* rest = nullptr;
    const long first = std::strtol(line, &rest, 10);
    return {first, std::strtol(rest, nullptr, 10)};
}

// The cores' worth of time that a container allows, or 0 if it sets no limit.
std::size_t quota_of_cores() {
    auto [time, period] = numbers_in("/sys/fs/cgroup/cpu.max");
    if (time <= 0) {
        time = numbers_in("/sys/fs/cgroup/cpu/cpu.cfs_quota_us").first;
        period = numbers_in("/sys/fs/cgroup/cpu/cpu.cfs_period_us").first;
    }
    return time > 0 && period > 0 ? static_cast<std::size_t>(std::max(time / period, 1L)) : 0;
}
#endif

}  // namespace

std::size_t usable_cores() {
#ifdef __linux__
    static const std::size_t quota = quota_of_cores();
    cpu_set_t own;
    const std::size_t cores =
        sched_getaffinity(0, sizeof own, &own) == 0 ? CPU_COUNT(&own) : std::thread::hardware_concurrency();
    return std::max<std::size_t>(quota == 0 ? cores : std::min(cores, quota), 1);
#else
    return std::max(std::thread::hardware_concurrency(), 1U);
#endif
}

bool Thread::start(void (*run)(void*), void* argument) {
    static_assert(sizeof(pthread_t) <= sizeof handle_);  // NOLINT(misc-redundant-expression)
    run_ = run, argument_ = argument;
    const auto enter = [](void* self) -> void* {
        return static_cast<Thread*>(self)->run_(static_cast<Thread*>(self)->argument_), nullptr;
    };
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) return false;
    pthread_attr_setstacksize(&attributes, stack_bytes);
    pthread_t thread{};
    const bool has_started = pthread_create(&thread, &attributes, enter, this) == 0;
    pthread_attr_destroy(&attributes);
    std::memcpy(&handle_, &thread, sizeof thread);
    return has_started;
}

void Thread::join() const {
    pthread_t thread{};
    std::memcpy(&thread, &handle_, sizeof thread);
    pthread_join(thread, nullptr);
}

void after_fork([[maybe_unused]] void (*forget)()) {
#ifndef __wasm__
    pthread_atfork(nullptr, nullptr, forget);
#endif
}

#endif

}  // namespace graze::detail
