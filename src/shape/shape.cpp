#include "base/float_mode.hpp"
#include "shape/pieces.hpp"
#include "shape/refusal.hpp"

namespace graze {

using namespace detail;

void detail::retain(const Geometry* geometry) {
    geometry->add_user();
}

void detail::release(const Geometry* geometry) {
    geometry->drop_user();
}

template <int D>
Aabb<D> Shape<D>::bounds(const Pose<D>& pose) const {
    const StandardFloatMode mode;
    if (!*this || fault_of_pose<D>(pose.position, pose.rotation)) return {};
    const Bounds<D> exact = bounds_of(*this, frame_of<D>(pose.position, pose.rotation));
    Aabb<D> box{narrow(exact.min), narrow(exact.max)};
    for (int i = 0; i < D; ++i) {
        if (widen(box.min[i]) > exact.min[i]) box.min[i] = std::nextafter(box.min[i], -unlimited);
        if (widen(box.max[i]) < exact.max[i]) box.max[i] = std::nextafter(box.max[i], unlimited);
    }
    return box;
}

template <int D>
Shape<D> Shape<D>::with_material(std::uint32_t material) const {
    Shape copy = *this;
    copy.data_.material = material;
    return copy;
}

template <int D>
Shape<D> Shape<D>::one_sided() const {
    if (!*this || has_sides(*this)) return front_view(*this);
    return Refusal("one_sided: only a hollow mesh, a heightfield or a chain has a back");
}

#define GRAZE_INSTANTIATE(D)                                        \
    template Aabb<D> Shape<D>::bounds(const Pose<D>&) const;        \
    template Shape<D> Shape<D>::with_material(std::uint32_t) const; \
    template Shape<D> Shape<D>::one_sided() const;
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze
