// Questions about placed shapes, with no world. Every shape works on either side, and no margin enters any answer.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "graze/classic.hpp"
#include "graze/result.hpp"
#include "graze/shape.hpp"

namespace graze {

/// Which piece of a shape an answer is about.
struct Piece {
    std::uint32_t part = 0;     ///< The part of a compound.
    std::uint32_t element = 0;  ///< The triangle, the segment, or the cell (row * columns of cells + column).
    std::uint32_t material = 0;
    friend bool operator==(const Piece&, const Piece&) = default;
};

/// Where two shapes are closest, or overlap most: `point_b = point_a + distance * normal`.
template <int D>
struct Contact {
    float distance = 0;  ///< Negative in an overlap: the depth.
    Vec<D> normal{};     ///< From a towards b.
    Vec<D> point_a{}, point_b{};
    Piece piece_a{}, piece_b{};
};
using Contact2 = Contact<2>;
using Contact3 = Contact<3>;

/// The patch over which two convex pieces meet, for a solver of your own.
template <int D>
struct Manifold {
    /// One corner of the patch.
    struct Point {
        Vec<D> point_a{}, point_b{};
        float distance = 0;
        std::uint64_t id = 0;  ///< Names the two features that meet, and stays the same while they do.
    };
    Vec<D> normal{};  ///< From a towards b.
    std::array<Point, D == 2 ? 2 : 4> points{};
    int count = 0;
    Piece piece_a{}, piece_b{};
};
using Manifold2 = Manifold<2>;
using Manifold3 = Manifold<3>;

/// The point of a shape that is closest to another point.
template <int D>
struct ClosestPoint : Piece {
    Vec<D> point{};      ///< On the surface.
    Vec<D> normal{};     ///< Out of the shape.
    float distance = 0;  ///< Negative inside a solid.
};
using ClosestPoint2 = ClosestPoint<2>;
using ClosestPoint3 = ClosestPoint<3>;

/// Where a ray meets a shape.
template <int D>
struct RayHit : Piece {
    float distance = 0;
    Vec<D> point{};
    Vec<D> normal{};      ///< Faces the ray.
    bool inside = false;  ///< The ray starts strictly inside a solid; the distance is 0.
};
using RayHit2 = RayHit<2>;
using RayHit3 = RayHit<3>;

/// A stretch of a ray that lies in a solid, or a point where it crosses a surface.
template <int D>
struct RayCrossing : RayHit<D> {
    float exit_distance = 0;  ///< At most the ray's `max_distance`.
    Vec<D> exit_normal{};     ///< Out of the shape, where the ray leaves it. Zero if the ray ends inside.
};
using RayCrossing2 = RayCrossing<2>;
using RayCrossing3 = RayCrossing<3>;

/// The first touch of a moving shape. The Piece is that of the shape that was hit.
template <int D>
struct SweepHit : Piece {
    float fraction = 0;  ///< Of the move, from 0 to 1.
    Vec<D> point{};
    Vec<D> normal{};      ///< Towards the moving shape.
    bool inside = false;  ///< The shapes overlap from the start; the fraction is 0.
    Piece moving_piece{};
    float depth = 0;  ///< Of the overlap, if they start `inside`.
};
using SweepHit2 = SweepHit<2>;
using SweepHit3 = SweepHit<3>;

/// A move at constant speed and a turn at a constant rate, about the shape's origin.
template <int D>
struct Move {
    Vec<D> translation{};
    Turn<D> turn{};
};
using Move2 = Move<2>;
using Move3 = Move<3>;

/// Whether two shapes touch or overlap: `if (touches(a, b))`. The result is false for a refusal too.
Result<bool> touches(const Placed2& a, const Placed2& b);
Result<bool> touches(const Placed3& a, const Placed3& b);

/// Exact for circles, spheres and unrotated boxes; for other shapes `touching` means within rounding error. Like a
/// miss, `separate` makes a false result.
Result<Relation> relation(const Placed2& a, const Placed2& b);
Result<Relation> relation(const Placed3& a, const Placed3& b);
/// For `relation(a, b) == Relation::touching`. A refusal equals none of the three.
inline bool operator==(const Result<Relation>& found, Relation expected) {
    return !found.error() && *found == expected;
}

/// The signed distance, with normal and points. There is no answer if it exceeds `max_distance`.
Result<Contact2> contact(const Placed2& a, const Placed2& b, float max_distance = unlimited);
Result<Contact3> contact(const Placed3& a, const Placed3& b, float max_distance = unlimited);

/// The manifold of the deepest or closest pair of pieces, if they are within `margin`.
Result<Manifold2> manifold(const Placed2& a, const Placed2& b, float margin = 0);
Result<Manifold3> manifold(const Placed3& a, const Placed3& b, float margin = 0);

/// Fills `out` with a manifold for each pair of pieces within `margin`, in order of piece. A seam is no surface: a
/// piece that is met at one gets the normal of the surface there, or is left out.
Result<> manifolds(const Placed2& a, const Placed2& b, std::vector<Manifold2>& out, float margin = 0);
Result<> manifolds(const Placed3& a, const Placed3& b, std::vector<Manifold3>& out, float margin = 0);

/// The piece that holds `point`, surface included; no answer if none does.
Result<Piece> contains(const Placed2& shape, Vec2 point);
Result<Piece> contains(const Placed3& shape, Vec3 point);

/// The nearest point of the surface, from inside too.
Result<ClosestPoint2> closest_point(const Placed2& shape, Vec2 point);
Result<ClosestPoint3> closest_point(const Placed3& shape, Vec3 point);

/// The first hit. A ray that starts on the surface hits there only if it moves inward.
Result<RayHit2> raycast(const Ray2& ray, const Placed2& target);
Result<RayHit3> raycast(const Ray3& ray, const Placed3& target);

/// Fills `out` with every crossing, nearest first. Flush pieces make one; each part of a compound has its own.
Result<> raycast_all(const Ray2& ray, const Placed2& target, std::vector<RayCrossing2>& out);
Result<> raycast_all(const Ray3& ray, const Placed3& target, std::vector<RayCrossing3>& out);

/// Moves `a` and finds where it first presses into `b`. Sliding along a surface, or over its seams, is no hit.
Result<SweepHit2> sweep(const Placed2& a, Vec2 translation, const Placed2& b);
Result<SweepHit3> sweep(const Placed3& a, Vec3 translation, const Placed3& b);

/// A sweep in which both shapes move and turn.
Result<SweepHit2> time_of_impact(const Placed2& a, const Move2& move_a, const Placed2& b, const Move2& move_b);
Result<SweepHit3> time_of_impact(const Placed3& a, const Move3& move_a, const Placed3& b, const Move3& move_b);

}  // namespace graze
