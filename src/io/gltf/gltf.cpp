#include "io/gltf/gltf.hpp"

#include <fmt/core.h>

#include "io/gltf/extensions.hpp"
#include "io/gltf/physics.hpp"
#include "io/level/json_properties.hpp"
#include "io/text/sources.hpp"

namespace graze::io::gltf {
namespace {

/// The next chunk of a .glb file, which has its length and its type before it.
std::string_view take_chunk(std::string_view& rest, std::string_view name) {
    constexpr std::size_t header = 8;
    if (rest.size() < header || word_at(rest, 0) > rest.size() - header)
        throw InputError(fmt::format("{}: the file is cut short", name));
    const std::string_view chunk = rest.substr(header, word_at(rest, 0));
    rest.remove_prefix(header + chunk.size());
    return chunk;
}

class SceneReader {
public:
    SceneReader(const Json& root, Accessors& accessors, Budget& budget)
        : root_(root),
          budget_(budget),
          meshes_(root, accessors, budget, model_),
          physics_(root, meshes_, budget, model_) {}

    ImportedModel read() {
        check_extensions(root_, model_);
        for (const Json& name : optional_list(root_, "extensionsUsed"))
            is_quantised_ |= name.text == "KHR_mesh_quantization";
        for (const Json& material : optional_list(root_, "materials"))
            model_.material_names.push_back(name_of(material));
        model_.material_names.emplace_back();  // for what has none

        const auto scenes = optional_list(root_, "scenes");
        if (scenes.empty()) {
            read_all_roots();
        } else {
            const Json& scene = root_.find("scene") ? item_of(root_, "scenes", root_.at("scene")) : scenes[0];
            model_.properties = extras_of(scene);
            read_nodes(optional_list(scene, "nodes"), no_object, Affine<3>::identity(), 1);
        }
        physics_.finish();
        return std::move(model_);
    }

private:
    void read_all_roots() {
        std::set<const Json*> children;
        for (const Json& node : optional_list(root_, "nodes"))
            for (const Json& child : optional_list(node, "children")) children.insert(&item_of(root_, "nodes", child));
        for (const Json& node : optional_list(root_, "nodes"))
            if (!children.contains(&node)) read_node(node, no_object, Affine<3>::identity(), 1);
    }

    void read_nodes(std::span<const Json> indices, std::uint32_t parent, const Affine<3>& outer, std::size_t depth) {
        for (const Json& index : indices) {
            check_depth(index, depth);
            read_node(item_of(root_, "nodes", index), parent, outer, depth);
        }
    }

    void read_node(const Json& json, std::uint32_t parent, const Affine<3>& outer, std::size_t depth) {
        ImportedModel::Node node{.name = name_of(json), .parent = parent, .meshes = meshes_.meshes_of(json)};
        // Quantising moves a mesh to a nameless child, whose transform undoes that.
        if (node.name.empty() && is_quantised_ && json.find("mesh") && parent != no_object)
            node.name = model_.nodes[parent].name;
        if (node.name.empty()) node.name = fmt::format("nodes[{}]", &json - root_.at("nodes").children.data());
        node.properties = extras_of(json);
        if (const Json* index = json.find("mesh")) {
            const Json& mesh = item_of(root_, "meshes", *index);
            node.mesh_name = name_of(mesh);
            node.properties = merged(extras_of(mesh), node.properties);
        }
        const Affine<3> to_model = outer.to_world(transform_of(json));
        const auto first = static_cast<std::uint32_t>(model_.nodes.size());
        for (const Affine<3>& instance : meshes_.instances_of(json)) {
            budget_.spend(Budget::per_object + node.name.size() + node.mesh_name.size() + 4 * node.meshes.size());
            budget_.spend(node.properties);
            // Only its joints move a skinned mesh.
            node.to_model = json.find("skin") && json.find("mesh") ? instance : to_model.to_world(instance);
            model_.nodes.push_back(node);
            physics_.read(json);
        }
        read_nodes(optional_list(json, "children"), first, to_model, depth + 1);
    }

    Properties extras_of(const Json& holder) {
        Properties properties;
        if (const Json* extras = holder.find("extras"))
            add_property(properties, extras->kind == Json::Kind::object ? "" : "extras", *extras, budget_);
        settle(properties);
        return properties;
    }

    const Json& root_;
    Budget& budget_;
    ImportedModel model_;
    MeshReader meshes_;
    PhysicsReader physics_;
    bool is_quantised_ = false;
};

}  // namespace
}  // namespace graze::io::gltf

namespace graze::io {

std::optional<ImportedModel> import_gltf(const std::filesystem::path& file, std::string_view bytes,
                                         const FileReader& reader, Budget& budget) {
    constexpr std::size_t glb_header = 12;
    const std::string name = to_text(file);
    std::string_view text = bytes, binary;
    if (bytes.starts_with("glTF\x01")) return std::nullopt;
    if (bytes.starts_with("glTF")) {
        bytes.remove_prefix(std::min(glb_header, bytes.size()));
        text = gltf::take_chunk(bytes, name);
        text = text.substr(0, text.find('\0'));  // some exporters pad with zeros
        if (bytes.size() >= 8) binary = gltf::take_chunk(bytes, name);
    }
    return Document(decode_text(std::string(text), name), name)
        .read([&](const Json& root) -> std::optional<ImportedModel> {
            if (const Json* nodes = root.find("nodes"); nodes && nodes->kind == Json::Kind::object) return std::nullopt;
            if (const Json& version = root.at("asset").at("version"); !version.string().starts_with("2"))
                version.fail_expecting("version 2");
            gltf::Accessors accessors(root, binary, file.parent_path(), reader, budget);
            return gltf::SceneReader(root, accessors, budget).read();
        });
}

}  // namespace graze::io
