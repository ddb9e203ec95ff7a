#include "io/load/map_file.hpp"

#include "io/ldtk/ldtk.hpp"
#include "io/tiled/tiled.hpp"

namespace graze::io {

bool MapFile::is_named_like(const std::filesystem::path& file) {
    // Tilesets and templates too, so that they are refused as what they are.
    constexpr std::string_view known[] = {".tmx", ".tmj", ".json", ".xml", ".ldtk",  ".ldtkl",
                                          ".tsx", ".tsj", ".tx",   ".tj",  ".world", ".tiled-project"};
    return std::count(std::begin(known), std::end(known), extension_of(file)) > 0;
}

MapFile::MapFile(const std::filesystem::path& file, std::string bytes, LevelOptions options)
    : options_(std::move(options)), sources_(options_.reader), plan_(to_text(file), options_) {
    sources_.read([&] {
        const Sources::Source source = sources_.add(file, std::move(bytes));
        (is_ldtk(source) ? read_ldtk : read_tiled)(source, sources_, plan_);
    });
}

Level2 MapFile::take_level() {
    return sources_.read([&] { return plan_.finish(); });
}

const Shape2& MapFile::layer_shape(const std::string& name) {
    if (const auto known = layer_shapes_.find(name); known != layer_shapes_.end()) return known->second;
    Shape2 shape = sources_.read([&] { return plan_.layer_shape(name); });
    return layer_shapes_[name] = std::move(shape);
}

}  // namespace graze::io
