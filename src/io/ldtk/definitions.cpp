#include "io/ldtk/definitions.hpp"

#include "io/map/plan.hpp"
#include "io/text/values.hpp"

namespace graze::io::ldtk {

std::string_view text_of(const Json& object, std::string_view key) {
    const Json* member = object.find(key);
    return member ? std::string_view(member->string()) : std::string_view();
}

int integer_of(const Json& object, std::string_view key, int fallback) {
    const Json* member = object.find(key);
    return member ? member->count(-max_pixels, max_pixels) : fallback;
}

Definitions::Definitions(const Json& project) {
    const Json* defs = project.find("defs");
    if (!defs) return;
    for (const Json& layer : optional_list(*defs, "layers")) {
        const int uid = integer_of(layer, "uid");
        std::map<int, std::string_view> groups;
        for (const Json& group : optional_list(layer, "intGridValuesGroups"))
            groups.insert({integer_of(group, "uid"), text_of(group, "identifier")});
        int count = 0;  // a value with no number has that of its place
        for (const Json& value : optional_list(layer, "intGridValues")) {
            Words& words = values_[{uid, integer_of(value, "value", ++count)}];
            words = {text_of(value, "identifier"), {groups[integer_of(value, "groupUid")]}};
        }
    }
    for (const Json& tileset : optional_list(*defs, "tilesets")) {
        const int uid = integer_of(tileset, "uid");
        for (const Json& tag : optional_list(tileset, "enumTags")) {
            const std::string_view name = text_of(tag, "enumValueId");
            for (const Json& id : optional_list(tag, "tileIds")) {
                Words& words = tiles_[{uid, id.count<int>()}];
                if (words.name.empty()) words.name = name;
                words.tags.push_back(name);
            }
        }
    }
    for (const Json& entity : optional_list(*defs, "entities"))
        if (text_of(entity, "renderMode") == "Ellipse") ellipses_.insert(integer_of(entity, "uid"));
}

Definitions::Words Definitions::value(int layer_uid, int value) const {
    const auto found = values_.find({layer_uid, value});
    return found == values_.end() ? Words{} : found->second;
}

Definitions::Words Definitions::tile(int tileset_uid, int tile_id) const {
    const auto found = tiles_.find({tileset_uid, tile_id});
    return found == tiles_.end() ? Words{} : found->second;
}

}  // namespace graze::io::ldtk
