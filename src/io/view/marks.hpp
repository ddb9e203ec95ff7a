// What is drawn over the bodies: paths, rays, contacts and impacts.
#pragma once

#include "io/view/camera.hpp"
#include "io/view/stage.hpp"

namespace graze::io::view {

enum class Sight : std::uint8_t { clear, behind_level, behind_mover };

// Judges what the camera sees. With no stage, as in 2D, nothing is hidden.
struct Eye {
    const Camera& camera;
    const Stage* stage;

    Sight sight_of(const DVec3& point) const;
};

void draw_marks(const Subject& subject, const Eye& eye, bool bounds, Sketch& sketch);

// The symbols, which the legend shows too.
void draw_impact(const DVec2& at, float opacity, Sketch& sketch);
void draw_dot(const DVec2& at, Color color, Sketch& sketch);

}  // namespace graze::io::view
