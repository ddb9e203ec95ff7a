// World's members that list what touches what.
#include <tuple>

#include "world/checks.hpp"

namespace graze {

using namespace detail;

namespace {

template <int D>
void catch_up_links(WorldState<D>& world) {
    if (world.pairs_are_linked.load(std::memory_order_acquire)) return;
    const std::lock_guard lock(world.catching_up);
    if (!world.pairs_are_linked.load(std::memory_order_relaxed)) world.pairs.link();
    world.pairs_are_linked.store(true, std::memory_order_release);
}

template <int D>
GRAZE_INLINE void list_contact(const WorldState<D>& world, const Pair& pair, const PairContact<D>* contact,
                               std::uint32_t first, std::vector<BodyContact<D>>& out) {
    if (!contact || !world.bodies.is_alive(pair.a()) || !world.bodies.is_alive(pair.b())) return;
    const Vec<D> on_a = narrow(contact->point_a);
    const Vec<D> on_b = narrow(contact->point_a + widen(contact->normal) * widen(contact->distance));
    const Body a = world.bodies.handle(pair.a()), b = world.bodies.handle(pair.b());
    if (first == pair.a())
        out.push_back({{contact->distance, contact->normal, on_a, on_b, contact->piece_a, contact->piece_b}, a, b});
    else
        out.push_back({{contact->distance, -contact->normal, on_b, on_a, contact->piece_b, contact->piece_a}, b, a});
}

template <int D>
void sort_contacts(std::vector<BodyContact<D>>& contacts) {
    const auto key = [](const BodyContact<D>& c) {
        return std::tuple(c.a, c.b, c.distance, c.normal.x, c.normal.y, c.normal[D - 1]);
    };
    std::sort(contacts.begin(), contacts.end(), [&](auto& p, auto& q) { return key(p) < key(q); });
}

}  // namespace

template <int D>
Result<> World<D>::inside(Body trigger, std::vector<Body>& out) const {
    const Question<D> question(state_, "inside");
    if (!question.allowed(trigger) ||
        !question.require(state_->collider(trigger.index).trigger, "the body is not a trigger"))
        return question.error();
    catch_up_links(*state_);
    out.clear();
    state_->pairs.for_each_of(trigger.index, [&](const Pair& pair, const PairContact<D>*) {
        const PairKind own = pair.a() == trigger.index ? PairKind::a_trigger : PairKind::b_trigger;
        const std::uint32_t other = pair.other(trigger.index);
        if ((pair.kind == own || pair.kind == PairKind::both_triggers) && state_->bodies.is_alive(other))
            out.push_back(state_->bodies.handle(other));
    });
    std::sort(out.begin(), out.end());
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
    catch_up_links(*state_);
    out.clear();
    state_->pairs.for_each_of(body.index, [&](const Pair& pair, const PairContact<D>* contact) {
        list_contact(*state_, pair, contact, body.index, out);
    });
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
void World<D>::contacts(std::vector<BodyContact<D>>& out) const {
    const Question<D> question(state_, "contacts");
    if (!question.allowed()) return;
    out.clear();
    const PairStore<D>& pairs = state_->pairs;
    const auto list = [&](const Pair& pair, const PairContact<D>* contact) {
        list_contact(*state_, pair, contact, pair.a(), out);
    };
    pairs.for_each_live(list);
    if (!pairs.any_parked()) return;
    pairs.for_each_parked(list);
    sort_contacts(out);
}

template class World<2>;
template class World<3>;

}  // namespace graze
