#pragma once

#include "io/view/sketch.hpp"

namespace graze::io::view {

std::string to_svg(const Sketch& sketch, std::string_view title);

}  // namespace graze::io::view
