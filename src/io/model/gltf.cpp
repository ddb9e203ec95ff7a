#include "io/model/gltf.hpp"

#include <fmt/core.h>

#include "io/level/json_properties.hpp"
#include "io/text/values.hpp"

namespace graze::io {
namespace {

/// In a binary file of version 2 it is the first chunk, and in one of version 1 it lies at the same place.
std::string_view json_of(std::string_view bytes) {
    constexpr std::size_t length_at = 12, json_at = 20;
    if (!bytes.starts_with("glTF") || bytes.size() < json_at) return bytes;
    std::size_t length = 0;
    for (std::size_t i = 4; i-- > 0;) length = length << 8 | static_cast<unsigned char>(bytes[length_at + i]);
    return bytes.substr(json_at, length);
}

class NodeReader {
public:
    NodeReader(std::span<const Json> nodes, Budget& budget) : nodes_(nodes), budget_(budget) {}

    /// Takes the nodes that a list gives by index, and all below them.
    void read(std::span<const Json> list, std::size_t depth) {
        for (const Json& item : list) {
            const auto index = item.count<std::uint32_t>();
            if (index >= nodes_.size()) item.fail(fmt::format("there is no node {}", index));
            if (depth > max_json_depth)
                item.fail(fmt::format("nodes are nested more than {} deep, or hold themselves", max_json_depth));
            const Json *name = nodes_[index].find("name"), *extras = nodes_[index].find("extras");
            budget_.spend(Budget::per_object + (name ? name->text.size() : 0));
            Properties properties;
            if (extras && extras->kind == Json::Kind::object) add_property(properties, "", *extras, budget_);
            settle(properties);
            found.emplace_back(name ? name->text : "", std::move(properties));
            read(optional_list(nodes_[index], "children"), depth + 1);
        }
    }

    GltfExtras found;

private:
    std::span<const Json> nodes_;
    Budget& budget_;
};

/// Assimp passes over these, and the level would be wrong with no word of it.
void refuse_unread_extensions(const Json& root) {
    for (const std::string_view list : {"extensionsRequired", "extensionsUsed"})
        for (const Json& extension : optional_list(root, list)) {
            const std::string& name = extension.text;
            const bool packs = name == "KHR_mesh_quantization" || name.ends_with("_meshopt_compression");
            const bool has_fallback = list == "extensionsUsed" && name != "KHR_mesh_quantization";
            if (name == "EXT_mesh_gpu_instancing" || (packs && !has_fallback))
                extension.fail("the extension " + name + " is not read: export the model without it");
        }
}

}  // namespace

GltfExtras check_gltf(std::string_view bytes, std::string_view name, Budget& budget) {
    return Document(std::string(json_of(bytes)), name).read([&](const Json& root) -> GltfExtras {
        const Json* nodes = root.find("nodes");
        if (!nodes || nodes->kind != Json::Kind::array) return {};  // version 1 has them by name
        refuse_unread_extensions(root);
        for (const Json& accessor : optional_list(root, "accessors"))
            if (const Json* count = accessor.find("count")) budget.spend(count->count<std::uint32_t>(), 4);

        const auto scenes = optional_list(root, "scenes");
        const std::size_t chosen = root.find("scene") ? root.at("scene").count<std::uint32_t>() : 0;
        NodeReader reader(nodes->array(), budget);
        if (chosen < scenes.size()) reader.read(optional_list(scenes[chosen], "nodes"), 1);
        return std::move(reader.found);
    });
}

void give_extras(const GltfExtras& extras, ImportedModel& model) {
    // Assimp keeps the order, and puts a root of its own above several.
    if (extras.size() != model.nodes.size() && extras.size() + 1 != model.nodes.size()) return;
    const std::size_t first = model.nodes.size() - extras.size();
    for (std::size_t i = 0; i < model.nodes.size(); ++i) {
        model.nodes[i].is_made_up = i < first && model.nodes[i].meshes.empty();
        if (i < first) continue;
        if (!extras[i - first].first.empty()) model.nodes[i].name = extras[i - first].first;
        model.nodes[i].properties = extras[i - first].second;
    }
}

}  // namespace graze::io
