#include "world/motion/track.hpp"

#include "base/buffer.hpp"
#include "base/min_max.hpp"

namespace graze::detail {

template <int D>
const Leg<D>& Course<D>::leg_at(double time) const {
    if (bends.empty()) return first;
    const auto after =
        std::partition_point(bends.begin() + 1, bends.end(), [&](auto& leg) { return leg.from <= time; });
    return after[-1];
}

template <int D>
Basis<D> Course<D>::basis_at(double time) const {
    if (time == 0 || !sweeps_round(0)) return basis;
    return basis_of_turn(turn * min_of(time, turn_until)).to_world(basis);
}

template <int D>
DVec<D> Course<D>::shift_of_point(const DVec<D>& point, double time) const {
    const Leg<D>& leg = leg_at(time);
    return is_turning(time) ? leg.shift + cross(turn, point - leg.at(time)) : leg.shift;
}

template <int D>
Bounds<D> Course<D>::bounds_from(double time) const {
    if (bends.empty() && !sweeps_round(0)) {
        const Bounds<D> own = bounds_of(shape, Frame<D>{{}, basis});
        const DVec<D> start = first.at(max_of(time, first.from)), end = first.at(1);
        return {lowest(start, end) + own.min, highest(start, end) + own.max};
    }
    Bounds<D> own = bounds_of(shape, Frame<D>{{}, basis_at(time)});
    if (sweeps_round(time)) {
        const double reach = outer_radius(shape);
        own = own.grown(reach * min_of(2.0, length(turn) * (turn_until - time)));
        own = {highest(own.min, splat<D>(-reach)), lowest(own.max, splat<D>(reach))};
    }
    const std::span<const Leg<D>> all = legs();
    Bounds<D> path = Bounds<D>::empty();
    for (std::size_t i = 0; i < all.size(); ++i) {
        const double until = i + 1 < all.size() ? all[i + 1].from : 1;
        if (until >= time) path = path.joined(all[i].at(max_of(time, all[i].from))).joined(all[i].at(until));
    }
    return {path.min + own.min, path.max + own.max};
}

template <int D>
void for_each_stretch(const Course<D>& a, const Course<D>& b, double from, FunctionRef<bool(const Stretch<D>&)> visit) {
    const auto next_change = [&](const Course<D>& course, const Leg<D>& leg) {
        const bool last = course.bends.empty() || &leg == &course.bends.back();
        const double change = last ? 1 : (&leg)[1].from;
        return course.sweeps_round(from) ? min_of(change, course.turn_until) : change;
    };
    while (from < 1) {
        const Leg<D>&leg_a = a.leg_at(from), &leg_b = b.leg_at(from);
        const double to = min_of(next_change(a, leg_a), next_change(b, leg_b));
        const auto move = [&](const Course<D>& course, const Leg<D>& leg) {
            return RigidMove<D>{leg.at(from), leg.shift * (to - from),
                                course.sweeps_round(from) ? course.turn * (to - from) : DTurn<D>{}};
        };
        if (!visit({from,
                    to,
                    {a.shape, {leg_a.at(from), a.basis_at(from)}},
                    {b.shape, {leg_b.at(from), b.basis_at(from)}},
                    move(a, leg_a),
                    move(b, leg_b)}))
            return;
        from = to;
    }
}

template <int D>
void Tracks<D>::clear() {
    for (const Track<D>& track : all_) index_of_[track.body] = no_index;
    all_.clear();
    kinematic_end_ = dynamic_end_ = 0;
    reuse(legs_, hits_);
}

template <int D>
std::uint32_t Tracks<D>::add_hits(std::span<const Hit<D>> hits) {
    const auto first = static_cast<std::uint32_t>(hits_.size());
    make_room(hits_, hits_.size() + hits.size());
    hits_.insert(hits_.end(), hits.begin(), hits.end());
    return first;
}

template <int D>
void Tracks<D>::undo_hits(std::uint32_t first, std::uint32_t count, double time) {
    for (Hit<D>& hit : std::span(hits_).subspan(first, count)) hit.undone |= hit.time > time;
}

template <int D>
Track<D>& Tracks<D>::add(std::uint32_t body, const Leg<D>& first) {
    if (all_.empty()) index_of_.resize(slots_, no_index);
    GRAZE_ASSERT(index_of_[body] == no_index && first.from == 0);
    index_of_[body] = static_cast<std::uint32_t>(all_.size());
    all_.push_back({body, first});
    return all_.back();
}

template <int D>
void Tracks<D>::reroute(Track<D>& track, std::span<const Leg<D>> rest) {
    GRAZE_ASSERT(!rest.empty());
    GRAZE_ASSERT(std::is_sorted(rest.begin(), rest.end(), [](auto& p, auto& q) { return p.from < q.from; }));
    make_room(legs_, legs_.size() + track.leg_count + 1 + rest.size());
    const std::span<const Leg<D>> old = legs_of(track);
    const auto begin = static_cast<std::uint32_t>(legs_.size());
    for (const Leg<D>& leg : old)
        if (leg.from < rest[0].from) legs_.push_back(leg);
    legs_.insert(legs_.end(), rest.begin(), rest.end());
    track.first = legs_[begin];
    track.first_leg = begin;
    if (legs_.size() == begin + 1) legs_.pop_back();
    track.leg_count = static_cast<std::uint32_t>(legs_.size()) - begin;
}

template <int D>
void Tracks<D>::lead_in(Track<D>& track, std::span<const DVec<D>> path) {
    make_room(legs_, legs_.size() + path.size() + track.leg_count);
    const std::span<const Leg<D>> own = legs_of(track);
    track.first_trail_leg = static_cast<std::uint32_t>(legs_.size());
    GRAZE_ASSERT(path.size() > 1);
    const double each = lead_in_time / static_cast<double>(path.size() - 1), rest = 1 - lead_in_time;
    for (std::size_t i = 0; i + 1 < path.size(); ++i)
        legs_.push_back({static_cast<double>(i) * each, path[i], (path[i + 1] - path[i]) / each, {}});
    for (const Leg<D>& leg : own)
        legs_.push_back({lead_in_time + leg.from * rest, leg.start, leg.shift / rest, leg.velocity});
    track.trail_leg_count = static_cast<std::uint32_t>(legs_.size()) - track.first_trail_leg;
}

template <int D>
bool Tracks<D>::stay_within(std::uint32_t a, std::uint32_t b, double distance) const {
    DVec<D> relative{};
    for (const std::uint32_t index : {index_of(a), index_of(b)}) {
        relative = -relative;
        if (index == no_index) continue;
        if (all_[index].leg_count != 0 || !is_zero(all_[index].turn)) return false;
        relative += all_[index].first.shift;
    }
    return length_squared(relative) <= distance * distance;
}

template <int D>
Course<D> Tracks<D>::view(std::uint32_t body, const Collider<D>& collider, bool with_past) const {
    const std::uint32_t index = index_of(body);
    if (index == no_index || (all_[index].past && !with_past))
        return {collider.shape, collider.basis(), {0, widen(collider.position), {}, {}}, {}, {}, 0};
    const Track<D>& track = all_[index];
    std::span<const Leg<D>> bends;
    if (track.leg_count != 0) bends = {&legs_[track.first_leg], track.leg_count};
    if (with_past && track.trail_leg_count != 0) bends = {&legs_[track.first_trail_leg], track.trail_leg_count};
    const Leg<D>& first = with_past && track.trail_leg_count != 0 ? bends[0] : track.first;
    return {collider.shape, collider.basis(), first, bends, track.turn, track.turn_until};
}

template struct Course<2>;
template struct Course<3>;
template class Tracks<2>;
template class Tracks<3>;
template void for_each_stretch(const Course<2>&, const Course<2>&, double, FunctionRef<bool(const Stretch<2>&)>);
template void for_each_stretch(const Course<3>&, const Course<3>&, double, FunctionRef<bool(const Stretch<3>&)>);

}  // namespace graze::detail
