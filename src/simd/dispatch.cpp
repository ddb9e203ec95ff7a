#define _CRT_SECURE_NO_WARNINGS  // for getenv

#include "simd/dispatch.hpp"

#include <cstdlib>
#include <cstring>
#include <initializer_list>

#include "base/assert.hpp"
#include "graze/version.hpp"

#if GRAZE_X64 && defined(_MSC_VER)
#include <intrin.h>
#elif GRAZE_X64
#include <cpuid.h>
#endif

namespace graze::detail {
namespace {

#if GRAZE_X64
struct CpuId {
    unsigned eax, ebx, ecx, edx;
};

CpuId cpu_id(int leaf) {
#ifdef _MSC_VER
    int r[4];
    __cpuidex(r, leaf, 0);
    return {unsigned(r[0]), unsigned(r[1]), unsigned(r[2]), unsigned(r[3])};
#else
    CpuId id{};
    __cpuid_count(leaf, 0, id.eax, id.ebx, id.ecx, id.edx);
    return id;
#endif
}

bool system_saves_wide_registers() {
#if defined(_MSC_VER) && !defined(__clang__)
    const auto low = _xgetbv(0);
#else
    unsigned low = 0, high = 0;
    asm volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
#endif
    return (low & 6) == 6;
}

bool has_avx2() {
    constexpr unsigned popcnt_xsave_avx = 1U << 23 | 1U << 27 | 1U << 28, bmi_avx2_bmi2 = 1U << 3 | 1U << 5 | 1U << 8;
    return cpu_id(0).eax >= 7 && (cpu_id(1).ecx & popcnt_xsave_avx) == popcnt_xsave_avx &&
           (cpu_id(7).ebx & bmi_avx2_bmi2) == bmi_avx2_bmi2 && system_saves_wide_registers();
}
#else
bool has_avx2() {
    return false;
}
#endif

}  // namespace

constinit std::atomic<Isa> chosen_isa{Isa::undecided};

const char* name_of(Isa isa) {
    constexpr const char* names[] = {"undecided", "scalar", "sse2", "neon", "avx2", "simd128"};
    return names[static_cast<int>(isa)];
}

bool is_supported(Isa isa) {
    switch (isa) {
        case Isa::scalar: return GRAZE_SIMD128 == 0;
        case Isa::sse2: return GRAZE_X64 != 0;
        case Isa::neon: return GRAZE_ARM64 != 0;
        case Isa::avx2: return has_avx2();
        case Isa::simd128: return GRAZE_SIMD128 != 0;
        default: return false;
    }
}

Isa choose_isa(const char* wanted) {
    Isa best = Isa::scalar;
    for (const Isa isa : {Isa::scalar, Isa::sse2, Isa::neon, Isa::avx2, Isa::simd128}) {
        if (!is_supported(isa)) continue;
        if (wanted != nullptr && std::strcmp(wanted, name_of(isa)) == 0) return isa;
        best = isa;
    }
    return best;
}

void use_isa(Isa isa) {
    GRAZE_ASSERT(is_supported(isa));
    chosen_isa.store(isa, std::memory_order_relaxed);
}

Isa choose_isa_from_environment() {
    const Isa isa = choose_isa(std::getenv("GRAZE_SIMD"));
    use_isa(isa);
    return isa;
}

}  // namespace graze::detail

const char* graze::instruction_set() {
    return detail::name_of(detail::active_isa());
}
