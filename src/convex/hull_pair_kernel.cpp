// The depth of two hulls is the least along a face's normal, or across two edges whose arcs of normals cross. Floats
// bound all of those from below, and the few that may be the least are measured in doubles. Unlike EPA's, these steps
// do not wait for each other.
#include "base/min_max.hpp"
#include "convex/core.hpp"
#include "convex/hull_sieve.hpp"
#include "convex/pair_kernels.hpp"

GRAZE_KERNEL_BEGIN
namespace {

class HullPair {
public:
    GRAZE_INLINE HullPair(const Convex<3>& a, const Convex<3>& b)
        : pieces_{&a, &b}, apart_(b.frame.origin - a.frame.origin) {
        between_ = apart_ + b.frame.basis.to_world(b.hull->center * b.size[0]) -
                   a.frame.basis.to_world(a.hull->center * a.size[0]);
        size_ = a.hull->outer_radius * a.size[0] + b.hull->outer_radius * b.size[0];
    }

    GRAZE_INLINE Verdict find(double reach, Gap<3>& gap) {
        const double distance = length(between_);
        if (distance < 1e-100) return Verdict::undecided;
        gap.normal = between_ * (1 / distance);
        const Lags lags[2] = {lags_of(0, gap.normal), lags_of(1, -gap.normal)};
        const double room = distance - widen(lags[0].lead()) * unit_of(0) - widen(lags[1].lead()) * unit_of(1);
        const double error = widen(Lags::error) * (unit_of(0) + unit_of(1)) + 0x1p-44 * size_;
        if (room - error > reach) return Verdict::out_of_reach;
        if (room > 0) return Verdict::undecided;

        best_.room = room - 2 * error;
        const bool is_settled = search(lags, -room);
        if (best_.source == Source{}) return Verdict::undecided;
        if (best_.room > reach) return Verdict::out_of_reach;
        gap = {std::abs(best_.room) <= 0x1p-50 * size_ ? 0 : best_.room, best_.normal, {}};
        if (!is_settled) return Verdict::undecided;
        if (find_facing_point(gap.point_a)) return Verdict::found;
        if (best_.room > 0) return Verdict::undecided;

        // Faces that lie flat on each other meet somewhere within both. Lifted just clear, their gap shows where.
        Gap<3> lifted{0, best_.normal, {}};
        general_core_gap(*pieces_[0], translated(*pieces_[1], best_.normal * (0x1p-16 * size_ - best_.room)), infinity,
                         lifted);
        gap.point_a = lifted.point_a;
        return Verdict::found;
    }

private:
    // What gives an axis: a face of one hull, or an edge of each.
    struct Source {
        int side = -1, face = -1, edge[2] = {-1, -1};
        bool operator==(const Source&) const = default;
    };
    struct Tip {
        DVec3 at;       // from the origin of a
        bool is_sharp;  // no other vertex is nearly as far
    };
    struct Axis {
        double room;
        DVec3 normal;
        Tip tip;  // that goes furthest under a face
        Source source;
    };
    struct Crossing {
        float depth;  // at least
        std::uint8_t edge[2];
    };
    static constexpr int most_crossings = 32;

    GRAZE_INLINE DVec3 vertex(int side, std::uint32_t index) const {
        const Convex<3>& piece = *pieces_[side];
        const DVec3 arm = piece.frame.basis.to_world(piece.hull->vertices[index] * piece.size[0]);
        return side == 0 ? arm : arm + apart_;
    }
    GRAZE_INLINE double unit_of(int side) const { return pieces_[side]->hull->lanes.radius * pieces_[side]->size[0]; }
    GRAZE_INLINE Lags lags_of(int side, const DVec3& direction) const {
        return {pieces_[side]->hull->lanes, pieces_[side]->frame.basis.to_local(direction)};
    }

    GRAZE_INLINE Tip furthest(int side, const DVec3& direction) const {
        std::uint64_t rivals = lags_of(side, direction).within(8 * Lags::error);
        Tip tip{vertex(side, take_lane(rivals)), rivals == 0};
        while (rivals != 0)
            if (const DVec3 other = vertex(side, take_lane(rivals)); dot(other - tip.at, direction) > 0) tip.at = other;
        return tip;
    }

    GRAZE_INLINE void measure_face(int side, int index) {
        const Convex<3>& own = *pieces_[side];
        const auto& face = own.hull->faces[index];
        const DVec3 outward = own.frame.basis.to_world(face.normal);
        const Tip tip = furthest(1 - side, -outward);
        const double room = dot(side == 0 ? tip.at : tip.at - apart_, outward) - face.offset * own.size[0];
        if (room > best_.room) best_ = {room, outward * (1 - 2 * side), tip, {side, index}};
    }

