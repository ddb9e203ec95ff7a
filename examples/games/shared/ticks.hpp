// The games advance in fixed ticks, so a script plays the same at any frame rate.
#pragma once

#include <cmath>
#include <numbers>

inline constexpr int ticks_per_second = 60;
inline constexpr float tick_seconds = 1.0f / ticks_per_second;
inline constexpr float full_turn = 2 * std::numbers::pi_v<float>;

constexpr float seconds(int ticks) {
    return static_cast<float>(ticks) * tick_seconds;
}

/// Eases from 0 to 1 and back, once in each `period` of seconds.
inline float there_and_back(int tick, float period) {
    return (1 - std::cos(full_turn * seconds(tick) / period)) / 2;
}
