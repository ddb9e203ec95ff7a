#pragma once

#include <string>

namespace graze::fuzz {

/// Changes a number, a quoted word or a line, which mostly leaves JSON and XML well formed. Changes to single bytes
/// seldom get past the parser to the code behind it. False if the input has nothing of the sort.
bool mutate_text(std::string& input, unsigned seed);

}  // namespace graze::fuzz
