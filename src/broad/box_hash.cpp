#include "broad/box_hash.hpp"

#include <bit>

#include "base/assert.hpp"
#include "base/buffer.hpp"
#include "base/min_max.hpp"
#include "math/bounds.hpp"

namespace graze::detail {

namespace {

constexpr std::uint32_t none = ~0u;

template <int D>
GRAZE_INLINE double widest_side(const Aabb<D>& box) {
    return largest_component(widen(box.max) - widen(box.min));
}

std::size_t slots_for(std::size_t count) {
    return std::bit_ceil(count / 2 + 1);
}

}  // namespace

template <int D>
GRAZE_INLINE std::int32_t BoxHash<D>::Level::cell(double place) const {
    return static_cast<std::int32_t>(min_of(max_of(place * inverse_width + 1e9, 0.0), 2e9));
}

// Cells in a row share cache lines.
template <int D>
GRAZE_INLINE std::uint32_t BoxHash<D>::slot_of(const Cell& cell, int level) const {
    GRAZE_ASSERT(std::has_single_bit(heads_.size()));
    const std::uint64_t row =
        (static_cast<std::uint64_t>(cell[1]) + (static_cast<std::uint64_t>(level) << 32)) * 0x9e3779b97f4a7c15 +
        static_cast<std::uint64_t>(cell[2]) * 0xc2b2ae3d27d4eb4f;
    return static_cast<std::uint32_t>(((row >> 36) + static_cast<std::uint64_t>(cell[0])) & (heads_.size() - 1));
}

template <int D>
GRAZE_INLINE std::uint32_t BoxHash<D>::choose_slot(const Aabb<D>& box, unsigned& used_levels) const {
    const double side = widest_side(box);
    GRAZE_ASSERT(side <= levels_.back().width);
    int level = 0;
    while (side > levels_[level].width) ++level;
    used_levels |= 1u << level;
    const Level& grid = levels_[level];
    return slot_of({grid.cell(box.min.x), grid.cell(box.min.y), D == 3 ? grid.cell(box.min[D - 1]) : 0}, level);
}

template <int D>
void BoxHash<D>::reserve(std::size_t count) {
    make_room(heads_, slots_for(count));
    make_room(nodes_, count + count / 8);
}

template <int D>
void BoxHash<D>::fill(const BoxSet<D>& set, Workers& workers) {
    std::array<double, 64> sides{};
    for (std::size_t i = 0; i < sides.size() && !set.ids.empty(); ++i)
        sides[i] = widest_side(set.boxes[set.ids[i * set.ids.size() / sides.size()]]);
    const auto typical = sides.end() - 4;
    std::nth_element(sides.begin(), typical, sides.end());
    double width = 1.25 * *typical + 1e-30;
    for (Level& level : levels_) {
        level = {width, 1 / width};
        width *= 4;
    }
    levels_.back() = {4 * beyond, 0};

    reserve(set.ids.size());
    heads_.assign(slots_for(set.ids.size()), none);
    nodes_.resize(set.ids.size());
    std::atomic<unsigned> all_levels = 0;
    workers.run(workers.split(set.ids.size(), 4096), [&](const Chunk& chunk) {
        unsigned levels = 0;
        for (std::size_t i = chunk.begin; i < chunk.end; ++i)
            nodes_[i] = {set.ids[i], choose_slot(set.boxes[set.ids[i]], levels)};
        all_levels |= levels;
    });
    used_levels_ = all_levels;
    for (std::size_t i = 0; i < nodes_.size(); ++i)
        nodes_[i].next = std::exchange(heads_[nodes_[i].next], static_cast<std::uint32_t>(i));
}

template <int D>
bool BoxHash<D>::add(std::uint32_t id, const Aabb<D>& box) {
    if (nodes_.size() == nodes_.capacity()) return false;
    const auto index = static_cast<std::uint32_t>(nodes_.size());
    nodes_.push_back({id, std::exchange(heads_[choose_slot(box, used_levels_)], index)});
    return true;
}

template <int D>
template <class Visit>
void BoxHash<D>::for_each_level(const Aabb<D>& box, Visit visit) const {
    for (unsigned levels = used_levels_; levels != 0; levels &= levels - 1) {
        const int level = std::countr_zero(levels);
        const Level& grid = levels_[level];
        Cell first{}, last{};
        for (int axis = 0; axis < D; ++axis) {
            first[axis] = grid.cell(widen(box.min[axis]) - grid.width * 1.000001);
            last[axis] = grid.cell(box.max[axis]);
        }
        visit(level, first, last);
    }
}

template <int D>
double BoxHash<D>::cells_under(const Aabb<D>& box) const {
    double cells = 0;
    for_each_level(box, [&](int, const Cell& first, const Cell& last) {
        cells += (last[0] - first[0] + 1.0) * (last[1] - first[1] + 1.0) * (last[2] - first[2] + 1.0);
    });
    return cells;
}

template <int D>
void BoxHash<D>::search(const Aabb<D>& box, FunctionRef<void(std::uint32_t)> visit) const {
    for_each_level(box, [&](int level, const Cell& first, const Cell& last) {
        Cell cell{};
        for (cell[2] = first[2]; cell[2] <= last[2]; ++cell[2])
            for (cell[1] = first[1]; cell[1] <= last[1]; ++cell[1])
                for (cell[0] = first[0]; cell[0] <= last[0]; ++cell[0])
                    for (std::uint32_t node = heads_[slot_of(cell, level)]; node != none; node = nodes_[node].next)
                        visit(nodes_[node].id);
    });
}

template class BoxHash<2>;
template class BoxHash<3>;

}  // namespace graze::detail
