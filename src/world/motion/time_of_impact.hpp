// When two solids on their courses first block each other.
//
// Both courses are cut into stretches of steady motion, and in each the pairs of pieces that come near are cast against
// each other. The earliest cast that closes in, and that neither a one-way body nor the game lets through, is the
// answer. Ties go by distance and then by name, so it does not depend on the order in which bodies or pieces are
// offered.
#pragma once

#include "world/motion/step_view.hpp"
#include "world/motion/workspace.hpp"

namespace graze::detail {

template <int D>
struct TimeOfImpact {
    double touch_time = infinity;  // when they come within the skin's margin
    double time = infinity;        // a little earlier, when they are a gap apart: the moment to respond at
    double touch_distance = 0, distance = 0;
    DVec<D> normal{};  // from a towards b
    DVec<D> point{};   // on b
    std::uint32_t b = no_index;
    Piece piece_a{}, piece_b{};
    std::uint32_t serial_a = 0, serial_b = 0;
    bool turning = false;

    explicit operator bool() const { return b != no_index; }
};

template <int D>
struct BodyOnCourse {
    std::uint32_t body;
    const Course<D>& course;
};

// How far two bodies may close in without a hit.
struct Leeway {
    double closing = 0;  // in what is left of the step, whatever the distance
    // A turning body that the solver bears dips between two steps, as it moves along chords. It may dip this deep into
    // anything, so that it does not catch on the next piece of its floor.
    double sinking = 0;
};

// Replaces `first` if the two meet sooner, from time `from` on.
template <int D>
void find_time_of_impact(const StepView<D>& world, VetoAccess& access, const BodyOnCourse<D>& a,
                         const BodyOnCourse<D>& b, double from, const Leeway& leeway, TimeOfImpact<D>& first);

}  // namespace graze::detail
