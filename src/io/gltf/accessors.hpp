// The numbers in a glTF file's buffers. A buffer is read only when it is needed.
#pragma once

#include <filesystem>
#include <map>

#include "io/gltf/references.hpp"
#include "io/level/draft.hpp"

namespace graze::io::gltf {

class Accessors {
public:
    /// `binary` is the second chunk of a .glb file.
    Accessors(const Json& root, std::string_view binary, std::filesystem::path folder, const FileReader& reader,
              Budget& budget)
        : root_(root), binary_(binary), folder_(std::move(folder)), reader_(reader), budget_(budget) {}

    /// Those of the accessor that `index` names, which must have `width` to an element. `unpacked` stands in for its
    /// buffer view.
    std::vector<double> numbers(const Json& index, std::size_t width, const std::vector<double>* unpacked = nullptr);
    /// The bytes of the buffer view that `index` names.
    std::string_view view(const Json& index);

private:
    std::string_view buffer(const Json& index);
    std::string_view slice(const Json& view);
    std::vector<double> stored(const Json& holder, const Json& component_type, std::size_t count, std::size_t width);

    const Json& root_;
    std::string_view binary_;
    std::filesystem::path folder_;
    const FileReader& reader_;
    Budget& budget_;
    std::map<const Json*, std::string> bytes_;  ///< By buffer, and by view that was compressed.
};

}  // namespace graze::io::gltf
