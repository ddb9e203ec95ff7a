// What the page does for the module. src/scene/host.ts is the other side.
#pragma once

#include <string>
#include <string_view>

#include "graze/io/loaded.hpp"

namespace graze::player::host {

using Answer = io::Loaded<std::string>;

std::string scene_path();
std::string scene_text();
Answer read_file(std::string_view path);
/// The names of the files in a folder, each on a line.
std::string file_names(std::string_view folder);
/// The root element as JSON: [tag, offset, [[name, value], ...], text, [element, ...]]. A syntax error is
/// [null, offset, cause].
Answer parse_xml(std::string_view text);
Answer inflate(std::string_view packed);
Answer unzstd(std::string_view packed);
/// The bytes follow a line with the count, the stride, the mode and the filter.
Answer unpack_meshopt(std::string_view packed);

}  // namespace graze::player::host
