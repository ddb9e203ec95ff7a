// A character's move along the ground.
#include <utility>

#include "base/assert.hpp"
#include "base/min_max.hpp"
#include "character/ledge.hpp"
#include "character/mover.hpp"

namespace graze::detail {
namespace {

constexpr double max_strides = 256;
constexpr int max_bumps_in_stride = 12;

}  // namespace

template <int D>
struct Mover<D>::Step {
    std::optional<Foothold<D>> support;
    double share = 0;               // of the way
    std::optional<Bump<D>> beside;  // what held the character back once it was lifted
    bool has_top = false;           // it is low enough to climb, given room
};

// A moment of the move that it can be taken back to.
template <int D>
struct Mover<D>::Mark {
    Stance<D> stance;
    double time, stepped;
    std::size_t waypoints;
};

template <int D>
typename Mover<D>::Mark Mover<D>::mark() const {
    return {stance_, time_, journey_.stepped, journey_.path.size()};
}

// Strides are short enough to meet stairs one at a time, so that speed and time step do not change what is climbed.
template <int D>
void Mover<D>::walk() {
    GRAZE_ASSERT(stance_.grounded);
    const double longest = min_of(max_of(gait_.snap / 2, 25 * gait_.gap), around_.half_width());
    const double start = time_, distance = length(walk_) * intent_.dt * (1 - start);
    const int strides = distance <= longest ? 1 : static_cast<int>(min_of(distance / longest + 1, max_strides));
    for (int i = 1; i <= strides && stance_.grounded; ++i) {
        const double until = i == strides ? 1 : start + (1 - start) * i / strides;
        glided_ = glide(until);
        if (glided_) continue;
        // It stops to feel where its ground ends, and so drops into any hole that it fits.
        if (const double brink = brink_before(until); brink < until) stride(brink);
        if (stance_.grounded) stride(until);
    }
}

// A slide along a wall can end with a slip or a fall back down it, or on ground where the same wall leads the other
// way. The next stride would undo either, so the character stays where it got furthest. A steady walk thus never goes
// back and forth.
template <int D>
void Mover<D>::stride(double until) {
    Walls<D> walls;
    Mark furthest = mark();
    press_on(until, walls, furthest);
    // On the ridge of a rock, the next move would land where this one left the ground.
    if (!stance_.grounded && !walls.empty()) land();
    const auto is_behind = [&](const DVec<D>& position) {
        return dot(position - furthest.stance.position, walk_) < -gait_.trifle() * length(walk_);
    };
    if (stance_.grounded) {
        const bool leads_back = dot(walls.allow(walk_, stance_.ground_normal, gait_.up), stance_.pace) < 0;
        if (!leads_back && !is_behind(stance_.position)) return;
    } else {
        // Only something right in front of it may hold it back from a fall.
        const bool stopped_at_once =
            time_ < until && length(stance_.position - furthest.stance.position) < 8 * gait_.gap;
        if (walls.empty() && !stopped_at_once) return;
        const double depth = max_of(gait_.snap, gait_.step_height);
        const auto landing = find_support(around_, {stance_.position, depth, depth, level(), 0, walk_, true});
        if (!landing || !is_behind(landing->position)) return;
    }

    stance_ = furthest.stance;
    stance_.pace = {};
    time_ = furthest.time;
    journey_.stepped = furthest.stepped;
    GRAZE_ASSERT(furthest.waypoints <= journey_.path.size());
    journey_.path.resize(furthest.waypoints);
    go_to(stance_.position, until);
    settle(0, 0);
}

// Walks, climbs and slides for one stride. `furthest` is moved on to where it meets a wall, unless that lies behind.
template <int D>
void Mover<D>::press_on(double until, Walls<D>& walls, Mark& furthest) {
    DVec<D> slope = stance_.ground_normal;
    double rise = 0, run = 0;  // since it was last set down
    DVec<D> along_walls{};     // its pace so far along the same walls
    for (int bumps = 0; bumps < max_bumps_in_stride; ++bumps) {
        const DVec<D> pace = walls.allow(walk_, slope, gait_.up);
        const bool in_valley = dot(pace, along_walls) < 0;
        stance_.pace = along_walls = in_valley ? DVec<D>{} : pace;
        const DVec<D> way = stance_.pace * (intent_.dt * (until - time_));
        if (is_zero(way)) break;
        const DVec<D> move = along_slope(way, slope, gait_.up);
        const auto hit = around_.sweep(stance_.position, move);
        const double share = hit ? hit->fraction : 1;
        go_to(stance_.position + move * share, hit ? time_ + (until - time_) * share : until);
        rise += height(move) * share;
        run += length(way) * share;
        if (!hit) break;

        if (is_walkable(gait_, hit->normal)) {
            if (const auto ledge = find_ledge(around_, *hit, level())) {
                note(*hit, {}, false);
                slope = hit->normal;
                stance_.footing = max_of(stance_.footing, ledge->height - height(stance_.position));
                continue;
            }
        }
        // Past a crest it is above the ground, and what it has met may not be in its way at all.
        if (run > gait_.gap) {
            const DVec<D> before = stance_.position;
            if (!settle(std::exchange(rise, 0), std::exchange(run, 0))) return;
            slope = stance_.ground_normal;
            if (length(stance_.position - before) > gait_.gap / 8) continue;
        }

        const Step step = step_up(*hit, way * (1 - share));
        if (step.support) {
            note(*hit, {}, false);
            journey_.stepped += height(step.support->position - stance_.position);
            go_to(step.support->position, step.share == 1 ? until : time_ + (until - time_) * step.share);
            stand(*step.support);
            if (step.share == 1) return;
            slope = stance_.ground_normal;
            rise = run = 0;
            continue;
        }
        if (gait_.corner_correction != 0 && round_corner(*hit, {})) continue;
        const bool is_beside = step.beside && !walls.has(step.beside->normal);
        const Bump<D>& wall = is_beside ? *step.beside : *hit;
        note(wall, stance_.pace, true);
        if (!(is_beside ? is_overhead(wall) : step.has_top))
            walls.add(wall.normal);
        else if (const auto jamb = jamb_beside(*hit); jamb && !walls.has(jamb->normal))
            walls.add(jamb->normal);
        else
            walls.add_step(wall.normal);
        along_walls = {};
        if (dot(stance_.position - furthest.stance.position, walk_) >= 0) furthest = mark();
    }
    go_to(stance_.position, until);
    settle(rise, run);
}

// The firm, upright wall that the walk all but touches beside a step. A slow slide along the step would take several
// moves to close that little gap, only to be sent back by the wall.
template <int D>
std::optional<Bump<D>> Mover<D>::jamb_beside(const Bump<D>& riser) {
    std::optional<Bump<D>> jamb;
    around_.for_each_touching(stance_.position, 2 * gait_.gap, [&](const Bump<D>& bump) {
        if (std::abs(height(bump.normal)) < 0.01 && (!jamb || bump.distance < jamb->distance)) jamb = bump;
    });
    if (!jamb || dot(jamb->normal, walk_) >= 0 || dot(jamb->normal, riser.normal) > cosines::same_wall ||
        find_ledge(around_, *jamb, level()))
        return std::nullopt;
    return jamb;
}

// Sets the character down after it has moved by `rise` and `run`, or lets it leave the ground.
template <int D>
bool Mover<D>::settle(double rise, double run) {
    const auto support = find_support(
        around_, {stance_.position, gait_.snap + max_of(rise, 0.0), run, level(), max_of(-rise, 0.0), walk_, false});
    if (!support) {
        leave_ground();
        // A flat foot would skim over the far edge of a hole that it just fits.
        if (gait_.shape.core == Core::box) go_to(around_.advance(stance_.position, gait_.up * (-2 * gait_.gap)), time_);
        return false;
    }
    const double drop = height(stance_.position - support->position);
    if (is_step_down(drop, rise, run, support->slope)) journey_.stepped -= drop;
    stand(*support);
    return true;
}

// Up, forward and down. The lift is the least that can do, so that a low ceiling is no obstacle; only if that fails is
// it the most that is allowed. Then come shorter ways, and very short ones under a lintel, to hug a rounded edge.
template <int D>
typename Mover<D>::Step Mover<D>::step_up(const Bump<D>& riser, const DVec<D>& way) {
    Step step;
    const auto ledge = find_ledge(around_, riser, level());
    if (!ledge) return step;
    step.has_top = true;
    const double to_top = ledge->height + gait_.gap - feet();
    const double most = max_of(to_top, level() + gait_.step_height + gait_.gap - feet());
    const double lean = height(riser.normal);
    const double along_riser = lean > 1e-4 ? -dot(way, riser.normal) / lean : infinity;

    constexpr double shares[] = {1, 1, 1.0 / 4, 1.0 / 16, 1.0 / 64};
    bool overhead = false;
    for (int attempt = 0; attempt < (overhead ? 5 : 3); ++attempt) {
        const double share = shares[attempt];
        const double lift = attempt == 1 ? most : min_of(to_top, along_riser * share);
        if (lift <= 0) continue;
        const DVec<D> lifted = around_.advance(stance_.position, gait_.up * lift), forward = way * share;
        const auto hit = around_.sweep(lifted, forward);
        const double fraction = hit ? hit->fraction : 1, run = length(forward) * fraction;
        if (hit && run < gait_.gap / 16) {
            overhead = overhead || is_overhead(*hit);
            if (!step.beside && height(hit->normal) < 0.5 * gait_.min_ground_up &&
                dot(hit->normal, riser.normal) < cosines::same_wall)
                step.beside = hit;
            continue;
        }
        const double depth = height(lifted - stance_.position) + gait_.snap;
        const auto support = find_support(around_, {lifted + forward * fraction, depth, 0, level(), 0, way, false});
        if (support && dot(support->position - stance_.position, way) > 0.5 * run * length(way))
            return {support, share * fraction, {}, true};
    }
    return step;
}

template void Mover<2>::walk();
template void Mover<3>::walk();

}  // namespace graze::detail
