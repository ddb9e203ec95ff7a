#include "shape/tessellate.hpp"

#include "convex/core.hpp"
#include "convex/gap.hpp"
#include "shape/views.hpp"

namespace graze::detail {

template <int D>
void for_each_arc_point(const DVec<D>& center, const DVec<D>& first, const DVec<D>& second, double angle, int segments,
                        std::type_identity_t<FunctionRef<void(const DVec<D>&)>> visit) {
    const int steps = std::max(1, static_cast<int>(std::ceil(angle / (2 * pi) * segments - 1e-6)));
    visit(center + first);
    for (int i = 1; i <= steps; ++i) {
        const auto [sine, cosine] = i == steps && angle == 2 * pi ? SineCosine{0, 1} : sine_cosine(angle * i / steps);
        visit(center + (first * cosine + second * sine));
    }
}

namespace {

Array<DVec2> corners_of(const Convex<2>& piece) {
    Array<DVec2> corners;
    if (piece.core == Core::hull) {
        for (std::uint32_t i = 0; i < piece.hull->vertices.size(); ++i) corners.push_back(vertex_of(piece, i));
        if (is_mirrored(piece)) std::reverse(corners.begin(), corners.end());
    } else if (piece.core == Core::box) {
        for (const DVec2& sign : {DVec2{-1, -1}, DVec2{1, -1}, DVec2{1, 1}, DVec2{-1, 1}})
            corners.push_back(piece.frame.to_world(multiply(sign, piece.size)));
    } else if (piece.core == Core::segment) {
        corners = {piece.corner(0), piece.corner(1)};
    } else {
        corners = {piece.frame.origin};
    }
    return corners;
}

// From the lower pole to the upper, round two balls that are `rounding` larger than the taper's.
Array<DVec2> side_of_round(const Taper& taper, double rounding, int segments) {
    Array<DVec2> points;
    const auto add = [&](const DVec2& point) {
        if (points.empty() || length(point - points.back()) > 0x1p-40 * length(point)) points.push_back(point);
    };
    const double lower = angle_of(-taper.sine, taper.cosine), bottom = taper.bottom + rounding,
                 top = taper.top + rounding;
    const DVec2 side{taper.cosine, taper.sine};
    for_each_arc_point<2>({0, -taper.half}, {0, -bottom}, {bottom, 0}, lower, segments, add);
    for_each_arc_point<2>({0, taper.half}, side * top, cross(1.0, side) * top, pi - lower, segments, add);
    points.back()[0] = 0;
    return points;
}

template <int D>
using AddTriangle = FunctionRef<void(const DVec<D>&, const DVec<D>&, const DVec<D>&)>;

template <int D>
void add_fan(const Array<DVec<D>>& corners, AddTriangle<D> add) {
    for (std::size_t i = 2; i < corners.size(); ++i) add(corners[0], corners[i - 1], corners[i]);
}

// Keeps what is not above `level` along `normal`.
template <int D>
void cut_outline(Array<DVec<D>>& outline, const DVec<D>& normal, double level) {
    const Array<DVec<D>> whole = std::exchange(outline, {});
    for (std::size_t i = 0; i < whole.size(); ++i) {
        const DVec<D>&from = whole[i], &to = whole[(i + 1) % whole.size()];
        const double start = dot(from, normal) - level, end = dot(to, normal) - level;
        if (start <= 0) outline.push_back(from);
        if ((start < 0 && end > 0) || (start > 0 && end < 0))
            outline.push_back(from + (to - from) * (start / (start - end)));
    }
}

void add_piece(const Convex<2>& piece, const Bounds<2>& region, int segments, AddTriangle<2> add) {
    Array<DVec2> outline{region.min, {region.max[0], region.min[1]}, region.max, {region.min[0], region.max[1]}};
    if (piece.core == Core::half_space)
        cut_outline(outline, piece.plane_normal(), dot(piece.plane_normal(), piece.frame.origin));
    else
        outline_of(piece, segments, outline);
    add_fan<2>(outline, add);
}

void add_plane(const Convex<3>& piece, const Bounds<3>& region, AddTriangle<3> add) {
    const DVec3& normal = piece.plane_normal();
    const DVec3 middle = piece.frame.origin + flatten(region.center() - piece.frame.origin, normal);
    const DVec3 u = perpendicular(normal) * (2 * length(region.half())), v = cross(normal, u);
    Array<DVec3> outline{middle + u, middle + v, middle - u, middle - v};
    for (int axis = 0; axis < 3; ++axis) {
        cut_outline(outline, unit_axis<3>(axis), region.max[axis]);
        cut_outline(outline, -unit_axis<3>(axis), -region.min[axis]);
    }
    add_fan<3>(outline, add);
}

void add_box(const Convex<3>& box, AddTriangle<3> add) {
    const auto arm = [&](int axis) { return box.frame.basis.axis[axis % 3] * box.size[axis % 3]; };
    for (int axis = 0; axis < 3; ++axis)
        for (const double side : {-1.0, 1.0}) {
            const DVec3 middle = box.frame.origin + arm(axis) * side, u = arm(axis + 1) * side, v = arm(axis + 2);
            add(middle - u - v, middle + u - v, middle + u + v);
            add(middle - u - v, middle + u + v, middle - u + v);
        }
}

void add_sharp_hull(const Convex<3>& piece, AddTriangle<3> add) {
    Array<DVec3> corners;
    for (const Hull<3>::Face& face : piece.hull->faces) {
        corners.clear();
        for (std::uint32_t i = 0; i < face.count; ++i)
            corners.push_back(vertex_of(piece, piece.hull->corners[face.first + i]));
        if (is_mirrored(piece)) std::reverse(corners.begin(), corners.end());
        add_fan<3>(corners, add);
    }
}

// The hull of its faces moved out, and of its furthest points all round.
void add_rounded_hull(const Convex<3>& piece, int segments, AddTriangle<3> add) {
    constexpr int most_segments = 64;  // the directions grow with the square
    segments = min_of(segments, most_segments);
    const Hull<3>& hull = *piece.hull;
    Array<Vec3> points;
    const auto add_point = [&](std::uint32_t vertex, const DVec3& outward) {
        points.push_back(narrow(multiply(hull.vertices[vertex], piece.size) + outward * piece.radius));
    };
    for (const Hull<3>::Face& face : hull.faces)
        for (std::uint32_t i = 0; i < face.count; ++i)
            add_point(hull.corners[face.first + i],
                      normalize_or(per_axis<3>([&](int axis) { return face.normal[axis] / piece.size[axis]; }), {}));
    for (const DVec2& ring : side_of_round({0, 0, 0, 0, 1}, 1, segments))
        for_each_arc_point<3>(
            {0, ring[1], 0}, {ring[0], 0, 0}, {0, 0, ring[0]}, 2 * pi, segments,
            [&](const DVec3& outward) { add_point(hull.furthest(multiply(outward, piece.size)), outward); });
    const Hull<3> rounded = build_hull<3>(points);
    add_sharp_hull(hull_piece(rounded, piece.frame, splat<3>(1), 0), add);
}

void add_turned(const Profile& profile, int segments, AddTriangle<3> add) {
    const auto& [x, y, z] = profile.frame.basis.axis;
    Array<DVec3> spokes;
    for_each_arc_point<3>({}, z, x, 2 * pi, segments, [&](const DVec3& spoke) { spokes.push_back(spoke); });
    spokes.back() = spokes.front();
    for (std::size_t ring = 1; ring < profile.points.size(); ++ring)
        for (std::size_t spoke = 1; spoke < spokes.size(); ++spoke) {
            const DVec2 &low = profile.points[ring - 1], &high = profile.points[ring];
            const DVec3 below = profile.frame.origin + y * low[1], above = profile.frame.origin + y * high[1];
            const DVec3 &first = spokes[spoke - 1], &second = spokes[spoke];
            if (low[0] > 0) add(below + first * low[0], below + second * low[0], above + second * high[0]);
            if (high[0] > 0) add(below + first * low[0], above + second * high[0], above + first * high[0]);
        }
}

void add_piece(const Convex<3>& piece, const Bounds<3>& region, int segments, AddTriangle<3> add) {
    switch (piece.core) {
        case Core::triangle:
            return add(piece.corner(0), piece.corner(piece.front < 0 ? 2 : 1), piece.corner(piece.front < 0 ? 1 : 2));
        case Core::half_space: return add_plane(piece, region, add);
        case Core::box: return add_box(piece, add);
        case Core::hull: return piece.radius > 0 ? add_rounded_hull(piece, segments, add) : add_sharp_hull(piece, add);
        default: return add_turned(profile_of(piece, segments), segments, add);
    }
}

// By separating axes, since a 2D triangle is no kind of piece.
bool meets_region(const DVec2& a, const DVec2& b, const DVec2& c, const Bounds<2>& region) {
    const auto leaves_out = [&](const DVec2& from, const DVec2& to) {
        const DVec2 inward = cross(1.0, to - from);
        return dot(region.center() - from, inward) + dot(region.half(), absolute(inward)) < 0;
    };
    return Bounds<2>{a, a}.joined(b).joined(c).overlaps(region) && !leaves_out(a, b) && !leaves_out(b, c) &&
           !leaves_out(c, a);
}

bool meets_region(const DVec3& a, const DVec3& b, const DVec3& c, const Bounds<3>& region) {
    const Bounds<3> own = Bounds<3>{a, a}.joined(b).joined(c);
    if (!own.overlaps(region) || region.contains(own)) return own.overlaps(region);
    const Bounds<3> both{highest(own.min, region.min), lowest(own.max, region.max)};
    return are_within(triangle_piece(a, b, c),
                      Convex<3>::of(Core::box, {both.center(), Basis<3>::identity()}, both.half(), 0), 0);
}

}  // namespace

void outline_of(const Convex<2>& piece, int segments, Array<DVec2>& outline) {
    if (piece.core == Core::drop) {
        outline.clear();
        const Array<DVec2> side = side_of_round(taper_of(piece.core, piece.size), piece.radius, segments);
        for (const DVec2& point : side) outline.push_back(piece.frame.to_world(point));
        for (std::size_t i = side.size() - 1; i-- > 1;)
            outline.push_back(piece.frame.to_world(DVec2{-side[i][0], side[i][1]}));
        return;
    }
    outline = corners_of(piece);
    if (piece.radius == 0) return;
    outline.erase(std::unique(outline.begin(), outline.end()), outline.end());
    const Array<DVec2> corners = std::exchange(outline, {});
    const auto add_arc = [&](const DVec2& center, const DVec2& normal, double angle) {
        const DVec2 arm = normal * piece.radius;
        for_each_arc_point<2>(center, arm, cross(1.0, arm), angle, segments,
                              [&](const DVec2& point) { outline.push_back(point); });
    };
    const std::size_t count = corners.size();
    if (count == 1) {
        add_arc(corners[0], piece.core == Core::point ? piece.frame.basis.axis[0] : unit_axis<2>(0), 2 * pi);
        outline.pop_back();
        return;
    }
    for (std::size_t i = 0; i < count; ++i) {
        const DVec2 before = perpendicular(corners[(i + count - 1) % count] - corners[i]);
        const DVec2 after = perpendicular(corners[i] - corners[(i + 1) % count]);
        add_arc(corners[i], before, std::abs(angle_of(dot(before, after), cross(before, after))));
    }
}

Profile profile_of(const Convex<3>& piece, int segments) {
    if (piece.core == Core::cylinder || piece.core == Core::cone) {
        const double half = piece.size[1], top = piece.size[piece.core == Core::cone ? 2 : 0];
        Array<DVec2> points{{0, -half}, {piece.size[0], -half}, {top, half}, {0, half}};
        points.erase(std::unique(points.begin(), points.end()), points.end());
        return {piece.frame, points};
    }
    if (piece.core == Core::drop)
        return {piece.frame, side_of_round(taper_of(piece.core, piece.size), piece.radius, segments)};
    const DVec3 arm = piece.core == Core::segment ? (piece.corner(1) - piece.corner(0)) * 0.5 : DVec3{};
    const DVec3 axis = normalize_or(arm, unit_axis<3>(1)), across = perpendicular(axis);
    return {{center_of(piece), {{across, axis, cross(across, axis)}}},
            side_of_round({0, 0, length(arm), 0, 1}, piece.radius, segments)};
}

template <int D>
const char* fault_of(const TriangleOptions<D>& options) {
    if (options.segments < 4 || options.segments > 4096) return "segments must be from 4 to 4096";
    if (!options.region) return nullptr;
    if (!is_finite(options.region->min) || !is_finite(options.region->max)) return "the box is not finite";
    const Bounds<D> region = widen(*options.region);
    return highest(region.min, region.max) == region.max ? nullptr : "the box's min is above its max";
}

template <int D>
void tessellate(const Shape<D>& shape, const Frame<D>& frame, const TriangleOptions<D>& options,
                std::type_identity_t<FunctionRef<void(const Face<D>&)>> visit) {
    const Bounds<D> region = options.region ? widen(*options.region) : bounds_of(shape, frame);
    Array<Convex<D>> pieces;
    for_each_piece(front_view(shape), frame, region,
                   [&](const Convex<D>& piece) { return pieces.push_back(piece), true; });
    std::sort(pieces.begin(), pieces.end(), [](const Convex<D>& a, const Convex<D>& b) { return comes_before(a, b); });
    for (Convex<D>& piece : pieces) {
        if (piece.core == Core::point) piece.frame.basis = Basis<D>::identity();  // as a world keeps it
        // A solid mesh has no front, but a mirror turns its triangles round all the same.
        if (piece.core == Core::triangle && piece.front == 0)
            piece.front =
                front_of(shape.kind() == ShapeKind::compound ? rig_of(shape).parts[piece.piece.part].shape : shape);
        add_piece(piece, region, options.segments, [&](const DVec<D>& a, const DVec<D>& b, const DVec<D>& c) {
            if (!options.region || meets_region(a, b, c, region))
                visit({piece.piece, {narrow(a), narrow(b), narrow(c)}, piece.one_way});
        });
    }
}

#define GRAZE_INSTANTIATE(D)                                                                      \
    template void for_each_arc_point(const DVec<D>&, const DVec<D>&, const DVec<D>&, double, int, \
                                     FunctionRef<void(const DVec<D>&)>);                          \
    template const char* fault_of(const TriangleOptions<D>&);                                     \
    template void tessellate(const Shape<D>&, const Frame<D>&, const TriangleOptions<D>&,         \
                             FunctionRef<void(const Face<D>&)>);
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze::detail
