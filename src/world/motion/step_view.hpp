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
};

}  // namespace graze::detail
