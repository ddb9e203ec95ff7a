// Getting a character out of whatever it was put into.
#pragma once

#include "character/surroundings.hpp"

namespace graze::detail {

template <int D>
struct Freed {
    DVec<D> position;
    bool crushed;  // it is still deep in a kinematic body
};

// Only out of firm bodies. Where they disagree, static geometry wins over kinematic bodies.
template <int D>
Freed<D> get_free(Surroundings<D>& around, const DVec<D>& start);

}  // namespace graze::detail
