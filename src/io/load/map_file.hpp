#pragma once

#include "io/map/plan.hpp"
#include "io/text/sources.hpp"

namespace graze::io {

/// A Tiled or LDtk file that has been read. Its members throw an InputError.
class MapFile {
public:
    /// Whether the extension is one that these editors use. What the file holds decides between them.
    static bool is_named_like(const std::filesystem::path& file);

    MapFile(const std::filesystem::path& file, std::string bytes, LevelOptions options);
    MapFile(const MapFile&) = delete;
    MapFile& operator=(const MapFile&) = delete;

    /// Nothing may be asked after this.
    Level2 take_level();
    /// As Plan::layer_shape, but made only once.
    const Shape2& layer_shape(const std::string& name);

private:
    LevelOptions options_;
    Sources sources_;
    Plan plan_;
    std::map<std::string, Shape2> layer_shapes_;
};

}  // namespace graze::io
