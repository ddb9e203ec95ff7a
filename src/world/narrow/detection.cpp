#include "world/narrow/detection.hpp"

#include "base/min_max.hpp"
#include "convex/apart_kernel.hpp"
#include "math/single.hpp"
#include "world/narrow/glide_crossing.hpp"
#include "world/narrow/touching.hpp"

namespace graze::detail {

namespace {

// Its kind of shape, or `compound` for any body that needs the long way.
template <int D>
GRAZE_INLINE ShapeKind grade_of(const Collider<D>& collider) {
    const bool is_plain = collider.motion <= Motion::kinematic && !collider.has(flag::trigger | flag::ignores_some);
    return is_plain ? collider.shape.kind() : ShapeKind::compound;
}

template <int D>
struct Travel {
    Vec<D> shift{};
    float angle = 0, swing = 0;
};

template <int D>
GRAZE_INLINE Travel<D> travel_of(const Collider<D>& collider, const Glide<D>* glide) {
    if (!glide) return {};
    const Vec<D> shift = glide->end.position - collider.position;
    if (glide->turn == Turn<D>{}) return {shift};
    const ShapeKind kind = collider.shape.kind();
    const float angle = single::pick(kind == ShapeKind::ball, 0, single::length(glide->turn));
    return {shift, angle,
            angle * (kind <= ShapeKind::capsule ? arm_of_core(collider) : narrow(finite_radius(collider.shape)))};
}

GRAZE_INLINE void put_in_lane(const Collider<3>& collider, std::size_t lane, RoundedBoxes8& boxes) {
    const ShapeData& data = ShapeAccess::data(collider.shape);
    const auto put = [&](float(*rows)[8], float x, float y, float z) {
        rows[0][lane] = x, rows[1][lane] = y, rows[2][lane] = z;
    };
    put(boxes.position, collider.position.x, collider.position.y, collider.position.z);
    put(boxes.rotation, collider.rotation.x, collider.rotation.y, collider.rotation.z);
    put(boxes.half, data.size[0], data.size[1], data.size[2]);
    boxes.rotation[3][lane] = collider.rotation.w;
    boxes.radius[lane] = data.radius;
}

}  // namespace

template <int D>
GRAZE_INLINE Pose<D> Detector<D>::end_of(std::uint32_t body) const {
    const Glide<D>* glide = world_.tracks.glides().find(body);
    return glide ? glide->end : Pose<D>{colliders_[body].position, colliders_[body].rotation};
}

// False if they turn so far that they could part and meet again.
template <int D>
GRAZE_INLINE bool Detector<D>::find_drift(std::uint32_t a, std::uint32_t b, Drift& drift) const {
    constexpr float widest_turn = 0.125f;
    const Glides<D>& glides = world_.tracks.glides();
    const Travel<D> of_a = travel_of(colliders_[a], glides.find(a)), of_b = travel_of(colliders_[b], glides.find(b));
    drift = {of_a.shift - of_b.shift, of_a.swing + of_b.swing, glides.find(a) || glides.find(b)};
    return of_a.angle + of_b.angle <= widest_turn && single::dot(drift.shift, drift.shift) + drift.swing < 1e36f;
}

template <int D>
void Detector<D>::sieve([[maybe_unused]] std::span<const std::uint8_t> places) {
    if constexpr (D == 3) {
        RoundedBoxes8 first[block_size / 8], second[block_size / 8];
        float sways[block_size / 8][3][8]{};
        const std::size_t batches = (places.size() + 7) / 8;
        for (std::size_t i = 0; i < 8 * batches; ++i) {
            const std::uint8_t place = places[min_of(i, places.size() - 1)];
            const PairKey key = block_[place];
            put_in_lane(colliders_[first_of(key)], i % 8, first[i / 8]);
            put_in_lane(colliders_[second_of(key)], i % 8, second[i / 8]);
            if (!world_.tracks.glides().any()) continue;
            // From the middle of the way.
            const Drift& drift = drifts_[place];
            for (int axis = 0; axis < 3; ++axis)
                first[i / 8].position[axis][i % 8] += sways[i / 8][axis][i % 8] = drift.shift[axis] / 2;
            first[i / 8].radius[i % 8] += drift.swing;
        }
        const float leeway = narrow(skin_at(DVec3{}, world_.settings.unit).begin() * 1.01);
        std::uint64_t apart = 0;
        for (std::size_t i = 0; i < batches; ++i)
            apart |= std::uint64_t{GRAZE_DISPATCH(find_apart(first[i], second[i], sways[i], leeway))} << 8 * i;
        static_assert(static_cast<int>(Way::apart) == static_cast<int>(Way::convex) + 1);
        for (std::size_t i = 0; i < places.size(); ++i)
            ways_[places[i]] = static_cast<Way>(static_cast<unsigned>(Way::convex) + (apart >> i & 1));
    }
}

template <int D>
template <bool AnyGlides>
void Detector<D>::choose_ways(const PairKey* keys, const PairKey* keys_end) {
    const auto left = static_cast<std::size_t>(keys_end - keys), count = std::min<std::size_t>(left, block_size);
    block_ = keys;
    block_end_ = keys + count;
    const Tracks<D>& tracks = world_.tracks;
    const Collider<D>* const colliders = colliders_;
    const bool any_tracks = !tracks.all().empty();
    const LayerMatrix& matrix = world_.layers.matrix();
    std::uint8_t rounded[block_size];
    std::size_t rounded_count = 0, ball_count = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const std::uint32_t a = first_of(keys[i]), b = second_of(keys[i]);
        const ShapeKind grade = max_of(grade_of(colliders[a]), grade_of(colliders[b]));
        const bool suits = grade <= ShapeKind::plane && (matrix[colliders[a].layer] >> colliders[b].layer & 1) != 0 &&
                           (!any_tracks || !(needs_its_track(tracks, a) || needs_its_track(tracks, b))) &&
                           (!AnyGlides || find_drift(a, b, drifts_[i]));
        ways_[i] =
            !suits ? Way::general : static_cast<Way>(static_cast<int>(Way::balls) + int{grade != ShapeKind::ball});
        if (suits && grade == ShapeKind::ball) {
            BallPairs8<D>& batch = balls_[ball_count / 8];
            const std::size_t lane = ball_count % 8;
            const ShapeData &ball_a = ShapeAccess::data(colliders[a].shape),
                            &ball_b = ShapeAccess::data(colliders[b].shape);
            const Vec<D> center_a = AnyGlides ? end_of(a).position : colliders[a].position;
            const Vec<D> center_b = AnyGlides ? end_of(b).position : colliders[b].position;
            for (int axis = 0; axis < D; ++axis) {
                batch.center_a[axis][lane] = center_a[axis];
                batch.center_b[axis][lane] = center_b[axis];
            }
            batch.radius_a[lane] = ball_a.radius;
            batch.radius_b[lane] = ball_b.radius;
            materials_[ball_count][0] = ball_a.material;
            materials_[ball_count][1] = ball_b.material;
            places_[i] = static_cast<std::uint8_t>(ball_count++);
        }
        if constexpr (D == 3) {
            rounded[rounded_count] = static_cast<std::uint8_t>(i);
            rounded_count += int{suits} & int{grade != ShapeKind::ball} & int{grade <= ShapeKind::capsule};
        }
    }
    GRAZE_DISPATCH(find_ball_contacts<D>(balls_, (ball_count + 7) / 8));
    if (rounded_count > 2) sieve({rounded, rounded_count});
}

template <int D>
GRAZE_INLINE double Detector<D>::touching_distance_of(PairKey key, bool touched) const {
    return touching_distance(PairKind::detected, touched,
                             [&] { return world_.skin_of(first_of(key), second_of(key)); });
}

// Whether they touch is a coin toss, so the contact is written either way.
template <int D>
GRAZE_INLINE bool Detector<D>::touch_as_balls(PairKey key, std::uint32_t place, bool touched,
                                              PairContact<D>& contact) const {
    const BallPairs8<D>& batch = balls_[place / 8];
    const std::uint32_t lane = place % 8;
    for (int axis = 0; axis < D; ++axis) {
        contact.point_a[axis] = batch.point_a[axis][lane];
        contact.normal[axis] = batch.normal[axis][lane];
    }
    const double distance = batch.distance[lane];
    contact.distance = narrow(distance);
    contact.piece_a.material = materials_[place][0];
    contact.piece_b.material = materials_[place][1];
    if (std::abs(distance) <= skin_at(splat<D>(batch.furthest[lane]), world_.settings.unit).begin() && touched)
        [[unlikely]]
        return distance <= touching_distance_of(key, touched);
    return distance <= 0;
}

// At the end of the step. `found` is the distance, unrounded.
template <int D>
bool Detector<D>::is_within(PairKey key, double distance, PairContact<D>& contact, double& found) const {
    const Collider<D>&a = colliders_[first_of(key)], &b = colliders_[second_of(key)];
    const Convex<D> piece_a = only_piece(a.shape, a.frame_at(end_of(first_of(key))));
    const Convex<D> piece_b = only_piece(b.shape, b.frame_at(end_of(second_of(key))));
    Gap<D> gap;
    if (!find_gap(piece_a, piece_b, distance, gap)) return false;
    found = gap.distance;
    contact.point_a = gap.point_a;
    for (int axis = 0; axis < D; ++axis) contact.normal[axis] = static_cast<float>(gap.normal[axis]);
    contact.distance = narrow(gap.distance);
    contact.piece_a.material = piece_a.piece.material;
    contact.piece_b.material = piece_b.piece.material;
    return true;
}

