// The narrow phase drops the ghosts within each pair. Those at the seams between separate bodies show only when all of
// a body's contacts are seen together, and the same rule is put to them here. Only a new, close contact can be one, or
// one of a body that topples: the others have borne a load, or have been tried by a cast.
#include "world/dynamics/group.hpp"

namespace graze::detail {

namespace {

constexpr std::uint32_t hemmed_in = 32;  // a body with this many contacts is sliding nowhere

template <int D>
DVec<D> normal_from(const Group<D>& group, std::uint32_t link, std::uint32_t member) {
    return group.normal_of(link) * (group.links[link].a == member ? 1 : -1);
}

// On the other body.
template <int D>
DVec<D> point_met_by(const Group<D>& group, std::uint32_t link, std::uint32_t member) {
    const auto& point = group.rows[link].points[0];
    const DVec<D> on_a = group.members[group.links[link].a].rigid.pivot + vector_at<D>(point.arm);
    return group.links[link].a == member ? on_a + group.normal_of(link) * widen(point.distance) : on_a;
}

template <int D>
std::uint32_t body_met_by(const Group<D>& group, std::uint32_t link, std::uint32_t member) {
    return group.links[link].a == member ? group.encounters[link].body_b : group.members[group.links[link].a].body;
}

// Two loose bodies have a seam only if they move together, as the member sees them.
template <int D>
bool lie_together(const Group<D>& group, std::uint32_t link, std::uint32_t face, std::uint32_t member) {
    const auto velocity_met = [&](std::uint32_t i) {
        const Link& met = group.links[i];
        return met.b == no_index ? vector_at<D>(group.rows[i].surface)
                                 : group.members[met.other(member)].rigid.velocity;
    };
    return 2 * length(velocity_met(link) - velocity_met(face)) <=
           length(velocity_met(link) - group.members[member].rigid.velocity);
}

// A quick test: whether the contact lies no higher than a surface that another body turns to the member.
template <int D>
bool may_be_hidden(const Group<D>& group, std::uint32_t link, std::uint32_t member, const Skin& skin) {
    const DVec<D> normal = normal_from(group, link, member), point = point_met_by(group, link, member);
    for (const std::uint32_t face : group.links_of(member)) {
        if (group.encounters[face].pair == group.encounters[link].pair ||
            (!group.is_rigid && group.links[face].b != no_index))
            continue;
        if (group.links[link].b != no_index && !lie_together(group, link, face, member)) continue;
        const DVec<D> into_face = normal_from(group, face, member);
        const double alike = dot(normal, into_face), depth = dot(point - point_met_by(group, face, member), into_face);
        if (alike < cosines::same_normal && alike > -cosines::one_way && depth > -skin.gap / 2) return true;
    }
    return false;
}

template <int D>
bool is_ghost(const StepView<D>& world, Group<D>& group, std::uint32_t link, std::uint32_t member, const Skin& skin) {
    const Collider<D>& own = world.collider(group.members[member].body);
    const double within = skin.end() + std::abs(widen(group.rows[link].points[0].distance));
    std::vector<SurfaceContact<D>>& contacts = group.seams.contacts;
    const auto gather = [&](std::uint32_t body) {
        group.seams.gather({own.shape, own.frame()}, {world.collider(body).shape, world.collider(body).frame()},
                           within);
    };
    contacts.clear();
    gather(body_met_by(group, link, member));
    std::uint32_t last_pair = no_index;
    for (const std::uint32_t other : group.links_of(member))
        if (const std::uint32_t pair = group.encounters[other].pair;
            std::exchange(last_pair, pair) != pair && pair != group.encounters[link].pair)
            gather(body_met_by(group, other, member));

    mark_ghosts<D>(contacts, skin.gap / 2, group.seams.ghosts);
    // Of two contacts in one plane the rule keeps one, but both may stay here.
    const DVec<D> normal = normal_from(group, link, member);
    return std::none_of(contacts.begin(), contacts.end(), [&](const SurfaceContact<D>& contact) {
        return contact.fate != Fate::ghost && dot(contact.gap.normal, normal) > cosines::same_normal;
    });
}

}  // namespace

template <int D>
void leave_out_seams(const StepView<D>& world, Group<D>& group) {
    for (std::uint32_t index = 0; index < group.links.size(); ++index) {
        Link& link = group.links[index];
        if (!link.is_suspect) continue;
        for (const std::uint32_t member : {link.a, link.b}) {
            if (member == no_index || link.left_out || group.links_of(member).size() >= hemmed_in) continue;
            const Skin skin = world.skin_of(group.members[member].body);
            link.left_out = may_be_hidden(group, index, member, skin) && is_ghost(world, group, index, member, skin);
        }
    }
}

template void leave_out_seams(const StepView<2>&, Group<2>&);
template void leave_out_seams(const StepView<3>&, Group<3>&);

}  // namespace graze::detail
