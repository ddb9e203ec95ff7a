// Numbers, vectors and rotations from JSON.
#pragma once

#include <vector>

#include "io/text/json.hpp"

namespace graze::io {

/// A size, a distance or a speed.
float read_non_negative(const Json& json);
float read_positive(const Json& json);

template <int D>
Vec<D> read_vector(const Json& json);

/// A vector that is not zero.
template <int D>
Vec<D> read_direction(const Json& json);

/// Radians or a quaternion, or an object with `degrees` and, in 3D, an `axis`.
template <int D>
Rotation<D> read_rotation(const Json& json);
template <>
float read_rotation<2>(const Json& json);
template <>
Quat read_rotation<3>(const Json& json);

template <int D>
Turn<D> read_turn(const Json& json);

/// The members `position` and `rotation` of an object, both optional.
template <int D>
Pose<D> read_pose(const Json& object);

/// The members `origin`, `direction` and the optional `max_distance` of an object.
template <int D>
Ray<D> read_ray(const Json& object);

/// 2 or 3: the member `dim`, or else what the first shape or vector that tells suggests, or else 3.
int read_dimension(const Json& object);

/// Sets `target` to what `reader` makes of the member `key`, if there is one.
template <class T, class Reader>
void read_optional(const Json& object, std::string_view key, T& target, const Reader& reader) {
    if (const Json* member = object.find(key)) target = reader(*member);
}

inline float read_number(const Json& json) {
    return json.number();
}
inline bool read_boolean(const Json& json) {
    return json.boolean();
}

/// What `reader` makes of each item of a list.
template <class Reader>
auto read_list(const Json& json, const Reader& reader) {
    std::vector<decltype(reader(json))> items;
    items.reserve(json.array().size());
    for (const Json& item : json.array()) items.push_back(reader(item));
    return items;
}

/// The items of the list in the member `key`; none if it is left out.
inline std::span<const Json> optional_list(const Json& object, std::string_view key) {
    const Json* member = object.find(key);
    return member ? member->array() : std::span<const Json>();
}

}  // namespace graze::io
