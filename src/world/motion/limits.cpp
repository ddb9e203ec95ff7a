#include "world/motion/limits.hpp"

#include "base/min_max.hpp"
#include "math/projection.hpp"

namespace graze::detail {

template <int D>
DVec<D> closest_allowed(const DVec<D>& wanted, std::span<Limit<D>> limits) {
    const double speed = length(wanted);
    double push = 0;
    for (std::size_t i = 0; i < limits.size(); ++i) {
        limits[i].dropped = false;
        push = max_of(push, limits[i].least);
        for (std::size_t j = i; j > 0 && limits[j - 1].rank < limits[j].rank; --j) std::swap(limits[j - 1], limits[j]);
    }
    Projection<D, Limit<D>> projection(limits.data(), 1e-12 * (speed + push));
    DVec<D> best = wanted;
    for (std::size_t i = 0; i < limits.size(); ++i) {
        if (!projection.excludes(i, best)) continue;
        const double most_speed_up = limits[i].rank == Rank::dynamic || limits[i].rank == Rank::propped ? 2 : 16;
        DVec<D> answer = best;
        if (projection.obey(i, wanted, answer) && length(answer) <= max_of(1.001 * speed + push, most_speed_up * push))
            best = answer;
        else
            limits[i].dropped = true;
    }
    return best;
}

template DVec2 closest_allowed(const DVec2&, std::span<Limit<2>>);
template DVec3 closest_allowed(const DVec3&, std::span<Limit<3>>);

}  // namespace graze::detail
