// Shows the broad phase each mover's box, around its path and its skin.
#include "world/narrow/candidates.hpp"

#include "base/buffer.hpp"
#include "world/narrow/speculation.hpp"

namespace graze::detail {

template <int D>
Aabb<D> Candidates<D>::reach_of(const StepView<D>& world, std::uint32_t body, double from) {
    const Collider<D>& collider = world.collider(body);
    const Track<D>* track = world.tracks.find(body);
    Bounds<D> path = track                      ? world.tracks.trail(body, collider).bounds_from(from)
                     : world.tracks.moves(body) ? world.seen_course(body)->bounds_from(from)
                                                : bounds_of(collider);
    if (const double furthest = track ? widen(track->radii.ahead) : 0; furthest > 0) {
        const DVec<D> next = world.tracks.last_leg_of(*track).velocity * world.dt;
        path = path.swept(lowest(highest(next, splat<D>(-furthest)), splat<D>(furthest)));
        if (track->in_pile) path = path.grown(widen(blind_speculation) * furthest);
    }
    return round_outward(path.grown(world.skin_of(body).end()));
}

namespace {

// Half the box around a ball, a box or a capsule, in floats. False for what needs more care.
template <int D>
GRAZE_INLINE bool find_half(const Collider<D>& collider, Vec4<D>& half) {
    const ShapeData& data = ShapeAccess::data(collider.shape);
    half = Vec4<D>::splat(data.radius);
    if (data.kind == ShapeKind::ball) [[likely]]
        return true;
    if (data.kind > ShapeKind::capsule) return false;
    using V = Vec4<D>;
    if constexpr (D == 2) {
        half = half + V::of({data.size[0], data.size[1]});
        return collider.rotation == 0;
    } else {
        // The three diagonals of the rotation's matrix, times the quaternion's squared length.
        const Quat& rotation = collider.rotation;
        const V size = V::of({data.size[0], data.size[1], data.size[2]});
        const V q = V::of({rotation.x, rotation.y, rotation.z}), w = V::splat(rotation.w), squares = q * q;
        const V own = squares + w * w, others = cycled(squares) + cycled(cycled(squares)), squared = own + others;
        if (squared.first() < 1e-6f || squared.first() > 1e6f) return false;
        const V mixed = (q + q) * cycled(q), turned = (w + w) * cycled(cycled(q));
        const V sum = absolute(own - others) * size + absolute(mixed - turned) * cycled(size) +
                      cycled(cycled(absolute(mixed + turned) * size));
        half = half + sum / V::splat(squared.first());
        return true;
    }
}

template <int D, bool AnyTracks>
class Movers {
public:
    explicit Movers(const StepView<D>& world)
        : world_(world),
          colliders_(world.bodies.colliders().data()),
          least_skin_(Vec4<D>::splat(narrow(skin_at(DVec<D>{}, world.settings.unit).end() * 1.001))) {}

    GRAZE_INLINE Box4<D> box(std::uint32_t body) const {
        using V = Vec4<D>;
        const Collider<D>& collider = colliders_[body];
        V half{}, low = V::of(collider.position), high = low;
        const bool is_quick = AnyTracks && collider.motion == Motion::dynamic
                                  ? find_flight(body, low, high, half)
                                  : find_half(collider, half) && (!AnyTracks || find_path(body, low, high, half));
        if (is_quick) [[likely]] {
            // The room covers the skin, which grows far out, and the rounding of floats.
            const V furthest = AnyTracks ? highest(absolute(low), absolute(high)) : absolute(low);
            const V reach = top(furthest + half) * 4e-6f + (half + least_skin_);
            low = highest(low - reach, V::splat(-unlimited));
            high = lowest(high + reach, V::splat(unlimited));
        } else {
            const Aabb<D> reach = Candidates<D>::reach_of(world_, body);
            low = V::of(reach.min);
            high = V::of(reach.max);
        }
        return {low, high};
    }
    GRAZE_INLINE void prefetch(std::uint32_t body) const { detail::prefetch(&colliders_[body].position); }
    GRAZE_INLINE std::uint8_t layer(std::uint32_t body) const { return colliders_[body].layer; }
    GRAZE_INLINE float radius(std::uint32_t body) const {
        const Shape<D>& shape = colliders_[body].shape;
        return shape.kind() == ShapeKind::ball ? 0 : narrow(finite_radius(shape));
    }

private:
    // As `reach_of`, for a ball, a box or a capsule that turns about its origin.
    GRAZE_INLINE bool find_flight(std::uint32_t body, Vec4<D>& low, Vec4<D>& high, Vec4<D>& half) const {
        using V = Vec4<D>;
        const ShapeData& data = ShapeAccess::data(colliders_[body].shape);
        const Track<D>* track = world_.tracks.find(body);
        if (!track || data.kind > ShapeKind::capsule || track->leg_count != 0 || !is_zero(track->arm)) return false;
        const Leg<D>& leg = track->first;
        const Radii& radii = track->radii;
        const auto vector = [](const DVec<D>& v) { return V::of(single::rounded(v)); };
        V own = V::splat(data.radius + single::rounded(length(leg.turn) * widen(radii.swing)));
        for (int axis = 0; axis < D; ++axis) own = own + absolute(vector(track->basis.axis[axis])) * data.size[axis];
        half = lowest(own, V::splat(radii.outer)) + V::splat(track->in_pile ? radii.ahead * blind_speculation : 0);
        const V start = vector(leg.start), end = vector(leg.start + leg.shift), ahead = V::splat(radii.ahead);
        const V next = lowest(highest(vector(leg.velocity * world_.dt), V::splat(0) - ahead), ahead);
        low = lowest(start, end) + lowest(next, V::splat(0));
        high = highest(start, end) + highest(next, V::splat(0));
        low = lowest(low, V::splat(unlimited)), high = highest(high, V::splat(-unlimited));
        return true;
    }

