// The earliest of many touches. Where several pieces are met at once, as on a seam, one of them may offer the normal of
// a side that its neighbour hides; so the touch chosen is the one whose normal also parts the other pairs.
#pragma once

#include <algorithm>
#include <span>

#include "base/assert.hpp"
#include "base/min_max.hpp"
#include "collide/pairs.hpp"

namespace graze::detail {

template <int D>
class FirstTouch {
public:
    struct Candidate {
        Convex<D> a, b;  // where they are at the touch
        Touch<D> touch;
    };

    // Touches within `window` of the earliest are taken to happen at once.
    FirstTouch(double limit, double window) : limit_(limit), window_(window) {}

    bool found() const { return count_ > 0; }
    double earliest() const { return earliest_; }
    double search_limit() const { return min_of(earliest_, limit_) + window_; }

    void add(const Candidate& candidate) {
        GRAZE_ASSERT(candidate.touch.fraction >= 0 && is_unit_or_zero(candidate.touch.normal));
        if (candidate.touch.fraction > search_limit()) return;
        if (candidate.touch.fraction < earliest_) {
            earliest_ = candidate.touch.fraction;
            for (int i = count_; i-- > 0;)
                if (kept_[i].touch.fraction > search_limit()) kept_[i] = kept_[--count_];
        }
        if (count_ < capacity) {
            kept_[count_++] = candidate;
        } else if (Candidate& latest = *std::max_element(kept_, kept_ + capacity, is_earlier);
                   is_earlier(candidate, latest)) {
            latest = candidate;
        }
    }

    const Candidate& choose(double tolerance) const {
        GRAZE_ASSERT(found());
        if (count_ == 1) return kept_[0];
        const Candidate* chosen = kept_;
        int most_parted = -1;
        for (const Candidate& candidate : kept()) {
            const auto is_parted = [&](const Candidate& other) {
                return candidate.touch.normal == other.touch.normal ||
                       separation(other.a, other.b, candidate.touch.normal) >= -tolerance;
            };
            const auto parted = static_cast<int>(std::count_if(kept_, kept_ + count_, is_parted));
            if (parted > most_parted ||
                (parted == most_parted && comes_before(candidate.a, candidate.b, chosen->a, chosen->b)))
                chosen = &candidate, most_parted = parted;
        }
        return *chosen;
    }

private:
    static constexpr int capacity = 8;  // the earliest are kept, so the order of the search does not matter

    std::span<const Candidate> kept() const { return {kept_, static_cast<std::size_t>(count_)}; }
    static bool is_earlier(const Candidate& x, const Candidate& y) {
        return x.touch.fraction != y.touch.fraction ? x.touch.fraction < y.touch.fraction
                                                    : comes_before(x.a, x.b, y.a, y.b);
    }

    double limit_, window_, earliest_ = infinity;
    int count_ = 0;
    union {  // so that they are not initialised
        Candidate kept_[capacity];
    };
};

}  // namespace graze::detail
