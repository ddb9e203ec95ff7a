// The moments of the pieces are summed in an order that no tree decides. They are taken about the middle of the bounds
// and in units of their size, so that no detail is lost far from the origin and no fifth power overflows.
#include "shape/mass.hpp"

#include "convex/core.hpp"
#include "shape/blended_compound.hpp"
#include "shape/chain.hpp"
#include "shape/mesh.hpp"
#include "shape/moments.hpp"
#include "shape/pieces.hpp"
#include "shape/polygon.hpp"

namespace graze::detail {

namespace {

// Sums the moments of figures, whose coordinates are first multiplied by `shrink`.
template <int D>
struct Scales {
    double shrink;
    Moments<D> total;

    void weigh(Convex<D> piece) {
        piece.frame.origin = piece.frame.origin * shrink;
        if (has_corners(piece))
            for (DVec<D>& corner : piece.frame.basis.axis) corner = corner * shrink;
        piece.size = piece.size * shrink;
        piece.radius *= shrink;
        total.add(moments_of(piece));
    }
};

// The inside of a solid mesh. Windings say nothing, so each triangle is asked which of its sides is inside. The column
// from the triangle down to the lowest level is added if that is the lower side, and taken away if it is the upper.
// Upright triangles have no column, so those that are hardest to judge matter least.
class MeshColumns {
public:
    // `place` takes the mesh's own coordinates to those of the moments. Each triangle is judged in `cuts` squared
    // parts.
    MeshColumns(const MeshGeometry& mesh, std::span<const TreeTriangle> triangles, const Frame<3>& place, int cuts)
        : mesh_(mesh), place_(place) {
        for (const TreeTriangle& triangle : triangles) {
            const DVec3 start = widen(triangle.corner[0]);
            const DVec3 u = (widen(triangle.corner[1]) - start) / cuts, v = (widen(triangle.corner[2]) - start) / cuts;
            for (int i = 0; i < cuts; ++i)
                for (int j = 0; i + j < cuts; ++j) {
                    const DVec3 corner = start + u * i + v * j;
                    add_column(corner, corner + u, corner + v);
                    if (i + j + 1 < cuts) add_column(corner + u + v, corner + u, corner + v);
                }
        }
    }

    // Roofs and floors have the same shadow, unless surfaces cross, so that some triangle is partly each.
    bool is_balanced(double share) const { return std::abs(net_shadow_) <= share * shadow_; }
    const Moments<3>& moments() const { return moments_; }

private:
    // 1 if the solid is below the triangle, -1 if it is above, and 0 between two that coincide.
    double side_of_solid(const DVec3& corner, const DVec3& middle, const DVec3& normal) const {
        DVec3 point = widen(narrow(middle));
        point[1] -= dot(point - corner, normal) / normal[1];
        const DVec3 step{0, 0x1p-22 * std::abs(point[1]) + 0x1p-30 * mesh_.bounds.half()[1], 0};  // a few floats
        return int{mesh_.encloses(narrow(point - step))} - int{mesh_.encloses(narrow(point + step))};
    }

    void add_column(const DVec3& a, const DVec3& b, const DVec3& c) {
        const DVec3 normal = cross(b - a, c - a);
        if (normal[1] == 0) return;
        const double sign = side_of_solid(a, (a + b + c) / 3, normal);
        shadow_ += std::abs(normal[1]);
        net_shadow_ += std::abs(normal[1]) * sign;
        DVec3 p[6] = {a, b, c, a, b, c};
        for (int i = 3; i < 6; ++i) p[i][1] = mesh_.bounds.min[1];
        for (DVec3& point : p) point = place_.to_world(point);
        for (int i = 0; i < 3; ++i) {  // any four corners in a row are one of the column's three tetrahedra
            const double volume = std::abs(dot(cross(p[i + 1] - p[i], p[i + 2] - p[i]), p[i + 3] - p[i])) / 6;
            moments_.add(simplex_moments<3>({p[i], p[i + 1], p[i + 2], p[i + 3]}, volume), sign);
        }
    }

