// Shapes from JSON.
#pragma once

#include "io/scene/named_files.hpp"

namespace graze::io {

/// Never returns an invalid shape.
template <int D>
Shape<D> read_shape(const Json& json, Files& files);

/// An object with a `shape`, and optionally a `position` and a `rotation`.
template <int D>
Placed<D> read_placed(const Json& json, Files& files);

}  // namespace graze::io
