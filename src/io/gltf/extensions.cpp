#include "io/gltf/extensions.hpp"

#include "io/text/values.hpp"

namespace graze::io::gltf {
namespace {

bool holds_any(std::string_view name, Names parts) {
    return std::any_of(parts.begin(), parts.end(), [&](std::string_view part) { return name.find(part) != name.npos; });
}

bool is_read(std::string_view name) {
    constexpr std::string_view names[] = {"KHR_mesh_quantization",
                                          "KHR_draco_mesh_compression",
                                          "EXT_meshopt_compression",
                                          "KHR_meshopt_compression",
                                          "EXT_mesh_gpu_instancing",
                                          "KHR_implicit_shapes",
                                          "KHR_physics_rigid_bodies",
                                          "KHR_collision_shapes",
                                          "OMI_physics_body",
                                          "OMI_physics_shape",
                                          "OMI_collider"};
    return std::count(std::begin(names), std::end(names), name) > 0;
}

/// It is about how things look, sound or are described.
bool is_immaterial(std::string_view name) {
    return holds_any(name, {"_material", "_texture_", "_lights_", "_audio", "_xmp", "_techniques_", "_environment_",
                            "_animation_pointer", "KHR_node_", "KHR_interactivity", "GODOT_single_root"});
}

/// It adds behaviour to bodies whose shapes are read.
bool is_behaviour(std::string_view name) {
    return holds_any(name, {"OMI_physics_joint", "OMI_physics_gravity", "OMI_vehicle_", "OMI_seat", "OMI_spawn_point",
                            "OMI_link", "OMI_personality"});
}

}  // namespace

void check_extensions(const Json& root, ImportedModel& model) {
    for (const Json& name : optional_list(root, "extensionsRequired"))
        if (!is_read(name.string()) && !is_immaterial(name.text) && !is_behaviour(name.text))
            name.fail("the file needs the extension " + quote(name.text) + ", which is not read: export it without");
    for (const Json& name : optional_list(root, "extensionsUsed")) {
        if (is_read(name.string()) || is_immaterial(name.text)) continue;
        model.left_out.push_back("the extension " + quote(name.text));
        model.has_unread_colliders |=
            !is_behaviour(name.text) && holds_any(name.text, {"physics", "rigid_bod", "colli"});
    }
}

}  // namespace graze::io::gltf
