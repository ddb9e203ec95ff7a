#include "world/motion/kinematics.hpp"

#include "world/motion/limbs.hpp"

namespace graze::detail {

namespace {

// The layers on which a body may meet one that yields.
template <int D>
Layers pushing_layers(const StepView<D>& world) {
    const LayerMatrix matrix = world.bodies.part_layers().widen(world.layers);
    std::uint64_t found = 0;
    for (std::uint64_t left = world.bodies.yielding_layers().bits; left != 0; left &= left - 1)
        found |= matrix[std::countr_zero(left)];
    return Layers(found);
}

template <int D>
GRAZE_INLINE bool needs_track(const Collider<D>& collider, Layers pushing) {
    return !can_glide(collider) || (pushing.contains({collider.layer}) && !collider.is_trigger());
}

template <int D>
GRAZE_INLINE Leg<D> leg_by_velocity(const Collider<D>& collider, const Dynamics<D>& dynamics, double dt) {
    const DVec<D> velocity = widen(dynamics.velocity);
    const DTurn<D> spin = widen(dynamics.angular_velocity);
    const DVec<D> shift = is_zero(velocity) ? velocity : velocity * dt + widen(dynamics.residue);
    return {0, widen(collider.position), shift, velocity, spin * dt, spin};
}

// It ends where round_off_tracks would have it, which also leaves the residue if there is a track.
template <int D>
GRAZE_INLINE void plan_glide(std::uint32_t body, const Collider<D>& collider, Dynamics<D>& dynamics, double dt,
                             bool is_tracked, Glides<D>& glides) {
    const Leg<D> leg = leg_by_velocity(collider, dynamics, dt);
    const DVec<D> exact = leg.start + leg.shift;
    const Vec<D> end = narrow(exact);
    if (!is_tracked) dynamics.residue = narrow(exact - widen(end));
    if (is_zero(leg.turn))
        glides.set(body, {end, collider.rotation}, {});
    else
        glides.set(body, {end, turned(collider.rotation, leg.turn)}, narrow(leg.turn));
}

template <int D>
void plan_targets(const StepView<D>& world, Layers pushing, Tracks<D>& tracks) {
    const std::span<const Target<D>> targets = world.bodies.targets();
    for (auto target = targets.rbegin(); target != targets.rend(); ++target) {
        const std::uint32_t body = target->body.index;
        const Collider<D>& collider = world.collider(body);
        if (!world.bodies.contains(target->body) || collider.set != Set::moving ||
            collider.motion != Motion::kinematic || tracks.moves(body))
            continue;
        const DTurn<D> turn =
            has_plane(collider.shape) ? DTurn<D>{} : turn_between(collider.rotation, target->pose.rotation);
        if (can_glide(collider)) tracks.glides().set(body, target->pose, narrow(turn));
        if (!needs_track(collider, pushing)) continue;
        const DVec<D> start = widen(collider.position), shift = widen(target->pose.position) - start;
        Track<D>& track =
            tracks.add(body, {0, start, shift, widen(world.dynamics(body).velocity), turn}, collider.basis());
        track.end = target->pose;
        track.end_is_given = true;
    }
}

}  // namespace

template <int D>
void plan_kinematics(const StepView<D>& world, Bodies<D>& bodies, Tracks<D>& tracks,
                     Workspaces<ListSpace<std::uint32_t>>& scratch) {
    GRAZE_ASSERT(!tracks.any_moves());
    if (!bodies.any_is_propelled() || world.dt == 0) return;
    const Layers pushing = pushing_layers(world);
    Glides<D>& glides = tracks.glides();
    glides.open(bodies.slots());
    plan_targets(world, pushing, tracks);

    const Split split = world.workers.split(bodies.movers().size(), 1024);
    const std::span<ListSpace<std::uint32_t>> tracked = scratch.clear(world.workers, split);
    bodies.spend_targets(world.workers, split, [&](const Chunk& chunk, std::uint32_t body) {
        if (tracks.moves(body)) return;
        const Collider<D>& collider = world.collider(body);
        const bool is_tracked = needs_track(collider, pushing);
        if (is_tracked) tracked[chunk.index].items.push_back(body);
        if (can_glide(collider)) plan_glide(body, collider, bodies.edit_dynamics(body), world.dt, is_tracked, glides);
    });
    for (const ListSpace<std::uint32_t>& space : tracked)
        for (const std::uint32_t body : space.items)
            tracks.add(body, leg_by_velocity(world.collider(body), world.dynamics(body), world.dt),
                       world.collider(body).basis());
    plan_limbs(world, tracks);
    tracks.close_kinematic();
}

template void plan_kinematics(const StepView<2>&, Bodies<2>&, Tracks<2>&, Workspaces<ListSpace<std::uint32_t>>&);
template void plan_kinematics(const StepView<3>&, Bodies<3>&, Tracks<3>&, Workspaces<ListSpace<std::uint32_t>>&);

}  // namespace graze::detail
