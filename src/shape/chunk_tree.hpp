// A grid of cells kept as a tree of 8 by 8 chunks. Copies share the chunks, and an edit copies only those above the
// cell. Each chunk knows the heights that it spans, so a search skips what is empty or passes over or under it.
#pragma once

#include <algorithm>
#include <array>

#include "base/assert.hpp"
#include "base/hash.hpp"
#include "base/min_max.hpp"
#include "base/shared.hpp"
#include "shape/probe.hpp"

namespace graze::detail {

inline constexpr int chunk_bits = 3, chunk_side = 1 << chunk_bits, chunk_area = chunk_side * chunk_side;

struct HeightRange {
    float low = unlimited, high = -unlimited;

    bool empty() const { return low > high; }
    HeightRange joined(HeightRange other) const { return {min_of(low, other.low), max_of(high, other.high)}; }
};

// A grid's hash is the sum of these, so that an edit can take one out and put another in.
inline std::uint64_t hash_of_cell(std::uint64_t index, std::uint32_t content) {
    Hasher hasher;
    hasher.add(index << 32 | content);
    return hasher.value();
}

// A Leaf is a Counted with `HeightRange range(int x, int y) const` for each of its cells. The grid spans x and y in 2D,
// where only the emptiness of a range matters, and x and z in 3D.
template <int D, class Leaf>
class ChunkTree {
public:
    // `fill(leaf, column, row)` fills the leaf whose first cell that is.
    template <class Fill>
    ChunkTree(int columns, int rows, Vec2 cell_size, const Fill& fill) : size_{columns, rows}, cell_size_(cell_size) {
        GRAZE_ASSERT(columns >= 1 && rows >= 1 && cell_size.x > 0 && cell_size.y > 0);
        while ((max_of(columns, rows) - 1) >> (chunk_bits * (top_level_ + 1)) != 0) ++top_level_;
        range_ = build(root_, top_level_, 0, 0, fill);
    }

    int columns() const { return size_[0]; }
    int rows() const { return size_[1]; }
    Vec2 cell_size() const { return cell_size_; }
    HeightRange range() const { return range_; }

    const Leaf& leaf_at(int column, int row) const {
        GRAZE_ASSERT(has_cell(column, row));
        const Counted* node = root_.get();
        for (int level = top_level_; level > 0; --level)
            node = static_cast<const Branch*>(node)->children[slot_of(level, column, row)].get();
        return static_cast<const Leaf&>(*node);
    }

    // `change(leaf)` edits the leaf that holds this cell.
    template <class Change>
    void edit(int column, int row, const Change& change) {
        GRAZE_ASSERT(has_cell(column, row));
        range_ = edit(root_, top_level_, column, row, change);
    }

    // `visit(leaf, column, row)` is offered each cell that the probe may reach, and returns the limit from now on.
    template <class Visit>
    double search(const Probe<D>& probe, double limit, const Visit& visit) const {
        if (probe.reach == Reach::nearest) {
            search_near(*root_.get(), top_level_, {0, 0}, probe.box, limit, visit);
            return limit;
        }
        const Walk walk = walk_of(probe);
        Times times{0, min_of(limit, 1e200)};
        for (int axis = 0; axis < 2; ++axis) times = walk.while_between(axis, 0, size_[axis], times);
        if (times.from > times.to) return limit;

        // A short walk starts at the lowest node that holds all of it.
        Cell low, high;
        for (int axis = 0; axis < 2; ++axis) {
            const Slices cells{axis, 0, 0, size_[axis] - 1};
            low[axis] = cells.child_at(walk.lowest_in(axis, times));
            high[axis] = cells.child_at(walk.highest_in(axis, times));
        }
        const Counted* node = root_.get();
        int level = top_level_;
        for (; level > 0 && ((low[0] ^ high[0]) | (low[1] ^ high[1])) >> (chunk_bits * level) == 0; --level) {
            const auto& branch = static_cast<const Branch&>(*node);
            const int slot = slot_of(level, low[0], low[1]);
            if (!meets(walk, times, branch.ranges[slot])) return limit;
            node = branch.children[slot].get();
        }
        const Cell first = first_cell(level, low[0], low[1]);
        if (std::abs(walk.speed[0]) > std::abs(walk.speed[1]))
            search_along<0>(*node, level, first, walk, times, limit, visit);
        else
            search_along<1>(*node, level, first, walk, times, limit, visit);
        return limit;
    }

private:
    using Cell = std::array<int, 2>;
    static constexpr int space_axis[2] = {0, D - 1};

    struct Branch : Counted {
        std::array<HeightRange, chunk_area> ranges;
        std::array<Shared<Counted>, chunk_area> children;

