// Nearly every ray starts well clear of the surface that it hits. A single piece or a mesh then answers by itself.
#include "base/assert.hpp"
#include "base/float_mode.hpp"
#include "collide/placed.hpp"
#include "collide/ray_path.hpp"
#include "collide/solid_mesh.hpp"
#include "shape/mesh.hpp"

namespace graze::detail {

namespace {

enum class Verdict : std::uint8_t { miss, hit, may_start_close, unknown };

template <int D>
GRAZE_INLINE Verdict answer(const UnitRay<D>& ray, double distance, const DVec<D>& normal, Piece piece, double rounding,
                            RayHit<D>& hit) {
    GRAZE_ASSERT(distance >= 0 && is_unit_or_zero(normal));
    hit = {piece, narrow(distance), narrow(ray.origin + ray.direction * distance), narrow(normal)};
    if (distance * -dot(normal, ray.direction) <= rounding) return Verdict::may_start_close;
    return is_within(distance, ray.limit) ? Verdict::hit : Verdict::miss;
}

template <int D>
GRAZE_INLINE Verdict cast_at_piece(const UnitRay<D>& ray, const ShapeAt<D>& target, RayHit<D>& hit) {
    const Convex<D> piece = only_piece(target.shape, target.frame);
    const double rounding = rounding_of(target, ray.origin);
    RaySpan<D> span;
    if (!find_ray_span(ray.origin, ray.direction, piece, double_share * rounding, span)) return Verdict::miss;
    return answer(ray, span.entry, span.normal, piece.piece, rounding, hit);
}

GRAZE_INLINE Verdict cast_at_mesh(const UnitRay<3>& ray, const ShapeAt<3>& target, bool any, RayHit<3>& hit) {
    const ShapeData& data = ShapeAccess::data(target.shape);
    const auto& mesh = geometry_of<MeshGeometry>(target.shape);
    const Placement place(target.frame, data.size);
    TriangleHit found;
    if (!mesh.tree.raycast(place.point_to_local(ray.origin), place.vector_to_local(ray.direction), 0, past(ray.limit),
                           any, found))
        return Verdict::miss;

    const auto& [corners, index] = found.triangle;
    const DVec3 across = cross(widen(corners[1]) - widen(corners[0]), widen(corners[2]) - widen(corners[0]));
    const DVec3 facet = normalize_or(place.normal_to_world(across), ray.direction);
    if (is_one_sided(target.shape) && dot(place.normal_to_world(across), ray.direction) >= 0) [[unlikely]]
        return Verdict::unknown;
    const std::uint32_t material = material_at(mesh.materials, index);
    return answer(ray, found.t, facet * -std::copysign(1.0, dot(facet, ray.direction)),
                  {0, index, material != 0 ? material : data.material}, rounding_of(target, ray.origin), hit);
}

template <int D>
bool follow_path(const UnitRay<D>& ray, const ShapeAt<D>& target, Verdict verdict, RayHit<D>& hit) {
    const RayPath<D> path(ray, target);
    if (path.start().place == RayStart::outside && verdict == Verdict::may_start_close && hit.distance > 0)
        return widen(hit.distance) <= ray.limit;
    if (path.start().place == RayStart::inside) {
        hit = path.inside_hit(path.start().piece);
        return true;
    }
    bool found = false;
    for_each_solid_mesh(target, [&](const SolidMesh<D>& solid) {
        RayHit<D> at_start;
        if (!found && path.starts_in_mesh(solid.at, solid.owner, at_start)) found = true, hit = at_start;
    });
    return found || path.find_first(0, {}, hit);
}

template <int D>
GRAZE_INLINE bool cast_ray(const UnitRay<D>& ray, const ShapeAt<D>& target, bool any, RayHit<D>& hit) {
    GRAZE_ASSERT(target.shape && has_unit_length(ray.direction));
    Verdict verdict = Verdict::unknown;
    if (is_one_piece(target.shape)) {
        verdict = cast_at_piece(ray, target, hit);
    } else if constexpr (D == 3) {
        if (target.shape.kind() == ShapeKind::mesh && !has_solid_mesh(target.shape))
            verdict = cast_at_mesh(ray, target, any, hit);
    }
    return verdict > Verdict::hit ? follow_path(ray, target, verdict, hit) : verdict == Verdict::hit;
}

template <int D>
Result<RayHit<D>> checked_raycast(const Ray<D>& ray, const Placed<D>& target) {
    if (const char* fault = fault_of(ray)) return Error{fault};
    if (const char* fault = fault_of(target)) return Error{fault};
    RayHit<D> hit;
    if (!find_ray_hit(unit_ray(ray), at(target), hit)) return {};
    return hit;
}

// The commonest ray of all, as one function in which the pose costs nothing. What is unusual goes the general way.
GRAZE_INLINE Result<RayHit<3>> raycast_level(const Ray3& ray, const Placed3& level) {
    const DVec3 direction = widen(ray.direction), position = widen(level.position);
    const double squared = length_squared(direction);
    const double all = squared + dot(widen(ray.origin) + position, splat<3>(1));
    if (squared + all * 0 > 0 && ray.max_distance >= 0) [[likely]] {
        RayHit<3> hit;
        const Verdict verdict =
            cast_at_mesh(unit_ray(ray), {level.shape, {position, Basis<3>::identity()}}, false, hit);
        if (verdict <= Verdict::hit) [[likely]]
            return verdict == Verdict::hit ? Result<RayHit<3>>(hit) : Result<RayHit<3>>();
    }
    return checked_raycast(ray, level);
}

}  // namespace

template <int D>
bool find_ray_hit(const UnitRay<D>& ray, const ShapeAt<D>& target, RayHit<D>& hit) {
    return cast_ray(ray, target, false, hit);
}

template <int D>
bool ray_hits(const UnitRay<D>& ray, const ShapeAt<D>& target) {
    RayHit<D> hit;
    return cast_ray(ray, target, true, hit);
}

template bool find_ray_hit(const UnitRay<2>&, const ShapeAt<2>&, RayHit<2>&);
template bool find_ray_hit(const UnitRay<3>&, const ShapeAt<3>&, RayHit<3>&);
template bool ray_hits(const UnitRay<2>&, const ShapeAt<2>&);
template bool ray_hits(const UnitRay<3>&, const ShapeAt<3>&);

}  // namespace graze::detail

namespace graze {

Result<RayHit<2>> raycast(const Ray2& ray, const Placed2& target) {
    const detail::StandardFloatMode mode;
    return detail::checked_raycast(ray, target);
}
Result<RayHit<3>> raycast(const Ray3& ray, const Placed3& target) {
    const detail::StandardFloatMode mode;
    if (target.shape.kind() != ShapeKind::mesh || detail::has_solid_mesh(target.shape) ||
        !detail::is_unturned(target.rotation))
        return detail::checked_raycast(ray, target);
    return detail::raycast_level(ray, target);
}

}  // namespace graze
