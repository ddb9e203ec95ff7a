// Everything that a World holds. Only this folder and the step see it whole.
#pragma once

#include <atomic>
#include <mutex>

#include "world/api/callbacks.hpp"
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
    Workspaces<ListSpace<std::uint32_t>> tracked;
    PathTree<D> paths;      // of all movers
    PathTree<D> obstacles;  // of the movers that dynamic bodies cannot push
    Array<std::uint32_t> disturbed;
    ObstacleScratch<D> burying;
    ContactRefresh<D> refresh;
    Solver<D> solver;
    Backstop<D> backstop;
    OrderedHits<D> ordered_hits;
    EnergyGuard<D> energy_guard;
    Crowd<D> crowd;
    Candidates<D> candidates;
    NarrowPhase<D> narrow_phase;
    Array<MovedBody<D>> moved;
};

// Tells when a burst is over: the load has stayed at a small share of its peak for a while.
class Ebb {
public:
    bool has_come(std::size_t load) {
        constexpr std::size_t least_peak = 8192, share = 4;
        constexpr int patience = 120;  // steps
        peak_ = max_of(peak_, load);
        low_steps_ = peak_ >= least_peak && load * share < peak_ ? low_steps_ + 1 : 0;
        if (low_steps_ < patience) return false;
        *this = {};
        return true;
    }

private:
    std::size_t peak_ = 0;
    int low_steps_ = 0;
};

// It comes first, so that all the rest is charged to it.
struct Accounted {
    OwnAccount account;
    std::optional<Charge> while_built{account.get()};
};

template <int D>
struct WorldState : Accounted, Store<D> {
    using Message = std::array<char, 512>;

    explicit WorldState(const WorldDef<D>& def)
        : games_veto(def.allow_contact),
          games_jobs(def.run_jobs),
          on_error(def.on_error),
          profiler(def.profiler),
          workers(def.threads, def.run_jobs ? guarded_jobs() : Workers::RunJobs{}) {
        if (games_veto) allow_contact = guarded_veto();
        while_built.reset();
    }

    Characters<D> characters;
    Owned<History<D>> history;
    std::uint64_t last_record_serial = 0;  // of the histories that have gone
    WorldHasher<D> hasher;
    std::mutex reading_journals;  // saves and hashes are const to the game, so threads may take several at once

    Callback<bool(const BodyContact<D>&)> games_veto, allow_contact;
    Workers::RunJobs games_jobs;
    Callback<void(const char*)> on_error;
    Profiler profiler;
    CallbackGuard guard;
    const char* fault_of_def = nullptr;
    Message error{};
    std::mutex writing_error;
    bool is_busy = false;                 // it is stepping or moving a character, so callbacks may only read bodies
    std::atomic<int> filters_asking = 0;  // queries that call the game, which must not change what they walk

    StepTimes times;
    Ebb ebb;
    Workers workers;
    Stages<D> stages;
    Array<std::uint32_t> near_edit, in_batch;

    GRAZE_INLINE const Collider<D>& collider(std::uint32_t body) const { return this->bodies.collider(body); }
    GRAZE_INLINE const Dynamics<D>& dynamics(std::uint32_t body) const { return this->bodies.dynamics(body); }
    // Call it when bodies have been added.
    void make_slots() {
        this->pairs.make_slots(this->bodies.slots());
        stages.tracks.make_slots(this->bodies.slots());
    }
    StepView<D> step_view(double dt) { return {this->view(), stages.tracks, dt, allow_contact, workers}; }

    // Why a view of the past cannot be asked, or null.
    const char* fault_of(const PastMoment<D>& moment) const {
        if (!moment.record) return moment.fault;
        return history && history->keeps(moment) ? nullptr : "the tick has left the history";
    }

private:
    Callback<bool(const BodyContact<D>&)> guarded_veto() {
        return [this](const BodyContact<D>& contact) {
            bool is_allowed = true;
            guard.run([&] { is_allowed = games_veto(contact); });
            return is_allowed;
        };
    }
    Workers::RunJobs guarded_jobs() {
        return [this](int count, const Job& job) {
            if (!is_busy) return games_jobs(count, job);
            guard.run([&] { games_jobs(count, job); });
        };
    }
};

// Marks a world as busy while it lives, and then throws what a callback threw meanwhile.
template <int D>
class Busy {
public:
    explicit Busy(WorldState<D>& world) : world_(world) { world.is_busy = true; }
    ~Busy() noexcept(false) {
        world_.is_busy = false;
        world_.guard.rethrow();
    }
    Busy(const Busy&) = delete;
    Busy& operator=(const Busy&) = delete;

private:
    WorldState<D>& world_;
};

// In step.cpp.
template <int D>
void run_step(WorldState<D>& state, double dt);

}  // namespace graze::detail
