// Draws the bullet-hell.
#pragma once

#include "bullets/game.hpp"
#include "shared/canvas.hpp"

namespace bullets {

void draw(Canvas& canvas, const Game& game);

}  // namespace bullets
