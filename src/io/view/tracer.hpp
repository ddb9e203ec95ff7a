// Paints a 3D picture with the engine's own rays.
#pragma once

#include "io/view/camera.hpp"
#include "io/view/canvas.hpp"
#include "io/view/stage.hpp"

namespace graze::io::view {

// `grid` is the distance between the lines on level ground, or 0.
void trace(const Subject& subject, const Stage& stage, const Camera& camera, const ViewOptions<3>& options, double grid,
           Canvas& canvas);

}  // namespace graze::io::view
