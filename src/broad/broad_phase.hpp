// Finds the pairs of overlapping boxes, of which at least one moves, step after step.
//
// While motion is coherent it searches only now and then, among boxes that are stretched along their motion, and in
// between sifts the pairs that it kept. Each search is made beforehand, a slice in each step, among boxes that are
// foreseen for when its round begins. A box that leaves its stretched one, a stray, looks up its own pairs. What is
// kept changes only the speed: the answer is always exactly the pairs whose present boxes overlap. A box that stands
// still may be cut down to a slab.
#pragma once

#include "base/assert.hpp"
#include "base/buffer.hpp"
#include "base/min_max.hpp"
#include "broad/box_hash.hpp"
#include "broad/foresight.hpp"
#include "broad/pair_search.hpp"
#include "broad/slab.hpp"
#include "simd/box4.hpp"
#include "tree/box_tree.hpp"

namespace graze::detail {

template <int D>
class BroadPhase {
public:
    struct Scene {
        std::span<const std::uint32_t> movers;   // in order
        std::array<const BoxTree<D>*, 2> trees;  // committed, and holding the boxes that stand still
        const LayerMatrix& matrix;
        Workers& workers;
    };

    // Ids are below `count`.
    void make_slots(std::size_t count);
    void reserve(std::size_t count);
    // Gives back all that it does not keep for each id, if that is much more than it uses.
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
        double cost = 0;
    };

    // What a step does with the stretched boxes.
    enum class Pass : std::uint8_t { follow, renew_all, foresee, adopt };

    // Boxes that have come to stand still.
    struct Arrivals {
        Array<std::uint32_t> ids;  // as many as fit
        std::size_t count = 0;
        Aabb<D> around{};

        void add(std::uint32_t id, const Aabb<D>& box);
        void clear() { ids.clear(), count = 0; }
    };

    // The search for the next round, among the movers as they were when it began.
    struct NextRound {
        Array<std::uint32_t> movers;
        Array<Aabb<D>> boxes;      // by id, up to the last mover
        Array<std::uint8_t> tags;  // the same
        Array<PairKey> keys;
        Arrivals arrivals;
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
    void adopt(std::span<const std::uint32_t> ids);
    void begin_step(const Scene& scene, std::size_t chunks);
    void begin_next_search(const Scene& scene);
    void begin_round();
    bool advance_next_search(const Scene& scene);
    void finish_step(const Scene& scene, std::size_t chunks, Array<PairKey>& keys);

    GRAZE_INLINE bool meets_slab(std::uint32_t id, const Aabb<D>& box) const {
        return id >= slabs_.size() || tags_[id] >= moving || slabs_[id].meets(box);
    }
    double cost_of_trees(const Scene& scene) const;
    double cost_of_search(const Scene& scene) const;
    void pair_with_trees(const Scene& scene, const BoxSet<D>& set, std::uint32_t id, Array<PairKey>& keys) const;
    void advance(const Scene& scene, const BoxSet<D>& set, double budget, Array<PairKey>& keys);
    std::size_t most_kept(const Scene& scene) const;
    bool search(const Scene& scene, const Aabb<D>* boxes, const PairQuota& quota, Array<PairKey>& keys);
    void look_from_fewer(const Scene& scene);
    double pair_with_movers(const Scene& scene, std::uint32_t id, Array<PairKey>& keys) const;
    double pair_strays(const Scene& scene, double budget);
    std::size_t sift(std::span<const PairKey> pairs, std::size_t ahead, bool any_still, PairKey* out) const;
    void sift_all(const Scene& scene, Array<PairKey>& keys);

    Array<Aabb<D>> boxes_, stretched_;
    Array<std::uint8_t> tags_;
    Array<Slab<D>> slabs_;  // up to the last id that has had one
    Array<std::uint32_t> strays_;
    Arrivals arrivals_;
    Array<PairKey> kept_, late_;  // in order: found by the round's search, and by strays since
    Array<PairKey> fresh_, merged_;
    Array<Share> shares_;
    LayerMatrix matrix_{};
    bool must_search_ = true, hash_is_filled_ = false;
    std::size_t searches_ = 0, last_pair_count_ = 0, last_mover_count_ = 0;

    Pass pass_ = Pass::follow;
    Foresight foresight_;
    NextRound next_;
    PairSearch<D> search_;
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
        if (pass_ == Pass::adopt) adopt(ids);
        const bool renews_all = pass_ == Pass::renew_all || pass_ == Pass::foresee;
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
