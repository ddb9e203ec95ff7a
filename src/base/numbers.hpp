// Takes values apart into their numbers, so that one list of fields serves for writing, reading and hashing.
#pragma once

#include <type_traits>

#include "graze/math.hpp"

namespace graze::detail {

// `value` is a number, an enumerator, a vector, a quaternion, a pose or an array of those. It may be const.
template <class T, class Visit>
GRAZE_INLINE void for_each_number(T& value, Visit& visit) {
    if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
        visit(value);
    } else if constexpr (requires { value.rotation; }) {
        for_each_number(value.position, visit);
        for_each_number(value.rotation, visit);
    } else if constexpr (requires { value.x; }) {
        visit(value.x);
        visit(value.y);
        if constexpr (requires { value.z; }) visit(value.z);
        if constexpr (requires { value.w; }) visit(value.w);
    } else if constexpr (requires { value.v; }) {
        for_each_number(value.v, visit);
    } else {
        for (auto& item : value) for_each_number(item, visit);
    }
}

}  // namespace graze::detail
