// What characters do to the dynamic bodies that they walk into.
#pragma once

#include "world/characters/character.hpp"

namespace graze::detail {

// A character leans on a dynamic body.
template <int D>
struct Shove {
    std::uint32_t body;
    DVec<D> direction;
    double speed;  // that it wants the body to have
    double most_impulse;
};

// Appends what a walk that ended in `journey` does to the dynamic bodies in its way.
template <int D>
void list_shoves(const Character<D>& character, const DVec<D>& walk, double dt, const Journey<D>& journey,
                 std::vector<Shove<D>>& shoves);
// Makes them and clears the list.
template <int D>
void apply_shoves(Bodies<D>& bodies, std::vector<Shove<D>>& shoves);

}  // namespace graze::detail
