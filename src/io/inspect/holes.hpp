// Finds where a static mesh lets things through.
#pragma once

#include <vector>

#include "graze/world.hpp"
#include "math/frame.hpp"

namespace graze::io {

struct Opening {
    bool is_crack;
    detail::DVec3 place;
    double width;
    std::size_t edges;
};

// The holes in one mesh of a body, and its widest crack. Other static geometry may close them.
std::vector<Opening> find_openings(const World3& world, Body body, const Shape3& mesh, const detail::Frame<3>& frame,
                                   std::uint32_t part);

}  // namespace graze::io
