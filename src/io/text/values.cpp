#include "io/text/values.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace graze::io {
namespace {

bool is_one_of(std::string_view word, Names words) {
    return std::find(words.begin(), words.end(), word) != words.end();
}

/// The dimension that one member gives away, or 0.
int dimension_of_member(const Json& member) {
    const std::string& key = member.key;
    if (key == "type") {
        if (is_one_of(member.text, {"circle", "polygon", "chain", "tiles"})) return 2;
        return is_one_of(member.text, {"sphere", "cylinder", "cone", "tapered_cylinder", "mesh", "heightfield"}) ? 3
                                                                                                                 : 0;
    }
    if (key == "rotation" && member.kind != Json::Kind::null)
        return member.kind == Json::Kind::array || (member.kind == Json::Kind::object && member.find("axis")) ? 3 : 2;

    const Json& vector = key == "points" && !member.children.empty() ? member.children.front() : member;
    const std::size_t length = vector.children.size();
    const bool tells = is_one_of(
        key, {"position", "size", "scale", "normal", "points", "from", "origin", "direction", "point", "translation",
              "gravity", "up", "velocity", "walk", "center_of_mass", "surface_velocity", "impulse", "force"});
    return tells && (length == 2 || length == 3) ? static_cast<int>(length) : 0;
}

int first_dimension(const Json& json) {
    for (const Json& child : json.children) {
        if (is_one_of(child.key, {"id", "note", "expect"})) continue;
        if (const int dimension = dimension_of_member(child)) return dimension;
        if (const int dimension = first_dimension(child)) return dimension;
    }
    return 0;
}

float read_degrees(const Json& json) {
    return static_cast<float>(std::remainder(static_cast<double>(json.number()), 360) * (std::numbers::pi / 180));
}

}  // namespace

float read_non_negative(const Json& json) {
    if (json.number() < 0) json.fail(fmt::format("must not be negative, but is {}", json.scalar));
    return json.number();
}

float read_positive(const Json& json) {
    if (json.number() <= 0) json.fail(fmt::format("must be greater than 0, but is {}", json.number()));
    return json.number();
}

template <int D>
Vec<D> read_vector(const Json& json) {
    constexpr int other = 5 - D;
    if (json.kind == Json::Kind::array && json.children.size() == other)
        json.fail(fmt::format("mixed dimensions: a {}D vector where the rest is {}D", other, D));
    const auto items = json.array(D, D == 2 ? "a vector [x, y]" : "a vector [x, y, z]");
    Vec<D> vector;
    for (int axis = 0; axis < D; ++axis) vector[axis] = items[axis].number();
    return vector;
}

template <int D>
Vec<D> read_direction(const Json& json) {
    const Vec<D> direction = read_vector<D>(json);
    if (direction == Vec<D>{}) json.fail("must not be zero: it has no direction");
    return direction;
}

template <>
float read_rotation<2>(const Json& json) {
    if (json.kind == Json::Kind::object) {
        json.allow_keys({"degrees"});
        return read_degrees(json.at("degrees"));
    }
    if (json.kind != Json::Kind::number) json.fail_expecting("a 2D rotation: radians, or {\"degrees\": 90}");
    return json.number();
}

template <>
Quat read_rotation<3>(const Json& json) {
    if (json.kind == Json::Kind::object) {
        json.allow_keys({"axis", "degrees"});
        const Vec3 axis = read_direction<3>(json.at("axis"));
        return axis_angle(axis, read_degrees(json.at("degrees")));
    }
    const auto q = json.array(4, "a 3D rotation: a quaternion [x, y, z, w], or {\"axis\": [0, 1, 0], \"degrees\": 90}");
    const Quat given{q[0].number(), q[1].number(), q[2].number(), q[3].number()};
    if (given == Quat{0, 0, 0, 0}) json.fail("the quaternion must not be zero");

    const double x = given.x, y = given.y, z = given.z, w = given.w;
    const double length = std::sqrt(x * x + y * y + z * z + w * w);
    if (std::abs(length - 1) < 1e-6) return given;  // so a rotation that graze printed reads back with the same bits
    const auto scaled = [length](double component) { return static_cast<float>(component / length); };
    return {scaled(x), scaled(y), scaled(z), scaled(w)};
}

template <int D>
Turn<D> read_turn(const Json& json) {
    if constexpr (D == 2)
        return json.number();
    else
        return read_vector<3>(json);
}

template <int D>
Pose<D> read_pose(const Json& object) {
    Pose<D> pose;
    read_optional(object, "position", pose.position, read_vector<D>);
    read_optional(object, "rotation", pose.rotation, read_rotation<D>);
    return pose;
}

template <int D>
Ray<D> read_ray(const Json& object) {
    Ray<D> ray{read_vector<D>(object.at("origin")), read_direction<D>(object.at("direction"))};
    read_optional(object, "max_distance", ray.max_distance, read_non_negative);
    return ray;
}

int read_dimension(const Json& object) {
    if (const Json* dim = object.find("dim")) return dim->count(2, 3);
    return first_dimension(object) == 2 ? 2 : 3;
}

template Vec2 read_vector<2>(const Json&);
template Vec3 read_vector<3>(const Json&);
template Vec2 read_direction<2>(const Json&);
template Vec3 read_direction<3>(const Json&);
template float read_turn<2>(const Json&);
template Vec3 read_turn<3>(const Json&);
template Pose2 read_pose<2>(const Json&);
template Pose3 read_pose<3>(const Json&);
template Ray2 read_ray<2>(const Json&);
template Ray3 read_ray<3>(const Json&);

}  // namespace graze::io
