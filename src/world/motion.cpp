// From velocities to tracks, and from tracks back to poses.
#include "world/stages.hpp"

namespace graze::detail {

namespace {

template <int D>
Track<D>& add_free_track(WorldState<D>& world, std::uint32_t body, const DVec<D>& velocity) {
    const Dynamics<D>& dynamics = world.bodies.dynamics[body];
    const double dt = world.step.dt;
    const DVec<D> shift = is_zero(velocity) ? velocity : velocity * dt + widen(dynamics.residue);
    Track<D>& track = world.step.tracks.add(body, {0, widen(world.collider(body).position), shift, velocity});
    track.turn = widen(dynamics.angular_velocity) * dt;
    return track;
}

// The last target that was set for a body counts.
template <int D>
void plan_targets(WorldState<D>& world) {
    for (auto target = world.targets.rbegin(); target != world.targets.rend(); ++target) {
        const std::uint32_t body = target->body.index;
        const Collider<D>& collider = world.collider(body);
        if (!world.bodies.contains(target->body) || collider.set != Set::moving ||
            collider.motion != Motion::kinematic || world.step.tracks.index_of(body) != no_index)
            continue;
        const DVec<D> start = widen(collider.position), shift = widen(target->pose.position) - start;
        Track<D>& track = world.step.tracks.add(body, {0, start, shift, widen(world.bodies.dynamics[body].velocity)});
        if (!has_plane(collider.shape)) track.turn = turn_between(collider.rotation, target->pose.rotation);
        track.end = target->pose;
        track.end_is_given = true;
    }
    world.targets.clear();
}

}  // namespace

template <int D>
void plan_kinematic_tracks(WorldState<D>& world) {
    if (!world.any_self_moving || world.step.dt == 0) return;
    plan_targets(world);
    world.any_self_moving = false;
    for (const std::uint32_t body : world.movers) {
        Collider<D>& collider = world.collider(body);
        if (collider.motion == Motion::kinematic && collider.propelled) {
            const Dynamics<D>& dynamics = world.bodies.dynamics[body];
            collider.propelled = dynamics.has_velocity();
            if (collider.propelled && world.step.tracks.index_of(body) == no_index)
                add_free_track(world, body, widen(dynamics.velocity));
        }
        world.any_self_moving |= collider.motion != Motion::kinematic || collider.propelled;
    }
}

template <int D>
void plan_dynamic_tracks(WorldState<D>& world) {
    StepScratch<D>& step = world.step;
    step.first_dynamic = step.tracks.all.size();
    if (world.any_self_moving && step.dt != 0) {
        const DVec<D> fall = widen(world.def.gravity) * step.dt;
        for (const std::uint32_t body : world.movers) {
            if (world.collider(body).motion != Motion::dynamic) continue;
            const Dynamics<D>& dynamics = world.bodies.dynamics[body];
            add_free_track(world, body, widen(dynamics.velocity) + fall * widen(dynamics.gravity_scale));
        }
    }
    step.end_dynamic = step.tracks.all.size();
}

template <int D>
void round_off_tracks(WorldState<D>& world) {
    Tracks<D>& tracks = world.step.tracks;
    world.workers.run(world.workers.split(tracks.all.size(), 4096), [&](const Chunk& chunk) {
        for (Track<D>& track : std::span(tracks.all).subspan(chunk.begin, chunk.end - chunk.begin)) {
            if (track.end_is_given) continue;
            const Collider<D>& collider = world.collider(track.body);
            Leg<D>& last = tracks.legs_of(track).back();
            const DVec<D> exact = last.at(1);
            track.end = {narrow(exact), collider.rotation};
            if (!is_zero(track.turn)) track.end.rotation = turned(collider.rotation, track.turn * track.turn_until);

            const DVec<D> lost = exact - widen(track.end.position);
            const bool flew_freely = !track.supported && track.leg_count == 0 && track.hit_count == 0;
            world.bodies.dynamics.edit(track.body).residue = flew_freely ? narrow(lost) : Vec<D>{};
            // The path must end where the next one begins, or a trigger's edge could be crossed in between.
            if (last.from < 0.999) last.shift -= lost / (1 - last.from);
        }
    });
}

template <int D>
void finish_tracks(WorldState<D>& world) {
    Tracks<D>& tracks = world.step.tracks;
    for (Track<D>& track : tracks.all) {
        if (track.past) continue;
        Collider<D>& collider = world.collider(track.body);
        collider.position = track.end.position;
        collider.rotation = track.end.rotation;
        if (collider.motion != Motion::dynamic) continue;
        Dynamics<D>& dynamics = world.bodies.dynamics.edit(track.body);
        // What rounding leaves of a stopped motion would dwindle into subnormals, which are slow.
        const DVec<D>& velocity = tracks.legs_of(track).back().velocity;
        dynamics.velocity = narrow(
            per_axis<D>([&](int axis) { return std::abs(velocity[axis]) < 1e-12 * world.unit ? 0 : velocity[axis]; }));
        if (track.turn_until < 1) dynamics.angular_velocity = {};
    }
}

#define GRAZE_INSTANTIATE(D)                             \
    template void plan_kinematic_tracks(WorldState<D>&); \
    template void plan_dynamic_tracks(WorldState<D>&);   \
    template void round_off_tracks(WorldState<D>&);      \
    template void finish_tracks(WorldState<D>&);
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze::detail
