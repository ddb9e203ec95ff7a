// Getting a character out of whatever it was put into.
#pragma once

#include "character/surroundings.hpp"

namespace graze::detail {

template <int D>
struct Freed {
    DVec<D> position;
    bool crushed;  // it is still deep in a kinematic body
};

// Where they disagree, static geometry wins over kinematic bodies, and those over characters. Dynamic bodies are left
// to get out of the character.
template <int D>
Freed<D> get_free(Surroundings<D>& around, const DVec<D>& start);

}  // namespace graze::detail
