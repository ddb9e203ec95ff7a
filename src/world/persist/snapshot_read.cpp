// A snapshot is read into a checkpoint, and checked on the way for all that a step relies on, since a checksum proves
// only that nothing changed by accident. The world is restored from that checkpoint, so a refusal leaves it as it was.
#include <set>

#include "shape/shape_bytes.hpp"
#include "world/persist/character_fields.hpp"
#include "world/persist/snapshot.hpp"
#include "world/persist/version_1.hpp"
#include "world/store/faults.hpp"
#include "world/store/inertia.hpp"

namespace graze::detail {

namespace {

struct BodyReader {
    ByteReader& in;

    void operator()(auto&... values) const { in(values...); }
    void unhashed(auto&... values) const { in(values...); }
    void flags(std::uint8_t& bits) const { in(bits); }
};

template <int D>
class SnapshotReader {
public:
    SnapshotReader(ByteReader& in, SavedWorld<D>& saved, List<Shape<D>> left_out)
        : in_(in), saved_(saved), bodies_(saved.bodies), shapes_(in, left_out) {}

    bool read() {
        return read_settings() && (is_version_1() || read_surfaces()) && read_layers() && read_bodies() &&
               read_ignored_pairs() && read_targets() && (is_version_1() || read_part_targets()) && read_pairs() &&
               in_.finish();
    }

private:
    bool is_version_1() const { return in_.version() == 1; }
    const BodyRecord<D>& record_of(std::uint32_t body) const { return bodies_.slots.records[body]; }
    std::size_t slots() const { return bodies_.slots.records.size(); }
    bool is_alive(std::uint32_t body) const { return record_of(body).generation % 2 == 1; }

    bool read_settings() {
        Settings<D>& settings = saved_.settings;
        const auto dimension = in_.next<std::uint8_t>();
        if (dimension == 5 - D)
            in_.refuse(D == 2 ? "the snapshot is of a 3D world, and this one is 2D"
                              : "the snapshot is of a 2D world, and this one is 3D");
        in_(bodies_.step_number, settings.gravity, settings.up, settings.unit, settings.impact_speed, settings.sleep);
        return in_.require(dimension == D, "its dimension is neither 2 nor 3") &&
               in_.require(bodies_.step_number != 0 && is_unit(settings.up) && narrow(settings.unit) > 0 &&
                               settings.unit <= widen(unlimited) && settings.impact_speed >= 0,
                           "a setting of the world is out of range");
    }

    bool read_surfaces() {
        Settings<D>& settings = saved_.settings;
        in_(settings.has_up, settings.friction_rule, settings.bounce_rule);
        in_.check(fault_of_rules(settings.friction_rule, settings.bounce_rule));
        for (std::uint32_t left = in_.count(10); left > 0 && in_; --left) {
            const auto id = in_.next<std::uint32_t>();
            MaterialDef def;
            for (std::optional<float>* value : {&def.friction, &def.bounce})
                if (in_.next<bool>()) *value = in_.next<float>();
            const auto known = settings.materials.all();
            if (in_.check(fault_of(def)) &&
                in_.require((def.friction || def.bounce) && (known.empty() || known.back().id < id),
                            "a material sets nothing, or is out of order"))
                settings.materials.set(id, def);
        }
        return static_cast<bool>(in_);
    }

    bool read_layers() {
        const auto count = in_.next<int>();
        if (!in_.require(count >= 1 && count <= max_layers, "it has not 1 to 64 layers")) return false;
        LayerRules& layers = saved_.layers;
        LayerMatrix matrix = layers.matrix();
        for (int layer = 0; layer < count; ++layer) {
            const std::string_view name = in_.text();
            in_(matrix[layer]);
            const bool is_new = !name.empty() && !layers.has(layers.find(name));
            if (!in_.require(layer == 0 ? name == layers.name({}) : is_new, "a layer's name is empty or repeated"))
                return false;
            if (layer != 0) layers.add(name);
        }
        for (std::uint8_t a = 0; a < max_layers; ++a)
            for (std::uint8_t b = 0; b <= a; ++b) layers.let_meet({a}, {b}, (matrix[a] >> b & 1) != 0);
        return in_.require(layers.matrix() == matrix, "the layer matrix is not symmetric");
    }