    // The box around the path of the body's origin, if it has one. False if a track bends or turns.
    GRAZE_INLINE bool find_path(std::uint32_t body, Vec4<D>& low, Vec4<D>& high, Vec4<D>& half) const {
        using V = Vec4<D>;
        if (const Glide<D>* glide = world_.tracks.glides().find(body)) {
            low = lowest(low, V::of(glide->end.position));
            high = highest(high, V::of(glide->end.position));
            if (glide->turn == Turn<D>{}) return true;
            const float angle = single::length(glide->turn), arm = arm_of_core(colliders_[body]);
            half = lowest(half + V::splat(min_of(angle, 2.0f) * arm),
                          V::splat(arm + ShapeAccess::data(colliders_[body].shape).radius));
            return arm < 1e18f;
        }
        const std::uint32_t index = world_.tracks.index_of(body);
        if (index == no_index) return true;
        const Track<D>& track = world_.tracks[index];
        const auto start = Vec4<D>::of(narrow(track.first.start)), end = Vec4<D>::of(narrow(track.first.at(1)));
        low = lowest(start, end);
        high = highest(start, end);
        return track.leg_count == 0 && track.trail_leg_count == 0 &&
               (is_zero(track.first.turn) || colliders_[body].shape.kind() == ShapeKind::ball);
    }

    const StepView<D>& world_;
    const Collider<D>* colliders_;
    Vec4<D> least_skin_;
};

// The box around a static or kinematic body in its own frame, which fits a long, turned one far better.
template <int D>
struct TurnedBounds {
    std::uint32_t body = no_index;
    bool is_known = false;
    Frame<D> frame{};
    Bounds<D> own{};
    double shift = 0, turn = 0;  // at most, in this step and the next

    TurnedBounds() = default;
    TurnedBounds(const StepView<D>& world, std::uint32_t index) : body(index) {
        const Collider<D>& collider = world.collider(body);
        const Track<D>* track = world.tracks.find(body);
        is_known = collider.motion <= Motion::kinematic && collider.rotation != Rotation<D>{} &&
                   !has_plane(collider.shape) &&
                   (track ? track->leg_count == 0 && track->limbs == no_index : !world.tracks.moves(body));
        if (!is_known) return;
        frame = {widen(collider.position), track ? track->basis : collider.basis()};
        own = bounds_of(collider.shape, Frame<D>::identity());
        shift = world.skin_of(body).end() + (track ? 2 * length(track->first.shift) : 0);
        turn = track ? 2 * length(track->first.turn) : 0;
    }

