#include "convex/hull_lanes.hpp"

#include "base/min_max.hpp"
#include "convex/hull.hpp"

namespace graze::detail {

namespace {

Array<HullLanes::Edge> edges_of(const Hull<3>& hull) {
    const auto for_each_side = [&](auto visit) {
        for (std::size_t f = 0; f < hull.faces.size(); ++f) {
            const auto& face = hull.faces[f];
            for (std::uint32_t i = 0; i < face.count; ++i)
                visit(static_cast<std::uint8_t>(f), static_cast<std::uint8_t>(hull.corners[face.first + i]),
                      static_cast<std::uint8_t>(hull.corners[face.first + (i + 1) % face.count]));
        }
    };
    std::uint8_t face_left_of[HullLanes::most_vertices][HullLanes::most_vertices];
    for_each_side([&](std::uint8_t face, std::uint8_t from, std::uint8_t to) { face_left_of[from][to] = face; });
    Array<HullLanes::Edge> edges;
    edges.reserve(hull.corners.size() / 2 + 7);
    for_each_side([&](std::uint8_t face, std::uint8_t from, std::uint8_t to) {
        if (from < to) edges.push_back({{face, face_left_of[to][from]}, {from, to}});
    });
    edges.resize((edges.size() + 7) / 8 * 8, {{HullLanes::most_faces, HullLanes::most_faces}, {}});
    return edges;
}

}  // namespace

HullLanes lanes_of(const Hull<3>& hull) {
    HullLanes lanes;
    for (const DVec3& vertex : hull.vertices) lanes.radius = max_of(lanes.radius, length(vertex - hull.center));
    if (hull.vertices.size() > HullLanes::most_vertices || hull.inner_radius <= lanes.radius / 64) return lanes;

    const auto put = [](auto& block, std::size_t lane, const DVec3& v) {
        block.x[lane] = narrow(v[0]), block.y[lane] = narrow(v[1]), block.z[lane] = narrow(v[2]);
    };
    lanes.vertices.resize((hull.vertices.size() + 7) / 8);
    for (std::size_t i = 0; i < hull.vertices.size(); ++i)
        put(lanes.vertices[i / 8], i % 8, (hull.vertices[i] - hull.center) / lanes.radius);
    lanes.planes.resize((hull.faces.size() + 7) / 8);
    std::fill_n(lanes.planes.back().offset, 8, 1e30F);
    for (std::size_t i = 0; i < hull.faces.size(); ++i) {
        const auto& face = hull.faces[i];
        put(lanes.planes[i / 8], i % 8, face.normal);
        lanes.planes[i / 8].offset[i % 8] = narrow((face.offset - dot(face.normal, hull.center)) / lanes.radius);
    }
    lanes.edges = edges_of(hull);
    return lanes;
}

}  // namespace graze::detail
