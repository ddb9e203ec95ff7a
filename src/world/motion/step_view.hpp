// What every stage of a step may read. A stage takes whatever it changes as an argument of its own.
#pragma once

#include "base/workers.hpp"
#include "world/motion/track.hpp"
#include "world/store/store.hpp"

namespace graze::detail {

template <int D>
struct StepView : StoreView<D> {
    const Tracks<D>& tracks;  // none between steps
    double dt;
    const Callback<bool(const BodyContact<D>&)>& allow_contact;
    Workers& workers;

    GRAZE_INLINE Course<D> course(std::uint32_t body) const { return tracks.course(body, this->collider(body)); }
    // For pairs that only report. The trail also has what a character did before the step.
    GRAZE_INLINE SeenCourse<D> seen_course(std::uint32_t body) const {
        return {tracks, body, this->collider(body), SeenCourse<D>::Past::unseen};
    }
    GRAZE_INLINE SeenCourse<D> seen_trail(std::uint32_t body, const Collider<D>& collider) const {
        return {tracks, body, collider, SeenCourse<D>::Past::seen};
    }
};

}  // namespace graze::detail