        HeightRange range(int x, int y) const { return ranges[y * chunk_side + x]; }
    };

    bool has_cell(int column, int row) const { return column >= 0 && column < size_[0] && row >= 0 && row < size_[1]; }

    static int slot_of(int level, int column, int row) {
        const int shift = chunk_bits * level;
        return (row >> shift) % chunk_side * chunk_side + (column >> shift) % chunk_side;
    }
    // Of the node at this level that holds a cell.
    static Cell first_cell(int level, int column, int row) {
        const int shift = min_of(chunk_bits * (level + 1), 30);
        return {column >> shift << shift, row >> shift << shift};
    }
    static HeightRange range_in(const Counted& node, int level, int x, int y) {
        return level > 0 ? static_cast<const Branch&>(node).range(x, y) : static_cast<const Leaf&>(node).range(x, y);
    }
    // The last child of a node that lies in the grid.
    int last_child(int axis, int level, int first) const {
        return min_of((size_[axis] - 1 - first) >> (chunk_bits * level), chunk_side - 1);
    }
    HeightRange whole_range(const Counted& node, int level, int column, int row) const {
        HeightRange range;
        for (int y = last_child(1, level, row); y >= 0; --y)
            for (int x = last_child(0, level, column); x >= 0; --x) range = range.joined(range_in(node, level, x, y));
        return range;
    }

    template <class Fill>
    HeightRange build(Shared<Counted>& node, int level, int column, int row, const Fill& fill) {
        if (level == 0) {
            node = Shared<Counted>(Counted::make<Leaf>());
            fill(node.unshare<Leaf>(), column, row);
        } else {
            node = Shared<Counted>(Counted::make<Branch>());
            auto& branch = node.unshare<Branch>();
            const int span = 1 << (chunk_bits * level);
            for (int y = 0; y <= last_child(1, level, row); ++y)
                for (int x = 0; x <= last_child(0, level, column); ++x) {
                    const int slot = y * chunk_side + x;
                    branch.ranges[slot] =
                        build(branch.children[slot], level - 1, column + x * span, row + y * span, fill);
                }
        }
        return whole_range(*node.get(), level, column, row);
    }

    template <class Change>
    HeightRange edit(Shared<Counted>& node, int level, int column, int row, const Change& change) {
        if (level == 0) {
            change(node.unshare<Leaf>());
        } else {
            auto& branch = node.unshare<Branch>();
            const int slot = slot_of(level, column, row);
            branch.ranges[slot] = edit(branch.children[slot], level - 1, column, row, change);
        }
        const Cell first = first_cell(level, column, row);
        return whole_range(*node.get(), level, first[0], first[1]);
    }

    struct Times {
        double from, to;
    };

    // A moving box, measured in cells on axes 0 and 1. Axis 2 is the height.
    struct Walk {
        double low[3], high[3], speed[3], pace[2];

        Times while_between(int axis, double from, double to, Times times) const {
            if (speed[axis] == 0) return high[axis] >= from && low[axis] <= to ? times : Times{1, 0};
            const double a = (from - high[axis]) * pace[axis], b = (to - low[axis]) * pace[axis];
            return {max_of(times.from, min_of(a, b)), min_of(times.to, max_of(a, b))};
        }
        double lowest_in(int axis, Times times) const {
            return low[axis] + speed[axis] * (speed[axis] < 0 ? times.to : times.from);
        }
        double highest_in(int axis, Times times) const {
            return high[axis] + speed[axis] * (speed[axis] < 0 ? times.from : times.to);
        }
    };

    Walk walk_of(const Probe<D>& probe) const {
        Walk walk;
        for (int axis = 0; axis < 2; ++axis) {
            const double cells = 1 / widen(cell_size_[axis]), speed = probe.direction[space_axis[axis]] * cells;
            walk.low[axis] = probe.box.min[space_axis[axis]] * cells;
            walk.high[axis] = probe.box.max[space_axis[axis]] * cells;
            walk.speed[axis] = std::abs(speed) < 1e-200 ? 0 : speed;
            walk.pace[axis] = walk.speed[axis] == 0 ? 0 : 1 / speed;
        }
        walk.low[2] = probe.box.min[1], walk.high[2] = probe.box.max[1], walk.speed[2] = probe.direction[1];
        return walk;
    }

    // The children of a node on one axis.
    struct Slices {
        int axis, shift, first, last_in_grid;

