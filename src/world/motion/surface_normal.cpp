#include "world/motion/surface_normal.hpp"

namespace graze::detail {

template <int D>
DVec<D> surface_normal(const StepView<D>& world, const BodyOnCourse<D>& mover, const TimeOfImpact<D>& impact,
                       BodiesNear<D> bodies_near, SeamScratch<D>& scratch) {
    const Skin skin = world.skin_of(mover.body);
    if (std::abs(impact.distance) > skin.end() || world.course(impact.b).rig) return impact.normal;
    const ShapeAt<D> own{mover.course.shape, mover.course.frame_at(impact.time)};
    std::array<std::uint32_t, 16> near;
    std::size_t count = 0;
    bodies_near(round_outward(bounds_of(own.shape, own.frame).grown(skin.end())), [&](std::uint32_t other) {
        const bool is_solid = other == impact.b || !(world.collider(other).has(flag::one_way | flag::vetoes) ||
                                                     has_roles(world.collider(other).shape) || world.course(other).rig);
        if (is_solid && world.responds(mover.body, other) && count++ < near.size()) near[count - 1] = other;
        return true;
    });
    // A body with this many neighbours is sliding nowhere.
    if (count > near.size() || (count == 1 && is_one_piece(world.collider(impact.b).shape))) return impact.normal;
    std::sort(near.begin(), near.begin() + count);
    scratch.contacts.clear();
    for (const std::uint32_t other : std::span(near).first(count))
        scratch.gather(own, {world.collider(other).shape, world.course(other).frame_at(impact.time)}, skin.end());
    // But for its dip, it would clear a step as high as it rides.
    mark_ghosts<D>(scratch.contacts, skin.most(), scratch.ghosts);

    const SurfaceContact<D>* best = nullptr;
    const auto is_better = [&](const SurfaceContact<D>& contact) {
        const double alike = dot(contact.gap.normal, impact.normal),
                     other = best ? dot(best->gap.normal, impact.normal) : -2;
        return alike != other ? alike > other : is_nearer(contact, *best);
    };
    for (const SurfaceContact<D>& contact : scratch.contacts)
        if (contact.fate != Fate::ghost && is_better(contact)) best = &contact;
    // Only a surface in which the point lies can have hidden it.
    if (!best || dot(best->gap.normal, impact.normal) > cosines::same_normal ||
        std::abs(dot(impact.point - best->gap.point_b(), best->gap.normal)) > 2 * skin.end())
        return impact.normal;
    return best->gap.normal;
}

#define GRAZE_INSTANTIATE(D)                                                                                           \
    template DVec<D> surface_normal(const StepView<D>&, const BodyOnCourse<D>&, const TimeOfImpact<D>&, BodiesNear<D>, \
                                    SeamScratch<D>&);
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze::detail
