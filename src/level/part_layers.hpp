#pragma once

#include "graze/geometry.hpp"
#include "graze/level.hpp"

namespace graze::detail {

// Gives the parts of `shape`, which is a copy of the body's, the layers that `layer_named` finds for their names.
template <int D, class LayerNamed>
Result<> give_part_layers(const LevelBody<D>& body, Shape<D>& shape, const LayerNamed& layer_named) {
    std::vector<CompoundPart<D>> parts;
    if (!body.part_layers.empty()) static_cast<void>(parts_of(shape, parts));
    for (const auto& [part, name] : body.part_layers) {
        if (part >= parts.size()) return Error{"part_layers: the shape has no such part"};
        const Layer layer = layer_named(name);
        if (!layer) return Error{"part_layers: the world has no room for another layer"};
        if (const Result<> given = set_part_role(shape, part, {layer, parts[part].role.trigger}); !given) return given;
    }
    return {};
}

// Null if a world with room for them would take the body's layers of parts.
template <int D>
const char* fault_of_part_layers(const LevelBody<D>& body) {
    std::vector<std::string_view> names;
    Shape<D> shape = body.def.shape;
    return give_part_layers(body, shape,
                            [&](std::string_view name) {
                                std::size_t index = 0;
                                while (index < names.size() && names[index] != name) ++index;
                                if (index == names.size()) names.push_back(name);
                                return Layer{static_cast<std::uint8_t>(index)};
                            })
        .error();
}

}  // namespace graze::detail
