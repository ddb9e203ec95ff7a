// Nearly every ray starts well clear of the surface that it hits. A single piece or a mesh then answers by itself.
#include <cstring>

#include "base/assert.hpp"
#include "base/float_mode.hpp"
#include "collide/placed.hpp"
#include "collide/quick_ray.hpp"
#include "collide/ray_path.hpp"
#include "collide/solid_mesh.hpp"
#include "shape/compound.hpp"

namespace graze::detail {

namespace {

template <int D>
GRAZE_INLINE RayVerdict cast_at_piece(const UnitRay<D>& ray, const ShapeAt<D>& target, RayHit<D>& hit) {
    const Convex<D> piece = only_piece(target.shape, target.frame);
    const double rounding = rounding_of(target, ray.origin);
    RaySpan<D> span;
    if (!find_ray_span(ray.origin, ray.direction, piece, double_share * rounding, span)) return RayVerdict::miss;
    return judge_hit(ray, span.entry, span.normal, piece.piece, rounding, hit);
}

RayVerdict cast_at_mesh(const UnitRay<3>& ray, const ShapeAt<3>& target, bool any, RayHit<3>& hit) {
    return GRAZE_DISPATCH(cast_at_hollow_mesh(ray, target, any, hit));
}

// By their bits, which takes a few comparisons of integers.
GRAZE_INLINE bool is_plain_level(const Placed3& target) {
    constexpr float unscaled[] = {1, 1, 1};
    constexpr Quat unturned{};
    // NOLINTBEGIN(bugprone-suspicious-memory-comparison): other zeros only go the general way
    return target.shape.kind() == ShapeKind::mesh && !has_solid_mesh(target.shape) &&
           std::memcmp(ShapeAccess::data(target.shape).size, unscaled, sizeof unscaled) == 0 &&
           std::memcmp(&target.rotation, &unturned, sizeof unturned) == 0;
    // NOLINTEND(bugprone-suspicious-memory-comparison)
}

GRAZE_INLINE bool is_level_of_meshes(const Shape3& shape) {
    if (shape.kind() != ShapeKind::compound || is_one_sided(shape)) return false;
    const auto& facts = geometry_of<GeometryFacts<3>>(shape);
    return !facts.is_blended && !facts.has_plane && !facts.has_solid_mesh &&
           geometry_of<CompoundGeometry<3>>(shape).has_mesh;
}

// A level that is a compound of meshes answers as they do, unless the ray comes near another kind of part, or meets
// two meshes at once.
RayVerdict cast_at_parts(const UnitRay<3>& ray, const ShapeAt<3>& target, RayHit<3>& hit) {
    const auto& compound = geometry_of<CompoundGeometry<3>>(target.shape);
    const ShapeData& view = ShapeAccess::data(target.shape);
    const double rounding = rounding_of(target, ray.origin);
    double nearest = infinity, second = infinity, limit = past(ray.limit);
    bool is_unsure = false;
    const BoxCast<3> path{target.frame.to_local(ray.origin), target.frame.basis.to_local(ray.direction),
                          splat<3>(2 * rounding), limit};
    compound.tree.cast(path, ~std::uint64_t{0}, [&](std::uint32_t index) {
        if (!compound.shows(view, index)) return limit;
        const Part<3>& part = compound.parts[index];
        const Frame<3> frame = target.frame.to_world(part.frame);
        if (is_one_piece(part.shape)) {
            RaySpan<3> span;
            if (find_ray_span(ray.origin, ray.direction, only_piece(part.shape, frame), 2 * rounding, span))
                second = min_of(second, span.entry);
            return limit = min_of(limit, second + 4 * rounding);
        }
        RayHit<3> found;
        const RayVerdict verdict =
            part.shape.kind() != ShapeKind::mesh
                ? RayVerdict::unknown
                : cast_at_mesh({ray.origin, ray.direction, limit}, {part.shape, frame}, false, found);
        if (verdict == RayVerdict::miss) return limit;
        is_unsure = verdict != RayVerdict::hit ||
                    widen(found.distance) * -dot(widen(found.normal), ray.direction) <= 2 * rounding;
        if (is_unsure) return stop_search;
        second = min_of(second, max_of(nearest, widen(found.distance)));
        if (widen(found.distance) < nearest) nearest = widen(found.distance), hit = found, hit.part = index;
        return limit = min_of(limit, past(nearest) + 4 * rounding);
    });
    if (is_unsure || (second <= limit && second <= past(nearest) + 4 * rounding)) return RayVerdict::unknown;
    if (nearest > ray.limit) return RayVerdict::miss;
    if (hit.material == 0) hit.material = view.material;
    return RayVerdict::hit;
}

template <int D>
bool follow_path(const UnitRay<D>& ray, const ShapeAt<D>& target, RayVerdict verdict, RayHit<D>& hit) {
    const RayPath<D> path(ray, target);
    if (path.start().place == RayStart::outside && verdict == RayVerdict::may_start_close && hit.distance > 0)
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
    RayVerdict verdict = RayVerdict::unknown;
    if (is_one_piece(target.shape)) {
        verdict = cast_at_piece(ray, target, hit);
    } else if constexpr (D == 3) {
        if (target.shape.kind() == ShapeKind::mesh && !has_solid_mesh(target.shape))
            verdict = cast_at_mesh(ray, target, any, hit);
        else if (is_level_of_meshes(target.shape))
            verdict = cast_at_parts(ray, target, hit);
    }
    return verdict > RayVerdict::hit ? follow_path(ray, target, verdict, hit) : verdict == RayVerdict::hit;
}

}  // namespace

template <int D>
Result<RayHit<D>> checked_raycast(const Ray<D>& ray, const Placed<D>& target) {
    if (const char* fault = fault_of(ray)) return Error{fault};
    if (const char* fault = fault_of(target)) return Error{fault};
    RayHit<D> hit;
    if (!find_ray_hit(unit_ray(ray), at(target), hit)) return {};
    return hit;
}

template Result<RayHit<3>> checked_raycast(const Ray3&, const Placed3&);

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
    if (!detail::is_plain_level(target)) return detail::checked_raycast(ray, target);
    return GRAZE_DISPATCH(raycast_level(ray, target));
}

}  // namespace graze
