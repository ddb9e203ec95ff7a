#include "input.hpp"

#include <algorithm>
#include <fstream>
#include <iostream>

#include "io/text/files.hpp"
#include "status.hpp"

namespace graze::cli {
namespace {

enum class Kind { scene, level, snapshot };

std::string read_start(const std::filesystem::path& file, std::size_t most) {
    std::error_code unknown;
    std::string bytes(std::min<std::uintmax_t>(std::filesystem::file_size(file, unknown), most), '\0');
    std::ifstream in(file, std::ios::binary);
    bytes.resize(in.read(bytes.data(), static_cast<std::streamsize>(bytes.size())).gcount());
    return bytes;
}

bool has_key(std::string_view json, std::string_view key) {
    for (std::size_t at = json.find(key); at != std::string_view::npos; at = json.find(key, at + 1)) {
        const std::size_t next = json.find_first_not_of(" \t\r\n", at + key.size());
        if (next != std::string_view::npos && json[next] == ':') return true;
    }
    return false;
}

// Past byte-order marks, white space and comments.
std::size_t first_token(std::string_view text) {
    for (std::size_t at = 0;;) {
        at = text.find_first_not_of(" \t\r\n\xEF\xBB\xBF\xFE\xFF", at);
        if (at == std::string_view::npos) return at;
        if (text.substr(at).starts_with("/*"))
            at = std::min(text.find("*/", at + 2), text.size()) + 2;
        else if (text[at] == '#' || text.substr(at).starts_with("//"))
            at = text.find_first_of("\r\n", at);
        else
            return at;
    }
}

// Tiled and LDtk also write files that end in ".json".
Kind kind_of(const std::filesystem::path& file) {
    constexpr std::size_t enough = 1 << 20;
    const std::string extension = io::extension_of(file);
    std::error_code unknown;
    if (!std::filesystem::is_regular_file(file, unknown)) return Kind::scene;  // a pipe can be read only once
    std::string text = read_start(file, enough);
    if (text.starts_with("GRAZESNP")) return Kind::snapshot;
    if (text.starts_with("GRAZE")) return Kind::level;

    std::erase(text, '\0');  // UTF-16
    const std::size_t first = first_token(text);
    const bool is_json = extension == ".json" || (first != std::string::npos && text[first] == '{');
    if (!is_json || extension == ".gltf" || extension == ".tmj" || extension.starts_with(".ldtk")) return Kind::level;
    for (const char* key : {R"("tileheight")", R"("compressionlevel")", R"("infinite")", R"("__header__")",
                            R"("jsonVersion")", R"("layerInstances")"})
        if (has_key(text, key)) return Kind::level;
    return Kind::scene;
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
    return as_input(options.file == standard_input ? io::read_scene(std::cin, standard_input_name)
                                                   : io::read_scene(file));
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
