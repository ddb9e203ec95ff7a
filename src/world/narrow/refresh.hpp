// Finds anew, as a step begins, the contacts between dynamic bodies and whatever was edited.
#pragma once

#include "broad/key_sorter.hpp"
#include "world/motion/path_tree.hpp"
#include "world/narrow/narrow_space.hpp"

namespace graze::detail {

template <int D>
class ContactRefresh {
public:
    // It may fit `paths`, and make bodies surplus.
    void run(const StepView<D>& world, PathTree<D>& paths, Bodies<D>& bodies, PairStore<D>& pairs);

private:
    void list_edited_pairs(const StepView<D>& world, PathTree<D>& paths);

    Array<PairKey> keys_;
    KeySorter sorter_;
    Workspaces<ListSpace<PairKey>> key_spaces_;
    Workspaces<NarrowSpace<D>> spaces_;
};

}  // namespace graze::detail
