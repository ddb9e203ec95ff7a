#include "convex/apart_kernel.hpp"

#include "simd/vec3x8.hpp"

GRAZE_KERNEL_BEGIN
namespace {

GRAZE_INLINE Vec3x8 load_vectors(const float (*rows)[8]) {
    return {load8(rows[0]), load8(rows[1]), load8(rows[2])};
}

GRAZE_INLINE Vec3x8 clamped(const Vec3x8& point, const Vec3x8& half) {
    return {max8(min8(point.x, half.x), -half.x), max8(min8(point.y, half.y), -half.y),
            max8(min8(point.z, half.z), -half.z)};
}

GRAZE_INLINE Float8 extent(const Vec3x8& half, const Vec3x8& direction) {
    return dot(half, {abs8(direction.x), abs8(direction.y), abs8(direction.z)});
}

// `twice_inverse` is two over the quaternion's squared length.
GRAZE_INLINE Vec3x8 turned_by(const Vec3x8& axis, Float8 w, Float8 twice_inverse, const Vec3x8& v) {
    const Vec3x8 across = cross(axis, v);
    return v + (across * w + cross(axis, across)) * twice_inverse;
}

}  // namespace

// Going to and fro between the two cores gives a direction close to the shortest link. Any direction bounds the
// distance, so only the last few sums have to be right.
unsigned find_apart(const RoundedBoxes8& a, const RoundedBoxes8& b, const float (&sway)[3][8], float leeway) {
    const Vec3x8 axis_a = load_vectors(a.rotation), axis_b = load_vectors(b.rotation);
    const Float8 w_a = load8(a.rotation[3]), w_b = load8(b.rotation[3]), two = splat8(2);
    const Float8 squared_a = dot(axis_a, axis_a) + w_a * w_a, squared_b = dot(axis_b, axis_b) + w_b * w_b;
    const Vec3x8 half_a = load_vectors(a.half), half_b = load_vectors(b.half), origin = load_vectors(a.position);

    // Everything in the frame of a.
    const Vec3x8 center = turned_by(axis_a, -w_a, two / squared_a, load_vectors(b.position) - origin);
    const Vec3x8 axis = axis_b * w_a - axis_a * w_b - cross(axis_a, axis_b);
    const Float8 w = w_a * w_b + dot(axis_a, axis_b), twice_inverse = two / (squared_a * squared_b);
    Vec3x8 on_b = center;
    for (int round = 0; round < 2; ++round) {
        const Vec3x8 local = turned_by(axis, -w, twice_inverse, clamped(on_b, half_a) - center);
        on_b = center + turned_by(axis, w, twice_inverse, clamped(local, half_b));
    }
    const Vec3x8 link = on_b - clamped(on_b, half_a);

    const Vec3x8 swayed = turned_by(axis_a, -w_a, two / squared_a, load_vectors(sway));
    const Float8 room = dot(link, center) - abs8(dot(link, swayed)) - extent(half_a, link) -
                        extent(half_b, turned_by(axis, -w, twice_inverse, link));
    const Float8 radii = load8(a.radius) + load8(b.radius), length = sqrt8(dot(link, link));
    const Float8 size = largest8(center) + largest8(swayed) + largest8(half_a) + largest8(half_b) + radii;
    const Float8 needed = radii + splat8(leeway) + size * splat8(1e-4f) + largest8(origin) * splat8(5e-7f);
    const Mask8 is_ordinary = (min8(squared_a, squared_b) > splat8(1e-6f)) &
                              (max8(squared_a, squared_b) < splat8(1e6f)) & (length > splat8(1e-10f)) &
                              (size < splat8(1e12f));
    return bits(is_ordinary & (room > needed * length));
}

GRAZE_KERNEL_END
