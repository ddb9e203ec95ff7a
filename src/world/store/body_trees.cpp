#include "world/store/body_trees.hpp"

#include "base/min_max.hpp"

namespace graze::detail {

namespace {

// Across the thinnest of a static body's own axes, if that leaves out most of its box.
template <int D>
Slab<D> slab_of(const Collider<D>& collider, const Aabb<D>& box) {
    constexpr double least_gain = 16;
    if (collider.set != Set::fixed || collider.rotation == Rotation<D>{} || has_plane(collider.shape)) return {};
    const Bounds<D> own = bounds_of(collider.shape, Frame<D>::identity());
    const DVec<D> half = own.half(), reach = widen(box).half();
    int thinnest = 0;
    for (int axis = 1; axis < D; ++axis)
        if (half[axis] < half[thinnest]) thinnest = axis;
    if (!(least_gain * half[thinnest] < length(reach))) return {};
    const Frame<D> frame = collider.frame();
    const Vec<D> normal = narrow(frame.basis.axis[thinnest]);
    const double middle = dot(widen(normal), frame.to_world(own.center()));
    const double width = half[thinnest] + 0x1p-20 * length(reach);  // the normal is rounded
    if (!(least_gain * width < dot(absolute(widen(normal)), reach))) return {};
    return {normal, middle - width, middle + width};
}

}  // namespace

template <int D>
BoxTree<D>& BodyTrees<D>::of(Set set) {
    GRAZE_ASSERT(set != Set::absent);
    if (set == Set::moving) return moving_;
    return set == Set::fixed ? fixed_ : idle_;
}

template <int D>
void BodyTrees<D>::make_room_for_movers(std::size_t movers, std::size_t slots) {
    if (movers <= mover_room_ && slots <= slot_room_) return;
    mover_room_ = max_of(mover_room_, movers + movers / 2);
    slot_room_ = max_of(slot_room_, slots + slots / 2);
    moving_.reserve(mover_room_, slot_room_);
}

template <int D>
void BodyTrees<D>::reserve(std::size_t slots) {
    fixed_.reserve(slots, slots);
    broad_.reserve(slots);
    make_room_for_movers(0, slots);
}

template <int D>
void BodyTrees<D>::shrink(std::size_t movers, std::size_t slots) {
    fixed_.shrink(), idle_.shrink(), broad_.shrink();
    moving_ = BoxTree<D>(BoxTree<D>::Use::moving);
    mover_room_ = slot_room_ = 0;
    make_room_for_movers(movers, slots);
    forget_movers();
}

template <int D>
void BodyTrees<D>::update(std::uint32_t body, const Collider<D>& collider) {
    if (collider.set == Set::absent) return broad_.remove(body);
    if (collider.set == Set::moving && (moving_is_stale_ || moving_.size() == 0)) return forget_movers();
    const Aabb<D> box = round_outward(bounds_of(collider));
    of(collider.set).set(body, box, collider.layer);
    if (collider.set != Set::moving) broad_.stand_still(body, box, collider.layer, slab_of(collider, box));
    is_ready_.store(false, std::memory_order_relaxed);
}

template <int D>
void BodyTrees<D>::remove(std::uint32_t body, Set from) {
    if (from == Set::absent) return;
    of(from).remove(body);
    is_ready_.store(false, std::memory_order_relaxed);
}

template <int D>
void BodyTrees<D>::forget_movers() {
    moving_is_stale_ = true;
    is_ready_.store(false, std::memory_order_relaxed);
}

template <int D>
void BodyTrees<D>::commit_resting() {
    fixed_.commit();
    idle_.commit();
}

template <int D>
void BodyTrees<D>::commit_all(std::span<const std::uint32_t> movers, std::span<const Collider<D>> colliders) {
    const std::lock_guard lock(catching_up_);
    if (is_ready_.load(std::memory_order_relaxed)) return;
    if (std::exchange(moving_is_stale_, false))
        for (const std::uint32_t body : movers)
            if (const Collider<D>& collider = colliders[body]; collider.set == Set::moving)
                moving_.set(body, round_outward(bounds_of(collider)), collider.layer);
    commit_resting();
    moving_.commit();
    is_ready_.store(true, std::memory_order_release);
}

template <int D>
const char* BodyTrees<D>::find_fault(std::span<const Collider<D>> colliders) const {
    const std::pair<const BoxTree<D>&, Set> trees[] = {
        {fixed_, Set::fixed}, {idle_, Set::idle}, {moving_, Set::moving}};
    for (const auto& [tree, set] : trees) {
        if (const char* fault = tree.find_fault()) return fault;
        if (is_ready_ && !tree.is_committed()) return "a tree is taken to be ready, but has edits to commit";
        const bool may_lag = set == Set::moving && moving_is_stale_;
        std::size_t members = 0;
        for (std::uint32_t body = 0; body < colliders.size(); ++body) {
            const Collider<D>& collider = colliders[body];
            if (collider.set != set) continue;
            members += tree.contains(body);
            if (may_lag) continue;
            if (!tree.contains(body)) return "a body is missing from the tree of its set";
            const auto entry = tree.entry_of(body);
            const Aabb<D> box = round_outward(bounds_of(collider));
            if (entry.box.min != box.min || entry.box.max != box.max || entry.layer != collider.layer)
                return "a tree has an old box or layer for a body";
        }
        if (members != tree.size()) return "a tree holds a body of another set";
    }
    return nullptr;
}

template class BodyTrees<2>;
template class BodyTrees<3>;

}  // namespace graze::detail
