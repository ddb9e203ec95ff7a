// The words in a picture.
#pragma once

#include "io/view/font.hpp"
#include "io/view/marks.hpp"

namespace graze::io::view {

// Names as much as there is room for, the most telling first. No label covers another, or leaves `room`.
void draw_labels(const Subject& subject, const Eye& eye, const Font& font, const Rect& room, Sketch& sketch);

}  // namespace graze::io::view
