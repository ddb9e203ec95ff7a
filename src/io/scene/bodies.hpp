// Bodies, and changes to them, from JSON.
#pragma once

#include "io/scene/script.hpp"
#include "io/scene/shapes.hpp"

namespace graze::io {

float read_bounce(const Json& json);

/// Everything but `name` and `at`.
template <int D>
BodyDef<D> read_body(const Json& json, const SceneContext& context);

/// One member of a `set`, and what it does.
template <int D>
struct Setting {
    const Json* source;
    typename Cue<D>::Set::Change change;
};

/// The members of a `set`, in an order of their own: that of an object's keys means nothing.
template <int D>
std::vector<Setting<D>> read_settings(const Json& json, const SceneContext& context);

}  // namespace graze::io
