// The file that view, inspect and bake are given: a scene, a level or a snapshot, told apart by its content.
#pragma once

#include <string>
#include <variant>

#include "graze/io/level.hpp"
#include "graze/io/scene.hpp"
#include "io/text/text.hpp"

namespace graze::cli {

struct InputOptions {
    std::string file;
    io::LevelOptions level;
    std::vector<std::string> layer_rules;  ///< Each as NAME:SELECTOR.
    std::string project;
    bool has_level_options = false;
};

using Input = std::variant<io::Scene2, io::Scene3, Level2, Level3, World2, World3>;

io::Loaded<Input> open_input(const InputOptions& options);

/// A world that holds only the level.
template <int D>
io::Loaded<World<D>> world_of(const Level<D>& level);

/// Where a command writes: `asked`, or else the input's name with this extension, in the current folder.
io::Loaded<std::filesystem::path> output_path(const InputOptions& input, const std::string& asked,
                                              std::string_view extension);

}  // namespace graze::cli
