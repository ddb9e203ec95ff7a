// Views of a compound that show only some of its parts. They share its geometry, and so its numbering.
#pragma once

#include "shape/blended_compound.hpp"
#include "shape/pieces.hpp"

namespace graze::detail {

inline constexpr std::size_t most_limbs = 1 << 16;  // the parts that a view can single out

template <int D>
Shape<D> part_view(Shape<D> compound, std::uint32_t part) {
    GRAZE_ASSERT(part < rig_of(compound).parts.size() && part < most_limbs);
    ShapeAccess::data(compound).traits |= trait::one_part;
    ShapeAccess::data(compound).shown = static_cast<std::uint16_t>(part);
    return compound;
}

// Shows the parts whose role `is_wanted`. The shape is invalid if there are none.
template <int D, class Test>
Shape<D> role_view(Shape<D> compound, const Test& is_wanted) {
    const Array<PartRole>& roles = rig_of(compound).roles;
    unsigned shown = 0;
    for (std::size_t i = 0; i < roles.size(); ++i) shown |= unsigned{is_wanted(roles[i])} << i;
    if (shown == 0) return {};
    ShapeAccess::data(compound).traits |= trait::some_roles;
    ShapeAccess::data(compound).shown = static_cast<std::uint16_t>(shown);
    return compound;
}

// Shows a view for each role, with that role. A shape that has none is shown as it is.
template <int D, class Visit>
void for_each_role(const Shape<D>& shape, const Visit& visit) {
    if (!has_roles(shape)) return visit(shape, PartRole{});
    for (const PartRole& role : rig_of(shape).roles)
        visit(role_view(shape, [&](const PartRole& other) { return other == role; }), role);
}

template <int D>
GRAZE_INLINE PartRole role_of(const Shape<D>& shape, std::uint32_t part) {
    return has_roles(shape) ? rig_of(shape).parts[part].role : PartRole{};
}

// The layers that parts have of their own.
template <int D>
Layers part_layers_of(const Shape<D>& shape) {
    Layers layers;
    if (has_roles(shape))
        for (const PartRole& role : rig_of(shape).roles) layers = layers | role.layer.value_or(Layer{max_layers});
    return layers;
}

// Offers at least those parts of a view that meet `box`, each as a shape of its own at its place, in no set order.
template <int D, class Visit>
void for_each_part(const Shape<D>& compound, const Frame<D>& frame, const Bounds<D>& box, const Visit& visit) {
    const CompoundGeometry<D>& rig = rig_of(compound);
    const auto offer = [&](std::uint32_t part) {
        if (!rig.shows(ShapeAccess::data(compound), part)) return true;
        Shape<D> shape = is_one_sided(compound) ? front_view(rig.parts[part].shape) : rig.parts[part].shape;
        std::uint32_t& material = ShapeAccess::data(shape).material;
        if (material == 0) material = ShapeAccess::data(compound).material;
        const Frame<D> place = frame.to_world(frame_of_part(compound, part));
        if (bounds_of(shape, place).overlaps(box)) visit(part, shape, place);
        return true;
    };
    if (geometry_of<GeometryFacts<D>>(compound).is_blended || rig.has_plane) {
        for (std::uint32_t part = 0; part < rig.parts.size(); ++part) offer(part);
        return;
    }
    const Bounds<D> own = bounds_of(compound, frame), near{highest(box.min, own.min), lowest(box.max, own.max)};
    if (!own.overlaps(box)) return;
    const double slack = 0x1p-40 * (largest_component(frame.origin) + rig.outer_radius);
    const DVec<D> half = per_axis<D>([&](int i) { return dot(absolute(frame.basis.axis[i]), near.half()) + slack; });
    rig.tree.overlap(round_outward(Bounds<D>::around(frame.to_local(near.center()), half)), all_layers.bits, offer);
}

}  // namespace graze::detail
