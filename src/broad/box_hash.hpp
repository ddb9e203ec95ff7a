// A hashed grid for finding the neighbours of a few boxes among many. It costs a few nanoseconds a box to fill.
//
// Each box is in the one cell that holds its lower corner, on the finest level whose cells are as large as it is.
#pragma once

#include "base/function_ref.hpp"
#include "base/memory.hpp"
#include "base/workers.hpp"
#include "broad/box_set.hpp"

namespace graze::detail {

template <int D>
class BoxHash {
public:
    void reserve(std::size_t count);
    void fill(const BoxSet<D>& set, Workers& workers);
    // Files a box under its present place. Its old entry stays, and does no harm. False if there is no room.
    bool add(std::uint32_t id, const Aabb<D>& box);

    // How many cells `search` would look at.
    double cells_under(const Aabb<D>& box) const;
    // Offers at least the ids whose boxes meet `box`, some of them twice.
    void search(const Aabb<D>& box, FunctionRef<void(std::uint32_t)> visit) const;

private:
    static constexpr int level_count = 16;  // each has cells four times as wide, and the last has only one

    struct Node {
        std::uint32_t id, next;
    };
    struct Level {
        double width, inverse_width;

        std::int32_t cell(double place) const;
    };
    using Cell = std::array<std::int32_t, 3>;

    std::uint32_t slot_of(const Cell& cell, int level) const;
    std::uint32_t choose_slot(const Aabb<D>& box, unsigned& used_levels) const;
    template <class Visit>
    void for_each_level(const Aabb<D>& box, Visit visit) const;

    std::array<Level, level_count> levels_{};
    unsigned used_levels_ = 0;
    Array<std::uint32_t> heads_;
    Array<Node> nodes_;
};

}  // namespace graze::detail
