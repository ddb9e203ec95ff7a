#include "world/dynamics/relax.hpp"

#include "base/min_max.hpp"

namespace graze::detail {

namespace {

template <int D>
GRAZE_INLINE void apply(const System<D>& system, const Row<D>& row, const DVec<D>& impulse) {
    Particle<D>& a = system.nodes[row.a];
    a.motion -= impulse * a.inverse_mass;
    if (row.b == no_index) return;
    Particle<D>& b = system.nodes[row.b];
    b.motion += impulse * b.inverse_mass;
}

struct Sweep {
    double squared_change;
    bool converged;
};

// One pass of projected Gauss-Seidel.
template <int D>
Sweep sweep_rows(const System<D>& system, double tolerance) {
    Sweep sweep{0, true};
    for (Row<D>& row : system.rows) {
        if (row.ghost || row.crushed) continue;
        const DVec<D> relative = system.relative(row);
        const double parting = dot(row.normal, relative);
        const double impulse = max_of(0.0, row.impulse + (row.least - parting) * row.mass);
        row.change = impulse - row.impulse;
        if (impulse == 0 && row.impulse == 0 && is_zero(row.drag)) continue;
        row.impulse = impulse;
        sweep.squared_change += row.change * row.change;

        DVec<D> change = row.normal * row.change;
        if (row.friction > 0) {
            DVec<D> drag = row.drag - (relative - row.normal * parting) * row.mass;
            const double most = row.friction * impulse, squared = length_squared(drag);
            if (squared > most * most) drag = drag * (most / std::sqrt(squared));
            change += drag - row.drag;
            row.drag = drag;
        }
        sweep.converged = sweep.converged && largest_component(change) <= tolerance * row.mass;
        apply(system, row, change);
    }
    return sweep;
}

template <int D>
class ShockPropagation {
public:
    ShockPropagation(const System<D>& system, std::vector<std::uint32_t>& queue, std::vector<Limit<D>>& limits)
        : system_(system), queue_(queue), limits_(limits) {}

    // Starts from the immovable bodies of at least this rank, and makes what it passes through as firm as `firmness`.
    void spread(Rank weakest, Rank firmness, double fastest) {
        constexpr std::uint8_t most_visits = 4;
        queue_.clear();
        for (const Row<D>& row : system_.rows) {
            if (row.b != no_index) break;
            if (!row.ghost && row.rank >= weakest && system_.shortfall(row) > 0) enqueue(row.a);
        }
        // The queue grows while it is read.
        for (std::size_t next = 0; next < queue_.size(); ++next) {  // NOLINT(modernize-loop-convert)
            const std::uint32_t index = queue_[next];
            Particle<D>& node = system_.nodes[index];
            node.queued = false;
            const DVec<D> before = node.motion;
            node.motion = closest_allowed<D>(before, limits_of(index, weakest, fastest));
            if (++node.visits >= most_visits) continue;
            push_back(index);
            pass_on(index, node.motion - before, firmness);
        }
        for (const std::uint32_t index : queue_) system_.nodes[index].visits = 0;
    }

private:
    void enqueue(std::uint32_t index) {
        if (!std::exchange(system_.nodes[index].queued, true)) queue_.push_back(index);
    }

    // Limits that only hold still come before those that push, so a body in a tight slot is not thrown from side to
    // side.
    std::span<Limit<D>> limits_of(std::uint32_t index, Rank weakest, double fastest) {
        limits_.clear();
        std::size_t holding = 0;
        for (const std::uint32_t link : system_.rows_of(system_.nodes[index])) {
            const Row<D>& row = system_.rows[link];
            if (row.ghost || (row.b == no_index ? row.rank < weakest : row.owner == no_index || row.owner == index))
                continue;
            const DVec<D> away = row.a == index ? -row.normal : row.normal;
            const DVec<D>& other = row.b == no_index ? row.surface : system_.nodes[row.owner].motion;
            const double least = min_of(row.least + dot(away, other), max_of(row.least, 0.0) + fastest);
            limits_.push_back({away, least, row.b == no_index ? row.rank : row.firmness, link});
            if (limits_.back().least <= 0) std::swap(limits_.back(), limits_[holding++]);
        }
        return limits_;
    }

