#pragma once

#include <map>

#include "base/memory.hpp"

namespace graze::detail {

template <class Key, class Value>
using Map = std::map<Key, Value, std::less<>, Charged<std::pair<const Key, Value>>>;

}  // namespace graze::detail
