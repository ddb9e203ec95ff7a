// Plays a script in a world. Playback is its public face.
#pragma once

#include "io/scene/script.hpp"

namespace graze::io {

template <int D>
class Performer {
public:
    /// A cue that has been played, with the answer if it asked.
    struct Played {
        const Cue<D>* cue;
        Result<OnBody<RayHit<D>>> hit{};
        std::vector<OnBody<SweepHit<D>>> hits{};
        std::vector<OnBody<Contact<D>>> contacts{};
    };

    /// Makes the world, with the bodies that are there from the start. The scene must outlive the performer.
    explicit Performer(const Scene<D>& scene);
    explicit Performer(Scene<D>&&) = delete;

    /// Goes on from a snapshot of a performer of the same scene. If that fails, nothing has changed.
    Outcome resume(List<std::byte> snapshot);

    /// Plays the next step's cues, then steps the world.
    std::span<const WorldEvent<D>> step();
    /// Plays one cue now, whatever its step.
    Result<> play(const Cue<D>& cue);

    /// What it plays, and where.
    const Scene<D>& scene() const { return *scene_; }
    const Script<D>& script() const { return script_of(*scene_); }
    World<D>& world() { return world_; }
    const World<D>& world() const { return world_; }
    /// The handle of one of the scene's bodies; no body before it is added and after it is removed.
    Body body(std::size_t index) const { return index < bodies_.size() ? bodies_[index] : Body{}; }
    /// The name behind the `user` of an event or a hit, even if the body is gone.
    std::string_view name(std::uint64_t user) const {
        return user < script().bodies.size() ? script().bodies[user].name : std::string_view();
    }

    /// With those before a `resume`.
    int steps_done() const { return steps_done_; }
    /// The cues and the events of the last step.
    std::span<const Played> played() const { return played_; }
    std::span<const WorldEvent<D>> events() const { return events_; }

private:
    Result<> act(const typename Cue<D>::Add& add);
    Result<> act(const typename Cue<D>::Remove& remove);
    Result<> act(const typename Cue<D>::Set& set);
    Result<> act(const typename Cue<D>::Raycast& raycast);
    Result<> act(const typename Cue<D>::Sweep& sweep);
    Result<> act(const typename Cue<D>::Overlap& overlap);
    Filter filter_of(const typename Cue<D>::Search& search) const;

    const Scene<D>* scene_;
    World<D> world_;
    std::vector<Body> bodies_;
    std::vector<Played> played_;
    std::span<const WorldEvent<D>> events_;
    std::size_t next_cue_ = 0;
    int steps_done_ = 0;
};

}  // namespace graze::io
