#include "world/store/pairs.hpp"

#include <algorithm>
#include <functional>

#include "base/buffer.hpp"
#include "world/store/field_hasher.hpp"

namespace graze::detail {

namespace {

constexpr auto by_key = [](const Pair& a, const Pair& b) { return a.key < b.key; };

// Takes a node from a pool whose free nodes are chained through `next_free`.
template <class Node, class NextFree>
std::uint32_t take_node(MirroredVector<Node>& pool, std::uint32_t& free, NextFree next_free) {
    if (free != no_index) return std::exchange(free, next_free(pool[free]));
    pool.grow(pool.size() + 1);
    return pool.size() - 1;
}

bool is_in_order(std::span<const Pair> pairs) {
    return std::adjacent_find(pairs.begin(), pairs.end(), std::not_fn(by_key)) == pairs.end();
}

}  // namespace

template <int D>
std::uint64_t hash_of(const PairItem<D>& item) {
    FieldHasher hasher;
    hasher(item.pair.key);
    pair_fields(item.pair, hasher);
    if (item.contact) contact_fields(*item.contact, hasher);
    if (item.manifold) manifold_fields(*item.manifold, hasher);
    return hasher.value();
}

template <int D>
void PairStore<D>::rewrite_live(FunctionRef<void(PairList<D>&)> write) {
    GRAZE_ASSERT(unsorted_ == 0);
    write(live_);
    GRAZE_ASSERT(is_in_order(live_.pairs));
}

template <int D>
void PairStore<D>::make_slots(std::size_t slots) {
    first_parked_.grow(slots, no_index);
    make_room(first_live_, slots);
}

template <int D>
void PairStore<D>::shrink() {
    merged_.clear(), next_live_.clear();
    is_linked_.store(false, std::memory_order_relaxed);
    detail::shrink(live_.pairs, live_.contacts, live_.manifolds, merged_, next_live_);
    if (any_parked()) return;
    parked_ = {};
    parked_contacts_ = {};
    pool_ = {};
}

template <int D>
void PairStore<D>::park(const Pair& pair) {
    const std::uint32_t node = take_node(parked_, pool_.free_pair, [](const Parked& free) { return free.next[0]; });
    parked_.edit(node).pair = pair;
    std::uint32_t first = no_index;
    for (std::uint32_t i = pair.contact_count; i-- > 0;) {
        const std::uint32_t link =
            take_node(parked_contacts_, pool_.free_contact, [](const ParkedContact& free) { return free.next; });
        const PairItem<D> item = live_.item(pair, i);
        parked_contacts_.edit(link) = {*item.contact, item.manifold ? *item.manifold : PairManifold<D>{},
                                       std::exchange(first, link)};
    }
    parked_.edit(node).pair.first_contact = first;
    for (const std::uint32_t body : {pair.a(), pair.b()}) {
        const std::uint32_t next = std::exchange(first_parked_.edit(body), node);
        parked_.edit(node).next[side(node, body)] = next;
        parked_.edit(node).previous[side(node, body)] = no_index;
        if (next != no_index) parked_.edit(next).previous[side(next, body)] = node;
    }
    ++pool_.count;
    pool_.hash += hash_of_node(parked_[node]);
}

template <int D>
void PairStore<D>::park(FunctionRef<bool(const Pair&)> rests) {
    std::size_t kept = 0;
    for (const Pair& pair : live_.pairs) {
        if (rests(pair))
            park(pair);
        else
            live_.pairs[kept++] = pair;
    }
    live_.pairs.resize(kept);
}

template <int D>
void PairStore<D>::unlink(std::uint32_t node, std::uint32_t body) {
    const std::uint32_t next = parked_[node].next[side(node, body)];
    const std::uint32_t previous = parked_[node].previous[side(node, body)];
    (previous == no_index ? first_parked_.edit(body) : parked_.edit(previous).next[side(previous, body)]) = next;
    if (next != no_index) parked_.edit(next).previous[side(next, body)] = previous;
}

template <int D>
void PairStore<D>::unpark(std::uint32_t body, FunctionRef<void(const Pair&)> seen) {
    while (first_parked_[body] != no_index) {
        const std::uint32_t node = first_parked_[body];
        Pair pair = parked_[node].pair;
        pool_.hash -= hash_of_node(parked_[node]);
        unlink(node, pair.a());
        unlink(node, pair.b());
        parked_.edit(node).pair.kind = PairKind::unrelated;
        parked_.edit(node).next[0] = std::exchange(pool_.free_pair, node);
        --pool_.count;

        std::uint32_t link = pair.first_contact;
        live_.aim(pair);
        while (link != no_index) {
            live_.add(item_of(pair, link));
            link = std::exchange(parked_contacts_.edit(link).next, std::exchange(pool_.free_contact, link));
        }
        add(pair);
        seen(pair);
    }
}

template <int D>
void PairStore<D>::add(const Pair& pair) {
    live_.pairs.push_back(pair);
    ++unsorted_;
}

template <int D>
void PairStore<D>::sort() {
    if (unsorted_ == 0) return;
    const auto middle = live_.pairs.end() - static_cast<std::ptrdiff_t>(std::exchange(unsorted_, 0));
    std::sort(middle, live_.pairs.end(), by_key);
    make_room(merged_, live_.pairs.size());
    merged_.resize(live_.pairs.size());
    std::merge(live_.pairs.begin(), middle, middle, live_.pairs.end(), merged_.begin(), by_key);
    live_.pairs.swap(merged_);
    GRAZE_ASSERT(is_in_order(live_.pairs));
}

template <int D>
void PairStore<D>::finish_step() {
    GRAZE_ASSERT(unsorted_ == 0);
    is_linked_.store(false, std::memory_order_relaxed);
    make_room(next_live_, live_.pairs.size());
}

template <int D>
void PairStore<D>::link_live() {
    if (is_linked_.load(std::memory_order_acquire)) return;
    const std::lock_guard lock(linking_);
    if (is_linked_.load(std::memory_order_relaxed)) return;
    first_live_.resize(first_parked_.size(), no_index);
    next_live_.resize(live_.pairs.size());
    for (const Pair& pair : live_.pairs) first_live_[pair.b()] = no_index;
    for (std::uint32_t i = 0; i < live_.pairs.size(); ++i)
        next_live_[i] = std::exchange(first_live_[live_.pairs[i].b()], i);
    is_linked_.store(true, std::memory_order_release);
}

template <int D>
PairItem<D> PairStore<D>::item_of(const Pair& pair, std::uint32_t link) const {
    const ParkedContact& parked = parked_contacts_[link];
    return {pair, &parked.contact, pair.kind == PairKind::responding ? &parked.manifold : nullptr};
}

template <int D>
void PairStore<D>::show(const Parked& parked, Visit visit) const {
    if (parked.pair.contact_count == 0) visit({parked.pair, nullptr, nullptr});
    for (std::uint32_t link = parked.pair.first_contact; link != no_index; link = parked_contacts_[link].next)
        visit(item_of(parked.pair, link));
}

template <int D>
void PairStore<D>::for_each_of(std::uint32_t body, Visit visit) {
    link_live();
    // A head is left over from an earlier step unless it points at a pair of this body. A new slot has none.
    const std::uint32_t head = body < first_live_.size() ? first_live_[body] : no_index;
    for (std::uint32_t i = head; i < live_.pairs.size() && live_.pairs[i].b() == body; i = next_live_[i])
        show_live(live_.pairs[i], visit);
    auto pair =
        std::partition_point(live_.pairs.begin(), live_.pairs.end(), [&](const Pair& p) { return p.a() < body; });
    for (; pair != live_.pairs.end() && pair->a() == body; ++pair) show_live(*pair, visit);
    for (std::uint32_t node = first_parked_[body]; node != no_index; node = parked_[node].next[side(node, body)])
        show(parked_[node], visit);
}

template <int D>
void PairStore<D>::for_each_parked(Visit visit) const {
    for (std::uint32_t node = 0; node < parked_.size(); ++node)
        if (parked_[node].pair.kind != PairKind::unrelated) show(parked_[node], visit);
}

template <int D>
void PairStore<D>::shift(const DVec<D>& offset) {
    for (PairContact<D>& contact : live_.contacts) contact.point_a += offset;
    for (std::uint32_t link = 0; link < parked_contacts_.size(); ++link)
        parked_contacts_.edit(link).contact.point_a += offset;
    pool_.hash = 0;
    for_each_parked([&](const PairItem<D>& item) { pool_.hash += hash_of(item); });
}

template <int D>
std::uint64_t PairStore<D>::hash_of_node(const Parked& parked) const {
    std::uint64_t sum = 0;
    show(parked, [&](const PairItem<D>& item) { sum += hash_of(item); });
    return sum;
}

template <int D>
void PairStore<D>::save(Saved& saved) {
    copy_to(saved.live.pairs, live_.pairs);
    copy_to(saved.live.contacts, live_.contacts);
    copy_to(saved.live.manifolds, live_.manifolds);
    saved.parked = parked_.save();
    saved.parked_contacts = parked_contacts_.save();
    saved.first_parked = first_parked_.save();
    saved.pool = pool_;
}

template <int D>
void PairStore<D>::restore(const Saved& saved) {
    copy_to(live_.pairs, saved.live.pairs);
    copy_to(live_.contacts, saved.live.contacts);
    copy_to(live_.manifolds, saved.live.manifolds);
    parked_.restore(saved.parked);
    parked_contacts_.restore(saved.parked_contacts);
    first_parked_.restore(saved.first_parked);
    pool_ = saved.pool;
    make_slots(first_parked_.size());
    finish_step();
}

template <int D>
void PairStore<D>::forget_saves() {
    parked_.forget_saves();
    parked_contacts_.forget_saves();
    first_parked_.forget_saves();
}

template <int D>
const char* PairStore<D>::find_fault() const {
    if (!is_in_order(live_.pairs)) return "the live pairs are out of order";
    for (const Pair& pair : live_.pairs)
        if (std::size_t{pair.first_contact} + pair.contact_count > live_.contacts.size() ||
            (pair.kind == PairKind::responding &&
             std::size_t{pair.first_manifold} + pair.contact_count > live_.manifolds.size()))
            return "a live pair's contacts are out of range";

    std::size_t count = 0, links = 0;
    std::uint64_t hash = 0;
    for (std::uint32_t node = 0; node < parked_.size(); ++node) {
        const Parked& parked = parked_[node];
        if (parked.pair.kind == PairKind::unrelated) continue;
        if (std::binary_search(live_.pairs.begin(), live_.pairs.end(), parked.pair, by_key))
            return "a pair is both live and parked";
        ++count;
        hash += hash_of_node(parked);
    }
    for (std::uint32_t body = 0; body < first_parked_.size(); ++body) {
        std::uint32_t previous = no_index;
        for (std::uint32_t node = first_parked_[body]; node != no_index; ++links) {
            const Parked& parked = parked_[node];
            if (parked.pair.kind == PairKind::unrelated || (parked.pair.a() != body && parked.pair.b() != body) ||
                parked.previous[side(node, body)] != previous)
                return "a body's list of parked pairs is broken";
            previous = std::exchange(node, parked.next[side(node, body)]);
        }
    }
    if (count != pool_.count || links != 2 * count) return "the parked pairs are miscounted";
    return hash == pool_.hash ? nullptr : "the hash of the parked pairs is stale";
}

template std::uint64_t hash_of(const PairItem<2>&);
template std::uint64_t hash_of(const PairItem<3>&);
template class PairStore<2>;
template class PairStore<3>;

}  // namespace graze::detail
