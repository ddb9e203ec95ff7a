// Each pair of an end or the shaft with a corner or an edge meets at a root of its own. A lane takes one corner and the
// edge from it, and keeps the earliest root at which the nearest points lie within their segments.
#include "convex/rim_kernel.hpp"

#include "simd/double3.hpp"

GRAZE_KERNEL_BEGIN
namespace {

struct Vectors {
    Double3 x, y, z;
};

GRAZE_INLINE Vectors in_every_lane(const DVec3& v) {
    return {splat3(v[0]), splat3(v[1]), splat3(v[2])};
}
GRAZE_INLINE Vectors minus(const Vectors& a, const Vectors& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
GRAZE_INLINE Double3 dots(const Vectors& a, const Vectors& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
GRAZE_INLINE Vectors crosses(const Vectors& a, const Vectors& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// `time` where `part` is between 0 and `whole`, and never elsewhere.
GRAZE_INLINE Double3 if_within(const Double3& part, const Double3& whole, const Double3& time) {
    return if_above(min3(part, whole - part), splat3(0), time, splat3(infinity));
}

// When `offset - time * closing` first has this squared length, if that is after time 0.
GRAZE_INLINE Double3 time_to_reach(const Vectors& offset, const Vectors& closing, const Double3& squared) {
    const Double3 ahead = dots(offset, closing), excess = dots(offset, offset) - squared;
    const Double3 discriminant = ahead * ahead - dots(closing, closing) * excess;
    const Double3 time = excess / (ahead + sqrt3(max3(discriminant, splat3(0))));
    return if_above(min3(min3(ahead, excess), discriminant), splat3(0), time, splat3(infinity));
}

// For a point that is `offset` from the start of a segment.
GRAZE_INLINE Double3 time_to_side(const Vectors& offset, const Vectors& closing, const Vectors& along, double squared) {
    const Double3 whole = dots(along, along);
    const Double3 time = time_to_reach(crosses(offset, along), crosses(closing, along), whole * squared);
    return if_within(dots(offset, along) - min3(time, splat3(1e100)) * dots(closing, along), whole, time);
}

}  // namespace

GRAZE_FLATTEN RimTime time_to_rim(const DVec3 (&corners)[3], const DVec3& along, const DVec3& translation,
                                  double radius) {
    const auto row = [&](int axis) { return join3(corners[0][axis], corners[1][axis], corners[2][axis]); };
    const Vectors start{row(0), row(1), row(2)}, move = in_every_lane(translation), shaft = in_every_lane(along);
    const Vectors back = minus(start, {after(start.x), after(start.y), after(start.z)});  // against the edge
    const double squared = radius * radius;
    const auto time_of_end = [&](const Vectors& offset) {
        return min3(time_to_reach(offset, move, splat3(squared)), time_to_side(offset, move, back, squared));
    };
    Double3 time = time_of_end(start);
    if (!is_zero(along)) {
        const Vectors normal = crosses(shaft, back);
        const Double3 whole = dots(normal, normal), height = dots(start, normal);
        const Double3 crossing = (height - copysign3(sqrt3(whole) * radius, height)) / dots(move, normal);
        const auto share = [&](const Vectors& other) {
            const Vectors lever = crosses(other, normal);
            return dots(start, lever) - min3(splat3(1e100), crossing) * dots(move, lever);
        };
        const Double3 later = if_above(crossing, splat3(0), crossing, splat3(infinity));
        time = min3(min3(time, time_of_end(minus(start, shaft))),
                    min3(time_to_side(start, move, shaft, squared),
                         if_within(share(back), whole, if_within(-share(shaft), whole, later))));
    }
    const Double3 least = min3(min3(time, after(time)), before(time));
    const int edge = std::countr_one(lanes_above(time, least) & 3);
    return {split3(least)[0], edge};
}

GRAZE_KERNEL_END
