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

/// The patch over which two convex pieces meet, for a solver of your own.
template <int D>
struct Manifold {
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

/// The point of a shape that is closest to another point.
template <int D>
struct ClosestPoint : Piece {
    Vec<D> point{};      ///< On the surface.
    Vec<D> normal{};     ///< Out of the shape.
    float distance = 0;  ///< Negative inside a solid.
};

template <int D>
struct RayHit : Piece {
    float distance = 0;
    Vec<D> point{};
    Vec<D> normal{};      ///< Faces the ray.
    bool inside = false;  ///< The ray starts strictly inside a solid; the distance is 0.
};

/// A stretch of a ray that lies in a solid, or a point where it crosses a surface.
template <int D>
struct RayCrossing : RayHit<D> {
    float exit_distance = 0;  ///< At most the ray's `max_distance`.
};

/// The first touch of a moving shape. The Piece is that of the shape that was hit.
template <int D>
struct SweepHit : Piece {
    float fraction = 0;  ///< Of the move, from 0 to 1.
    Vec<D> point{};
    Vec<D> normal{};      ///< Towards the moving shape.
    bool inside = false;  ///< The shapes overlap from the start; the fraction is 0.
    Piece moving_piece{};
};

/// A move at constant speed and a turn at a constant rate, about the shape's origin.
template <int D>
struct Move {
    Vec<D> translation{};
    Turn<D> turn{};
};

/// Exact for circles, spheres and unrotated boxes; for other shapes `touching` means within rounding error.
Result<Relation> relation(const Placed2& a, const Placed2& b);
Result<Relation> relation(const Placed3& a, const Placed3& b);

/// The signed distance, with normal and points. There is no answer if it exceeds `max_distance`.
Result<Contact<2>> contact(const Placed2& a, const Placed2& b, float max_distance = unlimited);
Result<Contact<3>> contact(const Placed3& a, const Placed3& b, float max_distance = unlimited);

/// The manifold of the deepest or closest pair of pieces, if they are within `margin`.
Result<Manifold<2>> manifold(const Placed2& a, const Placed2& b, float margin = 0);
Result<Manifold<3>> manifold(const Placed3& a, const Placed3& b, float margin = 0);

/// Fills `out` with a manifold for each pair of pieces within `margin`, in order of piece.
Result<> manifolds(const Placed2& a, const Placed2& b, std::vector<Manifold<2>>& out, float margin = 0);
Result<> manifolds(const Placed3& a, const Placed3& b, std::vector<Manifold<3>>& out, float margin = 0);

/// The piece that holds `point`, surface included; no answer if none does.
Result<Piece> contains(const Placed2& shape, Vec2 point);
Result<Piece> contains(const Placed3& shape, Vec3 point);

Result<ClosestPoint<2>> closest_point(const Placed2& shape, Vec2 point);
Result<ClosestPoint<3>> closest_point(const Placed3& shape, Vec3 point);

/// The first hit. A ray that starts on the surface hits there only if it moves inward.
Result<RayHit<2>> raycast(const Ray2& ray, const Placed2& target);
Result<RayHit<3>> raycast(const Ray3& ray, const Placed3& target);

/// Fills `out` with every crossing, nearest first. Flush pieces make one; each part of a compound has its own.
Result<> raycast_all(const Ray2& ray, const Placed2& target, std::vector<RayCrossing<2>>& out);
Result<> raycast_all(const Ray3& ray, const Placed3& target, std::vector<RayCrossing<3>>& out);

/// Moves `a` and finds where it first presses into `b`. Sliding along a surface, or over its seams, is no hit.
Result<SweepHit<2>> sweep(const Placed2& a, Vec2 translation, const Placed2& b);
Result<SweepHit<3>> sweep(const Placed3& a, Vec3 translation, const Placed3& b);

/// A sweep in which both shapes move and turn.
Result<SweepHit<2>> time_of_impact(const Placed2& a, const Move<2>& move_a, const Placed2& b, const Move<2>& move_b);
Result<SweepHit<3>> time_of_impact(const Placed3& a, const Move<3>& move_a, const Placed3& b, const Move<3>& move_b);

}  // namespace graze
