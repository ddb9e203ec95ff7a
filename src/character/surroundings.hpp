// The obstacles near one character, and the questions that a move asks about them.
#pragma once

#include <optional>

#include "character/types.hpp"
#include "math/skin.hpp"

namespace graze::detail {

// An obstacle, with the last gap that was measured to it. Distance is convex in the character's position, so that
// gap's plane bounds it from below everywhere, and most sweeps are settled by dot products.
template <int D>
struct Sighting {
    Sighting() {}  // NOLINT(modernize-use-equals-default): lists of these are filled in place, and need no zeroing

    const Obstacle<D>* obstacle;
    DVec<D> seen_from;
    DVec<D> normal;  // towards the character
    DVec<D> point;
    double distance;

    void measure(const Convex<D>& shape, const DVec<D>& position);
    double least_distance(const DVec<D>& position) const { return distance + dot(normal, position - seen_from); }
    Bump<D> bump() const {
        return {obstacle->body,
                obstacle->motion,
                false,
                obstacle->convex.piece,
                point,
                normal,
                obstacle->velocity,
                distance,
                0,
                0,
                obstacle->is_kicked};
    }
};

// Its distance is -beyond until it is measured.
template <int D>
struct Neighbour : Sighting<D> {
    Bounds<D> reach;  // the character's positions at which the two boxes are within two gaps
};

template <int D>
struct ObstacleScratch {
    Array<Obstacle<D>> obstacles;
    Array<Neighbour<D>> neighbours;
    Array<Sighting<D>> sightings;
};

// Whether two contacts are as good as one.
template <int D>
bool face_alike(const DVec<D>& normal, const DVec<D>& other) {
    return dot(normal, other) >= cosines::same_side;
}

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

    // The box around the character at any of these positions, and two gaps more.
    Bounds<D> room_for(const Bounds<D>& positions) const {
        return {positions.min + body_.min, positions.max + body_.max};
    }
    // At least the obstacles that meet that box, in any order. They are gathered unless they are at hand. Every
    // question does this for itself; doing it beforehand for a whole move saves gathering again.
    const Array<Obstacle<D>>& gather(const Bounds<D>& positions) {
        if (!covered_.contains(positions)) gather_anew(positions);
        return scratch_.obstacles;
    }
    // An empty list for the caller's own use.
    Array<Sighting<D>>& spare_sightings() {
        scratch_.sightings.clear();
        return scratch_.sightings;
    }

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
    // The same within two gaps, for the pieces themselves and their normals. `visit` may ask no question.
    void for_each_piece_touching(const DVec<D>& position, FunctionRef<void(const Obstacle<D>&, const DVec<D>&)> visit);
    // Lets `cramped` know of a place from which nothing is swept.
    void feel_for_overlaps(const DVec<D>& position);
    // True only if everything within two gaps of the character faces it about as `normal` does. It measures nothing.
    bool all_near_face(const DVec<D>& position, const DVec<D>& normal) const;
    // Offers the obstacles whose boxes meet `box`, in the same order. They last until the next question.
    void for_each_in(const Bounds<D>& box, FunctionRef<void(const Obstacle<D>&)> visit);

private:
    struct Sweep;

    void gather_anew(const Bounds<D>& positions);
    void expect(const Bounds<D>& positions);
    void list_neighbours();
    template <class Visit>
    void for_each_within(const DVec<D>& position, double distance, Visit visit);
    bool is_cramping(const Bump<D>& bump) const {
        return is_firm(bump.motion) && bump.distance < stop_distance() * 0.99;
    }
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
    bool listed_ = false;  // the neighbours are those of the obstacles at hand
    bool cramped_ = false;
};

}  // namespace graze::detail
