// How far ahead the broad phase looks, learnt from what its last guesses cost. It decides speed only, never results.
//
// A round keeps the pairs of one search, made among boxes stretched along their motion. The search for the next round
// is spread over the last steps of this one. Costs are estimates, in about nanoseconds, so that a run can be repeated.
#pragma once

namespace graze::detail {

class Foresight {
public:
    // How many steps a stretched box should last. With 0, pairs are not worth keeping for now.
    int steps() const { return pause_ > 0 ? 0 : steps_; }
    // The room on every side for changing course, as a share of the way ahead.
    float swerve() const { return swerve_; }
    bool is_in_round() const { return age_ > 0; }
    // Over how many steps the next search is spread, or 0 until that is due; and how many of them are left, with this.
    int lead() const { return lead_; }
    int steps_left() const { return length_ - age_; }

    void begin_round();
    // Each step ends with one of these two. The costs are of a search among unstretched boxes, of the kept pairs that
    // were apart, and of the boxes that had left their stretched ones.
    void count_paused_step() { --pause_; }
    void count_step(double search, double idle_pairs, double strays);
    // Ends the round at once, for strays or pairs that are too many.
    void give_up(double search);

private:
    static constexpr int first_steps = 6, most_steps = 64;

    void plan_next_round(double search);

    int steps_ = first_steps, length_ = 0, age_ = 0, lead_ = 0;
    int pause_ = 1, next_pause_ = 2;  // the first step has no motion to go by
    float swerve_ = 1.0f / 16;
    double idle_pairs_ = 0, strays_ = 0, first_waste_ = 0;
};

}  // namespace graze::detail
