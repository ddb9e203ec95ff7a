#include "world/store/store.hpp"

namespace graze::detail {

template <int D>
const char* Store<D>::find_fault_in_pairs() const {
    if (const char* fault = pairs.find_fault()) return fault;

    // The next step makes the pairs of these live.
    Array<bool> is_stirred(bodies.slots());
    for (const auto& list : {bodies.woken(), bodies.edited()})
        for (const std::uint32_t body : list) is_stirred[body] = true;
    const auto rests = [&](std::uint32_t body) { return bodies.collider(body).set != Set::moving || is_stirred[body]; };

    const char* fault = nullptr;
    const auto check = [&](const PairItem<D>& item) {
        const auto& [pair, contact, manifold] = item;
        if (pair.a() >= pair.b() || pair.b() >= bodies.slots())
            fault = "a pair is of no body";
        else if (!view().suits_its_bodies(pair))
            fault = "a pair does not suit its bodies";
        else if (contact && !is_unit(widen(contact->normal)))
            fault = "a contact's normal is not of unit length";
        else if (manifold && (manifold->count < 1 || manifold->count > most_points<D> ||
                              *std::min_element(manifold->loads.begin(), manifold->loads.end()) < 0))
            fault = "a contact's points or loads are out of range";
    };
    pairs.for_each_live(check);
    pairs.for_each_parked([&](const PairItem<D>& item) {
        check(item);
        if (!fault && !(rests(item.pair.a()) && rests(item.pair.b()))) fault = "a resting pair does not rest";
    });
    return fault;
}

template struct Store<2>;
template struct Store<3>;

}  // namespace graze::detail
