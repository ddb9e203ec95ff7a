// Finds motions for one island of bodies that keep its contacts from closing. The same code gives velocities, and the
// pushes that undo overlaps.
#pragma once

#include "world/motion/limits.hpp"

namespace graze::detail {

template <int D>
struct Particle {
    DVec<D> motion;
    double inverse_mass;
    DVec<D> spare;
    std::uint32_t first_link, link_count;  // its rows
    std::uint8_t visits;
    bool queued;
};

// Asks that dot(normal, motion of b - motion of a) >= least. An immovable b is `no_index`, and moves by `surface`.
template <int D>
struct Row {
    std::uint32_t a, b;
    DVec<D> normal;
    double least;
    DVec<D> surface;
    double mass;  // that the row feels
    double friction;
    double impulse, momentum, change;
    DVec<D> drag;
    Rank rank;
    bool ghost;           // left out
    bool crushed;         // it cannot be met, so it is kept out of the iteration
    std::uint32_t owner;  // the node that stands firm in it, and
    Rank firmness;        // how firmly
};

template <int D>
struct System {
    std::span<Particle<D>> nodes;
    std::span<Row<D>> rows;  // those with an immovable body first
    std::span<const std::uint32_t> links;

    std::span<const std::uint32_t> rows_of(const Particle<D>& node) const {
        return links.subspan(node.first_link, node.link_count);
    }
    DVec<D> relative(const Row<D>& row) const {
        return (row.b == no_index ? row.surface : nodes[row.b].motion) - nodes[row.a].motion;
    }
    double shortfall(const Row<D>& row) const { return row.least - dot(row.normal, relative(row)); }
};

// Applies as much of the rows' last impulses as lowers the island's energy, so a stale start never makes a stack jump.
template <int D>
void warm_start(const System<D>& system);

// Iterates until no row changes a motion by more than `tolerance`, or a bound that falls with the island's size.
template <int D>
void relax(const System<D>& system, double tolerance);

// Removes what iteration left, by passing it outward from immovable bodies: a body that is pushed back stands firm
// against those behind it, however heavy they are. Static geometry goes first, so it wins over kinematic bodies.
// With `may_speed_up` false, no body is made to outrun the immovable ones, so a pile cannot gain energy.
template <int D>
void propagate_shock(const System<D>& system, bool may_speed_up, std::vector<std::uint32_t>& queue,
                     std::vector<Limit<D>>& limits);

}  // namespace graze::detail
