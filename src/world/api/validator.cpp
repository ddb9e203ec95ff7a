#include "world/api/validator.hpp"

#include "world/api/state.hpp"

namespace graze::detail {

template <int D>
const char* find_fault(const WorldView<D>& view) {
    const WorldState<D>& world = WorldAccess::state(view);
    if (const char* fault = world.find_fault()) return fault;
    if (const char* fault = world.characters.find_fault(world.bodies)) return fault;
    if (const char* fault = world.hasher.find_fault(world.bodies)) return fault;
    if (world.stages.tracks.any_moves()) return "a track has outlived its step";
    return world.history ? world.history->find_fault(world.bodies) : nullptr;
}

template const char* find_fault(const WorldView<2>&);
template const char* find_fault(const WorldView<3>&);

}  // namespace graze::detail
