// Whatever iteration did, an island that no mover or belt drives ends with no more kinetic energy than it had, plus the
// work of gravity and of walks. Where it would, all its motion is scaled back, keeping its momentum unless something
// holds it.
#include "world/dynamics/group.hpp"

namespace graze::detail {

namespace {

template <int D>
class Outcome {
public:
    Outcome(const StepView<D>& world, Group<D>& group, PairStore<D>& pairs)
        : world_(world), group_(group), pairs_(pairs) {}

    void write() const {
        for (Island& island : group_.islands) settle(island);
        group_.share_out(group_.all_members(), 256, [&](Range share) {
            for (const std::uint32_t member : share) write_track(member);
        });
        for (const std::uint32_t link : group_.all_links())
            if (group_.links[link].is_hit || group_.links[link].is_overrun) note_hit(link);
    }

private:
    // `check` is finite only if all that was found is.
    struct Forces {
        double check = 0;
        bool has_support = false, is_driven = false, is_held = false;
        double drive = 0;  // the most work that moving surfaces have done

        void operator+=(const Forces& other) {
            check += other.check, drive += other.drive;
            has_support |= other.has_support, is_driven |= other.is_driven, is_held |= other.is_held;
        }
    };
    struct Energy {
        double before = 0, after = 0, work = 0, push_work = 0, mass = 0, check = 0;
        bool is_inexact = false;
        DVec<D> momentum{}, free_momentum{};  // the second is what it would have with no contacts

        void operator+=(const Energy& other) {
            before += other.before, after += other.after, work += other.work, push_work += other.push_work;
            mass += other.mass, check += other.check, momentum += other.momentum, free_momentum += other.free_momentum;
            is_inexact |= other.is_inexact;
        }
    };

    // Twice the energy of each spin, for a mass of 1.
    GRAZE_INLINE std::array<double, 2> spin_energies(const Member<D>& member, const DTurn<D>& before,
                                                     const DTurn<D>& after) const {
        const Dynamics<D>& dynamics = world_.dynamics(member.body);
        if constexpr (D == 2) {
            return {widen(dynamics.inertia[0]) * before * before, widen(dynamics.inertia[0]) * after * after};
        } else {
            if (!dynamics.can_turn()) return {};
            const Basis<3> basis =
                dynamics.inertia_is_given ? basis_of(world_.collider(member.body).rotation) : member.track->basis;
            const Basis<3> inertia = own_inertia_of(dynamics);
            const DVec3 first = basis.to_local(before), second = basis.to_local(after);
            return {dot(first, times(inertia, first)) * member.rigid.inverse_mass,
                    dot(second, times(inertia, second)) * member.rigid.inverse_mass};
        }
    }

    GRAZE_INLINE void sum_up_links(std::uint32_t index) const {
        Member<D>& member = group_.members[index];
        bool presses = false, in_pile = false;
        std::uint8_t bounces = 0;
        for (const std::uint32_t i : group_.links_of(index)) {
            const Link& link = group_.links[i];
            presses |= link.presses;
            in_pile |= (link.b != no_index) & (group_.is_rigid ? link.presses : !link.left_out);
            bounces |= link.bounces;
        }
        member.in_pile = in_pile;
        member.has_bounced = bounces != 0;
        member.flies = !presses && is_zero(group_.pushed.linear(index)) && !member.is_shifted &&
                       !is_zero(group_.moved.linear(index));
    }

    Energy energy_of(Range members) const {
        Energy energy;
        for (const std::uint32_t i : members) {
            sum_up_links(i);
            const Member<D>& member = group_.members[i];
            const DVec<D> velocity = group_.velocity.linear(i), pushed = group_.pushed.linear(i);
            const DTurn<D> turned = group_.moved.angular(i) + group_.pushed.angular(i);
            energy.check += length_squared(velocity) + length_squared(pushed) + dot(turned, turned);
            if (member.flies) continue;
            const double mass = 1 / member.rigid.inverse_mass;
            const auto [spin_before, spin_after] = spin_energies(member, member.rigid.spin, group_.velocity.angular(i));
            energy.before += mass * (length_squared(member.rigid.velocity) + spin_before) / 2;
            energy.after += mass * (length_squared(velocity) + spin_after) / 2;
            energy.work += mass * dot(member.track->fall, group_.moved.linear(i));
            energy.push_work += mass * dot(member.track->fall, pushed);
            energy.is_inexact |= member.lightness != 1;
            energy.momentum += velocity * mass;
            energy.free_momentum += (member.rigid.velocity + member.track->fall) * mass;
            energy.mass += mass;
        }
        energy.work /= world_.dt, energy.push_work /= world_.dt;
        return energy;
    }

