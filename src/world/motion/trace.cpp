#include "world/motion/trace.hpp"

#include "base/buffer.hpp"
#include "base/min_max.hpp"

namespace graze::detail {

namespace {

// A body that has spent this much on hits is held still for the rest of the step, and keeps its velocity.
constexpr int hit_budget = 1024;
constexpr int bounce_cost = 1, turning_cost = 4, slide_cost = 32;
constexpr int blur_cost = 512;  // of a cast that gave up short of a touch, or followed that many radians

template <int D>
void meet_still_bodies(const StepView<D>& world, VetoAccess& space, const BoxTree<D>& tree,
                       const BodyOnCourse<D>& mover, const Bounds<D>& own, TimeOfImpact<D>& first) {
    if (tree.size() == 0) return;
    const Leg<D>& leg = mover.course.first;
    const BoxCast<D> box{leg.start + own.center(), leg.shift, own.half(), min_of(first.touch_time, 1.0) - leg.from};
    tree.cast(box, world.layers_met_by(mover.body), [&](std::uint32_t other) {
        if (world.collider(other).motion != Motion::dynamic && world.responds(mover.body, other))
            find_time_of_impact<D>(world, space, mover, {other, world.course(other)}, leg.from, 0, first);
        return min_of(first.touch_time, 1.0) - leg.from;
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
    Tracer(const StepView<D>& world, const BoxTree<D>& obstacles, TraceSpace<D>& space, const TraceStart<D>& start)
        : world_(world),
          obstacles_(obstacles),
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
            const TimeOfImpact<D> impact = next_impact();
            if (!impact) return course_.turn_until;
            if (spent >= hit_budget && !out_of_hits_) hold(impact);
            spent += respond(impact);
            if (space_.legs.back().from == leg.from) space_.legs.pop_back();
            space_.legs.push_back(leg);
        }
        space_.legs.back().shift = {};
        return min_of(course_.turn_until, leg.from);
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

    TimeOfImpact<D> next_impact() const {
        TimeOfImpact<D> first;
        const Leg<D>& leg = course_.first;
        const BodyOnCourse<D> mover{start_.body, course_};
        const bool moves = length(leg.shift) > skin_.noise() || course_.sweeps_round(leg.from);
        if (!moves && obstacles_.size() == 0) return first;
        const Bounds<D> own = own_bounds(course_, skin_);
        if (moves) {
            meet_still_bodies(world_, space_, world_.bodies.trees().fixed(), mover, own, first);
            if (world_.bodies.trees().idle().size() > world_.bodies.sleepers())
                meet_still_bodies(world_, space_, world_.bodies.trees().idle(), mover, own, first);
        }
        const Bounds<D> reach = own.moved(leg.start).swept(leg.at(1) - leg.start);
        obstacles_.overlap(round_outward(reach), world_.layers_met_by(start_.body), [&](std::uint32_t other) {
            const bool skipped = start_.inert && world_.collider(other).motion == Motion::character;
            if (!skipped && world_.responds(start_.body, other) && !is_crushed_by(other))
                find_time_of_impact<D>(world_, space_, mover, {other, world_.course(other)}, leg.from, 0, first);
            return true;
        });
        return first;
    }

    // From the impact on, the body moves with what it met.
    void hold(const TimeOfImpact<D>& impact) {
        Leg<D>& leg = course_.first;
        const DVec<D> surface_shift = world_.course(impact.b).shift_of_point(impact.point, impact.time);
        leg = {impact.time, leg.at(impact.time), surface_shift, leg.velocity};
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
            course_.first.velocity = course_.first.shift / world_.dt;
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
            speed <= max_of(before + 2 * driver_speed_, most_speed_up * driver_speed_) + world_.settings.unit)
            return;
        Hit<D>& hit = space_.hits[std::exchange(driver_, no_index)];
        hit.crushes = true;
        if (crusher_count_ < crushers_.size()) crushers_[crusher_count_++] = hit.b;
        leg.velocity = leg.velocity * (max_of(before, driver_speed_) / speed);
        leg.shift = leg.velocity * world_.dt;
        wall_count_ = 0;
    }

    // Returns the cost.
    int respond(const TimeOfImpact<D>& impact) {
        const double dt = world_.dt, time = impact.time;
        const DVec<D>& normal = impact.normal;
        const Course<D> other = world_.course(impact.b);
        const DVec<D> surface_shift = other.shift_of_point(impact.point, time), surface_velocity = surface_shift / dt;
        Leg<D>& leg = course_.first;
        const DVec<D> spin = (course_.shift_of_point(impact.point, time) - leg.shift) / dt;
        leg = {time, leg.at(time), leg.shift, leg.velocity};

        Hit<D> hit{start_.body, impact.b, time, normal, narrow(impact.point), impact.piece_a, impact.piece_b};
        hit.speed = max_of(0.0, dot(leg.velocity + spin - surface_velocity, normal));
        hit.b_shift = dot(surface_shift, normal);
        hit.rank = rank_of(world_, impact.b);

        if (dot(leg.shift - surface_shift, normal) <= skin_.noise() && course_.sweeps_round(time))
            course_.turn_until = time;
        // A turning surface closes in again and again, a little each time.
        if (impact.turning && skin_.least() > impact.distance && impact.distance > -skin_.end())
            leg.start = nudge(world_, space_, start_.body, leg.start, course_.basis_at(time),
                              normal * (impact.distance - skin_.gap));

        Material<D> material = material_of(world_, start_.body, impact.b);
        if (start_.inert) material = {};
        if (!out_of_hits_) leg.velocity += change_from_hit(leg.velocity - surface_velocity, normal, material, time);
        hit.parting_speed = max_of(0.0, dot(surface_velocity - leg.velocity, normal));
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
            driver_speed_ = max_of(driver_speed_, length(surface_velocity));
        }
        space_.hits.push_back(hit);
        leg.shift = allowed(holding_ ? leg.shift : leg.velocity * dt, 1, true);
        give_way_to_crushers();
        check_for_squirt(material.bounce);
        if (!impact.turning) return bounced ? bounce_cost : slide_cost;
        const double turn = length(course_.turn) + length(other.turn);
        return impact.touch_distance > skin_.end() || turn > blur_cost ? blur_cost
                                                                       : turning_cost + static_cast<int>(turn);
    }

