#include "world/narrow/detection.hpp"

#include "base/min_max.hpp"
#include "convex/apart_kernel.hpp"
#include "world/narrow/touching.hpp"

namespace graze::detail {

namespace {

// Its kind of shape, or `compound` for any body that needs the long way.
template <int D>
GRAZE_INLINE ShapeKind grade_of(const Collider<D>& collider) {
    const bool is_plain = collider.motion <= Motion::kinematic && !collider.has(flag::trigger | flag::ignores_some);
    return is_plain ? collider.shape.kind() : ShapeKind::compound;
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
void Detector<D>::sieve([[maybe_unused]] std::span<const std::uint8_t> places) {
    if constexpr (D == 3) {
        RoundedBoxes8 first[block_size / 8], second[block_size / 8];
        const std::size_t batches = (places.size() + 7) / 8;
        for (std::size_t i = 0; i < 8 * batches; ++i) {
            const PairKey key = block_[places[min_of(i, places.size() - 1)]];
            put_in_lane(colliders_[first_of(key)], i % 8, first[i / 8]);
            put_in_lane(colliders_[second_of(key)], i % 8, second[i / 8]);
        }
        const float leeway = narrow(skin_at(DVec3{}, world_.settings.unit).begin() * 1.01);
        std::uint64_t apart = 0;
        for (std::size_t i = 0; i < batches; ++i)
            apart |= std::uint64_t{GRAZE_DISPATCH(find_apart(first[i], second[i], leeway))} << 8 * i;
        static_assert(static_cast<int>(Way::apart) == static_cast<int>(Way::convex) + 1);
        for (std::size_t i = 0; i < places.size(); ++i)
            ways_[places[i]] = static_cast<Way>(static_cast<unsigned>(Way::convex) + (apart >> i & 1));
    }
}

template <int D>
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
                           (!any_tracks || (tracks.index_of(a) & tracks.index_of(b)) == no_index);
        ways_[i] =
            !suits ? Way::general : static_cast<Way>(static_cast<int>(Way::balls) + int{grade != ShapeKind::ball});
        if (suits && grade == ShapeKind::ball) {
            BallPairs8<D>& batch = balls_[ball_count / 8];
            const std::size_t lane = ball_count % 8;
            const ShapeData &ball_a = ShapeAccess::data(colliders[a].shape),
                            &ball_b = ShapeAccess::data(colliders[b].shape);
            for (int axis = 0; axis < D; ++axis) {
                batch.center_a[axis][lane] = colliders[a].position[axis];
                batch.center_b[axis][lane] = colliders[b].position[axis];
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

template <int D>
bool Detector<D>::touch(PairKey key, bool touched, PairContact<D>& contact) const {
    const Collider<D>&a = colliders_[first_of(key)], &b = colliders_[second_of(key)];
    const Convex<D> piece_a = only_piece_in(a.shape, [&] { return a.frame(); });
    const Convex<D> piece_b = only_piece_in(b.shape, [&] { return b.frame(); });
    Gap<D> gap;
    if (!find_gap(piece_a, piece_b, touching_distance_of(key, touched), gap)) return false;
    contact.point_a = gap.point_a;
    for (int axis = 0; axis < D; ++axis) contact.normal[axis] = static_cast<float>(gap.normal[axis]);
    contact.distance = narrow(gap.distance);
    contact.piece_a.material = piece_a.piece.material;
    contact.piece_b.material = piece_b.piece.material;
    return true;
}

template <int D>
void Detector<D>::flush(std::uint32_t pair_count, std::uint32_t change_count) {
    const Bodies<D>& bodies = world_.bodies;
    const std::span<const Change> changes(changes_, change_count);
    for (const Change& change : changes)
        for (const std::uint32_t body : {first_of(change.key), second_of(change.key)}) {
            prefetch(&bodies.generations()[body]);
            prefetch(&bodies.label(body));
        }
    PairList<D>& found = space_.found;
    found.contacts.insert(found.contacts.end(), contacts_, contacts_ + pair_count);
    found.pairs.insert(found.pairs.end(), pairs_, pairs_ + pair_count);
    for (const Change& change : changes) {
        const bool enters = change.contact != no_index;
        WorldEvent<D>& event = add_event(bodies, space_.events, enters ? Event::collision_enter : Event::collision_exit,
                                         first_of(change.key), second_of(change.key));
        if (enters) describe(event, contacts_[change.contact]);
    }
}

// Returns false if it stopped for the long way.
template <int D>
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
        }
        prefetch(next_contacts + pair_count);
        const bool touched = then == now;
        bool touches = false;
        if (*way == Way::balls)
            touches = touch_as_balls(now, places_[way - ways_], touched, contacts_[pair_count]);
        else if (*way == Way::convex)
            touches = touch(now, touched, contacts_[pair_count]);
        pairs_[pair_count] = {now, first_contact + pair_count, 0, 1, PairKind::detected, true, false, false, 0};
        changes_[change_count] = {now, pair_count | (std::uint32_t{touches} - 1)};
        change_count += touches != touched;
        pair_count += touches;
        before += touched;
        ++key, ++way;
    }
    if (pair_count + change_count != 0) flush(pair_count, change_count);
    cursor.key = key;
    cursor.before = before;
    return key == end || gone_count > block_size;
}

template <int D>
void Detector<D>::run_blocks(PairCursor& cursor) {
    while (cursor.key != cursor.keys_end) {
        if (cursor.key >= block_end_) choose_ways(cursor.key, cursor.keys_end);
        if (!run_block(cursor)) return;
    }
}

template class Detector<2>;
template class Detector<3>;

}  // namespace graze::detail
