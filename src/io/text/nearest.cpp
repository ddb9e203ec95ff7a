#include "io/text/nearest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "io/text/output.hpp"
#include "io/text/text.hpp"

namespace graze::io {
namespace {

constexpr std::size_t longest_name = 60;

/// Insertions, deletions, replacements and swaps of neighbours.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::array<std::array<std::size_t, longest_name + 1>, longest_name + 1> cost;
    for (std::size_t i = 0; i <= a.size(); ++i) {
        for (std::size_t j = 0; j <= b.size(); ++j) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            const std::size_t replace = cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
            cost[i][j] = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, replace});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[a.size()][b.size()];
}

/// An abbreviation counts as one slip: "pos" is nearer to "position" than to "mass".
std::size_t difference(std::string_view typed, std::string_view known) {
    const std::string a = ascii_lower(typed.substr(0, longest_name)), b = ascii_lower(known.substr(0, longest_name));
    const bool abbreviated = std::min(a.size(), b.size()) >= 3 && (a.starts_with(b) || b.starts_with(a));
    const std::size_t distance = 2 * edit_distance(a, b);
    return abbreviated ? std::min<std::size_t>(distance, 3) : distance;
}

}  // namespace

bool is_slip_for(std::string_view typed, std::string_view meant) {
    return difference(typed, meant) <= 3;
}

std::string quote(std::string_view text) {
    std::size_t length = std::min(text.size(), longest_name);
    while (length < text.size() && (text[length] & 0xC0) == 0x80) ++length;  // keep the last character whole
    return printed(std::string(text.substr(0, length)) + (length < text.size() ? "..." : ""));
}

std::string unknown_name(std::string_view kind, std::string_view name, Names known) {
    std::string message = fmt::format("unknown {} {}", kind, quote(name));
    if (known.empty()) return message;
    const std::string_view nearest = *std::min_element(
        known.begin(), known.end(), [&](auto a, auto b) { return difference(name, a) < difference(name, b); });
    message += fmt::format("; did you mean {}?", quote(nearest));

    constexpr std::size_t longest_list = 40;  // enough for all the keys of any object of a scene
    const bool wild_guess = difference(name, nearest) > name.size();
    if (wild_guess && known.size() > 1 && known.size() <= longest_list) {
        for (const std::string_view& other : known)
            message += (&other == known.data() ? " Known: " : ", ") + quote(other);
    }
    return message;
}

}  // namespace graze::io
