#include "world/persist/hash.hpp"

#include "world/persist/character_fields.hpp"
#include "world/store/field_hasher.hpp"

namespace graze::detail {

namespace {

template <int D>
std::uint64_t hash_if_resting(const Bodies<D>& bodies, std::uint32_t body) {
    return bodies.collider(body).set == Set::moving ? 0 : hash_of(body, bodies.view(body));
}

}  // namespace

template <int D>
std::uint64_t WorldHasher<D>::hash_of_bodies(Bodies<D>& bodies) {
    for (std::size_t gone = bodies.slots(); gone < resting_.size(); ++gone) resting_sum_ -= resting_[gone];
    resting_.resize(bodies.slots());
    bodies.catch_up(Follower::hash, [&](std::uint32_t body) {
        const std::uint64_t hash = hash_if_resting(bodies, body);
        resting_sum_ += hash - std::exchange(resting_[body], hash);
    });
    std::uint64_t sum = resting_sum_;
    for (const std::uint32_t body : bodies.movers())
        if (bodies.collider(body).set == Set::moving) sum += hash_of(body, bodies.view(body));
    return sum;
}

template <int D>
std::uint64_t WorldHasher<D>::hash(Store<D>& store, const Characters<D>& characters) {
    std::uint64_t pairs = store.pairs.hash_of_parked();
    store.pairs.for_each_live([&](const PairItem<D>& item) { pairs += hash_of(item); });

    const Settings<D>& settings = store.settings;
    FieldHasher hasher;
    hasher(settings.gravity, settings.sleep, settings.up, settings.unit, settings.impact_speed, store.layers.matrix());
    store.bodies.ignored_pairs().for_each([&](PairKey key) { hasher(key); });
    hasher(hash_of_bodies(store.bodies), pairs);
    hasher(settings.friction_rule, settings.bounce_rule);
    for (const Materials::Entry& entry : settings.materials.all()) material_fields(entry, hasher);
    for (const Character<D>& character : characters.all()) {
        character_fields(character, hasher);
        hasher(character.trail);
        for (const PendingHit<D>& pending : character.pending_hits) pending_hit_fields(pending, hasher);
    }
    for (const Target<D>& target : store.bodies.targets()) target_fields(target, hasher);
    for (const PartTarget<D>& target : store.bodies.part_targets()) part_target_fields(target, hasher);
    return hasher.value();
}

template <int D>
const char* WorldHasher<D>::find_fault(const Bodies<D>& bodies) const {
    for (std::uint32_t body = 0; body < bodies.slots(); ++body)
        if (!bodies.will_show(Follower::hash, body) && resting_[body] != hash_if_resting(bodies, body))
            return "a body has changed, and the journal of the hash does not know";
    return nullptr;
}

template class WorldHasher<2>;
template class WorldHasher<3>;

}  // namespace graze::detail
