// Runs a scene in a world of its own.
#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "graze/io/scene.hpp"

namespace graze::io {

/** @cond */
template <int D>
class Performer;
template <int D>
class Trails;
/** @endcond */

/// A scene being played, a step at a time.
template <int D>
class Playback {
public:
    /// Makes the world, with the bodies that are there from the start. The scene must outlive the playback.
    explicit Playback(const Scene<D>& scene);
    explicit Playback(Scene<D>&&) = delete;
    Playback(Playback&& other) noexcept;
    Playback& operator=(Playback&& other) noexcept;
    ~Playback();

    /// Goes on from a snapshot of a playback of the same scene. If that fails, nothing has changed.
    Outcome resume(List<std::byte> snapshot);

    /// Plays what the script has for the next step, then steps the world.
    std::span<const WorldEvent<D>> step();
    /// With those before a `resume`.
    int steps_done() const;

    /// What it plays.
    const Scene<D>& scene() const;
    /// Its bodies have the names that the scene gives them, and their `user` data is the playback's.
    World<D>& world();
    const World<D>& world() const;
    /// The name behind the `user` of an event or a hit, even if the body is gone.
    std::string_view name(std::uint64_t user) const;

private:
    friend class Trails<D>;
    std::unique_ptr<Performer<D>> performer_;
};
using Playback2 = Playback<2>;
using Playback3 = Playback<3>;

}  // namespace graze::io
