// From velocities to tracks, and from tracks back to poses. The stages are in the order in which a step runs them.
#pragma once

#include "world/motion/step_view.hpp"

namespace graze::detail {

// What gravity and forces add to a dynamic body's velocity in this step.
template <int D>
GRAZE_INLINE DVec<D> fall_of(const StepView<D>& world, const Dynamics<D>& dynamics) {
    DVec<D> fall = widen(world.settings.gravity) * (widen(dynamics.gravity_scale) * world.dt);
    if (dynamics.force != Vec<D>{}) fall += widen(dynamics.force) * (world.dt / widen(dynamics.mass));
    return dynamics.linear_damping == 0 ? fall : fall / (1 + widen(dynamics.linear_damping) * world.dt);
}

// Gives a track to each dynamic body that is awake, as if it flew freely.
template <int D>
void plan_dynamic_tracks(const StepView<D>& world, Tracks<D>& tracks);

// The track of a dynamic body that stands still.
template <int D>
void start_track(const StepView<D>& world, Track<D>& track);

// Rounds the end of each track to the floats that will be stored, and leaves the body what that took off.
template <int D>
void round_off_tracks(const StepView<D>& world, Bodies<D>& bodies, Tracks<D>& tracks);

// Moves the bodies to the ends of their glides and tracks.
template <int D>
void finish_tracks(const StepView<D>& world, Bodies<D>& bodies, Array<MovedBody<D>>& moved);

}  // namespace graze::detail
