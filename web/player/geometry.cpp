#include "geometry.hpp"

#include <map>

#include "convex/hull.hpp"
#include "draw/lines.hpp"
#include "shape/pieces.hpp"

namespace graze::player {

using namespace detail;

namespace {

constexpr int circle_segments = 48;

template <int D, class Visit>
void visit_pieces(const Shape<D>& shape, const Visit& visit) {
    const Bounds<D> everywhere = Bounds<D>::around({}, splat<D>(1e30));
    for_each_piece(shape, frame_of<D>({}, {}), everywhere, [&](const Convex<D>& piece) {
        visit(piece);
        return true;
    });
}

template <int D>
void write_points(io::JsonWriter& json, const std::vector<DVec<D>>& points) {
    json.open('[');
    for (const DVec<D>& point : points)
        for (int axis = 0; axis < D; ++axis) json.value(narrow(point[axis]));
    json.close(']');
}

template <int D>
void write_planes(io::JsonWriter& json, const Shape<D>& shape) {
    json.key("planes").open('[');
    if (has_plane(shape))
        visit_pieces(shape, [&](const Convex<D>& piece) {
            if (piece.core != Core::half_space) return;
            json.open('{').member("point", narrow(piece.frame.origin));
            json.member("normal", narrow(piece.plane_normal())).close('}');
        });
    json.close(']');
}

std::vector<DVec3> corners_of(const Convex<3>& piece) {
    const auto placed = [&](const DVec3& local) { return piece.frame.to_world(multiply(local, piece.size)); };
    const auto sign = [](int bit) { return bit != 0 ? 1.0 : -1.0; };
    std::vector<DVec3> corners;
    switch (piece.core) {
        case Core::triangle: return {piece.corner(0), piece.corner(1), piece.corner(2)};
        case Core::segment: return {piece.corner(0), piece.corner(1)};
        case Core::cylinder: return {placed({0, -1, 0}), placed({0, 1, 0})};
        case Core::box:
            for (int i = 0; i < 8; ++i) corners.push_back(placed({sign(i & 1), sign(i & 2), sign(i & 4)}));
            return corners;
        case Core::hull:
            for (const DVec3& vertex : piece.hull->vertices) corners.push_back(placed(vertex));
            return corners;
        default: return {piece.frame.origin};
    }
}

bool is_round(const Convex<3>& piece) {
    return piece.radius > 0 || piece.core == Core::cylinder;
}

void add_triangles(const Convex<3>& piece, std::vector<DVec3>& out) {
    const std::vector<DVec3> corners = corners_of(piece);
    if (piece.core == Core::triangle) out.insert(out.end(), corners.begin(), corners.end());
    if (piece.core == Core::box) {
        constexpr int faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                     {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
        for (const auto& face : faces)
            for (const int i : {0, 1, 2, 0, 2, 3}) out.push_back(corners[face[i]]);
    }
    if (piece.core == Core::hull)
        for (const Hull<3>::Face& face : piece.hull->faces)
            for (std::uint32_t last = 2; last < face.count; ++last)
                for (const std::uint32_t i : {0U, last - 1, last})
                    out.push_back(corners[piece.hull->corners[face.first + i]]);
}

}  // namespace

void write_geometry(io::JsonWriter& json, const Shape2& shape) {
    write_planes(json.open('{'), shape);

    json.key("areas").open('[');
    std::vector<DVec2> points;
    visit_pieces(shape, [&](const Convex<2>& piece) {
        if (piece.core == Core::half_space) return;
        outline_of(piece, circle_segments, points);
        if (points.size() < 3) return;
        write_points(json.open('{').member("oneWay", piece.one_way).key("points"), points);
        json.close('}');
    });
    json.close(']');

    points.clear();
    const auto add_line = [&](const Line2& line) { points.insert(points.end(), {widen(line.from), widen(line.to)}); };
    static_cast<void>(draw(Placed2{shape}, add_line, {.seams = false, .segments = circle_segments}));
    write_points(json.key("lines"), points);
    json.close('}');
}

void write_geometry(io::JsonWriter& json, const Shape3& shape) {
    write_planes(json.open('{'), shape);

    std::map<std::uint32_t, std::vector<DVec3>> triangles_by_material;
    json.key("rounds").open('[');
    visit_pieces(shape, [&](const Convex<3>& piece) {
        if (piece.core == Core::half_space) return;
        if (!is_round(piece)) return add_triangles(piece, triangles_by_material[piece.piece.material]);
        const bool is_cylinder = piece.core == Core::cylinder;
        json.open('{').member("material", piece.piece.material).member("flatEnds", is_cylinder);
        json.member("radius", narrow(is_cylinder ? piece.size[0] : piece.radius));
        write_points(json.key("core"), corners_of(piece));
        json.close('}');
    });
    json.close(']');

    json.key("surfaces").open('[');
    for (const auto& [material, triangles] : triangles_by_material) {
        write_points(json.open('{').member("material", material).key("triangles"), triangles);
        json.close('}');
    }
    json.close(']').close('}');
}

}  // namespace graze::player
