#include "graze/version.hpp"

namespace graze {

const char* version() {
    return GRAZE_VERSION;
}

}  // namespace graze
