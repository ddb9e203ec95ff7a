#include "world/contacts.hpp"

#include <numeric>

#include "base/buffer.hpp"
#include "collide/pairs.hpp"
#include "world/blocking.hpp"
#include "world/sets.hpp"
#include "world/stages.hpp"

namespace graze::detail {

namespace {

// A point in space is pinned by far fewer planes; the rest only repeat them. Tracing does not rely on contacts.
constexpr std::size_t most_normals = 16;

// Sorts a pair's piece contacts by normal, drops the ghosts, and shows the nearest of each normal that is left.
template <int D, class Keep>
void sift_contacts(Workspace<D>& space, std::span<const PairContact<D>> earlier, const Skin& skin, bool a_has_pieces,
                   bool b_has_pieces, Keep keep) {
    std::vector<PieceContact<D>>& all = space.piece_contacts;
    std::vector<std::uint32_t>& order = space.order;
    order.resize(all.size());
    std::iota(order.begin(), order.end(), 0u);
    std::sort(order.begin(), order.end(), [&](std::uint32_t i, std::uint32_t j) {
        const PieceContact<D>&p = all[i], &q = all[j];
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
        PieceContact<D>& contact = all[index];
        std::size_t& face = contact.face = 0;
        while (face < count && dot(faces[face].nearest->normal, contact.gap.normal) <= 1 - 1e-6) ++face;
        if (face == most_normals) continue;
        const auto is_same = [&](const PairContact<D>& old) {
            return dot(widen(old.normal), contact.gap.normal) > 1 - 1e-6;
        };
        if (face == count) faces[count++] = {&contact.gap, 0, std::any_of(earlier.begin(), earlier.end(), is_same)};
        ++faces[face].members;
    }

    const auto met_by_a = [](const Gap<D>& gap, const Face& face) {
        return Facing<D>{-gap.normal, gap.point_b(), gap.distance, face.lasting};
    };
    const auto met_by_b = [](const Gap<D>& gap, const Face& face) {
        return Facing<D>{gap.normal, gap.point_a, gap.distance, face.lasting};
    };
    for (std::size_t i = order.size(); i-- > 0 && count > 1;) {
        PieceContact<D>& edge = all[order[i]];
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
        if (const PieceContact<D>& contact = all[index];
            contact.face != most_normals && std::exchange(faces[contact.face].members, 0) != 0)
            keep(contact.a, contact.b, contact.gap);
}

// Takes over the forces of the earlier contact that this one continues, and decides whether it blocks.
template <int D>
void inherit(const WorldState<D>& world, PairContact<D>& contact, std::uint32_t a, const ContactHistory<D>& history) {
    const DVec<D> normal = widen(contact.normal);
    double best = 0.99;
    bool was_armed = false;
    for (const PairContact<D>& earlier : history.contacts) {
        const double alike = dot(normal, widen(earlier.normal));
        if (alike <= best) continue;
        best = alike;
        was_armed = earlier.armed;
        contact.impulse = earlier.impulse;
        contact.drag = earlier.drag;
    }
    contact.armed |= was_armed;
    contact.steady = best > 1 - 1e-6;
    for (const std::uint32_t index : history.hits) {
        const Hit<D>& hit = world.step.tracks.hits[index];
        contact.armed |= dot(normal, hit.a == a ? hit.normal : -hit.normal) > 0.9;
    }
}

// Whether the two are moving apart, as a body does that has just come up through a one-way platform.
template <int D>
bool are_parting(const WorldState<D>& world, std::uint32_t a, std::uint32_t b, const Gap<D>& gap, const Skin& skin) {
    const DVec<D> relative =
        world.course(b).shift_of_point(gap.point_a, 1) - world.course(a).shift_of_point(gap.point_a, 1);
    return dot(relative, gap.normal) > skin.begin();
}

template <int D>
bool involves_dynamic(const WorldState<D>& world, PairKey key) {
    return world.collider(first_of(key)).motion == Motion::dynamic ||
           world.collider(second_of(key)).motion == Motion::dynamic;
}

// Lists the pairs to refresh, looking from whichever side is smaller: the edited bodies or the dynamic ones.
template <int D>
void list_edited_pairs(WorldState<D>& world) {
    StepScratch<D>& step = world.step;
    const std::size_t dynamic_count = step.end_dynamic - step.first_dynamic;
    const bool from_edited = world.edited.size() < dynamic_count;
    // Firing bullets that ignore each other should not cost a tree of them all.
    std::uint64_t layers = 0;
    for (const std::uint32_t body : world.edited)
        if (world.collider(body).set != Set::absent) layers |= world.layers_met_by(body);
    const auto may_meet = [&](std::uint32_t body) { return (layers >> world.collider(body).layer & 1) != 0; };
    const bool among_movers = std::any_of(world.movers.begin(), world.movers.end(), may_meet);
    if (among_movers) fit_moving_tree_to_paths(world);
    const auto spaces = run_stage(
        world, from_edited ? world.edited.size() : dynamic_count, 128, [&](const Chunk& chunk, Workspace<D>& space) {
            for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
                const std::uint32_t body = from_edited ? world.edited[i] : step.tracks.all[step.first_dynamic + i].body;
                const Collider<D>& collider = world.collider(body);
                if (collider.set == Set::absent || collider.trigger) continue;
                const auto consider = [&](std::uint32_t other) {
                    const PairKey key = pair_key(body, other);
                    if ((world.is_edited(body) || world.is_edited(other)) && involves_dynamic(world, key) &&
                        world.responds(body, other))
                        space.keys.push_back(key);
                    return true;
                };
                const Bounds<D> reach = bounds_of(collider).grown(world.skin_of(body).end());
                const auto search = [&](const BoxTree<D>& tree) {
                    tree.overlap(round_outward(reach), world.layers_met_by(body), consider);
                };
                if (among_movers) search(world.trees.moving);
                if (collider.motion != Motion::dynamic) continue;
                search(world.trees.fixed);
                search(world.trees.idle);
            }
        });
    step.candidates.clear();
    for (const Workspace<D>& space : spaces) append(step.candidates, space.keys);
    step.sorter.sort(step.candidates, world.bodies.slots());
}

const Pair* find_pair(std::span<const Pair> pairs, PairKey key) {
    const auto found =
        std::partition_point(pairs.begin(), pairs.end(), [&](const Pair& pair) { return pair.key < key; });
    return found != pairs.end() && found->key == key ? &*found : nullptr;
}

}  // namespace

template <int D>
std::uint32_t find_contacts(const WorldState<D>& world, Workspace<D>& space, PairKey key, const Frame<D>& frame_a,
                            const Frame<D>& frame_b, const ContactHistory<D>& history) {
    const std::uint32_t a = first_of(key), b = second_of(key);
    const Collider<D>&first = world.collider(a), &second = world.collider(b);
    const Skin skin = world.skin_of(a, b);
    const double within = history.touching ? skin.end() : skin.begin();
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

template <int D>
void refresh_contacts(WorldState<D>& world) {
    if (world.edited.empty()) return;
    list_edited_pairs(world);
    PairList<D>& live = world.pairs.live;
    const std::vector<PairKey>& keys = world.step.candidates;
    const auto spaces = run_stage(world, keys.size(), 128, [&](const Chunk& chunk, Workspace<D>& space) {
        for (const PairKey key : std::span(keys).subspan(chunk.begin, chunk.end - chunk.begin)) {
            ContactHistory<D> history;
            if (const Pair* before = find_pair(live.pairs, key); before && before->kind == PairKind::responding)
                history = {true, live.contacts_of(*before)};
            const auto first = static_cast<std::uint32_t>(space.found.contacts.size());
            const std::uint32_t count = find_contacts(world, space, key, world.collider(first_of(key)).frame(),
                                                      world.collider(second_of(key)).frame(), history);
            if (count != 0) space.found.pairs.push_back({key, first, count, PairKind::responding, true, false, false});
        }
    });

    for (Pair& pair : live.pairs)
        if (pair.kind == PairKind::responding && (world.is_edited(pair.a()) || world.is_edited(pair.b())) &&
            involves_dynamic(world, pair.key))
            pair.contact_count = 0;
    const std::size_t known = live.pairs.size();
    for (const Workspace<D>& space : spaces) {
        const auto offset = static_cast<std::uint32_t>(live.contacts.size());
        append(live.contacts, space.found.contacts);
        for (Pair pair : space.found.pairs) {
            pair.first_contact += offset;
            const Pair* before = find_pair({live.pairs.data(), known}, pair.key);
            if (!before) {
                world.pairs.add(pair);
            } else if (before->kind == PairKind::responding) {  // any other kind has to exit first
                Pair& kept = live.pairs[static_cast<std::size_t>(before - live.pairs.data())];
                kept.first_contact = pair.first_contact;
                kept.contact_count = pair.contact_count;
            }
        }
    }
    world.pairs.sort();
}

#define GRAZE_INSTANTIATE(D)                                                                            \
    template std::uint32_t find_contacts(const WorldState<D>&, Workspace<D>&, PairKey, const Frame<D>&, \
                                         const Frame<D>&, const ContactHistory<D>&);                    \
    template void refresh_contacts(WorldState<D>&);
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze::detail
