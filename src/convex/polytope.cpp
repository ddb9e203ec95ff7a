#include "convex/polytope.hpp"

#include "base/assert.hpp"
#include "base/bits_as.hpp"
#include "base/min_max.hpp"

namespace graze::detail {

namespace {

using ShortIndex = std::uint16_t;

// The distance of a face that is gone.
constexpr double dropped = 1e300;

// The next edge round the same triangle, and the one before.
constexpr int after(int edge) {
    return edge + 1 - 3 * (edge >> 1 & 1);
}
constexpr int before(int edge) {
    return edge - 1 + 3 * ((edge & 3) == 0);
}

}  // namespace

template <int D>
GRAZE_INLINE void Polytope<D>::set_plane(int face, const DVec<D>& a, const DVec<D>& b,
                                         [[maybe_unused]] const DVec<D>& c) {
    GRAZE_ASSERT(face < max_faces);
    DVec<D> outward;
    if constexpr (D == 2) {
        outward = cross(-1.0, b - a);
    } else {
        outward = cross(a - c, b - c);
        if (length_squared(outward) < small_area_) [[unlikely]]
            outward = area_normal(a, b, c);
    }
    const double shrink = 1 / std::sqrt(length_squared(outward) + 1e-305);
    normals_[face] = outward * shrink;
    distances_[face] = dot(outward, a) * shrink;
    ranks_[face] = bits_as<double>((bits_as<std::uint64_t>(distances_[face]) & ~face_bits) | face);
}

template <int D>
Polytope<D>::Polytope(const Simplex<D>& simplex, double size) : small_area_(0x1p-20 * size * size * size * size) {
    GRAZE_ASSERT(simplex.count == D + 1);
    constexpr Edge triangle[] = {{0, 0}, {1, 0}, {}, {}, {1, 0}, {2, 0}, {}, {}, {2, 0}, {0, 0}, {}, {}};
    constexpr Edge tetrahedron[] = {{0, 12}, {2, 8},  {1, 4}, {}, {0, 2}, {1, 10}, {3, 13}, {},
                                    {1, 1},  {2, 14}, {3, 5}, {}, {2, 0}, {0, 6},  {3, 9},  {}};
    std::copy_n(simplex.points, D + 1, points_);
    std::copy_n(D == 2 ? triangle : tetrahedron, 4 * (D + 1), edges_);
    for (int face = 0; face <= D; ++face) set_plane(face, corner(face, 0).at, corner(face, 1).at, corner(face, 2).at);
}

template <int D>
int Polytope<D>::nearest_face() const {
    double even = ranks_[face_count_ - 1], odd = even;
    for (int face = 1; face < face_count_; face += 2) {
        even = min_of(even, ranks_[face - 1]);
        odd = min_of(odd, ranks_[face]);
    }
    return static_cast<int>(bits_as<std::uint64_t>(min_of(even, odd)) & face_bits);
}

template <>
bool Polytope<2>::grow(int face, const DifferencePoint<2>& point, double /*tolerance*/) {
    if (point_count_ == max_points) return false;
    const auto added = static_cast<ShortIndex>(point_count_++);
    const int second = face_count_++;
    points_[added] = point;
    edges_[4 * second + 1] = edges_[4 * face + 1];
    edges_[4 * face + 1] = edges_[4 * second] = {added, 0};
    for (const int half : {face, second}) set_plane(half, corner(half, 0).at, corner(half, 1).at, {});
    return true;
}

template <>
bool Polytope<3>::grow(int face, const DifferencePoint<3>& point, double tolerance) {
    if (point_count_ == max_points) return false;
    const auto added = static_cast<ShortIndex>(point_count_++);
    const DVec3 apex = point.at;
    points_[added] = point;

    // A depth-first walk over the faces that the point sees meets the edges of their rim in order.
    ShortIndex pending[max_faces + 3], rim[max_faces + 3], slots[max_faces + 2];
    int pending_count = 0, rim_count = 0, slot_count = 0;
    const auto drop = [&](int seen) {
        distances_[seen] = ranks_[seen] = dropped;
        slots[slot_count++] = static_cast<ShortIndex>(seen);
    };
    drop(face);
    for (int i = 2; i >= 0; --i) pending[pending_count++] = edges_[4 * face + i].twin;
    while (pending_count > 0) {
        const ShortIndex edge = pending[--pending_count];
        const int other = edge >> 2;
        if (dot(normals_[other], apex) - distances_[other] > tolerance) {
            drop(other);
            pending[pending_count++] = edges_[before(edge)].twin;
            pending[pending_count++] = edges_[after(edge)].twin;
        } else {
            rim[rim_count] = edge;
            rim_count += distances_[other] != dropped;
        }
    }
    if (rim_count < 3) return false;

    // The rim has two edges more than the faces dropped, or fewer if it has swallowed a point.
    for (int i = 0; i < 2; ++i) {
        distances_[face_count_] = ranks_[face_count_] = dropped;
        slots[slot_count++] = static_cast<ShortIndex>(face_count_++);
    }
    GRAZE_ASSERT(rim_count <= slot_count && face_count_ <= max_faces);
    int previous = 4 * slots[rim_count - 1];
    ShortIndex from = edges_[rim[rim_count - 1]].start;
    bool is_one_loop = true;
    for (int i = 0; i < rim_count; ++i) {
        const int first = 4 * slots[i];
        const ShortIndex to = edges_[rim[i]].start;
        is_one_loop &= edges_[after(rim[i])].start == from;
        edges_[first] = {from, rim[i]};
        edges_[rim[i]].twin = static_cast<ShortIndex>(first);
        edges_[first + 1].start = to;
        edges_[first + 2] = {added, static_cast<ShortIndex>(previous + 1)};
        edges_[previous + 1].twin = static_cast<ShortIndex>(first + 2);
        set_plane(slots[i], points_[from].at, points_[to].at, apex);
        previous = first;
        from = to;
    }
    return is_one_loop;
}

template <int D>
DifferencePoint<D> Polytope<D>::nearest_on(int face, const DVec<D>& target) const {
    if constexpr (D == 2)
        return nearest_between(corner(face, 0), corner(face, 1), target);
    else
        return nearest_between(corner(face, 0), corner(face, 1), corner(face, 2), target);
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
