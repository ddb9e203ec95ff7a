// The band under a picture: its title, its legend and its scale.
#pragma once

#include "io/view/camera.hpp"
#include "io/view/font.hpp"
#include "io/view/subject.hpp"

namespace graze::io::view {

struct Caption {
    std::string title, subtitle;
    double grid, cut;
};

double caption_height(int width);

void draw_caption(const Caption& caption, const Subject& subject, const Camera& camera, const Font& font,
                  Sketch& sketch);

}  // namespace graze::io::view
