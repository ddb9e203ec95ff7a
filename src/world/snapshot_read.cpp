// A snapshot is read into a world of its own and checked there for all that a step relies on, since a checksum proves
// only that nothing changed by accident. The real world is then restored from that one.
#include "shape/shape_bytes.hpp"
#include "world/checkpoint.hpp"
#include "world/checks.hpp"
#include "world/fields.hpp"
#include "world/history.hpp"
#include "world/instantiate.hpp"
#include "world/snapshot.hpp"

namespace graze {

using namespace detail;

namespace {

template <int D>
bool is_unit(const DVec<D>& direction) {
    return std::abs(length_squared(direction) - 1) < 1e-3;
}

template <int D>
bool is_within_floats(const DVec<D>& v) {
    return largest_component(v) <= beyond;
}

template <int D>
class SnapshotReader {
public:
    SnapshotReader(ByteReader& in, WorldState<D>& world, List<Shape<D>> left_out)
        : in_(in), world_(world), bodies_(world.bodies), shapes_(in, left_out) {}

    bool read() {
        return read_settings() && read_layers() && read_bodies() && read_ignored_pairs() && read_targets() &&
               read_pairs() && in_.finish();
    }

private:
    bool read_settings() {
        const auto dimension = in_.next<std::uint8_t>();
        if (dimension == 5 - D)
            in_.refuse(D == 2 ? "the snapshot is of a 3D world, and this one is 2D"
                              : "the snapshot is of a 2D world, and this one is 3D");
        in_(world_.step_number, world_.def.gravity, world_.up, world_.unit, world_.impact_speed, world_.def.sleep);
        return in_.require(dimension == D, "its dimension is neither 2 nor 3") &&
               in_.require(world_.step_number != 0 && is_unit(world_.up) && narrow(world_.unit) > 0 &&
                               world_.unit <= widen(unlimited) && world_.impact_speed >= 0,
                           "a setting of the world is out of range");
    }

    bool read_layers() {
        Rules& rules = world_.rules;
        in_(rules.layer_count);
        if (!in_.require(rules.layer_count >= 1 && rules.layer_count <= max_layers, "it has not 1 to 64 layers"))
            return false;
        for (int layer = 0; layer < rules.layer_count; ++layer) {
            const std::string& name = rules.layer_names[layer] = in_.text();
            in_(rules.matrix[layer]);
            in_.require(!name.empty() && std::count(rules.layer_names.begin(), rules.layer_names.end(), name) == 1,
                        "a layer's name is empty or repeated");
        }
        for (std::uint8_t a = 0; a < max_layers; ++a)
            for (std::uint8_t b = 0; b < a; ++b)
                in_.require(rules.layers_meet(a, b) == rules.layers_meet(b, a), "the layer matrix is not symmetric");
        return static_cast<bool>(in_);
    }

    bool read_bodies() {
        const auto generations = in_.list<std::uint32_t>();
        bodies_.vacant = in_.list<std::uint32_t>();
        bodies_.retired = in_.list<std::uint32_t>();
        if (!in_.require(generations.size() <= most_slots, "it has too many bodies")) return false;

        enum class Use : std::uint8_t { other, vacant, retired };
        std::vector<Use> uses(generations.size());
        for (const Use use : {Use::vacant, Use::retired})
            for (const std::uint32_t body : use == Use::vacant ? bodies_.vacant : bodies_.retired)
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
            bodies_.resize(body + 1);
            bodies_.put(body, record);
        }
        world_.pairs.make_slots(bodies_.slots());
        return static_cast<bool>(in_);
    }