// Two that touch at both ends of the step did so throughout, and two that the last plane between them parts never did.
template <int D>
GRAZE_INLINE bool Detector<D>::may_have_changed(PairKey key, const Drift& drift, bool touched, bool touches,
                                                const PairContact<D>& end) const {
    const Bodies<D>& bodies = world_.bodies;
    const bool was_put =
        !bodies.edited().empty() && (bodies.is_edited(first_of(key)) || bodies.is_edited(second_of(key)));
    float closing = 0, travel = 0;
    for (int axis = 0; axis < D; ++axis)
        closing += drift.shift[axis] * end.normal[axis], travel += std::abs(drift.shift[axis]);
    const bool is_parted = end.distance + min_of(closing, 0.0f) > drift.swing + (travel + drift.swing) * 1e-5f;
    return (int{drift.moves} &
            (int{touched != touches} | (int{touched} & int{was_put}) | (int{!touched} & int{!is_parted}))) != 0;
}

template <int D>
void Detector<D>::report(std::uint32_t change_count) {
    const Bodies<D>& bodies = world_.bodies;
    const std::span<const Change> changes(changes_, change_count);
    for (const Change& change : changes)
        for (const std::uint32_t body : {first_of(change.key), second_of(change.key)}) {
            prefetch(&bodies.generations()[body]);
            prefetch(&bodies.label(body));
        }
    for (const Change& change : changes) {
        const bool enters = change.contact != no_index;
        WorldEvent<D>& event = add_event(bodies, space_.events, enters ? Event::collision_enter : Event::collision_exit,
                                         first_of(change.key), second_of(change.key));
        if (enters) describe(event, contacts_[change.contact]);
    }
}

// Returns false if it stopped for the long way.
template <int D>
template <bool AnyGlides>
bool Detector<D>::run_block(PairCursor& cursor) {
    const PairKey *key = cursor.key, *const end = block_end_;
    const Pair *before = cursor.before, *const earlier_end = cursor.earlier_end;
    const Way* way = ways_ + (key - block_);
    make_room(space_.found.contacts, space_.found.contacts.size() + block_size);
    const std::ptrdiff_t ahead = std::min<std::ptrdiff_t>(block_size, cursor.keys_end - end);
    const auto first_contact = static_cast<std::uint32_t>(space_.found.contacts.size());
    const PairContact<D>* next_contacts = space_.found.contacts.data() + first_contact;
    std::uint32_t pair_count = 0, change_count = 0, gone_count = 0;
    while (key != end) {
        const PairKey now = *key, then = before == earlier_end ? ~PairKey{0} : before->key;
        if (before != earlier_end && (before->kind != PairKind::detected || before->inside != 0) && then <= now) break;
        if (then < now) {
            if (++gone_count > block_size) break;
            changes_[change_count++] = {then, no_index};
            ++before;
            continue;
        }
        if (*way == Way::general) break;
        for (const std::uint32_t body : {first_of(key[ahead]), second_of(key[ahead])}) {
            prefetch(&colliders_[body]);
            prefetch(&colliders_[body].set);
            if constexpr (AnyGlides) world_.tracks.glides().prefetch(body);
        }
        prefetch(next_contacts + pair_count);
        const bool touched = then == now;
        const Drift& drift = drifts_[way - ways_];
        PairContact<D>& contact = contacts_[pair_count];
        bool touches = false, is_near = *way == Way::balls, was_followed = false;
        if (*way == Way::balls) {
            touches = touch_as_balls(now, places_[way - ways_], touched, contact);
        } else if (*way == Way::convex) {
            const double touching = touching_distance_of(now, touched);
            const double passing = AnyGlides ? widen(single::length(drift.shift) + drift.swing) * 1.001 : 0;
            double distance = infinity;
            is_near = is_within(now, touching + passing, contact, distance);
            touches = distance <= touching;
        }
        if (AnyGlides && is_near && may_have_changed(now, drift, touched, touches, contact)) {
            report(std::exchange(change_count, 0));
            touches = follow_glides(world_, now, touched, touches, contact, space_.events);
            was_followed = true;
        }
        pairs_[pair_count] = {now, first_contact + pair_count, 0, 1, PairKind::detected, true, false, false, 0};
        changes_[change_count] = {now, pair_count | (std::uint32_t{touches} - 1)};
        change_count += touches != touched && !was_followed;
        pair_count += touches;
        before += touched;
        ++key, ++way;
    }
    space_.found.contacts.insert(space_.found.contacts.end(), contacts_, contacts_ + pair_count);
    space_.found.pairs.insert(space_.found.pairs.end(), pairs_, pairs_ + pair_count);
    report(change_count);
    cursor.key = key;
    cursor.before = before;
    return key == end || gone_count > block_size;
}

template <int D>
void Detector<D>::run_blocks(PairCursor& cursor) {
    while (cursor.key != cursor.keys_end) {
        const bool any_glides = world_.tracks.glides().any();
        if (cursor.key >= block_end_)
            any_glides ? choose_ways<true>(cursor.key, cursor.keys_end)
                       : choose_ways<false>(cursor.key, cursor.keys_end);
        if (!(any_glides ? run_block<true>(cursor) : run_block<false>(cursor))) return;
    }
}

template class Detector<2>;
template class Detector<3>;

}  // namespace graze::detail