        int child_at(double cell) const {
            const int inside = static_cast<int>(min_of(max_of(cell - first, 0.0), 0x1p30));
            return min_of(inside >> shift, last_in_grid);
        }
        Times while_in(int child, const Walk& walk, Times times, double limit) const {
            const double from = first + (child << shift);
            return walk.while_between(axis, from, from + (1 << shift), {times.from, min_of(times.to, limit)});
        }
        // Calls `step(child)` for those that the walk meets, in the order met, until it returns false.
        template <class Step>
        GRAZE_INLINE void for_each(const Walk& walk, Times times, const Step& step) const {
            const int low = child_at(walk.lowest_in(axis, times)), high = child_at(walk.highest_in(axis, times));
            const int stride = walk.speed[axis] < 0 ? -1 : 1, end = (stride < 0 ? low : high) + stride;
            if (low > high) return;
            for (int child = stride < 0 ? high : low; child != end && step(child);) child += stride;
        }
    };

    static bool meets(const Walk& walk, Times times, HeightRange range) {
        if constexpr (D == 2) return !range.empty();
        return walk.lowest_in(2, times) <= range.high && walk.highest_in(2, times) >= range.low;
    }

    template <int Major, class Visit>
    void search_along(const Counted& node, int level, Cell first, const Walk& walk, Times times, double& limit,
                      const Visit& visit) const {
        constexpr int minor = 1 - Major;
        const int shift = chunk_bits * level;
        const Slices strips{Major, shift, first[Major], last_child(Major, level, first[Major])};
        const Slices squares{minor, shift, first[minor], last_child(minor, level, first[minor])};
        strips.for_each(walk, times, [&](int along) {
            const Times in_strip = strips.while_in(along, walk, times, limit);
            if (in_strip.from > in_strip.to) return in_strip.from <= limit;
            squares.for_each(walk, in_strip, [&](int across) {
                const int x = Major == 0 ? along : across, y = Major == 0 ? across : along;
                const HeightRange range = range_in(node, level, x, y);
                if (!meets(walk, in_strip, range)) return true;
                const Times in_child = squares.while_in(across, walk, in_strip, limit);
                if (in_child.from > in_child.to || !meets(walk, in_child, range)) return true;
                const Cell cell{first[0] + (x << shift), first[1] + (y << shift)};
                if (level == 0)
                    limit = visit(static_cast<const Leaf&>(node), cell[0], cell[1]);
                else
                    search_along<Major>(child_of(node, x, y), level - 1, cell, walk, in_child, limit, visit);
                return true;
            });
            return true;
        });
    }

    static const Counted& child_of(const Counted& branch, int x, int y) {
        return *static_cast<const Branch&>(branch).children[y * chunk_side + x].get();
    }

    template <class Visit>
    void search_near(const Counted& node, int level, Cell first, const Bounds<D>& box, double& limit,
                     const Visit& visit) const {
        const int shift = chunk_bits * level;
        const auto squared_gap = [&](int axis, double low, double high) {
            const double gap = std::max({low - box.max[axis], box.min[axis] - high, 0.0});
            return gap * gap;
        };
        double gaps[2][chunk_side];
        for (int axis = 0; axis < 2; ++axis)
            for (int i = 0; i < chunk_side; ++i) {
                const double from = first[axis] + static_cast<double>(i) * (1 << shift), cell = widen(cell_size_[axis]);
                gaps[axis][i] = squared_gap(space_axis[axis], from * cell, (from + (1 << shift)) * cell);
            }

        struct Child {
            double squared_distance;
            int x, y;
        };
        std::array<Child, chunk_area> near;
        int count = 0;
        for (int y = last_child(1, level, first[1]); y >= 0; --y)
            for (int x = last_child(0, level, first[0]); x >= 0; --x) {
                double squared = gaps[0][x] + gaps[1][y];
                if (squared > limit * limit) continue;
                const HeightRange range = range_in(node, level, x, y);
                if (D == 3) squared += squared_gap(1, widen(range.low), widen(range.high));
                if (!range.empty()) near[count++] = {squared, x, y};
            }

        // Choosing the nearest each time beats a sort: the first few usually rule out the rest.
        while (count > 0) {
            Child& nearest = *std::min_element(near.begin(), near.begin() + count, [](const Child& a, const Child& b) {
                return a.squared_distance < b.squared_distance;
            });
            const Child child = std::exchange(nearest, near[--count]);
            if (limit < 0 || child.squared_distance > limit * limit) return;
            const Cell cell{first[0] + (child.x << shift), first[1] + (child.y << shift)};
            if (level == 0)
                limit = visit(static_cast<const Leaf&>(node), cell[0], cell[1]);
            else
                search_near(child_of(node, child.x, child.y), level - 1, cell, box, limit, visit);
        }
    }

    Cell size_;
    Vec2 cell_size_;
    int top_level_ = 0;  // leaves are at level 0
    HeightRange range_;
    Shared<Counted> root_;
};

}  // namespace graze::detail
