#include "collide/point.hpp"

#include "base/assert.hpp"
#include "base/min_max.hpp"
#include "collide/contact.hpp"
#include "collide/seams.hpp"
#include "collide/solid_mesh.hpp"
#include "convex/hull.hpp"
#include "shape/tiles.hpp"

namespace graze::detail {

namespace {

// The shape's piece is `a`. The inside of a solid mesh counts.
template <int D>
NearestPair<D> deepest_piece(const ShapeAt<D>& at, const DVec<D>& point, double within) {
    if (!has_solid_mesh(at.shape)) return nearest_piece(at, point, within);
    return nearest_pair<D>(at, {shape_of<D>({.kind = ShapeKind::ball}), {point, Basis<D>::identity()}}, within);
}

// The shortest way out for a point whose own piece's nearest side is hidden by others.
template <int D>
class WayOut {
public:
    WayOut(const ShapeAt<D>& at, const DVec<D>& point, const DVec<D>& first_guess)
        : at_(at), point_(point), width_(seam_width(at, point)), direction_(first_guess) {
        try_ray(first_guess);
        for (const DVec<D>& axis : at.frame.basis.axis) try_ray(axis), try_ray(-axis);
        search_pieces<D>(at.shape, at.frame, {Reach::nearest, {point, point}}, distance_, [&](const Convex<D>& piece) {
            try_piece(piece);
            return distance_;
        });
    }

    double distance() const { return distance_; }
    DVec<D> direction() const { return direction_; }

private:
    void keep_if_nearer(double distance, const DVec<D>& direction) {
        const auto is_first = [&] {
            return std::lexicographical_compare(direction.v, direction.v + D, direction_.v, direction_.v + D);
        };
        if (distance < distance_ || (distance == distance_ && is_first())) distance_ = distance, direction_ = direction;
    }
    void keep_if_nearer(const DVec<D>& exit, const DVec<D>& normal) {
        keep_if_nearer(length(exit - point_), normalize_or(exit - point_, normal));
    }
    void try_ray(const DVec<D>& direction) {
        const double end = end_of_run<D>({point_, direction, distance_}, at_);
        if (end < distance_) keep_if_nearer(end, direction);
    }

    void try_piece(const Convex<D>& piece) {
        if (is_sheet(piece)) return;
        if constexpr (D == 2) {
            if (is_walled_in(piece)) return;
            if (piece.radius == 0 && (piece.core == Core::box || piece.core == Core::hull)) return try_edges(piece);
        }
        Gap<D> gap;
        if (find_gap(piece, Convex<D>::point(point_), distance_, gap) &&
            !is_covered(at_, gap.point_a + gap.normal * width_))
            keep_if_nearer(gap.point_a, gap.normal);
    }

    // Most tiles near a deep point have full ones on all four sides.
    bool is_walled_in(const Convex<2>& piece) const {
        if (at_.shape.kind() != ShapeKind::tiles) return false;
        const auto& tiles = geometry_of<TilesGeometry>(at_.shape);
        const auto element = static_cast<int>(piece.piece.element);
        const int column = element % tiles.grid.columns(), row = element / tiles.grid.columns();
        return tiles.is_full(column, row) && tiles.is_full(column - 1, row) && tiles.is_full(column + 1, row) &&
               tiles.is_full(column, row - 1) && tiles.is_full(column, row + 1);
    }

    void try_edges(const Convex<2>& piece) {
        GRAZE_ASSERT(piece.core == Core::box || piece.core == Core::hull);
        constexpr DVec2 square[] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
        const std::span<const DVec2> corners = piece.hull ? std::span<const DVec2>(piece.hull->vertices) : square;
        const double outward = piece.size[0] * piece.size[1] < 0 ? 1 : -1;
        DVec2 from = piece.frame.to_world(multiply(corners.back(), piece.size));
        for (const DVec2& corner : corners) {
            const DVec2 to = piece.frame.to_world(multiply(corner, piece.size)),
                        along = normalize_or(to - from, {1, 0});
            const DVec2 normal = cross(outward, along);
            const double size = length(to - from), foot = clamp_between(dot(point_ - from, along), 0.0, size);
            if (length(from + along * foot - point_) <= distance_) {
                try_edge(from + along * foot, along, size - foot, normal);
                try_edge(from + along * foot, -along, foot, normal);
            }
            from = to;
        }
    }

