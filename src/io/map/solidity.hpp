#pragma once

#include "io/map/plan.hpp"

namespace graze::io {

/// Gives a role and its reason to every part that no selector has ruled on, and notes them all in the rulings.
void decide_solids(Plan& plan);

}  // namespace graze::io
