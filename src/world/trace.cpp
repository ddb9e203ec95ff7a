#include "world/trace.hpp"

#include "base/buffer.hpp"
#include "world/stages.hpp"

namespace graze::detail {

namespace {

// A body that has spent this much on hits is held still for the rest of the step, and keeps its velocity.
constexpr int hit_budget = 1024;
constexpr int bounce_cost = 1, turning_cost = 4, slide_cost = 32;
constexpr int blur_cost = 512;  // of a cast that gave up short of a touch, or followed that many radians

template <int D>
void meet_still_bodies(const WorldState<D>& world, Workspace<D>& space, const BoxTree<D>& tree, const Party<D>& mover,
                       const Bounds<D>& own, Meeting<D>& first) {
    if (tree.size() == 0) return;
    const Leg<D>& leg = mover.course.first;
    const BoxCast<D> box{leg.start + own.center(), leg.shift, own.half(), std::min(first.touch_time, 1.0) - leg.from};
    tree.cast(box, world.layers_met_by(mover.body), [&](std::uint32_t other) {
        if (world.collider(other).motion != Motion::dynamic && world.responds(mover.body, other))
            find_meeting<D>(world, space, mover, {other, world.course(other)}, leg.from, 0, first);
        return std::min(first.touch_time, 1.0) - leg.from;
    });
}

// Around the body's origin, for the rest of the step.
template <int D>
Bounds<D> own_bounds(const Course<D>& course, const Skin& skin) {
    const Course<D> on_the_spot{course.shape, course.basis, {course.first.from, {}, {}, {}},
                                {},           course.turn,  course.turn_until};
    return on_the_spot.bounds_from(course.first.from).grown(skin.gap);
}

template <int D>
class Tracer {
public:
    Tracer(const WorldState<D>& world, Workspace<D>& space, const TraceStart<D>& start)
        : world_(world),
          space_(space),
          start_(start),
          skin_(world.skin_of(start.body)),
          course_{world.collider(start.body).shape,
                  world.collider(start.body).basis(),
                  start.leg,
                  {},
                  start.turn,
                  start.turn_until},
          holding_(start.holding) {
        crushers_[0] = start.crusher;
    }

    double run() {
        Leg<D>& leg = course_.first;
        if (!start_.limits.empty()) leg.shift = allowed(leg.shift, 1, true);
        space_.legs.push_back(leg);
        for (int spent = 0; spent < 2 * hit_budget;) {
            const Meeting<D> meeting = next_meeting();
            if (!meeting) return course_.turn_until;
            if (spent >= hit_budget && !out_of_hits_) hold(meeting);
            spent += respond(meeting);
            if (space_.legs.back().from == leg.from) space_.legs.pop_back();
            space_.legs.push_back(leg);
        }
        space_.legs.back().shift = {};
        return std::min(course_.turn_until, leg.from);
    }

private:
    // A surface that the body is pressed against.
    struct Wall {
        Limit<D> limit;  // on the shift; its source is the hit
        DVec<D> position, surface_shift;
        double time;
    };

    bool is_crushed_by(std::uint32_t other) const {
        return std::find(crushers_.begin(), crushers_.begin() + crusher_count_, other) !=
               crushers_.begin() + crusher_count_;
    }

    Meeting<D> next_meeting() const {
        Meeting<D> first;
        const Leg<D>& leg = course_.first;
        const Party<D> mover{start_.body, course_};
        const bool moves = length(leg.shift) > skin_.noise() || course_.sweeps_round(leg.from);
        if (!moves && world_.step.obstacles.size() == 0) return first;
        const Bounds<D> own = own_bounds(course_, skin_);
        if (moves) {
            meet_still_bodies(world_, space_, world_.trees.fixed, mover, own, first);
            if (world_.trees.idle.size() > world_.sleepers)
                meet_still_bodies(world_, space_, world_.trees.idle, mover, own, first);
        }
        const Bounds<D> reach = own.moved(leg.start).swept(leg.at(1) - leg.start);
        world_.step.obstacles.overlap(
            round_outward(reach), world_.layers_met_by(start_.body), [&](std::uint32_t other) {
                const bool skipped = start_.inert && world_.collider(other).motion == Motion::character;
                if (!skipped && world_.responds(start_.body, other) && !is_crushed_by(other))
                    find_meeting<D>(world_, space_, mover, {other, world_.course(other)}, leg.from, 0, first);
                return true;
            });
        return first;
    }

