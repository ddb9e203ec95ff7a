// The obstacles near one character, and the questions that a move asks about them.
#pragma once

#include <optional>

#include "character/types.hpp"
#include "math/skin.hpp"

namespace graze::detail {

// An obstacle, with the last gap that was measured to it. Distance is convex in the character's position, so that
// gap's plane bounds it from below everywhere, and most sweeps are settled by dot products.
template <int D>
struct Neighbour {
    const Obstacle<D>* obstacle;
    Bounds<D> reach;  // the character's positions at which the two boxes are within two gaps
    DVec<D> seen_from;
    DVec<D> normal;  // towards the character
    DVec<D> point;
    double distance;  // -beyond until it is measured

    double least_distance(const DVec<D>& position) const { return distance + dot(normal, position - seen_from); }
};

template <int D>
struct ObstacleScratch {
    std::vector<Obstacle<D>> obstacles;
    std::vector<Neighbour<D>> neighbours;
};

template <int D>
class Surroundings {
public:
    Surroundings(const Gait<D>& gait, const Scenery<D>& scenery, ObstacleScratch<D>& scratch);

    const Gait<D>& gait() const { return gait_; }
    // Half the least side of the box around the character, and at least a few gaps.
    double half_width() const { return half_width_; }
    // A sweep stops for whatever would come closer than this, and then backs off to the gap. The difference is what
    // lets a character slide over the seams between flush pieces.
    double stop_distance() const { return gait_.gap - Skin{gait_.gap}.margin(); }
    // Whether a sweep has started closer than that to something that the character must get out of.
    bool cramped() const { return cramped_; }

    // Gathers what the character can touch from these positions, unless that is at hand. Every question does this for
    // itself; doing it beforehand for a whole move saves gathering again.
    void expect(const Bounds<D>& positions);

    // The first obstacle in the way.
    std::optional<Bump<D>> sweep(const DVec<D>& from, const DVec<D>& move);
    // The same for a move that is likely to be stopped at once.
    std::optional<Bump<D>> feel(const DVec<D>& from, const DVec<D>& move);
    // Where a sweep ends.
    DVec<D> advance(const DVec<D>& from, const DVec<D>& move);
    // A sweep to which one-way obstacles are no obstacle.
    DVec<D> sink(const DVec<D>& from, const DVec<D>& move);

    // Offers what is solid to the character at `position` and within `distance` (at most two gaps) of it, in order of
    // body and piece.
    void for_each_touching(const DVec<D>& position, double distance, FunctionRef<void(const Bump<D>&)> visit);
    // True only if everything within two gaps of the character faces it about as `normal` does. It measures nothing.
    bool all_near_face(const DVec<D>& position, const DVec<D>& normal) const;
    // Offers the obstacles whose boxes meet `box`, in the same order. They last until the next question.
    void for_each_in(const Bounds<D>& box, FunctionRef<void(const Obstacle<D>&)> visit);

private:
    struct Sweep;

    void measure(Neighbour<D>& neighbour, const DVec<D>& position) const;
    void meet(Neighbour<D>& neighbour, Sweep& sweep);
    std::optional<Bump<D>> run(Sweep& sweep);
    bool is_solid(const Neighbour<D>& neighbour, const DVec<D>& position, const Bump<D>& bump);
    bool holds(const Neighbour<D>& neighbour, const DVec<D>& position, const Bump<D>& bump);

    const Gait<D>& gait_;
    const Scenery<D>& scenery_;
    ObstacleScratch<D>& scratch_;
    Bounds<D> body_;  // around the character at the origin, and two gaps more
    Bounds<D> covered_ = Bounds<D>::empty();
    double half_width_;
    bool cramped_ = false;
};

}  // namespace graze::detail