    const MeshGeometry& mesh_;
    const Frame<3>& place_;
    Moments<3> moments_;
    double shadow_ = 0, net_shadow_ = 0;
};

// Whether a solid could have these moments. Those of a mesh with next to no inside are what rounding left over.
bool is_solid(const Moments<3>& moments) {
    if (moments.measure <= 0) return false;
    const auto row = [&](int i) {
        return moments.second.axis[i] - moments.first * (moments.first[i] / moments.measure);
    };
    const DVec3 minors = cross(row(0), row(1));
    return row(0)[0] > 0 && minors[2] > 0 && dot(minors, row(2)) > 0;
}

void weigh_mesh(const Shape3& shape, const Frame<3>& frame, Scales<3>& scales) {
    constexpr double rounding_share = 0x1p-16;  // of the shadow: what misjudged slivers may leave over
    constexpr double crossing_share = 0x1p-4;   // and what the finer cut may, before the inside is given up
    constexpr double most_samples = 0x1p16;     // bounds the work of that cut

    const auto& mesh = geometry_of<MeshGeometry>(shape);
    Array<TreeTriangle> triangles(mesh.tree.size());
    mesh.tree.overlap(mesh.tree.bounds(), [&](const TreeTriangle& triangle) {
        triangles[triangle.index] = triangle;
        return true;
    });
    Frame<3> place{frame.origin * scales.shrink, frame.basis};
    const DVec3 scale = size_of<3>(ShapeAccess::data(shape)) * scales.shrink;
    for (int i = 0; i < 3; ++i) place.basis.axis[i] = place.basis.axis[i] * scale[i];

    const auto weigh_inside = [&](int cuts, double share) {
        const MeshColumns columns(mesh, triangles, place, cuts);
        const bool is_sound = columns.is_balanced(share) && is_solid(columns.moments());
        if (is_sound) scales.total.add(columns.moments());
        return is_sound;
    };
    const int fine = 1 + static_cast<int>(std::sqrt(most_samples / static_cast<double>(triangles.size())));
    if (mesh.has_solid_mesh && (weigh_inside(1, rounding_share) || weigh_inside(fine, crossing_share))) return;
    for (const TreeTriangle& triangle : triangles) {
        const auto corner = [&](int i) { return place.to_world(widen(triangle.corner[i])); };
        scales.total.add(moments_of(triangle_piece(corner(0), corner(1), corner(2))));
    }
}

template <int D>
void weigh_shape(const Shape<D>& shape, const Frame<D>& frame, Scales<D>& scales) {
    if (is_one_piece(shape)) return scales.weigh(only_piece(shape, frame));
    if (shape.kind() == ShapeKind::compound) {
        const Array<Part<D>>& parts = rig_of(shape).parts;
        for (std::uint32_t i = 0; i < parts.size(); ++i)
            if (!parts[i].role.trigger) weigh_shape(parts[i].shape, frame.to_world(frame_of_part(shape, i)), scales);
        return;
    }
    if constexpr (D == 2) {
        if (shape.kind() == ShapeKind::polygon) {
            for (const Hull<2>& part : geometry_of<PolygonGeometry>(shape).parts)
                scales.weigh(hull_piece(part, frame, splat<2>(1), 0));
            return;
        }
        if (shape.kind() == ShapeKind::chain) {
            const Array<Vec2>& points = geometry_of<ChainGeometry>(shape).points;
            for (std::size_t i = 1; i < points.size(); ++i)
                scales.weigh(
                    Convex<2>::segment(frame.to_world(widen(points[i - 1])), frame.to_world(widen(points[i]))));
            return;
        }
    } else if (shape.kind() == ShapeKind::mesh) {
        return weigh_mesh(shape, frame, scales);
    }
    // A grid offers its cells in an order that its size alone decides.
    for_each_piece<D>(shape, frame, bounds_of(shape, frame), [&](const Convex<D>& piece) {
        scales.weigh(piece);
        return true;
    });
}

}  // namespace

template <int D>
MassSpread<D> mass_spread_of(const Shape<D>& shape) {
    if (has_plane(shape)) return {};
    const Bounds<D> bounds = bounds_of(shape, Frame<D>::identity());
    const double unit = largest_component(bounds.half());
    if (unit == 0) return {};
    Scales<D> scales{1 / unit, {}};
    weigh_shape(shape, {-bounds.center(), Basis<D>::identity()}, scales);
    const Moments<D>& total = scales.total;
    if (total.rank == 0 || total.measure <= 0) return {};

    const DVec<D> mean = total.first / total.measure;
    Basis<D> spread;
    for (int i = 0; i < D; ++i) {
        spread.axis[i] = (total.second.axis[i] / total.measure - mean * mean[i]) * (unit * unit);
        spread.axis[i][i] = std::max(spread.axis[i][i], 0.0);
    }
    MassSpread<D> mass{bounds.center() + mean * unit, {}};
    if constexpr (D == 2) {
        mass.inertia = spread.axis[0][0] + spread.axis[1][1];
    } else {
        for (int i = 0; i < 3; ++i) {
            mass.inertia.axis[i] = -spread.axis[i];
            mass.inertia.axis[i][i] = spread.axis[(i + 1) % 3][(i + 1) % 3] + spread.axis[(i + 2) % 3][(i + 2) % 3];
        }
    }
    return mass;
}

template MassSpread<2> mass_spread_of(const Shape<2>&);
template MassSpread<3> mass_spread_of(const Shape<3>&);

}  // namespace graze::detail
