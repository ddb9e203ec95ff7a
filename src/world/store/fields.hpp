// The records that a world keeps between steps, field by field. The hash and both directions of a snapshot go by these
// lists, so a change here is a change of the snapshot format. Each takes a const record to write or hash it, or a
// mutable one to read it.
#pragma once

#include <cstring>
#include <type_traits>
#include <utility>

namespace graze::detail {

template <std::size_t>
struct AnyMember {
    template <class T>
    operator T() const;
};
template <class T, std::size_t... Places>
constexpr bool takes_initializers(std::index_sequence<Places...> /*places*/) {
    return requires {
        T{AnyMember<Places>{}...};
    };
}
template <class T, std::size_t Count>
inline constexpr bool has_members = takes_initializers<std::remove_cvref_t<T>>(std::make_index_sequence<Count>{}) &&
                                    !takes_initializers<std::remove_cvref_t<T>>(std::make_index_sequence<Count + 1>{});

// It does not compile unless every member of the record is named.
template <class Record, class... Members>
void visit_all(Record& /*record*/, auto& visit, Members&... members) {
    static_assert(has_members<Record, sizeof...(Members)>, "a member of this record is missing from its list");
    visit(members...);
}

void dynamics_fields(auto& dynamics, auto& visit) {
    visit_all(dynamics, visit, dynamics.velocity, dynamics.angular_velocity, dynamics.mass, dynamics.gravity_scale,
              dynamics.bounce, dynamics.friction, dynamics.linear_damping, dynamics.angular_damping,
              dynamics.rolling_resistance, dynamics.lock_rotation, dynamics.locked_axes, dynamics.center_is_given,
              dynamics.inertia_is_given, dynamics.center_of_mass, dynamics.inertia, dynamics.surface_velocity,
              dynamics.force, dynamics.torque, dynamics.residue, dynamics.rest_position, dynamics.rest_turn,
              dynamics.rest_time, dynamics.in_large_pile);
}

// Whether all is at its default. By bits, as a negative zero must not come back different from a page that happens to
// be stored.
template <class Record>
bool is_blank(const Record& dynamics) {
    static constexpr Record blank{};
    bool same = true;
    const auto compare = [&](const auto&... members) {
        const auto compare_one = [&](const auto& member) {
            const auto offset = reinterpret_cast<const char*>(&member) - reinterpret_cast<const char*>(&dynamics);
            // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the bits matter, as -0 is not blank
            same = same && std::memcmp(&member, reinterpret_cast<const char*>(&blank) + offset, sizeof member) == 0;
        };
        (compare_one(members), ...);
    };
    dynamics_fields(dynamics, compare);
    return same;
}

// The hash leaves out what goes to `visit.unhashed`, as that may rightly differ between machines.
void fields_before_dynamics(auto&& body, auto& visit) {
    // These do not compile once a member is added.
    auto& [shape, position, rotation, layer, motion, set, flags] = body.collider;
    auto& [user, name, added_at, teleports] = body.label;
    visit(position, rotation, layer, motion, set);
    visit.flags(flags);
    visit.unhashed(user, added_at, body.edited_at);
}

// Of a BodyRecord or a BodyView, but for the shape and the name, which vary in length.
void body_fields(auto&& body, auto& visit) {
    fields_before_dynamics(body, visit);
    dynamics_fields(body.dynamics, visit);
}

void handle_fields(auto& body, auto& visit) {
    visit_all(body, visit, body.index, body.generation);
}

void piece_fields(auto& piece, auto& visit) {
    visit(piece.part, piece.element, piece.material);
}

void pair_fields(auto& pair, auto& visit) {
    visit(pair.kind, pair.touching, pair.held, pair.crushed, pair.inside);
}

void contact_fields(auto& contact, auto& visit) {
    visit(contact.point_a, contact.normal, contact.distance);
    piece_fields(contact.piece_a, visit);
    piece_fields(contact.piece_b, visit);
}

void manifold_fields(auto& manifold, auto& visit) {
    visit_all(manifold, visit, manifold.count, manifold.touches, manifold.blocks, manifold.offsets, manifold.distances,
              manifold.loads, manifold.friction, manifold.torque, manifold.impulse, manifold.rocking, manifold.drift);
}

void target_fields(auto& target, auto& visit) {
    handle_fields(target.body, visit);
    visit(target.pose);
}

void part_target_fields(auto& target, auto& visit) {
    target_fields(target, visit);
    visit(target.part);
}

}  // namespace graze::detail
