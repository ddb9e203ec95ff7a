#include "world/narrow/narrow_phase.hpp"

#include <tuple>

#include "base/bits_as.hpp"
#include "base/buffer.hpp"
#include "base/pages.hpp"
#include "base/radix_sort.hpp"
#include "world/narrow/pair_reporter.hpp"

namespace graze::detail {

// Those that really happened, by pair and time.
template <int D>
void NarrowPhase<D>::order_hits(std::span<const Hit<D>> hits) {
    order_.clear();
    make_room(order_, hits.size());
    for (std::uint32_t i = 0; i < hits.size(); ++i)
        if (!hits[i].undone) order_.push_back(std::uint64_t{min_of(hits[i].a, hits[i].b)} << 32 | i);
    sort_by_upper_half(order_, spare_order_);
    hit_order_.clear();
    make_room(hit_order_, hits.size());
    for (const std::uint64_t word : order_) hit_order_.push_back(static_cast<std::uint32_t>(word));
    const auto rank = [&](std::uint32_t i) { return std::tuple(hits[i].key(), hits[i].time, i); };
    for (std::size_t first = 0, end = 1; end <= order_.size(); ++end)
        if (end == order_.size() || order_[end] >> 32 != order_[first] >> 32)
            std::sort(hit_order_.data() + std::exchange(first, end), hit_order_.data() + end,
                      [&](std::uint32_t i, std::uint32_t j) { return rank(i) < rank(j); });
}

// A chunk of candidates also takes the earlier pairs whose keys fall in its range.
template <int D>
void NarrowPhase<D>::update_chunk(const NarrowInput<D>& input, const Chunk& chunk, NarrowSpace<D>& space) const {
    const StepView<D>& world = input.world;
    const std::span<const Pair> earlier = input.earlier.pairs;
    const std::span<const PairKey> keys = input.candidates;
    const PairKey first = chunk.begin == 0 ? 0 : keys[chunk.begin];
    const PairKey end = chunk.end == keys.size() ? ~PairKey{0} : keys[chunk.end];
    const auto earlier_from = [&](PairKey key) {
        return std::partition_point(earlier.data(), earlier.data() + earlier.size(),
                                    [&](const Pair& pair) { return pair.key < key; });
    };
    const auto key_of_hit = [&](std::uint32_t index) { return world.tracks.hits()[index].key(); };
    auto hit = std::partition_point(hit_order_.begin(), hit_order_.end(),
                                    [&](std::uint32_t index) { return key_of_hit(index) < first; });
    PairCursor at{keys.data() + chunk.begin, keys.data() + chunk.end, earlier_from(first), earlier_from(end)};
    const auto end_pairs_until = [&](PairKey key) {
        for (; at.before != at.earlier_end && at.before->key < key; ++at.before)
            PairReporter<D>(input, space, at.before->key, at.before).end_earlier_pair();
    };

    // Room that is not used costs no memory, whereas each doubling of a list would.
    const std::size_t count = chunk.end - chunk.begin;
    make_room(space.found.pairs, count);
    make_room(space.found.contacts, count + 64);
    if (!world.tracks.dynamic().empty()) make_room(space.found.manifolds, count + 64);
    if (earlier.empty()) make_room(space.events, count);

    const auto has_track = [&](PairKey key) {
        return needs_its_track(world.tracks, first_of(key)) || needs_its_track(world.tracks, second_of(key));
    };
    Detector<D> detector(world, space, at.key);
    while (at.key != at.keys_end) {
        const PairKey* const start = at.key;
        if (has_track(*start))
            update_pile_pairs<D>(world, arrivals_, input.earlier, hit == hit_order_.end() ? end : key_of_hit(*hit), at,
                                 space);
        else
            detector.run(at);
        // Where one short way stops, the other may go on.
        if (at.key == at.keys_end || has_track(*at.key) != has_track(*start)) continue;
        constexpr std::ptrdiff_t look_ahead = 8, hits_ahead = 3;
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
        while (hit != hit_order_.end() && key_of_hit(*hit) == key) ++hit;
        const bool was_paired = at.before != at.earlier_end && at.before->key == key;
        if (hit_order_.end() - hit > 2 * hits_ahead) {
            prefetch_record(world.tracks.hits()[hit[2 * hits_ahead]]);
            const Hit<D>& coming = world.tracks.hits()[hit[hits_ahead]];
            for (const std::uint32_t body : {coming.a, coming.b})
                if (const Track<D>* track = world.tracks.find(body)) prefetch_record(*track);
        }
        const auto hits = std::span(hit_order_).subspan(first_hit - hit_order_.begin(), hit - first_hit);
        GRAZE_ASSERT(hit == hit_order_.end() || key_of_hit(*hit) > key);
        PairReporter<D>(input, space, key, was_paired ? at.before++ : nullptr).update(hits);
        ++at.key;
    }
    end_pairs_until(end);
}

// The lists are resized rather than cleared, so that only the threads pass over them.
template <int D>
void NarrowPhase<D>::join_results(Workers& workers, std::span<NarrowSpace<D>> spaces, PairList<D>& live) {
    if (spaces.size() == 1) {
        std::swap(live, spaces[0].found);
        events_.swap(spaces[0].events);
        return;
    }
    struct Place {
        std::size_t pair, contact, manifold, event;
    };
    std::array<Place, Workers::max_chunks> places{};
    Place end{};
    for (std::size_t i = 0; i < spaces.size(); ++i) {
        places[i] = end;
        end.pair += spaces[i].found.pairs.size();
        end.contact += spaces[i].found.contacts.size();
        end.manifold += spaces[i].found.manifolds.size();
        end.event += spaces[i].events.size();
    }
    const auto resize = [](auto& list, std::size_t size) {
        make_room(list, size);
        list.resize(size);
    };
    resize(live.pairs, end.pair);
    resize(live.contacts, end.contact);
    resize(live.manifolds, end.manifold);
    resize(events_, end.event);
    const Split split{spaces.size(), end.pair < 1024 ? 1 : spaces.size()};
    workers.run(split, [&](const Chunk& chunk) {
        for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
            const NarrowSpace<D>& space = spaces[i];
            Pair* out = live.pairs.data() + places[i].pair;
            for (const Pair& pair : space.found.pairs) {
                *out = pair;
                out->first_manifold += static_cast<std::uint32_t>(places[i].manifold);
                out++->first_contact = pair.first_contact + static_cast<std::uint32_t>(places[i].contact);
            }
            std::copy(space.found.contacts.begin(), space.found.contacts.end(),
                      live.contacts.data() + places[i].contact);
            std::copy(space.found.manifolds.begin(), space.found.manifolds.end(),
                      live.manifolds.data() + places[i].manifold);
            std::copy(space.events.begin(), space.events.end(), events_.data() + places[i].event);
        }
    });
}

