// Reading a shape back: for editors, decals, navigation meshes and filled debug drawing.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "graze/body.hpp"

namespace graze {

/// The numbers of a shape. Those that its kind does not have are 0.
template <int D>
struct ShapeInfo {
    ShapeKind kind{};
    std::uint32_t material = 0;
    float radius = 0;      ///< Of what is round: at the bottom if it tapers. Of a hull, its rounding.
    float top_radius = 0;  ///< Of a capsule or a cylinder, tapered or not.
    float height = 0;      ///< Of the same, from tip to tip.
    Vec<D> size{};         ///< The full extents of a box.
    Vec<D> normal{};       ///< Of a plane, with a length of 1.
    bool solid = false;    ///< Whether it is a solid mesh.
    bool one_sided = false;
    std::uint64_t hash = 0;  ///< Of all that it holds: a key for your own caches, within one release of graze.
};

using ShapeInfo2 = ShapeInfo<2>;
using ShapeInfo3 = ShapeInfo<3>;

/// What a shape was made with.
Result<ShapeInfo2> info_of(const Shape2& shape);
Result<ShapeInfo3> info_of(const Shape3& shape);

/// Fills `out` with the corners of a hull, or the points of a polygon or a chain. A loop ends in its first point.
Result<> points_of(const Shape2& shape, std::vector<Vec2>& out);
Result<> points_of(const Shape3& shape, std::vector<Vec3>& out);

/// One part of a compound, in the compound's frame.
template <int D>
struct CompoundPart : Placed<D> {
    PartRole role{};
};

using CompoundPart2 = CompoundPart<2>;
using CompoundPart3 = CompoundPart<3>;

/// Fills `out` with a compound's parts, in order.
Result<> parts_of(const Shape2& compound, std::vector<CompoundPart2>& out);
Result<> parts_of(const Shape3& compound, std::vector<CompoundPart3>& out);

/// One of a tile map's kinds of tile, counted from 1.
Result<Tile> tile_of(const Shape2& tiles, std::uint16_t kind);

/// A triangle of a shape's surface in 3D, or of its area in 2D.
template <int D>
struct Face : Piece {
    std::array<Vec<D>, 3> corners{};  ///< Anticlockwise: in 3D as seen from outside, or from the front.
    bool one_way = false;             ///< It is of a one-way tile.
};

using Face2 = Face<2>;
using Face3 = Face<3>;
/// What a world's `triangles` gives.
using BodyFace2 = OnBody<Face2>;
using BodyFace3 = OnBody<Face3>;

/// What `triangles` takes beside its shape.
template <int D>
struct TriangleOptions {
    std::optional<Aabb<D>> region{};  ///< Only those that meet this box, whole. A plane needs it, and is cut to it.
    int segments = 16;                ///< In a full circle, 4 to 4096. The corners lie on the round surface.
};

/// Fills `out` with the triangles of a shape, in order of piece. A chain has none, and trigger parts are left out.
Result<> triangles(const Placed2& shape, std::vector<Face2>& out, const TriangleOptions<2>& options = {});
Result<> triangles(const Placed3& shape, std::vector<Face3>& out, const TriangleOptions<3>& options = {});

}  // namespace graze
