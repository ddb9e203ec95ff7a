// The exact sign of a sum of doubles. A product of two floats is exact in a double, so this decides any quadratic form
// in floats.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>

namespace graze::detail {

// Adds the terms into a sum of doubles that share no bits, whose largest then has the sign of the whole: Shewchuk's
// Grow-Expansion, from "Adaptive Precision Floating-Point Arithmetic and Fast Robust Geometric Predicates".
template <std::size_t N>
int sign_of_expansion(std::array<double, N> terms) {
    for (std::size_t count = 1; count < N; ++count) {
        double carry = terms[count];
        for (std::size_t i = 0; i < count; ++i) {
            const double sum = carry + terms[i];
            const double share = sum - carry;
            terms[i] = (carry - (sum - share)) + (terms[i] - share);
            carry = sum;
        }
        terms[count] = carry;
    }
    for (std::size_t i = N; i-- > 0;)
        if (terms[i] != 0) return terms[i] < 0 ? -1 : 1;
    return 0;
}

// -1, 0 or 1; 1 if a term is NaN.
template <std::size_t N>
int sign_of_sum(const std::array<double, N>& terms) {
    double sum = 0, magnitude = 0;
    for (const double term : terms) sum += term, magnitude += std::abs(term);
    // Each addition errs by at most 2^-53 of the magnitude.
    if (std::abs(sum) > magnitude * (N * 0x1p-52)) return sum < 0 ? -1 : 1;
    return sign_of_expansion(terms);
}

}  // namespace graze::detail
