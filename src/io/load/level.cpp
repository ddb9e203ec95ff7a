#include "graze/io/level.hpp"

#include <fmt/core.h>

#include "io/load/baked.hpp"
#include "io/load/map_file.hpp"
#include "io/model/model_level.hpp"
#include "io/text/sources.hpp"

namespace graze::io {
namespace {

AnyLevel read_any_level(const std::filesystem::path& file, const LevelOptions& options) {
    std::string bytes = read_bytes(file, options.reader);
    if (is_baked_file(file, bytes)) return read_baked_level(file, bytes, options);
    if (MapFile::is_named_like(file)) return MapFile(file, std::move(bytes), options).take_level();
    return read_model_level(file, std::move(bytes), options);
}

}  // namespace

Loaded<AnyLevel> read_level(const std::filesystem::path& file, const LevelOptions& options) try {
    return read_any_level(file, options);
} catch (const InputError& error) {
    return Failure{error.what()};
}

template <int D>
Loaded<Level<D>> read_level(const std::filesystem::path& file, const LevelOptions& options) {
    Loaded<AnyLevel> level = read_level(file, options);
    if (!level) return Failure{level.error()};
    if (auto* wanted = std::get_if<Level<D>>(&*level)) return std::move(*wanted);
    return Failure{
        fmt::format("{}: mixed dimensions: the level is {}D where the rest is {}D", to_text(file), 5 - D, D)};
}

template Loaded<Level2> read_level<2>(const std::filesystem::path&, const LevelOptions&);
template Loaded<Level3> read_level<3>(const std::filesystem::path&, const LevelOptions&);

}  // namespace graze::io
