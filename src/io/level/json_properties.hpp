#pragma once

#include <functional>

#include "io/level/draft.hpp"
#include "io/text/json.hpp"

namespace graze::io {

/// Says what an object stands for in the format being read, or null if it is only its members. It may instead set
/// `value`, and return the object itself.
using Unwrap = std::function<const Json*(const Json& object, Property::Value& value)>;

/// Adds any JSON value to `properties` under `name`, a list as "name[0]" and so on, and an object as "name.key".
void add_property(Properties& properties, const std::string& name, const Json& json, Budget& budget,
                  const Unwrap& unwrap = {});

}  // namespace graze::io
