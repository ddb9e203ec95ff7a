#include "world/dynamics/energy_guard.hpp"

#include "base/disjoint_sets.hpp"
#include "world/motion/integration.hpp"
#include "world/motion/response.hpp"

namespace graze::detail {

namespace {

// Twice the energy of a spin, for a mass of 1.
double spin_energy(const Dynamics<2>& dynamics, float /*rotation*/, double spin) {
    return widen(dynamics.inertia[0]) * spin * free_part(dynamics, spin);
}
double spin_energy(const Dynamics<3>& dynamics, const Quat& rotation, const DVec3& spin) {
    if (is_zero(free_part(dynamics, spin))) return 0;
    const DVec3 own = basis_of(rotation).to_local(free_part(dynamics, spin));
    return dot(own, times(own_inertia_of(dynamics), own)) / widen(dynamics.mass);
}

}  // namespace

template <int D>
typename EnergyGuard<D>::Account& EnergyGuard<D>::cluster_of(std::uint32_t plan) {
    return accounts_[root_in(
        [&](std::uint32_t i) -> auto& { return accounts_[i].parent; }, plan)];
}

// A hit that was undone may still have shaped the path before it.
template <int D>
void EnergyGuard<D>::join_clusters(const StepView<D>& world) {
    const auto plan_of = [&](std::uint32_t body) {
        return world.tracks.has(body) ? world.tracks.find(body)->plan : no_index;
    };
    const std::span<const Hit<D>> hits = world.tracks.hits();
    for (std::size_t i = 0; i < hits.size(); ++i) {
        if (constexpr std::size_t lead = 8; i + lead < hits.size() && !hits[i + lead].solved)
            for (const std::uint32_t body : {hits[i + lead].a, hits[i + lead].b}) {
                prefetch(&world.dynamics(body).surface_velocity);
                if (const Track<D>* track = world.tracks.find(body)) prefetch(&track->plan);
            }
        const Hit<D>& hit = hits[i];
        const std::uint32_t a = hit.solved ? no_index : plan_of(hit.a);
        if (a == no_index) continue;
        accounts_[a].is_driven |= !is_zero(belt_velocity(world, hit.a, hit.b, hit.normal));
        if (const std::uint32_t b = plan_of(hit.b); b != no_index) {
            join_in(
                [&](std::uint32_t plan) -> auto& { return accounts_[plan].parent; }, a, b);
        } else {
            accounts_[a].is_held = true;
            accounts_[a].is_driven |= world.tracks.has(hit.b);
        }
    }
}

template <int D>
void EnergyGuard<D>::run(const StepView<D>& world, Tracks<D>& tracks) {
    const std::span<const Plan<D>> plans = tracks.plans();
    reuse(accounts_);
    for (std::uint32_t i = 0; i < plans.size(); ++i) accounts_.push_back({i});
    if (plans.empty()) return;
    join_clusters(world);

    for (std::uint32_t i = 0; i < plans.size(); ++i) {
        // They are in the order of their hits, and so all over the memory.
        if (constexpr std::size_t lead = 6; i + 2 * lead < plans.size()) {
            prefetch_record(tracks.of(plans[i + 2 * lead].body));
            prefetch_record(world.dynamics(plans[i + 2 * lead].body));
            tracks.fetch_last_leg(tracks.of(plans[i + lead].body));
        }
        const Plan<D>& plan = plans[i];
        const Track<D>& track = tracks.of(plan.body);
        const Leg<D>& last = tracks.last_leg_of(track);
        const Dynamics<D>& dynamics = world.dynamics(plan.body);
        const DVec<D> fall = fall_of(world, dynamics);
        const double mass = widen(dynamics.mass);
        const double planned =
            length_squared(plan.velocity) + spin_energy(dynamics, world.collider(plan.body).rotation, plan.spin);
        const double real = length_squared(last.velocity) + spin_energy(dynamics, track.end.rotation, last.spin);
        Account& cluster = cluster_of(i);
        cluster.is_held |= accounts_[i].is_held || track.supported;
        cluster.is_driven |= accounts_[i].is_driven;
        // Rounding to floats alone can add this much.
        cluster.excess += mass * ((real - planned * (1 + 0x1p-22)) / 2 - dot(fall, last.at(1) - plan.end) / world.dt);
        cluster.mass += mass;
        cluster.kinetic += mass * real / 2;
        cluster.momentum += last.velocity * mass;
        cluster.planned_momentum += plan.velocity * mass;
        if (is_zero(fall)) continue;
        const Skin skin = world.skin_of(plan.body);
        const bool may_dip = track.supported && world.course(plan.body).sweeps_round(track.first);
        cluster.free_lift += mass * length(fall) / world.dt * (may_dip ? skin.end() : skin.gap);
        cluster.falling += mass * dot(last.velocity, fall) * dot(last.velocity, fall) / length_squared(fall) / 2;
    }

    // Speed along the fall pays first. A lift to the gap, from a dip too, is then free, or what lands would not slide
    // on as it did.
    const auto share_left = [](double energy, double owed) { return owed < energy ? std::sqrt(1 - owed / energy) : 0; };
    for (std::uint32_t i = 0; i < plans.size(); ++i) {
        const Account& cluster = cluster_of(i);
        const bool keeps_momentum = cluster.is_held || length_squared(cluster.momentum - cluster.planned_momentum) <=
                                                           0x1p-40 * cluster.mass * cluster.kinetic;
        if (cluster.is_driven || (!(cluster.excess > 0) && keeps_momentum)) continue;
        Leg<D>& last = tracks.legs_of(tracks.of(plans[i].body)).back();
        const Dynamics<D>& dynamics = world.dynamics(plans[i].body);
        DVec<D> drift{}, true_drift{};
        double kinetic = cluster.kinetic, owed = cluster.excess;
        if (cluster.is_held) {
            const DVec<D> across = flatten(last.velocity, normalize_or(fall_of(world, dynamics), {}));
            last.velocity = across + (last.velocity - across) * share_left(cluster.falling, owed);
            kinetic -= cluster.falling;
            owed -= cluster.falling + cluster.free_lift;
        } else {
            drift = cluster.momentum / cluster.mass;
            true_drift = cluster.planned_momentum / cluster.mass;
            kinetic -= cluster.mass * length_squared(drift) / 2;
            owed += cluster.mass * (length_squared(true_drift) - length_squared(drift)) / 2;
        }
        const double share = owed > 0 ? share_left(kinetic, owed) : 1;
        last.velocity = true_drift + (last.velocity - drift) * share;
        last.spin = last.spin - free_part(dynamics, last.spin) * (1 - share);
    }
}

template class EnergyGuard<2>;
template class EnergyGuard<3>;

}  // namespace graze::detail
