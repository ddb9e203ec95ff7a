#include "geometry.hpp"

#include <algorithm>
#include <map>

#include "graze/draw.hpp"
#include "graze/geometry.hpp"

namespace graze::player {

namespace {

constexpr int circle_segments = 48, cone_segments = 32;

template <int D>
std::vector<Placed<D>> parts_in(const Shape<D>& shape) {
    std::vector<CompoundPart<D>> parts;
    if (!parts_of(shape, parts)) return {{shape}};
    for (CompoundPart<D>& part : parts)
        if (info_of(part.shape)->material == 0) part.shape = part.shape.with_material(info_of(shape)->material);
    return {parts.begin(), parts.end()};
}

// A plane has none.
template <int D>
std::vector<Face<D>> faces_of(const Placed<D>& part, int segments) {
    std::vector<Face<D>> faces;
    static_cast<void>(triangles(part, faces, {.segments = segments}));
    return faces;
}

template <int D>
io::Output flat_list(const std::vector<Vec<D>>& points) {
    io::Output numbers = io::Output::array();
    for (const Vec<D>& point : points)
        for (int axis = 0; axis < D; ++axis) numbers.push_back(point[axis]);
    return numbers;
}

template <int D>
io::Output planes_in(const std::vector<Placed<D>>& parts) {
    io::Output planes = io::Output::array();
    for (const Placed<D>& part : parts)
        if (part.shape.kind() == ShapeKind::plane)
            planes.push_back(
                {{"point", part.position}, {"normal", rotate(part.rotation, info_of(part.shape)->normal)}});
    return planes;
}

// The triangles of a convex piece come as a fan, which is drawn as one outline.
void add_areas(io::Output& areas, const std::vector<Face2>& faces) {
    for (auto face = faces.begin(); face != faces.end();) {
        const Face2& first = *face;
        const Piece piece = first;
        std::vector<Vec2> points(first.corners.begin(), first.corners.end());
        for (++face; face != faces.end() && piece == *face && face->corners[0] == points.front() &&
                     face->corners[1] == points.back();
             ++face)
            points.push_back(face->corners[2]);
        areas.push_back({{"oneWay", first.one_way}, {"points", flat_list(points)}});
    }
}

// False if the part is not a ball, a capsule or a cylinder, which the page shades smoothly.
bool add_round(io::Output& rounds, const Placed3& part) {
    const ShapeInfo3 info = *info_of(part.shape);
    const bool is_cylinder = info.kind == ShapeKind::cylinder;
    std::vector<Vec3> core;
    if (info.kind == ShapeKind::ball) {
        core = {Vec3{}};
    } else if (is_cylinder || info.kind == ShapeKind::capsule) {
        const float half = info.height / 2 - (is_cylinder ? 0 : info.radius);
        core = {{0, -half, 0}, {0, half, 0}};
    } else if (!points_of(part.shape, core) || core.size() > 2) {
        return false;
    }
    for (Vec3& point : core) point = part.position + rotate(part.rotation, point);
    rounds.push_back(
        {{"material", info.material}, {"flatEnds", is_cylinder}, {"radius", info.radius}, {"core", flat_list(core)}});
    return true;
}

}  // namespace

template <int D>
Aabb<D> finite_bounds(const Placed<D>& placed) {
    const std::vector<Placed<D>> parts = parts_in(placed.shape);
    const auto is_plane = [](const Placed<D>& part) { return part.shape.kind() == ShapeKind::plane; };
    if (std::any_of(parts.begin(), parts.end(), is_plane)) return {placed.position, placed.position};
    return placed.shape.bounds({placed.position, placed.rotation});
}

template Aabb2 finite_bounds(const Placed2&);
template Aabb3 finite_bounds(const Placed3&);

io::Output geometry_of(const Shape2& shape) {
    const std::vector<Placed2> parts = parts_in(shape);
    io::Output areas = io::Output::array();
    for (const Placed2& part : parts) add_areas(areas, faces_of(part, circle_segments));

    std::vector<Vec2> ends;
    const auto add_line = [&](const Line2& line) { ends.insert(ends.end(), {line.from, line.to}); };
    static_cast<void>(draw(Placed2{shape}, add_line, {.seams = false, .segments = circle_segments}));
    return {{"planes", planes_in(parts)}, {"areas", std::move(areas)}, {"lines", flat_list(ends)}};
}

io::Output geometry_of(const Shape3& shape) {
    const std::vector<Placed3> parts = parts_in(shape);
    io::Output rounds = io::Output::array(), surfaces = io::Output::array();
    std::map<std::uint32_t, std::vector<Vec3>> corners_by_material;
    for (const Placed3& part : parts) {
        if (add_round(rounds, part)) continue;
        for (const Face3& face : faces_of(part, cone_segments))
            for (const Vec3& corner : face.corners) corners_by_material[face.material].push_back(corner);
    }
    for (const auto& [material, corners] : corners_by_material)
        surfaces.push_back({{"material", material}, {"triangles", flat_list(corners)}});
    return {{"planes", planes_in(parts)}, {"rounds", std::move(rounds)}, {"surfaces", std::move(surfaces)}};
}

}  // namespace graze::player
