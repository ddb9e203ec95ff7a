// The record of what became of each thing in a file, and why.
#pragma once

#include <map>
#include <tuple>

#include "io/level/rules.hpp"

namespace graze::io {

class Rulings {
public:
    /// `traits` must have a rule. `thing` may be empty.
    void note(const std::string& layer, std::string_view thing, const Traits& traits);
    /// For a layer that may have held nothing to rule on.
    void note_if_unruled(const std::string& layer);

    /// What is undecided and how to decide it, or no text.
    std::string question() const;
    std::vector<LevelRuling> list() const;

private:
    std::vector<LevelRuling> rulings_;
    std::map<std::tuple<std::string, Role, const std::string*>, std::size_t> places_;
    std::set<std::pair<std::size_t, std::string>> listed_;
};

}  // namespace graze::io
