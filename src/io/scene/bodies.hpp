// Bodies, and changes to them, from JSON.
#pragma once

#include "io/scene/named_files.hpp"
#include "io/scene/script.hpp"

namespace graze::io {

/// What a body's keys may refer to.
struct BodyContext {
    Files& files;
    const std::vector<std::string>& layers;
};

float read_bounce(const Json& json);
Layer read_layer(const Json& json, const std::vector<std::string>& layers);

/// Everything but `name` and `at`.
template <int D>
BodyDef<D> read_body(const Json& json, const BodyContext& context);

/// One member of a `set`, and what it does.
template <int D>
struct Setting {
    const Json* source;
    typename Cue<D>::Set::Change change;
};

/// The members of a `set`, in an order of their own: that of an object's keys means nothing.
template <int D>
std::vector<Setting<D>> read_settings(const Json& json, const BodyContext& context);

}  // namespace graze::io