    // A body that is driven against static geometry cannot give way, so the one that drives it must.
    void push_back(std::uint32_t index) {
        if (limits_.empty() || limits_[0].rank < Rank::propped) return;
        for (const Limit<D>& limit : limits_) {
            Row<D>& row = system_.rows[limit.source];
            if (!limit.dropped || limit.rank != Rank::dynamic || row.b == no_index) continue;
            enqueue(std::exchange(row.owner, index));
            row.firmness = Rank::propped;
        }
    }

    void pass_on(std::uint32_t index, const DVec<D>& correction, Rank firmness) {
        const double size = length(correction);
        if (size == 0) return;
        for (const std::uint32_t link : system_.rows_of(system_.nodes[index])) {
            Row<D>& row = system_.rows[link];
            if (row.b == no_index || row.ghost || (row.owner != no_index && row.owner != index)) continue;
            const double towards = dot(correction, row.normal) * (row.a == index ? 1 : -1);
            if (towards < 0.1 * size || system_.shortfall(row) <= 0) continue;
            if (row.owner == no_index) row.firmness = firmness;
            row.owner = index;
            enqueue(row.a == index ? row.b : row.a);
        }
    }

    const System<D>& system_;
    std::vector<std::uint32_t>& queue_;
    std::vector<Limit<D>>& limits_;
};

}  // namespace

template <int D>
void warm_start(const System<D>& system) {
    double slope = 0, curvature = 0;
    for (const Row<D>& row : system.rows)
        slope += dot(row.normal * row.impulse + row.drag, system.relative(row)) - row.impulse * row.least;
    for (Particle<D>& node : system.nodes) node.spare = std::exchange(node.motion, {});
    for (const Row<D>& row : system.rows) apply(system, row, row.normal * row.impulse + row.drag);
    for (const Particle<D>& node : system.nodes) curvature += length_squared(node.motion) / node.inverse_mass;

    const double share = curvature > 0 ? clamp_between(-slope / curvature, 0.0, 1.0) : 0;
    for (Particle<D>& node : system.nodes) node.motion = node.spare + node.motion * share;
    for (Row<D>& row : system.rows) {
        row.impulse *= share;
        row.drag = row.drag * share;
    }
}

// Between sweeps it steps along a conjugate direction, as in the nonsmooth nonlinear conjugate gradient method of
// Silcowitz-Hansen, Niebe and Erleben. Tall stacks and large mass ratios then take tens of sweeps, not thousands.
template <int D>
void relax(const System<D>& system, double tolerance) {
    const std::size_t size = system.rows.size();
    const int most_sweeps = size <= 64 ? 128 : size <= 1024 ? 32 : 12;
    double last_change = 0;
    for (int count = 1;; ++count) {
        const Sweep sweep = sweep_rows(system, tolerance);
        if (sweep.converged || count == most_sweeps) return;
        if (system.nodes.size() == 1) continue;
        const double share = sweep.squared_change < last_change ? sweep.squared_change / last_change : 0;
        for (Row<D>& row : system.rows) {
            if (row.ghost || row.crushed) continue;
            const double extra = share > 0 ? max_of(share * row.momentum, -row.impulse) : 0;
            row.momentum = extra + row.change;
            if (extra == 0) continue;
            row.impulse += extra;
            apply(system, row, row.normal * extra);
        }
        last_change = sweep.squared_change;
    }
}

template <int D>
void propagate_shock(const System<D>& system, bool may_speed_up, std::vector<std::uint32_t>& queue,
                     std::vector<Limit<D>>& limits) {
    bool any_moving = false;
    double fastest = 0;
    for (Row<D>& row : system.rows) {
        row.owner = no_index;
        if (row.b != no_index || row.rank == Rank::fixed) continue;
        any_moving = true;
        fastest = max_of(fastest, length(row.surface));
    }
    ShockPropagation<D> wave(system, queue, limits);
    wave.spread(Rank::fixed, Rank::propped, may_speed_up ? infinity : 0);
    if (any_moving) wave.spread(Rank::character, Rank::dynamic, may_speed_up ? infinity : fastest);
}

#define GRAZE_INSTANTIATE(D)                       \
    template void warm_start(const System<D>&);    \
    template void relax(const System<D>&, double); \
    template void propagate_shock(const System<D>&, bool, std::vector<std::uint32_t>&, std::vector<Limit<D>>&);
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze::detail
