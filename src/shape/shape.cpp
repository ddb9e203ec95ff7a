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
Shape<D> Shape<D>::scaled(Vec<D> scale) const {
    const StandardFloatMode mode;
    if (!*this) return *this;
    if (kind() != ShapeKind::convex && kind() != ShapeKind::mesh)
        return Refusal("scaled: only a convex hull or a mesh can be scaled");
    Shape copy = *this;
    for (int i = 0; i < D; ++i) {
        constexpr const char* axes[] = {"x", "y", "z"};
        const float factor = copy.data_.size[i] *= scale[i];
        if (!is_finite(factor)) return Refusal("scaled: the factor along ", axes[i], " is not finite");
        if (factor == 0) return Refusal("scaled: the factor along ", axes[i], " is zero");
    }
    return copy;
}

#define GRAZE_INSTANTIATE(D)                                        \
    template Aabb<D> Shape<D>::bounds(const Pose<D>&) const;        \
    template Shape<D> Shape<D>::with_material(std::uint32_t) const; \
    template Shape<D> Shape<D>::scaled(Vec<D>) const;
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze
