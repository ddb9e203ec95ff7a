// One step, stage by stage. `world` is what a stage may read, and its other arguments are all that it may change.
#include "world/api/stage_clock.hpp"
#include "world/api/state.hpp"
#include "world/dynamics/burial.hpp"
#include "world/dynamics/sleep.hpp"
#include "world/motion/integration.hpp"
#include "world/motion/kinematics.hpp"
#include "world/motion/limbs.hpp"

namespace graze::detail {

namespace {

template <int D>
void run_stages(const StepView<D>& world, Bodies<D>& bodies, PairStore<D>& pairs, Characters<D>& characters,
                Stages<D>& stages, StageClock& clock) {
    auto& [tracks, tracked, paths, obstacles, disturbed, burying, refresh, solver, backstop, ordered_hits, energy_guard,
           crowd, candidates, narrow_phase, moved] = stages;
    bodies.begin_step();
    plan_kinematics(world, bodies, tracks, tracked);
    crowd.wake(world, characters, bodies);
    wake_disturbed(world, bodies, pairs, disturbed);
    plan_dynamic_tracks(world, tracks);

    const bool any_dynamic = !tracks.dynamic().empty();
    if (any_dynamic) refresh.run(world, paths, bodies, pairs);
    if (any_dynamic && unbury(world, pairs.live(), burying, bodies, tracks)) refresh.run(world, paths, bodies, pairs);
    pose_limbs(world, bodies, tracks);

    clock.begin(&StepTimes::characters, "characters");
    crowd.carry(world, obstacles, characters, tracks);
    StandIns<D>& stand_ins = crowd.stand_in(world, characters, paths, pairs.live());
    clock.begin(&StepTimes::solve, "solve");
    solver.solve(world, bodies, pairs, tracks, stand_ins);
    clock.begin(&StepTimes::characters, "characters");
    crowd.walk(world, characters, paths, pairs, tracks);

    clock.begin(&StepTimes::pair, "pair");
    candidates.find(world, bodies);
    if (any_dynamic) {
        clock.begin(&StepTimes::trace, "trace");
        obstacles.fit_obstacles(world);
        backstop.run(world, candidates.near_obstacles(), obstacles.tree(), pairs.live(), tracks);
        clock.begin(&StepTimes::collide, "collide");
        ordered_hits.resolve(world, obstacles.tree(), backstop.diverted(), bodies, pairs, tracks, candidates);
    }
    clock.begin(&StepTimes::characters, "characters");
    candidates.add_around(world, paths.tree(), crowd.follow_dynamic_bodies(world, characters, paths, tracks));

    clock.begin(&StepTimes::report, "report");
    candidates.add_hits(world);
    candidates.commit(world);
    round_off_tracks(world, bodies, tracks);
    energy_guard.run(world, tracks);
    const auto known_contact = [&](PairKey key, Array<PairContact<D>>& contacts, DVec<D>& leaning) {
        return stages.crowd.know_contact(world, characters, key, contacts, leaning);
    };
    narrow_phase.run(world, candidates.keys(), known_contact, pairs, bodies);

    clock.begin(&StepTimes::finish, "finish");
    finish_tracks(world, bodies, moved);
    crowd.finish(world, characters, bodies);
    put_to_rest(world, solver.islands(), bodies, pairs);
    tracks.clear();
    pairs.finish_step();
    bodies.finish_step();
}

// Buffers only grow, so that a steady step allocates nothing. After a burst they start afresh.
template <int D>
void give_back_memory(WorldState<D>& state) {
    const Bodies<D>& bodies = state.bodies;
    const std::size_t pairs = state.stages.candidates.keys().size();
    if (!state.ebb.has_come(pairs + 4 * bodies.movers().size() + bodies.edited().size() + bodies.count() / 4)) return;
    std::destroy_at(&state.stages);
    std::construct_at(&state.stages);
    state.stages.tracks.make_slots(bodies.slots());
    state.bodies.shrink();
    state.pairs.shrink();
}

}  // namespace

template <int D>
void run_step(WorldState<D>& state, double dt) {
    StageClock clock(state.profiler, state.guard, state.times);
    clock.begin(&StepTimes::plan, "plan");
    give_back_memory(state);
    run_stages(state.step_view(dt), state.bodies, state.pairs, state.characters, state.stages, clock);
}

template void run_step(WorldState<2>&, double);
template void run_step(WorldState<3>&, double);

}  // namespace graze::detail
