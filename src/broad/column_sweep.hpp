// Finds the overlapping pairs among boxes that all move, from scratch, in about linear time.
//
// Space is cut into columns, which wrap around so that far clusters cost nothing extra. Each column fits in the cache,
// and is swept on its own. Boxes too large for the columns go into a further round with wider ones.
#pragma once

#include <limits>

#include "base/memory.hpp"
#include "base/workers.hpp"
#include "broad/column.hpp"
#include "broad/pair_quota.hpp"

namespace graze::detail {

template <int D>
class ColumnSweep {
public:
    // Appends the key of each pair that overlaps and whose layers meet, in no set order and with rare repeats. If that
    // spends the quota, some are missing.
    void find_pairs(const BoxSet<D>& set, const LayerMatrix& matrix, Workers& workers, PairQuota& quota,
                    Array<PairKey>& keys) {
        double budget = std::numeric_limits<double>::max();
        begin();
        advance(set, matrix, workers, quota, budget, keys);
    }

    // The same in slices. `advance` takes its costs from `budget`, and returns false if it stopped for that: then call
    // it again, with the same boxes.
    void begin() { round_ = 0, is_filed_ = false, tests_ = 0; }
    bool advance(const BoxSet<D>& set, const LayerMatrix& matrix, Workers& workers, PairQuota& quota, double& budget,
                 Array<PairKey>& keys);

    // About how far apart the boxes were, were they spread evenly.
    float spacing() const { return spacing_; }
    // How many boxes the last search tested against another.
    std::size_t tests() const { return tests_; }  // for tests

private:
    struct Grid;
    Grid choose_grid(const BoxSet<D>& set, int round, float breadth);
    std::size_t fill_columns(const BoxSet<D>& set, const Grid& grid, int round, Workers& workers);
    void sweep_columns(const BoxSet<D>& set, const LayerMatrix& matrix, Workers& workers, PairQuota& quota,
                       std::size_t entries, Array<PairKey>& keys);
    void test_large_items(const BoxSet<D>& set, const LayerMatrix& matrix, Workers& workers, Array<PairKey>& keys);
    void gather_keys(std::size_t chunks, Array<PairKey>& keys);

    float breadth_ = 8;  // of a column, in typical boxes; it follows the density from call to call
    float spacing_ = 0;
    int round_ = 0, axis_ = 0;
    bool is_filed_ = false;  // this round's columns
    std::size_t column_count_ = 0, entry_count_ = 0, swept_ = 0, tests_ = 0;
    Array<std::uint32_t> spans_, large_, places_, column_starts_, entries_;
    Array<std::uint8_t> is_large_;
    Array<Column<D>> columns_;
};

}  // namespace graze::detail
