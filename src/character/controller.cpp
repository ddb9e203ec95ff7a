#include "character/controller.hpp"

#include "base/assert.hpp"
#include "base/min_max.hpp"
#include "character/ledge.hpp"
#include "character/mover.hpp"
#include "character/overlap.hpp"

namespace graze::detail {
namespace {

// How often one move may change between walking and flying.
constexpr int max_phases = 4;
constexpr int max_slides = 6;
// Times are sums of shares of the move, and may round past the end of a stride.
constexpr double time_rounding = 1e-9;

// The positions that a plain move is likely to try.
template <int D>
Bounds<D> likely_positions(const Gait<D>& gait, const Intent<D>& intent, const Stance<D>& stance, double longest) {
    const DVec<D> walk = level_part(gait, intent.walk) * intent.dt;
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
      walk_(level_part(gait_, intent.walk)),
      last_pace_(stance.placed ? walk_ : stance.pace),
      sole_(extent(gait_.shape, -gait_.up)) {
    journey.start_at(stance.position);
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
void Mover<D>::drop_through() {
    const double depth = (Skin{gait_.gap}.end() + 2 * gait_.gap) / min_of(height(stance_.ground_normal), 0.5);
    const DVec<D> sunk = around_.sink(stance_.position, gait_.up * -depth);
    if (height(stance_.position - sunk) > gait_.gap) leave_ground();
    go_to(sunk, 0);
}

// What a wall has stopped is gone.
template <int D>
DVec<D> Mover<D>::left_by_walls(const DVec<D>& velocity) const {
    Limits<D> left(velocity);
    for (const Bump<D>& bump : journey_.bumps) {
        const DVec<D> away = normalize_or(level_part(gait_, bump.normal), {});
        const double retreat = is_firm(bump.motion) ? 0 : min_of(dot(bump.velocity, away), 0.0);
        if (bump.blocks && !is_zero(away)) left.add(away, retreat);
    }
    return left.nearest();
}

template <int D>
void Mover<D>::walk_and_fly() {
    if (!stance_.grounded && (stance_.placed || intent_.flown)) land();
    for (int phase = 0; phase < max_phases; ++phase) {
        const bool grounded = stance_.grounded;
        grounded ? walk() : fly();
        if (stance_.grounded == grounded) break;
    }
}

template <int D>
void Mover<D>::look_around() {
    if (stance_.grounded) {
        journey_.only_ground = around_.all_near_face(stance_.position, journey_.ground.normal);
        journey_.tread = tread_normal(around_, journey_.ground);
        if (journey_.only_ground) return;
    }
    journey_.only_ground = false;
    around_.for_each_touching(stance_.position, 2 * gait_.gap, [&](const Bump<D>& bump) {
        const double lean = gait_.floats ? 0 : height(bump.normal);
        if (bump.motion == Motion::character || lean >= gait_.min_ground_up || lean < -cosines::same_quarter ||
            (stance_.grounded && face_alike(bump.normal, journey_.ground.normal)))
            return;
        const auto keep_nearest = [&](std::optional<Bump<D>>& kept) {
            if (!kept || bump.distance < kept->distance) kept = bump;
        };
        keep_nearest(journey_.beside);
        if (lean > cosines::upright) keep_nearest(journey_.steep);
    });
}

template <int D>
const Stance<D>& Mover<D>::run() {
    const bool was_grounded = stance_.grounded;
    if (stance_.grounded && (gait_.floats || takes_off(gait_, stance_, intent_.gravity, intent_.dt))) leave_ground();
    if (stance_.grounded && stance_.dropping) drop_through();
    // A knock-back is walked, so that it follows stairs and slopes.
    Skid<D> skid;
    if (stance_.grounded || gait_.floats) {
        skid = {level_part(gait_, stance_.velocity), gait_.braking, intent_.dt};
        if (intent_.flown) skid.left = level_part(gait_, stance_.velocity);
        if (!intent_.flown) walk_ += skid.mean;
        stance_.velocity = stance_.drift = {};
    }
    stance_.pace = walk_;

    gait_.floats ? float_along() : walk_and_fly();
    go_to(gait_.shape.core == Core::box ? squared_up() : stance_.position, 1);
    stance_.placed = stance_.dropping = false;
    if (!is_zero(skid.left)) stance_.velocity += left_by_walls(skid.left);
    if (!glided_ || !stance_.grounded) look_around();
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

template <int D>
DVec<D> slide_character(const Gait<D>& gait, const Scenery<D>& scenery, ObstacleScratch<D>& scratch, DVec<D> position,
                        const DVec<D>& shift, const DVec<D>& ground) {
    Surroundings<D> around(gait, scenery, scratch);
    Limits<D> way(shift);
    way.add(ground, min_of(dot(ground, shift), 0.0));
    double left = 1;
    for (int slide = 0; slide < max_slides && !is_zero(way.nearest()); ++slide) {
        const auto hit = around.sweep(position, way.nearest() * left);
        position += way.nearest() * (left * (hit ? hit->fraction : 1));
        if (!hit) break;
        left *= 1 - hit->fraction;
        way.add(hit->normal);
    }
    return position;
}

template DVec2 slide_character(const Gait<2>&, const Scenery<2>&, ObstacleScratch<2>&, DVec2, const DVec2&,
                               const DVec2&);
template DVec3 slide_character(const Gait<3>&, const Scenery<3>&, ObstacleScratch<3>&, DVec3, const DVec3&,
                               const DVec3&);
template class Mover<2>;
template class Mover<3>;
template void move_character(const Gait<2>&, const Intent<2>&, const Scenery<2>&, ObstacleScratch<2>&, Stance<2>&,
                             Journey<2>&);
template void move_character(const Gait<3>&, const Intent<3>&, const Scenery<3>&, ObstacleScratch<3>&, Stance<3>&,
                             Journey<3>&);

}  // namespace graze::detail
