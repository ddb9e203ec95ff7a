// Takes the closing speed out of the contacts that a step begins with, and works out the pushes that undo overlaps.
#pragma once

#include "world/dynamics/relax.hpp"
#include "world/motion/trace.hpp"

namespace graze::detail {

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

    // Changes the velocities of the dynamic tracks and the impulses of the live contacts, and adds hits.
    void solve(const StepView<D>& world, Bodies<D>& bodies, PairStore<D>& pairs, Tracks<D>& tracks);
    // Bends each dynamic track around the bodies that it cannot push.
    void trace(const StepView<D>& world, const BoxTree<D>& obstacles, Tracks<D>& tracks);

    std::span<const Island> islands() const { return islands_; }
    std::span<const std::uint32_t> members_of(const Island& island) const {
        return std::span(members_).subspan(island.first_member, island.member_count);
    }

private:
    static constexpr std::uint32_t large_pile = 8;  // bodies

    class IslandSolver;
    struct Space : TraceSpace<D> {
        std::vector<std::uint32_t> order;

        void clear() {
            TraceSpace<D>::clear();
            reuse(order);
        }
    };
    struct Changed {
        Bodies<D>& bodies;
        PairStore<D>& pairs;
        Tracks<D>& tracks;
    };
    // Where a row comes from. Its `a` is dynamic, and is the pair's `b` if it is flipped.
    struct Source {
        std::uint32_t pair, contact;
        std::uint32_t a, b;  // as dynamic tracks
        bool flipped;
    };

    std::uint32_t root_of(std::uint32_t track);
    void gather_sources(const StepView<D>& world, const PairList<D>& live);
    void form_islands(const StepView<D>& world);
    void solve_island(const StepView<D>& world, const Changed& changed, Space& space, Island& island);

    Workspaces<Space> spaces_;
    std::vector<Source> unsorted_, sources_;
    std::vector<std::uint32_t> parents_, island_of_, place_of_, members_, links_;
    std::vector<Island> islands_;
    std::vector<Particle<D>> nodes_;
    std::vector<Row<D>> rows_;
    std::vector<Outcome> outcomes_;
};

}  // namespace graze::detail
