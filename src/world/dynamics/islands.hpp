// Dynamic bodies that have contacts with each other, directly or through others. An island sleeps as one.
#pragma once

#include "world/motion/step_view.hpp"

namespace graze::detail {

struct Island {
    std::uint32_t first_member, member_count;
    std::uint32_t first_source, source_count;
    bool is_rigid = true;
    bool has_support = false;  // it touches something that it cannot move
    bool is_driven = false;    // whose surface moves
};

// A contact that has a dynamic body as `a`. That is the pair's `b` if it is flipped.
struct Source {
    std::uint32_t pair, contact;  // the second counts within the pair
    std::uint32_t a, b;           // places among all islands' members; no_index for a body that contacts cannot move
    bool flipped;
};

template <int D>
class Islands {
public:
    void find(const StepView<D>& world, const PairList<D>& pairs);

    // In order of their first bodies. Their members and their sources follow each other in the same order.
    std::span<Island> all() { return islands_; }
    std::span<const Island> all() const { return islands_; }
    std::span<const std::uint32_t> members() const { return members_; }
    std::span<const std::uint32_t> members_of(const Island& island) const {
        return members().subspan(island.first_member, island.member_count);
    }
    std::span<const Source> sources() const { return sources_; }

private:
    std::vector<Source> unsorted_, sources_;
    std::vector<std::uint32_t> parents_, island_of_, place_of_, members_;
    std::vector<Island> islands_;
};

}  // namespace graze::detail
