// In place of src/io/model, which needs Assimp.
#include <fmt/core.h>

#include "io/model/model_level.hpp"
#include "io/text/text.hpp"

namespace graze::io {
namespace {

std::string advice_for(const std::filesystem::path& file) {
    return fmt::format(
        "{0}: models are read by Assimp, which does not run in the browser. Run `graze bake {0}`, name {1}.graze as "
        "the scene's \"level\", and open the two together",
        to_text(file.filename()), to_text(file.stem()));
}

}  // namespace

Loaded<Model> read_model(const std::filesystem::path& file, const FileReader& /*reader*/) {
    return Failure{advice_for(file)};
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): the real reader takes the bytes over
Level3 read_model_level(const std::filesystem::path& file, std::string /*bytes*/, const LevelOptions& /*options*/) {
    throw InputError(advice_for(file));
}

}  // namespace graze::io
