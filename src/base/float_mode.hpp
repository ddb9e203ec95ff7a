#pragma once

#include <cstdint>

#if defined(__x86_64__) || defined(_M_X64)
#include <xmmintrin.h>
#elif defined(_M_ARM64) && !defined(__clang__)
#include <intrin.h>
#endif

namespace graze::detail {

// Rounds to nearest, keeps subnormals and masks traps while it lives. A game linked with -ffast-math flushes
// subnormals, so every entry point that computes, and every job, starts with one of these.
class StandardFloatMode {
public:
    StandardFloatMode() : callers_(read()) {
        if (differs()) write((callers_ & ~control_bits) | standard_bits);
    }
    ~StandardFloatMode() {
        if (differs()) write(callers_);
    }
    StandardFloatMode(const StandardFloatMode&) = delete;
    StandardFloatMode& operator=(const StandardFloatMode&) = delete;

private:
    bool differs() const { return (callers_ & control_bits) != standard_bits; }

#if defined(__x86_64__) || defined(_M_X64)
    static constexpr std::uint64_t control_bits = 0xffc0, standard_bits = 0x1f80;
    static std::uint64_t read() {
        return _mm_getcsr();
    }
    static void write(std::uint64_t mode) {
        _mm_setcsr(static_cast<unsigned>(mode));
    }
#elif defined(__aarch64__)
    static constexpr std::uint64_t control_bits = 0x1c09f00, standard_bits = 0;
    static std::uint64_t read() {
        std::uint64_t mode = 0;
        asm volatile("mrs %0, fpcr" : "=r"(mode));
        return mode;
    }
    static void write(std::uint64_t mode) {
        asm volatile("msr fpcr, %0" : : "r"(mode) : "memory");
    }
#elif defined(_M_ARM64)
    static constexpr std::uint64_t control_bits = 0x1c09f00, standard_bits = 0;
    static constexpr int fpcr = 0x5a20;  // ARM64_SYSREG(3, 3, 4, 4, 0)
    static std::uint64_t read() {
        return static_cast<std::uint64_t>(_ReadStatusReg(fpcr));
    }
    static void write(std::uint64_t mode) {
        _WriteStatusReg(fpcr, static_cast<__int64>(mode));
    }
#else
    static constexpr std::uint64_t control_bits = 0, standard_bits = 0;
    static std::uint64_t read() {
        return 0;
    }
    static void write(std::uint64_t /*mode*/) {}
#endif

    std::uint64_t callers_;
};

}  // namespace graze::detail
