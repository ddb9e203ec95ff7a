// Shapes from JSON.
#pragma once

#include "io/scene/named_files.hpp"
#include "io/text/values.hpp"

namespace graze::io {

/// What the keys of a body or a shape may refer to.
struct SceneContext {
    Files& files;
    const std::vector<std::string>& layers;
};

Layer read_layer(const Json& json, const std::vector<std::string>& layers);

/// The `layer` and the `trigger` of an object.
PartRole read_role(const Json& json, const SceneContext& context);

/// Never returns an invalid shape.
template <int D>
Shape<D> read_shape(const Json& json, const SceneContext& context);

/// An object with a `shape`, and optionally a `position` and a `rotation`.
template <int D>
Placed<D> read_placed(const Json& json, const SceneContext& context);

/// The same, with perhaps a role: then the shape is a compound of that one part.
template <int D>
Placed<D> read_part(const Json& json, const SceneContext& context);

/// The `translation` and the `turn` of an object.
template <int D>
Move<D> read_move(const Json& json) {
    Move<D> move;
    read_optional(json, "translation", move.translation, read_vector<D>);
    read_optional(json, "turn", move.turn, read_turn<D>);
    return move;
}

}  // namespace graze::io
