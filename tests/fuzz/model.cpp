#include "bundle.hpp"

namespace graze::fuzz {

/// Assimp, which reads glTF 1, and Draco are not ours to fuzz.
bool run(std::string_view input) {
    if (input.starts_with("glTF\x01") || input.find("KHR_draco") != std::string_view::npos) return false;
    return run_level<3>(input, input.starts_with('{') || input.starts_with("glTF") ? "a.gltf" : "a.obj");
}

std::vector<std::string> seeds() {
    std::vector<std::string> all = files_in("tests/fuzz/seeds/model");
    for (std::string& file : files_in("tests/io/files"))
        if (file.starts_with("v ") ||
            (file.find("\"asset\"") != std::string::npos && file.find("KHR_draco") == std::string::npos))
            all.push_back(std::move(file));
    return all;
}

}  // namespace graze::fuzz
