// Shapes: immutable values that are cheap to copy, because large geometry is shared.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "graze/layer.hpp"
#include "graze/math.hpp"
#include "graze/result.hpp"

namespace graze {

/// One for each function that makes shapes.
enum class ShapeKind : std::uint8_t {
    invalid,
    ball,  ///< A circle or a sphere.
    box,
    capsule,
    cylinder,
    tapered_capsule,
    tapered_cylinder,  ///< Also a cone.
    convex,
    plane,
    polygon,
    chain,
    tiles,
    mesh,
    heightfield,
    compound,
};

/// A view of a vector, an array or a braced list, for the length of one call.
template <class T>
struct List : std::span<const T> {
    using std::span<const T>::span;
    List() = default;
    List(std::span<const T> items) : std::span<const T>(items) {}
    List(std::initializer_list<T> items) : std::span<const T>(items.begin(), items.size()) {}
};

namespace detail {
struct Geometry;
void retain(const Geometry* geometry);
void release(const Geometry* geometry);

struct ShapeData {
    float size[3]{};
    float radius = 0;
    const Geometry* geometry = nullptr;
    std::uint32_t material = 0;
    ShapeKind kind = ShapeKind::invalid;
    std::uint8_t traits = 0;
    std::uint16_t shown = 0;
};
struct ShapeAccess;
}  // namespace detail

/// A shape, or the reason why one could not be made. Every call that takes an invalid shape refuses it with that
/// reason.
template <int D>
class [[nodiscard]] Shape {
public:
    Shape() = default;
    Shape(const Shape& other) : data_(other.data_) {
        if (data_.geometry) detail::retain(data_.geometry);
    }
    Shape(Shape&& other) noexcept : data_(std::exchange(other.data_, {})) {}
    Shape& operator=(Shape other) noexcept {
        std::swap(data_, other.data_);
        return *this;
    }
    ~Shape() {
        if (data_.geometry) detail::release(data_.geometry);
    }

    /// What made it.
    ShapeKind kind() const { return data_.kind; }
    explicit operator bool() const { return data_.kind != ShapeKind::invalid; }
    /// Why the shape is invalid, or null. The text lives as long as the shape.
    const char* error() const;

    /// The smallest axis-aligned box around the shape at `pose`; larger for a turned concave shape, and the whole grid
    /// for tiles. It is all zero if the shape or the pose is invalid.
    Aabb<D> bounds(const Pose<D>& pose = {}) const;

    /// The same shape with a material id, which hits report. Parts, triangles and cells with an id other than 0 keep
    /// it.
    Shape with_material(std::uint32_t material) const;

    /// The shape stretched along its own axes; a negative factor mirrors it. What is round must stay round.
    Shape scaled(Vec<D> scale) const;
    /// A mesh, a heightfield or a chain that is there only for what is in front of it: the side from which a triangle's
    /// corners run anticlockwise, above a heightfield, and a quarter turn from +y to +x of a chain's direction.
    Shape one_sided() const;

private:
    friend struct detail::ShapeAccess;
    detail::ShapeData data_;
};
using Shape2 = Shape<2>;
using Shape3 = Shape<3>;

/// A shape at a pose.
template <int D>
struct Placed {
    Shape<D> shape{};
    Vec<D> position{};
    Rotation<D> rotation{};
};
using Placed2 = Placed<2>;
using Placed3 = Placed<3>;

/// A centred ball: the quickest shape.
Shape2 circle(float radius);
Shape3 sphere(float radius);

/// A centred box of these full extents.
Shape2 box(float width, float height);
Shape3 box(float width, float height, float depth);
Shape2 box(Vec2 size);
Shape3 box(Vec3 size);

/// A centred capsule along y, `height` from tip to tip. It becomes 2D or 3D to suit where it is used.
struct Capsule {
    float radius, height;
    std::uint32_t material = 0;

    /// As Shape::with_material.
    Capsule with_material(std::uint32_t id) const { return {radius, height, id}; }
    operator Shape2() const;
    operator Shape3() const;
};
/// `height` is at least twice the radius.
inline Capsule capsule(float radius, float height) {
    return {radius, height};
}

/// Everything within `radius` of the segment from `a` to `b`. Its kind is `convex`: a rounded hull of two points.
Shape2 capsule(Vec2 a, Vec2 b, float radius);
Shape3 capsule(Vec3 a, Vec3 b, float radius);

/// A centred cylinder along y.
Shape3 cylinder(float radius, float height);
/// The same with ends of two sizes. With equal ones its kind is `cylinder`.
Shape3 tapered_cylinder(float bottom_radius, float top_radius, float height);
/// A tapered cylinder that points along +y. Its origin is half way up.
Shape3 cone(float radius, float height);

/// A centred capsule along y with ends of two sizes. With equal ones its kind is `capsule`.
struct TaperedCapsule {
    float bottom_radius, top_radius, height;
    std::uint32_t material = 0;

