// The walls that a walk has run into, and the part of the walk that they leave.
#pragma once

#include "base/min_max.hpp"
#include "character/limits.hpp"
#include "math/tolerances.hpp"

namespace graze::detail {

// The move along the plane with the normal `slope` whose level part is `way`: slopes do not change a walk's speed.
template <int D>
DVec<D> along_slope(const DVec<D>& way, const DVec<D>& slope, const DVec<D>& up) {
    return way - up * (dot(slope, way) / dot(slope, up));
}

template <int D>
class Walls {
public:
    static constexpr int capacity = 12;

    // A step that could not be climbed is a wall only for the way that was tried. A firm wall changes that way, and so
    // gives the step another chance: otherwise it would matter which of the two was met first.
    void add_step(const DVec<D>& normal) {
        if (count_ < capacity) normals_[count_++] = normal;
    }
    void add(const DVec<D>& normal) {
        count_ = firm_;
        add_step(normal);
        firm_ = count_;
    }
    bool empty() const { return count_ == 0; }
    bool has(const DVec<D>& normal) const {
        return std::any_of(normals_, normals_ + count_,
                           [&](const DVec<D>& wall) { return dot(wall, normal) > cosines::same_wall; });
    }

    // The level move nearest to `wish` that enters no wall when it is made along `slope`. Each wall counts by its
    // crease with that slope, so that a steep one cannot lift the character and a roof cannot press it down. Starting
    // from the wish every time keeps a corner from bouncing it from wall to wall. A move `besides` that leaves a wall
    // makes room.
    DVec<D> allow(const DVec<D>& wish, const DVec<D>& slope, const DVec<D>& up, const DVec<D>& besides = {}) const {
        if (count_ == 0) return wish;
        Limits<D> way(wish);
        for (int i = 0; i < count_; ++i) {
            const DVec<D> across = normals_[i] - slope * (dot(normals_[i], up) / dot(slope, up));
            const double size = length(across), room = max_of(dot(normals_[i], besides), 0.0);
            if (size > 1e-8 && !way.add(across / size, -room / size)) return {};
        }
        return length_squared(way.nearest()) > 1e-8 * length_squared(wish) ? way.nearest() : DVec<D>{};
    }

private:
    DVec<D> normals_[capacity];
    int count_ = 0, firm_ = 0;  // the firm ones come first
};

}  // namespace graze::detail
