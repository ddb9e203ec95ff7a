// One step, stage by stage. `world` is what a stage may read, and its other arguments are all that it may change.
#include "world/api/call.hpp"
#include "world/dynamics/burial.hpp"
#include "world/dynamics/sleep.hpp"
#include "world/motion/integration.hpp"

namespace graze {

using namespace detail;

namespace {

template <int D>
void run_step(const StepView<D>& world, Bodies<D>& bodies, PairStore<D>& pairs, Characters<D>& characters,
              Stages<D>& stages) {
    auto& [tracks, paths, obstacles, disturbed, burying, refresh, solver, backstop, ordered_hits, energy_guard, crowd,
           candidates, narrow_phase] = stages;
    bodies.begin_step();
    plan_kinematic_tracks(world, bodies, tracks);
    crowd.wake(world, characters, bodies);
    wake_disturbed(world, bodies, pairs, disturbed);
    plan_dynamic_tracks(world, tracks);

    const bool any_dynamic = !tracks.dynamic().empty();
    if (any_dynamic) refresh.run(world, paths, pairs);
    if (any_dynamic && unbury(world, pairs.live(), burying, bodies, tracks)) refresh.run(world, paths, pairs);
    crowd.carry(world, obstacles, characters, tracks);
    solver.solve(world, bodies, pairs, tracks, crowd.stand_in(world, characters, paths, pairs.live()));
    crowd.walk(world, characters, paths, pairs, tracks);

    candidates.find(world, bodies);
    if (any_dynamic) {
        obstacles.fit_obstacles(world);
        backstop.run(world, candidates.near_obstacles(), obstacles.tree(), pairs.live(), tracks);
        ordered_hits.resolve(world, obstacles.tree(), backstop.diverted(), bodies, pairs, tracks, candidates);
    }
    candidates.add_around(world, paths.tree(), crowd.follow_dynamic_bodies(world, characters, paths, tracks));
    candidates.add_hits(world);
    candidates.commit(world);

    round_off_tracks(world, bodies, tracks);
    energy_guard.run(world, tracks);
    const auto known_contact = [&](PairKey key, std::vector<PairContact<D>>& contacts, DVec<D>& leaning) {
        return stages.crowd.know_contact(world, characters, key, contacts, leaning);
    };
    narrow_phase.run(world, candidates.keys(), known_contact, pairs, bodies);
    finish_tracks(world, bodies);
    crowd.finish(world, characters, bodies);
    put_to_rest(world, solver.islands(), bodies, pairs);

    tracks.clear();
    pairs.finish_step();
    bodies.finish_step();
}

}  // namespace

template <int D>
std::span<const WorldEvent<D>> World<D>::step(float dt) {
    const Change<D> change(state_, "step");
    if (!change.allowed() || !change.require(is_finite(dt) && dt >= 0, "the time step must be finite and not negative"))
        return {};
    WorldState<D>& world = *state_;
    const Busy<D> busy(world);
    run_step(world.step_view(widen(dt)), world.bodies, world.pairs, world.characters, world.stages);
    return world.stages.narrow_phase.events();
}

template std::span<const WorldEvent<2>> World<2>::step(float);
template std::span<const WorldEvent<3>> World<3>::step(float);

}  // namespace graze
