// Takes the closing speed out of the contacts that a step begins with, and works out the pushes that undo overlaps.
#pragma once

#include "world/relax.hpp"
#include "world/workspace.hpp"

namespace graze::detail {

template <int D>
struct WorldState;

// Dynamic bodies that touch, directly or through each other. Islands are solved apart, and sleep as one.
struct Island {
    std::uint32_t first_member, member_count;
    std::uint32_t first_row, row_count;
    bool has_support;  // it touches something immovable
    bool is_driven;    // which moves
};

template <int D>
class Solver {
public:
    // What the solver leaves for tracing, for each dynamic track.
    struct Outcome {
        DVec<D> push;
        std::uint32_t crusher;
    };

    void solve(WorldState<D>& world);

    const Outcome& outcome(std::size_t dynamic_track) const { return outcomes_[dynamic_track]; }
    std::span<const Island> islands() const { return islands_; }
    std::span<const std::uint32_t> members_of(const Island& island) const {
        return std::span(members_).subspan(island.first_member, island.member_count);
    }

private:
    static constexpr std::uint32_t large_pile = 8;  // bodies

    class IslandSolver;
    // Where a row comes from. Its `a` is dynamic, and is the pair's `b` if it is flipped.
    struct Source {
        std::uint32_t pair, contact;
        std::uint32_t a, b;  // as dynamic tracks
        bool flipped;
    };

    std::uint32_t root_of(std::uint32_t track);
    void gather_sources(const WorldState<D>& world);
    void form_islands(const WorldState<D>& world);
    void solve_island(WorldState<D>& world, Workspace<D>& space, Island& island);

    std::vector<Source> unsorted_, sources_;
    std::vector<std::uint32_t> parents_, island_of_, place_of_, members_, links_;
    std::vector<Island> islands_;
    std::vector<Particle<D>> nodes_;
    std::vector<Row<D>> rows_;
    std::vector<Outcome> outcomes_;
};

}  // namespace graze::detail
