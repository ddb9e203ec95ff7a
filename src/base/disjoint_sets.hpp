// Union-find, over whatever keeps the parents.
#pragma once

#include <algorithm>

namespace graze::detail {

// `parent(i)` gives a reference to item i's parent, which for a root is the item itself.
template <class Index, class Parent>
Index root_in(const Parent& parent, Index item) {
    while (parent(item) != item) item = parent(item) = parent(parent(item));
    return item;
}

// The lower root stays one, so the sets' names do not depend on the order of joining.
template <class Index, class Parent>
void join_in(const Parent& parent, Index first, Index second) {
    const Index a = root_in(parent, first), b = root_in(parent, second);
    parent(std::max(a, b)) = std::min(a, b);
}

}  // namespace graze::detail
