// The game's own heap for collision, which keeps count as an engine's memory budget would.
#pragma once

#include <cstddef>

namespace range {

struct HeapUse {
    std::size_t bytes, most_bytes;
};

/// Call it first: graze takes from this heap only for what is made afterwards.
void give_graze_the_heap();
HeapUse heap_use();

}  // namespace range
