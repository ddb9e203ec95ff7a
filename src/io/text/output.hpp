// The JSON that graze prints.
#pragma once

#include <cmath>
#include <nlohmann/json.hpp>

#include "graze/query.hpp"

namespace graze::io {

template <class T, class = void>
struct Serializer : nlohmann::adl_serializer<T> {};

/// Members keep their order, and a float is printed with just the digits that read back as the same bits.
using Output = nlohmann::basic_json<nlohmann::ordered_map, std::vector, std::string, bool, std::int64_t, std::uint64_t,
                                    float, std::allocator, Serializer>;

/// A whole number gets no ".0", and zero no sign.
template <>
struct Serializer<float> {
    static void to_json(Output& json, float number) {
        if (std::abs(number) < 1e7f && number == std::trunc(number))
            json = static_cast<std::int64_t>(number);
        else
            nlohmann::adl_serializer<float>::to_json(json, number);
    }
};
template <>
struct Serializer<Vec2> {
    static void to_json(Output& json, Vec2 v) { json = {v.x, v.y}; }
};
template <>
struct Serializer<Vec3> {
    static void to_json(Output& json, Vec3 v) { json = {v.x, v.y, v.z}; }
};
template <>
struct Serializer<Quat> {
    static void to_json(Output& json, Quat q) { json = {q.x, q.y, q.z, q.w}; }
};

/// On one line. Bytes that are not UTF-8, as a path may hold, are replaced.
std::string printed(const Output& json);

/// Adds the members `part`, `element` and `material`, each with `suffix` after its name.
void add_piece(Output& json, const Piece& piece, const std::string& suffix = {});

}  // namespace graze::io
