#include "world/narrow/refresh.hpp"

#include "world/narrow/contacts.hpp"

namespace graze::detail {

namespace {

template <int D>
bool involves_dynamic(const StepView<D>& world, PairKey key) {
    return world.collider(first_of(key)).motion == Motion::dynamic ||
           world.collider(second_of(key)).motion == Motion::dynamic;
}

// The contacts of bodies in one spot grow with the square of their number, and would take all memory. So a body that
// is put into more than this many earlier ones is surplus: it meets only those that are not, until they have made room.
constexpr std::size_t most_in_one_spot = 100;

// `keys` are the body's pairs whose boxes overlap.
template <int D>
bool is_surplus(const StepView<D>& world, std::uint32_t body, std::span<const PairKey> keys) {
    const Collider<D>& own = world.collider(body);
    if (keys.size() <= most_in_one_spot || own.motion != Motion::dynamic || own.has(flag::surplus) ||
        !world.bodies.is_edited(body))
        return false;
    std::size_t count = 0;
    return std::any_of(keys.begin(), keys.end(), [&](PairKey key) {
        const Collider<D>& other = world.collider(first_of(key));
        // A large body that many small ones rest on is not in their spot.
        return first_of(key) != body && other.motion == Motion::dynamic &&
               length(widen(own.position) - widen(other.position)) <=
                   2 * min_of(outer_radius(own.shape), outer_radius(other.shape)) &&
               shapes_within<D>({own.shape, own.frame()}, {other.shape, other.frame()}, 0) &&
               ++count > most_in_one_spot;
    });
}

}  // namespace

// Lists the pairs to refresh, looking from whichever side is smaller: the edited bodies or the dynamic ones.
// A body that is found to be surplus is listed as a pair with itself.
template <int D>
void ContactRefresh<D>::list_edited_pairs(const StepView<D>& world, PathTree<D>& paths) {
    const std::size_t dynamic_count = world.tracks.dynamic().size();
    // Firing bullets that ignore each other should not cost a tree of all movers, and nor should a chunk of a level.
    std::uint64_t layers = 0;
    Bounds<D> edits = Bounds<D>::empty();
    for (const std::uint32_t body : world.bodies.edited()) {
        const Collider<D>& collider = world.collider(body);
        if (collider.set == Set::fixed) edits = edits.joined(bounds_of(collider));
        if (collider.set > Set::fixed) layers |= world.layers_met_by(body);
    }
    const bool any_fixed = edits.min[0] <= edits.max[0];
    const bool from_edited = !any_fixed && world.bodies.edited().size() < dynamic_count;
    const auto may_meet = [&](std::uint32_t body) { return Layers(layers).contains({world.collider(body).layer}); };
    const bool among_movers = std::any_of(world.bodies.movers().begin(), world.bodies.movers().end(), may_meet);
    if (among_movers) paths.fit(world);
    const auto spaces = key_spaces_.run(
        world.workers, from_edited ? world.bodies.edited().size() : dynamic_count, 128,
        [&](const Chunk& chunk, ListSpace<PairKey>& space) {
            for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
                const std::uint32_t body = from_edited ? world.bodies.edited()[i] : world.tracks.dynamic()[i].body;
                const Collider<D>& collider = world.collider(body);
                if (collider.set == Set::absent || collider.is_trigger()) continue;
                const auto consider = [&](std::uint32_t other) {
                    const PairKey key = pair_key(body, other);
                    if ((world.bodies.is_edited(body) || world.bodies.is_edited(other)) &&
                        involves_dynamic(world, key) && world.responds(body, other))
                        space.items.push_back(key);
                    return true;
                };
                const Bounds<D> reach = bounds_of(collider).grown(world.skin_of(body).end());
                const auto search = [&](const BoxTree<D>& tree) {
                    tree.overlap(round_outward(reach), world.layers_met_by(body), consider);
                };
                const std::size_t first = space.items.size();
                if (among_movers) search(paths.tree());
                if (is_surplus(world, body, std::span<const PairKey>(space.items).subspan(first))) {
                    space.items.resize(first);
                    space.items.push_back(pair_key(body, body));
                }
                if (collider.motion != Motion::dynamic || !(world.bodies.is_edited(body) || reach.overlaps(edits)))
                    continue;
                search(world.bodies.trees().fixed());
                search(world.bodies.trees().idle());
            }
        });
    keys_.clear();
    for (const ListSpace<PairKey>& space : spaces) append(keys_, space.items);
    sorter_.sort(keys_, world.bodies.slots(), world.workers);
}

template <int D>
void ContactRefresh<D>::run(const StepView<D>& world, PathTree<D>& paths, Bodies<D>& bodies, PairStore<D>& pairs) {
    if (world.bodies.edited().empty()) return;
    list_edited_pairs(world, paths);
    const auto is_with_itself = [](PairKey key) { return first_of(key) == second_of(key); };
    if (std::any_of(keys_.begin(), keys_.end(), is_with_itself)) {
        for (const PairKey key : keys_)
            if (is_with_itself(key)) bodies.make_surplus(first_of(key));
        list_edited_pairs(world, paths);
    }
    const PairList<D>& live = pairs.live();
    const auto spaces = spaces_.run(world.workers, keys_.size(), 128, [&](const Chunk& chunk, NarrowSpace<D>& space) {
        for (const PairKey key : std::span(keys_).subspan(chunk.begin, chunk.end - chunk.begin)) {
            ContactHistory<D> history;
            if (const Pair* before = live.find(key); before && before->kind == PairKind::responding)
                history = {before->touching, live.contacts_of(*before), live.manifolds_of(*before)};
            Pair pair{key, 0, 0, 0, PairKind::responding, false, false, false, 0};
            space.found.aim(pair);
            pair.contact_count = find_contacts(world, space, key, world.collider(first_of(key)).frame(),
                                               world.collider(second_of(key)).frame(), history);
            if (pair.contact_count != 0) space.found.pairs.push_back(pair);
        }
    });

    pairs.rewrite_live([&](PairList<D>& list) {
        for (Pair& pair : list.pairs)
            if (pair.kind == PairKind::responding && involves_dynamic(world, pair.key) &&
                (world.bodies.is_edited(pair.a()) || world.bodies.is_edited(pair.b())))
                pair.contact_count = 0;
        for (NarrowSpace<D>& space : spaces) {
            for (Pair& pair : space.found.pairs) {
                pair.first_contact += static_cast<std::uint32_t>(list.contacts.size());
                pair.first_manifold += static_cast<std::uint32_t>(list.manifolds.size());
            }
            append(list.contacts, space.found.contacts);
            append(list.manifolds, space.found.manifolds);
            std::erase_if(space.found.pairs, [&](const Pair& pair) {
                const Pair* before = list.find(pair.key);
                if (before && before->kind != PairKind::detected) {  // those have to exit first
                    Pair& kept = list.pairs[static_cast<std::size_t>(before - list.pairs.data())];
                    kept.kind = PairKind::responding;
                    kept.first_contact = pair.first_contact;
                    kept.first_manifold = pair.first_manifold;
                    kept.contact_count = pair.contact_count;
                }
                return before != nullptr;
            });
        }
    });
    for (const NarrowSpace<D>& space : spaces)
        for (const Pair& pair : space.found.pairs) pairs.add(pair);
    pairs.sort();
}

template class ContactRefresh<2>;
template class ContactRefresh<3>;

}  // namespace graze::detail
