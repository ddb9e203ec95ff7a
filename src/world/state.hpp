// Everything that a World holds. The stages of a step are free functions over this.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>

#include "broad/broad_phase.hpp"
#include "broad/key_sorter.hpp"
#include "graze/world.hpp"
#include "math/skin.hpp"
#include "world/body_trees.hpp"
#include "world/collisions.hpp"
#include "world/rules.hpp"
#include "world/solver.hpp"
#include "world/workspace.hpp"

namespace graze::detail {

template <int D>
class History;

// Where move_to sends a kinematic body.
template <int D>
struct Target {
    Body body;
    Pose<D> pose;
};

// Rebuilt by every step; none of it decides what the next one does.
template <int D>
struct StepScratch {
    double dt = 0;
    Tracks<D> tracks;
    std::size_t first_dynamic = 0, end_dynamic = 0;  // the tracks of the dynamic bodies that began the step awake
    BoxTree<D> obstacles{BoxTree<D>::Use::moving};   // movers that dynamic bodies cannot push, around their paths
    Solver<D> solver;
    Collisions<D> collisions;
    CharacterScratch<D> characters;

    KeySorter sorter;
    std::vector<PairKey> candidates;
    std::vector<std::uint32_t> hit_order, found_bodies;
    std::vector<std::uint64_t> event_order;
    std::vector<WorldEvent<D>> unsorted_events;
    std::vector<Workspace<D>> workspaces{1};
};

// What lasts from step to step, and cannot be worked out again, also belongs in checkpoint.hpp and in snapshots.
template <int D>
struct WorldState {
    explicit WorldState(const WorldDef<D>& definition) : def(definition), workers(def.threads, def.run_jobs) {}

    WorldDef<D> def;
    DVec<D> up{};      // at unit length
    DVec<D> origin{};  // the sum of its shifts
    double unit = 1, impact_speed = 1;
    const char* fault_of_def = nullptr;
    std::string error;

    Rules rules;
    Bodies<D> bodies;
    Characters<D> characters;
    PairStore<D> pairs;
    std::vector<Target<D>> targets;
    std::uint32_t step_number = 1;  // of the next step
    bool stepping = false;

    std::vector<std::uint32_t> movers;  // in order of index, once tidied
    bool movers_are_tidy = true;
    bool any_self_moving = false;  // false only if every mover is a kinematic body that is merely teleported
    std::size_t sleepers = 0;
    std::vector<std::uint32_t> edited, woken;  // since the last step

    BodyTrees<D> trees;
    BroadPhase<D> broad;
    std::mutex catching_up;  // queries on several threads may each find that work is due
    std::atomic<bool> trees_are_ready = true, pairs_are_linked = false;

    std::unique_ptr<History<D>> history;
    std::uint64_t records_made = 0, history_began = 0;  // in all, and before this history

    Workers workers;
    StepScratch<D> step;
    std::vector<WorldEvent<D>> events;

    Collider<D>& collider(std::uint32_t body) { return bodies.colliders[body]; }
    const Collider<D>& collider(std::uint32_t body) const { return bodies.colliders[body]; }
    bool is_edited(std::uint32_t body) const { return bodies.edited_at[body] == step_number; }
    Course<D> course(std::uint32_t body) const { return step.tracks.course(body, collider(body)); }
    std::uint64_t layers_met_by(std::uint32_t body) const { return rules.matrix[collider(body).layer]; }

    Skin skin_of(std::uint32_t body) const { return skin_at(widen(collider(body).position), unit); }
    Skin skin_of(std::uint32_t a, std::uint32_t b) const {
        if (collider(a).motion == Motion::fixed) return skin_of(b);
        if (collider(b).motion == Motion::fixed) return skin_of(a);
        return {std::max(skin_of(a).gap, skin_of(b).gap)};
    }

    // What two different bodies are to each other, with `a` first.
    PairKind kind_of(std::uint32_t a, std::uint32_t b) const {
        const Collider<D>&first = collider(a), &second = collider(b);
        if (first.set == Set::absent || second.set == Set::absent || !rules.layers_meet(first.layer, second.layer) ||
            (first.motion == Motion::fixed && second.motion == Motion::fixed) ||
            (first.ignores_some && second.ignores_some && rules.ignores(pair_key(a, b))))
            return PairKind::unrelated;
        if (first.trigger) return second.trigger ? PairKind::both_triggers : PairKind::a_trigger;
        if (second.trigger) return PairKind::b_trigger;
        return first.yields() || second.yields() ? PairKind::responding : PairKind::detected;
    }
    bool responds(std::uint32_t a, std::uint32_t b) const { return a != b && kind_of(a, b) == PairKind::responding; }
};

// Runs `work` on chunks of `items`, and returns the workspaces that hold the results, in order. If `work` may ask the
// game's veto it must change nothing else, since a chunk may then be run twice.
template <int D, class Work>
std::span<Workspace<D>> run_stage(WorldState<D>& world, const Split& split, Work work) {
    std::vector<Workspace<D>>& spaces = world.step.workspaces;
    if (spaces.size() < split.chunks) spaces.resize(split.chunks);
    const auto run = [&](const Chunk& chunk, bool may_ask) {
        Workspace<D>& space = spaces[chunk.index];
        space.clear_results();
        space.may_ask = may_ask;
        space.must_redo = false;
        work(chunk, space);
        space.may_ask = true;
    };
    world.workers.run(split, [&](const Chunk& chunk) { run(chunk, split.chunks == 1); });
    for (std::size_t i = 0; i < split.chunks; ++i)
        if (spaces[i].must_redo) run(split[i], true);
    return {spaces.data(), split.chunks};
}
template <int D, class Work>
std::span<Workspace<D>> run_stage(WorldState<D>& world, std::size_t items, std::size_t grain, Work work) {
    return run_stage(world, world.workers.split(items, grain), work);
}

}  // namespace graze::detail