    // From the meeting on, the body moves with what it met.
    void hold(const Meeting<D>& meeting) {
        Leg<D>& leg = course_.first;
        const DVec<D> surface_shift = world_.course(meeting.b).shift_of_point(meeting.point, meeting.time);
        leg = {meeting.time, leg.at(meeting.time), surface_shift, leg.velocity};
        holding_ = out_of_hits_ = true;
    }

    // `scale` turns a shift into the unit of `wanted`.
    DVec<D> allowed(const DVec<D>& wanted, double scale, bool with_neighbours) {
        std::vector<Limit<D>>& limits = space_.limits;
        limits.clear();
        for (const Wall& wall : std::span(walls_.data(), wall_count_)) limits.push_back(wall.limit);
        if (with_neighbours) limits.insert(limits.end(), start_.limits.begin(), start_.limits.end());
        for (Limit<D>& limit : limits) limit.least *= scale;
        return closest_allowed<D>(wanted, limits);
    }

    // A wall is a whole plane, though the surface may end. Once the body has moved on it is forgotten, and if it is
    // still in the way it is hit again.
    void forget_distant_walls() {
        const Leg<D>& leg = course_.first;
        const auto end = std::remove_if(walls_.begin(), walls_.begin() + wall_count_, [&](const Wall& wall) {
            return length(leg.start - wall.position - wall.surface_shift * (leg.from - wall.time)) > 4 * skin_.end();
        });
        wall_count_ = static_cast<std::size_t>(end - walls_.begin());
        if (wall_count_ == walls_.size()) std::copy(walls_.begin() + 1, walls_.begin() + wall_count_--, walls_.begin());
    }

    // The body passes through whatever it could not keep clear of.
    void give_way_to_crushers() {
        for (const Limit<D>& limit : space_.limits) {
            if (!limit.dropped || limit.source == no_index || limit.rank == Rank::fixed) continue;
            if (limit.shortfall(course_.first.shift) <= skin_.noise()) continue;
            Hit<D>& hit = space_.hits[limit.source];
            hit.crushes = limit.rank == Rank::kinematic;
            if (crusher_count_ < crushers_.size()) crushers_[crusher_count_++] = hit.b;
            course_.first.velocity = course_.first.shift / world_.step.dt;
            const auto end = std::remove_if(walls_.begin(), walls_.begin() + wall_count_,
                                            [&](const Wall& wall) { return wall.limit.source == limit.source; });
            wall_count_ = static_cast<std::size_t>(end - walls_.begin());
        }
    }

    // A closing wedge adds speed with every hit, and without bound as it gets sharper. That is a crush too.
    void check_for_squirt(double bounce) {
        constexpr double most_speed_up = 16, elastic = 0.9;
        Leg<D>& leg = course_.first;
        const double before = length(start_.leg.velocity), speed = length(leg.velocity);
        if (driver_ == no_index || bounce >= elastic ||
            speed <= std::max(before + 2 * driver_speed_, most_speed_up * driver_speed_) + world_.unit)
            return;
        Hit<D>& hit = space_.hits[std::exchange(driver_, no_index)];
        hit.crushes = true;
        if (crusher_count_ < crushers_.size()) crushers_[crusher_count_++] = hit.b;
        leg.velocity = leg.velocity * (std::max(before, driver_speed_) / speed);
        leg.shift = leg.velocity * world_.step.dt;
        wall_count_ = 0;
    }

