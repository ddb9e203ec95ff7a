// What a single piece or a mesh can say of a ray by itself.
#pragma once

#include "collide/rounding.hpp"
#include "simd/dispatch.hpp"

namespace graze::detail {

enum class RayVerdict : std::uint8_t { miss, hit, may_start_close, unknown };

template <int D>
GRAZE_INLINE RayVerdict judge_hit(const UnitRay<D>& ray, double distance, const DVec<D>& normal, Piece piece,
                                  double rounding, RayHit<D>& hit) {
    GRAZE_ASSERT(distance >= 0 && is_unit_or_zero(normal));
    hit = {piece, narrow(distance), narrow(ray.origin + ray.direction * distance), narrow(normal)};
    if (distance * -dot(normal, ray.direction) <= rounding) return RayVerdict::may_start_close;
    return is_within(distance, ray.limit) ? RayVerdict::hit : RayVerdict::miss;
}

// The public raycast(), once the float mode is set.
template <int D>
Result<RayHit<D>> checked_raycast(const Ray<D>& ray, const Placed<D>& target);

// The second has the bits of `checked_raycast`, for a hollow mesh that is neither turned nor scaled.
GRAZE_DECLARE_KERNELS(RayVerdict cast_at_hollow_mesh(const UnitRay<3>& ray, const ShapeAt<3>& mesh, bool any,
                                                     RayHit<3>& hit);
                      Result<RayHit<3>> raycast_level(const Ray3& ray, const Placed3& level);)

}  // namespace graze::detail
