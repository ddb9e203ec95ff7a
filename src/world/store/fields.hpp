// The records that a world keeps between steps, field by field. The hash and both directions of a snapshot go by these
// lists, so a change here is a change of the snapshot format. Each takes a const record to write or hash it, or a
// mutable one to read it.
#pragma once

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
              dynamics.bounce, dynamics.friction, dynamics.residue, dynamics.rest_position, dynamics.rest_time,
              dynamics.support_normal, dynamics.in_large_pile);
}

// Of a BodyRecord or a BodyView, but for the shape and the name, which vary in length. The hash leaves out what goes to
// `visit.unhashed`, as that may rightly differ between machines.
void body_fields(auto&& body, auto& visit) {
    // These do not compile once a member is added.
    auto& [shape, position, rotation, layer, motion, set, flags] = body.collider;
    auto& [user, name, added_at, teleports] = body.label;
    visit(position, rotation, layer, motion, set);
    visit.flags(flags);
    visit.unhashed(user, added_at, body.edited_at);
    dynamics_fields(body.dynamics, visit);
}

void handle_fields(auto& body, auto& visit) {
    visit_all(body, visit, body.index, body.generation);
}

void piece_fields(auto& piece, auto& visit) {
    visit(piece.part, piece.element, piece.material);
}

void pair_fields(auto& pair, auto& visit) {
    visit(pair.kind, pair.held, pair.crushed);
}

void contact_fields(auto& contact, auto& visit) {
    visit(contact.point_a, contact.normal, contact.distance);
    piece_fields(contact.piece_a, visit);
    piece_fields(contact.piece_b, visit);
    visit(contact.armed, contact.steady, contact.impulse, contact.friction_impulse);
}

void target_fields(auto& target, auto& visit) {
    handle_fields(target.body, visit);
    visit(target.pose);
}

}  // namespace graze::detail
