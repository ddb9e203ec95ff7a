// Small models for tests.
#pragma once

#include <map>
#include <string>

namespace graze::test {

/// A glTF file with these nodes, of which the first is the root. Mesh 0 is a cube from -1 to 1, of stone. Mesh 1 is a
/// square from -1 to 1 at y = 0, of ice, as a strip. Its buffer is put among `files`, in `folder`.
inline std::string gltf(const std::string& nodes, std::map<std::string, std::string>& files,
                        const std::string& folder = "") {
    std::string bytes;
    const auto add_corner = [&](int bits, float height) {
        const float corner[] = {bits & 1 ? 1.0f : -1.0f, bits & 2 ? height : -height, bits & 4 ? 1.0f : -1.0f};
        bytes.append(reinterpret_cast<const char*>(corner), sizeof corner);
    };
    for (const char digit : std::string("021123456576014154263673042246135375")) add_corner(digit - '0', 1);
    for (const int bits : {0, 4, 1, 5}) add_corner(bits, 0);
    files[folder + "my shapes.bin"] = bytes;
    return R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [)" + nodes + R"(],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]},
                   {"primitives": [{"attributes": {"POSITION": 1}, "material": 1, "mode": 5}]}],
        "materials": [{"name": "stone", "normalTexture": {"index": 0}}, {"name": "ice"}],
        "textures": [{"source": 0}], "images": [{"uri": "missing.png"}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 36, "type": "VEC3"},
                      {"bufferView": 0, "byteOffset": 432, "componentType": 5126, "count": 4, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 480}], "buffers": [{"uri": "my%20shapes.bin", "byteLength": 480}]})";
}

}  // namespace graze::test
