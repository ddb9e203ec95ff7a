// The end of a step: the contacts that characters already know, and what they keep for the next.
#include "base/min_max.hpp"
#include "world/characters/crowd.hpp"
#include "world/characters/outcome.hpp"

namespace graze::detail {

template <int D>
bool Crowd<D>::know_contact(const StepView<D>& world, const Characters<D>& characters, PairKey key,
                            Array<PairContact<D>>& contacts, DVec<D>& leaning) const {
    const bool is_a = world.collider(first_of(key)).motion == Motion::character;
    const std::uint32_t body = is_a ? first_of(key) : second_of(key), other = is_a ? second_of(key) : first_of(key);
    const Motion motion = world.collider(other).motion;
    if (world.collider(body).motion != Motion::character || motion == Motion::character) return false;
    const std::size_t index = characters.index_of(body);
    const CharacterPlan<D>& plan = plans_[index];
    // What it pushes by hand is a move ahead of it.
    if (motion == Motion::dynamic && (plan.walks || plan.pushed.body.index != other)) return false;
    const Surface<D>& ground = plan.result.ground;
    if (!plan.only_ground || ground.body.index != other) {
        const Character<D>& character = characters.all()[index];
        const DVec<D> way =
            flatten(character.wish(), plan.floats ? DVec<D>{} : character.settings.up) * (is_a ? world.dt : -world.dt);
        leaning = way * min_of(1.0, inner_radius(world.collider(body).shape) / (2 * length(way) + 1e-300));
        return false;
    }
    const double gap = world.skin_of(body).gap;
    const Piece own{0, 0, ShapeAccess::data(world.collider(body).shape).material};
    if (is_a)
        contacts.push_back(
            {widen(ground.point) + plan.ground_normal * gap, narrow(-plan.ground_normal), narrow(gap), own, ground});
    else
        contacts.push_back({widen(ground.point), narrow(plan.ground_normal), narrow(gap), ground, own});
    return true;
}

template <int D>
void Crowd<D>::finish(const StepView<D>& world, Characters<D>& characters, Bodies<D>& bodies) {
    const std::span<Character<D>> all = characters.all();
    if (all.empty()) return;
    const auto keep = [&](Character<D>& character, const CharacterPlan<D>& plan) {
        const Track<D>* stand_in = pushes_.stand_in_of(plan);
        const DVec<D> up = plan.floats ? DVec<D>{} : character.settings.up;
        character.walked = flatten(pushes_.walked_by(character, plan), up) / world.dt;
        character.borne_velocity = plan.walks && plan.result.landed ? plan.landing_velocity
                                   : stand_in ? stand_in->first.velocity - character.stance.velocity
                                              : plan.ride / world.dt;
        // A ground that is jammed does not give way as the solver had it.
        if (stand_in && character.stance.grounded) {
            const double sinking = min_of(dot(plan.end.position - plan.start, up), 0.0) / world.dt -
                                   2 * length(gravity_of(world, character)) * world.dt;
            character.borne_velocity += up * max_of(sinking - dot(character.borne_velocity, up), 0.0);
        }
        character.push_velocity = plan.push_velocity;
        character.squeeze = plan.squeeze;
        character.driven_walk = {};
        character.load = plan.loads.size() == 0 ? Body{} : world.bodies.handle(pushes_.loads_of(plan)[0]);
        const float turned = turn_by_ground(world, character);
        if (plan.has_moved) character.ground_velocity = plan.ground_velocity;
        if (plan.walks) character.last = plan.result;
        if (!plan.walks)
            character.last.ground.point =
                narrow(widen(character.last.ground.point) + plan.end.position - character.stance.position);
        character.stance = plan.end;
        character.last.pushed = plan.pushed;
        character.last.turned = turned;
        character.last.crushed = character.last.crushed || plan.crushed;
        if (plan.walks || world.dynamics(character.body).velocity != narrow(plan.end.velocity))
            bodies.edit_dynamics(character.body).velocity = narrow(plan.end.velocity);
    };
    world.workers.run(world.workers.split(all.size(), 128), [&](const Chunk& chunk) {
        for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
            if (plans_[i].is_present && world.dt != 0) keep(all[i], plans_[i]);
            all[i].trail.clear();
        }
    });
    if (!world.tracks.dynamic().empty()) take_blows(world, characters, bodies);
}

#define GRAZE_INSTANTIATE(D)                                                                                        \
    template bool Crowd<D>::know_contact(const StepView<D>&, const Characters<D>&, PairKey, Array<PairContact<D>>&, \
                                         DVec<D>&) const;                                                           \
    template void Crowd<D>::finish(const StepView<D>&, Characters<D>&, Bodies<D>&);
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze::detail
