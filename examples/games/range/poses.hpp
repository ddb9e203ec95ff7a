// The game's copy of where bodies are, as an engine's transforms would be. A body at rest costs nothing.
#pragma once

#include <graze/world.hpp>
#include <vector>

namespace range {

class Poses {
public:
    /// For a body that is new or was teleported, which World::moved does not list.
    void place(const graze::World3& world, graze::Body body);
    /// After each step.
    void follow(const graze::World3& world);

    /// Where to draw a body: at a `share` of 0 as the last step began, and at 1 as it ended.
    graze::Pose3 at(graze::Body body, float share) const;
    /// How many the last step made it copy.
    std::size_t copied() const { return moving_.size(); }

private:
    struct Stride {
        graze::Pose3 from, to;
    };

    std::vector<Stride> strides_;  ///< By the body's index.
    std::vector<graze::Body> moving_;
};

}  // namespace range
