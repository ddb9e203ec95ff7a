#include "world/narrow/contacts.hpp"

#include <numeric>

#include "base/buffer.hpp"
#include "collide/pairs.hpp"
#include "world/motion/blocking.hpp"
#include "world/narrow/ghosts.hpp"
#include "world/narrow/touching.hpp"

namespace graze::detail {

namespace {

// A point in space is pinned by far fewer planes; the rest only repeat them. Tracing does not rely on contacts.
constexpr std::size_t most_normals = 16;

// Sorts a pair's piece contacts by normal, drops the ghosts, and shows the nearest of each normal that is left.
template <int D, class Keep>
void sift_contacts(NarrowSpace<D>& space, std::span<const PairContact<D>> earlier, const Skin& skin, bool a_has_pieces,
                   bool b_has_pieces, Keep keep) {
    std::vector<PieceGap<D>>& all = space.piece_contacts;
    std::vector<std::uint32_t>& order = space.order;
    order.resize(all.size());
    std::iota(order.begin(), order.end(), 0u);
    std::sort(order.begin(), order.end(), [&](std::uint32_t i, std::uint32_t j) {
        const PieceGap<D>&p = all[i], &q = all[j];
        if (p.gap.distance != q.gap.distance) return p.gap.distance < q.gap.distance;
        return comes_before(p.a, p.b, q.a, q.b);
    });

    struct Face {
        const Gap<D>* nearest;
        std::size_t members;
        bool lasting;
    };
    std::array<Face, most_normals> faces;
    std::size_t count = 0;
    for (const std::uint32_t index : order) {
        PieceGap<D>& contact = all[index];
        std::size_t& face = contact.face = 0;
        while (face < count && dot(faces[face].nearest->normal, contact.gap.normal) <= cosines::same_normal) ++face;
        if (face == most_normals) continue;
        const auto is_same = [&](const PairContact<D>& old) {
            return dot(widen(old.normal), contact.gap.normal) > cosines::same_normal;
        };
        if (face == count) faces[count++] = {&contact.gap, 0, std::any_of(earlier.begin(), earlier.end(), is_same)};
        ++faces[face].members;
    }

    const auto met_by_a = [](const Gap<D>& gap, const Face& face) { return facing_of(gap, true, face.lasting); };
    const auto met_by_b = [](const Gap<D>& gap, const Face& face) { return facing_of(gap, false, face.lasting); };
    for (std::size_t i = order.size(); i-- > 0 && count > 1;) {
        PieceGap<D>& edge = all[order[i]];
        const auto a_clears = [&](const DVec<D>& lift, double room) {
            return !are_within(translated(edge.a, lift), edge.b, room);
        };
        const auto b_clears = [&](const DVec<D>& lift, double room) { return a_clears(-lift, room); };
        const auto hides = [&](const Face& face) {
            return face.members != 0 && ((b_has_pieces && is_ghost(met_by_a(edge.gap, faces[edge.face]),
                                                                   met_by_a(*face.nearest, face), skin, a_clears)) ||
                                         (a_has_pieces && is_ghost(met_by_b(edge.gap, faces[edge.face]),
                                                                   met_by_b(*face.nearest, face), skin, b_clears)));
        };
        if (edge.face != most_normals && std::any_of(faces.data(), faces.data() + count, hides))
            --faces[std::exchange(edge.face, most_normals)].members;
    }
    for (const std::uint32_t index : order)
        if (const PieceGap<D>& contact = all[index];
            contact.face != most_normals && std::exchange(faces[contact.face].members, 0) != 0)
            keep(contact.a, contact.b, contact.gap);
}

// Takes over the forces of the earlier contact that this one continues, and decides whether it blocks.
template <int D>
void inherit(const StepView<D>& world, PairContact<D>& contact, std::uint32_t a, const ContactHistory<D>& history) {
    const DVec<D> normal = widen(contact.normal);
    double best = cosines::same_contact;
    bool was_armed = false;
    for (const PairContact<D>& earlier : history.contacts) {
        const double alike = dot(normal, widen(earlier.normal));
        if (alike <= best) continue;
        best = alike;
        was_armed = earlier.armed;
        contact.impulse = earlier.impulse;
        contact.friction_impulse = earlier.friction_impulse;
    }
    contact.armed |= was_armed;
    contact.steady = best > cosines::same_normal;
    for (const std::uint32_t index : history.hits) {
        const Hit<D>& hit = world.tracks.hits()[index];
        contact.armed |= dot(normal, hit.a == a ? hit.normal : -hit.normal) > cosines::same_hit;
    }
}

// Whether the two are moving apart, as a body does that has just come up through a one-way platform.
template <int D>
bool are_parting(const StepView<D>& world, std::uint32_t a, std::uint32_t b, const Gap<D>& gap, const Skin& skin) {
    const DVec<D> relative =
        world.course(b).shift_of_point(gap.point_a, 1) - world.course(a).shift_of_point(gap.point_a, 1);
    return dot(relative, gap.normal) > skin.begin();
}

}  // namespace

template <int D>
std::uint32_t find_contacts(const StepView<D>& world, NarrowSpace<D>& space, PairKey key, const Frame<D>& frame_a,
                            const Frame<D>& frame_b, const ContactHistory<D>& history) {
    const std::uint32_t a = first_of(key), b = second_of(key);
    const Collider<D>&first = world.collider(a), &second = world.collider(b);
    const Skin skin = world.skin_of(a, b);
    const double within = touching_distance(PairKind::responding, history.touching, [&] { return skin; });
    const bool both_dynamic = first.motion == Motion::dynamic && second.motion == Motion::dynamic;

    const auto counts = [&](const Convex<D>& piece_a, const Convex<D>& piece_b, Gap<D>& gap) {
        const Side<D> side_a{a, piece_a, frame_a}, side_b{b, piece_b, frame_b};
        if (!find_gap(piece_a, piece_b, within, gap) || gap.distance <= -beyond) return false;
        prefer_normal(world, side_a, side_b, gap, -gap.normal, skin);
        if (!history.touching && (is_one_way(world, side_a) || is_one_way(world, side_b)) &&
            are_parting(world, a, b, gap, skin))
            return false;
        return blocks(world, space, side_a, side_b, gap, skin);
    };
    const auto keep = [&](const Convex<D>& piece_a, const Convex<D>& piece_b, const Gap<D>& gap) {
        const bool armed = both_dynamic || gap.distance < skin.least();
        space.found.contacts.push_back(
            {gap.point_a, narrow(gap.normal), narrow(gap.distance), piece_a.piece, piece_b.piece, armed});
        inherit(world, space.found.contacts.back(), a, history);
    };

    const bool a_has_pieces = !is_one_piece(first.shape), b_has_pieces = !is_one_piece(second.shape);
    if (!a_has_pieces && !b_has_pieces) {
        const Convex<D> piece_a = only_piece(first.shape, frame_a), piece_b = only_piece(second.shape, frame_b);
        Gap<D> gap;
        if (!counts(piece_a, piece_b, gap)) return 0;
        keep(piece_a, piece_b, gap);
        return 1;
    }
    space.piece_contacts.clear();
    for_each_piece_pair<D>({first.shape, frame_a}, {}, {second.shape, frame_b}, within, 1,
                           [&](const Convex<D>& piece_a, const Convex<D>& piece_b) {
                               Gap<D> gap;
                               if (counts(piece_a, piece_b, gap))
                                   space.piece_contacts.push_back({piece_a, piece_b, gap});
                               return 1.0;
                           });
    const std::size_t known = space.found.contacts.size();
    sift_contacts(space, history.contacts, skin, a_has_pieces, b_has_pieces, keep);
    return static_cast<std::uint32_t>(space.found.contacts.size() - known);
}

#define GRAZE_INSTANTIATE(D)                                                                            \
    template std::uint32_t find_contacts(const StepView<D>&, NarrowSpace<D>&, PairKey, const Frame<D>&, \
                                         const Frame<D>&, const ContactHistory<D>&);
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze::detail
