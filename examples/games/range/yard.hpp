// A corner with dummies to swing at. It is in the world only while the player is near, as a streamed region would be.
#pragma once

#include <future>
#include <glm/vec3.hpp>
#include <graze/world.hpp>
#include <vector>

namespace range {

class Yard {
public:
    static constexpr graze::Aabb3 bounds{{5, 0, 14}, {10, 2, 18}};

    /// Begins to make its bodies ready, on another thread.
    explicit Yard(graze::Layer layer);
    /// Loads or unloads it for a player who is at this point. True if it has just been loaded.
    bool stream(graze::World3& world, glm::vec3 player);

    /// Four dummies in order of x, then the wall between the last two; none while it is not loaded.
    const std::vector<graze::Body>& bodies() const { return bodies_; }

private:
    std::shared_future<graze::BodyChunk3> chunk_;
    std::vector<graze::Body> bodies_;
};

}  // namespace range
