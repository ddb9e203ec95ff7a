#include "io/model/collider_names.hpp"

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
    constexpr Mark suffixes[] = {{"col", Form::mesh},
                                 {"colonly", Form::mesh},
                                 {"convcol", Form::hull},
                                 {"convcolonly", Form::hull},
                                 {"noimp", Form::left_out}};

    const std::string stem(without_number(name, '.')), copy(name.substr(stem.size())), lower = ascii_lower(stem);
    for (const auto& [prefix, form] : prefixes)
        if (lower.starts_with(prefix)) return {form, stem.substr(prefix.size()), copy};
    if (const std::size_t dash = lower.find_last_of("-_$"); dash != std::string::npos)
        for (const auto& [suffix, form] : suffixes)
            if (lower.substr(dash + 1) == suffix) return {form, stem.substr(0, dash), copy};
    return {Form::unmarked, stem, copy};
}

}  // namespace graze::io
