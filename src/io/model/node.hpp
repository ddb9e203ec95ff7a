#pragma once

#include "io/import/collider_names.hpp"
#include "io/import/imported.hpp"

namespace graze::io {

/// What is known of a node of an ImportedModel while it is made into a level.
struct ModelNode {
    ColliderName name;
    Traits traits;                     ///< With those of the nodes above it.
    std::uint32_t object = no_object;  ///< Its own, or for a made-up node its parent's.
    std::vector<std::uint32_t> stand_ins{};
    bool has_owner = false;  ///< It stands in for another.
};

}  // namespace graze::io
