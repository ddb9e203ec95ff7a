// The world's hash. It sums the hashes of bodies and of pairs, so those that rest need not be looked at again.
#include "base/hash.hpp"

#include "base/numbers.hpp"
#include "world/checks.hpp"
#include "world/fields.hpp"
#include "world/instantiate.hpp"
#include "world/snapshot.hpp"

namespace graze {

using namespace detail;

namespace {

// Takes two floats at a time, which halves the chain of multiplications.
class FieldHasher {
public:
    template <class... T>
    GRAZE_INLINE void operator()(const T&... values) {
        const auto add = [&](auto number) { add_number(number); };
        (for_each_number(values, add), ...);
    }
    std::uint64_t value() {
        hasher_.add(half_);
        return hasher_.value();
    }

private:
    template <class T>
    GRAZE_INLINE void add_number(T number) {
        if constexpr (sizeof(T) == 8) {
            hasher_.add(std::bit_cast<std::uint64_t>(number));
        } else if constexpr (sizeof(T) != 4) {
            add_number(static_cast<std::uint32_t>(number));
        } else {
            half_ = half_ << 32 | std::bit_cast<std::uint32_t>(number);
            if (std::exchange(is_half_full_, !is_half_full_)) hasher_.add(std::exchange(half_, 0));
        }
    }

    Hasher hasher_;
    std::uint64_t half_ = 0;
    bool is_half_full_ = false;
};

// User data and names are left out, as they may rightly differ between machines.
template <int D>
std::uint64_t hash_of_body(const WorldState<D>& world, std::uint32_t body) {
    FieldHasher hasher;
    hasher(body, world.bodies.generations[body]);
    if (!world.bodies.is_alive(body)) return hasher.value();
    const Collider<D>& collider = world.collider(body);
    const auto flags =
        static_cast<std::uint8_t>(collider.trigger * stored_flag::trigger | collider.one_way * stored_flag::one_way |
                                  collider.vetoes * stored_flag::vetoes);
    hasher(hash_of(collider.shape), collider.position, collider.rotation, collider.layer, collider.motion, collider.set,
           flags);
    dynamics_fields(world.bodies.dynamics[body], hasher);
    return hasher.value();
}

template <int D>
std::uint64_t hash_of_bodies(WorldState<D>& world) {
    RestingHashes& resting = world.bodies.resting_hashes;
    const std::size_t slots = world.bodies.slots();
    for (std::size_t gone = slots; gone < resting.each.size(); ++gone) resting.sum -= resting.each[gone];
    resting.each.resize(slots);
    resting.journal.catch_up(slots, [&](std::uint32_t body) {
        const std::uint64_t hash = world.collider(body).set == Set::moving ? 0 : hash_of_body(world, body);
        resting.sum += hash - std::exchange(resting.each[body], hash);
    });
    std::uint64_t sum = resting.sum;
    for (const std::uint32_t body : world.movers)
        if (world.collider(body).set == Set::moving) sum += hash_of_body(world, body);
    return sum;
}

template <int D>
void add_character(FieldHasher& hasher, const Character<D>& character) {
    character_fields(character, hasher);
    hasher(character.trail);
    for (const PendingHit<D>& pending : character.pending_hits) pending_hit_fields(pending, hasher);
}

}  // namespace

template <int D>
std::uint64_t detail::hash_of(const Pair& pair, const PairContact<D>* contact) {
    FieldHasher hasher;
    hasher(pair.key);
    pair_fields(pair, hasher);
    if (contact) contact_fields(*contact, hasher);
    return hasher.value();
}

template <int D>
std::uint64_t World<D>::hash() const {
    const Question<D> question(state_, "hash");
    if (!question.allowed()) return 0;
    WorldState<D>& world = *state_;
    const std::lock_guard lock(world.catching_up);
    std::uint64_t pairs = world.pairs.hash_of_parked();
    world.pairs.for_each_live(
        [&](const Pair& pair, const PairContact<D>* contact) { pairs += hash_of(pair, contact); });

    FieldHasher hasher;
    hasher(world.def.gravity, world.def.sleep, world.up, world.unit, world.impact_speed, world.rules.matrix,
           world.rules.ignored_pairs, hash_of_bodies(world), pairs);
    for (const Character<D>& character : world.characters.all) add_character(hasher, character);
    for (const Target<D>& target : world.targets) target_fields(target, hasher);
    return hasher.value();
}

template std::uint64_t detail::hash_of(const Pair&, const PairContact<2>*);
template std::uint64_t detail::hash_of(const Pair&, const PairContact<3>*);

GRAZE_INSTANTIATE_WORLD

}  // namespace graze
