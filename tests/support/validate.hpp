// Fails the test if a world has broken one of its invariants.
#pragma once

#include <gtest/gtest.h>

#include "graze/world.hpp"
#include "world/api/validator.hpp"

namespace graze::test {

template <int D>
void validate(const World<D>& world) {
    ASSERT_STREQ(detail::find_fault(world), nullptr) << "after step " << world.step_count();
}

}  // namespace graze::test
