// The nearest vector that a few half-spaces allow: sliding, and getting out of overlaps.
#pragma once

#include <array>

#include "base/assert.hpp"
#include "base/min_max.hpp"
#include "math/projection.hpp"

namespace graze::detail {

// Starts at `wanted` and stays as near to it as the limits added so far allow.
template <int D>
class Limits {
public:
    static constexpr std::size_t capacity = 16;

    explicit Limits(const DVec<D>& wanted) : wanted_(wanted), nearest_(wanted), size_(largest_component(wanted)) {}

    const DVec<D>& nearest() const { return nearest_; }

    // Demands dot(normal, x) >= least, for a unit normal. A limit that the earlier ones rule out, or that there is no
    // room for, changes nothing and gives false.
    bool add(const DVec<D>& normal, double least = 0) {
        GRAZE_ASSERT(is_unit_or_zero(normal));
        if (count_ == capacity) return false;
        limits_[count_] = {normal, least};
        const double size = max_of(size_, std::abs(least));
        if (!Projection<D, Limit>(limits_.data(), 1e-9 * size).obey(count_, wanted_, nearest_)) return false;
        size_ = size;
        ++count_;
        return true;
    }

private:
    struct Limit {
        DVec<D> normal;
        double least;
        static constexpr bool dropped = false;
    };

    DVec<D> wanted_, nearest_;
    double size_;  // of the numbers so far, which sets their rounding
    std::array<Limit, capacity> limits_;
    std::size_t count_ = 0;
};

}  // namespace graze::detail
