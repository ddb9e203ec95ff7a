#include "io/tiled/world.hpp"

#include <fmt/core.h>

#include <regex>

#include "io/text/values.hpp"
#include "io/tiled/element.hpp"

namespace graze::io::tiled {
namespace {

struct Entry {
    std::filesystem::path file;
    DVec2 position;
    const Json* source;
};

/// A pattern takes a map's column and row from the name of its file.
void add_matches(const Element& pattern, const std::filesystem::path& folder, const std::vector<std::string>& names,
                 std::vector<Entry>& entries) try {
    constexpr std::size_t longest = 200;
    const Json& text = pattern.json.at("regexp");
    if (text.string().size() > longest) text.fail(fmt::format("the pattern is longer than {} characters", longest));
    const std::regex expression(text.string());
    if (expression.mark_count() != 2) text.fail("the pattern must capture two numbers");
    for (const std::string& name : names) {
        std::smatch match;
        if (!std::regex_search(name, match, expression)) continue;
        const DVec2 cell{parse_number(match.str(1)).value_or(0), parse_number(match.str(2)).value_or(0)};
        const DVec2 position =
            multiply(cell, pattern.pair("multiplierX", "multiplierY", 1)) + pattern.pair("offsetX", "offsetY");
        if (!(largest_component(absolute(position)) <= max_pixels)) text.fail(quote(name) + " would lie too far out");
        entries.push_back({folder / to_path(name), position, &text});
    }
} catch (const std::regex_error& error) {
    pattern.json.at("regexp").fail(std::string("not a valid regular expression: ") + error.what());
}

}  // namespace

bool is_world(const Sources::Source& source) {
    const Json& root = source.root;
    return !source.is_xml &&
           (root.find("maps") || root.find("patterns") || Element{root, false}.text("type") == "world");
}

std::vector<WorldMap> maps_of_world(const Sources::Source& world, Sources& sources, Draft<2>& draft) {
    std::vector<Entry> entries;
    for (const Json& map : optional_list(world.root, "maps"))
        entries.push_back(
            {locate(world.folder, map.at("fileName")), Element{map, false}.pair("x", "y"), &map.at("fileName")});
    for (const Json& pattern : optional_list(world.root, "patterns")) {
        if (draft.options.reader && !draft.options.lister) pattern.fail("with a reader, a pattern needs a lister too");
        add_matches({pattern, false}, world.folder, files_in(world.folder, draft.options.reader, draft.options.lister),
                    entries);
        draft.budget.spend(entries.size(), Budget::per_cell);
    }
    if (entries.empty()) world.root.fail("the world has no maps");

    std::vector<WorldMap> maps;
    std::map<std::string, int> counts;
    for (const Entry& entry : entries) {
        std::string name = to_text(entry.file.stem());
        if (const int count = ++counts[name]; count > 1) name += fmt::format("#{}", count);
        if (!draft.options.level.empty() && draft.options.level != name) continue;
        try {
            maps.push_back({name, entry.position, sources.open(entry.file)});
        } catch (const InputError& error) {
            entry.source->fail(error.what());
        }
    }
    if (!maps.empty()) return maps;
    std::vector<std::string_view> known;
    known.reserve(counts.size());
    for (const auto& [name, count] : counts) known.emplace_back(name);
    draft.fail("level: " + unknown_name("map", draft.options.level, known));
}

}  // namespace graze::io::tiled