    // A body that slides along a curve meets a new normal in every step, and must not pay for each as for a hit.
    void round_curve(const Island& island, Energy& energy) const {
        const std::uint32_t index = group_.members_of(island).first;
        const Member<D>& member = group_.members[index];
        double closing = 0;
        DVec<D> normal{};
        bool was_sliding = false;
        for (const std::uint32_t link : group_.links_of(index)) {
            was_sliding = was_sliding || group_.encounters[link].was_pressed;
            // What only topples has a point that is not closing.
            double stopped = dot(member.rigid.velocity, group_.normal_of(link));
            for (const auto& point : std::span(group_.rows[link].points, group_.links[link].point_count))
                stopped = min_of(stopped, dot(member.rigid.velocity_at(member.rigid.pivot + vector_at<D>(point.arm)),
                                              group_.normal_of(link)));
            if (!group_.links[link].presses || stopped <= closing) continue;
            closing = stopped;
            normal = group_.normal_of(link);
        }
        const DVec<D> velocity = group_.velocity.linear(index);
        if (!was_sliding || closing == 0 || std::abs(dot(velocity, normal)) > closing / 64) return;
        if (length(group_.velocity.angular(index) - member.rigid.spin) * widen(member.radii.outer) > closing / 2)
            return;  // it has only toppled
        const double spare = 2 * (energy.before + energy.work - energy.after) / energy.mass;
        group_.velocity.add(index, rounding_a_curve(velocity, min_of(closing, std::sqrt(max_of(spare, 0.0)))));
        energy.after += energy.mass * (length_squared(group_.velocity.linear(index)) - length_squared(velocity)) / 2;
    }

    // Masses and speeds at the ends of the range of floats can overflow the kernel.
    void stand_still(const Island& island) const {
        for (const std::uint32_t link : group_.links_of(island)) group_.links[link].left_out = true;
        write_forces(group_.links_of(island));
        for (const std::uint32_t member : group_.members_of(island)) {
            for (const Motions<D>& motions : {group_.velocity, group_.moved, group_.pushed})
                motions.set(member, {}, {});
            sum_up_links(member);
        }
    }

    void settle(Island& island) const {
        const Forces forces =
            group_.sum_up(group_.links_of(island), 512, [&](Range share) { return write_forces(share); });
        island.has_support = forces.has_support;
        island.is_driven = forces.is_driven;
        Energy energy = group_.sum_up(group_.members_of(island), 256, [&](Range share) { return energy_of(share); });
        if (!(std::abs(forces.check + energy.check + energy.after + energy.work) < infinity))
            return stand_still(island);
        if (forces.drive == infinity || energy.mass == 0) return;
        if (island.member_count == 1 && !island.is_driven) round_curve(island, energy);

        // Where iteration let bodies sink and they were pushed back up, gravity has done no work.
        if (group_.is_rigid && energy.is_inexact)
            energy.work += clamp_between(energy.push_work, -max_of(energy.work, 0.0), 0.0);
        const double work = group_.is_rigid ? energy.work : max_of(energy.work, 0.0);  // springs may lift a pile
        // Rounding to floats alone can add this much.
        const double allowed = max_of(energy.before + work + forces.drive, 0.0) * (1 + 0x1p-21);
        // With nothing to hold it, it must also keep its momentum, which added inertia does not.
        if (energy.after <= allowed && (forces.is_held || !energy.is_inexact)) return;
        const double per_mass = forces.is_held ? 0 : 1 / energy.mass;
        const DVec<D> drift = energy.momentum * per_mass, true_drift = energy.free_momentum * per_mass;
        const double within = energy.after - energy.mass * length_squared(drift) / 2;
        const double allowed_within = max_of(allowed - energy.mass * length_squared(true_drift) / 2, 0.0);
        const double scale = within > allowed_within ? std::sqrt(allowed_within / within) : 1;
        for (const std::uint32_t i : group_.members_of(island))
            group_.velocity.set(i, true_drift + (group_.velocity.linear(i) - drift) * scale,
                                group_.velocity.angular(i) * scale);
    }

