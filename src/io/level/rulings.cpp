#include "io/level/rulings.hpp"

#include <fmt/core.h>

#include "base/assert.hpp"
#include "io/text/nearest.hpp"

namespace graze::io {
namespace {

constexpr std::size_t most_named = 12;

std::string listed(const std::vector<std::string>& items) {
    std::string text;
    for (std::size_t i = 0; i < std::min(items.size(), most_named); ++i) text += (i == 0 ? "" : ", ") + items[i];
    return items.size() > most_named ? fmt::format("{} and {} more", text, items.size() - most_named) : text;
}

std::string subject_of(const LevelRuling& ruling) {
    std::vector<std::string> things;
    things.reserve(ruling.things.size());
    for (const std::string& thing : ruling.things) things.push_back(quote(thing));
    if (things.empty()) return quote(ruling.layer);
    return ruling.layer.empty() ? listed(things) : listed(things) + " in " + quote(ruling.layer);
}

}  // namespace

void Rulings::note(const std::string& layer, std::string_view thing, const Traits& traits) {
    GRAZE_ASSERT(traits.rule());
    const auto [place, is_new] = places_.try_emplace({layer, traits.role(), traits.rule()}, rulings_.size());
    if (is_new) rulings_.push_back({layer, {}, std::string(name_of(traits.role())), *traits.rule()});
    if (thing.empty())
        rulings_[place->second].also_unnamed = true;
    else if (listed_.emplace(place->second, thing).second)
        rulings_[place->second].things.emplace_back(thing);
}

void Rulings::note_if_unruled(const std::string& layer) {
    const auto next = places_.lower_bound({layer, Role::ignored, nullptr});
    if (next != places_.end() && std::get<std::string>(next->first) == layer) return;
    places_[{layer, Role::none, nullptr}] = rulings_.size();
    rulings_.push_back({layer, {}, std::string(name_of(Role::none)), "nothing in it has a shape"});
}

std::vector<LevelRuling> Rulings::list() const {
    std::map<std::string_view, int> counts;
    for (const LevelRuling& ruling : rulings_) ++counts[ruling.layer];
    std::vector<LevelRuling> all = rulings_;
    for (LevelRuling& ruling : all) {
        if (!ruling.layer.empty() && counts[ruling.layer] == 1) ruling.things.clear();
        ruling.also_unnamed = ruling.also_unnamed && !ruling.things.empty();
    }
    return all;
}

std::string Rulings::question() const {
    std::map<std::string, std::vector<std::string>> open_by_rule;
    std::vector<std::string> solid;
    std::string example;
    for (const LevelRuling& ruling : rulings_) {
        if (ruling.outcome == name_of(Role::solid)) solid.push_back(subject_of(ruling));
        if (ruling.outcome != name_of(Role::undecided)) continue;
        open_by_rule[ruling.rule].push_back(subject_of(ruling));
        if (example.empty()) example = quote(ruling.layer.empty() ? "*" : ruling.layer);
    }
    if (open_by_rule.empty()) return {};
    std::string text = "the file does not settle what is solid.";
    for (const auto& [rule, subjects] : open_by_rule)
        text += fmt::format(" Undecided: {} ({}).", listed(subjects), rule);
    if (!solid.empty()) text += fmt::format(" Solid: {}.", listed(solid));
    return text + fmt::format(
                      " Name all that is solid with the option solid, as in --solid {}, or rule out the rest "
                      "with ignore; graze inspect shows every layer",
                      example);
}

}  // namespace graze::io
