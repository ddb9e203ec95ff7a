#include "io/level/name_meaning.hpp"

#include <algorithm>

#include "io/text/nearest.hpp"
#include "io/text/text.hpp"

namespace graze::io {
namespace {

/// "MainWalls_2" gives "main" and "walls".
std::vector<std::string> words_of(std::string_view name) {
    const auto is_small = [](char c) { return (c >= 'a' && c <= 'z') || (c & 0x80) != 0; };
    const auto is_letter = [&](char c) { return is_small(c) || (c >= 'A' && c <= 'Z'); };
    std::vector<std::string> words;
    char last = ' ';
    for (const char c : name) {
        if (is_letter(c) && (!is_letter(last) || (is_small(last) && !is_small(c)))) words.emplace_back();
        if (is_letter(c)) words.back() += c;
        last = c;
    }
    for (std::string& word : words) word = ascii_lower(word);
    return words;
}

bool is_among(std::string_view word, Names singulars) {
    return std::any_of(singulars.begin(), singulars.end(), [&](std::string_view singular) {
        return word == singular || (word.ends_with('s') && word.substr(0, word.size() - 1) == singular);
    });
}

}  // namespace

NameMeaning NameMeaning::around(const NameMeaning& inner) const {
    const bool is_decisive = says_open || is_collision_layer();
    return inner.says_open || inner.is_collision_layer() || (!is_decisive && inner.hints_at_solids()) ? inner : *this;
}

// The last word that means anything says what a thing is: "Wall shadows" are shadows, and a "Water tower" is no water.
// Only a background stays one whatever follows, unless that is something solid.
NameMeaning meaning_of(std::string_view name) {
    NameMeaning meaning;
    bool is_negated = false, is_background = false;
    for (const std::string& word : words_of(name)) {
        if (is_among(word, {"layer", "tile", "object", "sprite", "map", "main", "level", "world", "static", "shape",
                            "grid", "mask", "data", "mesh", "meshes", "group", "box", "boxes"}))
            continue;
        const std::size_t root =
            std::min({word.find("collis"), word.find("collid"), word.find("kollis"), word.find("colisi")});
        const bool collision = root != std::string::npos;
        const bool solid = is_among(word, {"solid", "nonsolid", "blocking", "blocked"});
        const bool wall = is_among(word, {"wall", "block", "obstacle", "barrier", "ceiling"});
        const bool ground =
            is_among(word, {"ground", "floor", "platform", "terrain", "dirt", "stone", "rock", "brick", "ice"});
        const bool is_firm = collision || solid || wall || ground;
        is_negated |= is_among(word, {"no", "non", "not", "without"}) || (is_firm && word.starts_with("no"));
        is_background = !is_firm && (is_background || is_among(word, {"background", "bg", "backdrop", "parallax",
                                                                      "above", "overhead", "overlay"}));

        meaning.says_collision |= collision;
        meaning.says_solid |= solid;
        meaning.says_wall |= wall;
        meaning.says_ground |= ground;
        meaning.has_other_words |= !is_firm || (collision && root > 0);
        meaning.says_scenery = is_background || (is_negated && (collision || solid)) ||
                               is_among(word, {"sky", "cloud", "shadow", "shading", "decoration", "decor", "deco"});
        meaning.says_open = meaning.says_scenery || is_among(word, {"ladder", "rope", "water", "lava", "coin", "pickup",
                                                                    "collectible", "air", "empty"});
    }
    return meaning;
}

}  // namespace graze::io
