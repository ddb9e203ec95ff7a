// "Did you mean ...?"
#pragma once

#include <string>
#include <string_view>

#include "graze/shape.hpp"

namespace graze::io {

using Names = List<std::string_view>;

/// Says that `name` is no known `kind` of thing, and which of `known` is spelled most like it.
std::string unknown_name(std::string_view kind, std::string_view name, Names known);

/// Whether `typed` is only a slip of the finger away from `meant`.
bool is_slip_for(std::string_view typed, std::string_view meant);

/// `text` in quotes, escaped and cut to a length that suits a message.
std::string quote(std::string_view text);

}  // namespace graze::io