    bool read_bodies() {
        const auto generations = in_.list<std::uint32_t>();
        bodies_.slots.vacant = in_.list<std::uint32_t>();
        bodies_.slots.retired = in_.list<std::uint32_t>();
        if (!in_.require(generations.size() <= most_slots, "it has too many bodies")) return false;

        enum class Use : std::uint8_t { other, vacant, retired };
        Array<Use> uses(generations.size());
        for (const Use use : {Use::vacant, Use::retired})
            for (const std::uint32_t body : use == Use::vacant ? bodies_.slots.vacant : bodies_.slots.retired)
                if (in_.require(body < uses.size() && uses[body] == Use::other && generations[body] % 2 == 0 &&
                                    (use == Use::retired || generations[body] != worn_out),
                                "a vacant slot is in use, or is listed twice"))
                    uses[body] = use;

        for (std::uint32_t body = 0; body < generations.size() && in_; ++body) {
            BodyRecord<D> record;
            record.generation = generations[body];
            const bool alive = record.generation % 2 == 1;
            if (alive || uses[body] == Use::retired)
                read_body(body, record, alive);
            else
                in_.require(uses[body] == Use::vacant || record.generation == worn_out, "a slot is unaccounted for");
            in_.require(record.generation != no_index, "a generation is out of range");
            bodies_.slots.records.edit(body) = record;
        }
        return static_cast<bool>(in_);
    }

    void read_body(std::uint32_t body, BodyRecord<D>& record, bool alive) {
        Collider<D>& collider = record.collider;
        const BodyReader reader{in_};
        Dynamics<D>& dynamics = record.dynamics;
        fields_before_dynamics(record, reader);
        if (is_version_1())
            version_1::read_dynamics(in_, collider.motion, dynamics);
        else if (in_.next<bool>())
            dynamics_fields(dynamics, in_);
        const bool edited = record.edited_at == bodies_.step_number, woken = collider.has(woken_flag);
        collider.put(woken_flag, false);
        in_.require(collider.motion <= Motion::character && suits_its_set(collider, alive, edited) &&
                        (collider.flags & ~flag::stored) == 0 && (alive || edited) &&
                        (edited || record.label.added_at != bodies_.step_number),
                    "a body's state does not suit its motion");
        if (is_version_1()) collider.put(flag::immovable, version_1::is_immovable(collider.motion));
        in_.require(saved_.layers.has({collider.layer}), "a body is on no layer");
        in_.check(fault_of_pose<D>(collider.position, collider.rotation));
        in_.check(fault_of(dynamics));
        in_.require(!dynamics.has_force() || takes_forces(collider), "a force acts on a body that takes none");

        if (edited) bodies_.edited.push_back(body);
        if (woken) bodies_.woken.push_back(body);
        if (collider.set == Set::moving) bodies_.movers.push_back(body);
        bodies_.sleepers += collider.is_asleep();
        if (!alive) return;

        const std::string_view name = in_.text();
        in_.require(name.empty() || names_.insert(name).second, "two bodies have one name");
        record.label.name = name_of(name);
        collider.shape = shapes_.read();
        in_.require(std::cmp_less_equal(std::bit_width(part_layers_of(collider.shape).bits), saved_.layers.count()),
                    "a part is on no layer");
        in_.check(fault_of_mover(collider.shape, collider.motion, dynamics.velocity, dynamics.angular_velocity));
        // What follows from the shape is worked out anew, so that the two cannot disagree.
        if (in_.check(fault_of_turner(collider.shape, dynamics.inertia_is_given))) refresh_mass(collider, dynamics);
        if (collider.motion == Motion::character) read_character(body);
    }

    void read_character(std::uint32_t body) {
        saved_.characters.add(body, settings_of(saved_.settings, {}), {});
        Character<D>& character = saved_.characters.of(body);
        if (is_version_1())
            walker_fields(character, in_);
        else
            character_fields(character, in_);
        character.trail.resize(in_.count(sizeof(DVec<D>)));
        in_(character.trail);
        character.pending_hits.resize(in_.count(sizeof(Vec<D>) + sizeof(DVec<D>)));
        for (PendingHit<D>& pending : character.pending_hits) {
            pending_hit_fields(pending, in_);
            pending.hit.a = body;
            pending.hit.b = pending.other.index;
        }
        in_.check(fault_of(character));
    }

    // Keys come in rising order.
    PairKey read_key(PairKey previous) {
        const auto a = in_.next<std::uint32_t>(), b = in_.next<std::uint32_t>();
        in_.require(a < b && b < slots() && pair_key(a, b) > previous, "a pair is out of range or of order");
        return pair_key(a, b);
    }

