#include "world/characters/scenery.hpp"

#include "world/characters/outcome.hpp"
#include "world/motion/blocking.hpp"

namespace graze::detail {

namespace {

constexpr double cached_seconds = 0.25;  // how far ahead of a walk its triangles are cached

}  // namespace

template <int D>
DVec<D> velocity_at(const StepView<D>& world, std::uint32_t body, const DVec<D>& point) {
    const Collider<D>& collider = world.collider(body);
    if (collider.motion == Motion::fixed || collider.motion == Motion::character) return {};
    if (world.tracks.index_of(body) != no_index) return world.course(body).shift_of_point(point, 1 - 1e-9) / world.dt;
    const Dynamics<D>& dynamics = world.dynamics(body);
    const DVec<D> pivot = collider.motion == Motion::dynamic ? pivot_of(dynamics) : DVec<D>{};
    const DVec<D> arm =
        point - widen(collider.position) - (is_zero(pivot) ? pivot : basis_of(collider.rotation).to_world(pivot));
    return widen(dynamics.velocity) + cross(widen(dynamics.angular_velocity), arm);
}

template <int D>
void WorldScenery<D>::operator()(const Bounds<D>& box, std::vector<Obstacle<D>>& out) const {
    const std::uint32_t self = character.body;
    const auto add = [&](std::uint32_t body, const Frame<D>& frame) {
        const Collider<D>& collider = world.collider(body);
        const bool vetoable =
            (collider.has(flag::vetoes) || world.collider(self).has(flag::vetoes)) && world.allow_contact;
        const DVec<D> velocity = velocity_at(world, body, character.stance.position);
        if constexpr (D == 3) {
            if (triangles && body == character.last.ground.body.index && collider.motion == Motion::fixed &&
                !collider.has(flag::one_way) &&
                triangles->gather(collider, box,
                                  flatten(character.stance.pace, character.stance.ground_normal) * cached_seconds,
                                  {triangle_piece({}, {}, {}), body, collider.motion, vetoable, {}, {}}, out))
                return;
        }
        for_each_piece<D>(collider.shape, frame, box, [&](const Convex<D>& piece) {
            out.push_back({piece, body, collider.motion, vetoable, velocity, {}});
            if (collider.has(flag::one_way) || piece.one_way)
                out.back().one_way_up = one_way_up<D>(world, {body, piece, frame});
            return true;
        });
    };
    const auto add_body = [&](std::uint32_t body) {
        const Collider<D>& collider = world.collider(body);
        if (!world.responds(self, body) || (collider.motion == Motion::character && moment != Moment::between_steps))
            return true;
        // A body in flight has yet to be traced. What carries the character has kept pace with it, whatever it is.
        const bool waits = moment == Moment::before_dynamics && collider.motion == Motion::dynamic &&
                           !(world.tracks.has(body) && world.tracks.find(body)->supported) &&
                           world.bodies.handle(body) != character.last.ground.body;
        if (waits || world.tracks.index_of(body) == no_index) return add(body, collider.frame()), true;
        return add(body, world.course(body).end_frame()), true;
    };

    const Aabb<D> rounded = round_outward(box);
    const std::uint64_t layers = world.layers_met_by(self);
    world.bodies.trees().fixed().overlap(rounded, layers, add_body);
    if (world.bodies.trees().idle().size() != 0) world.bodies.trees().idle().overlap(rounded, layers, add_body);
    if (movers) movers->overlap(rounded, layers, add_body);
    if (!others.reaches) return;
    others.reaches->overlap(rounded, layers, [&](std::uint32_t index) {
        const CharacterPlan<D>& plan = others.plans[index];
        const std::uint32_t body = others.characters[index].body;
        if ((others.group == no_index || plan.group == others.group) && overlaps(plan.reach, rounded) &&
            world.responds(self, body))
            add(body, {plan.end.position, world.collider(body).basis()});
        return true;
    });
}

template <int D>
bool WorldScenery<D>::operator()(const Obstacle<D>& obstacle, const Gap<D>& gap) const {
    const Convex<D> own = gait_of(world, character).shape;
    const Frame<D> unused = Frame<D>::identity();
    return ask_the_game<D>(world, space, {character.body, own, unused}, {obstacle.body, obstacle.convex, unused}, gap);
}

template <int D>
CharacterState<D> WorldScenery<D>::move(const DVec<D>& walk, double dt, bool flown, Stance<D>& stance) const {
    const DVec<D> gravity = widen(world.settings.gravity) * widen(world.dynamics(character.body).gravity_scale);
    Journey<D>& journey = space.journey;
    move_character<D>(gait_of(world, character), {walk, gravity, dt, flown}, {*this, *this}, space.obstacles, stance,
                      journey);
    // Not sooner, as the ground has carried it for the whole of this move.
    if (journey.left_ground && character.settings.keep_ground_velocity) stance.velocity += character.ground_velocity;
    stance.position = lowest(highest(stance.position, splat<D>(-widen(unlimited))), splat<D>(widen(unlimited)));
    return state_after(world, character, stance, journey);
}

template <int D>
Hit<D> hit_of(const StepView<D>& world, std::uint32_t body, const Bump<D>& bump) {
    Hit<D> hit{body,         bump.body,          bump.fraction,
               -bump.normal, narrow(bump.point), {0, 0, ShapeAccess::data(world.collider(body).shape).material},
               bump.piece};
    hit.speed = bump.speed;
    return hit;
}

#define GRAZE_INSTANTIATE(D)                                                         \
    template DVec<D> velocity_at(const StepView<D>&, std::uint32_t, const DVec<D>&); \
    template struct WorldScenery<D>;                                                 \
    template Hit<D> hit_of(const StepView<D>&, std::uint32_t, const Bump<D>&);
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze::detail
