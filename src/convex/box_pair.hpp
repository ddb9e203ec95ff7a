// The fifteen separating axes of two boxes, three at a time, for kernels. The best gives the depth of an overlap, and a
// lower bound on a distance. Either stands once a point is found where the two features of that axis really face each
// other.
#pragma once

#include "base/min_max.hpp"
#include "convex/core.hpp"
#include "convex/core_gap.hpp"
#include "simd/matrix3.hpp"

GRAZE_KERNEL_BEGIN

// One box, and the other as it sees it.
struct BoxView {
    const Matrix3 &axes, &from_other;
    const Double3 &center, &half, &other_center;

    GRAZE_INLINE Double3 face_rooms(const Double3& other_half) const {
        return abs3(other_center) - half - from_other.sizes() * other_half;
    }
};

// The same, for looking up by axis.
struct BoxTable {
    MatrixTable axes, from_other;
    double center[4], half[4], other_center[4];

    GRAZE_INLINE void fill(const BoxView& view) {
        axes.fill(view.axes), from_other.fill(view.from_other);
        store3(center, view.center), store3(half, view.half), store3(other_center, view.other_center);
    }
    GRAZE_INLINE DVec3 middle() const { return {center[0], center[1], center[2]}; }
    GRAZE_INLINE double place_of(const DVec3& of_other, std::size_t axis) const {
        return other_center[axis] + dot(from_other.row(axis), of_other);
    }
};

inline constexpr std::uint8_t next_axis[] = {1, 2, 0, 1};

// Rooms are ranked by their signed squares, so that no axis needs a square root.
GRAZE_INLINE Double3 score_of(const Double3& room) {
    return room * abs3(room);
}

struct EdgeAxes {
    Double3 score, squared_length;  // the score has yet to be divided by the other
};

// The axes across each edge of b and the edge of a that is `R` further on. `penalty` makes such an axis lose ties, and
// lose outright if it has no length.
template <int R>
GRAZE_INLINE EdgeAxes edge_axes(const BoxView& a, const BoxView& b, const Double3& penalty) {
    const auto turned = [&](int by) {
        if (by == 0) return a.half;
        return by == 1 ? after(a.half) : before(a.half);
    };
    constexpr int next = (R + 1) % 3, last = (R + 2) % 3;
    const auto& cosines = b.from_other.diagonal;
    const Double3 p = after(cosines[last]), q = before(cosines[next]);
    const Double3 of_a = abs3(cosines[last]) * turned(next) + abs3(cosines[next]) * turned(last);
    const Double3 of_b = abs3(p) * before(b.half) + abs3(q) * after(b.half);
    const Double3 lever = abs3(p * before(b.other_center) - q * after(b.other_center));
    return {score_of(lever - (of_a + penalty) - of_b), p * p + q * q + splat3(1e-100)};
}

// The gap between a face of `own` and the other box. `is_a` is 1 if `own` is a, and 0 if it is b.
GRAZE_INLINE Verdict gap_at_face(const BoxTable& own, const BoxTable& other, std::size_t i, double is_a,
                                 const Double3& rounding, Gap<3>& gap) {
    const std::size_t next = next_axis[i], last = next_axis[i + 1];
    const double side = std::copysign(1.0, own.other_center[i]);
    // A level edge or face offers its middle.
    const Double3 slopes = join3(own.from_other.row(i)) * -side;
    const Double3 corner = copysign3(join3(other.half[0], other.half[1], other.half[2]), slopes);
    const DVec3 tip = split3(if_above(abs3(slopes), splat3(0x1p-52), corner, splat3(0)));
    const double height = own.place_of(tip, i), across = own.place_of(tip, next), along = own.place_of(tip, last);
    double u = across, v = along;
    bool is_facing = max_of(std::abs(across) - own.half[next], std::abs(along) - own.half[last]) <= 0;
    if (!is_facing) {  // faces in line may still meet at the rim
        u = clamp_between(across, -own.half[next], own.half[next]);
        v = clamp_between(along, -own.half[last], own.half[last]);
        const DVec3 inner = tip + own.from_other.row(next) * (u - across) + own.from_other.row(last) * (v - along);
        is_facing = lanes_above(abs3(join3(inner)), abs3(corner) + rounding) == 0;
    }
    const double on_a = is_a * side * own.half[i] + (1 - is_a) * height;
    const DVec3 outward = own.axes.row(i);
    gap = {height * side - own.half[i], outward * (side * (2 * is_a - 1)),
           own.middle() + (own.axes.row(next) * u + own.axes.row(last) * v + outward * on_a)};
    return is_facing ? Verdict::found : Verdict::undecided;
}

// The gap between an edge of a along its axis `j` and an edge of b along its axis `i`.
GRAZE_INLINE Verdict gap_at_edges(const BoxTable& a, const BoxTable& b, std::size_t j, std::size_t i, Gap<3>& gap) {
    const std::size_t i1 = next_axis[i], i2 = next_axis[i + 1], j1 = next_axis[j], j2 = next_axis[j + 1];
    const MatrixTable& cosines = b.from_other;
    // Seen along b's edge, that of a runs along (p, q), and the axis is (-q, p).
    const double p = cosines.at(i1, j), q = cosines.at(i2, j), shrink = 1 / (p * p + q * q);
    const double side = std::copysign(1.0, p * b.other_center[i2] - q * b.other_center[i1]);
    const double first = std::copysign(a.half[j1], cosines.at(i, j2)) * -side;
    const double second = std::copysign(a.half[j2], cosines.at(i, j1)) * side;
    const auto middle = [&](std::size_t k) {
        return b.other_center[k] + (cosines.at(k, j1) * first + cosines.at(k, j2) * second);
    };
    const double u = std::copysign(b.half[i1], q) * -side - middle(i1);
    const double v = std::copysign(b.half[i2], p) * side - middle(i2);
    const double along = (u * p + v * q) * shrink, inward = std::sqrt(shrink) * side;
    gap = {(u * q - v * p) * inward, (b.axes.row(i1) * q - b.axes.row(i2) * p) * inward,
           a.middle() + (a.axes.row(j1) * first + a.axes.row(j2) * second) + a.axes.row(j) * along};
    const double beyond_ends =
        max_of(std::abs(along) - a.half[j], std::abs(middle(i) + cosines.at(i, j) * along) - b.half[i]);
    return beyond_ends <= 0 ? Verdict::found : Verdict::undecided;
}

struct Box {
    Matrix3 axes;
    Double3 center, half;
};

// It allows for its own rounding before it gives up.
GRAZE_INLINE Verdict gap_between(const Box& box_a, const Box& box_b, double reach, Gap<3>& gap) {
    const Double3 apart = box_a.center - box_b.center;
    const Double3 a_in_b = box_b.axes * apart, b_in_a = -(box_a.axes * apart);
    const Matrix3 a_to_b = box_b.axes.times_transposed(box_a.axes), b_to_a = a_to_b.transposed();
    const BoxView a{box_a.axes, b_to_a, box_a.center, box_a.half, b_in_a};
    const BoxView b{box_b.axes, a_to_b, box_b.center, box_b.half, a_in_b};

    const Double3 rounding = highest_in_all(a.half + b.half + abs3(apart)) * 0x1p-48 + splat3(1e-100);
    const Double3 room_a = a.face_rooms(b.half), room_b = b.face_rooms(a.half);
    const Double3 furthest = splat3(min_of(reach, 1e100)) + rounding * 64;
    if (lanes_above(max3(room_a, room_b), furthest) != 0) return Verdict::out_of_reach;

    const Double3 penalty = rounding * 4;
    const EdgeAxes x = edge_axes<0>(a, b, penalty), y = edge_axes<1>(a, b, penalty), z = edge_axes<2>(a, b, penalty);
    const auto best_edge_over = [&](const Double3& score) {
        return max3(max3(x.score - score * x.squared_length, y.score - score * y.squared_length),
                    z.score - score * z.squared_length);
    };
    if (lanes_above(best_edge_over(score_of(furthest)), splat3(0)) != 0) return Verdict::out_of_reach;

    // A tie goes to the face of the larger box, which is the likelier to have the other over it.
    const Double3 favoured_a = room_a + copysign3(rounding, highest_in_all(a.half) - highest_in_all(b.half));
    const Double3 best_face = highest_in_all(max3(favoured_a, room_b));
    BoxTable tables[2];
    tables[0].fill(b), tables[1].fill(a);
    const auto beaten = [](const Double3& best, const Double3& scores) { return lanes_above(best, scores) | 8; };
    const int face = std::countr_one(beaten(best_face, room_b) | beaten(best_face, favoured_a) << 4);
    const Double3 of_x = x.score / x.squared_length, of_y = y.score / y.squared_length,
                  of_z = z.score / z.squared_length;
    if (lanes_above(best_edge_over(score_of(best_face)), splat3(0)) == 0)
        return gap_at_face(tables[face / 4], tables[1 - face / 4], face & 3, face >> 2, rounding, gap);
    const Double3 best = highest_in_all(max3(max3(of_x, of_y), of_z));
    const int edge = std::countr_one(beaten(best, of_x) | beaten(best, of_y) << 4 | beaten(best, of_z) << 8);
    constexpr std::uint8_t edge_of_a[] = {0, 1, 2, 0, 1, 2, 0, 0, 2, 0, 1};
    return gap_at_edges(tables[1], tables[0], edge_of_a[edge], edge & 3, gap);
}

GRAZE_KERNEL_END
