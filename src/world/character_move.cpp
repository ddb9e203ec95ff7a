#include "world/character_move.hpp"

#include "world/blocking.hpp"
#include "world/character_state.hpp"
#include "world/sets.hpp"
#include "world/trace.hpp"

namespace graze::detail {

namespace {

constexpr double default_step_height = 0.3, default_snap = 0.3;  // metres
constexpr double default_strength = 500;                         // newtons
constexpr double patch_seconds = 0.25;                           // how far ahead of a walk its patch is cut

bool is_size(const std::optional<float>& number) {
    return !number || (is_finite(*number) && *number >= 0);
}

}  // namespace

template <int D>
const char* fault_of(const CharacterDef<D>& def) {
    if (!is_size(def.step_height)) return "the step height must be finite and not negative";
    if (!is_size(def.snap)) return "the snap distance must be finite and not negative";
    if (!is_size(def.strength)) return "the strength must be finite and not negative";
    if (!(def.max_slope_degrees >= 0 && def.max_slope_degrees <= 90))
        return "the steepest slope must be from 0 to 90 degrees";
    return is_finite(def.up) ? nullptr : "the character's up is not finite";
}

template <int D>
CharacterSettings<D> settings_of(const WorldState<D>& world, const CharacterDef<D>& def) {
    const auto given_or = [&](const std::optional<float>& number, double metric) {
        return number ? widen(*number) : metric * world.unit;
    };
    return {normalize_or(widen(def.up), world.up),    given_or(def.step_height, default_step_height),
            given_or(def.snap, default_snap),         min_ground_up(widen(def.max_slope_degrees)),
            given_or(def.strength, default_strength), def.keep_ground_velocity};
}

template <int D>
Gait<D> gait_of(const WorldState<D>& world, const Character<D>& character) {
    const Collider<D>& collider = world.collider(character.body);
    const CharacterSettings<D>& settings = character.settings;
    return {only_piece(collider.shape, Frame<D>{{}, collider.basis()}),
            settings.up,
            settings.step_height,
            settings.snap,
            settings.min_ground_up,
            world.skin_of(character.body).gap};
}

template <int D>
void catch_up(const WorldState<D>& world, Character<D>& character) {
    const Vec<D>& position = world.collider(character.body).position;
    if (narrow(character.stance.position) != position) {
        character.stance = {widen(position)};
        character.ground_velocity = {};
        character.last = {};
        character.trail.clear();
        character.pending_hits.clear();
    }
    character.stance.velocity = widen(world.bodies.dynamics[character.body].velocity);
}

template <int D>
void shift_character(const WorldState<D>& world, Character<D>& character, const DVec<D>& offset) {
    const auto shift = [&](Vec<D>& point) { point = narrow(widen(point) + offset); };
    character.stance.position = widen(world.collider(character.body).position);
    for (Surface<D>* surface : {&character.last.ground, &character.last.wall, &character.last.ceiling})
        if (*surface) shift(surface->point);
    for (DVec<D>& point : character.trail) point += offset;
    for (PendingHit<D>& pending : character.pending_hits) shift(pending.hit.point);
}

template <int D>
DVec<D> velocity_at(const WorldState<D>& world, std::uint32_t body, const DVec<D>& point) {
    const Collider<D>& collider = world.collider(body);
    if (collider.motion == Motion::fixed || collider.motion == Motion::character) return {};
    if (world.step.tracks.index_of(body) != no_index)
        return world.course(body).shift_of_point(point, 1 - 1e-9) / world.step.dt;
    const Dynamics<D>& dynamics = world.bodies.dynamics[body];
    return widen(dynamics.velocity) + cross(widen(dynamics.angular_velocity), point - widen(collider.position));
}

template <int D>
void WorldScenery<D>::operator()(const Bounds<D>& box, std::vector<Obstacle<D>>& out) const {
    const std::uint32_t self = character.body;
    const auto add = [&](std::uint32_t body, const Frame<D>& frame) {
        const Collider<D>& collider = world.collider(body);
        const bool vetoable = (collider.vetoes || world.collider(self).vetoes) && world.def.allow_contact;
        const DVec<D> velocity = velocity_at(world, body, character.stance.position);
        if constexpr (D == 3) {
            if (patch && body == character.last.ground.body.index && collider.motion == Motion::fixed &&
                !collider.one_way &&
                patch->gather(collider, box,
                              flatten(character.stance.pace, character.stance.ground_normal) * patch_seconds,
                              {triangle_piece({}, {}, {}), body, collider.motion, vetoable, {}, {}}, out))
                return;
        }
        for_each_piece<D>(collider.shape, frame, box, [&](const Convex<D>& piece) {
            out.push_back({piece, body, collider.motion, vetoable, velocity, {}});
            if (collider.one_way || piece.one_way) out.back().one_way_up = one_way_up<D>(world, {body, piece, frame});
            return true;
        });
    };
    const auto add_body = [&](std::uint32_t body) {
        const Collider<D>& collider = world.collider(body);
        if (!world.responds(self, body) || (collider.motion == Motion::character && moment != Moment::between_steps))
            return true;
        // What carries it has kept pace with it, whatever it is.
        const bool waits = moment == Moment::before_dynamics && collider.motion == Motion::dynamic &&
                           world.bodies.handle(body) != character.last.ground.body;
        if (waits || world.step.tracks.index_of(body) == no_index) return add(body, collider.frame()), true;
        return add(body, world.course(body).end_frame()), true;
    };

    const Aabb<D> rounded = round_outward(box);
    const std::uint64_t layers = world.layers_met_by(self);
    const CharacterScratch<D>& scratch = world.step.characters;
    world.trees.fixed.overlap(rounded, layers, add_body);
    if (world.trees.idle.size() != 0) world.trees.idle.overlap(rounded, layers, add_body);
    if (moment == Moment::between_steps || scratch.any_other_mover)
        world.trees.moving.overlap(rounded, layers, add_body);
    if (moment == Moment::between_steps || scratch.reaches.size() == 0) return;
    scratch.reaches.overlap(rounded, layers, [&](std::uint32_t index) {
        // Other groups are being moved on other threads.
        const CharacterPlan<D>& plan = scratch.plans[index];
        const std::uint32_t body = world.characters.all[index].body;
        if ((group == no_index || plan.group == group) && overlaps(plan.reach, rounded) && world.responds(self, body))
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
    const DVec<D> gravity = widen(world.def.gravity) * widen(world.bodies.dynamics[character.body].gravity_scale);
    Journey<D>& journey = space.character.journey;
    move_character<D>(gait_of(world, character), {walk, gravity, dt, flown}, {*this, *this}, space.character.obstacles,
                      stance, journey);
    // Not sooner, as the ground has carried it for the whole of this move.
    if (journey.left_ground && character.settings.keep_ground_velocity) stance.velocity += character.ground_velocity;
    stance.position = lowest(highest(stance.position, splat<D>(-widen(unlimited))), splat<D>(widen(unlimited)));
    return state_after(world, character, stance, journey);
}

template <int D>
Hit<D> hit_of(const WorldState<D>& world, std::uint32_t body, const Bump<D>& bump) {
    Hit<D> hit{body,         bump.body,          bump.fraction,
               -bump.normal, narrow(bump.point), {0, 0, ShapeAccess::data(world.collider(body).shape).material},
               bump.piece};
    hit.speed = bump.speed;
    return hit;
}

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
void apply_shoves(WorldState<D>& world, std::vector<Shove<D>>& shoves) {
    for (const Shove<D>& shove : shoves) {
        Dynamics<D>& dynamics = world.bodies.dynamics.edit(shove.body);
        const double lag = shove.speed - dot(widen(dynamics.velocity), shove.direction);
        const double gain = std::min(lag, shove.most_impulse / widen(dynamics.mass));
        if (gain <= 0) continue;
        dynamics.velocity = narrow(widen(dynamics.velocity) + shove.direction * gain);
        dynamics.rest_time = 0;
        wake(world, shove.body);
    }
    shoves.clear();
}

#define GRAZE_INSTANTIATE(D)                                                                                           \
    template const char* fault_of(const CharacterDef<D>&);                                                             \
    template CharacterSettings<D> settings_of(const WorldState<D>&, const CharacterDef<D>&);                           \
    template Gait<D> gait_of(const WorldState<D>&, const Character<D>&);                                               \
    template void catch_up(const WorldState<D>&, Character<D>&);                                                       \
    template DVec<D> velocity_at(const WorldState<D>&, std::uint32_t, const DVec<D>&);                                 \
    template void shift_character(const WorldState<D>&, Character<D>&, const DVec<D>&);                                \
    template struct WorldScenery<D>;                                                                                   \
    template Hit<D> hit_of(const WorldState<D>&, std::uint32_t, const Bump<D>&);                                       \
    template void list_shoves(const Character<D>&, const DVec<D>&, double, const Journey<D>&, std::vector<Shove<D>>&); \
    template void apply_shoves(WorldState<D>&, std::vector<Shove<D>>&);
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze::detail
