// Everything that a World holds. Only this folder and the step see it whole.
#pragma once

#include <memory>
#include <mutex>

#include "world/characters/crowd.hpp"
#include "world/dynamics/backstop.hpp"
#include "world/dynamics/energy_guard.hpp"
#include "world/dynamics/ordered_hits.hpp"
#include "world/dynamics/solver.hpp"
#include "world/narrow/candidates.hpp"
#include "world/narrow/narrow_phase.hpp"
#include "world/narrow/refresh.hpp"
#include "world/persist/hash.hpp"
#include "world/persist/history.hpp"

namespace graze::detail {

// What the stages of a step make for each other, and their memory. None of it decides what the next step does.
template <int D>
struct Stages {
    Tracks<D> tracks;
    PathTree<D> paths;      // of all movers
    PathTree<D> obstacles;  // of the movers that dynamic bodies cannot push
    std::vector<std::uint32_t> disturbed;
    ObstacleScratch<D> burying;
    ContactRefresh<D> refresh;
    Solver<D> solver;
    Backstop<D> backstop;
    OrderedHits<D> ordered_hits;
    EnergyGuard<D> energy_guard;
    Crowd<D> crowd;
    Candidates<D> candidates;
    NarrowPhase<D> narrow_phase;
};

template <int D>
struct WorldState : Store<D> {
    explicit WorldState(const WorldDef<D>& def)
        : allow_contact(def.allow_contact), on_error(def.on_error), workers(def.threads, def.run_jobs) {}

    Characters<D> characters;
    std::unique_ptr<History<D>> history;
    std::uint64_t last_record_serial = 0;  // of the histories that have gone
    WorldHasher<D> hasher;
    std::mutex reading_journals;  // saves and hashes are const to the game, so threads may take several at once

    Callback<bool(const BodyContact<D>&)> allow_contact;
    Callback<void(const char*)> on_error;
    const char* fault_of_def = nullptr;
    std::string error;
    bool is_busy = false;  // it is stepping or moving a character, so callbacks may only read bodies

    Workers workers;
    Stages<D> stages;
    std::vector<std::uint32_t> near_edit;

    GRAZE_INLINE const Collider<D>& collider(std::uint32_t body) const { return this->bodies.collider(body); }
    GRAZE_INLINE const Dynamics<D>& dynamics(std::uint32_t body) const { return this->bodies.dynamics(body); }
    StepView<D> step_view(double dt) { return {this->view(), stages.tracks, dt, allow_contact, workers}; }

    // Why a view of the past cannot be asked, or null.
    const char* fault_of(const PastMoment<D>& moment) const {
        if (!moment.record) return moment.fault;
        return history && history->keeps(moment) ? nullptr : "the tick has left the history";
    }
};

// Marks a world as busy while it lives.
template <int D>
class Busy {
public:
    explicit Busy(WorldState<D>& world) : world_(world) { world.is_busy = true; }
    ~Busy() { world_.is_busy = false; }
    Busy(const Busy&) = delete;
    Busy& operator=(const Busy&) = delete;

private:
    WorldState<D>& world_;
};

}  // namespace graze::detail
