// Messages, put together in the core's own memory.
#pragma once

#include <charconv>
#include <type_traits>

#include "base/memory.hpp"

namespace graze::detail {

// Joins text and whole numbers.
template <class... Words>
String text_of(const Words&... words) {
    String text;
    const auto append = [&]<class Word>(const Word& word) {
        if constexpr (std::is_integral_v<Word>) {
            char digits[24];
            text.append(digits, std::to_chars(digits, digits + sizeof digits, word).ptr);
        } else {
            text += word;
        }
    };
    (append(words), ...);
    return text;
}

}  // namespace graze::detail
