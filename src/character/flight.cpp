// A character's move through the air, or through whatever it floats in.
#include "base/assert.hpp"
#include "base/min_max.hpp"
#include "character/ledge.hpp"
#include "character/mover.hpp"
#include "character/walls.hpp"

namespace graze::detail {
namespace {

constexpr int max_bumps_in_flight = 8;

}  // namespace

// A fall may slide up or down a steep slope and a walk may not, so each bump is taken from the two separately: the
// walk has only the room that the fall leaves it.
template <int D>
void Mover<D>::fly() {
    GRAZE_ASSERT(!stance_.grounded);
    const double seconds = intent_.dt * (1 - time_);
    const DVec<D> gain = intent_.flown ? DVec<D>{} : intent_.gravity * seconds, initial = stance_.velocity;
    const DVec<D> drift = intent_.drifts_apart ? stance_.drift : DVec<D>{};
    Limits<D> fall(intent_.flown ? DVec<D>{} : initial - drift + gain * 0.5), final_velocity(initial + gain);
    Walls<D> walls;
    DVec<D> slope{};  // walkable ground that it has met while rising
    for (int bumps = 0; bumps < max_bumps_in_flight; ++bumps) {
        stance_.pace = walls.allow(walk_, gait_.up, gait_.up, fall.nearest());
        DVec<D> velocity = fall.nearest() + stance_.pace;
        if (dot(velocity, slope) < 0) velocity = along_slope(velocity, slope, gait_.up);
        const DVec<D> move = velocity * (intent_.dt * (1 - time_));
        const auto hit = around_.sweep(stance_.position, move);
        go_to(stance_.position + move * (hit ? hit->fraction : 1), hit ? time_ + (1 - time_) * hit->fraction : 1);
        if (!hit) break;

        if (bumps == 0) stance_.velocity = initial + gain * hit->fraction;
        if (lands_on(*hit)) return;
        const bool walkable = is_walkable(gait_, hit->normal);
        if (!walkable && round_corner(*hit, move * (1 - hit->fraction))) continue;
        note(*hit, stance_.pace, !walkable);
        if (walkable)
            slope = hit->normal;
        else
            walls.add(hit->normal);
        fall.add(hit->normal);
        // It may follow what draws away, but nothing that comes at it adds to its own velocity.
        final_velocity.add(hit->normal, min_of(dot(hit->velocity, hit->normal), dot(drift, hit->normal)));
        stance_.velocity = final_velocity.nearest();
    }
    stance_.velocity = final_velocity.nearest();
}

// What is thrown at a slope lands on it, even on the way up.
template <int D>
bool Mover<D>::is_rising_from(const Bump<D>& bump, double least_speed) const {
    const DVec<D> relative = stance_.velocity - bump.velocity;
    return height(relative) > least_speed && (dot(relative, bump.normal) >= 0 || !is_walkable(gait_, bump.normal));
}

template <int D>
bool Mover<D>::lands_on(const Bump<D>& bump) {
    return height(bump.normal) > 1e-4 && !is_rising_from(bump, 0) && land();
}

// Stands on what is just below, unless it is rising from that.
template <int D>
bool Mover<D>::land() {
    const auto support =
        find_support(around_, {stance_.position, 2 * gait_.gap, 0, feet() - gait_.gap, 0, walk_, true});
    if (!support || is_rising_from(support->bump, gait_.gap)) return false;
    note(support->bump, {}, false);
    stand(*support);
    journey_.landing_velocity = stance_.velocity;
    stance_.velocity = stance_.drift = {};
    return true;
}

template <int D>
void Mover<D>::float_along() {
    Limits<D> way(walk_);
    for (int bumps = 0; bumps < max_bumps_in_flight && !is_zero(stance_.pace); ++bumps) {
        const DVec<D> move = stance_.pace * (intent_.dt * (1 - time_));
        const auto hit = around_.sweep(stance_.position, move);
        go_to(stance_.position + move * (hit ? hit->fraction : 1), hit ? time_ + (1 - time_) * hit->fraction : 1);
        if (!hit) return;
        if (round_corner(*hit, move * (1 - hit->fraction))) continue;
        note(*hit, stance_.pace, true);
        way.add(hit->normal);
        stance_.pace = length_squared(way.nearest()) > 1e-8 * length_squared(walk_) ? way.nearest() : DVec<D>{};
    }
    // With no sweep, nothing has shown whether it is in something.
    if (is_zero(walk_)) around_.feel_for_overlaps(stance_.position);
}

template void Mover<2>::float_along();
template void Mover<3>::float_along();
template void Mover<2>::fly();
template void Mover<3>::fly();
template bool Mover<2>::land();
template bool Mover<3>::land();

}  // namespace graze::detail
