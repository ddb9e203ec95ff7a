// Lists whose order means nothing are sorted or left out, so equal worlds give equal bytes.
#include "shape/shape_bytes.hpp"
#include "world/persist/character_fields.hpp"
#include "world/persist/snapshot.hpp"

namespace graze::detail {

namespace {

template <int D>
void write_settings(ByteWriter& out, const Store<D>& world) {
    out(std::uint8_t{D}, world.bodies.step_number(), world.settings.gravity, world.settings.up, world.settings.unit,
        world.settings.impact_speed, world.settings.sleep);
    out(world.settings.has_up, world.settings.friction_rule, world.settings.bounce_rule);
    out.count(world.settings.materials.all().size());
    for (const Materials::Entry& entry : world.settings.materials.all()) material_fields(entry, out);
    out(world.layers.count());
    for (int layer = 0; layer < world.layers.count(); ++layer) {
        out.text(world.layers.name({static_cast<std::uint8_t>(layer)}));
        out(world.layers.matrix()[layer]);
    }
}

void write_key(ByteWriter& out, PairKey key) {
    out(first_of(key), second_of(key));
}

template <int D>
void write_character(ByteWriter& out, const Character<D>& character) {
    character_fields(character, out);
    out.list(character.trail);
    out.count(character.pending_hits.size());
    for (const PendingHit<D>& pending : character.pending_hits) pending_hit_fields(pending, out);
}

struct BodyWriter {
    ByteWriter& out;
    bool is_woken;

    void operator()(const auto&... values) const { out(values...); }
    void unhashed(const auto&... values) const { out(values...); }
    void flags(std::uint8_t bits) const {
        out(static_cast<std::uint8_t>((bits & ~flag::derived) | is_woken * woken_flag));
    }
};

template <int D>
void write_bodies(ByteWriter& out, const Bodies<D>& bodies, const Characters<D>& characters, List<Shape<D>> left_out) {
    Array<bool> is_woken(bodies.slots()), is_retired(bodies.slots());
    for (const std::uint32_t body : bodies.woken()) is_woken[body] = true;
    for (const std::uint32_t body : bodies.retired()) is_retired[body] = true;

    out.list(bodies.generations());
    out.list(bodies.vacant());
    out.list(bodies.retired());
    ShapeWriter<D> shapes(out, left_out);
    for (std::uint32_t body = 0; body < bodies.slots(); ++body) {
        if (!bodies.is_alive(body) && !is_retired[body]) continue;
        const BodyWriter writer{out, is_woken[body]};
        fields_before_dynamics(bodies.view(body), writer);
        const bool has_dynamics = !is_blank(bodies.dynamics(body));
        out(has_dynamics);
        if (has_dynamics) dynamics_fields(bodies.dynamics(body), out);
        if (!bodies.is_alive(body)) continue;
        out.text(bodies.label(body).text());
        shapes.write(bodies.collider(body).shape);
        if (bodies.collider(body).motion == Motion::character) write_character(out, characters.of(body));
    }
}

template <int D>
void write_pairs(ByteWriter& out, const PairStore<D>& store) {
    PairList<D> parked;
    store.for_each_parked([&](const PairItem<D>& item) {
        if (parked.pairs.empty() || parked.pairs.back().key != item.pair.key)
            parked.aim(parked.pairs.emplace_back(item.pair));
        parked.add(item);
    });
    std::sort(parked.pairs.begin(), parked.pairs.end(), [](const Pair& p, const Pair& q) { return p.key < q.key; });
    for (const PairList<D>* list : {&store.live(), &std::as_const(parked)}) {
        out.count(list->pairs.size());
        for (const Pair& pair : list->pairs) {
            write_key(out, pair.key);
            pair_fields(pair, out);
            out.count(pair.contact_count);
            for (const PairContact<D>& contact : list->contacts_of(pair)) contact_fields(contact, out);
            for (const PairManifold<D>& manifold : list->manifolds_of(pair)) manifold_fields(manifold, out);
        }
    }
}

}  // namespace

template <int D>
std::vector<std::byte> write_snapshot(const Store<D>& store, const Characters<D>& characters, List<Shape<D>> left_out) {
    ByteWriter out(snapshot_format);
    write_settings(out, store);
    write_bodies(out, store.bodies, characters, left_out);
    out.count(store.bodies.ignored_pairs().size());
    store.bodies.ignored_pairs().for_each([&](PairKey key) { write_key(out, key); });
    out.count(store.bodies.targets().size());
    for (const Target<D>& target : store.bodies.targets()) target_fields(target, out);
    out.count(store.bodies.part_targets().size());
    for (const PartTarget<D>& target : store.bodies.part_targets()) part_target_fields(target, out);
    write_pairs(out, store.pairs);
    return out.seal();
}

template std::vector<std::byte> write_snapshot(const Store<2>&, const Characters<2>&, List<Shape<2>>);
template std::vector<std::byte> write_snapshot(const Store<3>&, const Characters<3>&, List<Shape<3>>);

}  // namespace graze::detail
