// Traces each dynamic body that comes near one that it cannot push, so that whatever the solver left, no path crosses
// it.
#pragma once

#include "world/motion/trace.hpp"

namespace graze::detail {

template <int D>
class Backstop {
public:
    // `bodies` are near such a one. `contacts` are those that the step began with.
    void run(const StepView<D>& world, std::span<const std::uint32_t> bodies, const BoxTree<D>& obstacles,
             const PairList<D>& contacts, Tracks<D>& tracks);

    // The bodies whose paths it changed.
    std::span<const std::uint32_t> diverted() const { return diverted_; }

private:
    Array<std::uint32_t> diverted_;
    Workspaces<TraceSpace<D>> spaces_;
};

}  // namespace graze::detail