    // Runs along just outside an edge, to where no neighbour covers it any more.
    void try_edge(const DVec2& start, const DVec2& along, double size, const DVec2& normal) {
        const double end = end_of_run<2>({start + normal * (2 * width_), along, size}, at_);
        if (end < size - 4 * width_) keep_if_nearer(start + along * end, normal);
    }

    const ShapeAt<D>& at_;
    DVec<D> point_;
    double width_;
    double distance_ = beyond;
    DVec<D> direction_;
};

}  // namespace

template <int D>
bool find_closest_point(const ShapeAt<D>& shape, const DVec<D>& point, double within, ClosestPoint<D>& closest) {
    const double rounding = rounding_of(shape, point);
    NearestPair<D> nearest = deepest_piece(shape, point, max_of(past(within), rounding));
    if (!nearest.found) return false;
    Gap<D>& gap = nearest.gap;
    if (gap.distance <= rounding && has_seams(shape.shape) && !is_sheet(nearest.a) &&
        (gap.distance < -rounding ? is_covered(shape, gap.point_a + gap.normal * seam_width(shape, point))
                                  : is_buried(shape, point))) {
        const WayOut<D> way(shape, point, gap.normal);
        if (way.distance() < beyond) {  // planes can fill all space
            gap = {-way.distance(), way.direction(), point + way.direction() * way.distance()};
            const NearestPair<D> at_surface = nearest_piece(shape, gap.point_a, infinity);
            nearest.a.piece = at_surface.a.piece;
        }
    }
    if (!is_within(gap.distance, within)) return false;
    GRAZE_ASSERT(is_unit_or_zero(gap.normal));
    closest = {nearest.a.piece, narrow(gap.point_a), narrow(gap.normal), narrow(gap.distance)};
    return true;
}

template <int D>
Standing standing_of(const ShapeAt<D>& at, const DVec<D>& point) {
    const double most_rounding = rounding_of(at, point);
    NearestPair<D> nearest(most_rounding);
    if (has_solid_mesh(at.shape)) {
        nearest = deepest_piece(at, point, most_rounding);
    } else {
        const Convex<D> dot = Convex<D>::point(point);
        for_each_piece_at(at, point, most_rounding, [&](const Convex<D>& piece) {
            nearest.measure(piece, dot);
            return true;
        });
    }
    if (!nearest.found) return {RayStart::outside, 0, {}};
    const double tolerance = rounding_along(at, nearest.a, point, nearest.gap.normal);
    if (nearest.gap.distance < -tolerance || is_buried(at, point)) return {RayStart::inside, 0, nearest.a.piece};
    if (nearest.gap.distance > tolerance) return {RayStart::outside, 0, {}};
    return {RayStart::on_surface, tolerance, nearest.a.piece};
}

template <int D>
bool find_holder(const ShapeAt<D>& shape, const DVec<D>& point, Piece& holder) {
    const double rounding = rounding_of(shape, point);
    const NearestPair<D> nearest = deepest_piece(shape, point, rounding);
    if (!nearest.found || (nearest.gap.distance > double_share * rounding && !is_buried(shape, point))) return false;
    holder = nearest.a.piece;
    return true;
}

#define GRAZE_INSTANTIATE(D)                                                                       \
    template bool find_closest_point(const ShapeAt<D>&, const DVec<D>&, double, ClosestPoint<D>&); \
    template Standing standing_of(const ShapeAt<D>&, const DVec<D>&);                              \
    template bool find_holder(const ShapeAt<D>&, const DVec<D>&, Piece&);
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze::detail
