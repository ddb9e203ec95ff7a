// What a model says of its meshes. All are solid, unless it names some as its colliders.
#pragma once

#include "io/model/node.hpp"

namespace graze::io {

class ModelSolidity {
public:
    ModelSolidity(const ImportedModel& model, const std::vector<ModelNode>& nodes, bool has_own_colliders,
                  Rules& rules);

    /// `traits`, which are those of some of a node's meshes, with a role and its reason.
    Traits decided(std::uint32_t node, Traits traits) const;

private:
    /// How far a node's name, or that of one above it, goes towards calling it a collider.
    enum class Naming : std::uint8_t { none, of_one_thing, of_the_level };

    const std::vector<ModelNode>& nodes_;
    Rules& rules_;
    std::vector<Naming> namings_;
    bool is_for_godot_ = false;
    Role unmarked_role_ = Role::solid;
    const char* unmarked_reason_ = "the model names no colliders";
};

}  // namespace graze::io
