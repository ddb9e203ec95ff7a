#include "world/characters/scenery.hpp"

#include "convex/core.hpp"
#include "world/motion/blocking.hpp"

namespace graze::detail {

namespace {

constexpr double cached_seconds = 0.25;  // how far ahead of a walk its triangles are cached

}  // namespace

template <int D>
DVec<D> velocity_at(const StepView<D>& world, std::uint32_t body, const DVec<D>& point, std::uint32_t part) {
    const Collider<D>& collider = world.collider(body);
    if (collider.motion == Motion::fixed || collider.motion == Motion::character) return {};
    if (world.tracks.index_of(body) != no_index)
        return world.course(body).of_part(part).shift_of_point(point, 1 - 1e-9) / world.dt;
    const Dynamics<D>& dynamics = world.dynamics(body);
    const DVec<D> pivot = collider.motion == Motion::dynamic ? pivot_of(dynamics) : DVec<D>{};
    const DVec<D> arm =
        point - widen(collider.position) - (is_zero(pivot) ? pivot : basis_of(collider.rotation).to_world(pivot));
    return widen(dynamics.velocity) + cross(widen(dynamics.angular_velocity), arm);
}

template <int D>
bool WorldScenery<D>::goes_along(std::uint32_t body) const {
    if (world.collider(body).motion != Motion::character)
        return moment == Moment::between_steps
                   ? world.bodies.handle(body) == character.load
                   : std::find(company.loads.begin(), company.loads.end(), body) != company.loads.end();
    return rides_on(world, characters.of(body), character);
}

template <int D>
void WorldScenery<D>::add(std::uint32_t body, Frame<D> frame, const Bounds<D>& box, Array<Obstacle<D>>& out) const {
    const Collider<D>& collider = world.collider(body);
    if (body == character.crusher_index() || body == company.unseen) return;
    if (collider.yields()) {
        const auto is_it = [&](const Fence<D>& fence) { return fence.body == body; };
        // What it carries is in its way only once that meets a ceiling.
        if (const DVec<D>& up = character.settings.up; goes_along(body))
            frame.origin += up * dot(nudge(world, space, body, frame,
                                           up * (2 * outer_radius(world.collider(character.body).shape))),
                                     up);
        else if (std::any_of(company.partners.begin(), company.partners.end(), is_it))
            return;
    }
    const bool vetoable =
        (collider.has(flag::vetoes) || world.collider(character.body).has(flag::vetoes)) && world.allow_contact;
    DVec<D> velocity = velocity_at(world, body, character.stance.position);
    if (collider.motion == Motion::character)
        velocity = widen(world.dynamics(body).velocity) + characters.of(body).ground_velocity;
    // Between steps, a body that move_to drives has no velocity to read.
    if (moment == Moment::between_steps && collider.motion == Motion::kinematic && is_zero(velocity))
        velocity = character.stance.drift;
    if constexpr (D == 3) {
        if (triangles && body == character.last.ground.body.index && collider.motion == Motion::fixed &&
            !collider.has(flag::one_way) && !is_one_sided(collider.shape) &&
            triangles->gather(collider, box,
                              flatten(character.stance.pace, character.stance.ground_normal) * cached_seconds,
                              {triangle_piece({}, {}, {}), body, collider.motion, vetoable, {}, {}}, out))
            return;
    }
    const DVec<D> wish = character.wish();
    const bool is_kicked = collider.motion == Motion::dynamic && is_kickable(world, character, body) &&
                           dot(velocity_at(world, body, frame.origin), wish) > length_squared(wish) / 8;
    const bool has_limbs = collider.motion == Motion::kinematic && world.course(body).rig;
    for_each_piece<D>(collider.shape, frame, box, [&](const Convex<D>& piece) {
        if (!world.piece_meets(body, piece.piece, character.body) ||
            (piece.front != 0 && !faces(piece, character.stance.position + center_of(gait_of(world, character).shape))))
            return true;
        if (has_limbs) velocity = velocity_at(world, body, character.stance.position, piece.piece.part);
        out.push_back({piece, body, collider.motion, vetoable, velocity, {}, is_kicked});
        if (collider.has(flag::one_way) || piece.one_way)
            out.back().one_way_up = one_way_up<D>(world, {body, piece, frame});
        return true;
    });
}

template <int D>
void WorldScenery<D>::operator()(const Bounds<D>& box, Array<Obstacle<D>>& out) const {
    const std::uint32_t self = character.body;
    const auto add_body = [&](std::uint32_t body) {
        const Collider<D>& collider = world.collider(body);
        if ((collider.motion == Motion::character && moment != Moment::between_steps) ||
            (moment == Moment::start && collider.yields()) || !world.responds(self, body))
            return true;
        // A body in flight has yet to be traced. What carries the character has kept pace with it, whatever it is.
        const bool waits = moment == Moment::before_dynamics && collider.motion == Motion::dynamic &&
                           !(world.tracks.has(body) && world.tracks.find(body)->supported) &&
                           world.bodies.handle(body) != character.last.ground.body;
        const bool has_moved = !waits && moment != Moment::start && world.tracks.has(body);
        return add(body, has_moved ? world.course(body).end_frame() : collider.frame(), box, out), true;
    };

    const Aabb<D> rounded = round_outward(box);
    const std::uint64_t layers = world.layers_met_by(self);
    world.bodies.trees().fixed().overlap(rounded, layers, add_body);
    if (world.bodies.trees().idle().size() != 0) world.bodies.trees().idle().overlap(rounded, layers, add_body);
    if (movers) movers->overlap(rounded, layers, add_body);
    for (const std::uint32_t index : company.seen) {
        const std::uint32_t body = characters.all()[index].body;
        add(body, {company.plans[index].end.position, world.collider(body).basis()}, box, out);
    }
    if (company.walls.empty()) return;
    const Gait<D> gait = gait_of(world, character);
    for (const Fence<D>& fence : company.walls) {
        const DVec<D>& position = character.stance.position;
        const DVec<D> on_plane =
            position + fence.normal * (fence.shortfall(position) - extent(gait.shape, -fence.normal) - gait.gap);
        // It stops no knock-back: the solver has seen to that.
        out.push_back({Convex<D>::half_space(on_plane, fence.normal),
                       fence.body,
                       Motion::character,
                       false,
                       character.stance.velocity,
                       {}});
        // The body's own pieces, which count up from 0, may be there too.
        out.back().convex.serial = ~static_cast<std::uint32_t>(&fence - company.walls.data());
    }
}

template <int D>
bool WorldScenery<D>::operator()(const Obstacle<D>& obstacle, const Gap<D>& gap) const {
    const Convex<D> own = gait_of(world, character).shape;
    const Frame<D> unused = Frame<D>::identity();
    return ask_the_game<D>(world, space, {character.body, own, unused}, {obstacle.body, obstacle.convex, unused}, gap);
}

template <int D>
void WorldScenery<D>::move(const Intent<D>& intent, const DVec<D>& ground_velocity, Stance<D>& stance) const {
    move_character<D>(gait_of(world, character), intent, {*this, *this}, space.obstacles, stance, space.journey);
    // Not sooner, as the ground has carried it for the whole of this move.
    if (space.journey.left_ground && character.settings.keep_ground_velocity) {
        stance.velocity += ground_velocity;
        stance.drift = ground_velocity;
    }
    stance.position = lowest(highest(stance.position, splat<D>(-widen(unlimited))), splat<D>(widen(unlimited)));
}

template <int D>
Hit<D> hit_of(const StepView<D>& world, std::uint32_t body, const Bump<D>& bump) {
    Hit<D> hit{body,         bump.body,          bump.fraction,
               -bump.normal, narrow(bump.point), {0, 0, ShapeAccess::data(world.collider(body).shape).material},
               bump.piece};
    hit.speed = bump.speed;
    return hit;
}

#define GRAZE_INSTANTIATE(D)                                                                        \
    template DVec<D> velocity_at(const StepView<D>&, std::uint32_t, const DVec<D>&, std::uint32_t); \
    template struct WorldScenery<D>;                                                                \
    template Hit<D> hit_of(const StepView<D>&, std::uint32_t, const Bump<D>&);
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze::detail
