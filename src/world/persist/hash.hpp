// The world's hash. It sums the hashes of bodies and of pairs, so those that rest need not be looked at again.
#pragma once

#include "world/characters/character.hpp"

namespace graze::detail {

template <int D>
class WorldHasher {
public:
    std::uint64_t hash(Store<D>& store, const Characters<D>& characters);

    // Whether it trusts a hash that is no longer right, as a fault; or null.
    const char* find_fault(const Bodies<D>& bodies) const;

private:
    std::uint64_t hash_of_bodies(Bodies<D>& bodies);

    Array<std::uint64_t> resting_;  // of each slot as of the last hash; 0 for a mover
    std::uint64_t resting_sum_ = 0;
};

}  // namespace graze::detail