    bool read_ignored_pairs() {
        Array<PairKey> keys;
        PairKey key = 0;
        for (std::uint32_t left = in_.count(8); left > 0; --left) {
            key = read_key(key);
            if (!in_ ||
                !in_.require(is_alive(first_of(key)) && is_alive(second_of(key)), "a removed body ignores another"))
                return false;
            keys.push_back(key);
            for (const std::uint32_t body : {first_of(key), second_of(key)})
                bodies_.slots.records.edit(body).collider.put(flag::ignores_some, true);
        }
        bodies_.ignored_pairs = IgnoredPairs(keys);
        return static_cast<bool>(in_);
    }

    bool read_targets() {
        bodies_.targets.resize(in_.count(8 + sizeof(Pose<D>)));
        for (Target<D>& target : bodies_.targets) {
            target_fields(target, in_);
            in_.require(target.body.index < slots(), "a target is of no body");
            in_.check(fault_of_pose(target.pose));
        }
        return static_cast<bool>(in_);
    }

    bool read_part_targets() {
        bodies_.part_targets.resize(in_.count(12 + sizeof(Pose<D>)));
        const PartTarget<D>* last = nullptr;
        for (PartTarget<D>& target : bodies_.part_targets) {
            part_target_fields(target, in_);
            in_.require(target.body.index < slots(), "a target is of no body");
            in_.require(target.part == 0 || (last && last->body == target.body && last->part + 1 == target.part),
                        "the targets of parts are out of order");
            in_.check(fault_of_pose(target.pose));
            last = &target;
        }
        return static_cast<bool>(in_);
    }

    void read_pair_list(const StoreView<D>& world, PairList<D>& list) {
        list.pairs.resize(in_.count(15));
        PairKey key = 0;
        for (Pair& pair : list.pairs) {
            pair.key = key = read_key(key);
            if (is_version_1())
                version_1::read_pair(in_, pair);
            else
                pair_fields(pair, in_);
            list.aim(pair);
            const std::uint32_t count = in_.count(sizeof(DVec<D>) + 2 * sizeof(Piece));
            pair.contact_count = static_cast<std::uint16_t>(count);
            if (!in_.require(count == pair.contact_count, "a pair has too many contacts") ||
                !in_.require(world.suits_its_bodies(pair), "a pair does not suit its bodies"))
                return;
            list.contacts.resize(list.contacts.size() + pair.contact_count);
            if (is_version_1()) {
                version_1::read_contacts(in_, pair, list);
                continue;
            }
            for (PairContact<D>& contact : list.contacts_of(pair)) contact_fields(contact, in_);
            for (std::uint32_t i = 0; pair.kind == PairKind::responding && i < pair.contact_count; ++i)
                manifold_fields(list.manifolds.emplace_back(), in_);
        }
    }

    // Pairs are checked against bodies, and parked, in a store of their own.
    bool read_pairs() {
        for (const std::uint32_t body : bodies_.movers) bodies_.mover_records.push_back(record_of(body));
        Store<D> store;
        store.settings = saved_.settings;
        store.layers = saved_.layers;
        store.bodies.restore(bodies_);
        store.pairs.make_slots(slots());

        PairList<D> live, parked;
        read_pair_list(store.view(), live);
        read_pair_list(store.view(), parked);
        if (!in_) return false;
        store.pairs.rewrite_live([&](PairList<D>& list) { list = std::move(parked); });
        store.pairs.park([](const Pair&) { return true; });
        store.pairs.rewrite_live([&](PairList<D>& list) { list = std::move(live); });
        store.pairs.save(saved_.pairs);
        return in_.check(store.find_fault_in_pairs());
    }

    ByteReader& in_;
    SavedWorld<D>& saved_;
    typename Bodies<D>::Saved& bodies_;
    ShapeReader<D> shapes_;
    std::set<std::string_view, std::less<>, Charged<std::string_view>> names_;
};

}  // namespace

template <int D>
bool read_snapshot(ByteReader& in, List<Shape<D>> left_out, SavedWorld<D>& saved) {
    return SnapshotReader<D>(in, saved, left_out).read();
}

template bool read_snapshot(ByteReader&, List<Shape<2>>, SavedWorld<2>&);
template bool read_snapshot(ByteReader&, List<Shape<3>>, SavedWorld<3>&);

}  // namespace graze::detail

int graze::snapshot_dimension(List<std::byte> snapshot) {
    const auto dimension = detail::ByteReader(snapshot, detail::snapshot_format).next<std::uint8_t>();
    return dimension == 2 || dimension == 3 ? dimension : 0;
}
