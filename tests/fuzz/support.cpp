#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iterator>

#include "target.hpp"

namespace graze::fuzz {

std::string contents_of(const std::filesystem::path& file) {
    std::ifstream in(file, std::ios::binary);
    require(in.is_open(), "cannot open " + file.string());
    return {std::istreambuf_iterator<char>(in), {}};
}

std::vector<std::string> files_in(std::string_view folder) {
    std::vector<std::filesystem::path> files;
    for (const auto& entry : std::filesystem::directory_iterator(std::filesystem::path(GRAZE_SOURCE_DIR) / folder))
        files.push_back(entry.path());
    std::sort(files.begin(), files.end());
    std::vector<std::string> contents;
    std::transform(files.begin(), files.end(), std::back_inserter(contents), contents_of);
    return contents;
}

void require(bool promise, std::string_view what) {
    if (promise) return;
    std::fprintf(stderr, "failed: %s\n", std::string(what).c_str());
    std::abort();
}

}  // namespace graze::fuzz