    // True if the best axis is proved, or parts the hulls. They overlap by `depth` on the line of the centres.
    GRAZE_INLINE bool search(const Lags (&lags)[2], double depth) {
        for (const Convex<3>* piece : pieces_) {
            const HullLanes& lanes = piece->hull->lanes;
            for (const HullLanes::Planes& block : lanes.planes) prefetch(block.x), prefetch(block.z);
            for (std::size_t i = 0; i < lanes.edges.size(); i += 16) prefetch(&lanes.edges[i]);
        }
        HullSieve sieves[2] = {{*pieces_[0], *pieces_[1], between_}, {*pieces_[1], *pieces_[0], -between_}};
        if (max_of(sieves[0].ratio, sieves[1].ratio) > 256) return false;
        for (int side = 0; side < 2; ++side) {
            // The vertices that go furthest in. The deeper the overlap, the more of them it takes to rule out an axis.
            const float band = 0.4F * narrow(depth / unit_of(1 - side)) + 0.1F;
            if (!sieves[side].choose_vertices(lags[1 - side].within(band))) return false;
            sieves[side].measure_faces();
        }
        for (;;) {
            const int side = sieves[1].shallowest() < sieves[0].shallowest();
            const int face = sieves[side].take_face(-best_.room);
            if (face < 0) break;
            measure_face(side, face);
            if (best_.room > 0) return true;
        }
        EdgeLanes edges[2];
        for (int side = 0; side < 2; ++side) {
            if (!sieves[side].list_edges(-best_.room, edges[side])) return false;
            sieves[side].fill_in(edges[side]);
        }
        Crossing crossings[most_crossings + 8];
        int count = cross_edges(sieves[0], edges[0], edges[1], crossings);
        if (count > most_crossings) return false;
        while (count > 0 && best_.room <= 0) {
            Crossing* least = std::min_element(crossings, crossings + count,
                                               [](const Crossing& x, const Crossing& y) { return x.depth < y.depth; });
            if (least->depth > sieves[0].limit_of(-best_.room)) break;
            measure_across(least->edge[0], least->edge[1]);
            *least = crossings[--count];
        }
        return true;
    }

    // Lists the pairs of edges that may beat the best axis. Stops once there are too many.
    GRAZE_INLINE int cross_edges(const HullSieve& sieve, const EdgeLanes& of_a, const EdgeLanes& of_b,
                                 Crossing* crossings) const {
        // Lengths here are at most 2, so that this covers the rounding of their products.
        const Float8 slack = splat8(0x1p-17F), zero = splat8(0), limit = splat8(sieve.limit_of(-best_.room));
        int count = 0;
        for (int first = 0; first < of_b.count; first += 8) {
            const Vec3x8 arm_b = sieve.turned(of_b.block(EdgeLanes::start, first));
            const Vec3x8 along_b = sieve.turned(of_b.block(EdgeLanes::end, first)) - arm_b;
            const Vec3x8 left_b = sieve.turned(of_b.block(EdgeLanes::left, first));
            const Vec3x8 right_b = sieve.turned(of_b.block(EdgeLanes::right, first));
            const Vec3x8 start_b = arm_b * splat8(sieve.ratio) + sieve.offset;
            const unsigned used = (1U << min_of(of_b.count - first, 8)) - 1;
            for (int i = 0; i < of_a.count; ++i) {
                const Vec3x8 start_a = of_a.spread(EdgeLanes::start, i);
                const Vec3x8 along_a = of_a.spread(EdgeLanes::end, i) - start_a;
                const Float8 sides = max8(
                    dot(left_b, along_a) * dot(right_b, along_a),
                    dot(of_a.spread(EdgeLanes::left, i), along_b) * dot(of_a.spread(EdgeLanes::right, i), along_b));
                const Vec3x8 across = cross(along_a, along_b);
                const Float8 width = sqrt8(dot(across, across)), out_a = dot(across, start_a);
                const Float8 along = dot(across, start_a - start_b);
                const Float8 depth = (select(out_a < zero, -along, along) - splat8(4 * sieve.error)) / width;
                // Edges that are nearly parallel cannot be judged in floats.
                const Mask8 blurred = width < splat8(0x1p-10F);
                const Mask8 faces = (out_a * dot(across, arm_b) < zero) & (depth <= limit);
                unsigned lanes = bits((sides <= slack) & (blurred | faces)) & used;
                if (lanes == 0) continue;
                float depths[8];
                store8(depths, select(blurred, splat8(-unlimited), depth));
                while (lanes != 0) {
                    const int lane = take_lane(lanes);
                    crossings[count++] = {depths[lane], {of_a.index[i], of_b.index[first + lane]}};
                }
                if (count > most_crossings) return count;
            }
        }
        return count;
    }

