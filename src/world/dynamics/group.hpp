// The islands that are solved together, and all that the stages of the solver keep for them. Those stages are declared
// at the end, in the order in which solver.cpp runs them.
#pragma once

#include <cstring>

#include "base/range.hpp"
#include "math/single.hpp"
#include "world/dynamics/batching.hpp"
#include "world/dynamics/islands.hpp"
#include "world/motion/trace.hpp"

namespace graze::detail {

template <int D>
struct Member {
    Rigid<D> rigid;  // as the step begins
    Track<D>* track;
    Vec<D> velocity;  // these two as in `rigid`, before any bounce
    Turn<D> spin;
    float give;  // its inverse mass
    float gap;   // of its skin
    std::uint32_t body;
    Radii radii;
    float friction, bounce, rolling_resistance;
    float lightness;  // its mass over the one that iteration gives it
    bool has_belt;
    bool topples;     // it turns enough to take a corner somewhere new
    bool is_shifted;  // by shock propagation
    bool flies;       // no contact has changed its path
    bool in_pile, has_bounced;
};

// What neither the kernel nor the graph needs to know of a contact.
struct Encounter {
    std::uint32_t body_b, pair, manifold;  // of a meeting, no_index and its place
    float bounce;
    float closing_speed, room;  // of its hit, if it would close in this step
    float bounce_impulse;
    bool flipped;
    bool was_pressed, was_loaded;  // in the last step, and at its end
    bool is_told;                  // the game knows that they touch

    bool is_meeting() const { return pair == no_index; }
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
    for (int axis = 0; axis < D; ++axis) floats[axis] = single::rounded(vector[axis]);
}
GRAZE_INLINE void put_at(float* floats, double turn) {
    floats[0] = single::rounded(turn);
}
template <class Floats>
GRAZE_INLINE void put_floats(float* floats, const Floats& value) {
    std::memcpy(floats, &value, sizeof value);
}
template <class Floats>
GRAZE_INLINE void take_floats(Floats& value, const float* floats) {
    std::memcpy(static_cast<void*>(&value), floats, sizeof value);
}

// A linear and an angular part for each member, as the kernel keeps them.
template <int D>
struct Motions {
    float* floats = nullptr;

    GRAZE_INLINE float* of(std::size_t member) const { return floats + member * motion_floats<D>; }
    GRAZE_INLINE DVec<D> linear(std::size_t member) const { return vector_at<D>(of(member)); }
    GRAZE_INLINE DTurn<D> angular(std::size_t member) const { return turn_at<D>(of(member) + turn_place<D>); }
    GRAZE_INLINE void set(std::size_t member, const DVec<D>& along, const DTurn<D>& about) const {
        std::fill_n(of(member), motion_floats<D>, 0.0f);
        put_at(of(member), along);
        put_at(of(member) + turn_place<D>, about);
    }
    void add(std::size_t member, const DVec<D>& along) const { put_at(of(member), linear(member) + along); }
};

// What shock propagation keeps of a member, and of a link.
template <int D>
struct Shifted {
    DVec<D> correction, velocity_correction;
    std::uint8_t visits;
    bool queued;
};
struct Holder {
    std::uint32_t member = no_index;  // the one that stands firm in it, and
    Rank firmness = Rank::dynamic;    // how firmly
};

// Small islands are packed together up to this many contacts: enough to fill the lanes, and no more, as a group sweeps
// for as long as its slowest island.
inline constexpr std::uint32_t contacts_a_group = 32;

template <int D>
struct Group {
    // Set by the solver.
    std::span<Island> islands;
    StandIns<D>* stand_ins = nullptr;
    Workers* workers = nullptr;  // null if this thread is to do it all
    bool is_rigid = true;

    // Set with the rows.
    std::span<Member<D>> members;
    std::span<Link> links;
    std::span<Encounter> encounters;  // one for each link
    std::span<ContactRow<D>> rows;    // the same
    bool may_bounce = false;
    double momentum = 0;       // the sum of its size over the members, with their falls
    double mean_radius = 0;    // the inner one, or of what is hollow, a share of the outer
    double heaviest_load = 0;  // the greatest acceleration that the force between two members stands for

    // Set by iteration.
    Motions<D> velocity, moved, pushed;  // as the step ends; by their motion, and to undo overlaps
    Motions<D> free, kick;               // the velocity but for the contacts; what gravity adds to it at a time
    double inner_shortfall = 0;          // the largest between two members

