#include "io/import/faces.hpp"

#include "shape/triangulate.hpp"

namespace graze::io {
namespace {

using namespace detail;

/// The face as seen along the axis that shows it largest, from the side where it runs anticlockwise.
std::vector<Vec2> seen_flat(std::span<const unsigned> corners, List<Vec3> vertices) {
    const DVec3 first = widen(vertices[corners[0]]);
    DVec3 normal{};
    for (std::size_t i = 2; i < corners.size(); ++i)
        normal += cross(widen(vertices[corners[i - 1]]) - first, widen(vertices[corners[i]]) - first);
    int along = 0;
    for (int axis = 1; axis < 3; ++axis)
        if (std::abs(normal[axis]) > std::abs(normal[along])) along = axis;
    int across = (along + 1) % 3, upward = (along + 2) % 3;
    if (normal[along] < 0) std::swap(across, upward);

    std::vector<Vec2> points;
    points.reserve(corners.size());
    for (const unsigned corner : corners) points.emplace_back(vertices[corner][across], vertices[corner][upward]);
    return points;
}

bool only_turns_left(const std::vector<Vec2>& points) {
    const auto at = [&](std::size_t i) { return widen(points[i % points.size()]); };
    for (std::size_t i = 0; i < points.size(); ++i)
        if (!(cross(at(i + 1) - at(i), at(i + 2) - at(i + 1)) > 0)) return false;
    return true;
}

}  // namespace

void add_face(std::span<const unsigned> corners, List<Vec3> vertices, std::vector<Triangle>& triangles) {
    if (corners.size() > 3) {
        const std::vector<Vec2> points = seen_flat(corners, vertices);
        detail::Array<Triangle> cut;
        const bool finite = std::all_of(points.begin(), points.end(), [](Vec2 point) { return is_finite(point); });
        if (finite && !only_turns_left(points) && !triangulate(points, cut) && !cut.empty()) {
            for (const auto& [a, b, c] : cut) triangles.push_back({corners[a], corners[b], corners[c]});
            return;
        }
    }
    for (std::size_t i = 2; i < corners.size(); ++i) triangles.push_back({corners[0], corners[i - 1], corners[i]});
}

}  // namespace graze::io
