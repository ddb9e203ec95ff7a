// Sorts the contacts that a step begins with into islands.
#include "world/dynamics/solver.hpp"

#include <numeric>

#include "base/buffer.hpp"
#include "base/disjoint_sets.hpp"
#include "base/min_max.hpp"

namespace graze::detail {

template <int D>
std::uint32_t Solver<D>::root_of(std::uint32_t track) {
    return root_in(
        [&](std::uint32_t i) -> auto& { return parents_[i]; }, track);
}

template <int D>
void Solver<D>::gather_sources(const StepView<D>& world, const PairList<D>& live) {
    const auto dynamic_track = [&](std::uint32_t body) { return world.tracks.dynamic_index_of(body); };
    unsorted_.clear();
    for (std::uint32_t index = 0; index < live.pairs.size(); ++index) {
        const Pair& pair = live.pairs[index];
        if (pair.kind != PairKind::responding || pair.contact_count == 0) continue;
        const std::uint32_t a = dynamic_track(pair.a()), b = dynamic_track(pair.b());
        if (a == no_index && b == no_index) continue;
        if (a != no_index && b != no_index) {
            const std::uint32_t root_a = root_of(a), root_b = root_of(b);
            parents_[max_of(root_a, root_b)] = min_of(root_a, root_b);
        }
        for (std::uint32_t contact = pair.first_contact; contact < pair.first_contact + pair.contact_count; ++contact)
            unsorted_.push_back({index, contact, a == no_index ? b : a, a == no_index ? no_index : b, a == no_index});
    }
}

template <int D>
void Solver<D>::form_islands(const StepView<D>& world) {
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
        members_[islands_[island_of_[track]].first_member + place_of_[track]] = world.tracks.dynamic()[track].body;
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
void Solver<D>::solve(const StepView<D>& world, Bodies<D>& bodies, PairStore<D>& pairs, Tracks<D>& tracks) {
    const std::size_t count = tracks.dynamic().size();
    islands_.clear();
    if (count == 0) return;
    make_room(islands_, count);
    refill(outcomes_, count, {{}, no_index});
    refill(parents_, count, 0u);
    std::iota(parents_.begin(), parents_.end(), 0u);
    gather_sources(world, pairs.live());
    form_islands(world);
    at_least(nodes_, count);
    at_least(rows_, unsorted_.size());
    at_least(links_, 2 * unsorted_.size());

    // A chunk takes the islands that start in its share of the bodies. Nothing here asks the game, so none runs twice.
    const auto spaces = spaces_.run(world.workers, count, 128, [&](const Chunk& chunk, Space& space) {
        auto island = std::partition_point(islands_.begin(), islands_.end(),
                                           [&](const Island& before) { return before.first_member < chunk.begin; });
        for (; island != islands_.end() && island->first_member < chunk.end; ++island) {
            for (const std::uint32_t body : members_of(*island)) {
                tracks.of(body).in_pile = island->member_count > 1;
                bodies.edit_dynamics(body).in_large_pile = island->member_count > large_pile;
            }
            if (island->row_count != 0) solve_island(world, {bodies, pairs, tracks}, space, *island);
        }
    });
    for (const Space& space : spaces) tracks.add_hits(space.hits);
}

template <int D>
void Solver<D>::trace(const StepView<D>& world, const BoxTree<D>& obstacles, Tracks<D>& tracks) {
    const auto work = [&](const Chunk& chunk, Space& space) {
        for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
            const Track<D>& track = world.tracks.dynamic()[i];
            const Collider<D>& collider = world.collider(track.body);
            if (collider.is_trigger()) continue;
            TraceStart<D> start{track.body, track.first, track.turn, track.turn_until};
            const auto& [push, crusher] = outcomes_[i];
            start.crusher = crusher;
            if (!is_zero(push))
                start.leg.start = nudge(world, space, track.body, start.leg.start, collider.basis(), push);

            const std::size_t first_leg = space.legs.size(), first_hit = space.hits.size();
            const double turn_until = detail::trace(world, obstacles, space, start);
            if (space.hits.size() == first_hit && is_zero(push))
                space.legs.resize(first_leg);
            else
                space.routes.push_back({track.body, static_cast<std::uint32_t>(space.legs.size() - first_leg),
                                        static_cast<std::uint32_t>(space.hits.size() - first_hit), turn_until});
        }
    };
    for (const Space& space : spaces_.run(world.workers, tracks.dynamic().size(), 64, work))
        space.for_each_route([&](const Route& route, std::span<const Leg<D>> legs, std::span<const Hit<D>> hits) {
            Track<D>& track = tracks.of(route.item);
            adopt_route(tracks, track, legs, hits);
            track.turn_until = route.turn_until;
        });
}

template class Solver<2>;
template class Solver<3>;

}  // namespace graze::detail
