#pragma once

#include <vector>

#include "math/vector.hpp"

namespace graze::test {

template <int D>
struct QhullAnswer {
    std::vector<detail::DVec<D>> vertices;      // none if Qhull refuses, as it does flat sets
    double depth_of_origin = detail::infinity;  // below the nearest facet's plane; negative outside
};

template <int D>
QhullAnswer<D> ask_qhull(std::vector<detail::DVec<D>> points);

}  // namespace graze::test
