// The colliders of KHR_physics_rigid_bodies and OMI_physics_body, which differ in little but their defaults.
#pragma once

#include <set>

#include "io/gltf/meshes.hpp"

namespace graze::io::gltf {

class PhysicsReader {
public:
    PhysicsReader(const Json& root, MeshReader& meshes, Budget& budget, ImportedModel& model)
        : root_(root), meshes_(meshes), budget_(budget), model_(model) {}

    /// Gives the model's last node the colliders and the movement of `json`. Parents must come first.
    void read(const Json& json);
    /// Says which layers ignore each other, and what was left out.
    void finish();

private:
    struct Filter {
        std::string layer;
        std::set<std::string> systems, listed;
        bool lists_what_it_meets;

        bool accepts(const Filter& other) const;
    };
    /// The compound trigger that a node is a part of.
    struct Holder {
        std::uint32_t node = no_object;
        std::string layer{};
    };

    void read_body(const Json& json, const Json& body);
    void read_trigger(const Json& json, const Json& trigger, const Json& resources);
    void read_early_omi(const Json& json, const Json& body);
    bool read_geometry(const Json& json, declared::Collider& collider);
    void read_shape(const Json& shape, bool is_omi, declared::Collider& collider);
    declared::Surface read_surface(const Json& material);
    declared::Movement read_movement(const Json& motion, bool is_omi);
    std::string layer_of(const Json& collider, const Json& resources);
    void leave_out(const std::string& what);

    const Json& root_;
    MeshReader& meshes_;
    Budget& budget_;
    ImportedModel& model_;
    std::map<const Json*, Holder> holders_;  ///< By node.
    std::vector<Filter> filters_;
    std::map<std::string, std::vector<std::string>> left_out_;  ///< The nodes of each.
};

}  // namespace graze::io::gltf
