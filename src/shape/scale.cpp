// Hulls and meshes keep their scale beside their geometry. Every other shape is made anew at the new size.
#include "base/float_mode.hpp"
#include "shape/chain.hpp"
#include "shape/compound.hpp"
#include "shape/heightfield.hpp"
#include "shape/pieces.hpp"
#include "shape/polygon.hpp"
#include "shape/refusal.hpp"
#include "shape/tiles.hpp"

namespace graze {

using namespace detail;

namespace {

// Factors come from transforms of floats, which seldom agree in their last bits.
constexpr double same_factor = 1e-5;

bool are_alike(double a, double b) {
    return std::abs(std::abs(a) - std::abs(b)) <= same_factor * std::abs(a);
}

float times(float size, float factor) {
    return std::abs(size * factor);
}

template <int D>
Shape<D> scaled_round(const Shape<D>& shape, Vec<D> scale) {
    ShapeData data = ShapeAccess::data(shape);
    const bool has_rims = data.kind == ShapeKind::cylinder || data.kind == ShapeKind::tapered_cylinder;
    if (has_rims && !are_alike(scale[0], scale[D - 1]))
        return Refusal("scaled: a cylinder or a cone stays round, so the factors along x and z must be of one size");
    if (!has_rims && !(are_alike(scale[0], scale[1]) && are_alike(scale[0], scale[D - 1])))
        return Refusal("scaled: a ball or a capsule stays round, so all factors must be of one size");
    data.radius = times(data.radius, scale[0]);
    for (int i = 0; i < 3; ++i) data.size[i] *= std::abs(scale[i == 1 && has_rims ? 1 : 0]);
    if (!is_finite(data.radius + std::abs(data.size[0]) + data.size[1] + data.size[2]))
        return Refusal("scaled: the size is not finite");
    if (data.kind == ShapeKind::tapered_capsule && data.size[0] == 0) data.kind = ShapeKind::capsule;
    if (scale[1] < 0 && data.kind == ShapeKind::tapered_capsule) data.size[0] = -data.size[0];
    if (scale[1] < 0 && data.kind == ShapeKind::tapered_cylinder) std::swap(data.size[0], data.size[2]);
    return shape_of<D>(data);
}

Array<Vec2> scaled_points(Array<Vec2> points, Vec2 scale) {
    for (Vec2& point : points) point = {point.x * scale.x, point.y * scale.y};
    return points;
}

constexpr const char* mirrored_grid = "scaled: a grid's columns and rows cannot be mirrored";

Shape2 scaled_tiles(const TilesGeometry& map, Vec2 scale) {
    if (scale.x < 0 || scale.y < 0) return Refusal(mirrored_grid);
    Array<std::uint16_t> cells;
    for (int row = 0; row < map.grid.rows(); ++row)
        for (int column = 0; column < map.grid.columns(); ++column) cells.push_back(map.cell(column, row));
    Array<Tile> kinds;
    for (const TileKind& kind : map.kinds->list) kinds.push_back(kind.tile());
    const Vec2 cell = map.grid.cell_size();
    return tiles(map.grid.columns(), cells, {cell.x * scale.x, cell.y * scale.y}, kinds);
}

Shape3 scaled_heightfield(const HeightfieldGeometry& field, Vec3 scale) {
    if (scale.x < 0 || scale.z < 0) return Refusal(mirrored_grid);
    Array<float> heights;
    for (int row = 0; row <= field.grid.rows(); ++row)
        for (int column = 0; column <= field.grid.columns(); ++column)
            heights.push_back(field.height(column, row) * scale.y);
    const Vec2 cell = field.grid.cell_size();
    return heightfield(field.grid.columns() + 1, heights, {cell.x * scale.x, cell.y * scale.z},
                       {field.materials->list, field.holes()});
}

// A part's axes are stretched with the compound. If they stay square, that is a scale of the part and a new rotation.
template <int D>
Shape<D> scaled_compound(Array<Part<D>> parts, const DVec<D>& scale) {
    for (std::size_t i = 0; i < parts.size(); ++i) {
        auto& axes = parts[i].frame.basis.axis;
        DVec<D> own;
        for (int axis = 0; axis < D; ++axis) {
            DVec<D> stretched = multiply(axes[axis], scale);
            const double sign = dot(stretched, axes[axis]) < 0 ? -1 : 1;
            own[axis] = length(stretched) * sign;
            for (int earlier = 0; earlier < axis; ++earlier) {
                if (std::abs(dot(stretched, axes[earlier])) > same_factor * std::abs(own[axis]))
                    return Refusal("scaled: part ", i, " is turned, and would be sheared");
                stretched = flatten(stretched, axes[earlier]);
            }
            axes[axis] = normalize_or(stretched, axes[axis]) * sign;
        }
        if (!is_right_handed(parts[i].frame.basis)) axes[0] = -axes[0], own[0] = -own[0];
        parts[i].frame.origin = multiply(parts[i].frame.origin, scale);
        parts[i].shape = parts[i].shape.scaled(narrow(own));
        if (!parts[i].shape) return Refusal("scaled: part ", i, ": ", parts[i].shape.error());
        if (parts[i].shape.kind() == ShapeKind::convex) {  // so that the limbs of a larger figure are thicker too
            float& rounding = ShapeAccess::data(parts[i].shape).radius;
            rounding =
                narrow(widen(rounding) * min_of(min_of(std::abs(own[0]), std::abs(own[1])), std::abs(own[D - 1])));
            if (!is_finite(rounding)) return Refusal("scaled: the radius of part ", i, " is not finite");
        }
        if (largest_component(parts[i].frame.origin) > widen(unlimited))
            return Refusal("scaled: the position of part ", i, " is not finite");
    }
    return shape_of<D>(ShapeKind::compound, Counted::make<CompoundGeometry<D>>(std::move(parts)));
}

template <int D>
Shape<D> scaled_figure(const Shape<D>& shape, Vec<D> scale) {
    const DVec<D> size = size_of<D>(ShapeAccess::data(shape));
    if (shape.kind() == ShapeKind::box) {
        Vec<D> sides;
        for (int i = 0; i < D; ++i) sides[i] = times(narrow(2 * size[i]), scale[i]);
        return box(sides);
    }
    if (shape.kind() == ShapeKind::plane)
        return plane(narrow(normalize_or(per_axis<D>([&](int i) { return size[i] / widen(scale[i]); }), {})));
    if (is_one_piece(shape)) return scaled_round(shape, scale);
    if (shape.kind() == ShapeKind::compound)
        return scaled_compound(geometry_of<CompoundGeometry<D>>(shape).parts, widen(scale));
    if constexpr (D == 2) {
        if (shape.kind() == ShapeKind::tiles) return scaled_tiles(geometry_of<TilesGeometry>(shape), scale);
        if (shape.kind() == ShapeKind::polygon)
            return polygon(scaled_points(geometry_of<PolygonGeometry>(shape).points, scale));
        const auto& line = geometry_of<ChainGeometry>(shape);
        return chain(scaled_points(line.points, scale), {.materials = line.materials});
    } else {
        return scaled_heightfield(geometry_of<HeightfieldGeometry>(shape), scale);
    }
}

}  // namespace

template <int D>
Shape<D> Shape<D>::scaled(Vec<D> scale) const {
    const StandardFloatMode mode;
    if (!*this) return *this;
    const bool keeps_scale = kind() == ShapeKind::convex || kind() == ShapeKind::mesh;
    Shape made = *this;
    bool mirrors = false;
    for (int i = 0; i < D; ++i) {
        constexpr const char* axes[] = {"x", "y", "z"};
        const float factor = keeps_scale ? made.data_.size[i] *= scale[i] : scale[i];
        if (!is_finite(factor)) return Refusal("scaled: the factor along ", axes[i], " is not finite");
        if (factor == 0) return Refusal("scaled: the factor along ", axes[i], " is zero");
        mirrors ^= factor < 0;
    }
    if (keeps_scale) return made;
    made = scaled_figure(*this, scale).with_material(data_.material);
    if (has_sides(made)) made.data_.traits = data_.traits ^ (mirrors ? trait::mirrored : 0);
    return made;
}

template Shape<2> Shape<2>::scaled(Vec<2>) const;
template Shape<3> Shape<3>::scaled(Vec<3>) const;

}  // namespace graze
