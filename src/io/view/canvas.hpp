// Pixels, and painting on them with Cairo.
#pragma once

#include <cstdint>

#include "io/view/font.hpp"

namespace graze::io::view {

struct Canvas {
    int width, height;
    std::vector<std::uint32_t> pixels;  // as 0xRRGGBB, row by row from the top

    Canvas(int columns, int rows) : width(columns), height(rows), pixels(std::size_t{1} * columns * rows) {}
    std::uint32_t& pixel(int x, int y) { return pixels[static_cast<std::size_t>(y) * width + x]; }
};

void paint(const Sketch& sketch, const Font& font, Canvas& canvas);

std::string to_png(Canvas& canvas);

}  // namespace graze::io::view