    GRAZE_INLINE bool misses(const Aabb<D>& box) const {
        if (!is_known) return false;
        const DVec<D> center = widen(box).center() - frame.origin, half = widen(box).half();
        const double room = turn == 0 ? shift : shift + turn * (length(center) + length(half));
        const auto is_beside = [&](int axis) {
            const double place = dot(center, frame.basis.axis[axis]);
            const double reach = dot(half, absolute(frame.basis.axis[axis])) + room;
            return max_of(own.min[axis] - place, place - own.max[axis]) > reach;
        };
        return is_beside(1) || is_beside(0) || (D == 3 && is_beside(D - 1));
    }
};

}  // namespace

template <int D>
void Candidates<D>::find(const StepView<D>& world, Bodies<D>& bodies) {
    const LayerMatrix matrix = bodies.part_layers().widen(world.layers);
    if (!world.tracks.any_moves())
        bodies.find_pairs(matrix, world.workers, Movers<D, false>(world), keys_);
    else
        bodies.find_pairs(matrix, world.workers, Movers<D, true>(world), keys_);
    reuse(near_obstacles_);
    if (!world.tracks.dynamic().empty()) sift_obstacles(world);
    if (bodies.trees().idle().size() != 0) add_idle_near_edits(world);
}

// The broad phase pairs only movers, and a static body that was edited wakes only those that it pushes.
template <int D>
void Candidates<D>::add_idle_near_edits(const StepView<D>& world) {
    for (const std::uint32_t body : world.bodies.edited()) {
        if (world.collider(body).set != Set::fixed) continue;
        world.bodies.trees().idle().overlap(reach_of(world, body), world.layers_met_by(body), [&](std::uint32_t other) {
            if (world.kind_of(body, other) != PairKind::unrelated) add(pair_key(body, other));
            return true;
        });
    }
}

// One pass lists the bodies that need a trace, and drops the pairs with turned obstacles that only their boxes meet.
template <int D>
void Candidates<D>::sift_obstacles(const StepView<D>& world) {
    const typename Tracks<D>::DynamicIndex index_of = world.tracks.dynamic_index();
    const std::span<const std::uint32_t> awake = world.tracks.dynamic_bodies();
    refill(is_near_, awake.size(), std::uint8_t{0});
    TurnedBounds<D> obstacle;
    PairKey* kept = keys_.data();
    for (const PairKey key : keys_) {
        *kept++ = key;
        const std::uint32_t a = index_of(first_of(key)), b = index_of(second_of(key));
        if ((a == no_index) == (b == no_index)) continue;
        const std::uint32_t own = awake[min_of(a, b)], other = a == no_index ? first_of(key) : second_of(key);
        if (obstacle.body != other) obstacle = {world, other};
        if (obstacle.misses(world.bodies.trees().broad_phase().box(own)))
            --kept;
        else if (world.responds(own, other))
            is_near_[min_of(a, b)] = 1;
    }
    keys_.resize(static_cast<std::size_t>(kept - keys_.data()));
    for (std::size_t i = 0; i < awake.size(); ++i)
        if (is_near_[i] != 0) near_obstacles_.push_back(awake[i]);
}

template <int D>
void Candidates<D>::add_around(const StepView<D>& world, const BoxTree<D>& movers,
                               std::span<const std::uint32_t> bodies) {
    if (bodies.empty()) return;
    const BodyTrees<D>& trees = world.bodies.trees();
    const auto spaces =
        spaces_.run(world.workers, bodies.size(), 128, [&](const Chunk& chunk, ListSpace<PairKey>& space) {
            for (const std::uint32_t body : bodies.subspan(chunk.begin, chunk.end - chunk.begin)) {
                const Aabb<D> reach = reach_of(world, body);
                const Layers met(world.layers_met_by(body));
                for (const BoxTree<D>* tree : {&trees.fixed(), &trees.idle(), &movers})
                    tree->overlap(reach, met.bits, [&](std::uint32_t other) {
                        if (other != body && met.contains({world.collider(other).layer}))
                            space.items.push_back(pair_key(body, other));
                        return true;
                    });
            }
        });
    for (const ListSpace<PairKey>& space : spaces) append(added_, space.items);
}

template <int D>
bool Candidates<D>::has_strayed(const StepView<D>& world, std::uint32_t body) {
    const Bounds<D> path = world.course(body).bounds_from(0).grown(world.skin_of(body).begin());
    return !widen(world.bodies.trees().broad_phase().box(body)).contains(path);
}

template <int D>
void Candidates<D>::add_hits(const StepView<D>& world) {
    for (const Hit<D>& hit : world.tracks.hits())
        if (!hit.undone) added_.push_back(hit.key());
}

// From the back, in place, and only as far down as the first that is new.
template <int D>
void Candidates<D>::commit(const StepView<D>& world) {
    if (added_.empty()) return;
    sorter_.sort(added_, world.bodies.slots(), world.workers);
    auto known = keys_.begin();
    std::erase_if(added_, [&](PairKey key) {
        while (known != keys_.end() && *known < key) ++known;
        return known != keys_.end() && *known == key;
    });
    std::size_t old = keys_.size(), end = old + added_.size();
    make_room(keys_, end);
    keys_.resize(end);
    for (auto key = added_.rbegin(); key != added_.rend(); ++key) {
        while (old > 0 && keys_[old - 1] > *key) keys_[--end] = keys_[--old];
        keys_[--end] = *key;
    }
    reuse(added_);
    GRAZE_ASSERT(is_in_order(keys_));
}

template class Candidates<2>;
template class Candidates<3>;

}  // namespace graze::detail
