#include "broad/column_sweep.hpp"

#include <bit>

#include "base/assert.hpp"
#include "base/buffer.hpp"
#include "base/min_max.hpp"
#include "broad/costs.hpp"
#include "math/bounds.hpp"
#include "simd/box4.hpp"

namespace graze::detail {

namespace {

constexpr int widest_span = 4;        // in columns, on each axis across them
constexpr int least_wrap_bits = 3;    // two overlapping spans must not wrap onto each other
constexpr int most_column_bits = 12;  // a span packs its first column into these
constexpr float least_breadth = 3, most_breadth = 64;
constexpr std::size_t samples = 128, few_large = 6;
constexpr std::uint32_t too_large = ~0u;

}  // namespace

template <int D>
struct ColumnSweep<D>::Grid {
    int axis;       // along the columns
    int across[2];  // the second is used only in 3D
    int bits[2];    // columns wrap after two to this power
    float inverse_width[2];

    std::size_t columns() const { return std::size_t{1} << (bits[0] + bits[1]); }

    // The column round zero is twice as wide, which is cheaper than rounding down.
    GRAZE_INLINE std::int32_t cell(float place, int side) const {
        return static_cast<std::int32_t>(min_of(max_of(place * inverse_width[side], -1e9f), 1e9f));
    }

    // The first column on each side in 12 bits, and how many more in 2 bits.
    GRAZE_INLINE std::uint32_t span_of(const Aabb<D>& box) const {
        std::uint32_t span = 0;
        for (int side = 0; side < D - 1; ++side) {
            const std::int32_t first = cell(box.min[across[side]], side);
            const auto more = static_cast<std::uint32_t>(cell(box.max[across[side]], side) - first);
            if (more >= widest_span) return too_large;
            span |= ((static_cast<std::uint32_t>(first) & 0xfff) | more << 12) << 16 * side;
        }
        return span;
    }

