// Shows the broad phase each mover's box, around its path and its skin.
#include "world/narrow/candidates.hpp"

#include "base/buffer.hpp"
#include "world/narrow/speculation.hpp"

namespace graze::detail {

namespace {

template <int D>
Aabb<D> reach_of(const StepView<D>& world, std::uint32_t body) {
    const Collider<D>& collider = world.collider(body);
    const Track<D>* track = world.tracks.find(body);
    Bounds<D> path = track ? world.tracks.trail(body, collider).bounds_from(0) : bounds_of(collider);
    if (const double furthest = track ? furthest_speculation(collider) : 0; furthest > 0) {
        const DVec<D> next = world.tracks.last_leg_of(*track).velocity * world.dt;
        path = path.swept(lowest(highest(next, splat<D>(-furthest)), splat<D>(furthest)));
        if (track->in_pile) path = path.grown(blind_speculation * furthest);
    }
    return round_outward(path.grown(world.skin_of(body).end()));
}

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
        if ((!AnyTracks || collider.motion != Motion::dynamic) && find_half(collider, half) &&
            (!AnyTracks || find_path(body, low, high))) [[likely]] {
            // The room covers the skin, which grows far out, and the rounding of floats.
            const V furthest = AnyTracks ? highest(absolute(low), absolute(high)) : absolute(low);
            const V reach = top(furthest + half) * 4e-6f + (half + least_skin_);
            low = highest(low - reach, V::splat(-unlimited));
            high = lowest(high + reach, V::splat(unlimited));
        } else {
            const Aabb<D> reach = reach_of(world_, body);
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
    // The box around the path of the body's origin, if it has one. False if the path bends or the body turns.
    GRAZE_INLINE bool find_path(std::uint32_t body, Vec4<D>& low, Vec4<D>& high) const {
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

}  // namespace

template <int D>
void Candidates<D>::find(const StepView<D>& world, Bodies<D>& bodies) {
    if (world.tracks.all().empty())
        bodies.find_pairs(world.layers.matrix(), world.workers, Movers<D, false>(world), keys_);
    else
        bodies.find_pairs(world.layers.matrix(), world.workers, Movers<D, true>(world), keys_);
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
                const std::uint8_t layer = world.collider(body).layer;
                for (const BoxTree<D>* tree : {&trees.fixed(), &trees.idle(), &movers})
                    tree->overlap(reach, world.layers_met_by(body), [&](std::uint32_t other) {
                        if (other != body && world.layers.meet(layer, world.collider(other).layer))
                            space.items.push_back(pair_key(body, other));
                        return true;
                    });
            }
        });
    for (const ListSpace<PairKey>& space : spaces) append(keys_, space.items);
    sorter_.sort(keys_, world.bodies.slots());
}

template <int D>
bool Candidates<D>::has_strayed(const StepView<D>& world, std::uint32_t body) {
    const Bounds<D> path = world.course(body).bounds_from(0).grown(world.skin_of(body).begin());
    return !widen(world.bodies.trees().broad_phase().box(body)).contains(path);
}

template <int D>
void Candidates<D>::add_hits(const StepView<D>& world) {
    const std::size_t known = keys_.size();
    for (const Hit<D>& hit : world.tracks.hits())
        if (!hit.undone && !std::binary_search(keys_.data(), keys_.data() + known, hit.key()))
            keys_.push_back(hit.key());
    if (keys_.size() != known) sorter_.sort(keys_, world.bodies.slots());
}

template class Candidates<2>;
template class Candidates<3>;

}  // namespace graze::detail
