// World's members that list what touches what.
#pragma once

#include <numeric>
#include <tuple>

#include "world/api/call.hpp"

namespace graze {

using namespace detail;

namespace detail {

template <int D>
GRAZE_INLINE bool both_remain(const Bodies<D>& bodies, const Pair& pair) {
    return bodies.retired().empty() || (bodies.is_alive(pair.a()) && bodies.is_alive(pair.b()));
}

// Speculative contacts are only the solver's business.
template <int D>
GRAZE_INLINE bool is_shown(const PairItem<D>& item) {
    return item.contact && (!item.manifold || item.manifold->touches);
}

// The game is told of the shapes as it gave them.
template <int D>
void undo_inset(const StoreView<D>& world, const Pair& pair, BodyContact<D>& out) {
    const float of_a = narrow(world.inset_depth(pair.a(), pair.b())),
                of_b = narrow(world.inset_depth(pair.b(), pair.a()));
    out.distance -= of_a + of_b;
    out.point_a += out.normal * of_a;
    out.point_b -= out.normal * of_b;
}

template <int D>
GRAZE_INLINE void write_contact(const Store<D>& world, const PairItem<D>& item, BodyContact<D>& out) {
    const Bodies<D>& bodies = world.bodies;
    const Pair& pair = item.pair;
    const PairContact<D>& contact = *item.contact;
    out.impulse = item.manifold ? item.manifold->impulse : 0;
    out.distance = contact.distance;
    out.normal = contact.normal;
    const DVec<D> point_b = contact.point_a + widen(contact.normal) * widen(contact.distance);
    if (largest_component(absolute(contact.point_a) + absolute(point_b)) <= widen(unlimited)) [[likely]] {
        for (int axis = 0; axis < D; ++axis) {
            out.point_a[axis] = static_cast<float>(contact.point_a[axis]);
            out.point_b[axis] = static_cast<float>(point_b[axis]);
        }
    } else {
        out.point_a = narrow(contact.point_a);
        out.point_b = narrow(point_b);
    }
    if (item.manifold) undo_inset(world.view(), pair, out);
    out.piece_a = contact.piece_a;
    out.piece_b = contact.piece_b;
    out.a = bodies.handle(pair.a());
    out.b = bodies.handle(pair.b());
}

template <int D>
void list_contact(const WorldState<D>& world, const PairItem<D>& item, std::uint32_t first,
                  std::vector<BodyContact<D>>& out) {
    if (!is_shown(item) || !both_remain(world.bodies, item.pair)) return;
    BodyContact<D>& listed = out.emplace_back();
    write_contact<D>(world, item, listed);
    if (first == item.pair.a()) return;
    listed.normal = -listed.normal;
    std::swap(listed.point_a, listed.point_b);
    std::swap(listed.piece_a, listed.piece_b);
    std::swap(listed.a, listed.b);
}

// `out` is resized rather than cleared, so that only the threads pass over it.
template <int D>
void list_live_contacts(WorldState<D>& world, std::vector<BodyContact<D>>& out) {
    const PairList<D>& live = world.pairs.live();
    const Split split = world.workers.split(live.pairs.size(), 1024);
    const auto for_each_pair = [&](const Chunk& chunk, auto visit) {
        for (const Pair& pair : std::span(live.pairs).subspan(chunk.begin, chunk.end - chunk.begin))
            if (both_remain(world.bodies, pair)) visit(pair);
    };
    std::array<std::size_t, Workers::max_chunks + 1> starts{};
    world.workers.run(split, [&](const Chunk& chunk) {
        std::size_t count = 0;
        for_each_pair(chunk, [&](const Pair& pair) {
            count += pair.contact_count;
            for (const PairManifold<D>& manifold : live.manifolds_of(pair)) count -= !manifold.touches;
        });
        starts[chunk.index + 1] = count;
    });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    if (starts.back() > out.capacity()) out.clear();
    make_room(out, starts.back());
    out.resize(starts.back());
    world.workers.run(split, [&](const Chunk& chunk) {
        BodyContact<D>* next = out.data() + starts[chunk.index];
        const Pair* last = live.pairs.data() + live.pairs.size() - (live.pairs.empty() ? 0 : 1);
        for_each_pair(chunk, [&](const Pair& pair) {
            prefetch(&world.bodies.generations()[(&pair)[std::min<std::ptrdiff_t>(16, last - &pair)].b()]);
            for (std::uint32_t i = 0; i < pair.contact_count; ++i)
                if (const PairItem<D> item = live.item(pair, i); is_shown(item)) write_contact<D>(world, item, *next++);
        });
    });
}

// No two may tie, since the order of parked pairs depends on the world's past. Contacts that lie in one plane are of
// different materials.
template <int D>
void sort_contacts(std::vector<BodyContact<D>>& contacts) {
    const auto key = [](const BodyContact<D>& c) {
        return std::tuple(c.a, c.b, c.distance, c.normal.x, c.normal.y, c.normal[D - 1], c.piece_a.material,
                          c.piece_b.material);
    };
    std::sort(contacts.begin(), contacts.end(), [&](auto& p, auto& q) { return key(p) < key(q); });
}

}  // namespace detail

template <int D>
Result<> World<D>::inside(Body trigger, std::vector<Body>& out) const {
    const Question<D> question(state_, "inside");
    if (!question.allowed(trigger) ||
        !question.require(layers_of(state_->collider(trigger.index)).sensing != Layers{}, "the body is not a trigger"))
        return question.error();
    out.clear();
    state_->pairs.for_each_of(trigger.index, [&](const PairItem<D>& item) {
        const Pair& pair = item.pair;
        const std::uint32_t other = pair.other(trigger.index);
        if ((pair.inside & (pair.a() == trigger.index ? sense::of_a : sense::of_b)) != 0 &&
            state_->bodies.is_alive(other))
            out.push_back(state_->bodies.handle(other));
    });
    std::sort(out.begin(), out.end());
    out.erase(std::unique(out.begin(), out.end()), out.end());  // a pair is shown for each of its contacts
    return {};
}

template <int D>
std::vector<Body> World<D>::inside(Body trigger) const {
    std::vector<Body> out;
    inside(trigger, out);
    return out;
}

template <int D>
Result<> World<D>::contacts(Body body, std::vector<BodyContact<D>>& out) const {
    const Question<D> question(state_, "contacts");
    if (!question.allowed(body)) return question.error();
    out.clear();
    state_->pairs.for_each_of(body.index,
                              [&](const PairItem<D>& item) { list_contact(*state_, item, body.index, out); });
    sort_contacts(out);
    return {};
}

template <int D>
std::vector<BodyContact<D>> World<D>::contacts(Body body) const {
    std::vector<BodyContact<D>> out;
    contacts(body, out);
    return out;
}

template <int D>
std::vector<BodyContact<D>> World<D>::contacts() const {
    std::vector<BodyContact<D>> out;
    contacts(out);
    return out;
}

template <int D>
Result<> World<D>::contacts(std::vector<BodyContact<D>>& out) const {
    const Question<D> question(state_, "contacts");
    if (!question.allowed()) return question.error();
    list_live_contacts(*state_, out);
    if (!state_->pairs.any_parked()) return {};
    state_->pairs.for_each_parked([&](const PairItem<D>& item) { list_contact(*state_, item, item.pair.a(), out); });
    sort_contacts(out);
    return {};
}

}  // namespace graze
