// Pixels, and anti-aliased painting on them.
#pragma once

#include <cstdint>

#include "io/view/font.hpp"

namespace graze::io::view {

struct Canvas {
    int width, height;
    std::vector<std::uint8_t> rgb;  // row by row from the top

    Canvas(int columns, int rows) : width(columns), height(rows), rgb(std::size_t{3} * columns * rows) {}
    std::uint8_t* pixel(int x, int y) { return &rgb[3 * (static_cast<std::size_t>(y) * width + x)]; }
};

void paint(const Sketch& sketch, const Font& font, Canvas& canvas);

std::string to_png(const Canvas& canvas);

}  // namespace graze::io::view
