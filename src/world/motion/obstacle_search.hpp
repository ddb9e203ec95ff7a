// What a body runs into first, of those that it cannot push.
#pragma once

#include "world/motion/time_of_impact.hpp"

namespace graze::detail {

// On the mover's only leg. `obstacles` holds the paths of the movers among them, and `is_skipped` is asked about those.
template <int D>
TimeOfImpact<D> first_obstacle(const StepView<D>& world, VetoAccess& access, const BoxTree<D>& obstacles,
                               const BodyOnCourse<D>& mover, const Leeway& leeway,
                               FunctionRef<bool(std::uint32_t)> is_skipped);

// How far a body in `frame` gets when it is moved by `offset` in no time, sliding along static geometry.
template <int D>
DVec<D> nudge(const StepView<D>& world, VetoAccess& access, std::uint32_t body, const Frame<D>& frame, DVec<D> offset);

// Whether two bodies that cannot be pushed keep their places to each other, as seen near `place`.
template <int D>
bool move_as_one(const StepView<D>& world, std::uint32_t a, std::uint32_t b, const DVec<D>& place);

}  // namespace graze::detail
