// Where to look at a 3D world from, and how much of its top to take off.
#pragma once

#include "io/view/camera.hpp"
#include "io/view/stage.hpp"

namespace graze::io::view {

// The height of a cut that shows what is under a roof, or infinity if little is.
double choose_cut(const ShapedSubject<3>& subject, const Stage& stage);

// Turns the camera as asked, or else so that it sees the most of what moves. `points` is what it will frame.
void choose_direction(const Subject& subject, const Stage& stage, const std::vector<DVec3>& points,
                      const ViewCamera& wishes, Camera& camera);

// Two level directions at right angles: to the right and towards the camera, at a yaw of 0.
std::pair<DVec3, DVec3> ground_axes(const DVec3& up);

}  // namespace graze::io::view
