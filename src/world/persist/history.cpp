#include "world/persist/history.hpp"

#include "base/buffer.hpp"
#include "base/min_max.hpp"

namespace graze::detail {

namespace {

template <int D>
bool have_same_parts(const Shape<D>& a, const Shape<D>& b) {
    if (a.kind() != ShapeKind::compound || b.kind() != ShapeKind::compound) return false;
    const Array<Part<D>>&first = rig_of(a).parts, &second = rig_of(b).parts;
    return ShapeAccess::data(a).material == ShapeAccess::data(b).material &&
           std::equal(first.begin(), first.end(), second.begin(), second.end(), [](const Part<D>& p, const Part<D>& q) {
               const ShapeData &x = ShapeAccess::data(p.shape), &y = ShapeAccess::data(q.shape);
               return x.kind == y.kind && x.traits == y.traits && p.role == q.role && x.radius == y.radius &&
                      x.material == y.material && std::equal(x.size, x.size + 3, y.size) &&
                      (!x.geometry || hash_of(p.shape) == hash_of(q.shape));
           });
}

template <int D>
void record_parts(Record<D>& record, RecordedBody<D>& body, const Shape<D>& posed) {
    body.parts = static_cast<std::uint32_t>(record.parts.size());
    record.parts.push_back(
        {static_cast<std::uint32_t>(record.part_poses.size()), static_cast<std::uint32_t>(record.part_ways.size())});
    for (const Part<D>& part : rig_of(posed).parts) record.part_poses.push_back(pose_of(part.frame));
    record.part_ways.resize(record.part_ways.size() + (rig_of(posed).parts.size() + 7) / 8);
}

// Joins a body to what it was a record ago.
template <int D>
void link(Record<D>& earlier, RecordedBody<D>& before, Record<D>& later, RecordedBody<D>& now) {
    const bool teleported = before.teleports != now.teleports;
    if (!teleported && (!has_plane(before.shape) || before.pose.rotation == now.pose.rotation))
        before.next_pose = {now.pose.position, to_blend_with(before.pose.rotation, now.pose.rotation)};
    if (before.shape_hash == now.shape_hash || !have_same_parts(before.shape, now.shape)) return;

    // Only poses are kept of a skeleton. Holding on to its shape would have the world copy it at every tick.
    record_parts(later, now, now.shape);
    now.shape = before.shape;
    if (teleported) return;
    if (before.parts == no_index) record_parts(earlier, before, before.shape);
    earlier.parts[before.parts].next_first_pose = later.parts[now.parts].first_pose;
}

template <int D>
const Pose<D>* next_poses(const Record<D>& record, const RecordedParts<D>& parts) {
    return parts.next_first_pose == no_index ? &record.part_poses[parts.first_pose]
                                             : &record.next->part_poses[parts.next_first_pose];
}

// `bounds_in(frame)` holds something that is no further than `radius` from its origin.
template <int D, class BoundsIn>
Bounds<D> bounds_of_way(const Pose<D>& from, const Pose<D>& to, double radius, BoundsIn bounds_in) {
    const Bounds<D> start = bounds_in(frame_of<D>(from.position, from.rotation));
    if (from.position == to.position && from.rotation == to.rotation) return start;
    return start.joined(bounds_in(frame_of<D>(to.position, to.rotation)))
        .grown(radius * bulge_between(from.rotation, to.rotation));
}

template <int D>
Bounds<D> bounds_of_way(const Pose<D>& from, const Pose<D>& to, const Shape<D>& shape) {
    if (has_plane(shape) && !(from.rotation == to.rotation)) return Bounds<D>::everything();
    return bounds_of_way(from, to, finite_radius(shape),
                         [&](const Frame<D>& frame) { return bounds_of(shape, frame); });
}

template <int D>
Bounds<D> measure(Record<D>& record, const RecordedBody<D>& body) {
    if (body.parts == no_index) return bounds_of_way(body.pose, body.next_pose, body.shape);
    RecordedParts<D>& parts = record.parts[body.parts];
    const Array<Part<D>>& rig = rig_of(body.shape).parts;
    const Pose<D>*from = &record.part_poses[parts.first_pose], *to = next_poses(record, parts);
    Bounds<D> all = Bounds<D>::empty();
    for (std::size_t i = 0; i < rig.size(); ++i) {
        const Bounds<D> way = bounds_of_way(from[i], to[i], rig[i].shape);
        record.part_ways[parts.first_way + i / 8].set(static_cast<int>(i % 8), round_outward(way));
        all = all.joined(way);
    }
    parts.bounds = round_outward(all);
    if (has_plane(body.shape)) return Bounds<D>::everything();
    return bounds_of_way(body.pose, body.next_pose, furthest_corner(all),
                         [&](const Frame<D>& frame) { return bounds_in_world(all, frame); });
}

template <int D>
void fit_tree(Record<D>& record) {
    for (std::uint32_t i = 0; i < record.bodies.size(); ++i)
        record.tree.set(i, round_outward(measure(record, record.bodies[i])), record.bodies[i].layer);
    record.tree.commit();
}

template <int D>
void link(Record<D>& earlier, Record<D>& later) {
    earlier.next = &later;
    for (RecordedParts<D>& parts : earlier.parts) parts.next_first_pose = no_index;
    auto now = later.bodies.begin();
    for (RecordedBody<D>& before : earlier.bodies) {
        before.next_pose = before.pose;
        while (now != later.bodies.end() && now->body < before.body) ++now;
        if (now != later.bodies.end() && now->body == before.body) link(earlier, before, later, *now);
    }
    fit_tree(earlier);
}

}  // namespace

template <int D>
const RecordedBody<D>* Record<D>::find(Body body) const {
    const auto found = std::partition_point(bodies.begin(), bodies.end(),
                                            [&](const RecordedBody<D>& other) { return other.body < body; });
    return found != bodies.end() && found->body == body ? &*found : nullptr;
}

template <int D>
Rewound<D>::Rewound(const Record<D>& record, const RecordedBody<D>& body, double blend)
    : shape_(body.shape), frame_(frame_between(body.pose, body.next_pose, blend)) {
    if (shape_.kind() == ShapeKind::ball) frame_.basis = Basis<D>::identity();
    if (body.parts == no_index) return;
    const RecordedParts<D>& parts = record.parts[body.parts];
    const CompoundGeometry<D>& rig = rig_of(shape_);
    parts_.rig = &rig;
    parts_.from = &record.part_poses[parts.first_pose];
    parts_.to = next_poses(record, parts);
    parts_.ways = &record.part_ways[parts.first_way];
    const std::size_t first_bytes = std::min<std::size_t>((rig.parts.size() + 7) / 8, 2) * sizeof(Boxes8<D>);
    for (std::size_t at = 0; at < first_bytes; at += 64) prefetch(reinterpret_cast<const char*>(parts_.ways) + at);
    parts_.blend = blend;
    parts_.is_blended = true;
    parts_.set_bounds(widen(parts.bounds));
    if (rig.has_plane) parts_.outer_radius = rig.outer_radius;
    parts_.inner_radius = rig.inner_radius;
    parts_.piece_count = rig.piece_count;
    parts_.has_plane = rig.has_plane;
    parts_.has_roles = rig.has_roles;
    parts_.has_solid_mesh = rig.has_solid_mesh;
    ShapeAccess::data(blended_) = ShapeAccess::data(shape_);
    ShapeAccess::data(blended_).geometry = &parts_;
}

template <int D>
void History<D>::forget_from(double tick) {
    for (; size_ > 0 && (*this)[size_ - 1].tick >= tick; --size_) ring_[place_of(size_ - 1)].serial = 0;
}

template <int D>
void History<D>::list_bodies(Bodies<D>& bodies) {
    const std::size_t slots = bodies.slots();
    listed_.clear();
    for (const std::uint32_t body : resting_)
        if (body < slots && is_recorded(bodies.collider(body), false)) listed_.push_back(body);
    bodies.catch_up(Follower::history, [&](std::uint32_t body) {
        if (is_recorded(bodies.collider(body), false) && !std::binary_search(resting_.begin(), resting_.end(), body))
            listed_.push_back(body);
    });
    std::sort(listed_.begin(), listed_.end());
    copy_to(resting_, listed_);
    for (const std::uint32_t body : bodies.movers())
        if (is_recorded(bodies.collider(body), true)) listed_.push_back(body);
    std::sort(listed_.begin(), listed_.end());
}

template <int D>
void History<D>::record(Bodies<D>& bodies, double tick) {
    forget_from(tick);
    list_bodies(bodies);
    Record<D>& record = ring_[place_of(size_)];
    record.serial = ++last_serial_;
    record.tick = tick;
    record.next = nullptr;
    record.bodies.clear();
    record.part_poses.clear();
    record.part_ways.clear();
    record.parts.clear();
    record.tree.clear();
    record.tree.reserve(listed_.size(), listed_.size());
    make_room(record.bodies, listed_.size());
    for (const std::uint32_t body : listed_) {
        const Collider<D>& collider = bodies.collider(body);
        const Label& label = bodies.label(body);
        const Pose<D> pose{collider.position, collider.rotation};
        record.bodies.push_back({collider.shape, bodies.handle(body), label.user, pose, pose, collider.layer,
                                 collider.is_trigger(), label.teleports, hash_of(collider.shape)});
    }
    if (size_ > 0) link(ring_[place_of(size_ - 1)], record);
    fit_tree(record);
    if (++size_ < ring_.size()) return;
    ring_[first_].serial = 0;
    first_ = place_of(1);
    --size_;
}

template <int D>
void History<D>::shift(const DVec<D>& offset) {
    for (std::size_t index = 0; index < size_; ++index) {
        Record<D>& record = ring_[place_of(index)];
        for (RecordedBody<D>& body : record.bodies)
            for (Pose<D>* pose : {&body.pose, &body.next_pose}) pose->position = narrow(widen(pose->position) + offset);
        fit_tree(record);
    }
}

template <int D>
const Record<D>& History<D>::record_at(double tick) const {
    // Most games record every tick.
    std::size_t index = static_cast<std::size_t>(min_of(tick - (*this)[0].tick, static_cast<double>(size_ - 1)));
    for (std::size_t low = 0; (*this)[index].tick > tick;) {
        const std::size_t middle = (low + index) / 2;
        if ((*this)[middle + 1].tick > tick)
            index = middle;
        else
            low = middle + 1;
    }
    return (*this)[index];
}

template <int D>
const char* History<D>::find_fault(const Bodies<D>& bodies) const {
    for (std::uint32_t body = 0; body < bodies.slots(); ++body)
        if (is_recorded(bodies.collider(body), false) && !bodies.will_show(Follower::history, body) &&
            !std::binary_search(resting_.begin(), resting_.end(), body))
            return "a body has changed, and the journal of the history does not know";
    return nullptr;
}

#define GRAZE_INSTANTIATE(D)   \
    template struct Record<D>; \
    template class Rewound<D>; \
    template class History<D>;
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze::detail
