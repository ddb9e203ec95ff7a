// Where the nodes of a glTF file are, and their triangles, in the pose in which it was saved.
#pragma once

#include "io/gltf/accessors.hpp"
#include "io/import/imported.hpp"

namespace graze::io::gltf {

/// From the node's space to its parent's.
Affine<3> transform_of(const Json& node);

/// Refuses a node that is too far below the root.
void check_depth(const Json& index, std::size_t depth);

/// Adds meshes to the model as they are asked for.
class MeshReader {
public:
    MeshReader(const Json& root, Accessors& accessors, Budget& budget, ImportedModel& model)
        : root_(root), accessors_(accessors), budget_(budget), model_(model) {}

    /// One for each primitive, that has triangles, of the mesh that `index` names.
    Meshes mesh(const Json& index);
    /// Those of the node, morphed by its weights. If it has a skin they are in the model's space, and not its own.
    Meshes meshes_of(const Json& node);
    /// Those of a node and of all below it, in the node's space.
    Meshes meshes_under(const Json& index, const Affine<3>& placement = Affine<3>::identity(), std::size_t depth = 1);
    /// Where the copies of the node's mesh are, in its space.
    std::vector<Affine<3>> instances_of(const Json& node);

private:
    using Joints = std::vector<Affine<3>>;

    Meshes read(const Json& mesh, const Json* weights, const Joints* joints);
    ImportedModel::Mesh read_primitive(const Json& primitive, const Json* weights, const Joints* joints);
    Joints joints_of(const Json& skin);
    Affine<3> to_model(const Json& index);
    std::uint32_t add(ImportedModel::Mesh mesh);

    const Json& root_;
    Accessors& accessors_;
    Budget& budget_;
    ImportedModel& model_;
    std::map<const Json*, Meshes> known_;
    std::map<const Json*, const Json*> parents_;  ///< By node.
};

}  // namespace graze::io::gltf
