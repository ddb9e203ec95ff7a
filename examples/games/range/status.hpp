// What is written over the shooting range.
#pragma once

#include "range/game.hpp"
#include "shared/canvas.hpp"

namespace range {

inline constexpr Color gold = 0xFFD84A;

/// The sights, the score and the last hit.
void draw_status(Canvas& canvas, const Game& game);
/// The time and the memory that graze takes.
void draw_costs(Canvas& canvas, const Game& game);

}  // namespace range
