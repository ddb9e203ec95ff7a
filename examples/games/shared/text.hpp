// Capitals and digits in a font of five by five dots.
#pragma once

#include <string_view>

#include "shared/canvas.hpp"

/// `dot` is the size of one dot in pixels. Characters that the font lacks are blank.
void write(Canvas& canvas, graze::Vec2 corner, std::string_view text, float dot, Color color = 0xFFFFFF);
void write_centered(Canvas& canvas, float top, std::string_view text, float dot, Color color = 0xFFFFFF);

/// The end of a game, across the middle of the screen.
void write_ending(Canvas& canvas, std::string_view headline);
