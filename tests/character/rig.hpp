// A character on a course, with no world. Tests are written once, in metres with y up, and run for every build.
#pragma once

#include <gtest/gtest.h>

#include <memory>
#include <ostream>
#include <vector>

#include "character/controller.hpp"

namespace graze::test {

using detail::DVec2;
using detail::DVec3;
using Outline = std::vector<DVec2>;

struct Build {
    int dimension;
    ShapeKind figure;  // a capsule, a box or a cylinder
    bool hollow;       // the course is chains or meshes, and not solid blocks
    bool skewed;       // it is turned, far from the origin and measured in other units
};
std::vector<Build> builds(int least_dimension = 2);
std::ostream& operator<<(std::ostream& out, const Build& build);

struct Tuning {
    double radius = 0.4, height = 1.8;
    double step_height = 0.3, snap = 0.3, max_slope = 45;
    double dt = 1.0 / 60;
};

// What a move, or a run of them, came to.
struct Outcome {
    DVec3 feet;  // the middle of the bottom of the character's box, less the gap
    DVec3 velocity;
    DVec3 ground_normal;
    bool grounded;
    int moves_in_air, landings, blows, ceiling_bumps;
    double highest, stepped;
    double distance;  // summed over the moves
    double setback;   // the most that a move from ground to ground lost against the walk
    int reversals;    // moves that went against the one before
};

class Rig {
public:
    static std::unique_ptr<Rig> make(const Build& build, const Tuning& tuning);
    virtual ~Rig() = default;

    // Each of these is 80 m wide along z. The ground runs through its points from left to right.
    virtual void add_ground(const Outline& profile) = 0;
    virtual void add_block(const Outline& convex, bool one_way = false) = 0;
    // Only in 3D: an upright prism over a convex outline in x and z, and any convex solid.
    virtual void add_pillar(const Outline& plan, double top = 20) = 0;
    virtual void add_solid(const std::vector<DVec3>& points) = 0;

    virtual void place(const DVec3& feet) = 0;
    virtual void set_velocity(const DVec3& velocity) = 0;
    virtual void drop_through() = 0;
    virtual void reverse_obstacles() = 0;
    // In 2D the walk's z is ignored. Every move is checked to end clear of the course.
    virtual Outcome walk(const DVec3& walk, double seconds) = 0;
};

inline Outline rectangle(double left, double bottom, double right, double top) {
    return {{left, bottom}, {right, bottom}, {right, top}, {left, top}};
}
double tangent(double degrees);

class Course : public testing::TestWithParam<Build> {
protected:
    // A fresh course, with the character standing at the origin.
    Rig& start(const Outline& ground, const Tuning& tuning = {}) {
        rig_ = Rig::make(GetParam(), tuning);
        rig_->add_ground(ground);
        rig_->place({});
        return *rig_;
    }
    static bool is_round() { return GetParam().figure == ShapeKind::capsule; }
    static bool is_3d() { return GetParam().dimension == 3; }

    const Outline flat{{-40, 0}, {40, 0}};

private:
    std::unique_ptr<Rig> rig_;
};

}  // namespace graze::test
