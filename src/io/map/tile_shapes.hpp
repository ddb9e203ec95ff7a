#pragma once

#include <functional>

#include "io/map/plan.hpp"

namespace graze::io {

/// Where a part of a tile goes.
struct Destination {
    std::size_t shape = 0;
    bool one_way = false;
};

/// Makes shapes of a tile layer: as many as `sort` names, and at least one. A convex part within its cell goes into a
/// grid, in which kind 1 is the plain cell. Other parts are joined to that in a compound.
std::vector<Placed2> tile_shapes(const TileLayer& layer, Plan& plan,
                                 const std::function<std::optional<Destination>(const Traits&)>& sort);

/// The part as a shape with its material; a polygon that crosses itself is a compound. Its figure takes the blame if it
/// makes none.
Placed2 shape_of_part(const Part& part, const DVec2& origin, Plan& plan);

}  // namespace graze::io
