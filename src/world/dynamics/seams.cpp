// The narrow phase drops the ghosts within each pair. Those at the seams between separate bodies show only when all of
// a body's contacts are seen together, and the same rule is put to them here. Only a contact that is open, closing or
// sliding can be one, or one of a body that topples.
#include "world/dynamics/group.hpp"

namespace graze::detail {

namespace {

constexpr std::uint32_t hemmed_in = 32;  // a body with this many contacts is sliding nowhere

// Closer than cosines::same_normal can tell: on a slope of even that much, a smooth body would gather speed.
template <int D>
bool is_same_normal(const DVec<D>& one, const DVec<D>& other) {
    constexpr double radians = 4.5e-5;
    return length_squared(one - other) < radians * radians;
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

enum class Hidden : std::uint8_t { no, maybe, yes };

// A quick test: whether the contact lies no higher than a surface that another one turns to the member. One that is
// open bears no load yet, and gets no further trial: if it is real after all, a cast finds it.
template <int D>
Hidden is_hidden(const Group<D>& group, std::uint32_t link, std::uint32_t member, const Skin& skin) {
    const DVec<D> normal = group.normal_from(member, link), point = point_met_by(group, link, member);
    const float distance = group.rows[link].points[0].distance;
    Hidden answer = Hidden::no;
    for (const std::uint32_t face : group.links_of(member)) {
        if (group.encounters[face].is_meeting() || (!group.is_rigid && group.links[face].b != no_index) ||
            (group.links[link].b != no_index && !lie_together(group, link, face, member)))
            continue;
        const DVec<D> into_face = group.normal_from(member, face);
        const double alike = dot(normal, into_face), depth = dot(point - point_met_by(group, face, member), into_face);
        if (is_same_normal(normal, into_face) || !(alike > -cosines::one_way && depth > -skin.gap / 2)) continue;
        if (alike < cosines::same_normal && widen(distance) > skin.most() &&
            distance > group.rows[face].points[0].distance)
            return Hidden::yes;
        if (group.encounters[face].pair != group.encounters[link].pair) answer = Hidden::maybe;
    }
    return answer;
}

// For a contact whose pieces meet all the same, but along the normal of the surface that hides their seam.
template <int D>
void turn_to(Group<D>& group, std::uint32_t link, std::uint32_t member, const Gap<D>& gap) {
    ContactRow<D>& row = group.rows[link];
    const bool is_a = group.links[link].a == member;
    row.clear_forces();
    put_at(row.normal, gap.normal * (is_a ? 1 : -1));
    for (auto& point : row.points) point.distance = ContactRow<D>::absent;
    put_at(row.points[0].arm, (is_a ? gap.point_a : gap.point_b()) - group.members[group.links[link].a].rigid.pivot);
    row.points[0].distance = narrow(gap.distance);
    row.rest = clamp_between(row.points[0].distance, 0.0f, group.members[member].gap);
    group.links[link].point_count = 1;

    const Rigid<D>& a = group.members[group.links[link].a].rigid;
    const Rigid<D> b =
        group.links[link].b == no_index ? group.surface_of(link) : group.members[group.links[link].b].rigid;
    const DVec<D> point = a.pivot + vector_at<D>(row.points[0].arm);
    Encounter& encounter = group.encounters[link];
    encounter.closing_speed =
        narrow(max_of(dot(a.velocity_at(point) - b.velocity_at(point), group.normal_of(link)), 0.0));
    encounter.room = max_of(row.points[0].distance - row.rest, 0.0f);
}

// If it is one, it may be turned instead.
template <int D>
bool is_ghost(const StepView<D>& world, Group<D>& group, std::uint32_t link, std::uint32_t member, const Skin& skin) {
    const Collider<D>& own = world.collider(group.members[member].body);
    const double within = skin.end() + std::abs(widen(group.rows[link].points[0].distance));
    Array<SurfaceContact<D>>& contacts = group.seams.contacts;
    const auto gather = [&](std::uint32_t body) {
        const Shape<D> shape = inset(own.shape, world.inset_depth(group.members[member].body, body));
        group.seams.gather({shape, own.frame()}, {world.collider(body).shape, world.collider(body).frame()}, within);
    };
    contacts.clear();
    gather(body_met_by(group, link, member));
    const std::size_t of_suspect = contacts.size();
    std::uint32_t last_pair = no_index;
    for (const std::uint32_t other : group.links_of(member))
        if (const std::uint32_t pair = group.encounters[other].pair;
            std::exchange(last_pair, pair) != pair && pair != group.encounters[link].pair && pair != no_index)
            gather(body_met_by(group, other, member));

    mark_ghosts<D>(contacts, skin.gap / 2, group.seams.ghosts);
    // Of two contacts in one plane the rule keeps one, but both may stay here.
    const DVec<D> normal = group.normal_from(member, link);
    const auto is_like_it = [&](const SurfaceContact<D>& contact) {
        return contact.fate != Fate::ghost && is_same_normal(contact.gap.normal, normal);
    };
    if (std::any_of(contacts.begin(), contacts.end(), is_like_it)) return false;
    if (of_suspect != 1 || contacts[0].fate != Fate::turned) return true;
    turn_to(group, link, member, contacts[0].gap);
    return false;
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
            const Hidden hidden = is_hidden(group, index, member, skin);
            link.left_out =
                hidden == Hidden::yes || (hidden == Hidden::maybe && is_ghost(world, group, index, member, skin));
        }
    }
}

template void leave_out_seams(const StepView<2>&, Group<2>&);
template void leave_out_seams(const StepView<3>&, Group<3>&);

}  // namespace graze::detail
