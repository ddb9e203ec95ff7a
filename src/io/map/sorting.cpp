#include "io/map/sorting.hpp"

namespace graze::io {

Role Sorting::role_of(const Traits& traits) const {
    const Role role = traits.role();
    return is_tiles_ && role == Role::dynamic ? Role::solid : role;
}

Sorting::Key Sorting::key_of(Role role, const Traits& traits) const {
    const std::string_view material = role == Role::trigger && traits.material ? *traits.material : std::string_view();
    return {role, traits.has(Role::kinematic), traits.layer, is_tiles_ ? traits.values.of_surface() : traits.values,
            material};
}

std::optional<std::size_t> Sorting::group_of(const Traits& traits) {
    const Role role = role_of(traits);
    if (role == Role::none) return std::nullopt;
    const auto [place, is_new] = places_.try_emplace(key_of(role, traits), groups.size());
    if (is_new) groups.push_back({role, traits});
    return place->second;
}

Role Sorting::plain_role() const {
    const Role own = role_of(drawing_.traits);
    return own == Role::none ? Role::solid : own;
}

bool Sorting::is_plain(const Traits& traits) const {
    return key_of(role_of(traits), traits) == key_of(plain_role(), drawing_.traits);
}

std::string Sorting::name_of(const Group& group) const {
    if (is_plain(group.traits) || ((!is_tiles_ || group.role == Role::undecided) && groups.size() == 1))
        return drawing_.name;
    const std::string* material = group.traits.material;
    const bool by_material =
        material && material != drawing_.traits.material && (group.role == plain_role() || group.role == Role::trigger);
    return drawing_.name + '/' + (by_material ? *material : std::string(io::name_of(group.role)));
}

}  // namespace graze::io
