// glTF's two kinds of compression. `source` takes the blame for what does not unpack.
#pragma once

#include <map>

#include "io/level/draft.hpp"
#include "io/text/json.hpp"

namespace graze::io::gltf {

/// `mode` and `filter` are the extension's words, and suit the count and the stride.
struct MeshoptView {
    std::string_view packed, mode, filter;
    std::size_t count, stride;
};

std::string unpack_meshopt(const MeshoptView& view, const Json& source);

struct DracoMesh {
    std::vector<double> indices;
    std::map<std::string, std::vector<double>, std::less<>> attributes;  ///< Whole numbers are not yet normalised.
};

/// The triangles, and the attributes that place vertices. `source` is the primitive's extension, which numbers them.
DracoMesh unpack_draco(std::string_view packed, const Json& source, Budget& budget);

}  // namespace graze::io::gltf