    GRAZE_INLINE void write_track(std::uint32_t index) const {
        const Member<D>& member = group_.members[index];
        Track<D>& track = *member.track;
        Leg<D>& leg = track.first;
        track.has_contacts = true;
        track.in_pile = member.in_pile;
        const DTurn<D> locked_spin = leg.spin - free_part(world_.dynamics(member.body), leg.spin);
        if (member.flies) {
            // It keeps the precision of doubles, and what rounding has left it.
            if (!member.has_bounced) return;
            leg.velocity = member.rigid.velocity + track.fall;
            leg.shift = (member.rigid.velocity + track.fall * 0.5) * world_.dt;
            leg.spin = member.rigid.spin + locked_spin;
            leg.turn = leg.spin * world_.dt;
            return;
        }
        const DVec<D> moved = group_.moved.linear(index), pushed = group_.pushed.linear(index);
        track.supported = true;
        track.fall = {};

        // A lift to the gap takes no time, so that the body clears the seams that lie in its way.
        const Skin skin{widen(member.gap)};
        const DVec<D> at_once = pushed * (skin.most() / max_of(length(pushed), skin.most()));
        // Rounding must not leave a turn, since turning bodies are dear to cast.
        const auto unless_noise = [&](const DTurn<D>& turn, double seconds) {
            return turn * static_cast<double>(length(turn) * seconds * widen(member.radii.outer) > skin.noise() / 8);
        };
        leg.start += at_once;
        leg.shift = moved + (pushed - at_once);
        // Nor may it take a body off the whole pixel that it landed on.
        if (group_.is_rigid)
            leg.shift = per_axis<D>(
                [&](int axis) { return std::abs(leg.shift[axis]) < skin.noise() / 4 ? 0 : leg.shift[axis]; });
        leg.velocity = group_.velocity.linear(index);
        leg.turn =
            unless_noise(group_.moved.angular(index) + group_.pushed.angular(index), 1) + locked_spin * world_.dt;
        leg.spin = unless_noise(group_.velocity.angular(index), world_.dt) + locked_spin;
    }

    Forces write_forces(Range links) const {
        Forces sum;
        for (const std::uint32_t i : links) {
            Link link = group_.links[i];
            const Encounter& encounter = group_.encounters[i];
            ContactRow<D>& row = group_.rows[i];
            PairManifold<D>& manifold = encounter.is_meeting() ? group_.stand_ins->meetings[encounter.manifold].manifold
                                                               : pairs_.edit_manifold(encounter.manifold);
            if (link.left_out) [[unlikely]] {
                row.clear_forces();
                manifold.blocks = false;  // so the pair is cast
            }
            take_floats(manifold.loads, row.loads);
            take_floats(manifold.friction, row.friction_force);
            take_floats(manifold.torque, row.torque);
            manifold.impulse = min_of(encounter.bounce_impulse + row.impulse, unlimited);
            float check = row.impulse;
            for (const float load : row.loads) check += load;
            for (const float force : row.friction_force) check += force;
            for (const float torque : row.torque) check += torque;
            sum.check += widen(check);

            link.presses = row.impulse > 0;
            const double least_speed = world_.settings.impact_speed * encounter.is_told;
            link.is_hit = link.presses & (link.bounces == 0) & (encounter.pair != no_index) &
                          (widen(encounter.closing_speed) > least_speed);
            group_.links[i] = link;
            if (link.b != no_index && !link.is_driving) continue;
            if (encounter.flipped) manifold.friction = -manifold.friction, manifold.torque = -manifold.torque;
            const bool drives = link.is_driving && (link.presses || manifold.touches);
            sum += {0, link.b == no_index && manifold.touches, drives, link.b == no_index && link.presses};
            if (!drives) continue;
            const double impulse = widen(manifold.impulse) + length(manifold.friction) * world_.dt;
            const bool is_walk = encounter.is_meeting() && link.rank != Rank::kinematic;
            sum.drive += is_walk ? impulse * length(vector_at<D>(row.surface)) : infinity;
        }
        return sum;
    }

    void note_hit(std::uint32_t index) const {
        const Link& link = group_.links[index];
        const Encounter& encounter = group_.encounters[index];
        if (Track<D>& track = *group_.members[link.a].track; link.is_overrun && track.crusher != encounter.body_b)
            track.other_crusher = std::exchange(track.crusher, encounter.body_b);
        if (link.is_overrun && link.rank == Rank::kinematic)
            group_.hits.emplace_back(hit_of(pairs_.live(), group_, index)).crushes = true;
        if (!link.is_hit || (encounter.is_told && pairs_.live().pairs[encounter.pair].held)) return;
        Hit<D>& hit = group_.hits.emplace_back(hit_of(pairs_.live(), group_, index));
        hit.speed = widen(encounter.closing_speed);
        hit.time = min_of(widen(encounter.room) / (hit.speed * world_.dt), 1.0);
        hit.impulse = widen(group_.rows[index].impulse);
        hit.held = widen(group_.rows[index].closing) > world_.settings.impact_speed;
    }

    const StepView<D>& world_;
    Group<D>& group_;
    PairStore<D>& pairs_;
};

}  // namespace

template <int D>
void write_outcome(const StepView<D>& world, Group<D>& group, PairStore<D>& pairs) {
    Outcome<D>(world, group, pairs).write();
}

template void write_outcome(const StepView<2>&, Group<2>&, PairStore<2>&);
template void write_outcome(const StepView<3>&, Group<3>&, PairStore<3>&);

}  // namespace graze::detail