    // Whether a box reaches into a second column is a coin toss, so `visit` is called either way, and told.
    template <class Visit>
    GRAZE_INLINE void for_each_column(std::uint32_t span, Visit visit) const {
        const std::uint32_t wrap[2] = {(1u << bits[0]) - 1, (1u << bits[1]) - 1};
        const std::uint32_t wider = span >> 12 & 3, deeper = span >> 28;
        const auto visit_at = [&](std::uint32_t i, std::uint32_t j, std::uint32_t reaches) {
            visit(((span + i) & wrap[0]) | (D == 2 ? 0 : (((span >> 16) + j) & wrap[1]) << bits[0]),
                  (i == 0 ? entry::starts_across : 0) | (j == 0 ? entry::starts_deep : 0), reaches);
        };
        if ((wider | deeper) > 1) {
            for (std::uint32_t j = 0; j <= deeper; ++j)
                for (std::uint32_t i = 0; i <= wider; ++i) visit_at(i, j, 1);
            return;
        }
        visit_at(0, 0, 1);
        visit_at(1, 0, wider);
        if constexpr (D == 3) {
            visit_at(0, 1, deeper);
            visit_at(1, 1, wider & deeper);
        }
    }
};

// From a sample of the round's own items: the axis of widest spread, and columns that hold most of them.
template <int D>
auto ColumnSweep<D>::choose_grid(const BoxSet<D>& set, int round, float breadth) -> Grid {
    const std::size_t own = round == 0 ? set.ids.size() : large_.size(), count = min_of(own, samples);
    GRAZE_ASSERT(count != 0);
    double size[D], spread[D];
    for (int axis = 0; axis < D; ++axis) {
        std::array<float, samples> halves{}, starts{};
        for (std::size_t i = 0; i < count; ++i) {
            const std::size_t pick = i * own / count;
            const Aabb<D>& box = set.boxes[set.ids[round == 0 ? pick : large_[pick]]];
            halves[i] = box.max[axis] * 0.5f - box.min[axis] * 0.5f;
            starts[i] = box.min[axis];
        }
        const auto ranked = [&](std::array<float, samples>& values, std::size_t rank) {
            std::nth_element(values.begin(), values.begin() + rank, values.begin() + count);
            return widen(values[rank]);
        };
        size[axis] = 2 * ranked(halves, count * 7 / 8);
        const double low = ranked(starts, count / 16);
        spread[axis] = ranked(starts, count - 1 - count / 16) - low;
        size[axis] = std::max({size[axis], spread[axis] * 1e-5, 1e-20});
    }

    if (round == 0) {
        double room = 1 / static_cast<double>(own);
        for (int axis = 0; axis < D; ++axis) room *= spread[axis] + size[axis];
        int exponent = 0;
        std::frexp(room, &exponent);  // a power of two is near enough
        spacing_ = narrow(std::ldexp(1.0, (exponent + 300 * D) / D - 300));
    }

    Grid grid{};
    for (int axis = 1; axis < D; ++axis)
        if (spread[axis] / size[axis] > spread[grid.axis] / size[grid.axis]) grid.axis = axis;
    int budget = min_of(most_column_bits, static_cast<int>(std::bit_width(set.ids.size() / 24)));
    if (budget < least_wrap_bits || round >= 24) return grid;  // one column takes anything

    double cells[2] = {};
    for (int side = 0; side < D - 1; ++side) {
        const int axis = grid.across[side] = (grid.axis + 1 + side) % D;
        cells[side] = 1.5 * spread[axis] / (size[axis] * breadth);
    }
    while (cells[0] > 1 || cells[1] > 1) {
        const int side = cells[1] > cells[0];
        const int more = grid.bits[side] == 0 ? least_wrap_bits : 1;
        cells[side] = more <= budget ? cells[side] / (1 << more) : 0;
        if (more > budget) continue;
        budget -= more;
        grid.bits[side] += more;
        grid.inverse_width[side] = narrow(1 / (size[grid.across[side]] * breadth));
    }
    GRAZE_ASSERT(grid.bits[0] + grid.bits[1] <= most_column_bits);
    return grid;
}

// Counts the items into columns, and lists those that do not fit. Returns the number of entries.
template <int D>
std::size_t ColumnSweep<D>::fill_columns(const BoxSet<D>& set, const Grid& grid, int round, Workers& workers) {
    const Split split = workers.split(set.ids.size(), 8192);
    const std::size_t columns = grid.columns(), stride = columns + 16;  // the last place counts those too large
    std::uint32_t* spans = at_least(spans_, set.ids.size());
    refill(places_, split.chunks * stride, 0u);
    workers.run(split, [&](const Chunk& chunk) {
        const Grid local = grid;
        std::uint32_t* counts = places_.data() + chunk.index * stride;
        for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
            const std::uint32_t span = spans[i] = local.span_of(set.boxes[set.ids[i]]);
            if (span == too_large)
                ++counts[columns];
            else
                local.for_each_column(span, [&](std::uint32_t column, std::uint32_t, std::uint32_t reaches) {
                    counts[column] += reaches;
                });
        }
    });

    std::uint32_t* starts = at_least(column_starts_, columns + 1);
    std::uint32_t total = 0;
    for (std::size_t column = 0; column <= columns; ++column) {
        starts[column] = total;
        for (std::size_t chunk = 0; chunk < split.chunks; ++chunk)
            total += std::exchange(places_[chunk * stride + column], total);
    }
    std::uint32_t* entries = at_least(entries_, total + 16 * split.chunks + 16);
    workers.run(split, [&](const Chunk& chunk) {
        const Grid local = grid;
        std::uint32_t* places = places_.data() + chunk.index * stride;
        const auto waste = static_cast<std::uint32_t>(total + 16 * chunk.index + 16);  // on a cache line of its own
        for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
            const auto index = static_cast<std::uint32_t>(i);
            const std::uint32_t entry =
                set.ids[i] << entry::index_shift | (round == 0 || is_large_[i] ? 0 : entry::guest);
            if (spans[i] == too_large)
                entries[places[columns]++] = index;
            else
                local.for_each_column(spans[i], [&](std::uint32_t column, std::uint32_t flags, std::uint32_t reaches) {
                    const std::uint32_t place = places[column];
                    entries[waste + ((place - waste) & (0 - reaches))] = entry | flags;
                    places[column] = place + reaches;
                });
        }
    });

    // An earlier round's item that does not fit these columns is listed too. Its pairs are found again, and the
    // repeats are dropped when the keys are sorted.
    large_.assign(entries + starts[columns], entries + total);
    if (!large_.empty()) refill(is_large_, set.ids.size(), std::uint8_t{0});
    for (const std::uint32_t index : large_) is_large_[index] = 1;
    return starts[columns];
}

