// How one part of a glTF document names another.
#pragma once

#include "io/text/values.hpp"

namespace graze::io::gltf {

/// The item of `holder`'s list that `index` names.
inline const Json& item_of(const Json& holder, std::string_view list, const Json& index) {
    const auto items = optional_list(holder, list);
    const auto place = index.count<std::uint32_t>();
    if (place >= items.size()) index.fail("there is no item " + std::to_string(place) + " in " + quote(list));
    return items[place];
}

inline const Json* extension(const Json& holder, std::string_view name) {
    const Json* all = holder.find("extensions");
    return all ? all->find(name) : nullptr;
}

/// The first of these extensions that it has.
inline const Json* any_extension(const Json& holder, Names names) {
    for (const std::string_view name : names)
        if (const Json* found = extension(holder, name)) return found;
    return nullptr;
}

inline std::string name_of(const Json& item) {
    return item.find("name") ? item.at("name").text : std::string();
}

}  // namespace graze::io::gltf
