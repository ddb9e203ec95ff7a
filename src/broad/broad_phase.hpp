// Finds the pairs of overlapping boxes, of which at least one moves, step after step.
//
// While motion is coherent it searches only now and then, among boxes that are stretched along their motion, and in
// between sifts the pairs that it kept. A box that leaves its stretched one, a stray, looks up its own pairs. What is
// kept changes only the speed: the answer is always exactly the pairs whose present boxes overlap.
#pragma once

#include "base/buffer.hpp"
#include "broad/box4.hpp"
#include "broad/box_hash.hpp"
#include "broad/column_sweep.hpp"
#include "broad/foresight.hpp"
#include "tree/box_tree.hpp"

namespace graze::detail {

template <int D>
class BroadPhase {
public:
    struct Scene {
        std::span<const std::uint32_t> movers;
        std::array<const BoxTree<D>*, 2> trees;  // committed, and holding the boxes that stand still
        const LayerMatrix& matrix;
        Workers& workers;
    };

    // Ids are below `count`.
    void make_slots(std::size_t count);
    // Call these whenever a box enters or changes in one of the trees, and whenever one is gone altogether.
    void stand_still(std::uint32_t id, const Aabb<D>& box, std::uint8_t layer);
    void remove(std::uint32_t id);

    // Fills `keys`, in order, with the pairs whose boxes overlap and whose layers meet. It may add some whose layers
    // met earlier. For a mover's id, `source` gives `box` as a Box4, `layer`, and `radius`: half the most that turning
    // could make the box's width.
    template <class Source>
    void find_pairs(const Scene& scene, const Source& source, std::vector<PairKey>& keys);

    // A mover's, as of the last `find_pairs`.
    const Aabb<D>& box(std::uint32_t id) const { return boxes_[id]; }
    // How many times all pairs have been searched for.
    std::size_t searches() const { return searches_; }

private:
    static constexpr std::uint8_t moving = max_layers, absent = 2 * max_layers;  // above the layer in a tag

    struct alignas(64) Share {
        std::vector<std::uint32_t> strays;
        std::vector<PairKey> keys;
    };

    void begin_step(const Scene& scene, std::size_t chunks);
    void finish_step(const Scene& scene, std::size_t chunks, std::vector<PairKey>& keys);

    double cost_of_trees(const Scene& scene) const;
    double cost_of_search(const Scene& scene) const;
    void pair_with_trees(const Scene& scene, std::uint32_t id, const Aabb<D>& box, std::vector<PairKey>& keys) const;
    bool search(const Scene& scene, const Aabb<D>* boxes, PairQuota quota, std::vector<PairKey>& keys);
    double pair_with_movers(const Scene& scene, std::uint32_t id);
    double pair_strays(const Scene& scene, double budget);
    std::size_t sift(std::span<const PairKey> pairs, bool any_still, PairKey* out) const;
    void sift_all(const Scene& scene, std::vector<PairKey>& keys);

    std::vector<Aabb<D>> boxes_, stretched_;
    std::vector<std::uint8_t> tags_;
    std::vector<std::uint32_t> strays_;
    std::vector<PairKey> kept_, late_;  // in order: found by the round's search, and by strays since
    std::vector<PairKey> fresh_, merged_;
    std::vector<Share> shares_;
    LayerMatrix matrix_{};
    bool must_search_ = true, hash_is_filled_ = false;
    std::size_t searches_ = 0, last_pair_count_ = 0;

    Foresight foresight_;
    ColumnSweep<D> sweep_;
    KeySorter sorter_;
    BoxHash<D> hash_;
};

// A box that should hold this one for some steps, if it goes on as it has since `before`.
template <int D>
GRAZE_INLINE Box4<D> stretched(const Box4<D>& box, const Box4<D>& before, float radius, float most_steps,
                               float swerve) {
    using V = Vec4<D>;
    constexpr float longest_way = 8, longest_stride = 2, least_room = 1.0f / 64;  // in sizes of the box
    const V low = (box.min - before.min) * 0.5f, high = (box.max - before.max) * 0.5f, sides = box.max - box.min;
    const V stride = low + high, zero = V::splat(0);
    const V size = top(sides), speed = top(absolute(stride)), growth = top(absolute(high - low));
    const V magnitude = top(absolute(box.min) + absolute(box.max) + absolute(before.min) + absolute(before.max));
    // One that jumped, or that outruns its own size, would only gather pairs that it never meets.
    if (magnitude.first() > 1e30f || speed.first() > longest_stride * size.first()) return box;

    const V steps = lowest(V::splat(most_steps), size * longest_way / (speed + size * 0x1p-10f + V::splat(1e-30f)));
    const V turning = lowest(highest(V::splat(radius) - sides * 0.5f, zero), lowest(steps * growth * 3, size));
    const V way = stride * steps, room = turning + steps * speed * swerve + size * least_room;
    return {box.min + lowest(way, zero) - room, box.max + highest(way, zero) + room};
}

template <int D>
template <class Source>
void BroadPhase<D>::find_pairs(const Scene& scene, const Source& source, std::vector<PairKey>& keys) {
    const Split split = scene.workers.split(scene.movers.size(), 2048);
    begin_step(scene, split.chunks);
    scene.workers.run(split, [&](const Chunk& chunk) {
        const Source local = source;
        Aabb<D>*boxes = boxes_.data(), *wide = stretched_.data();
        std::uint8_t* tags = tags_.data();
        const auto steps = static_cast<float>(foresight_.steps());
        const float swerve = foresight_.swerve();
        const bool keeps = foresight_.steps() != 0, renews = must_search_;
        for (const std::uint32_t id : scene.movers.subspan(chunk.begin, chunk.end - chunk.begin)) {
            const Box4<D> box = local.box(id);
            const auto tag = static_cast<std::uint8_t>(local.layer(id) | moving);
            const bool is_new = tags[id] != tag;
            if (is_new) {
                box.store(boxes[id]);
                tags[id] = tag;
            }
            if (keeps && (renews || is_new || !Box4<D>::load(wide[id]).contains(box))) {
                stretched(box, Box4<D>::load(boxes[id]), local.radius(id), steps, swerve).store(wide[id]);
                if (!renews) shares_[chunk.index].strays.push_back(std::uint32_t{id});
            }
            box.store(boxes[id]);
        }
    });
    finish_step(scene, split.chunks, keys);
}

}  // namespace graze::detail
