#include "world/motion/integration.hpp"

#include "world/store/inertia.hpp"

namespace graze::detail {

namespace {

// The game and one-way bodies decide only about real touches, and a bounce needs the exact time of its hit.
template <int D>
GRAZE_INLINE bool may_be_foreseen(const StepView<D>& world, std::uint32_t body) {
    const Collider<D>& collider = world.collider(body);
    const float bounce = world.dynamics(body).bounce;
    const bool always_bounces =
        bounce > 0 && world.settings.materials.all().empty() && combine(world.settings.bounce_rule, bounce, 0.0f) > 0;
    return is_one_piece(collider.shape) && !collider.has(flag::trigger | flag::one_way | flag::vetoes) &&
           !always_bounces;
}

template <int D>
GRAZE_INLINE void place_track(const StepView<D>& world, Track<D>& track) {
    const Collider<D>& collider = world.collider(track.body);
    const ShapeData& data = ShapeAccess::data(collider.shape);
    const Dynamics<D>& dynamics = world.dynamics(track.body);
    track.basis = collider.basis();
    DVec<D> arm{};
    Radii radii;
    if (data.kind <= ShapeKind::capsule && dynamics.center_of_mass == Vec<D>{}) [[likely]] {
        radii.inner = data.radius + min_of(min_of(data.size[0], data.size[1]), data.size[D - 1]);
        radii.outer = narrow(widen(data.radius) + length(size_of<D>(data)));
        radii.swing = radii.outer * static_cast<float>(data.kind != ShapeKind::ball);
    } else {
        const DVec<D> pivot = pivot_of(dynamics);
        if (!is_zero(pivot)) arm = -basis_of(collider.rotation).to_world(pivot);
        radii = {narrow(inner_radius(collider.shape)), narrow(finite_radius(collider.shape) + length(pivot))};
        if (data.kind != ShapeKind::ball || !is_zero(pivot))
            radii.swing = has_plane(collider.shape) ? unlimited : radii.outer;
    }
    radii.ahead = may_be_foreseen(world, track.body) ? radii.inner : 0;
    track.radii = radii;
    track.arm = arm;
    track.first.from = 0;
    track.first.start = widen(collider.position) - arm;
    track.first.turned = {};
}

// The leg is the chord of the exact parabola, so free flight keeps its energy.
template <int D>
GRAZE_INLINE void plan_flight(const StepView<D>& world, std::uint32_t body, Track<D>& track) {
    static_cast<TrackState&>(track) = {};
    track.body = body;
    place_track(world, track);
    const Dynamics<D>& dynamics = world.dynamics(track.body);
    const double dt = world.dt;
    track.fall = fall_of(world, dynamics);
    DVec<D> velocity = widen(dynamics.velocity);
    Leg<D>& leg = track.first;
    leg.spin = widen(dynamics.angular_velocity);
    if constexpr (D == 3)
        if (!is_zero(leg.spin)) leg.spin = precessed(dynamics, world.collider(track.body).rotation, leg.spin, dt);
    if (dynamics.linear_damping != 0) velocity = velocity / (1 + widen(dynamics.linear_damping) * dt);
    if (dynamics.angular_damping != 0) leg.spin = leg.spin / (1 + widen(dynamics.angular_damping) * dt);
    if (dynamics.torque != Turn<D>{})
        leg.spin += times(inverse_inertia_of(dynamics, basis_of(world.collider(track.body).rotation)),
                          widen(dynamics.torque) * dt);
    leg.velocity = velocity + track.fall;
    leg.shift = (velocity + track.fall * 0.5) * dt;
    if (!is_zero(leg.shift)) leg.shift += widen(dynamics.residue);
    leg.turn = leg.spin * dt;
}

}  // namespace

template <int D>
void start_track(const StepView<D>& world, Track<D>& track) {
    place_track(world, track);
}

template <int D>
void plan_dynamic_tracks(const StepView<D>& world, Tracks<D>& tracks) {
    if (world.bodies.yielding_layers() == Layers{} || world.dt == 0) return;
    const std::span<Track<D>> added = tracks.add_dynamic(world.bodies.movers(), world.bodies.colliders());
    world.workers.run(world.workers.split(added.size(), 512), [&](const Chunk& chunk) {
        for (std::size_t i = chunk.begin; i < chunk.end; ++i) plan_flight(world, tracks.dynamic_bodies()[i], added[i]);
    });
}

template <int D>
void round_off_tracks(const StepView<D>& world, Bodies<D>& bodies, Tracks<D>& tracks) {
    constexpr double too_late_to_mend = 0.999;  // a later leg would have to move absurdly fast
    const auto round_off = [&](Track<D>& track, const Collider<D>& collider) {
        Leg<D>& last = tracks.legs_of(track).back();
        const DTurn<D> turn = last.turned_at(1);
        // Where contacts turn a body about another axis than its spin, that goes along, or its energy would change.
        if constexpr (D == 3)
            if (const Dynamics<D>& dynamics = world.dynamics(track.body);
                track.radii.swing != 0 && dynamics.can_turn() && dynamics.locked_axes == 0 && !is_zero(last.turn) &&
                last.turn != last.spin * world.dt)
                last.spin = basis_of_turn(last.turn * (1 - last.from)).to_world(last.spin);
        DVec<D> exact = last.at(1);
        if (!is_zero(track.arm)) exact += basis_of_turn(turn).to_world(track.arm);
        track.end = {narrow(exact), is_zero(turn) ? collider.rotation : turned(collider.rotation, turn)};

        const DVec<D> lost = exact - widen(track.end.position);
        const bool flew_freely = !track.supported && track.leg_count == 0 && track.hit_count == 0;
        bodies.edit_dynamics(track.body).residue = flew_freely ? narrow(lost) : Vec<D>{};
        // The path must end where the next one begins, or a trigger's edge could be crossed in between.
        if (last.from < too_late_to_mend) last.shift -= last.from == 0 ? lost : lost / (1 - last.from);
    };
    world.workers.run(world.workers.split(tracks.all().size(), 512), [&](const Chunk& chunk) {
        for (Track<D>& track : tracks.all().subspan(chunk.begin, chunk.end - chunk.begin)) {
            tracks.fetch_ahead_of(track);
            const Collider<D>& collider = world.collider(track.body);
            if (!track.end_is_given) round_off(track, collider);
            GRAZE_ASSERT(!tracks.glides().find(track.body) ||
                         tracks.glides().find(track.body)->end.position == track.end.position);
            const bool keeps_basis =
                collider.shape.kind() == ShapeKind::ball || track.end.rotation == collider.rotation;
            track.end_basis = keeps_basis ? track.basis : basis_of(track.end.rotation);
        }
    });
}

template <int D>
void finish_tracks(const StepView<D>& world, Bodies<D>& bodies, Array<MovedBody<D>>& moved) {
    const float least_speed = narrow(1e-12 * world.settings.unit);
    const auto finish = [&](const Track<D>& track) {
        bodies.place(track.body, track.end);
        if (world.collider(track.body).motion != Motion::dynamic) return;
        Dynamics<D>& dynamics = bodies.edit_dynamics(track.body);
        const Leg<D>& last = world.tracks.last_leg_of(track);
        Vec<D> velocity = narrow(last.velocity);
        // What rounding leaves of a stopped motion would dwindle into subnormals, which are slow.
        for (int axis = 0; axis < D; ++axis)
            velocity[axis] = std::abs(velocity[axis]) < least_speed ? 0 : velocity[axis];
        dynamics.velocity = velocity;
        const DTurn<D>& spin = last.spin;
        dynamics.angular_velocity = dot(spin, spin) < 1e-24 ? Turn<D>{} : narrow(spin);
        dynamics.rest_turn = narrow(widen(dynamics.rest_turn) + last.turned + last.turn * (1 - last.from));
        dynamics.force = {};
        dynamics.torque = {};
    };
    const std::span<const Track<D>> all = world.tracks.all();
    const Glides<D>& glides = world.tracks.glides();
    const std::span<const std::uint32_t> movers =
        world.bodies.movers().first(glides.any() ? world.bodies.movers().size() : 0);
    make_room(moved, movers.size() + all.size());
    moved.resize(movers.size() + all.size());
    const auto list = [&](std::uint32_t body, const Pose<D>& end, MovedBody<D>*& out) {
        const Collider<D>& collider = world.collider(body);
        if (collider.position != end.position || collider.rotation != end.rotation ||
            (collider.motion == Motion::dynamic && bodies.is_edited(body)))
            *out++ = {bodies.handle(body), bodies.label(body).user, {collider.position, collider.rotation}, end};
    };
    // Each chunk lists its own from where it begins, and the gaps are closed afterwards.
    MovedBody<D>* listed = moved.data();
    const auto list_all = [&](std::size_t count, const auto& list_one) {
        std::array<MovedBody<D>*, Workers::max_chunks> ends{};
        MovedBody<D>* const first = listed;
        const Split split = world.workers.split(count, 1024);
        world.workers.run(split, [&](const Chunk& chunk) {
            MovedBody<D>* out = first + chunk.begin;
            for (std::size_t i = chunk.begin; i < chunk.end; ++i) list_one(i, out);
            ends[chunk.index] = out;
        });
        for (std::size_t i = 0; i < split.chunks; ++i)
            listed = listed == first + split[i].begin ? ends[i] : std::copy(first + split[i].begin, ends[i], listed);
    };
    list_all(movers.size(), [&](std::size_t i, MovedBody<D>*& out) {
        const Glide<D>* glide = glides.find(movers[i]);
        if (!glide) return;
        list(movers[i], glide->end, out);
        bodies.place(movers[i], glide->end);
    });
    list_all(all.size(), [&](std::size_t i, MovedBody<D>*& out) {
        world.tracks.fetch_ahead_of(all[i]);
        if (all[i].past || glides.find(all[i].body)) return;
        list(all[i].body, all[i].end, out);
        finish(all[i]);
    });
    moved.resize(static_cast<std::size_t>(listed - moved.data()));
}

#define GRAZE_INSTANTIATE(D)                                                    \
    template void plan_dynamic_tracks(const StepView<D>&, Tracks<D>&);          \
    template void start_track(const StepView<D>&, Track<D>&);                   \
    template void round_off_tracks(const StepView<D>&, Bodies<D>&, Tracks<D>&); \
    template void finish_tracks(const StepView<D>&, Bodies<D>&, Array<MovedBody<D>>&);
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze::detail
