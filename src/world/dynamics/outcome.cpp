// Whatever iteration did, an island that nothing drives ends with no more kinetic energy than it had, plus the work of
// gravity. Where it would, all its motion is scaled back, keeping its momentum unless something holds it.
#include "world/dynamics/group.hpp"

namespace graze::detail {

namespace {

template <int D>
class Outcome {
public:
    Outcome(const StepView<D>& world, Group<D>& group, PairStore<D>& pairs, Tracks<D>& tracks)
        : world_(world), group_(group), pairs_(pairs), tracks_(tracks) {}

    void write() const {
        for (Island& island : group_.islands)
            if (island.source_count != 0) settle(island);
        group_.share_out(group_.members.size(), 512, [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) write_track(group_.members[i]);
        });
        group_.share_out(group_.links.size(), 1024, [&](std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end; ++i) write_forces(group_.links[i], group_.rows[i]);
        });
        for (std::uint32_t link = 0; link < group_.links.size(); ++link) note_hit(link);
    }

private:
    struct Energy {
        double before = 0, after = 0, work = 0, push_work = 0, mass = 0;
        bool is_inexact = false;
        DVec<D> momentum{};
    };

    double spin_energy(const Member<D>& member, const DTurn<D>& spin) const {
        if (is_zero(spin)) return 0;
        const Dynamics<D>& dynamics = world_.dynamics(member.body);
        if constexpr (D == 2) {
            return inertia_of(dynamics, Basis<2>{}) * spin * spin / 2;
        } else {
            const Basis<3> basis = dynamics.inertia_is_given ? basis_of(world_.collider(member.body).rotation)
                                                             : tracks_.of(member.body).basis;
            const DVec3 own = basis.to_local(spin);
            return dot(own, times(own_inertia_of(dynamics), own)) / 2;
        }
    }

    // No contact has changed its path.
    bool flies(const Member<D>& member) const {
        for (const std::uint32_t link : group_.links_of(member))
            if (!group_.links[link].left_out && group_.rows[link].impulse > 0) return false;
        return is_zero(member.pushed) && is_zero(member.correction) && !is_zero(member.moved);
    }

    Energy energy_of(const Island& island) const {
        Energy energy;
        for (Member<D>& member : group_.members_of(island)) {
            member.flies = flies(member);
            if (member.flies) continue;
            member.velocity += member.velocity_correction;
            member.moved += member.correction;
            const double mass = 1 / member.rigid.inverse_mass;
            energy.before += mass * length_squared(member.rigid.velocity) / 2 + spin_energy(member, member.rigid.spin);
            energy.after += mass * length_squared(member.velocity) / 2 + spin_energy(member, member.spin);
            energy.work += mass * dot(tracks_.of(member.body).fall, member.moved) / world_.dt;
            energy.push_work += mass * dot(tracks_.of(member.body).fall, member.pushed) / world_.dt;
            energy.is_inexact |= member.lightness != 1;
            energy.momentum += member.velocity * mass;
            energy.mass += mass;
        }
        return energy;
    }

    // A body that slides along a curve meets a new normal in every step, and must not pay for each as for a hit.
    void round_curve(const Island& island, Energy& energy) const {
        Member<D>& member = group_.members_of(island)[0];
        double closing = 0;
        DVec<D> normal{};
        bool was_sliding = false;
        for (const std::uint32_t link : group_.links_of(member)) {
            const PairManifold<D>& manifold = pairs_.live().manifolds[group_.links[link].manifold];
            was_sliding = was_sliding || manifold.impulse > 0;
            const double stopped = dot(member.rigid.velocity, group_.normal_of(link));
            if (group_.links[link].left_out || !(group_.rows[link].impulse > 0) || stopped <= closing) continue;
            closing = stopped;
            normal = group_.normal_of(link);
        }
        if (!was_sliding || closing == 0 || std::abs(dot(member.velocity, normal)) > closing / 64) return;
        if (length(member.spin - member.rigid.spin) * member.radius > closing / 2) return;  // it has only toppled
        const double speed = length(member.velocity),
                     spare = 2 * (energy.before + energy.work - energy.after) / energy.mass;
        const DVec<D> regained = rounding_a_curve(member.velocity, min_of(closing, std::sqrt(max_of(spare, 0.0))));
        member.velocity += regained;
        energy.after += energy.mass * (length_squared(member.velocity) - speed * speed) / 2;
    }

    // Masses and speeds at the ends of the range of floats can overflow the kernel.
    void stand_still(const Island& island) const {
        for (Member<D>& member : group_.members_of(island)) {
            member.velocity = member.moved = member.pushed = {};
            member.spin = member.turned = {};
            member.flies = false;
        }
        for (Link& link : group_.links.subspan(group_.first_link_of(island), island.source_count)) link.left_out = true;
    }

