// The relation of balls and unrotated boxes, exact on their 32-bit inputs.
#pragma once

#include <optional>

#include "graze/classic.hpp"
#include "graze/shape.hpp"

namespace graze::detail {

template <int D>
Relation exact_relation(const Ball<D>& a, const Ball<D>& b);

// Empty unless each of the two is a ball or an unrotated box. Both must be valid.
template <int D>
std::optional<Relation> exact_relation(const Placed<D>& a, const Placed<D>& b);

}  // namespace graze::detail