    struct Line {
        DVec3 start, along;
    };
    GRAZE_INLINE Line edge_of(int side, int edge) const {
        const Convex<3>& piece = *pieces_[side];
        const auto& ends = piece.hull->lanes.edges[edge].ends;
        const DVec3 along = piece.hull->vertices[ends[1]] - piece.hull->vertices[ends[0]];
        return {vertex(side, ends[0]), piece.frame.basis.to_world(along * piece.size[0])};
    }

    GRAZE_INLINE void measure_across(int edge_a, int edge_b) {
        const Line a = edge_of(0, edge_a), b = edge_of(1, edge_b);
        const DVec3 across = area_normal({}, a.along, b.along);
        const double squared = length_squared(across);
        if (squared <= 0x1p-90 * length_squared(a.along) * length_squared(b.along)) return;
        const Convex<3>& piece = *pieces_[0];
        const DVec3 outward = a.start - piece.frame.basis.to_world(piece.hull->center * piece.size[0]);
        const DVec3 normal = across * (1 / std::copysign(std::sqrt(squared), dot(across, outward)));
        const double room = dot(furthest(1, -normal).at - furthest(0, normal).at, normal);
        // A tie goes to a face.
        if (room > best_.room + 0x1p-46 * size_) best_ = {room, normal, {}, {-1, -1, {edge_a, edge_b}}};
    }

    // Whether the point, from the origin of a, is over a face.
    GRAZE_INLINE bool is_over(int side, int index, const DVec3& point) const {
        const Convex<3>& piece = *pieces_[side];
        const Hull<3>& hull = *piece.hull;
        const auto& face = hull.faces[index];
        const DVec3 local = piece.frame.basis.to_local(side == 0 ? point : point - apart_) * (1 / piece.size[0]);
        bool inside = true;
        for (std::uint32_t i = 0, last = face.count - 1; i < face.count; last = i++) {
            const DVec3 &from = hull.vertices[hull.corners[face.first + last]],
                        &to = hull.vertices[hull.corners[face.first + i]];
            inside &= dot(cross(to - from, local - from), face.normal) >= 0;
        }
        return inside;
    }

    // A point of a where the two features of the best axis face each other.
    GRAZE_INLINE bool find_facing_point(DVec3& point) const {
        const auto& [room, normal, tip, source] = best_;
        const DVec3& origin = pieces_[0]->frame.origin;
        if (source.face >= 0) {
            point = origin + (source.side == 0 ? tip.at - normal * room : tip.at);
            // If a sharp tip were not under the face, another axis would have been better.
            return (tip.is_sharp && room <= 0) || is_over(source.side, source.face, tip.at);
        }
        const Line a = edge_of(0, source.edge[0]), b = edge_of(1, source.edge[1]);
        const double area = dot(cross(a.along, b.along), normal);
        const double on_a = dot(cross(b.start - a.start, b.along), normal) / area;
        const double on_b = dot(cross(b.start - a.start, a.along), normal) / area;
        const DVec3 from = a.start + a.along * on_a, to = b.start + b.along * on_b;
        point = origin + from;
        return min_of(on_a, on_b) >= 0 && max_of(on_a, on_b) <= 1 &&
               largest_component(from + normal * room - to) <= 0x1p-40 * size_;
    }

    const Convex<3>* pieces_[2];
    DVec3 apart_, between_;  // the origins, and the centres
    double size_;
    Axis best_;
};

GRAZE_INLINE bool has_lanes(const Convex<3>& piece) {
    return !piece.hull->lanes.vertices.empty() && piece.size[0] > 0 && piece.size == splat<3>(piece.size[0]);
}

}  // namespace

GRAZE_FLATTEN Verdict hull_pair_gap(const Convex<3>& a, const Convex<3>& b, double reach, Gap<3>& gap) {
    return has_lanes(a) && has_lanes(b) ? HullPair(a, b).find(reach, gap) : Verdict::undecided;
}

GRAZE_KERNEL_END
