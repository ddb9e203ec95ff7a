// The contacts of a pair of solids that respond to each other.
#pragma once

#include "world/motion/step_view.hpp"
#include "world/narrow/narrow_space.hpp"

namespace graze::detail {

// What is known of a pair beforehand.
template <int D>
struct ContactHistory {
    bool touching = false;
    std::span<const PairContact<D>> contacts{};
    std::span<const PairManifold<D>> manifolds{};
    std::span<const std::uint32_t> hits{};  // in Tracks::hits
    bool has_moved = false;                 // since then, along the tracks
    // How far a character means to walk in a step, as a towards b. Sliding round a corner takes it off along each
    // tangent, so it stays in touch with what it walks into from this much further.
    DVec<D> leaning{};
};

// Appends the contacts and their manifolds to `space.found`, nearest first and one for each normal and pair of
// materials, and returns their number. They take over the forces of the earlier ones.
template <int D>
std::uint16_t find_contacts(const StepView<D>& world, NarrowSpace<D>& space, PairKey key, const Frame<D>& frame_a,
                            const Frame<D>& frame_b, const ContactHistory<D>& history);

}  // namespace graze::detail
