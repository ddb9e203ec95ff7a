// One search for all pairs: of movers with what stands still, and with each other. It can be done a slice at a time.
#pragma once

#include "broad/column_sweep.hpp"
#include "broad/key_sorter.hpp"

namespace graze::detail {

template <int D>
class PairSearch {
public:
    struct Input {
        BoxSet<D> movers;
        const LayerMatrix& matrix;
        Workers& workers;
        std::size_t id_limit;
        // Appends a mover's pairs with the boxes that stand still, at this cost. With none, there are no such boxes.
        FunctionRef<void(std::uint32_t, Array<PairKey>&)> pair_with_still;
        double cost_of_still;
    };

    void reserve(std::size_t movers, std::size_t pairs, const Workers& workers);
    void begin(std::size_t movers, const PairQuota& quota, Array<PairKey>& keys);
    // Goes on for about `budget`; what it overspends counts against the next call. Until it is done, the movers and
    // their boxes must stay the same. Then `keys` are in order.
    void advance(const Input& input, double budget, Array<PairKey>& keys);

    bool is_done() const { return stage_ == Stage::done; }
    bool has_given_up() const { return quota_.is_spent(); }
    // Of the last search that was done, for each mover.
    double cost_of_each() const { return cost_of_each_; }
    float spacing() const { return sweep_.spacing(); }
    KeySorter& sorter() { return sorter_; }

private:
    enum class Stage : std::uint8_t { still, movers, order, done };

    struct alignas(64) Share {
        Array<PairKey> keys;
    };

    void pair_with_still(const Input& input, std::size_t count, Array<PairKey>& keys);

    Stage stage_ = Stage::done;
    std::size_t paired_ = 0;
    double debt_ = 0, spent_ = 0, cost_of_each_ = 0;
    PairQuota quota_;
    ColumnSweep<D> sweep_;
    KeySorter sorter_;
    Array<Share> shares_;
};

}  // namespace graze::detail
