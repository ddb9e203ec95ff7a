// A character's move through the air.
#include "character/ledge.hpp"
#include "character/mover.hpp"
#include "character/walls.hpp"

namespace graze::detail {
namespace {

constexpr int max_bumps_in_flight = 8;

}  // namespace

// The walk and the fall are one straight move until something is met. Then they part, because a fall may slide up or
// down a steep slope and a walk may not.
template <int D>
void Mover<D>::fly() {
    const double seconds = intent_.dt * (1 - time_);
    const DVec<D> gain = intent_.flown ? DVec<D>{} : intent_.gravity * seconds;
    const DVec<D> own = intent_.flown ? DVec<D>{} : (stance_.velocity + gain * 0.5) * seconds;
    const DVec<D> move = own + walk_ * seconds;
    const auto hit = around_.sweep(stance_.position, move);
    const double share = hit ? hit->fraction : 1;
    go_to(stance_.position + move * share, hit ? time_ + (1 - time_) * share : 1);
    stance_.velocity += gain * share;
    if (!hit || lands_on(*hit)) return;

    stance_.velocity += gain * (1 - share);
    const double parted = time_;
    const std::size_t first = journey_.path.size();
    drift(parted + (1 - parted) / 2);
    if (!stance_.grounded) return fall(own * (1 - share));
    // It landed with part of the walk still to go, which takes its true time.
    for (std::size_t i = first; i < journey_.path.size(); ++i)
        journey_.path[i].fraction = std::min(2 * journey_.path[i].fraction - parted, 1.0);
    time_ = std::min(2 * time_ - parted, 1.0);
}

// All that is left of the walk, squeezed into the time up to `until`.
template <int D>
void Mover<D>::drift(double until) {
    Walls<D> walls;
    DVec<D> slope = gait_.up;
    double seconds = intent_.dt * (1 - time_);
    for (int bumps = 0; bumps < max_bumps_in_flight; ++bumps) {
        stance_.pace = walls.allow(walk_, slope, gait_.up);
        if (is_zero(stance_.pace)) return;
        const DVec<D> move = along_slope(stance_.pace * seconds, slope, gait_.up);
        const auto hit = around_.sweep(stance_.position, move);
        const double share = hit ? hit->fraction : 1;
        go_to(stance_.position + move * share, time_ + (until - time_) * share);
        if (!hit || lands_on(*hit)) return;
        seconds *= 1 - share;
        note(*hit, stance_.pace);
        if (is_walkable(gait_, hit->normal))
            slope = hit->normal;
        else
            walls.add(hit->normal);
    }
}

template <int D>
void Mover<D>::fall(DVec<D> move) {
    Limits<D> way(move), velocity(stance_.velocity);
    double left = 1;
    for (int bumps = 0; bumps < max_bumps_in_flight; ++bumps) {
        move = way.nearest() * left;
        if (is_zero(move)) return;
        const auto hit = around_.sweep(stance_.position, move);
        const double share = hit ? hit->fraction : 1;
        go_to(stance_.position + move * share, hit ? time_ + (1 - time_) * share : 1);
        if (!hit) return;
        if (lands_on(*hit)) return go_to(stance_.position, 1);
        note(*hit, {});
        left *= 1 - share;
        if (!way.add(hit->normal)) return;
        // It may follow what draws away, but nothing that comes at it adds to its own velocity.
        velocity.add(hit->normal, std::min(dot(hit->velocity, hit->normal), 0.0));
        stance_.velocity = velocity.nearest();
    }
}

template <int D>
bool Mover<D>::lands_on(const Bump<D>& bump) {
    return height(bump.normal) > 1e-4 && height(stance_.velocity - bump.velocity) <= 0 && land();
}

// Stands on what is just below, unless it is rising from that.
template <int D>
bool Mover<D>::land() {
    const auto support =
        find_support(around_, {stance_.position, 2 * gait_.gap, 0, feet() - gait_.gap, 0, walk_, true});
    if (!support || height(stance_.velocity - support->bump.velocity) > gait_.gap) return false;
    note(support->bump, {});
    stand(*support);
    stance_.velocity = {};
    return true;
}

template void Mover<2>::fly();
template void Mover<3>::fly();
template bool Mover<2>::land();
template bool Mover<3>::land();

}  // namespace graze::detail
