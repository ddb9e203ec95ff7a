// The short way through the narrow phase, for what swarms are made of: two convex solids that only report each other,
// and that were put where they are rather than moved there.
#pragma once

#include "world/state.hpp"

namespace graze::detail {

template <int D>
GRAZE_INLINE WorldEvent<D>& add_event(const Bodies<D>& bodies, std::vector<WorldEvent<D>>& events, Event kind,
                                      std::uint32_t a, std::uint32_t b) {
    WorldEvent<D>& event = events.emplace_back();
    event.kind = kind;
    event.a = bodies.handle(a);
    event.b = bodies.handle(b);
    event.user_a = bodies.labels[a].user;
    event.user_b = bodies.labels[b].user;
    return event;
}

template <int D>
GRAZE_INLINE void describe(WorldEvent<D>& event, const PairContact<D>& contact) {
    event.point = narrow(contact.point_a);
    event.normal = contact.normal;
    event.piece_a = contact.piece_a;
    event.piece_b = contact.piece_b;
}

template <int D>
class Detector {
public:
    Detector(const WorldState<D>& world, Workspace<D>& space)
        : world_(world),
          space_(space),
          colliders_(world.bodies.colliders.data()),
          any_tracks_(!world.step.tracks.all.empty()) {}

    // The pair is a candidate.
    GRAZE_INLINE bool suits(PairKey key) const {
        const std::uint32_t a = first_of(key), b = second_of(key);
        const Tracks<D>& tracks = world_.step.tracks;
        return is_plain(colliders_[a]) && is_plain(colliders_[b]) &&
               world_.rules.layers_meet(colliders_[a].layer, colliders_[b].layer) &&
               (!any_tracks_ || (tracks.index_of(a) & tracks.index_of(b)) == no_index);
    }

    GRAZE_INLINE void update(PairKey key, bool touched) const {
        const std::uint32_t a = first_of(key), b = second_of(key);
        const bool both_balls =
            colliders_[a].shape.kind() == ShapeKind::ball && colliders_[b].shape.kind() == ShapeKind::ball;
        if (both_balls ? add_contact_of_balls(a, b, touched) : add_contact(a, b, touched)) {
            Pair& pair = space_.found.pairs.emplace_back();
            pair.key = key;
            pair.first_contact = static_cast<std::uint32_t>(space_.found.contacts.size() - 1);
            pair.contact_count = 1;
            pair.kind = PairKind::detected;
            if (!touched)
                describe(add_event(world_.bodies, space_.events, Event::collision_enter, a, b),
                         space_.found.contacts.back());
        } else if (touched) {
            add_event(world_.bodies, space_.events, Event::collision_exit, a, b);
        }
    }

private:
    GRAZE_INLINE static bool is_plain(const Collider<D>& collider) {
        return collider.motion <= Motion::kinematic && !collider.trigger && !collider.ignores_some &&
               is_one_piece(collider.shape);
    }

    GRAZE_INLINE bool add_contact_of_balls(std::uint32_t a, std::uint32_t b, bool touched) const {
        const ShapeData &ball_a = ShapeAccess::data(colliders_[a].shape),
                        &ball_b = ShapeAccess::data(colliders_[b].shape);
        const DVec<D> center = widen(colliders_[a].position), offset = widen(colliders_[b].position) - center;
        const double squared = length_squared(offset), radii = widen(ball_a.radius) + widen(ball_b.radius);
        // Squares decide long before a root would, so a wrong guess at the branch costs less.
        if (squared > radii * radii) {
            if (!touched) return false;
            const double reach = radii + world_.skin_of(a, b).begin();
            if (squared > reach * reach) return false;
        }
        const double apart = std::sqrt(squared);
        const DVec<D> normal = squared > 0 ? offset * (1 / apart) : unit_axis<D>(1);
        PairContact<D>& contact = space_.found.contacts.emplace_back();
        contact.point_a = center + normal * widen(ball_a.radius);
        for (int axis = 0; axis < D; ++axis) contact.normal[axis] = static_cast<float>(normal[axis]);
        contact.distance = narrow(apart - radii);
        contact.piece_a.material = ball_a.material;
        contact.piece_b.material = ball_b.material;
        return true;
    }

    bool add_contact(std::uint32_t a, std::uint32_t b, bool touched) const {
        const Convex<D> piece_a = only_piece_in(colliders_[a].shape, [&] { return colliders_[a].frame(); });
        const Convex<D> piece_b = only_piece_in(colliders_[b].shape, [&] { return colliders_[b].frame(); });
        Gap<D> gap;
        if (!find_gap(piece_a, piece_b, touched ? world_.skin_of(a, b).begin() : 0, gap)) return false;
        PairContact<D>& contact = space_.found.contacts.emplace_back();
        contact.point_a = gap.point_a;
        contact.normal = narrow(gap.normal);
        contact.distance = narrow(gap.distance);
        contact.piece_a = piece_a.piece;
        contact.piece_b = piece_b.piece;
        return true;
    }

    const WorldState<D>& world_;
    Workspace<D>& space_;
    const Collider<D>* colliders_;
    bool any_tracks_;
};

}  // namespace graze::detail
