#include "world/dynamics/islands.hpp"

#include <numeric>

#include "base/buffer.hpp"
#include "base/disjoint_sets.hpp"

namespace graze::detail {

template <int D>
void Islands<D>::find(const StepView<D>& world, const PairList<D>& pairs) {
    const Tracks<D>& tracks = world.tracks;
    const auto count = static_cast<std::uint32_t>(tracks.dynamic().size());
    islands_.clear();
    if (count == 0) return;
    make_room(islands_, count);
    refill(parents_, count, 0u);
    std::iota(parents_.begin(), parents_.end(), 0u);
    const auto parent = [&](std::uint32_t i) -> auto& {
        return parents_[i];
    };

    reuse(unsorted_);
    for (std::uint32_t index = 0; index < pairs.pairs.size(); ++index) {
        const Pair& pair = pairs.pairs[index];
        if (pair.kind != PairKind::responding || pair.contact_count == 0) continue;
        const std::uint32_t a = tracks.dynamic_index_of(pair.a()), b = tracks.dynamic_index_of(pair.b());
        if (a == no_index && b == no_index) continue;
        const bool flipped = a == no_index;
        if (a != no_index && b != no_index)
            join_in(parent, a, b);
        else if (world.collider(flipped ? pair.a() : pair.b()).is_asleep())
            continue;  // it is only near: a touch would have woken it
        for (std::uint32_t contact = 0; contact < pair.contact_count; ++contact)
            unsorted_.push_back({index, contact, flipped ? b : a, flipped ? no_index : b, flipped});
    }

    at_least(island_of_, count);
    at_least(place_of_, count);
    for (std::uint32_t track = 0; track < count; ++track) {
        const std::uint32_t root = root_in(parent, track);
        GRAZE_ASSERT(root <= track);
        island_of_[track] = root == track ? static_cast<std::uint32_t>(islands_.size()) : island_of_[root];
        if (root == track) islands_.emplace_back();
        place_of_[track] = islands_[island_of_[track]].member_count++;
    }
    for (const Source& source : unsorted_) ++islands_[island_of_[source.a]].source_count;
    std::uint32_t members = 0, sources = 0;
    for (Island& island : islands_) {
        island.first_member = std::exchange(members, members + island.member_count);
        island.first_source = std::exchange(sources, sources + std::exchange(island.source_count, 0));
    }
    at_least(members_, count);
    for (std::uint32_t track = 0; track < count; ++track)
        members_[place_of_[track] += islands_[island_of_[track]].first_member] = tracks.dynamic()[track].body;
    at_least(sources_, sources);
    for (const Source& source : unsorted_) {
        Island& island = islands_[island_of_[source.a]];
        sources_[island.first_source + island.source_count++] = {source.pair, source.contact, place_of_[source.a],
                                                                 source.b == no_index ? no_index : place_of_[source.b],
                                                                 source.flipped};
    }
}

template class Islands<2>;
template class Islands<3>;

}  // namespace graze::detail
