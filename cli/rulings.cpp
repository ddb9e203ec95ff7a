#include "rulings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "terminal.hpp"

namespace graze::cli {
namespace {

std::string subject_of(const LevelRuling& ruling, std::size_t most) {
    std::string things;
    for (std::size_t i = 0; i < std::min(ruling.things.size(), most); ++i)
        things += (i == 0 ? "" : ", ") + ruling.things[i];
    if (ruling.things.size() > most) things += fmt::format(" and {} more", ruling.things.size() - most);
    if (ruling.also_unnamed) things += ", and all with no class";
    return ruling.layer.empty() || things.empty() ? ruling.layer + things : ruling.layer + ": " + things;
}

}  // namespace

bool has_undecided(const std::vector<LevelRuling>& rulings) {
    return std::any_of(rulings.begin(), rulings.end(),
                       [](const LevelRuling& one) { return one.outcome == "undecided"; });
}

std::string describe_rulings(const std::vector<LevelRuling>& rulings, const std::vector<std::string>& left_out,
                             bool all) {
    std::string text = rulings.empty() ? "" : "\nWhat became of each, and why:\n";
    for (const LevelRuling& ruling : rulings)
        text += printable(fmt::format("  {:<10} {:<24} {}", ruling.outcome == "none" ? "no body" : ruling.outcome,
                                      subject_of(ruling, all ? ruling.things.size() : 4), ruling.rule)) +
                '\n';
    if (has_undecided(rulings))
        text += "  A game cannot read this level until --solid names all that is solid, or --ignore the rest.\n";
    if (!left_out.empty()) text += "\nLeft out:\n";
    for (const std::string& what : left_out) text += "  " + printable(what) + '\n';
    return text;
}

}  // namespace graze::cli
