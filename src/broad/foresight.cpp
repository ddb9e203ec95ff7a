#include "broad/foresight.hpp"

#include <cmath>

#include "base/assert.hpp"
#include "base/min_max.hpp"

namespace graze::detail {

void Foresight::count_step(double search, double idle_pairs, double strays) {
    GRAZE_ASSERT(steps() != 0);
    ++age_;
    idle_pairs_ += idle_pairs;
    strays_ += strays;
    // Once a step costs more than the round's average, a new round is the cheaper.
    if (age_ >= steps_ || strays * age_ > search + strays_) end_round(search);
}

void Foresight::give_up(double search) {
    GRAZE_ASSERT(steps() != 0);
    strays_ += search / 2;
    end_round(search);
}

void Foresight::end_round(double search) {
    constexpr int longest_pause = 64;
    const double waste = idle_pairs_ + strays_;
    if (strays_ > idle_pairs_ && strays_ > search / 4) swerve_ = min_of(swerve_ * 2, 1.0f);
    if (strays_ < idle_pairs_ / 4) swerve_ = max_of(swerve_ / 2, 1.0f / 64);

    if (search + waste > 0.9 * search * age_) {
        pause_ = next_pause_;
        next_pause_ = min_of(2 * next_pause_, longest_pause);
        steps_ = clamp_between(steps_ / 2, first_steps / 2, first_steps);
    } else {
        // Waste grows with about the square of a round's length, and the best length spends as much on it as on the
        // search.
        const double factor = clamp_between(std::sqrt(search / (waste + 1)), 0.5, 2.5);
        steps_ = clamp_between(static_cast<int>(std::lround(age_ * factor)), first_steps / 2, most_steps);
        next_pause_ = 2;
    }
    age_ = 0;
    idle_pairs_ = strays_ = 0;
}

}  // namespace graze::detail
