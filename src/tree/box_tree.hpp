// An 8-wide bounding-volume tree over boxes with small integer ids: bodies, parts and segments.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/function_ref.hpp"
#include "base/memory.hpp"
#include "tree/box_cast.hpp"
#include "tree/item.hpp"
#include "tree/reserved_vector.hpp"
#include "tree/wide_tree.hpp"

namespace graze::detail {

// Queries are conservative (they may offer an id that just misses, and never drop one that touches), allocate nothing,
// offer each id at most once and promise no order beyond roughly near to far. `layers` prunes whole nodes only, so the
// caller still tests each id's own layer. They need a committed tree.
template <int D>
class BoxTree {
public:
    enum class Use : std::uint8_t {
        lasting,  // few edits between queries: built for the fastest queries
        moving,   // most boxes change between commits: built and refitted as fast as possible
    };
    explicit BoxTree(Use use = Use::lasting) : use_(use) {}

    // Makes room, so that `set` does not allocate for up to `count` ids, all below `id_limit`.
    void reserve(std::size_t count, std::size_t id_limit);

    // Edits take constant time, and take effect at the next commit. Boxes are finite, but may span all floats.
    // Ids are below 2^31, and layers below 64.
    void set(std::uint32_t id, const Aabb<D>& box, std::uint8_t layer = 0);
    void remove(std::uint32_t id);  // harmless if it is not there
    void clear();

    // Applies the edits by insertion, refit or rebuild, whichever is cheapest in the long run. It never allocates.
    void commit();
    // In place of a commit, when the only edits since the last have added `other`'s boxes, its `id` as `ids[id]`. If
    // they lie apart from the rest, its nodes are copied, which is ten times quicker than inserting and wears nothing.
    void commit_from(const BoxTree& other, std::span<const std::uint32_t> ids);
    // Gives back its room, if it uses little of that.
    void shrink();
    bool contains(std::uint32_t id) const { return id < slot_of_.size() && slot_of_[id] != nowhere; }
    std::size_t size() const { return items_.size(); }
    std::size_t bytes() const;
    bool is_committed() const { return due_ == Due::nothing; }

    struct Entry {
        Aabb<D> box;
        std::uint8_t layer;
    };
    // Of an id that is there: what was last set, whether committed or not.
    Entry entry_of(std::uint32_t id) const;

    // The first broken invariant, or null. The nodes are checked only if the tree is committed. It takes linear time.
    const char* find_fault() const;

    // `visit` returns false to stop, and then so does this.
    bool overlap(const Aabb<D>& box, std::uint64_t layers, FunctionRef<bool(std::uint32_t)> visit) const;

    // `visit` returns the limit from now on (which is included), or a negative number to stop. Returns the last limit.
    double cast(const BoxCast<D>& cast, std::uint64_t layers, FunctionRef<double(std::uint32_t)> visit) const;

    // The same for many at once, which is quicker. `visit` is also given the place of the cast.
    void cast_many(std::span<const BoxCast<D>> casts, std::uint64_t layers,
                   FunctionRef<double(std::size_t, std::uint32_t)> visit) const;

    // Offers the ids within `limit` of `box`. `visit` and the result are as for `cast`.
    double nearest(const Aabb<D>& box, double limit, std::uint64_t layers,
                   FunctionRef<double(std::uint32_t)> visit) const;

private:
    friend struct Saboteur;

    // In order of cost. Each includes those before it.
    enum class Due : std::uint8_t { nothing, edits, refit, rebuild };

    void grow(std::size_t capacity);
    void note(ReservedVector<std::uint32_t>& list, std::uint32_t entry, Due if_full);
    bool apply_edits();
    void rebuild();
    const char* find_fault_in_slots() const;
    const char* find_fault_in_nodes() const;

    WideTree<D> tree_;
    ReservedVector<Item> items_;            // the boxes as last set, in the tree's order after a rebuild
    ReservedVector<std::uint32_t> places_;  // of each item in the tree, or nowhere until it is inserted
    Array<std::uint32_t> slot_of_;          // each id's index in items_, or nowhere
    ReservedVector<std::uint32_t> moved_ids_, added_ids_, vacated_places_;
    ReservedVector<std::uint64_t> sort_room_;
    std::size_t capacity_ = 0;
    std::size_t edits_until_rebuild_ = 0;
    Use use_;
    Due due_ = Due::nothing;
};

}  // namespace graze::detail
