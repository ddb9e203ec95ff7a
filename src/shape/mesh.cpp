#include "shape/mesh.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "base/assert.hpp"
#include "base/float_mode.hpp"
#include "base/hash.hpp"
#include "shape/envelope.hpp"
#include "shape/refusal.hpp"
#include "shape/side.hpp"

namespace graze {

using namespace detail;

namespace {

GRAZE_INLINE Convex<3> piece_of(const TreeTriangle& triangle, const MeshGeometry& mesh, const Placement& place,
                                Piece owner) {
    const std::uint32_t material = material_at(mesh.materials, triangle.index);
    Convex<3> piece;  // field by field, as braces would first clear it all, and slowly
    piece.frame.origin = piece.size = splat<3>(0);
    piece.frame.basis.axis[0] = place.point_to_world(triangle.corner[0]);
    piece.frame.basis.axis[1] = place.point_to_world(triangle.corner[1]);
    piece.frame.basis.axis[2] = place.point_to_world(triangle.corner[2]);
    piece.radius = 0, piece.hull = nullptr, piece.core = Core::triangle, piece.one_way = false, piece.front = 0;
    piece.serial = 0;
    piece.piece = {owner.part, triangle.index, material != 0 ? material : owner.material};
    return piece;
}

}  // namespace

double MeshGeometry::sweep(const Probe<3>& probe, const Placement& place, double limit, PieceVisit<3> visit,
                           Piece owner) const {
    GRAZE_ASSERT(probe.reach == Reach::cast && probe.piece && probe.piece->core != Core::half_space);
    const RoundedBox body = envelope_of(probe, place);
    BoxCast<3> cast{body.center, place.vector_to_local(probe.direction), splat<3>(body.radius), limit};
    if (body.arm_count == 3 && place.is_shift()) {  // the piece itself may have a much smaller box than its envelope
        cast.origin = place.point_to_local(probe.box.center());
        cast.half = probe.box.half() + splat<3>(body.radius - probe.piece->radius - probe.margin);
    } else {
        for (int i = 0; i < body.arm_count; ++i) cast.half += absolute(body.arms[i]);
    }
    return tree.sweep(cast, body,
                      [&](const TreeTriangle& found) { return visit(piece_of(found, *this, place, owner)); });
}

double MeshGeometry::search(const Search<3>& search, const ShapeData& data, double limit) const {
    const Placement place(search.frame, data.size);
    const DVec3 scale = size_of<3>(data);
    const auto offer = [&](const TreeTriangle& found) {
        return search.visit(piece_of(found, *this, place, search.owner));
    };
    if (scale == splat<3>(1)) return search_tree(tree, search.local, limit, offer);

    const DVec3 inverse{1 / scale[0], 1 / scale[1], 1 / scale[2]};
    const DVec3 a = multiply(search.local.box.min, inverse), b = multiply(search.local.box.max, inverse);
    const Probe<3> probe{search.local.reach, {lowest(a, b), highest(a, b)}, multiply(search.local.direction, inverse)};
    const double stretch = probe.reach == Reach::nearest ? largest_component(inverse) : 1;
    search_tree(tree, probe, limit * stretch,
                [&](const TreeTriangle& triangle) { return (limit = offer(triangle)) * stretch; });
    return limit;
}

// The line runs up from the point. Seen from above, it is in a triangle if it has an odd number of the edges to its
// right. Two triangles judge a shared edge alike and exactly, so a line through an edge or a vertex counts once.
bool MeshGeometry::encloses(Vec3 point) const {
    GRAZE_ASSERT(has_solid_mesh);
    const auto from_above = [](Vec3 v) { return Vec2{v.x, v.z}; };
    bool inside = false;
    tree.overlap({point, {point.x, unlimited, point.z}}, [&](const TreeTriangle& triangle) {
        bool on_line = false;
        for (int i = 0; i < 3; ++i) {
            const Vec2 a = from_above(triangle.corner[i]), b = from_above(triangle.corner[(i + 1) % 3]);
            if ((a.y > point.z) != (b.y > point.z)) on_line ^= side_of(a, b, from_above(point)) == (b.y > a.y ? 1 : -1);
        }
        if (!on_line) return true;
        const DVec3 a = widen(triangle.corner[0]), b = widen(triangle.corner[1]), c = widen(triangle.corner[2]);
        const DVec3 normal = cross(b - a, c - a);
        inside ^= point.y < std::min({a[1], b[1], c[1]}) || dot(normal, a - widen(point)) * normal[1] > 0;
        return true;
    });
    return inside;
}

namespace {

// For each vertex, the first that is at the same place.
Array<std::uint32_t> weld(List<Vec3> vertices) {
    Array<std::uint32_t> order(vertices.size()), first(vertices.size());
    std::iota(order.begin(), order.end(), 0U);
    const auto key = [&](std::uint32_t i) { return std::tuple(vertices[i].x, vertices[i].y, vertices[i].z, i); };
    std::sort(order.begin(), order.end(), [&](auto a, auto b) { return key(a) < key(b); });
    for (std::size_t i = 0; i < order.size(); ++i)
        first[order[i]] = i > 0 && vertices[order[i]] == vertices[order[i - 1]] ? first[order[i - 1]] : order[i];
    return first;
}

// A surface has an inside if each edge belongs to an even number of triangles, whatever their winding.
Refusal check_closed(List<Vec3> vertices, List<Triangle> triangles) {
    const Array<std::uint32_t> welded = weld(vertices);
    Array<std::array<std::uint32_t, 3>> edges;  // both ends, and the triangle
    for (std::uint32_t t = 0; t < triangles.size(); ++t)
        for (int i = 0; i < 3; ++i) {
            const auto [low, high] = std::minmax(welded[triangles[t][i]], welded[triangles[t][(i + 1) % 3]]);
            if (low != high) edges.push_back({low, high, t});
        }
    std::sort(edges.begin(), edges.end());
    for (std::size_t i = 0; i < edges.size(); i += 2) {
        const auto [low, high, triangle] = edges[i];
        if (i + 1 == edges.size() || edges[i + 1][0] != low || edges[i + 1][1] != high)
            return Refusal("mesh: a solid mesh must be closed, but triangle ", triangle,
                           " has no neighbour across the edge from vertex ", low, " to vertex ", high);
    }
    return {};
}

Refusal check_mesh(List<Vec3> vertices, List<Triangle> triangles, const MeshOptions& options) {
    if (triangles.empty()) return Refusal("mesh: there are no triangles");
    if (triangles.size() > most_elements) return Refusal("mesh: more than ", most_elements, " triangles");
    if (Refusal refusal = check_points<3>("mesh", "vertex", vertices, 0)) return refusal;
    for (std::size_t t = 0; t < triangles.size(); ++t)
        for (const std::uint32_t index : triangles[t])
            if (index >= vertices.size())
                return Refusal("mesh: triangle ", t, " has the index ", index, ", which is out of range: there are ",
                               vertices.size(), " vertices");
    if (Refusal refusal = check_materials("mesh", options.materials.size(), triangles.size(), "triangles"))
        return refusal;
    return options.solid ? check_closed(vertices, triangles) : Refusal{};
}

}  // namespace

Shape3 mesh(List<Vec3> vertices, List<Triangle> triangles, const MeshOptions& options) {
    const StandardFloatMode mode;
    if (const Refusal refusal = check_mesh(vertices, triangles, options)) return refusal;

    auto& made = *Counted::make<MeshGeometry>(vertices, triangles);
    made.materials.assign(options.materials.begin(), options.materials.end());
    made.has_solid_mesh = options.solid;
    made.piece_count = triangles.size();

    // The hash is of places, not indices, so that it survives welding and renumbering of the vertices.
    Array<std::uint64_t> vertex_hashes(vertices.size());
    Hasher hasher;
    for (const Triangle& triangle : triangles)
        for (const std::uint32_t index : triangle) {
            if (vertex_hashes[index] == 0) {
                Hasher place;
                place.add_float(vertices[index]);
                vertex_hashes[index] = place.value();
                made.enclose(widen(vertices[index]));
            }
            hasher.add(vertex_hashes[index]);
        }
    for (const std::uint32_t material : made.materials) hasher.add(material);
    hasher.add(options.solid);
    made.hash = hasher.value();
    return shape_of<3>(ShapeKind::mesh, &made);
}

}  // namespace graze
