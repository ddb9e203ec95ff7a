// The broad phase: movers against each other by a column sweep, and against the trees of the rest.
#include "base/buffer.hpp"
#include "world/sets.hpp"
#include "world/stages.hpp"

namespace graze::detail {

namespace {

// Balls are the swarms of most games, and need neither a rotation nor doubles.
template <int D>
GRAZE_INLINE Aabb<D> reach_of_ball(const Collider<D>& ball, float least_skin) {
    float furthest = 0;
    for (int i = 0; i < D; ++i) furthest = std::max(furthest, std::abs(ball.position[i]));
    const float half = ShapeAccess::data(ball.shape).radius * 1.000001f + least_skin + furthest * 2e-6f;
    Aabb<D> box;
    for (int i = 0; i < D; ++i) {
        box.min[i] = std::max(ball.position[i] - half, -unlimited);
        box.max[i] = std::min(ball.position[i] + half, unlimited);
    }
    return box;
}

// Around the body's path and its skin.
template <int D>
Aabb<D> reach_of(const WorldState<D>& world, std::uint32_t body) {
    const Collider<D>& collider = world.collider(body);
    const Tracks<D>& tracks = world.step.tracks;
    const Bounds<D> path =
        tracks.index_of(body) == no_index ? bounds_of(collider) : tracks.trail(body, collider).bounds_from(0);
    return round_outward(path.grown(world.skin_of(body).end()));
}

template <int D>
void pair_with_tree(const WorldState<D>& world, const BoxTree<D>& tree, const SweepItem<D>& item,
                    std::vector<PairKey>& keys) {
    tree.overlap(item.box, world.rules.matrix[item.layer], [&](std::uint32_t other) {
        if (other != item.id && world.rules.layers_meet(item.layer, world.collider(other).layer))
            keys.push_back(pair_key(item.id, other));
        return true;
    });
}

}  // namespace

template <int D>
void find_candidates(WorldState<D>& world) {
    StepScratch<D>& step = world.step;
    const BodyTrees<D>& trees = world.trees;
    const std::span<SweepItem<D>> items(at_least(step.items, world.movers.size()), world.movers.size());
    const bool any_fixed = trees.fixed.size() != 0, any_idle = trees.idle.size() != 0;
    const float least_skin = narrow(skin_at(DVec<D>{}, world.unit).end() * 1.001);

    const std::size_t grain = any_fixed || any_idle ? 256 : 4096;
    const auto spaces = run_stage(world, items.size(), grain, [&](const Chunk& chunk, Workspace<D>& space) {
        for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
            const std::uint32_t body = world.movers[i];
            const Collider<D>& collider = world.collider(body);
            const bool is_still_ball =
                collider.shape.kind() == ShapeKind::ball && step.tracks.index_of(body) == no_index;
            items[i] = {is_still_ball ? reach_of_ball(collider, least_skin) : reach_of(world, body), body,
                        collider.layer};
            if (any_fixed) pair_with_tree(world, trees.fixed, items[i], space.keys);
            if (any_idle) pair_with_tree(world, trees.idle, items[i], space.keys);
        }
    });
    step.candidates.clear();
    for (const Workspace<D>& space : spaces) append(step.candidates, space.keys);
    step.sweep.find_pairs(items, world.rules.matrix, world.workers, step.candidates);
    step.sorter.sort(step.candidates, world.bodies.slots());
}

template <int D>
void add_candidates_of(WorldState<D>& world, std::span<const std::uint32_t> bodies) {
    const auto spaces = run_stage(world, bodies.size(), 128, [&](const Chunk& chunk, Workspace<D>& space) {
        for (const std::uint32_t body : bodies.subspan(chunk.begin, chunk.end - chunk.begin)) {
            const SweepItem<D> item{reach_of(world, body), body, world.collider(body).layer};
            for (const BoxTree<D>* tree : {&world.trees.fixed, &world.trees.idle, &world.trees.moving})
                pair_with_tree(world, *tree, item, space.keys);
        }
    });
    for (const Workspace<D>& space : spaces) append(world.step.candidates, space.keys);
    world.step.sorter.sort(world.step.candidates, world.bodies.slots());
}

template void find_candidates(WorldState<2>&);
template void find_candidates(WorldState<3>&);
template void add_candidates_of(WorldState<2>&, std::span<const std::uint32_t>);
template void add_candidates_of(WorldState<3>&, std::span<const std::uint32_t>);

}  // namespace graze::detail
