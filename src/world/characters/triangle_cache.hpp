// The triangles around a character of the mesh or heightfield that it walks on, kept so that most moves search no tree.
#pragma once

#include <array>

#include "base/buffer.hpp"
#include "character/types.hpp"
#include "world/store/body.hpp"

namespace graze::detail {

// It knows the shape and the pose that it was cut from, so no edit or restore has to tell it anything.
class alignas(64) TriangleCache {
public:
    // Appends at least the collider's triangles that meet `box`, each as a copy of `like`. If `box` is not within the
    // cached region, a new one is cut around it, further out along `lead`. False, with nothing appended, if the
    // collider is not made of triangles or has too many there.
    bool gather(const Collider<3>& collider, const Bounds<3>& box, const DVec3& lead, const Obstacle<3>& like,
                Array<Obstacle<3>>& out);

    // Asks for the part that most moves read. The caches of a crowd do not fit in the nearer caches of the processor.
    GRAZE_INLINE void prefetch() const {
        detail::prefetch_bytes(this, offsetof(TriangleCache, boxes_) + usual_count * sizeof(Aabb3));
        detail::prefetch_bytes(&cuttings_, usual_count * sizeof(Cutting));
    }

private:
    static constexpr std::uint32_t capacity = 32, usual_count = 14;

    struct Cutting {
        Basis<3> corners;
        Piece piece;
        std::uint32_t serial;
    };

    void cut(const Collider<3>& collider, const Bounds<3>& region);

    std::uint64_t shape_hash_ = 0;
    Vec3 position_;
    Quat rotation_;
    std::uint32_t count_ = 0;  // above the capacity if they did not fit
    Bounds<3> region_ = Bounds<3>::empty();
    std::array<Aabb3, capacity> boxes_;
    std::array<Cutting, capacity> cuttings_;
};

}  // namespace graze::detail
