// Checks every invariant of a world that holds between steps. It reads all of the world, so it is for tests.
#pragma once

#include "graze/world_view.hpp"

namespace graze::detail {

struct WorldAccess {
    template <int D>
    static WorldState<D>& state(const WorldView<D>& world) {
        return *world.state_;
    }
};

// The first invariant that is broken, or null. It changes nothing, not even what is cached.
template <int D>
const char* find_fault(const WorldView<D>& view);

}  // namespace graze::detail
