// Lists whose order means nothing are sorted or left out, so equal worlds give equal bytes.
#include "shape/shape_bytes.hpp"
#include "world/checks.hpp"
#include "world/fields.hpp"
#include "world/instantiate.hpp"
#include "world/snapshot.hpp"

namespace graze {

using namespace detail;

namespace {

template <int D>
void write_settings(ByteWriter& out, const WorldState<D>& world) {
    out(std::uint8_t{D}, world.step_number, world.def.gravity, world.up, world.unit, world.impact_speed,
        world.def.sleep);
    const Rules& rules = world.rules;
    out(rules.layer_count);
    for (int layer = 0; layer < rules.layer_count; ++layer) {
        out.text(rules.layer_names[layer]);
        out(rules.matrix[layer]);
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

template <int D>
void write_bodies(ByteWriter& out, const WorldState<D>& world, List<Shape<D>> left_out) {
    const Bodies<D>& bodies = world.bodies;
    std::vector<bool> is_woken(bodies.slots()), is_retired(bodies.slots());
    for (const std::uint32_t body : world.woken) is_woken[body] = true;
    for (const std::uint32_t body : bodies.retired) is_retired[body] = true;

    out.list(bodies.generations);
    out.list(bodies.vacant);
    out.list(bodies.retired);
    ShapeWriter<D> shapes(out, left_out);
    for (std::uint32_t body = 0; body < bodies.slots(); ++body) {
        if (!bodies.is_alive(body) && !is_retired[body]) continue;
        const Collider<D>& collider = world.collider(body);
        const Label& label = bodies.labels[body];
        const auto flags = static_cast<std::uint8_t>(
            collider.trigger * stored_flag::trigger | collider.one_way * stored_flag::one_way |
            collider.vetoes * stored_flag::vetoes | collider.propelled * stored_flag::propelled |
            is_woken[body] * stored_flag::woken);
        out(collider.position, collider.rotation, collider.layer, collider.motion, collider.set, flags, label.user,
            label.added_at, bodies.edited_at[body]);
        dynamics_fields(bodies.dynamics[body], out);
        if (!bodies.is_alive(body)) continue;
        out.text(label.text());
        shapes.write(collider.shape);
        if (collider.motion == Motion::character) write_character(out, world.characters.of(body));
    }
}

template <int D>
void write_pairs(ByteWriter& out, const PairStore<D>& store) {
    PairList<D> parked;
    store.for_each_parked([&](const Pair& pair, const PairContact<D>* contact) {
        if (parked.pairs.empty() || parked.pairs.back().key != pair.key)
            parked.pairs.emplace_back(pair).first_contact = static_cast<std::uint32_t>(parked.contacts.size());
        if (contact) parked.contacts.push_back(*contact);
    });
    std::sort(parked.pairs.begin(), parked.pairs.end(), [](const Pair& p, const Pair& q) { return p.key < q.key; });
    for (const PairList<D>* list : {&store.live, &std::as_const(parked)}) {
        out.count(list->pairs.size());
        for (const Pair& pair : list->pairs) {
            write_key(out, pair.key);
            pair_fields(pair, out);
            out(pair.contact_count);
            for (const PairContact<D>& contact : list->contacts_of(pair)) contact_fields(contact, out);
        }
    }
}

}  // namespace

template <int D>
std::vector<std::byte> World<D>::snapshot(List<Shape<D>> left_out) const {
    const Question<D> question(state_, "snapshot");
    if (!question.allowed()) return {};
    const WorldState<D>& world = *state_;
    ByteWriter out(snapshot_format);
    write_settings(out, world);
    write_bodies(out, world, left_out);
    out.count(world.rules.ignored_pairs.size());
    for (const PairKey key : world.rules.ignored_pairs) write_key(out, key);
    out.count(world.targets.size());
    for (const Target<D>& target : world.targets) target_fields(target, out);
    write_pairs(out, world.pairs);
    return out.seal();
}

GRAZE_INSTANTIATE_WORLD

}  // namespace graze
