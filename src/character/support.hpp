// Finding what a character stands on.
#pragma once

#include "character/surroundings.hpp"

namespace graze::detail {

template <int D>
struct Foothold {
    DVec<D> position;  // of the character, at rest on it
    Bump<D> bump;
    DVec<D> slope;  // the walkable plane that a walk from here starts along
    double level;   // the height that the next step is measured from
};

template <int D>
struct SupportSearch {
    DVec<D> from;
    double depth;     // how far straight down to look
    double slip;      // how far it may then slip down something that it cannot stand on
    double level;     // the height that it last stood at, or that of its feet if it is in the air
    double descent;   // how far it has come down since
    DVec<D> heading;  // where it wants to walk
    bool landing;     // it comes from the air, so that anything walkable will do, however far above its feet
};

// A character stands on walkable ground; on the edge or the steep flank of a step, while it climbs that or has ground
// close below; and in a groove between steep slopes, if the groove itself is not too steep.
template <int D>
std::optional<Foothold<D>> find_support(Surroundings<D>& around, const SupportSearch<D>& search);

}  // namespace graze::detail
