#include "broad/foresight.hpp"

#include <cmath>

#include "base/assert.hpp"
#include "base/min_max.hpp"

namespace graze::detail {

void Foresight::begin_round() {
    length_ = steps_;
    age_ = lead_ = 0;
    idle_pairs_ = strays_ = first_waste_ = 0;
}

void Foresight::count_step(double search, double idle_pairs, double strays) {
    constexpr double least_worth_spreading = 3e4;
    GRAZE_ASSERT(steps() != 0);
    idle_pairs_ += idle_pairs;
    strays_ += strays;
    if (++age_ == 1) first_waste_ = idle_pairs + strays;
    if (lead_ != 0) return;

    // Whatever strays while a search is spread is caught up with in one step, which should cost no more than a slice.
    const double bearable = std::sqrt(search / (strays_ / age_ + 1));
    const int longest = (3 * length_ + 2) / 5;
    int lead = search < least_worth_spreading ? 0 : static_cast<int>(min_of<double>(longest, bearable));
    if (lead < 3) lead = 0;
    // Once a step costs more than the round's average, a new round is the cheaper.
    if (age_ + lead < length_ && strays * age_ <= search + strays_) return;
    length_ = min_of(length_, age_ + lead);
    lead_ = length_ - age_;
    plan_next_round(search);
}

void Foresight::give_up(double search) {
    GRAZE_ASSERT(steps() != 0);
    strays_ += search / 2;
    length_ = age_, lead_ = 0;
    plan_next_round(search);
}

void Foresight::plan_next_round(double search) {
    constexpr int longest_pause = 64;
    const double so_far = idle_pairs_ + strays_;
    const double waste = so_far + (so_far - first_waste_) * lead_ / max_of(age_ - 1, 1);
    if (strays_ > idle_pairs_ && strays_ > search / 4) swerve_ = min_of(swerve_ * 2, 1.0f);
    if (strays_ < idle_pairs_ / 4) swerve_ = max_of(swerve_ / 2, 1.0f / 64);

    if (search + waste > 0.9 * search * length_) {
        pause_ = next_pause_;
        next_pause_ = min_of(2 * next_pause_, longest_pause);
        steps_ = clamp_between(steps_ / 2, first_steps / 2, first_steps);
        lead_ = 0;
    } else {
        // Waste grows with about the square of a round's length, and the best length spends as much on it as on the
        // search.
        const double factor = clamp_between(std::sqrt(search / (waste + 1)), 0.5, 2.5);
        steps_ = clamp_between(static_cast<int>(std::lround(length_ * factor)), first_steps / 2, most_steps);
        next_pause_ = 2;
    }
    if (lead_ == 0) age_ = 0;
}

}  // namespace graze::detail
