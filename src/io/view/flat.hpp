// The bodies of a 2D world, as areas and strokes.
#pragma once

#include "io/view/camera.hpp"
#include "io/view/subject.hpp"

namespace graze::io::view {

// `grid` is the distance between the lines of the background, or 0.
void draw_flat(const ShapedSubject<2>& subject, const Camera& camera, double grid, bool seams, Sketch& sketch);

}  // namespace graze::io::view
