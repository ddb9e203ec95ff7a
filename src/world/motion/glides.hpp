// The steps of convex kinematic bodies. Nothing can change such a path, so it needs only its end: a tenth of the memory
// of a track, which the body gets as well only if it could push something.
#pragma once

#include "base/buffer.hpp"
#include "world/store/body.hpp"

namespace graze::detail {

template <int D>
struct Glide {
    Pose<D> end;
    Turn<D> turn{};
    std::uint32_t round = 0;  // in which it was planned
};

template <int D>
GRAZE_INLINE bool can_glide(const Collider<D>& collider) {
    return collider.shape.kind() < ShapeKind::plane;
}

// How far a turn of one radian moves the surface of a ball, a box or a capsule. It errs by rounding either way.
template <int D>
GRAZE_INLINE float arm_of_core(const Collider<D>& collider) {
    const float(&size)[3] = ShapeAccess::data(collider.shape).size;
    return std::sqrt(size[0] * size[0] + size[1] * size[1] + (D == 3 ? size[2] * size[2] : 0) + 1e-36f);
}

template <int D>
class Glides {
public:
    bool any() const { return any_; }
    GRAZE_INLINE const Glide<D>* find(std::uint32_t body) const {
        return any_ && all_[body].round == round_ ? &all_[body] : nullptr;
    }
    GRAZE_INLINE void prefetch(std::uint32_t body) const { prefetch_record(all_[body]); }

    // Call it before any is set.
    void open(std::size_t slots) {
        at_least(all_, slots);
        any_ = true;
    }
    // Many threads may set those of different bodies at once.
    GRAZE_INLINE void set(std::uint32_t body, const Pose<D>& end, const Turn<D>& turn) {
        all_[body] = {end, turn, round_};
    }
    void clear() {
        if (std::exchange(any_, false) && ++round_ == 0) all_.clear(), round_ = 1;
    }

private:
    Array<Glide<D>> all_;  // by body
    std::uint32_t round_ = 1;
    bool any_ = false;
};

}  // namespace graze::detail