template <int D>
void ColumnSweep<D>::gather_keys(std::size_t chunks, Array<PairKey>& keys) {
    for (Column<D>& column : std::span(columns_.data(), chunks)) {
        append(keys, column.keys);
        reuse(column.keys);
        tests_ += std::exchange(column.scanned, 0);
    }
}

template <int D>
void ColumnSweep<D>::test_large_items(const BoxSet<D>& set, const LayerMatrix& matrix, Workers& workers,
                                      Array<PairKey>& keys) {
    if (large_.empty()) return;
    const Split split = workers.split(set.ids.size(), 2048);
    at_least(columns_, split.chunks);
    workers.run(split, [&](const Chunk& chunk) {
        for (const std::uint32_t index : large_) {
            const std::uint32_t id = set.ids[index];
            const Aabb<D> box = set.boxes[id];
            for (std::size_t i = chunk.begin; i < chunk.end; ++i)
                if (meet(box, set.boxes[set.ids[i]]) && (matrix[set.layer(id)] >> set.layer(set.ids[i]) & 1) != 0 &&
                    (i < index || !is_large_[i]))
                    columns_[chunk.index].keys.push_back(pair_key(id, set.ids[i]));
        }
    });
    gather_keys(split.chunks, keys);
    tests_ += large_.size() * set.ids.size();
}

// Sweeps the columns that start in the next so many entries.
template <int D>
void ColumnSweep<D>::sweep_columns(const BoxSet<D>& set, const LayerMatrix& matrix, Workers& workers, PairQuota& quota,
                                   std::size_t entries, Array<PairKey>& keys) {
    const Split split = workers.split(entries, 2048);
    at_least(columns_, workers.split(entry_count_, 2048).chunks);
    columns_[0].keys.swap(keys);  // the first chunk's need no copy
    const std::uint32_t *starts = column_starts_.data(), *last = starts + column_count_;
    workers.run(split, [&](const Chunk& chunk) {
        for (auto start = std::lower_bound(starts, last, swept_ + chunk.begin);
             start < last && *start < swept_ + chunk.end; ++start)
            columns_[chunk.index].find_pairs(set, {entries_.data() + start[0], start[1] - start[0]}, axis_, matrix,
                                             quota);
    });
    columns_[0].keys.swap(keys);
    gather_keys(split.chunks, keys);
    swept_ += entries;
}

template <int D>
bool ColumnSweep<D>::advance(const BoxSet<D>& set, const LayerMatrix& matrix, Workers& workers, PairQuota& quota,
                             double& budget, Array<PairKey>& keys) {
    if (set.ids.size() < 2) return true;
    while (is_filed_ || round_ == 0 || large_.size() > few_large) {
        if (budget <= 0) return false;
        if (!std::exchange(is_filed_, true)) {
            const Grid grid = choose_grid(set, round_, round_ == 0 ? breadth_ : 2 * least_breadth);
            entry_count_ = fill_columns(set, grid, round_, workers);
            axis_ = grid.axis, column_count_ = grid.columns(), swept_ = 0;
            budget -= cost_of::column_filing<D> * static_cast<double>(set.ids.size());
            continue;
        }
        const double entries =
            min_of(static_cast<double>(entry_count_ - swept_), budget / cost_of::column_entry<D> + 1);
        sweep_columns(set, matrix, workers, quota, static_cast<std::size_t>(entries), keys);
        budget -= cost_of::column_entry<D> * entries;
        if (swept_ != entry_count_) continue;

        // Wide columns repeat fewer boxes; narrow ones keep each scan within one batch of eight.
        if (round_ == 0 && tests_ > 5 * entry_count_) breadth_ = max_of(least_breadth, breadth_ * 0.8f);
        if (round_ == 0 && tests_ < 3 * entry_count_) breadth_ = min_of(most_breadth, breadth_ * 1.2f);
        ++round_, is_filed_ = false;
    }
    test_large_items(set, matrix, workers, keys);
    return true;
}

template class ColumnSweep<2>;
template class ColumnSweep<3>;

}  // namespace graze::detail
