// The records of a snapshot of version 1, where they differ from those of store/fields.hpp. These lists never change:
// what a world no longer keeps is read into a local. Its settings end before `has_up`, the rules and the materials.
#pragma once

#include "base/bytes.hpp"
#include "world/store/fields.hpp"
#include "world/store/pairs.hpp"

namespace graze::detail::version_1 {

// Contacts turned no body then, and a saved game or a baked level should go on as it was.
inline bool is_locked(Motion motion) {
    return motion == Motion::dynamic;
}

// Nor did they move a character.
inline bool is_immovable(Motion motion) {
    return motion == Motion::character;
}

template <int D>
void read_dynamics(ByteReader& in, Motion motion, Dynamics<D>& dynamics) {
    Vec<D> support_normal;
    in(dynamics.velocity, dynamics.angular_velocity, dynamics.mass, dynamics.gravity_scale, dynamics.bounce,
       dynamics.friction, dynamics.residue, dynamics.rest_position, dynamics.rest_time, support_normal,
       dynamics.in_large_pile);
    dynamics.lock_rotation = is_locked(motion);
}

inline void read_pair(ByteReader& in, Pair& pair) {
    // Its kinds 3, 4 and 5 say that a is a trigger, that b is, and that both are.
    const auto kind = in.next<std::uint8_t>();
    in(pair.held, pair.crushed);
    pair.touching = kind < 3;
    pair.kind = pair.touching ? static_cast<PairKind>(kind) : PairKind::sensing;
    pair.inside = static_cast<std::uint8_t>(pair.touching ? 0 : kind - 2);
}

// A contact was one point, which is all that a locked body needs. Its forces are found again in the first step.
template <int D>
void read_contacts(ByteReader& in, const Pair& pair, PairList<D>& list) {
    for (PairContact<D>& contact : list.contacts_of(pair)) {
        PairManifold<D> manifold;
        bool steady = false;
        Vec<D> friction_impulse;
        in(contact.point_a, contact.normal, contact.distance);
        piece_fields(contact.piece_a, in);
        piece_fields(contact.piece_b, in);
        in(manifold.blocks, steady, manifold.impulse, friction_impulse);
        manifold.distances[0] = contact.distance;
        if (pair.kind == PairKind::responding) list.manifolds.push_back(manifold);
    }
}

}  // namespace graze::detail::version_1
