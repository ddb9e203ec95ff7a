// The narrow phase: merges the candidates with the last step's pairs, which gives the new pairs and the events.
#include <bit>

#include "base/buffer.hpp"
#include "world/pair_reporter.hpp"
#include "world/sets.hpp"
#include "world/stages.hpp"

namespace graze::detail {

namespace {

// Puts the hits that really happened in order of pair and time, and makes sure that their pairs are candidates.
template <int D>
void order_hits(WorldState<D>& world) {
    StepScratch<D>& step = world.step;
    const std::vector<Hit<D>>& hits = step.tracks.hits;
    step.hit_order.clear();
    make_room(step.hit_order, hits.size());
    for (std::uint32_t i = 0; i < hits.size(); ++i)
        if (!hits[i].undone) step.hit_order.push_back(i);
    std::sort(step.hit_order.begin(), step.hit_order.end(), [&](std::uint32_t i, std::uint32_t j) {
        const PairKey first = hits[i].key(), second = hits[j].key();
        return first != second ? first < second : hits[i].time != hits[j].time ? hits[i].time < hits[j].time : i < j;
    });
    const std::size_t known = step.candidates.size();
    for (const std::uint32_t index : step.hit_order)
        if (!std::binary_search(step.candidates.data(), step.candidates.data() + known, hits[index].key()))
            step.candidates.push_back(hits[index].key());
    if (step.candidates.size() != known) step.sorter.sort(step.candidates, world.bodies.slots());
}

// A chunk of candidates also takes the earlier pairs whose keys fall in its range.
template <int D>
void update_chunk(const WorldState<D>& world, const Chunk& chunk, Workspace<D>& space) {
    const StepScratch<D>& step = world.step;
    const std::span<const Pair> earlier = world.pairs.live.pairs;
    const std::span<const PairKey> keys = step.candidates;
    const PairKey first = chunk.begin == 0 ? 0 : keys[chunk.begin];
    const PairKey end = chunk.end == keys.size() ? ~PairKey{0} : keys[chunk.end];
    const auto earlier_from = [&](PairKey key) {
        return std::partition_point(earlier.data(), earlier.data() + earlier.size(),
                                    [&](const Pair& pair) { return pair.key < key; });
    };
    const auto key_of_hit = [&](std::uint32_t index) { return step.tracks.hits[index].key(); };
    auto hit = std::partition_point(step.hit_order.begin(), step.hit_order.end(),
                                    [&](std::uint32_t index) { return key_of_hit(index) < first; });
    PairCursor at{keys.data() + chunk.begin, keys.data() + chunk.end, earlier_from(first), earlier_from(end)};
    const auto end_pairs_until = [&](PairKey key) {
        for (; at.before != at.earlier_end && at.before->key < key; ++at.before)
            PairReporter<D>(world, space, at.before->key, at.before).end_earlier_pair();
    };

    // Room that is not used costs no memory, whereas each doubling of a list would.
    const std::size_t count = chunk.end - chunk.begin;
    make_room(space.found.pairs, count);
    make_room(space.found.contacts, count + 64);
    if (earlier.empty()) make_room(space.events, count);

    Detector<D> detector(world, space, at.key);
    for (detector.run(at); at.key != at.keys_end; detector.run(at)) {
        constexpr std::ptrdiff_t look_ahead = 8;
        if (at.keys_end - at.key > look_ahead) {
            prefetch(&world.collider(first_of(at.key[look_ahead])));
            prefetch(&world.collider(second_of(at.key[look_ahead])));
        }
        const PairKey key = *at.key;
        // Which way a pair takes must not depend on what comes before it.
        if (at.before != at.earlier_end && at.before->key < key) {
            end_pairs_until(key);
            continue;
        }
        const auto first_hit = hit;
        while (hit != step.hit_order.end() && key_of_hit(*hit) == key) ++hit;
        const bool was_paired = at.before != at.earlier_end && at.before->key == key;
        const auto hits = std::span(step.hit_order).subspan(first_hit - step.hit_order.begin(), hit - first_hit);
        PairReporter<D>(world, space, key, was_paired ? at.before++ : nullptr).update(hits);
        ++at.key;
    }
    end_pairs_until(end);
}

// The lists are resized rather than cleared, so that only the threads pass over them.
template <int D>
void join_results(WorldState<D>& world, std::span<Workspace<D>> spaces) {
    PairList<D>& live = world.pairs.live;
    if (spaces.size() == 1) {
        std::swap(live, spaces[0].found);
        world.events.swap(spaces[0].events);
        return;
    }
    struct Place {
        std::size_t pair, contact, event;
    };
    std::array<Place, Workers::max_chunks> places{};
    Place end{};
    for (std::size_t i = 0; i < spaces.size(); ++i) {
        places[i] = end;
        end.pair += spaces[i].found.pairs.size();
        end.contact += spaces[i].found.contacts.size();
        end.event += spaces[i].events.size();
    }
    const auto resize = [](auto& list, std::size_t size) {
        make_room(list, size);
        list.resize(size);
    };
    resize(live.pairs, end.pair);
    resize(live.contacts, end.contact);
    resize(world.events, end.event);
    const Split split{spaces.size(), end.pair < 1024 ? 1 : spaces.size()};
    world.workers.run(split, [&](const Chunk& chunk) {
        for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
            const Workspace<D>& space = spaces[i];
            Pair* out = live.pairs.data() + places[i].pair;
            for (const Pair& pair : space.found.pairs) {
                *out = pair;
                out++->first_contact = pair.first_contact + static_cast<std::uint32_t>(places[i].contact);
            }
            std::copy(space.found.contacts.begin(), space.found.contacts.end(),
                      live.contacts.data() + places[i].contact);
            std::copy(space.events.begin(), space.events.end(), world.events.data() + places[i].event);
        }
    });
}

// By time, and otherwise in order of pair.
template <int D>
void sort_events(WorldState<D>& world) {
    std::vector<WorldEvent<D>>& events = world.events;
    if (world.step.tracks.all.empty() && world.step.hit_order.empty()) return;  // all are at time 0
    if (std::is_sorted(events.begin(), events.end(), [](auto& p, auto& q) { return p.fraction < q.fraction; })) return;

    std::vector<std::uint64_t>& order = world.step.event_order;
    refill(order, events.size(), std::uint64_t{0});
    for (std::size_t i = 0; i < events.size(); ++i)
        order[i] = std::uint64_t{std::bit_cast<std::uint32_t>(events[i].fraction)} << 32 | i;
    std::sort(order.begin(), order.end());
    std::vector<WorldEvent<D>>& unsorted = world.step.unsorted_events;
    unsorted.clear();
    append(unsorted, events);
    for (std::size_t i = 0; i < events.size(); ++i) events[i] = unsorted[static_cast<std::uint32_t>(order[i])];
}

// A lone chunk writes over what the last step left, as far as nothing reads that. It halves the memory that is in use.
template <int D>
void lend_buffers(WorldState<D>& world, Workspace<D>& space) {
    PairList<D>& live = world.pairs.live;
    space.events.swap(world.events);
    const auto responds = [](const Pair& pair) { return pair.kind == PairKind::responding; };
    if (!world.any_self_moving && std::none_of(live.pairs.begin(), live.pairs.end(), responds))
        space.found.contacts.swap(live.contacts);
}

}  // namespace

template <int D>
void update_pairs(WorldState<D>& world) {
    order_hits(world);
    const Split split = world.workers.split(world.step.candidates.size(), 128);
    if (split.chunks == 1) lend_buffers(world, world.step.workspaces[0]);
    const auto spaces =
        run_stage(world, split, [&](const Chunk& chunk, Workspace<D>& space) { update_chunk(world, chunk, space); });
    join_results(world, spaces);
    sort_events(world);
    for (const Workspace<D>& space : spaces)
        for (const std::uint32_t body : space.bodies) wake(world, body);
}

template void update_pairs(WorldState<2>&);
template void update_pairs(WorldState<3>&);

}  // namespace graze::detail
