// What has happened in a world, for a picture to show beside its present state.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "graze/io/playback.hpp"

namespace graze::io {

/// Paths, rays and impacts, gathered step by step.
template <int D>
class Trails {
public:
    /// Where one body has been.
    struct Path {
        Body body;
        std::string name;
        Shape<D> shape;  ///< This and the next three are as last seen.
        Motion motion;
        Layer layer;
        bool trigger;
        std::vector<Pose<D>> poses{};          ///< Without repeats.
        std::vector<std::size_t> teleports{};  ///< The poses that it reached faster than its speed explains.
    };
    /// A ray, and the point that it hit.
    struct Shot {
        Ray<D> ray;
        std::optional<Vec<D>> hit{};
    };

    std::vector<Path> paths;
    std::vector<Shot> shots;  ///< Add your own rays here.
    std::vector<WorldEvent<D>> impacts;

    /// Only the first so many bodies that are not static get a path, and the last so many impacts and shots are kept.
    std::size_t limit = 256;

    /// Call it before the first step, and after each with its `dt` and its events.
    void record(const World<D>& world, float dt = 0, std::span<const WorldEvent<D>> events = {});
    /// The same for a scene, with the rays of its script.
    void record(const Playback<D>& playback);

private:
    /// Null if the body has none, and there is no room for another.
    Path* path_of(const World<D>& world, Body body);

    std::vector<std::size_t> path_by_index_;
    std::vector<double> speeds_;  ///< Of each path, after the last step.
};
using Trails2 = Trails<2>;
using Trails3 = Trails<3>;

}  // namespace graze::io
