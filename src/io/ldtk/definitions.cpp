#include "io/ldtk/definitions.hpp"

#include <fmt/core.h>

#include "io/map/plan.hpp"
#include "io/text/values.hpp"

namespace graze::io::ldtk {
namespace {

template <class Key, class Value>
const Value& found_in(const std::map<Key, Value>& map, const Key& key) {
    static const Value unknown{};
    const auto found = map.find(key);
    return found == map.end() ? unknown : found->second;
}

}  // namespace

std::string_view text_of(const Json& object, std::string_view key) {
    const Json* member = object.find(key);
    return member ? std::string_view(member->string()) : std::string_view();
}

int integer_of(const Json& object, std::string_view key, int fallback) {
    const Json* member = object.find(key);
    return member ? member->count(-max_pixels, max_pixels) : fallback;
}

DVec2 pair_of(const Json& object, std::string_view x, std::string_view y) {
    return {1.0 * integer_of(object, x), 1.0 * integer_of(object, y)};
}

DVec2 read_pair(const Json& json) {
    const auto items = json.array(2, "a pair [x, y]");
    for (const Json& item : items)
        if (std::abs(detail::widen(item.number())) > max_pixels)
            item.fail_expecting(fmt::format("a number from -{0} to {0}", max_pixels));
    return {items[0].scalar, items[1].scalar};
}

Definitions::Definitions(const Json& project) {
    const Json* defs = project.find("defs");
    if (!defs) return;
    for (const Json& layer : optional_list(*defs, "layers")) {
        const int uid = integer_of(layer, "uid");
        const auto share = [&](std::string_view key) {
            return layer.find(key) ? std::clamp(detail::widen(layer.at(key).number()), -1.0, 1.0) : 0.0;
        };
        layers_[uid] = {share("parallaxFactorX") != 0 || share("parallaxFactorY") != 0,
                        {share("tilePivotX"), share("tilePivotY")}};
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
        Tileset& set = tilesets_[integer_of(tileset, "uid")];
        set.tile_size = integer_of(tileset, "tileGridSize");
        for (const Json& tag : optional_list(tileset, "enumTags")) {
            const std::string_view name = text_of(tag, "enumValueId");
            for (const Json& id : optional_list(tag, "tileIds")) {
                Words& words = set.tiles[id.count<int>()];
                if (words.name.empty()) words.name = name;
                words.tags.push_back(name);
            }
        }
    }
    for (const Json& entity : optional_list(*defs, "entities"))
        if (text_of(entity, "renderMode") == "Ellipse") ellipses_.insert(integer_of(entity, "uid"));
}

const Definitions::Layer& Definitions::layer(int uid) const {
    return found_in(layers_, uid);
}

const Definitions::Tileset& Definitions::tileset(int uid) const {
    return found_in(tilesets_, uid);
}

Definitions::Words Definitions::value(int layer_uid, int value) const {
    return found_in(values_, {layer_uid, value});
}

Definitions::Words Definitions::tile(int tileset_uid, int tile_id) const {
    return found_in(tileset(tileset_uid).tiles, tile_id);
}

}  // namespace graze::io::ldtk
