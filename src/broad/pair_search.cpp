#include "broad/pair_search.hpp"

#include "base/buffer.hpp"
#include "base/min_max.hpp"
#include "broad/costs.hpp"

namespace graze::detail {

template <int D>
void PairSearch<D>::reserve(std::size_t movers, std::size_t pairs, const Workers& workers) {
    at_least(shares_, workers.split(movers, 32).chunks);
    for (Share& share : shares_) make_room(share.keys, pairs / 2 / shares_.size());
    sorter_.reserve(pairs, workers);
}

template <int D>
void PairSearch<D>::begin(std::size_t movers, const PairQuota& quota, Array<PairKey>& keys) {
    stage_ = Stage::still;
    paired_ = 0, debt_ = spent_ = 0;
    quota_ = quota;
    sweep_.begin();
    reuse(keys);
    make_room(keys, 2 * movers);  // room that is not used costs no memory, whereas each doubling would
}

template <int D>
void PairSearch<D>::pair_with_still(const Input& input, std::size_t count, Array<PairKey>& keys) {
    const Split split = input.workers.split(count, 32);
    at_least(shares_, split.chunks);
    input.workers.run(split, [&](const Chunk& chunk) {
        Array<PairKey>& found = shares_[chunk.index].keys;
        reuse(found);
        for (std::size_t i = chunk.begin, counted = 0; i < chunk.end && !quota_.is_spent(); ++i) {
            input.pair_with_still(input.movers.ids[paired_ + i], found);
            if (found.size() >= counted + 1024) quota_.spend(found.size() - std::exchange(counted, found.size()));
        }
    });
    for (const Share& share : std::span(shares_.data(), split.chunks)) append(keys, share.keys);
    paired_ += count;
}

template <int D>
void PairSearch<D>::advance(const Input& input, double budget, Array<PairKey>& keys) {
    if (is_done()) return;
    budget = min_of(budget, 1e14) - debt_;
    const double given = budget;
    const std::size_t movers = input.movers.ids.size();
    if (stage_ == Stage::still && input.cost_of_still != 0 && budget > 0) {
        const double count = min_of(static_cast<double>(movers - paired_), budget / input.cost_of_still + 1);
        pair_with_still(input, static_cast<std::size_t>(count), keys);
        budget -= count * input.cost_of_still;
    }
    if (stage_ == Stage::still && (input.cost_of_still == 0 || paired_ == movers)) stage_ = Stage::movers;
    if (stage_ == Stage::movers && sweep_.advance(input.movers, input.matrix, input.workers, quota_, budget, keys))
        stage_ = Stage::order;
    // The sort cannot be cut, so it waits for a slice that has room for most of it.
    const double cost_of_order = cost_of::sorted_pair * static_cast<double>(keys.size());
    if (stage_ == Stage::order && !has_given_up() && (budget == given || budget >= cost_of_order / 2)) {
        sorter_.sort(keys, input.id_limit, input.workers);
        budget -= cost_of_order;
        stage_ = Stage::done;
    }
    spent_ += given - budget;
    debt_ = max_of(-budget, 0.0);
    if (is_done()) cost_of_each_ = spent_ / static_cast<double>(movers + 1);
    if (has_given_up()) stage_ = Stage::done;
}

template class PairSearch<2>;
template class PairSearch<3>;

}  // namespace graze::detail
