#include "base/pages.hpp"
#include "world/character_stages.hpp"
#include "world/checks.hpp"
#include "world/instantiate.hpp"
#include "world/sets.hpp"
#include "world/stages.hpp"

namespace graze {

using namespace detail;

namespace {

// The first step reports all of a level's overlaps at once. The room for them is kept, but need not stay in memory.
template <int D>
void forget_first_events(WorldState<D>& world) {
    const std::size_t bytes = world.events.size() * sizeof(WorldEvent<D>);
    world.events.clear();
    discard_pages(world.events.data(), bytes);
}

template <int D>
void run_step(WorldState<D>& world) {
    StepScratch<D>& step = world.step;
    if (world.step_number == 2) forget_first_events(world);
    tidy_movers(world);
    plan_kinematic_tracks(world);
    wake_disturbed(world);
    plan_dynamic_tracks(world);

    const bool any_dynamic = step.first_dynamic != step.end_dynamic;
    if (any_dynamic) refresh_contacts(world);
    carry_characters(world);
    step.solver.solve(world);
    walk_characters(world);
    if (any_dynamic) {
        gather_obstacles(world);
        trace_dynamic_tracks(world);
    }
    find_candidates(world);
    if (any_dynamic) step.collisions.resolve(world);
    follow_dynamic_bodies(world);

    round_off_tracks(world);
    update_pairs(world);
    finish_tracks(world);
    finish_characters(world);
    put_to_rest(world);

    step.tracks.clear();
    world.edited.clear();
    world.bodies.recycle();
    world.pairs.prepare_links();
    world.pairs_are_linked.store(false, std::memory_order_relaxed);
    forget_moving_boxes(world);
    ++world.step_number;
}

}  // namespace

template <int D>
std::span<const WorldEvent<D>> World<D>::step(float dt) {
    const Change<D> change(state_, "step");
    if (!change.allowed() || !change.require(is_finite(dt) && dt >= 0, "the time step must be finite and not negative"))
        return {};
    state_->step.dt = widen(dt);
    state_->stepping = true;
    run_step(*state_);
    state_->stepping = false;
    return state_->events;
}

GRAZE_INSTANTIATE_WORLD

}  // namespace graze
