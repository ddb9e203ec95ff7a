// Sorts the contacts that a step begins with into islands.
#include "world/solver.hpp"

#include <numeric>

#include "base/buffer.hpp"
#include "base/disjoint_sets.hpp"
#include "world/state.hpp"

namespace graze::detail {

template <int D>
std::uint32_t Solver<D>::root_of(std::uint32_t track) {
    return root_in(
        [&](std::uint32_t i) -> auto& { return parents_[i]; }, track);
}

template <int D>
void Solver<D>::gather_sources(const WorldState<D>& world) {
    const StepScratch<D>& step = world.step;
    const auto dynamic_track = [&](std::uint32_t body) {
        const std::uint32_t index = step.tracks.index_of(body);
        const bool is_dynamic = index >= step.first_dynamic && index < step.end_dynamic;
        return is_dynamic ? static_cast<std::uint32_t>(index - step.first_dynamic) : no_index;
    };
    const PairList<D>& live = world.pairs.live;
    unsorted_.clear();
    for (std::uint32_t index = 0; index < live.pairs.size(); ++index) {
        const Pair& pair = live.pairs[index];
        if (pair.kind != PairKind::responding || pair.contact_count == 0) continue;
        const std::uint32_t a = dynamic_track(pair.a()), b = dynamic_track(pair.b());
        if (a == no_index && b == no_index) continue;
        if (a != no_index && b != no_index) {
            const std::uint32_t root_a = root_of(a), root_b = root_of(b);
            parents_[std::max(root_a, root_b)] = std::min(root_a, root_b);
        }
        for (std::uint32_t contact = pair.first_contact; contact < pair.first_contact + pair.contact_count; ++contact)
            unsorted_.push_back({index, contact, a == no_index ? b : a, a == no_index ? no_index : b, a == no_index});
    }
}

template <int D>
void Solver<D>::form_islands(const WorldState<D>& world) {
    const auto count = static_cast<std::uint32_t>(parents_.size());
    at_least(island_of_, count);
    at_least(place_of_, count);
    for (std::uint32_t track = 0; track < count; ++track) {
        const std::uint32_t root = root_of(track);  // the island's first track
        island_of_[track] = root == track ? static_cast<std::uint32_t>(islands_.size()) : island_of_[root];
        if (root == track) islands_.emplace_back();
        place_of_[track] = islands_[island_of_[track]].member_count++;
    }
    for (const Source& source : unsorted_) ++islands_[island_of_[source.a]].row_count;
    std::uint32_t members = 0, rows = 0;
    for (Island& island : islands_) {
        island.first_member = std::exchange(members, members + island.member_count);
        island.first_row = std::exchange(rows, rows + std::exchange(island.row_count, 0));
    }
    at_least(members_, count);
    for (std::uint32_t track = 0; track < count; ++track)
        members_[islands_[island_of_[track]].first_member + place_of_[track]] =
            world.step.tracks.all[world.step.first_dynamic + track].body;
    at_least(sources_, rows);
    for (const bool immovable : {true, false})
        for (const Source& source : unsorted_) {
            if ((source.b == no_index) != immovable) continue;
            Island& island = islands_[island_of_[source.a]];
            sources_[island.first_row + island.row_count++] = source;
            island.has_support |= immovable;
        }
}

template <int D>
void Solver<D>::solve(WorldState<D>& world) {
    StepScratch<D>& step = world.step;
    const std::size_t count = step.end_dynamic - step.first_dynamic;
    islands_.clear();
    if (count == 0) return;
    make_room(islands_, count);
    refill(outcomes_, count, {{}, no_index});
    refill(parents_, count, 0u);
    std::iota(parents_.begin(), parents_.end(), 0u);
    gather_sources(world);
    form_islands(world);
    at_least(nodes_, count);
    at_least(rows_, unsorted_.size());
    at_least(links_, 2 * unsorted_.size());

    // A chunk takes the islands that start in its share of the bodies. Nothing here asks the game, so none runs twice.
    const auto spaces = run_stage(world, count, 128, [&](const Chunk& chunk, Workspace<D>& space) {
        auto island = std::partition_point(islands_.begin(), islands_.end(),
                                           [&](const Island& before) { return before.first_member < chunk.begin; });
        for (; island != islands_.end() && island->first_member < chunk.end; ++island) {
            for (const std::uint32_t body : members_of(*island)) {
                step.tracks.all[step.tracks.index_of(body)].in_pile = island->member_count > 1;
                world.bodies.dynamics.edit(body).in_large_pile = island->member_count > large_pile;
            }
            if (island->row_count != 0) solve_island(world, space, *island);
        }
    });
    for (const Workspace<D>& space : spaces) append(step.tracks.hits, space.hits);
}

template class Solver<2>;
template class Solver<3>;

}  // namespace graze::detail
