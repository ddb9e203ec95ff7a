#include "convex/polytope.hpp"

namespace graze::detail {

namespace {

using Index = std::uint16_t;

constexpr int after[3] = {1, 2, 0};
constexpr int before[3] = {2, 0, 1};

}  // namespace

template <int D>
GRAZE_INLINE bool Polytope<D>::set_face(int face, const Face& corners) {
    const DVec<D>&a = points_[corners.point[0]].at, &b = points_[corners.point[1]].at;
    DVec<D> outward;
    if constexpr (D == 2)
        outward = cross(-1.0, b - a);
    else
        outward = area_normal(a, b, points_[corners.point[2]].at);
    const double squared = length_squared(outward);
    faces_[face] = corners;
    faces_[face].normal = outward * (1 / std::sqrt(squared + 1e-305));
    distances_[face] = dot(faces_[face].normal, a);
    return squared > 1e-285;
}

template <int D>
Polytope<D>::Polytope(const Simplex<D>& simplex) {
    std::copy_n(simplex.points, D + 1, points_);
    const auto start_with = [&](std::initializer_list<Face> faces) {
        int index = 0;
        for (const Face& face : faces) set_face(index++, face);
    };
    if constexpr (D == 2)
        start_with({{{}, {0, 1}, {}}, {{}, {1, 2}, {}}, {{}, {2, 0}, {}}});
    else
        start_with({{{}, {0, 2, 1}, {3, 2, 1}},
                    {{}, {0, 1, 3}, {0, 2, 3}},
                    {{}, {1, 2, 3}, {0, 3, 1}},
                    {{}, {2, 0, 3}, {0, 1, 2}}});
}

template <int D>
int Polytope<D>::nearest_face() const {
    int nearest = 0;
    double least = distances_[0];
    for (int face = 1; face < face_count_; ++face) {
        nearest ^= (nearest ^ face) & -static_cast<int>(distances_[face] < least);
        least = std::min(least, distances_[face]);
    }
    return nearest;
}

template <>
bool Polytope<2>::grow(int face, const DifferencePoint<2>& point, double /*tolerance*/) {
    if (point_count_ == max_points) return false;
    const auto added = static_cast<Index>(point_count_++);
    points_[added] = point;
    const Face old = faces_[face];
    return set_face(face, {{}, {old.point[0], added}, {}}) && set_face(face_count_++, {{}, {added, old.point[1]}, {}});
}

template <>
bool Polytope<3>::grow(int face, const DifferencePoint<3>& point, double tolerance) {
    if (point_count_ == max_points) return false;
    const auto added = static_cast<Index>(point_count_++);
    points_[added] = point;

    // A depth-first walk over the faces that the point sees meets the edges of their rim in order.
    struct Crossing {
        Index into, from, to;  // a face, and the ends of the edge as the face that is left has them
    };
    Crossing pending[2 * max_faces], rim[max_faces + 2];
    Index slots[max_faces + 2];
    int pending_count = 0, rim_count = 0, slot_count = 0;
    const auto leave = [&](const Face& seen, int edge) {
        pending[pending_count++] = {seen.neighbour[edge], seen.point[edge], seen.point[after[edge]]};
    };
    const auto edge_from = [&](const Face& other, Index start) {
        return (other.point[1] == start) + 2 * (other.point[2] == start);
    };
    const auto drop = [&](int seen) {
        distances_[seen] = infinity;
        slots[slot_count++] = static_cast<Index>(seen);
    };
    drop(face);
    for (int edge = 2; edge >= 0; --edge) leave(faces_[face], edge);
    while (pending_count > 0) {
        const Crossing crossing = pending[--pending_count];
        const Face& other = faces_[crossing.into];
        if (distances_[crossing.into] == infinity) continue;
        if (dot(other.normal, point.at) - distances_[crossing.into] > tolerance) {
            drop(crossing.into);
            const int edge = edge_from(other, crossing.to);
            leave(other, before[edge]);
            leave(other, after[edge]);
        } else {
            rim[rim_count++] = crossing;
        }
    }
    if (rim_count < 3) return false;

    // A rim round earlier points is shorter than usual, and leaves slots that stay at infinity.
    while (slot_count < rim_count) slots[slot_count++] = static_cast<Index>(face_count_++);
    bool sound = true;
    for (int i = 0, previous = rim_count - 1; i < rim_count; previous = i++) {
        const Crossing& edge = rim[i];
        const Index next = slots[i + 1 == rim_count ? 0 : i + 1];
        sound &= rim[previous].to == edge.from;
        sound &= set_face(slots[i], {{}, {edge.from, edge.to, added}, {edge.into, next, slots[previous]}});
        faces_[edge.into].neighbour[edge_from(faces_[edge.into], edge.to)] = slots[i];
    }
    return sound;
}

template <int D>
DifferencePoint<D> Polytope<D>::nearest_on(int face, const DVec<D>& target) const {
    const auto& point = faces_[face].point;
    if constexpr (D == 2)
        return nearest_between(points_[point[0]], points_[point[1]], target);
    else
        return nearest_between(points_[point[0]], points_[point[1]], points_[point[2]], target);
}

template <int D>
DifferencePoint<D> Polytope<D>::foot_on(int face, double tolerance) const {
    const DVec<D> target = normal(face) * distance(face);
    DifferencePoint<D> best = nearest_on(face, target);
    for (int other = 0; other < face_count_ && largest_component(best.at - target) > tolerance; ++other) {
        if (other == face || distance(other) > distance(face) + 1024 * tolerance) continue;
        const DifferencePoint<D> candidate = nearest_on(other, target);
        if (length_squared(candidate.at - target) < length_squared(best.at - target)) best = candidate;
    }
    return best;
}

template class Polytope<2>;
template class Polytope<3>;

}  // namespace graze::detail
