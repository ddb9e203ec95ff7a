// What became of each layer of a level, for people.
#pragma once

#include "graze/level.hpp"

namespace graze::cli {

/// A line for each ruling and for each thing that was left out, under headings; no text if there are none.
std::string describe_rulings(const std::vector<LevelRuling>& rulings, const std::vector<std::string>& left_out,
                             bool all);

bool has_undecided(const std::vector<LevelRuling>& rulings);

}  // namespace graze::cli
