#include "input.hpp"

#include <algorithm>
#include <fstream>
#include <iostream>

#include "io/text/files.hpp"
#include "io/text/json.hpp"
#include "status.hpp"

namespace graze::cli {
namespace {

enum class Kind { scene, level, snapshot };

std::string read_start(const std::filesystem::path& file, std::size_t most) {
    std::string bytes(most, '\0');
    std::ifstream in(file, std::ios::binary);
    bytes.resize(in.read(bytes.data(), static_cast<std::streamsize>(most)).gcount());
    return bytes;
}

// Tiled and LDtk also write files that end in ".json", and a scene may end in anything.
Kind kind_of(const std::filesystem::path& file) {
    const std::string extension = io::extension_of(file);
    std::error_code unknown;
    if (!std::filesystem::is_regular_file(file, unknown)) return Kind::scene;  // a pipe can be read only once
    if (const std::string magic = read_start(file, 8); magic.starts_with("GRAZE"))
        return magic == "GRAZESNP" ? Kind::snapshot : Kind::level;
    for (const char* known : {".gltf", ".glb", ".obj", ".tmx", ".tmj", ".world", ".ldtk", ".ldtkl"})
        if (extension == known) return Kind::level;

    bool is_json = extension == ".json";
    try {
        std::ifstream in = io::open_text(file);
        const io::Document document(io::read_text(in, {}), {});
        is_json |= document.content().starts_with('{');
        const auto keys = {"tileheight", "infinite", "maps", "__header__", "jsonVersion", "layerInstances"};
        if (is_json && std::any_of(keys.begin(), keys.end(), [&](const char* key) { return document.has_member(key); }))
            return Kind::level;
    } catch (const io::InputError&) {
        // It is no text, as its reader will say if it should be.
        return is_json ? Kind::scene : Kind::level;
    }
    return is_json ? Kind::scene : Kind::level;
}

template <class Either>
io::Loaded<Input> as_input(io::Loaded<Either> loaded) {
    if (!loaded) return io::Failure{loaded.error()};
    return std::visit([](auto& content) { return Input(std::move(content)); }, *loaded);
}

template <int D>
io::Loaded<Input> open_snapshot(const std::string& name, List<std::byte> bytes) {
    World<D> world({.on_error = {}});
    if (const Result<> loaded = world.load(bytes); !loaded) return io::Failure{name + ": " + loaded.error()};
    return Input(std::move(world));
}

io::Loaded<Input> open_snapshot(const std::string& name) {
    const auto bytes = io::read_file(io::to_path(name));
    if (!bytes) return io::Failure{bytes.error()};
    return snapshot_dimension(*bytes) == 2 ? open_snapshot<2>(name, *bytes) : open_snapshot<3>(name, *bytes);
}

io::Loaded<Input> open_level(const InputOptions& options) {
    io::LevelOptions level = options.level;
    level.project = io::to_path(options.project);
    for (const std::string& rule : options.layer_rules) {
        const std::size_t colon = rule.find(':');
        if (colon == std::string::npos)
            return io::Failure{"--layer: expected NAME:SELECTOR, but found \"" + rule + '"'};
        level.layers.push_back({rule.substr(0, colon), {rule.substr(colon + 1)}});
    }
    return as_input(io::read_level(io::to_path(options.file), level));
}

}  // namespace

io::Loaded<Input> open_input(const InputOptions& options) {
    const std::filesystem::path file = io::to_path(options.file);
    const Kind kind = options.file == standard_input ? Kind::scene : kind_of(file);
    if (kind == Kind::level) return open_level(options);
    if (options.has_level_options && (options.file == standard_input || std::filesystem::exists(file)))
        return io::Failure{options.file + ": this is not a level file, so the options for levels do not apply"};
    if (kind == Kind::snapshot) return open_snapshot(options.file);
    const io::SceneOptions scene{.allow_undecided = options.level.allow_undecided};
    return as_input(options.file == standard_input ? io::read_scene(std::cin, standard_input_name, {}, {}, scene)
                                                   : io::read_scene(file, scene));
}

template <int D>
io::Loaded<World<D>> world_of(const Level<D>& level) {
    World<D> world({.up = level.up, .unit = level.unit, .on_error = {}});
    if (const auto added = level.add_to(world); !added) return io::Failure{added.error()};
    return world;
}
template io::Loaded<World2> world_of(const Level2&);
template io::Loaded<World3> world_of(const Level3&);

io::Loaded<std::filesystem::path> output_path(const InputOptions& input, const std::string& asked,
                                              std::string_view extension) {
    const std::filesystem::path source = io::to_path(input.file == standard_input ? "scene" : input.file);
    const std::filesystem::path output =
        asked.empty() ? source.filename().replace_extension(extension) : io::to_path(asked);
    std::error_code either_is_missing;
    if (std::filesystem::equivalent(source, output, either_is_missing))
        return io::Failure{io::to_text(output) + ": this would replace the input; name another file with --output"};
    if (const auto writable = io::check_writable(output); !writable) return io::Failure{writable.error()};
    return output;
}

}  // namespace graze::cli
