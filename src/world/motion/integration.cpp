#include "world/motion/integration.hpp"

namespace graze::detail {

namespace {

template <int D>
void add_free_track(const StepView<D>& world, Tracks<D>& tracks, std::uint32_t body, const DVec<D>& velocity) {
    const Dynamics<D>& dynamics = world.dynamics(body);
    const DVec<D> shift = is_zero(velocity) ? velocity : velocity * world.dt + widen(dynamics.residue);
    Track<D>& track = tracks.add(body, {0, widen(world.collider(body).position), shift, velocity});
    track.turn = widen(dynamics.angular_velocity) * world.dt;
}

template <int D>
void plan_targets(const StepView<D>& world, Tracks<D>& tracks) {
    const std::span<const Target<D>> targets = world.bodies.targets();
    for (auto target = targets.rbegin(); target != targets.rend(); ++target) {
        const std::uint32_t body = target->body.index;
        const Collider<D>& collider = world.collider(body);
        if (!world.bodies.contains(target->body) || collider.set != Set::moving ||
            collider.motion != Motion::kinematic || tracks.has(body))
            continue;
        const DVec<D> start = widen(collider.position), shift = widen(target->pose.position) - start;
        Track<D>& track = tracks.add(body, {0, start, shift, widen(world.dynamics(body).velocity)});
        if (!has_plane(collider.shape)) track.turn = turn_between(collider.rotation, target->pose.rotation);
        track.end = target->pose;
        track.end_is_given = true;
    }
}

}  // namespace

template <int D>
void plan_kinematic_tracks(const StepView<D>& world, Bodies<D>& bodies, Tracks<D>& tracks) {
    GRAZE_ASSERT(tracks.all().empty());
    if (!bodies.any_moves_itself() || world.dt == 0) return;
    plan_targets(world, tracks);
    bodies.spend_targets([&](std::uint32_t body) {
        if (!tracks.has(body)) add_free_track(world, tracks, body, widen(world.dynamics(body).velocity));
    });
    tracks.close_kinematic();
}

template <int D>
void plan_dynamic_tracks(const StepView<D>& world, Tracks<D>& tracks) {
    if (!world.bodies.any_moves_itself() || world.dt == 0) return;
    const DVec<D> fall = widen(world.settings.gravity) * world.dt;
    for (const std::uint32_t body : world.bodies.movers()) {
        if (world.collider(body).motion != Motion::dynamic) continue;
        const Dynamics<D>& dynamics = world.dynamics(body);
        add_free_track(world, tracks, body, widen(dynamics.velocity) + fall * widen(dynamics.gravity_scale));
    }
    tracks.close_dynamic();
}

template <int D>
void round_off_tracks(const StepView<D>& world, Bodies<D>& bodies, Tracks<D>& tracks) {
    constexpr double too_late_to_mend = 0.999;  // a later leg would have to move absurdly fast
    world.workers.run(world.workers.split(tracks.all().size(), 4096), [&](const Chunk& chunk) {
        for (Track<D>& track : tracks.all().subspan(chunk.begin, chunk.end - chunk.begin)) {
            if (track.end_is_given) continue;
            const Collider<D>& collider = world.collider(track.body);
            Leg<D>& last = tracks.legs_of(track).back();
            const DVec<D> exact = last.at(1);
            track.end = {narrow(exact), collider.rotation};
            if (!is_zero(track.turn)) track.end.rotation = turned(collider.rotation, track.turn * track.turn_until);

            const DVec<D> lost = exact - widen(track.end.position);
            const bool flew_freely = !track.supported && track.leg_count == 0 && track.hit_count == 0;
            bodies.edit_dynamics(track.body).residue = flew_freely ? narrow(lost) : Vec<D>{};
            // The path must end where the next one begins, or a trigger's edge could be crossed in between.
            if (last.from < too_late_to_mend) last.shift -= lost / (1 - last.from);
        }
    });
}

template <int D>
void finish_tracks(const StepView<D>& world, Bodies<D>& bodies) {
    // What rounding leaves of a stopped motion would dwindle into subnormals, which are slow.
    const double stopped = 1e-12 * world.settings.unit;
    for (const Track<D>& track : world.tracks.all()) {
        if (track.past) continue;
        bodies.place(track.body, track.end);
        if (world.collider(track.body).motion != Motion::dynamic) continue;
        Dynamics<D>& dynamics = bodies.edit_dynamics(track.body);
        const DVec<D>& velocity = world.tracks.last_leg_of(track).velocity;
        dynamics.velocity =
            narrow(per_axis<D>([&](int axis) { return std::abs(velocity[axis]) < stopped ? 0 : velocity[axis]; }));
        if (track.turn_until < 1) dynamics.angular_velocity = {};
    }
}

#define GRAZE_INSTANTIATE(D)                                                         \
    template void plan_kinematic_tracks(const StepView<D>&, Bodies<D>&, Tracks<D>&); \
    template void plan_dynamic_tracks(const StepView<D>&, Tracks<D>&);               \
    template void round_off_tracks(const StepView<D>&, Bodies<D>&, Tracks<D>&);      \
    template void finish_tracks(const StepView<D>&, Bodies<D>&);
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze::detail
