#include "io/level/draft.hpp"

#include <fmt/core.h>

#include "io/text/nearest.hpp"
#include "io/text/text.hpp"

namespace graze::io {
namespace {

Rules checked_rules(std::string_view file, const LevelOptions& options) try {
    if (!(options.scale > 0 && options.scale <= unlimited)) throw InputError("scale: must be finite and above 0");
    if (!(options.weld >= 0 && options.weld <= unlimited)) throw InputError("weld: must be finite and not negative");
    return Rules(options);
} catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", file, error.what()));
}

}  // namespace

void Budget::spend(std::uint64_t count, std::uint64_t bytes_each) {
    if (count > left_ / bytes_each)
        throw InputError(fmt::format("{}: the level would unpack to more than {} MiB", file_, limit_ >> 20));
    left_ -= count * bytes_each;
}

void Budget::spend(const Properties& properties) {
    for (const Property& property : properties.all) {
        const auto* text = std::get_if<std::string>(&property.value);
        spend(per_point + property.name.size() + (text ? text->size() : 0));
    }
}

template <int D>
Draft<D>::Draft(std::string_view file, const LevelOptions& given)
    : options(given), rules(checked_rules(file, given)), budget(file, given.max_bytes), file_(file) {}

template <int D>
void Draft<D>::fail(std::string_view cause) const {
    throw InputError(fmt::format("{}: {}", file_, cause));
}

template <int D>
std::uint32_t Draft<D>::add(LevelObject<D> object) {
    budget.spend(Budget::per_object + object.name.size() + object.type.size() + object.id.size());
    budget.spend(object.properties);
    level.objects.push_back(std::move(object));
    return static_cast<std::uint32_t>(level.objects.size() - 1);
}

template <int D>
void Draft<D>::add_body(std::string name, std::uint32_t object, Placed<D> placed, Role role, const Traits& traits) {
    if (!placed.shape) fail(fmt::format("{}: {}", quote(name), placed.shape.error()));
    const std::string& id = level.objects[object].id;
    if (name_counts_.contains(name) && !id.empty()) name += '#' + id;
    for (const std::string taken = name; !name_counts_.emplace(name, 1).second;)
        name = fmt::format("{}#{}", taken, ++name_counts_[taken]);
    budget.spend(Budget::per_object + 2 * name.size());

    BodyDef<D> def{.shape = std::move(placed.shape), .position = placed.position, .rotation = placed.rotation};
    def.motion = role == Role::dynamic         ? Motion::dynamic
                 : traits.has(Role::kinematic) ? Motion::kinematic
                                               : Motion::fixed;
    def.trigger = role == Role::trigger;
    def.one_way = role == Role::one_way;
    traits.values.give_to(def, options.scale);
    def.enabled = role != Role::undecided;
    const std::string layer = role == Role::undecided ? std::string(undecided_layer)
                              : traits.layer < 0      ? ""
                                                      : options.layers[traits.layer].layer;
    level.bodies.push_back({std::move(name), layer, std::move(def), object});
}

template <int D>
std::uint32_t Draft<D>::material_id(const std::string* name) {
    if (!name) return 0;
    std::vector<std::string>& names = level.material_names;
    if (names.empty()) names.emplace_back();
    const auto [entry, is_new] = material_ids_.try_emplace(*name, static_cast<std::uint32_t>(names.size()));
    if (is_new) names.push_back(*name);
    return entry->second;
}

template <int D>
Level<D> Draft<D>::finish() {
    if (const std::string cause = rules.unmatched(); !cause.empty()) fail(cause);
    if (const std::string question = rulings.question(); !question.empty() && !options.allow_undecided) fail(question);
    level.rulings = rulings.list();
    return std::move(level);
}

template class Draft<2>;
template class Draft<3>;

void settle(Properties& properties) {
    std::vector<Property>& all = properties.all;
    std::reverse(all.begin(), all.end());
    std::stable_sort(all.begin(), all.end(), [](const Property& a, const Property& b) { return a.name < b.name; });
    all.erase(
        std::unique(all.begin(), all.end(), [](const Property& a, const Property& b) { return a.name == b.name; }),
        all.end());
}

Properties merged(const Properties& inherited, const Properties& own) {
    // A list is replaced whole, or the tail of a longer one would be left.
    const auto list_of = [](std::string_view name) { return name.substr(0, name.find('[')); };
    std::set<std::string_view> replaced;
    for (const Property& property : own.all) replaced.insert(list_of(property.name));
    Properties both = own;
    for (const Property& property : inherited.all)
        if (!replaced.contains(list_of(property.name))) both.all.push_back(property);
    settle(both);
    return both;
}

}  // namespace graze::io
