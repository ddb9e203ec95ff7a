#include "io/load/baked.hpp"

#include "graze/bake.hpp"
#include "io/text/text.hpp"

namespace graze::io {

bool is_baked_file(const std::filesystem::path& file, std::string_view bytes) {
    return is_baked(std::as_bytes(std::span(bytes.data(), bytes.size()))) || extension_of(file) == ".graze";
}

AnyLevel read_baked_level(const std::filesystem::path& file, std::string_view bytes, const LevelOptions& options) {
    const LevelOptions usual;
    bool has_rules = !options.layers.empty() || !options.level.empty() || !options.project.empty();
    for (const Selectors* rule : {&options.ignore, &options.trigger, &options.one_way, &options.dynamic, &options.solid,
                                  &options.kinematic, &options.filled})
        has_rules |= !rule->empty();
    if (has_rules || options.scale != usual.scale || options.weld != usual.weld)
        throw InputError(to_text(file) + ": a baked level takes no rules and no scale: give them when it is baked");

    AnyLevel level;
    if (const Result<> loaded = load_baked(std::as_bytes(std::span(bytes.data(), bytes.size())), level); !loaded)
        throw InputError(to_text(file) + ": " + loaded.error());
    return level;
}

}  // namespace graze::io
