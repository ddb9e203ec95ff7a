#include "world/motion/track.hpp"

#include "base/buffer.hpp"
#include "base/min_max.hpp"

namespace graze::detail {

template <int D>
const Leg<D>& Course<D>::bend_at(double time) const {
    const auto after =
        std::partition_point(bends.begin() + 1, bends.end(), [&](auto& leg) { return leg.from <= time; });
    return after[-1];
}

template <int D>
Frame<D> Course<D>::turned_frame_at(const Leg<D>& leg, double time) const {
    const DTurn<D> turn = leg.turned_at(time);
    if (is_zero(turn)) return {pivot_at(leg, time) + arm, basis};
    const Basis<D> turning = basis_of_turn(turn);
    return {pivot_at(leg, time) + turning.to_world(arm), turning.to_world(basis)};
}

template <int D>
DVec<D> Course<D>::shift_of_point(const DVec<D>& point, double time) const {
    const Leg<D>& leg = leg_at(time);
    return is_zero(leg.turn) ? leg.shift : leg.shift + cross(leg.turn, point - pivot_at(leg, time));
}

template <int D>
Bounds<D> Course<D>::bounds_of_legs_from(double time) const {
    if (rig) return rig->way;
    time = max_of(time, first.from);
    const std::span<const Leg<D>> all = legs();
    const Leg<D>* leg = &leg_at(time);
    const Frame<D> frame = frame_at(*leg, time);
    const DVec<D> start = pivot_at(*leg, time);
    Bounds<D> own = bounds_of(shape, Frame<D>{frame.origin - start, frame.basis}), path{start, start};
    double angle = 0;
    for (const Leg<D>* const end = all.data() + all.size(); leg != end; ++leg) {
        const double since = max_of(time, leg->from), until = leg + 1 == end ? 1 : leg[1].from;
        path = path.joined(pivot_at(*leg, since)).joined(pivot_at(*leg, until));
        if (sweeps_round(*leg)) angle += length(leg->turn) * (until - since);
    }
    if (angle > 0) {
        const double reach = radius();
        own = own.grown(reach * min_of(2.0, angle));
        own = {highest(own.min, splat<D>(-reach)), lowest(own.max, splat<D>(reach))};
    }
    return {path.min + own.min, path.max + own.max};
}

template <int D>
Stretch<D> stretch_of(const Course<D>& a, const Course<D>& b, double from, double to) {
    const Leg<D>&leg_a = a.leg_at(from), &leg_b = b.leg_at(from);
    const auto move = [&](const Course<D>& course, const Leg<D>& leg) {
        return RigidMove<D>{course.pivot_at(leg, from), leg.shift * (to - from),
                            course.sweeps_round(leg) ? leg.turn * (to - from) : DTurn<D>{}};
    };
    return {from,          to, {a.shape, a.frame_at(leg_a, from)}, {b.shape, b.frame_at(leg_b, from)}, move(a, leg_a),
            move(b, leg_b)};
}

template <int D>
void for_each_stretch(const Course<D>& a, const Course<D>& b, double from, FunctionRef<bool(const Stretch<D>&)> visit) {
    const auto end_of_leg = [&](const Course<D>& course) {
        const Leg<D>& leg = course.leg_at(from);
        return course.bends.empty() || &leg == &course.bends.back() ? 1 : (&leg)[1].from;
    };
    while (from < 1) {
        const double to = min_of(end_of_leg(a), end_of_leg(b));
        if (!visit(stretch_of(a, b, from, to))) return;
        from = to;
    }
}

template <int D>
void Tracks<D>::clear() {
    if (count_ > index_of_.size() / 32)
        std::fill(index_of_.begin(), index_of_.end(), no_index);
    else
        for (const Track<D>& track : all()) index_of_[track.body] = no_index;
    count_ = kinematic_end_ = 0;
    glides_.clear();
    reuse(legs_, hits_, plans_, dynamic_bodies_, rigs_, limbs_);
}

template <int D>
void Tracks<D>::keep_plan(Track<D>& track) {
    if (track.plan != no_index) return;
    GRAZE_ASSERT(track.leg_count == 0);
    track.plan = static_cast<std::uint32_t>(plans_.size());
    plans_.push_back({track.body, track.first.at(1), track.first.velocity, track.first.spin});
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
void Tracks<D>::make_more(std::size_t count) {
    if (count_ == 0) index_of_.resize(slots_, no_index);
    if (all_.size() >= count_ + count) return;
    make_room(all_, count_ + count);
    all_.resize(count_ + count);
}

template <int D>
Track<D>& Tracks<D>::add(std::uint32_t body, const Leg<D>& first, const Basis<D>& basis) {
    make_more(1);
    GRAZE_ASSERT(index_of_[body] == no_index && first.from == 0);
    index_of_[body] = static_cast<std::uint32_t>(count_);
    return all_[count_++] = {body, first, basis};
}

template <int D>
std::span<Track<D>> Tracks<D>::add_dynamic(std::span<const std::uint32_t> movers,
                                           std::span<const Collider<D>> colliders) {
    GRAZE_ASSERT(count_ == kinematic_end_);
    for (const std::uint32_t body : movers)
        if (colliders[body].motion == Motion::dynamic) dynamic_bodies_.push_back(body);
    if (dynamic_bodies_.empty()) return {};
    make_more(dynamic_bodies_.size());
    for (const std::uint32_t body : dynamic_bodies_) index_of_[body] = static_cast<std::uint32_t>(count_++);
    return all().last(dynamic_bodies_.size());
}

template <int D>
std::span<Limb<D>> Tracks<D>::add_rig(Track<D>& track, std::uint32_t first_target, std::uint32_t count) {
    GRAZE_ASSERT(track.limbs == no_index);
    track.limbs = static_cast<std::uint32_t>(rigs_.size());
    rigs_.push_back({static_cast<std::uint32_t>(limbs_.size()), first_target, count, Bounds<D>::empty()});
    limbs_.resize(limbs_.size() + count);
    return limbs_of(rigs_.back());
}

template <int D>
void Tracks<D>::close_rigs() {
    for (Rig<D>& rig : rigs_) {
        rig.limbs = &limbs_[rig.first_limb];
        for (const Limb<D>& limb : limbs_of(rig)) rig.way = rig.way.joined(limb.way);
    }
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

template struct Course<2>;
template struct Course<3>;
template class Tracks<2>;
template class Tracks<3>;
template Stretch<2> stretch_of(const Course<2>&, const Course<2>&, double, double);
template Stretch<3> stretch_of(const Course<3>&, const Course<3>&, double, double);
template void for_each_stretch(const Course<2>&, const Course<2>&, double, FunctionRef<bool(const Stretch<2>&)>);
template void for_each_stretch(const Course<3>&, const Course<3>&, double, FunctionRef<bool(const Stretch<3>&)>);

}  // namespace graze::detail
