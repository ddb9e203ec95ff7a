// When two solids on their courses first block each other.
#pragma once

#include "world/state.hpp"

namespace graze::detail {

template <int D>
struct Meeting {
    double touch_time = infinity;  // when they come within the skin's margin
    double time = infinity;        // a little earlier, when they are a gap apart: the moment to respond at
    double touch_distance = 0, distance = 0;
    DVec<D> normal{};  // from a towards b
    DVec<D> point{};   // on b
    std::uint32_t b = no_index;
    Piece piece_a{}, piece_b{};
    std::uint32_t serial_a = 0, serial_b = 0;
    bool turning = false;

    explicit operator bool() const { return b != no_index; }
};

template <int D>
struct Party {
    std::uint32_t body;
    const Course<D>& course;
};

// Replaces `first` if the two meet sooner, from time `from` on. Closing in by no more than `allowance` in what is left
// of the step is no meeting.
template <int D>
void find_meeting(const WorldState<D>& world, Workspace<D>& space, const Party<D>& a, const Party<D>& b, double from,
                  double allowance, Meeting<D>& first);

}  // namespace graze::detail
