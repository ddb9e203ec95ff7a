// Most edges that only one triangle has are harmless: levels are full of T-junctions, and of walls that stand on a
// floor. So an edge counts only if nothing touches it, and a rim of such edges only if the mesh lies round it.
#include "io/inspect/holes.hpp"

#include <map>
#include <numeric>

#include "base/disjoint_sets.hpp"
#include "convex/gap.hpp"
#include "draw/edges.hpp"
#include "shape/pieces.hpp"

namespace graze::io {

using namespace graze::detail;

namespace {

// In metres.
constexpr double touching = 0.00025, widest_crack = 0.02;

class Surroundings {
public:
    Surroundings(const World3& world, Body body, std::uint32_t part) : world_(world), body_(body), part_(part) {}

    struct Gaps {
        bool is_free = false;
        double crack = 0;  // the way to something close by, across the edge
        DVec3 place{};
    };

    Gaps along(const SurfaceEdge& edge) {
        const double unit = world_.unit(), reach = widest_crack * unit;
        Gaps gaps;
        for (const double share : {0.5, 0.13, 0.87}) {
            const DVec3 point = edge.from() + (edge.to() - edge.from()) * share;
            const double slack = touching * unit + 0x1p-21 * largest_component(point);
            bool is_touched = false;
            double across = infinity;
            for_each_other_piece(edge, Bounds<3>::around(point, splat<3>(reach + slack)), [&](const Convex<3>& piece) {
                Gap<3> gap{};
                if (!find_gap(Convex<3>::point(point), piece, reach + slack, gap)) return true;
                is_touched = gap.distance <= slack;
                if (dot(gap.normal, widen(edge.inward)) < -0.7) across = std::min(across, gap.distance);
                return !is_touched;
            });
            gaps.is_free |= !is_touched;
            if (!is_touched && across <= reach && across > gaps.crack) gaps.crack = across, gaps.place = point;
        }
        return gaps;
    }

private:
    void for_each_other_piece(const SurfaceEdge& edge, const Bounds<3>& box,
                              FunctionRef<bool(const Convex<3>&)> visit) {
        const auto visit_body = [&](Body body) {
            const auto visit_other = [&](const Convex<3>& piece) {
                const bool is_own = body == body_ && piece.piece.part == part_ && piece.piece.element == edge.element;
                return is_own || visit(piece);
            };
            return world_.motion(body) != Motion::fixed ||
                   for_each_piece(world_.shape(body), frame_of<3>(world_.position(body), world_.rotation(body)), box,
                                  visit_other);
        };
        // Its own body mostly touches it, and that spares a search of the world.
        if (!visit_body(body_)) return;
        static_cast<void>(world_.overlap_box(round_outward(box), near_by_, {.ignore = body_}));
        for (const Body other : near_by_)
            if (!visit_body(other)) return;
    }

    const World3& world_;
    Body body_;
    std::uint32_t part_;
    std::vector<Body> near_by_;
};

// Edges that hang together by their ends.
struct Rim {
    std::vector<SurfaceEdge> edges;
    bool is_closed = true;
};

std::vector<Rim> rims_of(const std::vector<SurfaceEdge>& edges) {
    std::vector<std::size_t> leader(edges.size());
    std::iota(leader.begin(), leader.end(), std::size_t{0});
    const auto leader_of = [&](std::size_t edge) -> auto& {
        return leader[edge];
    };
    struct End {
        std::size_t first_edge;
        bool is_loose;
    };
    std::map<std::array<float, 3>, End> ends;
    for (std::size_t i = 0; i < edges.size(); ++i)
        for (const auto& point : edges[i].ends) {
            End& end = ends.try_emplace(point, End{i, false}).first->second;
            end.is_loose = !end.is_loose;
            join_in(leader_of, i, end.first_edge);
        }
    std::map<std::size_t, Rim> by_leader;
    for (std::size_t i = 0; i < edges.size(); ++i) by_leader[root_in(leader_of, i)].edges.push_back(edges[i]);
    for (const auto& [point, end] : ends)
        if (end.is_loose) by_leader[root_in(leader_of, end.first_edge)].is_closed = false;
    std::vector<Rim> rims;
    rims.reserve(by_leader.size());
    for (auto& [edge, rim] : by_leader) rims.push_back(std::move(rim));
    return rims;
}

std::optional<Opening> hole_within(const Rim& rim, const DVec3& up) {
    double perimeter = 0;
    DVec3 center{}, inward{};
    Bounds<3> box = Bounds<3>::empty();
    for (const SurfaceEdge& edge : rim.edges) {
        const double span = length(edge.to() - edge.from());
        perimeter += span;
        center += (edge.from() + edge.to()) * (span / 2);
        inward += widen(edge.inward) * span;
        box = box.joined(edge.from()).joined(edge.to());
    }
    center = center / perimeter, inward = inward / perimeter;

    // By the divergence theorem, `around` is 1 for a hole in a flat surface and -1 for the surface's outer border.
    double flux = 0, twice_area = 0;
    for (const SurfaceEdge& edge : rim.edges) {
        flux += dot(widen(edge.inward), edge.from() - center) * length(edge.to() - edge.from());
        twice_area += length(cross(edge.from() - center, edge.to() - center));
    }
    if (rim.edges.size() < 3 || twice_area == 0) return {};
    const double around = flux / twice_area;
    // Between the two lies a missing face of a box. At the top of walls, that is only the open sky.
    const bool is_missing_face = rim.is_closed && around > -0.3 && length(inward) > 0.7 && dot(inward, up) > -0.7;
    if (around < (rim.is_closed ? 0.3 : 0.6) && !is_missing_face) return {};
    return Opening{false, center, 2 * largest_component(box.half()), rim.edges.size()};
}

}  // namespace

std::vector<Opening> find_openings(const World3& world, Body body, const Shape3& mesh, const Frame<3>& frame,
                                   std::uint32_t part) {
    Array<SurfaceEdge> edges = edges_of(mesh, frame, Bounds<3>::everything());
    std::erase_if(edges, [](const SurfaceEdge& edge) { return edge.inward == Vec3{} || edge.ends[0] == edge.ends[1]; });

    Surroundings surroundings(world, body, part);
    std::vector<SurfaceEdge> free_edges;
    Opening crack{true, {}, 0, 0};
    for (std::size_t i = 0; i < edges.size(); ++i) {
        const auto is_shared_with = [&](std::size_t other) {
            return other < edges.size() && edges[other].ends == edges[i].ends;
        };
        if (is_shared_with(i - 1) || is_shared_with(i + 1)) continue;
        const Surroundings::Gaps gaps = surroundings.along(edges[i]);
        if (gaps.is_free) free_edges.push_back(edges[i]);
        crack.edges += gaps.crack > 0;
        if (gaps.crack > crack.width) crack.width = gaps.crack, crack.place = gaps.place;
    }

    std::vector<Opening> openings;
    for (const Rim& rim : rims_of(free_edges))
        if (const auto hole = hole_within(rim, normalize_or(widen(world.up()), {}))) openings.push_back(*hole);
    if (crack.edges > 0) openings.push_back(crack);
    return openings;
}

}  // namespace graze::io