    /// As Shape::with_material.
    TaperedCapsule with_material(std::uint32_t id) const { return {bottom_radius, top_radius, height, id}; }
    operator Shape2() const;
    operator Shape3() const;
};
/// `height`, from tip to tip, is at least twice the larger radius.
inline TaperedCapsule tapered_capsule(float bottom_radius, float top_radius, float height) {
    return {bottom_radius, top_radius, height};
}

/// The convex hull of any number of points, flat and repeated ones too, rounded by `radius`.
Shape2 convex(List<Vec2> points, float radius = 0);
Shape3 convex(List<Vec3> points, float radius = 0);

/// The solid half-space behind the plane through the origin.
Shape2 plane(Vec2 normal);
Shape3 plane(Vec3 normal);

/// A solid polygon, concave or not, in either winding. Its outline may touch itself, but not cross.
Shape2 polygon(List<Vec2> points);

/// What `chain` takes beside its points.
struct ChainOptions {
    bool loop = false;                ///< Joins the last point to the first. A loop is hollow.
    List<std::uint32_t> materials{};  ///< One for each segment, or none.
};
/// Two-sided line segments from each point to the next.
Shape2 chain(List<Vec2> points, const ChainOptions& options = {});

/// A kind of tile.
struct Tile {
    std::vector<Vec2> outline{};  ///< Convex, with the cell running from (0, 0) to (1, 1). None: the whole cell.
    bool one_way = false;         ///< In a world, solid only from above.
    std::uint32_t material = 0;
};
/// A grid with its origin at its lowest x and y. `cells[row * columns + column]` is 0 for an empty cell and k for
/// `kinds[k - 1]`; row 0 is at the origin.
Shape2 tiles(int columns, List<std::uint16_t> cells, Vec2 cell_size, List<Tile> kinds = {Tile{}});

/// What `tiles` takes beside its text.
struct TileTextOptions {
    bool y_down = false;  ///< For a game whose y runs down the screen: the first row is then the one at the origin.
};
/// A grid drawn as text, top row first: '#' is full (kind 1), '/' and '\' are slopes (2 and 3), '-' is one-way (4),
/// and '.' and ' ' are empty.
Shape2 tiles(List<std::string_view> rows, Vec2 cell_size, const TileTextOptions& options = {});

/// Three indices into a mesh's vertices.
using Triangle = std::array<std::uint32_t, 3>;

/// What `mesh` takes beside its triangles.
struct MeshOptions {
    bool solid = false;               ///< The inside counts too, as in a trigger volume. The mesh must be closed.
    List<std::uint32_t> materials{};  ///< One for each triangle, or none.
};
/// Two-sided triangles.
Shape3 mesh(List<Vec3> vertices, List<Triangle> triangles, const MeshOptions& options = {});

/// What `heightfield` takes beside its heights.
struct HeightfieldOptions {
    List<std::uint32_t> materials{};  ///< One for each cell, or none.
    List<std::uint32_t> holes{};      ///< The cells that are left out, each as row * columns of cells + column.
};
/// A two-sided surface through the points (column * cell_size.x, height, row * cell_size.y), where the height is
/// `heights[row * points_per_row + column]`.
Shape3 heightfield(int points_per_row, List<float> heights, Vec2 cell_size, const HeightfieldOptions& options = {});

/// Shapes rigidly joined. A compound among the parts is flattened, so parts are numbered depth first.
Shape2 compound(List<Placed2> parts);
Shape3 compound(List<Placed3> parts);

/// The cells of tiles or of a heightfield, which has one more point than cells each way.
struct Grid {
    int columns = 0, rows = 0;
    Vec2 cell_size{};
};
/// Refuses any other kind of shape.
Result<Grid> grid_of(const Shape2& tiles);
Result<Grid> grid_of(const Shape3& heightfield);

/// One cell of a grid.
struct Cell {
    int column = 0, row = 0;
    friend bool operator==(Cell, Cell) = default;
};
/// The cell that an answer's `element` names: `cell_of(world.shape(hit->body), hit->element)`.
Result<Cell> cell_of(const Shape2& tiles, std::uint32_t element);
Result<Cell> cell_of(const Shape3& heightfield, std::uint32_t element);

// Edits change only the value that is passed: other copies of the shape stay as they were. The cost follows the edit.

/// Puts a tile of this kind into one cell; 0 empties it.
Result<> set_tile(Shape2& tiles, int column, int row, std::uint16_t kind);
/// The kind of tile in one cell.
Result<std::uint16_t> tile_at(const Shape2& tiles, int column, int row);
/// Moves one point of a heightfield.
Result<> set_height(Shape3& heightfield, int column, int row, float height);
/// The height of one point of a heightfield.
Result<float> height_at(const Shape3& heightfield, int column, int row);
/// Takes one cell out of a heightfield, or puts it back.
Result<> set_hole(Shape3& heightfield, int column, int row, bool hole);
/// Whether a cell of a heightfield is left out. The result is false for a refusal too.
Result<bool> is_hole(const Shape3& heightfield, int column, int row);
/// Gives each part of a compound a new pose in the compound's frame.
Result<> set_part_poses(Shape2& compound, List<Pose2> poses);
Result<> set_part_poses(Shape3& compound, List<Pose3> poses);
/// Adds a part after a compound's last, and gives its number. A compound adds all of its parts.
Result<std::uint32_t> add_part(Shape2& compound, const Placed2& part);
Result<std::uint32_t> add_part(Shape3& compound, const Placed3& part);
/// Takes a part out of a compound that has others. The numbers of later parts go down by one.
Result<> remove_part(Shape2& compound, std::uint32_t part);
Result<> remove_part(Shape3& compound, std::uint32_t part);

/// What a part of a compound is to a world.
struct PartRole {
    std::optional<Layer> layer{};  ///< If left out, its body's.
    bool trigger = false;          ///< It only reports, weighs nothing, and is found only by queries for triggers.

    friend bool operator==(const PartRole&, const PartRole&) = default;
};

/// The parts of one compound may have up to 16 different roles.
Result<> set_part_role(Shape2& compound, std::uint32_t part, const PartRole& role);
Result<> set_part_role(Shape3& compound, std::uint32_t part, const PartRole& role);

}  // namespace graze
