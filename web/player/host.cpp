#include "host.hpp"

#define GRAZE_IMPORT(name) __attribute__((import_module("host"), import_name(#name)))

// Each returns the size of its answer, or the complement of the size of its complaint. `take` then copies either out.
extern "C" {
GRAZE_IMPORT(scenePath) int host_scene_path(const char* bytes, std::size_t size);
GRAZE_IMPORT(sceneText) int host_scene_text(const char* bytes, std::size_t size);
GRAZE_IMPORT(readFile) int host_read_file(const char* bytes, std::size_t size);
GRAZE_IMPORT(parseXml) int host_parse_xml(const char* bytes, std::size_t size);
GRAZE_IMPORT(inflate) int host_inflate(const char* bytes, std::size_t size);
GRAZE_IMPORT(unzstd) int host_unzstd(const char* bytes, std::size_t size);
GRAZE_IMPORT(unpackMeshopt) int host_unpack_meshopt(const char* bytes, std::size_t size);
GRAZE_IMPORT(fileNames) int host_file_names(const char* bytes, std::size_t size);
GRAZE_IMPORT(take) void host_take(char* into);
}

namespace graze::player::host {
namespace {

Answer ask(int (*question)(const char*, std::size_t), std::string_view about) {
    const int size = question(about.data(), about.size());
    std::string text(static_cast<std::size_t>(size < 0 ? ~size : size), '\0');
    host_take(text.data());
    if (size < 0) return io::Failure{std::move(text)};
    return text;
}

}  // namespace

std::string scene_path() {
    return *ask(host_scene_path, {});
}

std::string scene_text() {
    return *ask(host_scene_text, {});
}

Answer read_file(std::string_view path) {
    return ask(host_read_file, path);
}

std::string file_names(std::string_view folder) {
    return *ask(host_file_names, folder);
}

Answer unpack_meshopt(std::string_view packed) {
    return ask(host_unpack_meshopt, packed);
}

Answer parse_xml(std::string_view text) {
    return ask(host_parse_xml, text);
}

Answer inflate(std::string_view packed) {
    return ask(host_inflate, packed);
}

Answer unzstd(std::string_view packed) {
    return ask(host_unzstd, packed);
}

}  // namespace graze::player::host
