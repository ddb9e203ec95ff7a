// Dynamic bodies and stand-ins that have contacts with each other, directly or through others. An island sleeps as one.
#pragma once

#include "world/dynamics/stand_ins.hpp"
#include "world/motion/step_view.hpp"

namespace graze::detail {

struct Island {
    std::uint32_t first_member, member_count;
    std::uint32_t first_source, source_count;
    std::uint32_t inner_count;  // of its sources, those between two members; they come first
    bool is_rigid = true;
    bool has_support = false;  // it touches something that it cannot move
    bool is_driven = false;    // whose surface moves
};

// A contact that has a dynamic body as `a`. That is the pair's `b` if it is flipped.
struct Source {
    std::uint32_t a, b;          // places among all islands' members; no_index for a body that contacts cannot move
    std::uint32_t pair;          // no_index for a Meeting
    std::uint32_t contact : 31;  // within the pair, or the meetings
    std::uint32_t flipped : 1;
};

template <int D>
class Islands {
public:
    void find(const StepView<D>& world, const PairList<D>& pairs, const StandIns<D>& stand_ins);

    // In order of their first bodies. Their members and their sources follow each other in the same order.
    std::span<Island> all() { return islands_; }
    std::span<const Island> all() const { return islands_; }
    std::span<const std::uint32_t> members() const { return members_; }  // bodies
    std::span<const std::uint32_t> members_of(const Island& island) const {
        return members().subspan(island.first_member, island.member_count);
    }
    std::span<const Source> sources() const { return sources_; }
    // Of a body in Tracks::dynamic. One with no contacts is in none of `all`, and gets an empty island.
    const Island& island_of(std::size_t index) const {
        static constexpr Island none{};
        return nodes_[index].island == no_index ? none : islands_[nodes_[index].island];
    }

private:
    // A dynamic body, at its place among the tracks.
    struct Node {
        std::uint32_t island, place;
        std::uint32_t inner_count, outer_count;  // of the sources that have it as `a`
    };

    std::span<const Source> join(const StepView<D>& world, const PairList<D>& pairs,
                                 std::span<const Meeting<D>> meetings);
    void number(std::span<const std::uint32_t> bodies, std::span<const Track<D>> stand_ins);
    void sort(std::span<const Source> unsorted);

    Array<Node> nodes_;
    Array<Source> unsorted_, sources_;
    Array<std::uint32_t> parents_, members_;
    Array<Island> islands_;
};

}  // namespace graze::detail
