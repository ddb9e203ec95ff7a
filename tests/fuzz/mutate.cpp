#include "mutate.hpp"

#include <algorithm>
#include <random>
#include <string_view>
#include <vector>

namespace graze::fuzz {
namespace {

constexpr std::size_t npos = std::string_view::npos;
using Tokens = std::vector<std::string_view>;

Tokens runs_of(std::string_view text, std::string_view characters) {
    Tokens runs;
    for (std::size_t start = text.find_first_of(characters); start != npos;) {
        const std::size_t end = std::min(text.find_first_not_of(characters, start), text.size());
        runs.push_back(text.substr(start, end - start));
        start = text.find_first_of(characters, end);
    }
    return runs;
}

/// Every `step`th of the pieces between separators, from the `step`th on.
Tokens pieces_of(std::string_view text, char separator, std::size_t step) {
    Tokens pieces;
    for (std::size_t start = 0, end = 0, count = 1; (end = text.find(separator, start)) != npos;
         start = end + 1, ++count)
        if (count % step == 0) pieces.push_back(text.substr(start, end - start));
    return pieces;
}

}  // namespace

bool mutate_text(std::string& input, unsigned seed) {
    static const Tokens extremes = {"0",   "1",     "-1",   "2",     "3",          "0.5",        "15.9",
                                    "90",  "1e-30", "1e-7", "65536", "268435456",  "-268435456", "536870913",
                                    "1e9", "-1e9",  "1e19", "3e38",  "2147483647", "2147483650", "4294967295"};
    std::mt19937 random(seed);
    const auto pick = [&](const Tokens& tokens) { return tokens[random() % tokens.size()]; };
    const auto kind = random() % 4;
    const Tokens tokens =
        kind < 2 ? runs_of(input, "-.0123456789") : pieces_of(input, kind == 2 ? '"' : '\n', 4 - kind);
    if (tokens.empty()) return false;

    const std::string_view old = pick(tokens);
    std::string fresh(pick(kind == 0 ? extremes : tokens));
    if (kind == 3 && random() % 2 == 0) fresh = random() % 2 == 0 ? "" : fresh.append("\n").append(old);
    input.replace(static_cast<std::size_t>(old.data() - input.data()), old.size(), fresh);
    return true;
}

}  // namespace graze::fuzz
