#include "world/dynamics/islands.hpp"

#include <numeric>

#include "base/buffer.hpp"
#include "base/disjoint_sets.hpp"

namespace graze::detail {

template <int D>
std::span<const Source> Islands<D>::join(const StepView<D>& world, const PairList<D>& pairs,
                                         std::span<const Meeting<D>> meetings) {
    const auto parent = [parents = parents_.data()](std::uint32_t i) -> auto& {
        return parents[i];
    };
    const typename Tracks<D>::DynamicIndex index_of = world.tracks.dynamic_index();
    Source *const first = at_least(unsorted_, pairs.manifolds.size() + meetings.size()), *next = first;
    Node* const nodes = nodes_.data();
    std::uint32_t index = 0;
    for (const Pair& pair : pairs.pairs) {
        const std::uint32_t own = index++, count = pair.kind == PairKind::responding ? pair.contact_count : 0;
        if (count == 0) continue;
        const std::uint32_t a = index_of(pair.a()), b = index_of(pair.b());
        if (a != no_index && b != no_index) [[likely]] {
            join_in(parent, a, b);
            nodes[a].inner_count += count;
            for (std::uint32_t contact = 0; contact < count; ++contact) *next++ = {a, b, own, contact & 0x7fffffff, 0};
            continue;
        }
        // A sleeper is only near: a touch would have woken it. A character has its meetings instead.
        const bool flipped = a == no_index;
        if (a == b || world.collider(flipped ? pair.a() : pair.b()).yields()) continue;
        nodes[min_of(a, b)].outer_count += count;
        for (std::uint32_t contact = 0; contact < count; ++contact)
            *next++ = {min_of(a, b), no_index, own, contact & 0x7fffffff, flipped};
    }
    index = 0;
    for (const Meeting<D>& meeting : meetings) {
        GRAZE_ASSERT(meeting.a < meeting.b);
        if (meeting.b != no_index) join_in(parent, meeting.a, meeting.b);
        ++(meeting.b != no_index ? nodes[meeting.a].inner_count : nodes[meeting.a].outer_count);
        *next++ = {meeting.a, meeting.b, no_index, index++ & 0x7fffffff, 0};
    }
    return {first, next};
}

template <int D>
void Islands<D>::number(std::span<const std::uint32_t> bodies, std::span<const Track<D>> stand_ins) {
    // The first body of an island is `a` in all its sources.
    const auto is_alone = [&](std::uint32_t i) {
        return parents_[i] == i && nodes_[i].inner_count + nodes_[i].outer_count == 0;
    };
    for (std::uint32_t i = 0; i < nodes_.size(); ++i) {
        Node& node = nodes_[i];
        node.island = no_index;
        if (is_alone(i)) continue;
        GRAZE_ASSERT(parents_[i] <= i);
        node.island = parents_[i] == i ? static_cast<std::uint32_t>(islands_.size()) : nodes_[parents_[i]].island;
        if (parents_[i] == i) islands_.emplace_back();
        Island& island = islands_[node.island];
        node.place = island.member_count++;
        island.inner_count += node.inner_count;
        island.source_count += node.inner_count + node.outer_count;
    }
    std::uint32_t members = 0, sources = 0;
    for (Island& island : islands_) {
        island.first_member = std::exchange(members, members + island.member_count);
        island.first_source = std::exchange(sources, sources + island.source_count);
    }
    at_least(members_, nodes_.size());
    for (std::uint32_t i = 0; i < nodes_.size(); ++i)
        if (nodes_[i].island != no_index)
            members_[nodes_[i].place += islands_[nodes_[i].island].first_member] =
                i < bodies.size() ? bodies[i] : stand_ins[i - bodies.size()].body;
}

// Each island's two counts serve as cursors, and end as they began.
template <int D>
void Islands<D>::sort(std::span<const Source> unsorted) {
    Source* const sorted = at_least(sources_, unsorted.size());
    for (Island& island : islands_) island.source_count = std::exchange(island.inner_count, 0);
    for (const Source& source : unsorted) {
        const Node& node = nodes_[source.a];
        Island& island = islands_[node.island];
        Source& placed =
            sorted[island.first_source + (source.b == no_index ? island.source_count++ : island.inner_count++)];
        placed = source;
        placed.a = node.place;
        if (source.b != no_index) placed.b = nodes_[source.b].place;
    }
}

template <int D>
void Islands<D>::find(const StepView<D>& world, const PairList<D>& pairs, const StandIns<D>& stand_ins) {
    const std::span<const std::uint32_t> bodies = world.tracks.dynamic_bodies();
    const std::size_t count = bodies.size() + stand_ins.tracks.size();
    islands_.clear();
    if (count == 0) return;
    make_room(islands_, count);
    refill(nodes_, count, {});
    std::uint32_t* const parents = at_least(parents_, count);
    std::iota(parents, parents + count, 0u);
    const std::span<const Source> unsorted = join(world, pairs, stand_ins.meetings);
    number(bodies, stand_ins.tracks);
    sort(unsorted);
}

template class Islands<2>;
template class Islands<3>;

}  // namespace graze::detail
