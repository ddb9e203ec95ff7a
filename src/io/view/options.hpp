#pragma once

#include "graze/io/view.hpp"

namespace graze::io::view {

// Throws an InputError for the first option that is out of range, or does not go with another.
template <int D>
void check_options(const ViewOptions<D>& options);

}  // namespace graze::io::view
