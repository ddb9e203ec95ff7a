// Several files in one input, so that readers are fuzzed with the files that they name, and never touch a disk.
#pragma once

#include <map>

#include "graze/io/level.hpp"
#include "io/text/text.hpp"
#include "target.hpp"

namespace graze::fuzz {

/// The input is the file `first`, up to a line "--- NAME" that begins the next.
inline std::map<std::string, std::string_view> files_of(std::string_view input, const std::string& first) {
    constexpr std::string_view divider = "\n--- ";
    std::map<std::string, std::string_view> files;
    for (std::string name = first;;) {
        const std::size_t end = input.find(divider), name_end = input.find('\n', end + 1);
        files.emplace(name, input.substr(0, end));
        if (end == std::string_view::npos || name_end == std::string_view::npos) break;
        name = input.substr(end + divider.size(), name_end - end - divider.size());
        input.remove_prefix(name_end + 1);
    }
    return files;
}

inline io::FileReader reader_of(std::string_view input, const std::string& first) {
    return [files = files_of(input, first)](const std::filesystem::path& file) -> io::Loaded<std::vector<std::byte>> {
        const auto found = files.find(file.generic_string());
        if (found == files.end()) return io::Failure{"it is not in the bundle"};
        return io::bytes_of(found->second);
    };
}

/// Reads a level by the default rules or with everything solid, and checks that a world takes what comes of it.
template <int D>
bool run_level(std::string_view input, const std::string& name) {
    io::LevelOptions options{.max_bytes = 4 << 20, .reader = reader_of(input, name), .allow_undecided = true};
    options.lister = [&](const std::filesystem::path& /*folder*/) {
        std::vector<std::string> names;
        for (const auto& file : files_of(input, name)) names.push_back(file.first);
        return names;
    };
    if (input.size() % 2 == 1) options.solid = {"*?"};
    const io::Loaded<Level<D>> level = io::read_level<D>(name, options);
    if (!level) {
        require(level.error().find(": ") != std::string::npos, "a refusal names a place and a cause");
        return false;
    }
    World<D> world{{.up = level->up, .unit = level->unit, .threads = 1}};
    require(static_cast<bool>(level->add_to(world)), "a world takes every level that was read");
    for (std::size_t i = 0; i < level->objects.size(); ++i) {
        const LevelObject<D>& object = level->objects[i];
        require(object.parent == no_object || object.parent < i, "a parent comes first");
        if (i < 8) require(!world.raycast({object.center(), level->up}).error(), "an object has a finite place");
    }
    return true;
}

}  // namespace graze::fuzz
