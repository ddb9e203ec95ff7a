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
void write_points(io::JsonWriter& json, const std::vector<Vec<D>>& points) {
    json.open('[');
    for (const Vec<D>& point : points)
        for (int axis = 0; axis < D; ++axis) json.value(point[axis]);
    json.close(']');
}

template <int D>
void write_planes(io::JsonWriter& json, const std::vector<Placed<D>>& parts) {
    json.key("planes").open('[');
    for (const Placed<D>& part : parts) {
        if (part.shape.kind() != ShapeKind::plane) continue;
        json.open('{').member("point", part.position);
        json.member("normal", rotate(part.rotation, info_of(part.shape)->normal)).close('}');
    }
    json.close(']');
}

// The triangles of a convex piece come as a fan, which is drawn as one outline.
void write_areas(io::JsonWriter& json, const std::vector<Face2>& faces) {
    for (auto face = faces.begin(); face != faces.end();) {
        json.open('{').member("oneWay", face->one_way);
        std::vector<Vec2> points(face->corners.begin(), face->corners.end());
        const Piece piece = *face;
        for (++face; face != faces.end() && piece == *face && face->corners[0] == points.front() &&
                     face->corners[1] == points.back();
             ++face)
            points.push_back(face->corners[2]);
        write_points(json.key("points"), points);
        json.close('}');
    }
}

// False if the part is not a ball, a capsule or a cylinder, which the page shades smoothly.
bool write_round(io::JsonWriter& json, const Placed3& part) {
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
    json.open('{').member("material", info.material).member("flatEnds", is_cylinder).member("radius", info.radius);
    write_points(json.key("core"), core);
    json.close('}');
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

void write_geometry(io::JsonWriter& json, const Shape2& shape) {
    const std::vector<Placed2> parts = parts_in(shape);
    write_planes(json.open('{'), parts);

    json.key("areas").open('[');
    for (const Placed2& part : parts) write_areas(json, faces_of(part, circle_segments));
    json.close(']');

    std::vector<Vec2> ends;
    const auto add_line = [&](const Line2& line) { ends.insert(ends.end(), {line.from, line.to}); };
    static_cast<void>(draw(Placed2{shape}, add_line, {.seams = false, .segments = circle_segments}));
    write_points(json.key("lines"), ends);
    json.close('}');
}

void write_geometry(io::JsonWriter& json, const Shape3& shape) {
    const std::vector<Placed3> parts = parts_in(shape);
    write_planes(json.open('{'), parts);

    std::map<std::uint32_t, std::vector<Vec3>> corners_by_material;
    json.key("rounds").open('[');
    for (const Placed3& part : parts) {
        if (write_round(json, part)) continue;
        for (const Face3& face : faces_of(part, cone_segments))
            for (const Vec3& corner : face.corners) corners_by_material[face.material].push_back(corner);
    }
    json.close(']');

    json.key("surfaces").open('[');
    for (const auto& [material, corners] : corners_by_material) {
        write_points(json.open('{').member("material", material).key("triangles"), corners);
        json.close('}');
    }
    json.close(']').close('}');
}

}  // namespace graze::player
