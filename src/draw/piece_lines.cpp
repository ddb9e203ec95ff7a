// The lines of one convex piece. Each ends on its surface.
#include <algorithm>
#include <tuple>

#include "convex/core.hpp"
#include "draw/lines.hpp"

namespace graze::detail {
namespace {

constexpr int plane_cells = 20;

// The middle of the patch that stands for a plane: as near the region as its grid allows, so that the lines stay put
// while the region moves.
template <int D>
DVec<D> patch_center(const Pen<D>& pen, const DVec<D>& origin, std::initializer_list<DVec<D>> cell_sides) {
    const DVec<D> low = pen.region.min, high = pen.region.max;
    const DVec<D> wanted = per_axis<D>([&](int i) {
        return high[i] - low[i] <= pen.plane_size ? (low[i] + high[i]) / 2 : std::clamp(origin[i], low[i], high[i]);
    });
    DVec<D> center = origin;
    for (const DVec<D>& side : cell_sides)
        center += side * std::floor(dot(wanted - origin, side) / length_squared(side) + 0.5);
    return center;
}

void draw_plane(const Pen<2>& pen, const DVec2& origin, const DVec2& normal) {
    constexpr int hatches = 2 * plane_cells;
    const double spacing = pen.plane_size / (2 * hatches);
    const DVec2 side = perpendicular(normal) * spacing, center = patch_center(pen, origin, {side});
    pen.line(center - side * hatches, center + side * hatches);
    for (int i = -hatches; i < hatches; ++i)
        pen.seam(center + side * i, center + side * (i + 0.5) - normal * (spacing / 2));
}

void draw_plane(const Pen<3>& pen, const DVec3& origin, const DVec3& normal) {
    constexpr int half = plane_cells / 2;
    const DVec3 u = perpendicular(normal) * (pen.plane_size / plane_cells), v = cross(normal, u);
    const DVec3 center = patch_center(pen, origin, {u, v});
    for (int i = -half; i <= half; ++i) {
        pen.line(center + u * i - v * half, center + u * i + v * half);
        pen.line(center + v * i - u * half, center + v * i + u * half);
    }
}

// A ring round each end, and the four lines between them.
void draw_tube(const Pen<3>& pen, const DVec3& from, const DVec3& to, const DVec3& u, const DVec3& v) {
    pen.arc(from, u, v, 2 * pi);
    pen.arc(to, u, v, 2 * pi);
    for (const DVec3& side : {u, v, -u, -v}) pen.line(from + side, to + side);
}

void draw_capsule(const Pen<3>& pen, const DVec3& from, const DVec3& to, double radius) {
    if (radius == 0) return pen.line(from, to);
    const DVec3 axis = normalize_or(to - from, unit_axis<3>(1));
    const DVec3 u = perpendicular(axis) * radius, v = cross(axis, u);
    draw_tube(pen, from, to, u, v);
    for (const DVec3& side : {u, v}) {
        pen.arc(from, side, axis * -radius, pi);
        pen.arc(to, side, axis * radius, pi);
    }
}

// An edge as one of its two faces has it.
struct HalfEdge {
    std::uint32_t low, high, face;
    auto operator<=>(const HalfEdge&) const = default;
};

// A rounded edge is the border of each of its faces, and an arc between the two at either end.
void draw_hull(const Pen<3>& pen, const Convex<3>& piece) {
    const Hull<3>& hull = *piece.hull;
    Array<HalfEdge> rising, falling;
    for (std::uint32_t f = 0; f < hull.faces.size(); ++f) {
        const Hull<3>::Face& face = hull.faces[f];
        for (std::uint32_t i = 0; i < face.count; ++i) {
            const std::uint32_t a = hull.corners[face.first + i], b = hull.corners[face.first + (i + 1) % face.count];
            (a < b ? rising : falling).push_back({std::min(a, b), std::max(a, b), f});
        }
    }
    if (piece.radius == 0) {
        for (const HalfEdge& edge : rising) pen.line(vertex_of(piece, edge.low), vertex_of(piece, edge.high));
        return;
    }
    std::sort(rising.begin(), rising.end());
    std::sort(falling.begin(), falling.end());
    const auto normal_of = [&](const HalfEdge& edge) {
        const DVec3 local = per_axis<3>([&](int i) { return hull.faces[edge.face].normal[i] / piece.size[i]; });
        return normalize_or(piece.frame.basis.to_world(local), unit_axis<3>(1));
    };
    for (std::size_t i = 0; i < std::min(rising.size(), falling.size()); ++i) {
        const DVec3 from = vertex_of(piece, rising[i].low), to = vertex_of(piece, rising[i].high);
        const DVec3 first = normal_of(rising[i]), second = normal_of(falling[i]);
        const DVec3 outward = normalize_or(cross(is_mirrored(piece) ? from - to : to - from, first), second);
        const double angle = std::abs(angle_of(dot(second, first), dot(second, outward)));
        for (const DVec3& normal : {first, second}) pen.line(from + normal * piece.radius, to + normal * piece.radius);
        for (const DVec3& end : {from, to}) pen.arc(end, first * piece.radius, outward * piece.radius, angle);
    }
}

// Four meridians, and a ring at each end of the side.
void draw_tapered(const Pen<3>& pen, const Convex<3>& piece) {
    const Profile profile = profile_of(piece, pen.segments);
    const Array<DVec2>& points = profile.points;
    const DVec3 &origin = profile.frame.origin, &x = profile.frame.basis.axis[0], &y = profile.frame.basis.axis[1],
                &z = profile.frame.basis.axis[2];
    for (const DVec3& outward : {x, z, -x, -z}) {
        const auto place = [&](const DVec2& point) { return origin + outward * point[0] + y * point[1]; };
        for (std::size_t i = 1; i < points.size(); ++i) pen.line(place(points[i - 1]), place(points[i]));
    }
    const Taper taper = taper_of(piece.core, piece.size);
    const bool is_drop = piece.core == Core::drop;
    for (const double end : {-1.0, 1.0}) {
        const double radius = taper.radius_at(end) + piece.radius, ring = is_drop ? radius * taper.cosine : radius;
        const double height = end * taper.half + (is_drop ? radius * taper.sine : 0);
        if (ring > 0) pen.arc(origin + y * height, x * ring, z * ring, 2 * pi);
    }
}

}  // namespace

void draw_piece(const Pen<2>& pen, const Convex<2>& piece) {
    if (piece.core == Core::half_space) return draw_plane(pen, piece.frame.origin, piece.plane_normal());
    Array<DVec2> outline;
    outline_of(piece, pen.segments, outline);
    const std::size_t count = outline.size();
    for (std::size_t i = 0; i < (count == 2 ? 1 : count); ++i) pen.line(outline[i], outline[(i + 1) % count]);
}

void draw_piece(const Pen<3>& pen, const Convex<3>& piece) {
    const auto& [origin, basis] = piece.frame;
    switch (piece.core) {
        case Core::point:
            if (piece.radius == 0) return pen.line(origin, origin);
            for (int i = 0; i < 3; ++i)
                pen.arc(origin, basis.axis[i] * piece.radius, basis.axis[(i + 1) % 3] * piece.radius, 2 * pi);
            return;
        case Core::segment: return draw_capsule(pen, piece.corner(0), piece.corner(1), piece.radius);
        case Core::triangle: return;  // drawn with its mesh, so that a shared edge is drawn once
        case Core::box: return pen.box(piece.frame, piece.size);
        case Core::cylinder:
            return draw_tube(pen, origin - basis.axis[1] * piece.size[1], origin + basis.axis[1] * piece.size[1],
                             basis.axis[0] * piece.size[0], basis.axis[2] * piece.size[0]);
        case Core::cone:
        case Core::drop: return draw_tapered(pen, piece);
        case Core::hull: return draw_hull(pen, piece);
        case Core::half_space: return draw_plane(pen, origin, piece.plane_normal());
    }
}

}  // namespace graze::detail