    Array<Hit<D>> hits;  // of all the groups that it has solved in this step

    Array<Member<D>> member_memory;
    Array<Link> link_memory;
    Array<Encounter> encounter_memory;
    Array<ContactRow<D>> row_memory;
    Array<std::uint32_t> link_starts, links_by_member, queue;
    Batching batching;
    Array<Block> body_memory, batch_memory;
    Array<DVec<D>> head_starts;  // of a rigid group: what added inertia gains by itself in half a step
    Array<Shifted<D>> shifted;
    Array<Holder> holders;
    Array<Limit<D>> limits;
    SeamScratch<D> seams;

    // It leaves room for a group of the usual size, so that those never allocate.
    void clear() {
        constexpr std::size_t usual = 2 * contacts_a_group, bodies = 2 * usual;
        reuse(hits, queue, limits);
        make_room(member_memory, bodies), make_room(body_memory, 6 * bodies), make_room(link_starts, bodies);
        make_room(head_starts, bodies), make_room(shifted, bodies);
        make_room(link_memory, usual), make_room(encounter_memory, usual), make_room(row_memory, usual);
        make_room(links_by_member, 2 * usual), make_room(holders, usual), make_room(batch_memory, 64 * usual);
        batching.make_room_for(usual, bodies);
        seams.clear();
    }

    std::span<const std::uint32_t> links_of(std::uint32_t member) const {
        return {links_by_member.data() + link_starts[member], links_by_member.data() + link_starts[member + 1]};
    }
    Range all_members() const { return {0, static_cast<std::uint32_t>(members.size())}; }
    Range all_links() const { return {0, static_cast<std::uint32_t>(links.size())}; }
    Range members_of(const Island& island) const {
        const std::uint32_t first = island.first_member - islands[0].first_member;
        return {first, first + island.member_count};
    }
    Range links_of(const Island& island) const {
        const std::uint32_t first = island.first_source - islands[0].first_source;
        return {first, first + island.source_count};
    }
    // Those with what contacts cannot move.
    Range outer_links_of(const Island& island) const {
        return {links_of(island).first + island.inner_count, links_of(island).last};
    }
    DVec<D> normal_of(std::uint32_t link) const { return vector_at<D>(rows[link].normal); }
    DVec<D> normal_from(std::uint32_t member, std::uint32_t link) const {
        return normal_of(link) * (links[link].a == member ? 1 : -1);
    }
    // The body b of a contact, as a hit would see it.
    Rigid<D> surface_of(std::uint32_t link) const {
        return {members[links[link].a].rigid.pivot, vector_at<D>(rows[link].surface),
                turn_at<D>(rows[link].surface_spin)};
    }

    // Calls `work(share)` for shares of a range.
    template <class Work>
    void share_out(Range range, std::size_t grain, Work work) const {
        if (!workers || range.size() < 2 * grain) return work(range);
        workers->run(workers->split(range.size(), grain), [&](const Chunk& chunk) { work(share_of(range, chunk)); });
    }
    // Adds up what `work(share)` returns. The shares depend on the range alone, and so does the rounding.
    template <class Work>
    auto sum_up(Range range, std::size_t grain, Work work) const {
        if (range.size() < 2 * grain) return work(range);
        std::array<decltype(work(range)), 32> sums;
        const Split split{range.size(), min_of(sums.size(), range.size() / grain)};
        share_out({0, static_cast<std::uint32_t>(split.chunks)}, 1, [&](Range shares) {
            for (const std::uint32_t i : shares) sums[i] = work(share_of(range, split[i]));
        });
        for (std::size_t i = 1; i < split.chunks; ++i) sums[0] += sums[i];
        return sums[0];
    }
    static Range share_of(Range range, const Chunk& chunk) {
        return {range.first + static_cast<std::uint32_t>(chunk.begin),
                range.first + static_cast<std::uint32_t>(chunk.end)};
    }
};

// rows.cpp: reads the bodies and the contacts.
template <int D>
void make_rows(const StepView<D>& world, const PairList<D>& pairs, const Islands<D>& islands, Tracks<D>& tracks,
               Group<D>& group);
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
void write_outcome(const StepView<D>& world, Group<D>& group, PairStore<D>& pairs);

}  // namespace graze::detail
