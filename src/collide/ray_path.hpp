// A ray through the pieces of one shape, with the rules for where it starts and for seams.
#pragma once

#include <optional>

#include "collide/point.hpp"
#include "collide/rounding.hpp"

namespace graze::detail {

template <int D>
class RayPath {
public:
    RayPath(const UnitRay<D>& ray, const ShapeAt<D>& target);

    const Standing& start() const { return start_; }
    // Distances along the ray that differ by no more than this are one place.
    double resolution() const { return resolution_; }
    DVec<D> point_at(double distance) const { return ray_.origin + ray_.direction * distance; }

    // Offers the pieces that stop the ray and that it meets from `from` to `limit`, and perhaps others that stop it.
    // `visit` returns the limit from now on.
    void for_each_span(double from, double limit, FunctionRef<double(const Convex<D>&, const RaySpan<D>&)> visit) const;

    // The first hit at `from` or later, in one part or in any.
    bool find_first(double from, std::optional<std::uint32_t> part, RayHit<D>& hit) const;

    // The first place after `from` where the ray crosses this part's surface, or infinity. It heeds no limit.
    double next_crossing(double from, std::uint32_t part) const;

    // The hit at distance 0, if the ray starts in this solid mesh or goes into it from its surface.
    bool starts_in_mesh(const ShapeAt<D>& mesh, Piece owner, RayHit<D>& hit) const;

    RayHit<D> inside_hit(Piece piece) const { return {piece, 0, narrow(ray_.origin), narrow(-ray_.direction), true}; }

private:
    bool is_stopped_by_sheet(const Convex<D>& piece, RaySpan<D>& span) const;
    bool is_stopped_by_solid(const Convex<D>& piece, RaySpan<D>& span) const;
    bool is_in_a_seam(const RaySpan<D>& span) const;

    const UnitRay<D>& ray_;
    const ShapeAt<D>& target_;
    Standing start_;
    double noise_, resolution_;
};

}  // namespace graze::detail