    const StepView<D>& world_;
    const BoxTree<D>& obstacles_;
    TraceSpace<D>& space_;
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
double trace(const StepView<D>& world, const BoxTree<D>& obstacles, TraceSpace<D>& space, const TraceStart<D>& start) {
    return Tracer<D>(world, obstacles, space, start).run();
}

template <int D>
DVec<D> nudge(const StepView<D>& world, VetoAccess& space, std::uint32_t body, const DVec<D>& position,
              const Basis<D>& basis, DVec<D> offset) {
    std::array<Limit<D>, D + 1> walls;
    Course<D> course{world.collider(body).shape, basis, {0, position, offset, {}}, {}, {}, 0};
    const Bounds<D> own = own_bounds(course, world.skin_of(body));
    for (std::size_t count = 1; count <= walls.size(); ++count) {
        TimeOfImpact<D> first;
        meet_still_bodies<D>(world, space, world.bodies.trees().fixed(), {body, course}, own, first);
        if (!first) return course.first.at(1);
        walls[count - 1] = {-first.normal, 0, Rank::fixed, no_index};
        offset = closest_allowed<D>(offset * (1 - first.time), {walls.data(), count});
        course.first = {0, course.first.at(first.time), offset, {}};
    }
    return course.first.start;
}

template <int D>
void adopt_route(Tracks<D>& tracks, Track<D>& track, std::span<const Leg<D>> legs, std::span<const Hit<D>> hits) {
    tracks.undo_hits(track.first_hit, track.hit_count, legs[0].from);
    tracks.reroute(track, legs);
    track.first_hit = tracks.add_hits(hits);
    track.hit_count = static_cast<std::uint32_t>(hits.size());
}

#define GRAZE_INSTANTIATE(D)                                                                                          \
    template double trace(const StepView<D>&, const BoxTree<D>&, TraceSpace<D>&, const TraceStart<D>&);               \
    template DVec<D> nudge(const StepView<D>&, VetoAccess&, std::uint32_t, const DVec<D>&, const Basis<D>&, DVec<D>); \
    template void adopt_route(Tracks<D>&, Track<D>&, std::span<const Leg<D>>, std::span<const Hit<D>>);
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze::detail
