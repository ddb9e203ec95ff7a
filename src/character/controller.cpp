#include "character/controller.hpp"

#include "base/assert.hpp"
#include "base/min_max.hpp"
#include "character/mover.hpp"
#include "character/overlap.hpp"

namespace graze::detail {
namespace {

// How often one move may change between walking and flying.
constexpr int max_phases = 4;
// Times are sums of shares of the move, and may round past the end of a stride.
constexpr double time_rounding = 1e-9;

// The positions that a plain move is likely to try.
template <int D>
Bounds<D> likely_positions(const Gait<D>& gait, const Intent<D>& intent, const Stance<D>& stance, double longest) {
    const DVec<D> walk = flatten(intent.walk, gait.up) * intent.dt;
    DVec<D> move = walk;
    if (!intent.flown) move += (stance.velocity + intent.gravity * (intent.dt / 2)) * intent.dt;
    const double distance = length(move);
    if (distance > longest) move = move * (longest / distance);
    const double slope = min_of(length(walk), longest);
    return Bounds<D>{stance.position, stance.position}
        .swept(move)
        .swept(gait.up * slope)
        .swept(gait.up * -(gait.snap + slope))
        .grown(2 * gait.gap);
}

}  // namespace

double min_ground_up(double max_slope_degrees) {
    return max_of(sine_cosine((max_slope_degrees + 0.05) * (pi / 180)).cosine, 0.01);
}

template <int D>
Mover<D>::Mover(Surroundings<D>& around, const Intent<D>& intent, const Stance<D>& stance, Journey<D>& journey)
    : around_(around),
      gait_(around.gait()),
      intent_(intent),
      journey_(journey),
      stance_(stance),
      walk_(flatten(intent.walk, gait_.up)),
      last_pace_(stance.placed ? walk_ : stance.pace),
      sole_(extent(gait_.shape, -gait_.up)) {
    journey.path.assign(1, {stance.position, 0});
    journey.bumps.clear();
    journey.stepped = 0;
    journey.landed = journey.left_ground = journey.crushed = false;
}

template <int D>
void Mover<D>::go_to(const DVec<D>& position, double time) {
    GRAZE_ASSERT(is_finite(position));
    GRAZE_ASSERT(time > time_ - time_rounding && time < 1 + time_rounding);
    if (position == stance_.position && time == time_) return;
    stance_.position = position;
    time_ = time;
    journey_.path.push_back({position, time});
}

template <int D>
void Mover<D>::note(Bump<D> bump, const DVec<D>& walk, bool blocks) {
    GRAZE_ASSERT(is_unit_or_zero(bump.normal));
    // A walk that this obstacle already held back in the last move is leaning, and no blow.
    const double walking = max_of(dot(walk, bump.normal), min_of(dot(last_pace_, bump.normal), 0.0));
    DVec<D> relative = stance_.velocity - bump.velocity;
    // On the ground it is carried, along with the walls of whatever carries it.
    if (stance_.grounded && bump.motion != Motion::dynamic) relative = {};
    bump.speed = max_of(0.0, -walking - dot(relative, bump.normal));
    bump.fraction = time_;
    bump.blocks = blocks;
    journey_.bumps.push_back(bump);
}

template <int D>
void Mover<D>::stand(const Foothold<D>& support) {
    GRAZE_ASSERT(height(support.slope) > 0);
    go_to(support.position, time_);
    stance_.grounded = true;
    stance_.ground_normal = support.slope;
    stance_.footing = support.level - height(support.position);
    journey_.ground = support.bump;
    journey_.ground.fraction = time_;
}

template <int D>
void Mover<D>::leave_ground() {
    journey_.left_ground = journey_.left_ground || stance_.grounded;
    stance_.grounded = false;
}

template <int D>
void Mover<D>::leave_overlaps() {
    const Freed<D> freed = get_free(around_, stance_.position);
    go_to(freed.position, 0);
    journey_.crushed = freed.crushed;
}

template <int D>
const Stance<D>& Mover<D>::run() {
    const bool was_grounded = stance_.grounded;
    const DVec<D> lift = stance_.velocity + intent_.gravity * (height(intent_.gravity) > 0 ? intent_.dt : 0);
    if (stance_.grounded && height(lift) > 1e-4 * length(lift)) leave_ground();
    if (stance_.grounded && stance_.dropping) {
        const double depth = (Skin{gait_.gap}.end() + 2 * gait_.gap) / min_of(height(stance_.ground_normal), 0.5);
        const DVec<D> sunk = around_.sink(stance_.position, gait_.up * -depth);
        if (height(stance_.position - sunk) > gait_.gap) leave_ground();
        go_to(sunk, 0);
    }
    // A knock-back along the ground lasts for one move, as the character lands at the end of it.
    if (stance_.grounded && !intent_.flown) walk_ += flatten(stance_.velocity, gait_.up);
    if (stance_.grounded) stance_.velocity = {};
    if (!stance_.grounded && (stance_.placed || intent_.flown)) land();
    stance_.placed = stance_.dropping = false;
    stance_.pace = walk_;

    for (int phase = 0; phase < max_phases; ++phase) {
        const bool grounded = stance_.grounded;
        grounded ? walk() : fly();
        if (stance_.grounded == grounded) break;
    }
    go_to(stance_.position, 1);
    if (!glided_)
        journey_.only_ground = stance_.grounded && around_.all_near_face(stance_.position, journey_.ground.normal);
    journey_.landed = stance_.grounded && !was_grounded;
    journey_.left_ground = journey_.left_ground && !stance_.grounded;
    return stance_;
}

template <int D>
void move_character(const Gait<D>& gait, const Intent<D>& intent, const Scenery<D>& scenery,
                    ObstacleScratch<D>& scratch, Stance<D>& stance, Journey<D>& journey) {
    GRAZE_ASSERT(intent.dt >= 0 && is_finite(intent.walk) && is_finite(intent.gravity));
    Surroundings<D> around(gait, scenery, scratch);
    around.gather(likely_positions(gait, intent, stance, 4 * around.half_width()));
    // Overlaps are rare, and the move's own sweeps notice them: only then is it made again, from a free place.
    for (const bool frees : {false, true}) {
        if (!frees && stance.placed) continue;
        Mover<D> mover(around, intent, stance, journey);
        if (frees) mover.leave_overlaps();
        const Stance<D>& next = mover.run();
        if (!frees && around.cramped()) continue;
        GRAZE_ASSERT(journey.path.front().fraction == 0 && journey.path.back().fraction == 1);
        GRAZE_ASSERT(is_finite(next.velocity));
        stance = next;
        return;
    }
}

template class Mover<2>;
template class Mover<3>;
template void move_character(const Gait<2>&, const Intent<2>&, const Scenery<2>&, ObstacleScratch<2>&, Stance<2>&,
                             Journey<2>&);
template void move_character(const Gait<3>&, const Intent<3>&, const Scenery<3>&, ObstacleScratch<3>&, Stance<3>&,
                             Journey<3>&);

}  // namespace graze::detail
