#include "world/dynamics/solver.hpp"

namespace graze::detail {

namespace {

constexpr std::uint32_t least_shared_contacts = 2048;
constexpr int most_solves = 3;

// Up to this many contacts, an island is solved exactly. In a larger one contacts are stiff springs. Those cannot keep
// a light body out from between heavy ones, so the limit is higher where masses are uneven.
constexpr std::uint32_t most_rigid_contacts = 128, most_uneven_contacts = 1024;
constexpr float uneven_masses = 32;

template <int D>
bool is_rigid(const StepView<D>& world, std::span<const std::uint32_t> members, std::uint32_t contacts) {
    if (contacts <= most_rigid_contacts || contacts > most_uneven_contacts) return contacts <= most_rigid_contacts;
    const auto [lightest, heaviest] = std::minmax_element(
        members.begin(), members.end(),
        [&](std::uint32_t p, std::uint32_t q) { return world.dynamics(p).mass < world.dynamics(q).mass; });
    return world.dynamics(*heaviest).mass > uneven_masses * world.dynamics(*lightest).mass;
}

}  // namespace

template <int D>
void Solver<D>::cut_groups() {
    reuse(small_, large_);
    std::uint32_t contacts = contacts_a_group;  // of the last group
    for (std::uint32_t index = 0; index < islands_.all().size(); ++index) {
        const Island& island = islands_.all()[index];
        if (contacts + island.source_count <= contacts_a_group) {
            small_.back().island_count = index + 1 - small_.back().first_island;
            contacts += island.source_count;
            continue;
        }
        contacts = island.source_count;
        (contacts < least_shared_contacts ? small_ : large_).push_back({index, 1, island.is_rigid});
    }
}

template <int D>
void Solver<D>::solve_group(const StepView<D>& world, const Span& span, Group<D>& group, PairStore<D>& pairs,
                            Tracks<D>& tracks) {
    group.islands = islands_.all().subspan(span.first_island, span.island_count);
    group.is_rigid = span.is_rigid;
    make_rows(world, pairs.live(), islands_, tracks, group);
    leave_out_seams(world, group);
    bounce(world, pairs.live(), group);
    for (int solves = 1;; ++solves) {
        iterate(world, group);
        if (!propagate_shock(world, group) || solves == most_solves) break;
        start_again(world, pairs.live(), group);
    }
    write_outcome(world, group, pairs);
}

template <int D>
void Solver<D>::solve(const StepView<D>& world, Bodies<D>& bodies, PairStore<D>& pairs, Tracks<D>& tracks,
                      StandIns<D>& stand_ins) {
    islands_.find(world, pairs.live(), stand_ins);
    for (Island& island : islands_.all()) {
        island.is_rigid = is_rigid(world, islands_.members_of(island), island.source_count);
    }
    const std::span<const std::uint32_t> awake = world.tracks.dynamic_bodies();
    world.workers.run(world.workers.split(awake.size(), 2048), [&](const Chunk& chunk) {
        for (std::size_t i = chunk.begin; i < chunk.end; ++i)
            bodies.edit_dynamics(awake[i]).in_large_pile = !islands_.island_of(i).is_rigid;
    });
    cut_groups();

    if (!small_.empty()) {
        const auto work = [&](const Chunk& chunk, Group<D>& group) {
            group.stand_ins = &stand_ins;
            for (std::size_t i = chunk.begin; i < chunk.end; ++i) solve_group(world, small_[i], group, pairs, tracks);
        };
        for (const Group<D>& group : groups_.run(world.workers, small_.size(), 2, work)) tracks.add_hits(group.hits);
    }
    shared_.workers = &world.workers;
    shared_.stand_ins = &stand_ins;
    shared_.clear();
    for (const Span& span : large_) solve_group(world, span, shared_, pairs, tracks);
    tracks.add_hits(shared_.hits);
}

template class Solver<2>;
template class Solver<3>;

}  // namespace graze::detail
