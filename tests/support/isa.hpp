// Runs a check on each instruction set that this processor has.
#pragma once

#include <gtest/gtest.h>

#include "simd/dispatch.hpp"

namespace graze::test {

template <class Check>
void on_every_isa(Check check) {
    using detail::Isa;
    const Isa usual = detail::active_isa();
    for (const Isa isa : {Isa::scalar, Isa::sse2, Isa::neon, Isa::avx2}) {
        if (!is_supported(isa)) continue;
        SCOPED_TRACE(name_of(isa));
        use_isa(isa);
        check();
    }
    use_isa(usual);
}

}  // namespace graze::test
