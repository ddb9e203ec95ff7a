// The islands that are solved together, and all that the stages of the solver keep for them. Those stages are declared
// at the end, in the order in which solver.cpp runs them.
#pragma once

#include "collide/ghosts.hpp"
#include "world/dynamics/batching.hpp"
#include "world/dynamics/islands.hpp"
#include "world/motion/trace.hpp"

namespace graze::detail {

template <int D>
struct Member {
    Rigid<D> rigid;  // as the step begins
    std::uint32_t body;
    std::uint32_t first_link, link_count;  // its contacts
    double radius;                         // around its centre of mass

    double lightness;    // its mass over the one that iteration gives it
    DVec<D> head_start;  // what the added mass gains by itself in half a step

    DVec<D> velocity, moved, pushed;  // as the step ends; by its motion, and to undo overlaps
    DTurn<D> spin, turned;

    DVec<D> correction, velocity_correction;  // by shock propagation
    std::uint8_t visits;
    bool queued;

    bool flies;  // no contact has changed its path
};

// What the kernel need not know of a contact.
struct Link {
    std::uint32_t a, b;  // members; b is no_index if contacts cannot move it
    std::uint32_t body_b, pair, manifold;
    float bounce;
    float closing_speed, time;  // of its hit, if it would close in this step; and when
    float bounce_impulse;
    std::uint32_t owner;  // in shock propagation: the member that stands firm in it, and
    Rank firmness;        // how firmly
    Rank rank;
    std::uint8_t point_count, bounces;
    bool flipped, left_out, is_suspect, is_driving, is_overrun, queued;

    std::uint32_t other(std::uint32_t member) const { return a == member ? b : a; }
};

template <int D>
GRAZE_INLINE DVec<D> vector_at(const float* floats) {
    return per_axis<D>([&](int axis) { return widen(floats[axis]); });
}
template <int D>
GRAZE_INLINE DTurn<D> turn_at(const float* floats) {
    if constexpr (D == 2)
        return widen(floats[0]);
    else
        return vector_at<3>(floats);
}
template <int D>
GRAZE_INLINE void put_at(float* floats, const DVec<D>& vector) {
    for (int axis = 0; axis < D; ++axis) floats[axis] = narrow(vector[axis]);
}
GRAZE_INLINE void put_at(float* floats, double turn) {
    floats[0] = narrow(turn);
}

// Small islands are packed together up to this many contacts: enough to fill the lanes, and no more, as a group sweeps
// for as long as its slowest island. Bodies with no contacts lie between them.
inline constexpr std::uint32_t contacts_a_group = 32, members_a_group = 128;

template <int D>
struct Group {
    // Set by the solver.
    std::span<Island> islands;
    Workers* workers = nullptr;  // null if this thread is to do it all
    bool is_rigid = true;

    std::span<Member<D>> members;
    std::span<Link> links;
    std::span<ContactRow<D>> rows;  // one for each link
    std::vector<Hit<D>> hits;       // of all the groups that it has solved in this step

    std::vector<Member<D>> member_memory;
    std::vector<Link> link_memory;
    std::vector<ContactRow<D>> row_memory;
    std::vector<std::uint32_t> links_by_member, queue;
    std::vector<Batching::Edge> edges;
    Batching batching;
    std::vector<Block> body_memory, batch_memory;
    std::vector<Limit<D>> limits;
    std::vector<SurfaceContact<D>> piece_contacts;
    GhostScratch<D> ghosts;

    // It leaves room for a group of the usual size, so that those never allocate.
    void clear() {
        constexpr std::size_t usual = 2 * contacts_a_group;
        reuse(hits, queue, limits, piece_contacts, edges);
        make_room(member_memory, 2 * members_a_group), make_room(body_memory, 12 * members_a_group);
        make_room(link_memory, usual), make_room(row_memory, usual), make_room(links_by_member, 2 * usual);
        make_room(batch_memory, 64 * usual);
        batching.make_room_for(usual, 2 * members_a_group);
        ghosts.make_room_for(usual);
    }

    std::span<const std::uint32_t> links_of(const Member<D>& member) const {
        return std::span(links_by_member).subspan(member.first_link, member.link_count);
    }
    std::span<Member<D>> members_of(const Island& island) const {
        return members.subspan(island.first_member - islands[0].first_member, island.member_count);
    }
    std::uint32_t first_link_of(const Island& island) const { return island.first_source - islands[0].first_source; }
    DVec<D> normal_of(std::uint32_t link) const { return vector_at<D>(rows[link].normal); }
    // The body b of a contact, as a hit would see it.
    Rigid<D> surface_of(std::uint32_t link) const {
        return {members[links[link].a].rigid.pivot, vector_at<D>(rows[link].surface),
                turn_at<D>(rows[link].surface_spin)};
    }

    // Calls `work(begin, end)` for shares of a range.
    template <class Work>
    void share_out(std::size_t count, std::size_t grain, Work work) const {
        if (!workers || count < 2 * grain) return work(std::size_t{0}, count);
        workers->run(workers->split(count, grain), [&](const Chunk& chunk) { work(chunk.begin, chunk.end); });
    }
};

// rows.cpp: reads the bodies and the contacts.
template <int D>
void make_rows(const StepView<D>& world, const PairList<D>& pairs, const Islands<D>& islands, Group<D>& group);
// For another solve, once some contacts are overrun. What is being crushed has not bounced.
template <int D>
void start_again(const StepView<D>& world, const PairList<D>& pairs, Group<D>& group);
// The hit of a contact, with neither a time nor a speed.
template <int D>
Hit<D> hit_of(const PairList<D>& pairs, const Group<D>& group, std::uint32_t link);

// seams.cpp: leaves out the contacts with seams between separate bodies.
template <int D>
void leave_out_seams(const StepView<D>& world, Group<D>& group);

// bounce.cpp: lets the contacts that are closing bounce.
template <int D>
void bounce(const StepView<D>& world, const PairList<D>& pairs, Group<D>& group);

// iteration.cpp: finds the velocities, the moves and the pushes that keep the contacts from closing.
template <int D>
void iterate(const StepView<D>& world, Group<D>& group);

// shock.cpp: takes out what iteration left, and then leaves out the contacts that cannot be kept at all. If there are
// any, it returns true, and what was found is to be found again.
template <int D>
bool propagate_shock(const StepView<D>& world, Group<D>& group);

// outcome.cpp: gives the tracks their paths and the manifolds their forces, and notes the hits.
template <int D>
void write_outcome(const StepView<D>& world, Group<D>& group, PairStore<D>& pairs, Tracks<D>& tracks);

}  // namespace graze::detail
