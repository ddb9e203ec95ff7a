// Picks an instruction set at run time. A kernel is a .cpp file that is compiled once for each:
//
//     # CMakeLists.txt
//     graze_kernels(graze sum_kernel.cpp)
//
//     // sum_kernel.hpp, inside namespace graze::detail
//     GRAZE_DECLARE_KERNELS(float sum(const float* values, std::size_t count);)
//
//     // sum_kernel.cpp: every #include comes first, and nothing but the kernel lies between the two macros
//     #include "sum_kernel.hpp"
//     #include "simd/float8.hpp"
//     GRAZE_KERNEL_BEGIN
//     float sum(const float* values, std::size_t count) { ... load8(values + i) ... }
//     GRAZE_KERNEL_END
//
//     // a caller
//     const float total = GRAZE_DISPATCH(sum(values, count));
//
// Kernels may be templates, instantiated between the macros. AVX2 is switched on only between them, never by a compiler
// flag, so a kernel may call any inline function or standard template: the copy that the linker sees is baseline code.
// For the same reason, a Float8 must not be passed by value to anything that is defined outside a kernel.
#pragma once

#include <atomic>
#include <cstdint>

#include "graze/math.hpp"
#include "simd/platform.hpp"

namespace graze::detail {

enum class Isa : std::uint8_t { undecided, scalar, sse2, neon, avx2, simd128 };

const char* name_of(Isa isa);
bool is_supported(Isa isa);

// The supported set that `wanted` names (it may be null), or else the best.
Isa choose_isa(const char* wanted);

// Switches every thread to a supported set, for tests. All sets give the same bits, so any time is safe.
void use_isa(Isa isa);

extern std::atomic<Isa> chosen_isa;
Isa choose_isa_from_environment();

GRAZE_INLINE Isa active_isa() {
    const Isa isa = chosen_isa.load(std::memory_order_relaxed);
    return isa != Isa::undecided ? isa : choose_isa_from_environment();
}

}  // namespace graze::detail

// clang-format off
#if GRAZE_X64
#define GRAZE_DECLARE_KERNELS(...) namespace avx2 { __VA_ARGS__ } namespace sse2 { __VA_ARGS__ } namespace scalar { __VA_ARGS__ }
#define GRAZE_DISPATCH(...)                                                                   \
    (::graze::detail::active_isa() == ::graze::detail::Isa::avx2   ? ::graze::detail::avx2::__VA_ARGS__ \
     : ::graze::detail::active_isa() == ::graze::detail::Isa::sse2 ? ::graze::detail::sse2::__VA_ARGS__ \
                                                                   : ::graze::detail::scalar::__VA_ARGS__)
#elif GRAZE_ARM64
#define GRAZE_DECLARE_KERNELS(...) namespace neon { __VA_ARGS__ } namespace scalar { __VA_ARGS__ }
#define GRAZE_DISPATCH(...)                                                                 \
    (::graze::detail::active_isa() == ::graze::detail::Isa::neon ? ::graze::detail::neon::__VA_ARGS__ \
                                                                 : ::graze::detail::scalar::__VA_ARGS__)
#elif GRAZE_SIMD128  // a module with SIMD does not load where there is none, so a second set would be dead weight
#define GRAZE_DECLARE_KERNELS(...) namespace simd128 { __VA_ARGS__ }
#define GRAZE_DISPATCH(...) (::graze::detail::simd128::__VA_ARGS__)
#else
#define GRAZE_DECLARE_KERNELS(...) namespace scalar { __VA_ARGS__ }
#define GRAZE_DISPATCH(...) (::graze::detail::scalar::__VA_ARGS__)
#endif
// clang-format on
