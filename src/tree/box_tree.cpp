#include "tree/box_tree.hpp"

#include <algorithm>

#include "base/assert.hpp"
#include "base/min_max.hpp"
#include "tree/query_kernel.hpp"

namespace graze::detail {

template <int D>
void BoxTree<D>::reserve(std::size_t count, std::size_t id_limit) {
    if (id_limit > slot_of_.size()) slot_of_.resize(id_limit, nowhere);
    // By half at least, as a caller may ask for one more each time.
    if (count > capacity_) grow(max_of(count, capacity_ + capacity_ / 2));
}

template <int D>
void BoxTree<D>::grow(std::size_t capacity) {
    capacity_ = capacity;
    items_.reserve(capacity);
    places_.reserve(capacity);
    tree_.reserve(capacity);
    if (capacity <= 8) return;  // one node, which is rebuilt at every commit
    for (auto* list : {&moved_ids_, &added_ids_, &vacated_places_}) list->reserve(capacity / 8);
    if (use_ == Use::moving) sort_room_.reserve(2 * capacity);
}

template <int D>
void BoxTree<D>::note(ReservedVector<std::uint32_t>& list, std::uint32_t entry, Due if_full) {
    if (due_ >= if_full) return;
    const bool full = list.is_full() || list.size() > items_.size() / 8;
    due_ = max_of(due_, full ? if_full : Due::edits);
    if (!full) list.push_back(entry);
}

template <int D>
void BoxTree<D>::set(std::uint32_t id, const Aabb<D>& box, std::uint8_t layer) {
    GRAZE_ASSERT(id < leaf_flag && layer < 64);
    GRAZE_ASSERT(is_finite(box.min) && is_finite(box.max));
    if (contains(id)) {
        items_[slot_of_[id]] = Item::of(box, id, layer);
        return note(moved_ids_, id, Due::refit);
    }
    reserve(max_of<std::size_t>(items_.size() + 1, capacity_ == 0 ? 4 : 0), std::size_t{id} + 1);
    slot_of_[id] = static_cast<std::uint32_t>(items_.size());
    items_.push_back(Item::of(box, id, layer));
    places_.push_back(nowhere);
    note(added_ids_, id, Due::rebuild);
}

template <int D>
void BoxTree<D>::remove(std::uint32_t id) {
    if (!contains(id)) return;
    const std::uint32_t slot = slot_of_[id];
    GRAZE_ASSERT(items_[slot].id == id);
    if (places_[slot] != nowhere) note(vacated_places_, places_[slot], Due::rebuild);
    items_[slot] = items_.back();
    places_[slot] = places_.back();
    slot_of_[items_[slot].id] = slot;
    slot_of_[id] = nowhere;
    items_.pop_back();
    places_.pop_back();
}

template <int D>
void BoxTree<D>::clear() {
    for (const Item& item : items_) slot_of_[item.id] = nowhere;
    items_.clear();
    places_.clear();
    due_ = Due::rebuild;
}

template <int D>
void BoxTree<D>::commit() {
    if (due_ == Due::nothing) return;
    if (due_ == Due::rebuild || items_.empty() || !apply_edits()) rebuild();
    for (auto* list : {&moved_ids_, &added_ids_, &vacated_places_}) list->clear();
    due_ = Due::nothing;
}

template <int D>
void BoxTree<D>::commit_from(const BoxTree& other, std::span<const std::uint32_t> ids) {
    GRAZE_ASSERT(other.is_committed() && moved_ids_.empty() && vacated_places_.empty());
    // Subtrees that lie over each other would all be walked by every query there.
    const auto lies_apart = [&] {
        std::size_t met = 0;
        return GRAZE_DISPATCH(overlap_boxes<D>(tree_, other.tree_.bounds().box, ~std::uint64_t{0},
                                               [&](std::uint32_t) { return ++met <= 2 * other.size(); }));
    };
    if (other.size() <= 8 || !tree_.can_graft(other.tree_) || !lies_apart()) return commit();
    tree_.graft(other.tree_, ids, [&](std::uint32_t id, std::uint32_t place) { places_[slot_of_[id]] = place; });
    added_ids_.clear();
    due_ = Due::nothing;
}

template <int D>
void BoxTree<D>::shrink() {
    if (capacity_ <= 4 * items_.size() + 64) return;
    BoxTree fresh(use_);
    fresh.reserve(items_.size(), slot_of_.size());
    for (const Item& item : items_) fresh.set(item.id, item.box<D>(), static_cast<std::uint8_t>(item.layer));
    fresh.commit();
    *this = std::move(fresh);
}

// Returns false, perhaps half way, if the tree is due to be rebuilt.
template <int D>
bool BoxTree<D>::apply_edits() {
    const auto placed = [&](std::uint32_t id, std::uint32_t place) { places_[slot_of_[id]] = place; };
    const auto insert = [&](const Item& item) {
        if (edits_until_rebuild_ == 0 || !tree_.can_insert()) return false;
        --edits_until_rebuild_;
        tree_.insert(item, placed);
        return true;
    };

    // Taking leaves out does no harm, until the nodes are mostly empty.
    for (const std::uint32_t place : vacated_places_) tree_.erase(place);
    if (!vacated_places_.empty() && 2 * tree_.node_count() > items_.size() + 2) return false;

    if (due_ == Due::refit) {
        for (std::size_t slot = 0; slot < items_.size(); ++slot)
            if (places_[slot] != nowhere) tree_.overwrite(places_[slot], items_[slot]);
        if (!tree_.refit()) return false;
    } else {
        for (const std::uint32_t id : moved_ids_) {
            if (!contains(id)) continue;
            const std::uint32_t slot = slot_of_[id];
            if (places_[slot] == nowhere || tree_.nudge(places_[slot], items_[slot])) continue;
            tree_.erase(places_[slot]);
            if (!insert(items_[slot])) return false;
        }
    }

    for (const std::uint32_t id : added_ids_)
        if (contains(id) && places_[slot_of_[id]] == nowhere && !insert(items_[slot_of_[id]])) return false;
    return true;
}

template <int D>
void BoxTree<D>::rebuild() {
    GRAZE_ASSERT(items_.size() <= capacity_ && places_.size() == items_.size());
    const bool along_curve = use_ == Use::moving && items_.size() > 8;
    if (along_curve) sort_room_.resize(2 * items_.size());
    tree_.build(items_, places_.data(), along_curve ? sort_room_.data() : nullptr);
    for (std::uint32_t slot = 0; slot < items_.size(); ++slot) slot_of_[items_[slot].id] = slot;
    edits_until_rebuild_ = items_.size() / 2;
}

template <int D>
std::size_t BoxTree<D>::bytes() const {
    return tree_.bytes() + items_.bytes() + places_.bytes() + slot_of_.capacity() * sizeof(std::uint32_t) +
           moved_ids_.bytes() + added_ids_.bytes() + vacated_places_.bytes() + sort_room_.bytes();
}

template <int D>
typename BoxTree<D>::Entry BoxTree<D>::entry_of(std::uint32_t id) const {
    GRAZE_ASSERT(contains(id));
    const Item& item = items_[slot_of_[id]];
    return {item.box<D>(), static_cast<std::uint8_t>(item.layer)};
}

template <int D>
const char* BoxTree<D>::find_fault() const {
    if (const char* fault = find_fault_in_slots()) return fault;
    return is_committed() ? find_fault_in_nodes() : nullptr;
}

template <int D>
const char* BoxTree<D>::find_fault_in_slots() const {
    if (places_.size() != items_.size()) return "a tree has not one place for each item";
    for (std::size_t slot = 0; slot < items_.size(); ++slot) {
        const std::uint32_t id = items_[slot].id;
        if (id >= slot_of_.size() || slot_of_[id] != slot) return "an item's id does not lead to its slot";
    }
    const auto absent = static_cast<std::size_t>(std::count(slot_of_.begin(), slot_of_.end(), nowhere));
    return slot_of_.size() - absent == items_.size() ? nullptr : "an id has a slot but no item";
}

// An item has one place, so if each leaf is at its item's and they are as many, every item is reached once.
template <int D>
const char* BoxTree<D>::find_fault_in_nodes() const {
    if (!moved_ids_.empty() || !added_ids_.empty() || !vacated_places_.empty()) return "a committed tree lists edits";
    std::size_t leaves = 0;
    const char* fault = tree_.find_fault([&](const Item& leaf, std::uint32_t place) -> const char* {
        ++leaves;
        if (!contains(leaf.id)) return "a leaf has no item";
        if (places_[slot_of_[leaf.id]] != place) return "a leaf is not at its item's place";
        const Entry entry = entry_of(leaf.id);
        const Aabb<D> box = leaf.box<D>();
        return box.min == entry.box.min && box.max == entry.box.max && leaf.layer == entry.layer
                   ? nullptr
                   : "a leaf differs from its item";
    });
    if (fault) return fault;
    return leaves == items_.size() ? nullptr : "an item has no leaf";
}

template <int D>
bool BoxTree<D>::overlap(const Aabb<D>& box, std::uint64_t layers, FunctionRef<bool(std::uint32_t)> visit) const {
    GRAZE_ASSERT(is_committed());
    return tree_.is_empty() || GRAZE_DISPATCH(overlap_boxes(tree_, box, layers, visit));
}

template <int D>
double BoxTree<D>::cast(const BoxCast<D>& cast, std::uint64_t layers, FunctionRef<double(std::uint32_t)> visit) const {
    GRAZE_ASSERT(is_committed());
    return tree_.is_empty() ? cast.limit : GRAZE_DISPATCH(cast_at_boxes(tree_, cast, layers, visit));
}

template <int D>
void BoxTree<D>::cast_many(std::span<const BoxCast<D>> casts, std::uint64_t layers,
                           FunctionRef<double(std::size_t, std::uint32_t)> visit) const {
    GRAZE_ASSERT(is_committed());
    if (tree_.is_empty() || casts.empty()) return;
    if (tree_.depth() <= deepest_in_turns) return GRAZE_DISPATCH(cast_many_at_boxes(tree_, casts, layers, visit));
    for (std::size_t i = 0; i < casts.size(); ++i)
        cast(casts[i], layers, [&](std::uint32_t id) { return visit(i, id); });
}

template <int D>
double BoxTree<D>::nearest(const Aabb<D>& box, double limit, std::uint64_t layers,
                           FunctionRef<double(std::uint32_t)> visit) const {
    GRAZE_ASSERT(is_committed());
    return tree_.is_empty() ? limit : GRAZE_DISPATCH(nearest_boxes(tree_, box, limit, layers, visit));
}

template class BoxTree<2>;
template class BoxTree<3>;

}  // namespace graze::detail
