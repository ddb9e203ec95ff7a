// Where a world's bodies are: a tree for each Set, so that moving bodies never disturb the rest, and the broad phase,
// which must hear of the same changes. Each tree holds the boxes around its bodies' present poses, and nothing else.
#pragma once

#include <atomic>
#include <mutex>
#include <span>

#include "broad/broad_phase.hpp"
#include "tree/box_tree.hpp"
#include "world/store/body.hpp"

namespace graze::detail {

template <int D>
class BodyTrees {
public:
    // After `commit_resting`.
    const BoxTree<D>& fixed() const { return fixed_; }
    const BoxTree<D>& idle() const { return idle_; }
    // After `catch_up`. It is brought up to date only when something asks, so a world that is never queried never pays
    // for it.
    const BoxTree<D>& moving() const {
        GRAZE_ASSERT(!moving_is_stale_);
        return moving_;
    }
    std::array<const BoxTree<D>*, 3> all() const { return {&fixed_, &idle_, &moving()}; }
    bool follows_movers() const { return !moving_is_stale_; }
    const BroadPhase<D>& broad_phase() const { return broad_; }

    void make_slots(std::size_t slots) { broad_.make_slots(slots); }
    // Catching up may happen inside a query, which must not allocate.
    void make_room_for_movers(std::size_t movers, std::size_t slots);

    void reserve(std::size_t slots);
    void shrink(std::size_t movers, std::size_t slots);

    // The body is new to its set, or its box or its layer has changed.
    void update(std::uint32_t body, const Collider<D>& collider);
    void remove(std::uint32_t body, Set from);
    // For when many movers change at once.
    void forget_movers();

    void commit_resting();
    // See BoxTree::commit_from.
    void commit_fixed_from(const BoxTree<D>& tree, std::span<const std::uint32_t> bodies) {
        fixed_.commit_from(tree, bodies);
    }
    // Makes all three trees true. Many threads may call it at once.
    GRAZE_INLINE void catch_up(std::span<const std::uint32_t> movers, std::span<const Collider<D>> colliders) {
        if (!is_ready_.load(std::memory_order_acquire)) commit_all(movers, colliders);
    }

    // See BroadPhase::find_pairs.
    template <class Source>
    void find_pairs(std::span<const std::uint32_t> movers, const LayerMatrix& matrix, Workers& workers,
                    const Source& source, Array<PairKey>& keys) {
        broad_.find_pairs({movers, {&fixed_, &idle_}, matrix, workers}, source, keys);
    }

    const char* find_fault(std::span<const Collider<D>> colliders) const;

private:
    friend struct Saboteur;

    BoxTree<D>& of(Set set);
    void commit_all(std::span<const std::uint32_t> movers, std::span<const Collider<D>> colliders);

    BoxTree<D> fixed_, idle_, moving_{BoxTree<D>::Use::moving};
    BroadPhase<D> broad_;
    bool moving_is_stale_ = false;
    std::atomic<bool> is_ready_ = true;
    std::mutex catching_up_;
    std::size_t mover_room_ = 0, slot_room_ = 0;
};

}  // namespace graze::detail