    void settle(Island& island) const {
        const std::uint32_t first = group_.first_link_of(island);
        bool is_held = false;
        double check = 0;
        for (std::uint32_t i = first; i < first + island.source_count; ++i) {
            const Link& link = group_.links[i];
            const ContactRow<D>& row = group_.rows[i];
            const bool presses = !link.left_out && row.impulse > 0;
            island.has_support |= link.b == no_index && pairs_.live().manifolds[link.manifold].touches;
            island.is_driven |= link.is_driving && (presses || pairs_.live().manifolds[link.manifold].touches);
            is_held |= link.b == no_index && presses;
            check += widen(row.impulse + row.loads[0] + row.loads[1] + row.loads[2] + row.loads[3]) +
                     length_squared(vector_at<D>(row.friction_force)) +
                     widen(row.torque[0] + row.torque[1] + row.torque[2]);
        }
        Energy energy = energy_of(island);
        for (const Member<D>& member : group_.members_of(island))
            check +=
                length_squared(member.velocity) + length_squared(member.pushed) + dot(member.turned, member.turned);
        if (!(std::abs(check + energy.after + energy.work) < infinity)) return stand_still(island);
        if (island.is_driven || energy.mass == 0) return;
        if (island.member_count == 1) round_curve(island, energy);

        // Where iteration let bodies sink, pushing them back up is not free.
        if (group_.is_rigid && energy.is_inexact) energy.work += min_of(energy.push_work, 0.0);
        const double work = group_.is_rigid ? energy.work : max_of(energy.work, 0.0);  // springs may lift a pile
        // Rounding to floats alone can add this much.
        const double allowed = max_of(energy.before + work, 0.0) * (1 + 0x1p-21);
        if (energy.after <= allowed) return;
        const DVec<D> drift = is_held ? DVec<D>{} : energy.momentum / energy.mass;
        const double of_drift = energy.mass * length_squared(drift) / 2;
        if (energy.after <= of_drift) return;
        const double scale = std::sqrt(max_of(allowed - of_drift, 0.0) / (energy.after - of_drift));
        for (Member<D>& member : group_.members_of(island)) {
            member.velocity = drift + (member.velocity - drift) * scale;
            member.spin = member.spin * scale;
        }
    }

    void write_track(const Member<D>& member) const {
        if (member.link_count == 0) return;
        Track<D>& track = tracks_.of(member.body);
        Leg<D>& leg = track.first;
        bool has_bounced = false;
        for (const std::uint32_t index : group_.links_of(member)) {
            const Link& link = group_.links[index];
            const bool presses = !link.left_out && group_.rows[index].impulse > 0;
            track.in_pile |= link.b != no_index && !link.left_out && (presses || !group_.is_rigid);
            has_bounced |= link.bounces != 0;
            if (link.is_overrun && link.a == static_cast<std::uint32_t>(&member - group_.members.data()))
                track.crusher = link.body_b;
        }
        const DTurn<D> locked_spin = leg.spin - free_part(world_.dynamics(member.body), leg.spin);
        if (member.flies) {
            // It keeps the precision of doubles, and what rounding has left it.
            if (!has_bounced) return;
            leg.velocity = member.rigid.velocity + track.fall;
            leg.shift = (member.rigid.velocity + track.fall * 0.5) * world_.dt;
            leg.spin = member.rigid.spin + locked_spin;
            leg.turn = leg.spin * world_.dt;
            return;
        }
        track.supported = true;
        track.work = dot(std::exchange(track.fall, {}), member.moved + member.pushed);

        // A lift to the gap takes no time, so that the body clears the seams that lie in its way.
        const Skin skin = world_.skin_of(member.body);
        const double push = is_zero(member.pushed) ? 0 : length(member.pushed);
        const DVec<D> at_once = member.pushed * (push > skin.most() ? skin.most() / push : 1);
        // Rounding must not leave a turn, since turning bodies are dear to cast.
        const auto unless_noise = [&](const DTurn<D>& turn, double seconds) {
            return length(turn) * seconds * member.radius > skin.noise() / 8 ? turn : DTurn<D>{};
        };
        leg.start += at_once;
        leg.shift = member.moved + (member.pushed - at_once);
        leg.velocity = member.velocity;
        leg.turn = unless_noise(member.turned, 1) + locked_spin * world_.dt;
        leg.spin = unless_noise(member.spin, world_.dt) + locked_spin;
    }

    void write_forces(const Link& link, const ContactRow<D>& row) const {
        PairManifold<D>& manifold = pairs_.edit_manifold(link.manifold);
        const double side = link.flipped ? -1 : 1;
        for (int i = 0; i < most_points<D>; ++i) manifold.loads[i] = link.left_out ? 0 : row.loads[i];
        manifold.friction = link.left_out ? Vec<D>{} : narrow(vector_at<D>(row.friction_force) * side);
        manifold.torque = link.left_out ? Turn<D>{} : narrow(turn_at<D>(row.torque) * side);
        manifold.impulse = narrow(widen(link.bounce_impulse) + (link.left_out ? 0 : widen(row.impulse)));
    }

    void note_hit(std::uint32_t index) const {
        const Link& link = group_.links[index];
        if (link.is_overrun && link.rank == Rank::kinematic)
            group_.hits.emplace_back(hit_of(pairs_.live(), group_, index)).crushes = true;
        if (link.closing_speed == 0 || link.left_out || link.bounces != 0 || !(group_.rows[index].impulse > 0)) return;
        const Pair& pair = pairs_.live().pairs[link.pair];
        if (pair.touching && (pair.held || widen(link.closing_speed) <= world_.settings.impact_speed)) return;
        Hit<D>& hit = group_.hits.emplace_back(hit_of(pairs_.live(), group_, index));
        hit.time = widen(link.time);
        hit.speed = widen(link.closing_speed);
        hit.impulse = widen(group_.rows[index].impulse);
        hit.held = widen(group_.rows[index].closing) > world_.settings.impact_speed;
    }

    const StepView<D>& world_;
    Group<D>& group_;
    PairStore<D>& pairs_;
    Tracks<D>& tracks_;
};

}  // namespace

template <int D>
void write_outcome(const StepView<D>& world, Group<D>& group, PairStore<D>& pairs, Tracks<D>& tracks) {
    Outcome<D>(world, group, pairs, tracks).write();
}

template void write_outcome(const StepView<2>&, Group<2>&, PairStore<2>&, Tracks<2>&);
template void write_outcome(const StepView<3>&, Group<3>&, PairStore<3>&, Tracks<3>&);

}  // namespace graze::detail