    void read_body(std::uint32_t body, BodyRecord<D>& record, bool alive) {
        Collider<D>& collider = record.collider;
        std::uint8_t flags = 0;
        in_(collider.position, collider.rotation, collider.layer, collider.motion, collider.set, flags,
            record.label.user, record.label.added_at, record.edited_at);
        collider.trigger = (flags & stored_flag::trigger) != 0;
        collider.one_way = (flags & stored_flag::one_way) != 0;
        collider.vetoes = (flags & stored_flag::vetoes) != 0;
        collider.propelled = (flags & stored_flag::propelled) != 0;
        const Dynamics<D>& dynamics = record.dynamics;
        dynamics_fields(record.dynamics, in_);

        const bool edited = record.edited_at == world_.step_number;
        const bool suits = collider.set == Set::absent ||
                           (alive && collider.set <= Set::moving &&
                            (collider.set == Set::fixed) == (collider.motion == Motion::fixed) &&
                            (collider.set != Set::idle || (collider.motion != Motion::character && !edited)));
        in_.require(suits && collider.motion <= Motion::character && flags <= stored_flag::all && (alive || edited) &&
                        (edited || record.label.added_at != world_.step_number),
                    "a body's state does not suit its motion");
        in_.require(world_.rules.has({collider.layer}), "a body is on no layer");
        for (const char* fault : {fault_of_pose<D>(collider.position, collider.rotation), fault_of_mass(dynamics.mass),
                                  fault_of_bounce(dynamics.bounce), fault_of_friction(dynamics.friction)})
            in_.check(fault);

        if (edited) world_.edited.push_back(body);
        if ((flags & stored_flag::woken) != 0) world_.woken.push_back(body);
        if (collider.set == Set::moving) world_.movers.push_back(body);
        world_.sleepers += collider.is_asleep();
        if (!alive) return;

        const std::string_view name = in_.text();
        in_.require(!bodies_.find(name), "two bodies have one name");
        record.label.name = name_of(name);
        collider.shape = shapes_.read();
        in_.check(fault_of_mover(collider.shape, collider.motion, dynamics.velocity, dynamics.angular_velocity));
        if (collider.motion == Motion::character) read_character(body);
    }

    void read_character(std::uint32_t body) {
        world_.characters.add(body, {}, {});
        Character<D>& character = world_.characters.all.back();
        character_fields(character, in_);
        const CharacterSettings<D>& settings = character.settings;
        const Stance<D>& stance = character.stance;
        in_.require(is_unit(settings.up) && std::min({settings.step_height, settings.snap, settings.strength}) >= 0 &&
                        settings.min_ground_up > 0 && settings.min_ground_up <= 1,
                    "a character's setting is out of range");
        in_.require(is_within_floats(stance.position) && is_within_floats(stance.pace) &&
                        (!stance.grounded || is_unit(stance.ground_normal)),
                    "a character's stance is out of range");

        character.trail.resize(in_.count(sizeof(DVec<D>)));
        in_(character.trail);
        character.pending_hits.resize(in_.count(sizeof(Vec<D>) + sizeof(DVec<D>)));
        for (PendingHit<D>& pending : character.pending_hits) {
            pending_hit_fields(pending, in_);
            pending.hit.a = body;
            pending.hit.b = pending.other.index;
            in_.require(pending.hit.b != body && pending.hit.time >= 0 &&
                            pending.hit.time <= static_cast<double>(character.trail.size()) - 1,
                        "a character's hit is not on its trail");
        }
    }

    // Keys come in rising order.
    PairKey read_key(PairKey previous) {
        const auto a = in_.next<std::uint32_t>(), b = in_.next<std::uint32_t>();
        in_.require(a < b && b < bodies_.slots() && pair_key(a, b) > previous, "a pair is out of range or of order");
        return pair_key(a, b);
    }

    bool read_ignored_pairs() {
        PairKey key = 0;
        for (std::uint32_t left = in_.count(8); left > 0; --left) {
            key = read_key(key);
            if (!in_ || !in_.require(bodies_.is_alive(first_of(key)) && bodies_.is_alive(second_of(key)),
                                     "a removed body ignores another"))
                return false;
            world_.rules.ignored_pairs.push_back(key);
            world_.collider(first_of(key)).ignores_some = world_.collider(second_of(key)).ignores_some = true;
        }
        return static_cast<bool>(in_);
    }

