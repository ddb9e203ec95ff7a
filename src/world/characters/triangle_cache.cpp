#include "world/characters/triangle_cache.hpp"

#include <bit>

#include "base/bits_as.hpp"
#include "base/min_max.hpp"
#include "shape/pieces.hpp"

namespace graze::detail {

void TriangleCache::cut(const Collider<3>& collider, const Bounds<3>& region) {
    position_ = collider.position;
    rotation_ = collider.rotation;
    region_ = region;
    count_ = 0;
    for_each_piece<3>(collider.shape, collider.frame(), region, [&](const Convex<3>& triangle) {
        if (count_++ == capacity) return false;
        const DVec3 &a = triangle.corner(0), &b = triangle.corner(1), &c = triangle.corner(2);
        boxes_[count_ - 1] = round_outward<3>({lowest(lowest(a, b), c), highest(highest(a, b), c)});
        cuttings_[count_ - 1] = {triangle.frame.basis, triangle.piece, triangle.serial};
        return true;
    });
}

bool TriangleCache::gather(const Collider<3>& collider, const Bounds<3>& box, const DVec3& lead,
                           const Obstacle<3>& like, Array<Obstacle<3>>& out) {
    if (collider.shape.kind() != ShapeKind::mesh && collider.shape.kind() != ShapeKind::heightfield) return false;
    const std::uint64_t hash = hash_of(collider.shape);
    using Bits = std::array<std::uint32_t, 4>;
    if (hash != shape_hash_ || collider.position != position_ ||
        bits_as<Bits>(collider.rotation) != bits_as<Bits>(rotation_) || !region_.contains(box)) {
        shape_hash_ = hash;
        const double size = smallest_component(box.half());
        cut(collider, box.grown(size / 2).swept(lead * min_of(1.0, 2 * size / (length(lead) + 1e-300))));
    }
    if (count_ > capacity) return false;

    const Aabb3 rounded = round_outward(box);
    std::uint32_t met = 0;
    for (std::uint32_t i = 0; i < count_; ++i) met |= std::uint32_t{overlaps(boxes_[i], rounded)} << i;
    for (; met != 0; met &= met - 1) {
        const Cutting& cutting = cuttings_[static_cast<std::size_t>(std::countr_zero(met))];
        Convex<3>& triangle = out.emplace_back(like).convex;
        triangle.frame.basis = cutting.corners;
        triangle.piece = cutting.piece;
        triangle.serial = cutting.serial;
    }
    return true;
}

}  // namespace graze::detail
