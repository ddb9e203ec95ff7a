#include "world/motion/response.hpp"

#include "base/min_max.hpp"

namespace graze::detail {

double rebound_speed(double closing_speed, double bounce, double fall, double time) {
    if (bounce == 0 || closing_speed <= 1.5 * fall) return 0;  // else a ball would never come to rest
    // A step's velocity is that of its middle. Correcting for the time of the hit keeps an elastic ball at its height.
    const double early = fall * (0.5 - time);
    return max_of(0.0, bounce * (closing_speed - early) - early);
}

template <int D>
Material<D> material_of(const StepView<D>& world, std::uint32_t a, std::uint32_t b) {
    const Dynamics<D>&first = world.dynamics(a), &second = world.dynamics(b);
    const auto weight = [&](std::uint32_t body) {
        return world.collider(body).motion == Motion::dynamic ? widen(world.dynamics(body).gravity_scale) : 0;
    };
    return {widen(max_of(first.bounce, second.bounce)), std::sqrt(widen(first.friction) * widen(second.friction)),
            widen(world.settings.gravity) * (world.dt * (weight(a) - weight(b)))};
}

template <int D>
DVec<D> change_from_hit(const DVec<D>& relative, const DVec<D>& normal, const Material<D>& material, double time) {
    const double closing = dot(relative, normal);
    if (closing <= 0) return {};
    const double rebound = rebound_speed(closing, material.bounce, dot(material.fall, normal), time);
    // Friction fades as a hit gets more elastic, so that a bounce of 1 loses no speed.
    const double grip = material.friction * (closing + rebound) * (rebound > 0 ? 1 - material.bounce : 1);
    const DVec<D> sliding = flatten(relative, normal);
    const double speed = length(sliding);
    return -normal * (closing + rebound) - sliding * (speed > grip ? grip / speed : grip > 0 ? 1 : 0);
}

#define GRAZE_INSTANTIATE(D)                                                            \
    template Material<D> material_of(const StepView<D>&, std::uint32_t, std::uint32_t); \
    template DVec<D> change_from_hit(const DVec<D>&, const DVec<D>&, const Material<D>&, double);
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze::detail
