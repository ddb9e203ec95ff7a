// What a hit does to two bodies: bounce and friction.
#pragma once

#include "world/motion/step_view.hpp"

namespace graze::detail {

// The speed at which two bodies part after a hit at `time`. `fall` is how much gravity adds to their closing speed in
// one step.
double rebound_speed(double closing_speed, double bounce, double fall, double time);

// How two bodies behave in a hit.
template <int D>
struct Material {
    double bounce, friction;
    DVec<D> fall;  // what gravity adds to a's velocity in this step, less what it adds to b's
};
template <int D>
Material<D> material_of(const StepView<D>& world, std::uint32_t a, std::uint32_t b);

// The change that a hit makes to `relative`, the velocity of a as b sees it.
template <int D>
DVec<D> change_from_hit(const DVec<D>& relative, const DVec<D>& normal, const Material<D>& material, double time);

}  // namespace graze::detail
