// The figures of a 3D picture in a world of their own, where rays can be cast at them.
#pragma once

#include "io/view/subject.hpp"

namespace graze::io::view {

// A hit's `user` is the place of its figure in the subject.
class Stage {
public:
    using Hit = Result<OnBody<RayHit<3>>>;
    using Crossings = std::vector<OnBody<RayCrossing<3>>>;

    // Planes are kept apart, since they have no end to put a light or a camera behind.
    static constexpr Layer level{0}, planes{1}, movers{2}, glass{3};
    static constexpr Layers solids = level | planes | movers;

    explicit Stage(const ShapedSubject<3>& subject);

    // Takes away the planes that would hide everything from this point.
    void open_towards(const DVec3& eye);

    // What does not move is not there above this height.
    double cut = infinity;

    Hit first_hit(const DVec3& origin, const DVec3& direction, double reach, Layers layers) const;
    bool is_blocked(const DVec3& origin, const DVec3& direction, double reach, Layers layers) const;
    // It ignores the cut.
    void cross(const DVec3& origin, const DVec3& direction, double reach, Layers layers, Crossings& out) const;

private:
    struct Stretch {
        double from, to;
    };
    Stretch below_cut(const DVec3& origin, const DVec3& direction, double reach) const;

    const ShapedSubject<3>& subject_;
    World3 world_;
    std::vector<Body> bodies_;
    Layers used_;
};

}  // namespace graze::io::view
