#include "io/scene/named_files.hpp"

#include "io/load/map_file.hpp"
#include "io/text/values.hpp"

namespace graze::io {
namespace {

Selectors read_selectors(const Json& json) {
    if (json.kind == Json::Kind::string) return {json.text};
    if (json.kind != Json::Kind::array) json.fail_expecting("a selector in quotes, or a list of them");
    return read_list(json, [](const Json& selector) { return selector.string(); });
}

LevelOptions read_level_options(const Json& json) {
    json.allow_keys({"file", "solid", "one_way", "trigger", "dynamic", "kinematic", "filled", "ignore", "layers",
                     "level", "project", "scale", "weld"});
    LevelOptions options;
    read_optional(json, "solid", options.solid, read_selectors);
    read_optional(json, "one_way", options.one_way, read_selectors);
    read_optional(json, "trigger", options.trigger, read_selectors);
    read_optional(json, "dynamic", options.dynamic, read_selectors);
    read_optional(json, "kinematic", options.kinematic, read_selectors);
    read_optional(json, "filled", options.filled, read_selectors);
    read_optional(json, "ignore", options.ignore, read_selectors);
    read_optional(json, "level", options.level, [](const Json& name) { return name.string(); });
    read_optional(json, "scale", options.scale, read_positive);
    read_optional(json, "weld", options.weld, read_non_negative);
    if (const Json* layers = json.find("layers")) {
        if (layers->kind != Json::Kind::object)
            layers->fail_expecting("selectors by layer, such as {\"pickups\": [\"coin\"]}");
        for (const Json& rule : layers->children) {
            if (rule.key == "note" || rule.kind == Json::Kind::null) continue;
            if (rule.key.empty()) rule.fail("a name must not be empty");
            options.layers.push_back({rule.key, read_selectors(rule)});
        }
    }
    return options;
}

Loaded<std::shared_ptr<MapFile>> read_map(const std::filesystem::path& file, const LevelOptions& options) try {
    return std::make_shared<MapFile>(file, read_bytes(file, options.reader), options);
} catch (const InputError& error) {
    return Failure{error.what()};
}

}  // namespace

const std::filesystem::path& Files::identify(const Json& name) {
    if (const auto known = identities_.find(name.string()); known != identities_.end()) return known->second;
    std::filesystem::path identity = locate(folder_, name).lexically_normal();
    if (!reader_) {
        std::error_code unresolved;
        std::filesystem::path real = std::filesystem::weakly_canonical(locate(folder_, name), unresolved);
        if (!unresolved) identity = std::move(real);
    }
    return identities_[name.text] = std::move(identity);
}

const Model& Files::model(const Json& name) {
    const std::filesystem::path& identity = identify(name);
    auto entry = models_.find(identity);
    if (entry == models_.end()) entry = models_.emplace(identity, read_model(locate(folder_, name), reader_)).first;
    if (!entry->second) name.fail(entry->second.error());
    return *entry->second;
}

const Shape3& Files::mesh(const Json& name, bool solid) {
    const Model& source = model(name);
    const auto [entry, is_new] = meshes_.try_emplace({&source, solid});
    if (is_new) entry->second = source.shape(solid);
    return entry->second;
}

const Shape3& Files::hull(const Json& name, float radius) {
    const Model& source = model(name);
    const auto [entry, is_new] = hulls_.try_emplace({&source, radius});
    if (is_new) entry->second = convex(source.vertices, radius);
    return entry->second;
}

const Shape2& Files::tile_layer(const Json& json) {
    const Json &name = json.at("file"), *layer = json.find("layer"), *level = json.find("level");
    const std::pair key(identify(name), level ? level->string() : "");
    auto entry = maps_.find(key);
    if (entry == maps_.end())
        entry = maps_
                    .emplace(key, read_map(locate(folder_, name),
                                           {.level = key.second, .reader = reader_, .lister = options_.lister}))
                    .first;
    if (!entry->second) name.fail(entry->second.error());
    try {
        return (*entry->second)->layer_shape(layer ? layer->string() : "");
    } catch (const InputError& error) {
        (layer ? *layer : json).fail(error.what());
    }
}

AnyLevel Files::level(const Json& json) {
    const bool is_name = json.kind == Json::Kind::string;
    if (!is_name && json.kind != Json::Kind::object)
        json.fail_expecting("the name of a file, or an object with a \"file\"");
    LevelOptions options = is_name ? LevelOptions() : read_level_options(json);
    options.reader = reader_;
    options.lister = options_.lister;
    options.allow_undecided = options_.allow_undecided;
    if (const Json* project = is_name ? nullptr : json.find("project")) options.project = locate(folder_, *project);
    Loaded<AnyLevel> loaded = read_level(locate(folder_, is_name ? json : json.at("file")), options);
    if (!loaded) json.fail(loaded.error());
    return std::move(*loaded);
}

}  // namespace graze::io
