// A tree of the boxes around the paths of movers, within one step.
#pragma once

#include "world/motion/step_view.hpp"

namespace graze::detail {

template <int D>
class PathTree {
public:
    const BoxTree<D>& tree() const { return tree_; }

    // Makes it hold each mover's whole path, as far as that is known.
    void fit(const StepView<D>& world) {
        // While the movers stay the same, a refit is enough.
        if (std::exchange(departures_, world.bodies.departures()) != world.bodies.departures()) tree_.clear();
        for (const std::uint32_t body : world.bodies.movers()) {
            const Bounds<D> path =
                world.tracks.has(body) ? world.course(body).bounds_from(0) : world.seen_course(body)->bounds_from(0);
            tree_.set(body, round_outward(path), world.collider(body).layer);
        }
        tree_.commit();
    }

    // The same for only the solids that dynamic bodies cannot push.
    void fit_obstacles(const StepView<D>& world) {
        tree_.clear();
        if (world.bodies.movers().size() > world.tracks.dynamic().size())
            for (const std::uint32_t body : world.bodies.movers())
                if (const Collider<D>& collider = world.collider(body);
                    collider.motion != Motion::dynamic && !collider.is_trigger())
                    tree_.set(body, round_outward(world.course(body).bounds_from(0)), collider.layer);
        tree_.commit();
    }

private:
    BoxTree<D> tree_{BoxTree<D>::Use::moving};
    std::uint64_t departures_ = 0;
};

}  // namespace graze::detail
