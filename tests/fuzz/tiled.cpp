#include "bundle.hpp"

namespace graze::fuzz {

bool run(std::string_view input) {
    return run_level<2>(input, "map.tmx");
}

std::vector<std::string> seeds() {
    return files_in("tests/fuzz/seeds/tiled");
}

}  // namespace graze::fuzz
