// The surfaces that a traced body is pressed against.
//
// A wall is a whole plane, though the surface may end. Once the body has moved on it is forgotten, and if it is still
// in the way it is hit again.
#pragma once

#include "math/skin.hpp"
#include "world/motion/limits.hpp"
#include "world/store/inertia.hpp"
#include "world/store/pairs.hpp"

namespace graze::detail {

template <int D>
class MetWalls {
public:
    struct Wall {
        DVec<D> normal;                               // towards it
        std::array<DTurn<D>, most_points<D>> levers;  // how far a turn of the body takes each point along the normal
        std::array<double, most_points<D>> retreats;  // how far the surface shifts along it there
        std::size_t count;
        Rank rank;
        std::uint32_t hit;
        DVec<D> position, surface_shift;
        double time;

        // On the shift, given the turn.
        Limit<D> limit(const DTurn<D>& turn) const {
            double least = -infinity;
            for (std::size_t i = 0; i < count; ++i) least = max_of(least, dot(levers[i], turn) - retreats[i]);
            return {-normal, least, rank, hit};
        }
    };

    std::span<const Wall> all() const { return {walls_.data(), count_}; }
    void clear() { count_ = 0; }
    void forget(std::uint32_t hit) {
        forget_if([&](const Wall& wall) { return wall.hit == hit; });
    }

    // `leg` is the body's, from the hit on, and `index` is the caller's name for the hit.
    void add(const Hit<D>& hit, std::uint32_t index, std::span<const DVec<D>> points, const Leg<D>& leg,
             const Course<D>& other, const Skin& skin) {
        forget_if([&](const Wall& wall) {
            return length(leg.start - wall.position - wall.surface_shift * (leg.from - wall.time)) > 4 * skin.end();
        });
        if (count_ == walls_.size()) std::copy(walls_.begin() + 1, walls_.begin() + count_--, walls_.begin());
        Wall& wall = walls_[count_++];
        wall = {hit.normal, {},    {},        points.size(),
                hit.rank,   index, leg.start, other.shift_of_point(points[0], hit.time),
                hit.time};
        for (std::size_t i = 0; i < points.size(); ++i) {
            wall.levers[i] = cross(points[i] - leg.start, hit.normal);
            wall.retreats[i] = dot(other.shift_of_point(points[i], hit.time), hit.normal);
        }
    }

private:
    template <class Test>
    void forget_if(Test is_gone) {
        count_ =
            static_cast<std::size_t>(std::remove_if(walls_.data(), walls_.data() + count_, is_gone) - walls_.data());
    }

    std::array<Wall, 8> walls_;
    std::size_t count_ = 0;
};

}  // namespace graze::detail
