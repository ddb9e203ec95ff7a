#include "world/motion/limbs.hpp"

#include "math/blend.hpp"

namespace graze::detail {

namespace {

// `body` is the course of the compound that holds the part.
template <int D>
Limb<D> limb_of(const Course<D>& body, const Part<D>& part, const Pose<D>& target) {
    const Frame<D> own = frame_of<D>(target.position, target.rotation), start = body.frame_at(0).to_world(part.frame);
    const auto way_on = [&](const Leg<D>& leg) {
        // Far out, the body's end is rounded to floats by this much.
        const Bounds<D> way = Course<D>{part.shape, start.basis, start.origin - leg.start, leg, {}, {}}.bounds_from(0);
        return way.grown(0x1p-22 * (largest_component(way.min) + largest_component(way.max)));
    };
    if (own.origin == part.frame.origin && std::equal(own.basis.axis, own.basis.axis + D, part.frame.basis.axis))
        return {{}, body.first, body.basis, {}, way_on(body.first)};

    const Frame<D> end = body.end_frame().to_world(own);
    const Leg<D> leg{
        0, start.origin, end.origin - start.origin, {}, turn_between(rotation_of(start.basis), rotation_of(end.basis))};
    const Frame<D> whole = start.to_world(own.to_local(Frame<D>::identity()));
    return {{}, leg, whole.basis, whole.origin - start.origin, way_on(leg)};
}

}  // namespace

template <int D>
void plan_limbs(const StepView<D>& world, Tracks<D>& tracks) {
    const std::span<const PartTarget<D>> targets = world.bodies.part_targets();
    // From the back, as the last run for a body counts.
    for (auto end = static_cast<std::uint32_t>(targets.size()); end > 0;) {
        const std::uint32_t count = targets[end - 1].part + 1, first = end -= count;
        const std::uint32_t body = targets[first].body.index;
        const Collider<D>& collider = world.collider(body);
        if (!world.bodies.contains(targets[first].body) || collider.set != Set::moving || fault_of_limbs(collider) ||
            rig_of(collider.shape).parts.size() != count || (tracks.has(body) && tracks.of(body).limbs != no_index))
            continue;
        if (!tracks.has(body)) {
            Track<D>& still = tracks.add(body, {0, widen(collider.position), {}, {}}, collider.basis());
            still.end = {collider.position, collider.rotation};
            still.end_is_given = true;
        }
        const Course<D> course = world.course(body);
        const std::span<Limb<D>> limbs = tracks.add_rig(tracks.of(body), first, count);
        for (std::uint32_t part = 0; part < count; ++part)
            limbs[part] = limb_of(course, rig_of(collider.shape).parts[part], targets[first + part].pose);
    }
    tracks.close_rigs();
}

template <int D>
void pose_limbs(const StepView<D>& world, Bodies<D>& bodies, Tracks<D>& tracks) {
    if (world.dt == 0) return;
    for (const Rig<D>& rig : tracks.rigs()) {
        const std::span<const PartTarget<D>> run = bodies.part_targets().subspan(rig.first_target, rig.count);
        bodies.pose_parts(run);
        for (std::uint32_t part = 0; part < rig.count; ++part)
            tracks.limbs_of(rig)[part].view = part_view(world.collider(run[0].body.index).shape, part);
    }
    bodies.forget_part_targets();
}

#define GRAZE_INSTANTIATE(D)                                  \
    template void plan_limbs(const StepView<D>&, Tracks<D>&); \
    template void pose_limbs(const StepView<D>&, Bodies<D>&, Tracks<D>&);
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze::detail
