// In place of src/io/gltf/codecs.cpp, which needs meshoptimizer and Draco.
#include "io/gltf/codecs.hpp"

#include <fmt/core.h>

#include "host.hpp"

namespace graze::io::gltf {

std::string unpack_meshopt(const MeshoptView& view, const Json& source) {
    player::host::Answer bytes = player::host::unpack_meshopt(
        fmt::format("{} {} {} {}\n{}", view.count, view.stride, view.mode, view.filter, view.packed));
    if (!bytes) source.fail("the compressed data is damaged: " + bytes.error());
    return std::move(*bytes);
}

DracoMesh unpack_draco(std::string_view /*packed*/, const Json& source, Budget& /*budget*/) {
    source.fail("the browser does not unpack Draco: run `graze bake` on the model, and open the .graze file");
}

}  // namespace graze::io::gltf
