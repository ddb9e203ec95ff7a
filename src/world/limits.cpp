#include "world/limits.hpp"

namespace graze::detail {

namespace {

// Seidel's incremental method: the answer changes only when a new limit excludes it, and then lies on that limit, which
// leaves a problem of one dimension less.
template <int D>
struct Projection {
    std::span<const Limit<D>> limits;
    double rounding;
    DVec<D> pinned[D];  // orthonormal directions in which the answer is already fixed

    bool excludes(std::size_t i, const DVec<D>& x) const {
        return !limits[i].dropped && limits[i].shortfall(x) > rounding;
    }

    // The point closest to `target` that lies on limit `i` and keeps all before it.
    bool on_limit(std::size_t i, const DVec<D>& target, int depth, DVec<D>& answer) {
        if (depth >= D) return false;
        DVec<D> free = limits[i].normal;
        for (int k = 0; k < depth; ++k) free = flatten(free, pinned[k]);
        const double size = length(free);
        if (size < 1e-6) return false;
        pinned[depth] = free / size;
        const DVec<D> landing = target + pinned[depth] * (limits[i].shortfall(target) / size);
        answer = landing;
        for (std::size_t j = 0; j < i; ++j)
            if (excludes(j, answer) && !on_limit(j, landing, depth + 1, answer)) return false;
        return true;
    }
};

}  // namespace

template <int D>
DVec<D> closest_allowed(const DVec<D>& wanted, std::span<Limit<D>> limits) {
    const double speed = length(wanted);
    double push = 0;
    for (std::size_t i = 0; i < limits.size(); ++i) {
        limits[i].dropped = false;
        push = std::max(push, limits[i].least);
        for (std::size_t j = i; j > 0 && limits[j - 1].rank < limits[j].rank; --j) std::swap(limits[j - 1], limits[j]);
    }
    Projection<D> projection{limits, 1e-12 * (speed + push), {}};
    DVec<D> best = wanted;
    for (std::size_t i = 0; i < limits.size(); ++i) {
        if (!projection.excludes(i, best)) continue;
        const double most_speed_up = limits[i].rank == Rank::dynamic || limits[i].rank == Rank::propped ? 2 : 16;
        DVec<D> answer{};
        if (projection.on_limit(i, wanted, 0, answer) &&
            length(answer) <= std::max(1.001 * speed + push, most_speed_up * push))
            best = answer;
        else
            limits[i].dropped = true;
    }
    return best;
}

template DVec2 closest_allowed(const DVec2&, std::span<Limit<2>>);
template DVec3 closest_allowed(const DVec3&, std::span<Limit<3>>);

}  // namespace graze::detail