    // Returns the cost.
    int respond(const Meeting<D>& meeting) {
        const double dt = world_.step.dt, time = meeting.time;
        const DVec<D>& normal = meeting.normal;
        const Course<D> other = world_.course(meeting.b);
        const DVec<D> surface_shift = other.shift_of_point(meeting.point, time), surface_velocity = surface_shift / dt;
        Leg<D>& leg = course_.first;
        const DVec<D> spin = (course_.shift_of_point(meeting.point, time) - leg.shift) / dt;
        leg = {time, leg.at(time), leg.shift, leg.velocity};

        Hit<D> hit{start_.body, meeting.b, time, normal, narrow(meeting.point), meeting.piece_a, meeting.piece_b};
        hit.speed = std::max(0.0, dot(leg.velocity + spin - surface_velocity, normal));
        hit.b_shift = dot(surface_shift, normal);
        hit.rank = rank_of(world_, meeting.b);

        if (dot(leg.shift - surface_shift, normal) <= skin_.noise() && course_.sweeps_round(time))
            course_.turn_until = time;
        // A turning surface closes in again and again, a little each time.
        if (meeting.turning && skin_.least() > meeting.distance && meeting.distance > -skin_.end())
            leg.start = nudge(world_, space_, start_.body, leg.start, course_.basis_at(time),
                              normal * (meeting.distance - skin_.gap));

        Material<D> material = material_of(world_, start_.body, meeting.b);
        if (start_.inert) material = {};
        if (!out_of_hits_) leg.velocity += change_from_hit(leg.velocity - surface_velocity, normal, material, time);
        hit.parting_speed = std::max(0.0, dot(surface_velocity - leg.velocity, normal));
        const bool bounced = !holding_ && hit.parting_speed * dt > skin_.noise();
        if (!bounced) hit.parting_speed = 0;
        hit.held = out_of_hits_;

        if (bounced) {
            wall_count_ = 0;
        } else {
            forget_distant_walls();
            const Limit<D> limit{-normal, -hit.b_shift, hit.rank, static_cast<std::uint32_t>(space_.hits.size())};
            walls_[wall_count_++] = {limit, leg.start, surface_shift, time};
            if (!out_of_hits_) leg.velocity = allowed(leg.velocity, 1 / dt, false);
        }
        if (hit.rank == Rank::kinematic) {
            driver_ = static_cast<std::uint32_t>(space_.hits.size());
            driver_speed_ = std::max(driver_speed_, length(surface_velocity));
        }
        space_.hits.push_back(hit);
        leg.shift = allowed(holding_ ? leg.shift : leg.velocity * dt, 1, true);
        give_way_to_crushers();
        check_for_squirt(material.bounce);
        if (!meeting.turning) return bounced ? bounce_cost : slide_cost;
        const double turn = length(course_.turn) + length(other.turn);
        return meeting.touch_distance > skin_.end() || turn > blur_cost ? blur_cost
                                                                        : turning_cost + static_cast<int>(turn);
    }

