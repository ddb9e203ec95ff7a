// One move of one character, under way. Its members are in controller.cpp, walk.cpp, glide.cpp, flight.cpp and
// corners.cpp.
#pragma once

#include "character/controller.hpp"
#include "character/support.hpp"
#include "character/walls.hpp"

namespace graze::detail {

template <int D>
class Mover {
public:
    Mover(Surroundings<D>& around, const Intent<D>& intent, const Stance<D>& stance, Journey<D>& journey);

    void leave_overlaps();
    const Stance<D>& run();

private:
    struct Step;
    struct Mark;

    double height(const DVec<D>& point) const { return dot(point, gait_.up); }
    double feet() const { return height(stance_.position) - sole_; }
    double level() const { return height(stance_.position) + stance_.footing; }
    bool is_overhead(const Bump<D>& bump) const { return height(bump.normal) < -0.01; }
    // Whether the slopes on either side do not explain a drop onto `slope`, after a move by `rise` and `run`.
    bool is_step_down(double drop, double rise, double run, const DVec<D>& slope) const {
        return drop > gait_.gap &&
               drop > gait_.gap + std::abs(rise) + run * (length(flatten(slope, gait_.up)) / height(slope));
    }

    void go_to(const DVec<D>& position, double time);
    void note(Bump<D> bump, const DVec<D>& walk, bool blocks);
    void stand(const Foothold<D>& support);
    void leave_ground();
    void drop_through();
    void walk_and_fly();
    DVec<D> left_by_walls(const DVec<D>& velocity) const;
    void look_around();

    // On the ground. These stop early if it ends.
    void walk();
    bool glide(double until);  // false, with nothing changed, if the stride is not that simple
    void stride(double until);
    void press_on(double until, Walls<D>& walls, Mark& furthest);
    Mark mark() const;
    bool settle(double rise, double run);
    std::optional<Bump<D>> jamb_beside(const Bump<D>& riser);
    Step step_up(const Bump<D>& riser, const DVec<D>& way);

    // In the air. It stops early on landing.
    void fly();

    bool land();
    bool lands_on(const Bump<D>& bump);
    bool is_rising_from(const Bump<D>& bump, double least_speed) const;
    // With no ground and no fall.
    void float_along();

    // Moves it aside, if that gets it past the corner that it has met. `slide` is what is left of its move.
    bool round_corner(const Bump<D>& bump, const DVec<D>& slide);
    // When a flat foot leaves the piece under it, if that is before `until`.
    double brink_before(double until);
    // Its position, made exactly flush with the faces that it rests against.
    DVec<D> squared_up();

    Surroundings<D>& around_;
    const Gait<D>& gait_;
    const Intent<D>& intent_;
    Journey<D>& journey_;
    Stance<D> stance_;
    DVec<D> walk_;
    DVec<D> last_pace_;
    double sole_;          // how far its lowest point is below its position
    double time_ = 0;      // the fraction of the move that is done
    bool glided_ = false;  // in its last stride
};

}  // namespace graze::detail
