// A contact as an edge between the members of a group. It is small, since the serial stages pass over all of them.
#pragma once

#include "world/motion/track.hpp"

namespace graze::detail {

struct Link {
    std::uint32_t a, b;  // members; b is no_index if contacts cannot move it
    Rank rank;           // of b
    std::uint8_t point_count, bounces;
    bool left_out : 1;
    bool is_suspect : 1;  // it may be with a seam
    bool is_driving : 1;  // b's surface moves, whatever a does
    bool is_overrun : 1;  // b passes through a
    bool presses : 1;     // in the outcome
    bool is_hit : 1;      // the same, and the game is to be told
    bool queued : 1;      // for a bounce

    std::uint32_t other(std::uint32_t member) const { return a == member ? b : a; }
};

}  // namespace graze::detail
