// A model file as plain data, whichever reader it came from.
#pragma once

#include <string>
#include <vector>

#include "graze/io/model.hpp"
#include "io/level/draft.hpp"

namespace graze::io {

/// Places in ImportedModel::meshes.
using Meshes = std::vector<std::uint32_t>;

/// The physics that a file declares for a node, in the node's own space.
namespace declared {

struct Surface {
    float friction, bounce;
    bool operator==(const Surface&) const = default;
};

struct Collider {
    Placed3 placed{};  ///< If it has no meshes.

    Meshes meshes{};
    bool is_hull = false, is_trigger = false;
    std::optional<Surface> surface{};
    std::string layer{};               ///< The one that stands for its collision filter.
    std::uint32_t holder = no_object;  ///< The node of the compound trigger that it is a part of.
};

/// It makes one body of the colliders at and below its node.
struct Movement {
    Motion motion = Motion::dynamic;
    std::optional<float> mass{};
    std::optional<Vec3> center_of_mass{};
    std::optional<Vec3> inertia{};  ///< 0 about an axis round which nothing can turn it.
    Vec3 velocity{}, angular_velocity{};
    float gravity_scale = 1;
};

}  // namespace declared

struct ImportedModel {
    /// The triangles of one material.
    struct Mesh {
        std::vector<Vec3> vertices;
        std::vector<Triangle> triangles;
        std::uint32_t material = 0;
    };
    struct Node {
        std::string name{};
        std::uint32_t parent = no_object;  ///< It comes earlier.
        Affine<3> to_model = Affine<3>::identity();
        Meshes meshes{};  ///< Each has triangles.
        Properties properties{};
        std::string mesh_name{}, group_name{};  ///< Its other names, in glTF and in OBJ.
        bool is_made_up = false;                ///< By the importer, to hold other nodes or a pivot.
        std::vector<declared::Collider> colliders{};
        std::optional<declared::Movement> movement{};
    };

    std::vector<Mesh> meshes;
    std::vector<Node> nodes;
    std::vector<std::string> material_names;
    Properties properties;
    Vec3 up{0, 1, 0};
    float unit = 1;
    std::vector<LayerPair> ignored_layers;
    std::vector<std::string> left_out;
    bool has_unread_colliders = false;
};

}  // namespace graze::io
