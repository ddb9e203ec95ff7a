// Finds the pairs of overlapping boxes, of which at least one moves, step after step.
//
// While motion is coherent it searches only now and then, among boxes that are stretched along their motion, and in
// between sifts the pairs that it kept. A box that leaves its stretched one, a stray, looks up its own pairs. What is
// kept changes only the speed: the answer is always exactly the pairs whose present boxes overlap. A box that stands
// still may be cut down to a slab.
#pragma once

#include "base/assert.hpp"
#include "base/buffer.hpp"
#include "base/min_max.hpp"
#include "broad/box_hash.hpp"
#include "broad/column_sweep.hpp"
#include "broad/foresight.hpp"
#include "broad/key_sorter.hpp"
#include "broad/pair_quota.hpp"
#include "broad/slab.hpp"
#include "simd/box4.hpp"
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
    void reserve(std::size_t count);
    // Gives back all that it does not keep for each id.
    void shrink();
    // Call these whenever a box enters or changes in one of the trees, and whenever one is gone altogether.
    void stand_still(std::uint32_t id, const Aabb<D>& box, std::uint8_t layer, const Slab<D>& slab = {});
    void remove(std::uint32_t id);

    // Fills `keys`, in order, with the pairs whose boxes overlap and whose layers meet. It may add some whose layers
    // met earlier. For a mover's id, `source` gives `box` as a Box4, `layer`, and `radius`: half the most that turning
    // could make the box's width. It also has `prefetch`.
    template <class Source>
    void find_pairs(const Scene& scene, const Source& source, Array<PairKey>& keys);

    // A mover's, as of the last `find_pairs`.
    const Aabb<D>& box(std::uint32_t id) const { return boxes_[id]; }
    // How many times all pairs have been searched for.
    std::size_t searches() const { return searches_; }  // for tests

private:
    static constexpr std::uint8_t moving = max_layers, absent = 2 * max_layers;  // above the layer in a tag

    struct alignas(64) Share {
        Array<std::uint32_t> strays;
        Array<PairKey> keys;
    };

    struct Renewal {
        Box4<D> box;
        std::uint32_t id;
        float radius;
        std::uint8_t layer;
    };

    template <class Source>
    std::size_t follow(Source source, std::span<const std::uint32_t> ids, std::size_t next);
    void renew(std::span<const Renewal> renewals, Share& share);
    void begin_step(const Scene& scene, std::size_t chunks);
    void finish_step(const Scene& scene, std::size_t chunks, Array<PairKey>& keys);

    GRAZE_INLINE bool meets_slab(std::uint32_t id, const Aabb<D>& box) const {
        return id >= slabs_.size() || tags_[id] >= moving || slabs_[id].meets(box);
    }
    double cost_of_trees(const Scene& scene) const;
    double cost_of_search(const Scene& scene) const;
    void pair_with_trees(const Scene& scene, std::uint32_t id, const Aabb<D>& box, Array<PairKey>& keys) const;
    bool search(const Scene& scene, const Aabb<D>* boxes, PairQuota quota, Array<PairKey>& keys);
    void look_from_fewer(const Scene& scene);
    double pair_with_movers(const Scene& scene, std::uint32_t id);
    double pair_strays(const Scene& scene, double budget);
    std::size_t sift(std::span<const PairKey> pairs, std::size_t ahead, bool any_still, PairKey* out) const;
    void sift_all(const Scene& scene, Array<PairKey>& keys);

    Array<Aabb<D>> boxes_, stretched_;
    Array<std::uint8_t> tags_;
    Array<Slab<D>> slabs_;  // up to the last id that has had one
    Array<std::uint32_t> strays_;
    std::size_t arrivals_ = 0;  // boxes that have come to stand still since the last step; those that fit are strays
    Aabb<D> around_arrivals_{};
    Array<PairKey> kept_, late_;  // in order: found by the round's search, and by strays since
    Array<PairKey> fresh_, merged_;
    Array<Share> shares_;
    LayerMatrix matrix_{};
    bool must_search_ = true, hash_is_filled_ = false;
    std::size_t searches_ = 0, last_pair_count_ = 0;

    Foresight foresight_;
    ColumnSweep<D> sweep_;
    KeySorter sorter_;
    BoxHash<D> hash_;
};

// Stores the boxes of movers from `next` on, and returns the first that is new or has left its stretched box.
template <int D>
template <class Source>
std::size_t BroadPhase<D>::follow(const Source source, std::span<const std::uint32_t> ids, std::size_t next) {
    constexpr std::size_t look_ahead = 32;
    Aabb<D>* const boxes = boxes_.data();
    const Aabb<D>* const wide = stretched_.data();
    const std::uint8_t* const tags = tags_.data();
    const bool keeps = foresight_.steps() != 0;
    for (; next < ids.size(); ++next) {
        const std::uint32_t id = ids[next];
        source.prefetch(ids[min_of(next + look_ahead, ids.size() - 1)]);
        const Box4<D> box = source.box(id);
        if (tags[id] != (source.layer(id) | moving) || (keeps && !Box4<D>::load(wide[id]).contains(box))) break;
        box.store(boxes[id]);
    }
    return next;
}

template <int D>
template <class Source>
void BroadPhase<D>::find_pairs(const Scene& scene, const Source& source, Array<PairKey>& keys) {
    const Split split = scene.workers.split(scene.movers.size(), 2048);
    begin_step(scene, split.chunks);
    scene.workers.run(split, [&](const Chunk& chunk) {
        const std::span<const std::uint32_t> ids = scene.movers.subspan(chunk.begin, chunk.end - chunk.begin);
        const bool renews_all = must_search_ && foresight_.steps() != 0;
        std::array<Renewal, 32> renewals;
        std::size_t count = 0;
        for (std::size_t i = 0; (i = renews_all ? i : follow(source, ids, i)) < ids.size(); ++i) {
            const std::uint32_t id = ids[i];
            renewals[count++] = {source.box(id), id, source.radius(id), source.layer(id)};
            if (count == renewals.size()) renew({renewals.data(), std::exchange(count, 0)}, shares_[chunk.index]);
        }
        renew({renewals.data(), count}, shares_[chunk.index]);
    });
    finish_step(scene, split.chunks, keys);
    GRAZE_ASSERT(is_in_order(keys));
}

}  // namespace graze::detail