// By time, and otherwise in order of pair.
template <int D>
void NarrowPhase<D>::sort_events() {
    Array<WorldEvent<D>>& events = events_;
    if (std::is_sorted(events.begin(), events.end(), [](auto& p, auto& q) { return p.fraction < q.fraction; })) return;

    Array<std::uint64_t>& order = order_;
    refill(order, events.size(), std::uint64_t{0});
    for (std::size_t i = 0; i < events.size(); ++i)
        order[i] = std::uint64_t{bits_as<std::uint32_t>(events[i].fraction)} << 32 | i;
    sort_by_upper_half(order, spare_order_);
    make_room(sorted_events_, events.size());
    sorted_events_.resize(events.size());
    for (std::size_t i = 0; i < events.size(); ++i) sorted_events_[i] = events[static_cast<std::uint32_t>(order[i])];
    events.swap(sorted_events_);
}

template <int D>
void NarrowPhase<D>::run(const StepView<D>& world, std::span<const PairKey> candidates, KnownContact<D> known_contact,
                         PairStore<D>& pairs, Bodies<D>& bodies) {
    // The first step reports all of a level's overlaps at once. The room for them is kept, but need not stay in memory.
    if (bodies.step_number() == 2) {
        const std::size_t bytes = events_.size() * sizeof(WorldEvent<D>);
        events_.clear();
        discard_pages(events_.data(), bytes);
    }
    order_hits(world.tracks.hits());
    if (!candidates.empty()) find_arrivals(world, arrivals_);
    const Split split = world.workers.split(candidates.size(), 128);
    std::span<NarrowSpace<D>> spaces;
    pairs.rewrite_live([&](PairList<D>& live) {
        // A lone chunk writes over what the last step left, as far as nothing reads that. It halves the memory in use.
        if (split.chunks == 1) {
            spaces_.first().events.swap(events_);
            const auto responds = [](const Pair& pair) { return pair.kind == PairKind::responding; };
            if (world.tracks.all().empty() && std::none_of(live.pairs.begin(), live.pairs.end(), responds))
                spaces_.first().found.contacts.swap(live.contacts);
        }
        const NarrowInput<D> input{world, candidates, live, known_contact};
        spaces = spaces_.run(world.workers, split,
                             [&](const Chunk& chunk, NarrowSpace<D>& space) { update_chunk(input, chunk, space); });
        join_results(world.workers, spaces, live);
    });
    const bool all_at_time_0 = !world.tracks.any_moves() && hit_order_.empty();
    if (!all_at_time_0) sort_events();
    for (const NarrowSpace<D>& space : spaces)
        for (const std::uint32_t body : space.to_wake) bodies.wake(body);
}

template class NarrowPhase<2>;
template class NarrowPhase<3>;

}  // namespace graze::detail
