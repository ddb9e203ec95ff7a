// A Chaos whose world is validated after every round of edits and every step.
#pragma once

#include "chaos.hpp"
#include "support/validate.hpp"

namespace graze::test {

template <int D>
struct ValidatedChaos : Chaos<D> {
    ValidatedChaos(std::uint64_t seed, int bodies) : Chaos<D>(seed, bodies) { this->inspect = validate<D>; }
};

}  // namespace graze::test
