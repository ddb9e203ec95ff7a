#include "convex/feature.hpp"

#include <array>

#include "convex/core.hpp"

namespace graze::detail {

namespace {

// The cosine below which a side is too steep to rest on, and only its edge counts.
constexpr double least_facing = 0.5;

constexpr int compass_points = 16;

constexpr std::array<DVec2, compass_points> compass = [] {
    constexpr double cosines[] = {1, 0.92387953251128674, 0.70710678118654752, 0.38268343236508977, 0};
    std::array<DVec2, compass_points> directions{};
    for (int i = 0; i < compass_points; ++i)
        directions[i] = i < 4 ? DVec2{cosines[i], cosines[4 - i]} : cross(1.0, directions[i - 4]);
    return directions;
}();

template <int D>
Feature<D> box_side(const Convex<D>& box, const DVec<D>& direction) {
    const BoxSide<D> side(box, direction);
    const DVec<D> u = side.along(0) * side.half(0), v = D == 2 ? DVec<D>{} : side.along(D - 2) * side.half(D - 2);
    Feature<D> feature;
    feature.normal = side.normal;
    feature.add(side.middle - u - v, side.name(0));
    feature.add(side.middle + u - v, side.name(1));
    if constexpr (D == 3) {
        feature.add(side.middle + u + v, side.name(2));
        feature.add(side.middle - u + v, side.name(3));
    }
    return feature;
}

// The flat end of a cylinder or a cone: the upper one if `end` is positive.
Feature<3> cap_feature(const Convex<3>& piece, double end, double radius) {
    Feature<3> feature;
    feature.normal = piece.frame.basis.axis[1] * std::copysign(1.0, end);
    for (int i = 0; i < (radius > 0 ? compass_points : 1); ++i) {
        const DVec2 rim = compass[i] * radius;
        feature.add(piece.frame.to_world(DVec3{rim[0], std::copysign(piece.size[1], end), rim[1]}),
                    end > 0 ? i : compass_points + i);
    }
    return feature;
}

Feature<3> cylinder_feature(const Convex<3>& cylinder, const DVec3& direction) {
    const DVec3& axis = cylinder.frame.basis.axis[1];
    const double along = dot(axis, direction), radius = cylinder.size[0], half_height = cylinder.size[1];
    if (along * along >= 0.5) return cap_feature(cylinder, along, radius);
    const DVec3 middle = cylinder.frame.origin + normalize_or(flatten(direction, axis), {}) * radius;
    Feature<3> feature;
    feature.add(middle - axis * half_height, 2 * compass_points);
    feature.add(middle + axis * half_height, 2 * compass_points + 1);
    return feature;
}

template <int D>
Feature<D> tapered_feature(const Convex<D>& piece, const DVec<D>& direction) {
    const Taper taper = taper_of(piece.core, piece.size);
    const DVec<D>& axis = piece.frame.basis.axis[1];
    const DVec<D> outward = outward_of(piece, direction);
    const DVec<D> side = outward * taper.cosine + axis * taper.sine;
    const double along = dot(axis, direction), leading = along > taper.sine ? 1 : -1;
    const bool is_cone = piece.core == Core::cone;
    if constexpr (D == 3)
        if (is_cone && along * leading > std::max(dot(side, direction), least_facing))
            return cap_feature(piece, leading, taper.radius_at(leading));
    Feature<D> feature;
    const auto add_end = [&](double end, const DVec<D>& arm) {
        feature.add(piece.frame.origin + axis * (end * taper.half) + arm * taper.radius_at(end),
                    2 * compass_points + (end > 0));
    };
    if (dot(side, direction) <= least_facing)
        add_end(leading, is_cone ? outward : direction);
    else
        for (const double end : {-1.0, 1.0}) add_end(end, is_cone ? outward : side);
    return feature;
}

// The outermost of the vertices in the plane of `face`, all round the compass. This also rejoins a face that the
// rounding of its corners has split into triangles.
void add_rim(const Convex<3>& piece, const Hull<3>::Face& face, double flatness, Feature<3>& feature) {
    const Array<DVec3>& vertices = piece.hull->vertices;
    const DVec3 u = perpendicular(per_axis<3>([&](int i) { return std::round(face.normal[i] * 64); }));
    const DVec3 v = cross(face.normal, u);
    std::uint32_t outermost[compass_points] = {};
    double reach[compass_points];
    std::fill_n(reach, compass_points, -infinity);
    for (std::uint32_t index = 0; index < vertices.size(); ++index) {
        if (dot(face.normal, vertices[index]) < face.offset - flatness) continue;
        const DVec2 flat{dot(u, vertices[index]), dot(v, vertices[index])};
        for (int i = 0; i < compass_points; ++i)
            if (const double next = dot(compass[i], flat); next > reach[i]) reach[i] = next, outermost[i] = index;
    }
    for (int i = 0; i < compass_points; ++i)
        if (outermost[i] != outermost[(i + 1) % compass_points])
            feature.add(vertex_of(piece, outermost[i]), outermost[i]);
    if (feature.count == 0) feature.add(vertex_of(piece, outermost[0]), outermost[0]);
}

template <int D>
void add_face(const Convex<D>& piece, const typename Hull<D>::Face& face, Feature<D>& feature) {
    const Hull<D>& hull = *piece.hull;
    if constexpr (D == 3) {
        const double flatness = 0x1p-21 * hull.outer_radius;
        const auto in_plane = std::count_if(hull.vertices.begin(), hull.vertices.end(), [&](const DVec3& vertex) {
            return dot(face.normal, vertex) >= face.offset - flatness;
        });
        if (in_plane > std::min<std::ptrdiff_t>(face.count, compass_points))
            return add_rim(piece, face, flatness, feature);
    }
    for (const std::uint32_t index : std::span(hull.corners).subspan(face.first, face.count))
        feature.add(vertex_of(piece, index), index);
}

template <int D>
Feature<D> hull_feature(const Convex<D>& piece, const DVec<D>& direction) {
    const Hull<D>& hull = *piece.hull;
    const DVec<D> along = piece.frame.basis.to_local(direction);
    const std::uint32_t top = hull.furthest(multiply(along, piece.size));
    const typename Hull<D>::Face* best_face = nullptr;
    std::uint32_t neighbour = hull.rank == 1 ? 1 - top : top;  // along the most level edge
    double facing = least_facing, level = -infinity;
    Feature<D> feature;
    for (const auto& face : hull.faces) {
        const auto corners = std::span(hull.corners).subspan(face.first, face.count);
        const auto place = std::find(corners.begin(), corners.end(), top);
        if (place == corners.end()) continue;
        const DVec<D> normal = normalize_or(per_axis<D>([&](int i) { return face.normal[i] / piece.size[i]; }), {});
        if (dot(normal, along) > facing) {
            facing = dot(normal, along);
            best_face = &face;
            feature.normal = piece.frame.basis.to_world(normal);
        }
        const std::uint32_t next = place + 1 == corners.end() ? corners[0] : place[1];
        const double slope =
            dot(normalize_or(multiply(hull.vertices[next] - hull.vertices[top], piece.size), {}), along);
        if (slope > level) level = slope, neighbour = next;
    }
    if (best_face) {
        add_face(piece, *best_face, feature);
    } else {
        feature.add(vertex_of(piece, std::min(top, neighbour)), std::min(top, neighbour));
        if (neighbour != top) feature.add(vertex_of(piece, std::max(top, neighbour)), std::max(top, neighbour));
    }
    return feature;
}

Feature<3> triangle_feature(const Convex<3>& triangle, const DVec3& direction) {
    const DVec3 normal = normalize_or(area_normal(triangle.corner(0), triangle.corner(1), triangle.corner(2)), {});
    const double facing = dot(normal, direction);
    Feature<3> feature;
    feature.normal = facing > 0 ? normal : -normal;
    int left_out = -1;
    if (std::abs(facing) < least_facing) {
        left_out = 0;
        for (int i = 1; i < 3; ++i)
            if (dot(triangle.corner(i) - triangle.corner(left_out), direction) < 0) left_out = i;
    }
    for (int i = 0; i < 3; ++i)
        if (i != left_out) feature.add(triangle.corner(i), i);
    return feature;
}

}  // namespace

template <int D>
Feature<D> feature_of(const Convex<D>& piece, const DVec<D>& direction) {
    if (piece.core == Core::box) return box_side(piece, direction);
    if (piece.core == Core::hull) return hull_feature(piece, direction);
    if (is_tapered(piece.core)) return tapered_feature(piece, direction);
    if constexpr (D == 3) {
        if (piece.core == Core::cylinder) return cylinder_feature(piece, direction);
        if (piece.core == Core::triangle) return triangle_feature(piece, direction);
    }
    Feature<D> feature;
    feature.add(anchor_of(piece), 0);
    if (piece.core == Core::segment) feature.add(piece.corner(1), 1);
    return feature;
}

template Feature<2> feature_of(const Convex<2>&, const DVec2&);
template Feature<3> feature_of(const Convex<3>&, const DVec3&);

}  // namespace graze::detail
