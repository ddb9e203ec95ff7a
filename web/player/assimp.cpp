// In place of src/io/import/assimp.cpp, which needs Assimp.
#include "io/import/assimp.hpp"

#include <fmt/core.h>

#include "io/text/text.hpp"

namespace graze::io {

// NOLINTNEXTLINE(performance-unnecessary-value-param): the real reader takes the bytes over
ImportedModel import_with_assimp(const std::filesystem::path& file, std::string /*bytes*/, const FileReader& /*reader*/,
                                 Budget& /*budget*/) {
    throw InputError(fmt::format(
        "{}: of models, the browser reads only glTF 2 and OBJ. Export it as one of those, or run `graze bake` on the "
        "scene or the model and open the .graze file",
        to_text(file.filename())));
}

}  // namespace graze::io
