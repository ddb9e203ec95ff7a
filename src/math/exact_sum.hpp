// Sums of doubles with no rounding. A product of two floats is exact in a double, so they decide any quadratic form in
// floats.
#pragma once

#include <array>
#include <cmath>
#include <cstddef>

#include "base/assert.hpp"

namespace graze::detail {

// A sum of up to N values, kept as terms that share no bits, the smallest first: Shewchuk's Grow-Expansion, from
// "Adaptive Precision Floating-Point Arithmetic and Fast Robust Geometric Predicates".
template <std::size_t N>
class ExactSum {
public:
    ExactSum() = default;
    explicit ExactSum(const std::array<double, N>& values) {
        for (const double value : values) add(value);
    }

    void add(double value) {
        GRAZE_ASSERT(count_ < N);
        std::size_t kept = 0;
        for (std::size_t i = 0; i < count_; ++i) {
            const double sum = value + terms_[i];
            const double taken = sum - value;
            const double error = (value - (sum - taken)) + (terms_[i] - taken);
            if (error != 0) terms_[kept++] = error;
            value = sum;
        }
        terms_[kept] = value;
        count_ = kept + 1;
    }

    double rounded() const {
        double sum = 0;
        for (std::size_t i = 0; i < count_; ++i) sum += terms_[i];
        return sum;
    }

    // The largest term has the sign of the whole.
    int sign() const {
        for (std::size_t i = count_; i-- > 0;)
            if (terms_[i] != 0) return terms_[i] < 0 ? -1 : 1;
        return 0;
    }

private:
    std::array<double, N> terms_;
    std::size_t count_ = 0;
};

// -1, 0 or 1; 1 if a term is NaN.
template <std::size_t N>
int sign_of_sum(const std::array<double, N>& terms) {
    double sum = 0, magnitude = 0;
    for (const double term : terms) sum += term, magnitude += std::abs(term);
    // Each addition errs by at most 2^-53 of the magnitude.
    if (std::abs(sum) > magnitude * (N * 0x1p-52)) return sum < 0 ? -1 : 1;
    return ExactSum<N>(terms).sign();
}

}  // namespace graze::detail
