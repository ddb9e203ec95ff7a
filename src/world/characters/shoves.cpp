#include "world/characters/shoves.hpp"

#include "base/min_max.hpp"

namespace graze::detail {

template <int D>
void list_shoves(const Character<D>& character, const DVec<D>& walk, double dt, const Journey<D>& journey,
                 std::vector<Shove<D>>& shoves) {
    const auto first = static_cast<std::ptrdiff_t>(shoves.size());
    for (const Bump<D>& bump : journey.bumps) {
        const auto is_listed = [&](const Shove<D>& shove) { return shove.body == bump.body; };
        if (bump.motion != Motion::dynamic || !bump.blocks ||
            std::any_of(shoves.begin() + first, shoves.end(), is_listed))
            continue;
        // Level, so that a ball is neither pressed into the floor nor lifted off it.
        const DVec<D> direction = -normalize_or(flatten(bump.normal, character.settings.up), {});
        const double speed = dot(walk, direction);
        if (speed > 0)
            shoves.push_back({bump.body, direction, speed + dot(character.ground_velocity, direction),
                              character.settings.strength * dt});
    }
}

template <int D>
void apply_shoves(Bodies<D>& bodies, std::vector<Shove<D>>& shoves) {
    for (const Shove<D>& shove : shoves) {
        Dynamics<D>& dynamics = bodies.edit_dynamics(shove.body);
        const double lag = shove.speed - dot(widen(dynamics.velocity), shove.direction);
        const double gain = min_of(lag, shove.most_impulse / widen(dynamics.mass));
        if (gain <= 0) continue;
        dynamics.velocity = narrow(widen(dynamics.velocity) + shove.direction * gain);
        dynamics.rest_time = 0;
        bodies.wake(shove.body);
    }
    shoves.clear();
}

#define GRAZE_INSTANTIATE(D)                                                                                           \
    template void list_shoves(const Character<D>&, const DVec<D>&, double, const Journey<D>&, std::vector<Shove<D>>&); \
    template void apply_shoves(Bodies<D>&, std::vector<Shove<D>>&);
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze::detail