    const WorldState<D>& world_;
    Workspace<D>& space_;
    const TraceStart<D>& start_;
    Skin skin_;
    Course<D> course_;  // its first leg is the present one
    bool holding_, out_of_hits_ = false;
    std::uint32_t driver_ = no_index;  // the last hit with a kinematic body
    double driver_speed_ = 0;
    std::array<Wall, 8> walls_;
    std::array<std::uint32_t, 8> crushers_;
    std::size_t wall_count_ = 0, crusher_count_ = 1;
};

}  // namespace

template <int D>
double trace(const WorldState<D>& world, Workspace<D>& space, const TraceStart<D>& start) {
    return Tracer<D>(world, space, start).run();
}

template <int D>
DVec<D> nudge(const WorldState<D>& world, Workspace<D>& space, std::uint32_t body, const DVec<D>& position,
              const Basis<D>& basis, DVec<D> offset) {
    std::array<Limit<D>, D + 1> walls;
    Course<D> course{world.collider(body).shape, basis, {0, position, offset, {}}, {}, {}, 0};
    const Bounds<D> own = own_bounds(course, world.skin_of(body));
    for (std::size_t count = 1; count <= walls.size(); ++count) {
        Meeting<D> first;
        meet_still_bodies<D>(world, space, world.trees.fixed, {body, course}, own, first);
        if (!first) return course.first.at(1);
        walls[count - 1] = {-first.normal, 0, Rank::fixed, no_index};
        offset = closest_allowed<D>(offset * (1 - first.time), {walls.data(), count});
        course.first = {0, course.first.at(first.time), offset, {}};
    }
    return course.first.start;
}

template <int D>
void adopt_route(Tracks<D>& tracks, Track<D>& track, std::span<const Leg<D>> legs, std::span<const Hit<D>> hits) {
    for (Hit<D>& hit : std::span(tracks.hits).subspan(track.first_hit, track.hit_count))
        hit.undone |= hit.time > legs[0].from;
    tracks.reroute(track, legs);
    track.first_hit = static_cast<std::uint32_t>(tracks.hits.size());
    track.hit_count = static_cast<std::uint32_t>(hits.size());
    make_room(tracks.hits, tracks.hits.size() + hits.size());
    tracks.hits.insert(tracks.hits.end(), hits.begin(), hits.end());
}

template <int D>
void gather_obstacles(WorldState<D>& world) {
    BoxTree<D>& obstacles = world.step.obstacles;
    obstacles.clear();
    if (world.movers.size() > world.step.end_dynamic - world.step.first_dynamic)
        for (const std::uint32_t body : world.movers)
            if (const Collider<D>& collider = world.collider(body);
                collider.motion != Motion::dynamic && !collider.trigger)
                obstacles.set(body, round_outward(world.course(body).bounds_from(0)), collider.layer);
    obstacles.commit();
}

template <int D>
void trace_dynamic_tracks(WorldState<D>& world) {
    StepScratch<D>& step = world.step;
    const auto work = [&](const Chunk& chunk, Workspace<D>& space) {
        for (std::size_t i = step.first_dynamic + chunk.begin; i < step.first_dynamic + chunk.end; ++i) {
            const Track<D>& track = step.tracks.all[i];
            const Collider<D>& collider = world.collider(track.body);
            if (collider.trigger) continue;
            TraceStart<D> start{track.body, track.first, track.turn, track.turn_until};
            const auto& [push, crusher] = step.solver.outcome(i - step.first_dynamic);
            start.crusher = crusher;
            if (!is_zero(push))
                start.leg.start = nudge(world, space, track.body, start.leg.start, collider.basis(), push);

            const std::size_t first_leg = space.legs.size(), first_hit = space.hits.size();
            const double turn_until = trace(world, space, start);
            if (space.hits.size() == first_hit && is_zero(push))
                space.legs.resize(first_leg);
            else
                space.routes.push_back({static_cast<std::uint32_t>(i),
                                        static_cast<std::uint32_t>(space.legs.size() - first_leg),
                                        static_cast<std::uint32_t>(space.hits.size() - first_hit), turn_until});
        }
    };
    const auto spaces = run_stage(world, step.end_dynamic - step.first_dynamic, 64, work);
    for_each_route(spaces, [&](const Route& route, std::span<const Leg<D>> legs, std::span<const Hit<D>> hits) {
        Track<D>& track = step.tracks.all[route.item];
        adopt_route(step.tracks, track, legs, hits);
        track.turn_until = route.turn_until;
    });
}

#define GRAZE_INSTANTIATE(D)                                                                                    \
    template double trace(const WorldState<D>&, Workspace<D>&, const TraceStart<D>&);                           \
    template DVec<D> nudge(const WorldState<D>&, Workspace<D>&, std::uint32_t, const DVec<D>&, const Basis<D>&, \
                           DVec<D>);                                                                            \
    template void adopt_route(Tracks<D>&, Track<D>&, std::span<const Leg<D>>, std::span<const Hit<D>>);         \
    template void gather_obstacles(WorldState<D>&);                                                             \
    template void trace_dynamic_tracks(WorldState<D>&);
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze::detail