    bool read_targets() {
        world_.targets.resize(in_.count(8 + sizeof(Pose<D>)));
        for (Target<D>& target : world_.targets) {
            target_fields(target, in_);
            in_.require(target.body.index < bodies_.slots(), "a target is of no body");
            in_.check(fault_of_pose(target.pose));
        }
        return static_cast<bool>(in_);
    }

    // Unless one of the two has been edited since, the last step left the pair in keeping with its bodies.
    bool suits_its_bodies(const Pair& pair) const {
        const bool solid = pair.kind == PairKind::detected || pair.kind == PairKind::responding;
        if (pair.kind == PairKind::unrelated || pair.kind > PairKind::both_triggers ||
            solid != (pair.contact_count != 0))
            return false;
        return world_.is_edited(pair.a()) || world_.is_edited(pair.b()) ||
               world_.kind_of(pair.a(), pair.b()) == pair.kind;
    }

    void read_pair_list(PairList<D>& list) {
        list.pairs.resize(in_.count(15));
        PairKey key = 0;
        for (Pair& pair : list.pairs) {
            pair.key = key = read_key(key);
            pair_fields(pair, in_);
            pair.first_contact = static_cast<std::uint32_t>(list.contacts.size());
            pair.contact_count = in_.count(sizeof(DVec<D>) + 2 * sizeof(Piece));
            if (!in_ || !in_.require(suits_its_bodies(pair), "a pair does not suit its bodies")) return;
            list.contacts.resize(list.contacts.size() + pair.contact_count);
            for (PairContact<D>& contact : list.contacts_of(pair)) {
                contact_fields(contact, in_);
                in_.require(is_unit(widen(contact.normal)), "a contact's normal is not of unit length");
            }
        }
    }

    bool read_pairs() {
        PairList<D> live;
        PairList<D>& parked = world_.pairs.live;
        read_pair_list(live);
        read_pair_list(parked);
        if (!in_) return false;

        std::vector<bool> is_woken(bodies_.slots());
        for (const std::uint32_t body : world_.woken) is_woken[body] = true;
        const auto rests = [&](std::uint32_t body) {
            return world_.collider(body).set != Set::moving || is_woken[body] || world_.is_edited(body);
        };
        const auto by_key = [](const Pair& p, const Pair& q) { return p.key < q.key; };
        for (const Pair& pair : parked.pairs)
            in_.require(rests(pair.a()) && rests(pair.b()) &&
                            !std::binary_search(live.pairs.begin(), live.pairs.end(), pair, by_key),
                        "a resting pair does not rest");
        world_.pairs.park([](const Pair&) { return true; });
        world_.pairs.live = std::move(live);
        return static_cast<bool>(in_);
    }

    ByteReader& in_;
    WorldState<D>& world_;
    Bodies<D>& bodies_;
    ShapeReader<D> shapes_;
};

}  // namespace

template <int D>
Result<> World<D>::load(List<std::byte> snapshot, List<Shape<D>> left_out) {
    const Change<D> change(state_, "load");
    if (!change.allowed()) return change.error();
    SavedWorld<D> saved;
    {
        ByteReader in(snapshot, snapshot_format);
        WorldState<D> stored({.threads = 1});
        if (!SnapshotReader<D>(in, stored, left_out).read()) {
            change.check(in.error().c_str());
            return change.error();
        }
        save_world(stored, saved);
    }
    if (state_->history) state_->history->clear();
    restore_world(*state_, saved);
    // A game that never saves should not keep a second copy of every body.
    state_->bodies.forget_saves();
    state_->pairs.forget_saves();
    return {};
}

int snapshot_dimension(List<std::byte> snapshot) {
    const auto dimension = ByteReader(snapshot, snapshot_format).next<std::uint8_t>();
    return dimension == 2 || dimension == 3 ? dimension : 0;
}

GRAZE_INSTANTIATE_WORLD

}  // namespace graze
