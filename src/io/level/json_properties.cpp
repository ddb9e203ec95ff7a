#include "io/level/json_properties.hpp"

namespace graze::io {

void add_property(Properties& properties, const std::string& name, const Json& json, Budget& budget,
                  const Unwrap& unwrap) {
    budget.spend(Budget::per_point + name.size() + json.text.size());
    switch (json.kind) {
        case Json::Kind::null: return;
        case Json::Kind::boolean: return properties.all.push_back({name, json.boolean()});
        case Json::Kind::number: return properties.all.push_back({name, json.scalar});
        case Json::Kind::string: return properties.all.push_back({name, json.text});
        case Json::Kind::array:
            for (std::size_t i = 0; i < json.children.size(); ++i)
                add_property(properties, name + '[' + std::to_string(i) + ']', json.children[i], budget, unwrap);
            return;
        case Json::Kind::object: break;
    }
    Property::Value value;
    const Json* meaning = unwrap ? unwrap(json, value) : nullptr;
    if (meaning == &json) return properties.all.push_back({name, std::move(value)});
    if (meaning) return add_property(properties, name, *meaning, budget, unwrap);
    for (const Json& member : json.children)
        add_property(properties, name.empty() ? member.key : name + '.' + member.key, member, budget, unwrap);
}

}  // namespace graze::io
