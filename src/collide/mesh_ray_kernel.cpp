#include "collide/quick_ray.hpp"
#include "shape/mesh.hpp"
#include "tree/triangle_ray.hpp"

GRAZE_KERNEL_BEGIN
namespace {

GRAZE_INLINE RayVerdict judge_triangle(const UnitRay<3>& ray, const ShapeAt<3>& target, const Placement& place,
                                       const TriangleHit& found, RayHit<3>& hit) {
    const auto& [corners, index] = found.triangle;
    const DVec3 across =
        place.normal_to_world(cross(widen(corners[1]) - widen(corners[0]), widen(corners[2]) - widen(corners[0])));
    const double rate = dot(across, ray.direction), squared = length_squared(across);
    if (is_one_sided(target.shape) && rate >= 0) [[unlikely]]
        return RayVerdict::unknown;
    const DVec3 normal =
        squared > 1e-290 ? split3(join3(across) / splat3(-std::copysign(std::sqrt(squared), rate))) : -ray.direction;
    const std::uint32_t material = material_at(geometry_of<MeshGeometry>(target.shape).materials, index);
    return judge_hit(ray, found.t, normal,
                     {0, index, material != 0 ? material : ShapeAccess::data(target.shape).material},
                     rounding_of(target, ray.origin), hit);
}

}  // namespace

GRAZE_FLATTEN RayVerdict cast_at_hollow_mesh(const UnitRay<3>& ray, const ShapeAt<3>& mesh, bool any, RayHit<3>& hit) {
    const TriangleTreeView tree = geometry_of<MeshGeometry>(mesh.shape).tree.view();
    const Placement place(mesh.frame, ShapeAccess::data(mesh.shape).size);
    const DVec3 origin = place.point_to_local(ray.origin), direction = place.vector_to_local(ray.direction);
    TriangleHit found;
    if (!find_triangle_hit(tree, origin, direction, rough_ray(origin, direction, tree.bounds), past(ray.limit), any,
                           found))
        return RayVerdict::miss;
    return judge_triangle(ray, mesh, place, found, hit);
}

// The commonest ray of all, as one function in which the pose costs nothing, and the walk starts from the game's floats
// while the direction is still being normalised. What is unusual or faulty goes the general way.
GRAZE_FLATTEN Result<RayHit<3>> raycast_level(const Ray3& ray, const Placed3& level) {
    static constexpr float unscaled[] = {1, 1, 1};
    const TriangleTreeView tree = geometry_of<MeshGeometry>(level.shape).tree.view();
    const Vec3& way = ray.direction;
    const float pace = std::sqrt(way.x * way.x + way.y * way.y + way.z * way.z);
    if (RoughRay rough;
        take_as_it_is(ray.origin - level.position, way, pace, tree.bounds, rough) && ray.max_distance >= 0) [[likely]] {
        const UnitRay<3> unit = unit_ray(ray);
        const ShapeAt<3> target{level.shape, {widen(level.position), Basis<3>::identity()}};
        TriangleHit found;
        if (!find_triangle_hit(tree, unit.origin - target.frame.origin, unit.direction, rough, past(unit.limit), false,
                               found))
            return {};
        RayHit<3> hit;
        const RayVerdict verdict = judge_triangle(unit, target, Placement(target.frame, unscaled), found, hit);
        if (verdict <= RayVerdict::hit) [[likely]]
            return verdict == RayVerdict::hit ? Result<RayHit<3>>(hit) : Result<RayHit<3>>();
    }
    return checked_raycast(ray, level);
}

GRAZE_KERNEL_END
