// The map between a mesh's own coordinates and the world's. Levels are seldom turned or scaled, and then it is a shift.
#pragma once

#include "math/frame.hpp"

namespace graze::detail {

class Placement {
public:
    // Both must outlive this.
    GRAZE_INLINE Placement(const Frame<3>& frame, const float (&scale)[3])
        : frame_(frame), scale_(scale), is_shift_(is_unscaled() && is_unturned(frame.basis)) {}

    GRAZE_INLINE bool is_shift() const { return is_shift_; }
    GRAZE_INLINE const DVec3& origin() const { return frame_.origin; }

    GRAZE_INLINE DVec3 point_to_world(const Vec3& point) const {
        if (is_shift_) return frame_.origin + widen(point);
        return frame_.to_world(multiply(widen(point), scale()));
    }
    // Of any length.
    GRAZE_INLINE DVec3 normal_to_world(const DVec3& normal) const {
        return is_shift_ ? normal : frame_.basis.to_world(unscaled(normal));
    }
    GRAZE_INLINE DVec3 point_to_local(const DVec3& point) const { return vector_to_local(point - frame_.origin); }
    GRAZE_INLINE DVec3 vector_to_local(const DVec3& vector) const {
        return is_shift_ ? vector : unscaled(frame_.basis.to_local(vector));
    }
    // The longest that a length becomes.
    GRAZE_INLINE double length_to_local(double length) const {
        return is_shift_ ? length : largest_component(unscaled(splat<3>(length)));
    }

private:
    // Sums, as compilers take a run of tests for equality to fail, and make what follows small and slow.
    GRAZE_INLINE bool is_unscaled() const {
        return std::abs(scale_[0] - 1) + std::abs(scale_[1] - 1) + std::abs(scale_[2] - 1) <= 0;
    }
    GRAZE_INLINE static bool is_unturned(const Basis<3>& basis) {
        const auto& [x, y, z] = basis.axis;
        return std::abs(x[0] + y[1] + z[2] - 3) + std::abs(x[1]) + std::abs(y[2]) + std::abs(z[0]) <= 0;
    }
    GRAZE_INLINE DVec3 scale() const { return {widen(scale_[0]), widen(scale_[1]), widen(scale_[2])}; }
    GRAZE_INLINE DVec3 unscaled(const DVec3& v) const {
        return is_unscaled() ? v : per_axis<3>([&](int i) { return v[i] / widen(scale_[i]); });
    }

    const Frame<3>& frame_;
    const float (&scale_)[3];
    bool is_shift_;
};

}  // namespace graze::detail
