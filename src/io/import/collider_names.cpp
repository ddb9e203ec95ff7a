#include "io/import/collider_names.hpp"

#include "io/text/text.hpp"

namespace graze::io {

std::string_view without_number(std::string_view name, char separator) {
    const std::size_t last = name.find_last_not_of("0123456789");
    const bool numbered = last != std::string_view::npos && last + 1 < name.size() && name[last] == separator;
    return numbered ? name.substr(0, last) : name;
}

ColliderName parse_collider_name(std::string_view name) {
    using Form = ColliderName::Form;
    using Mark = std::pair<std::string_view, Form>;
    constexpr Mark prefixes[] = {
        {"ucx_", Form::hulls}, {"ubx_", Form::box}, {"usp_", Form::sphere}, {"ucp_", Form::capsule}};
    // In the order in which Godot's importer tries them.
    constexpr Mark suffixes[] = {{"noimp", Form::left_out}, {"occonly", Form::left_out}, {"navmesh", Form::navmesh},
                                 {"colonly", Form::mesh},   {"convcolonly", Form::hull}, {"rigid", Form::rigid},
                                 {"col", Form::mesh},       {"convcol", Form::hull}};

    const std::string stem(without_number(name, '.')), copy(name.substr(stem.size()));
    for (const auto& [prefix, form] : prefixes)
        if (ascii_lower(stem).starts_with(prefix)) return {form, stem.substr(prefix.size()), copy};

    // A suffix may be followed by a number, and one after "$" by anything.
    const std::string lower = ascii_lower(name.substr(0, name.find_last_not_of("0123456789 \t._") + 1));
    for (const auto& [word, form] : suffixes) {
        const std::string suffix(word);
        std::size_t at = lower.find('$' + suffix);
        if (lower.ends_with('-' + suffix) || lower.ends_with('_' + suffix)) at = lower.size() - suffix.size() - 1;
        if (at == std::string::npos) continue;
        return {form, std::string(name.substr(0, at)), std::string(name.substr(at + 1 + suffix.size())),
                name[at] == '_' && (word == "col" || word == "rigid")};
    }
    return {Form::unmarked, stem, copy};
}

}  // namespace graze::io
