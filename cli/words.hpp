#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace graze::cli {

/// "1 step", "2 steps". `many` is for a plural that is not made with an s.
inline std::string counted(std::uint64_t count, std::string_view one, std::string_view many = {}) {
    const std::string text = std::to_string(count) + ' ';
    return count == 1     ? text + std::string(one)
           : many.empty() ? text + std::string(one) + 's'
                          : text + std::string(many);
}

}  // namespace graze::cli
