#include "world/motion/trace.hpp"

#include "base/buffer.hpp"

namespace graze::detail {

namespace {

// A body that has spent this much on hits is held for the rest of the step, and keeps its velocity.
constexpr int hit_budget = 1024;
constexpr int bounce_cost = 1, turning_cost = 4, slide_cost = 16;
constexpr int blur_cost = 512;  // of a cast that gave up short of a touch, or followed that many radians
// A held body still gives way to what comes at it: this many times in a step, and then this many in each later trace.
constexpr int most_held_hits = 64, last_held_hits = 4;

template <int D>
void meet_still_bodies(const StepView<D>& world, VetoAccess& access, const BoxTree<D>& tree,
                       const BodyOnCourse<D>& mover, const Bounds<D>& own, const Leeway& leeway,
                       TimeOfImpact<D>& first) {
    if (tree.size() == 0) return;
    const Leg<D>& leg = mover.course.first;
    const BoxCast<D> box{leg.start + own.center(), leg.shift, own.half(), min_of(first.touch_time, 1.0) - leg.from};
    tree.cast(box, world.layers_met_by(mover.body), [&](std::uint32_t other) {
        if (world.collider(other).motion != Motion::dynamic && world.responds(mover.body, other))
            find_time_of_impact<D>(world, access, mover, {other, world.course(other)}, leg.from, leeway, first);
        return min_of(first.touch_time, 1.0) - leg.from;
    });
}

// Around the point that the body turns about, for the rest of the step.
template <int D>
Bounds<D> own_bounds(const Course<D>& course, const Skin& skin) {
    Leg<D> on_the_spot = course.first;
    on_the_spot.start = on_the_spot.shift = {};
    return Course<D>{course.shape, course.basis, course.arm, on_the_spot, {}, {}}.bounds_from(0).grown(skin.gap);
}

template <int D>
class Tracer {
public:
    Tracer(const StepView<D>& world, const BoxTree<D>& obstacles, TraceSpace<D>& space, const TraceStart<D>& start)
        : world_(world),
          obstacles_(obstacles),
          space_(space),
          start_(start),
          body_(start.track.body),
          skin_(world.skin_of(body_)),
          leg_(start.leg),
          course_{world.collider(body_).shape, start.track.basis, start.track.arm, leg_, {}, {}},
          leeway_{0, min_of(skin_.end() / 2, inner_radius(course_.shape) / 4)},
          end_(start.track.traced),
          is_character_(world.collider(body_).motion == Motion::character),
          holding_(start.holding) {
        crushers_[0] = start.track.crusher;
    }

    TraceEnd run() {
        if (!start_.limits.empty()) leg_.shift = allowed_shift(leg_.shift);
        space_.legs.push_back(leg_);
        for (const int most = max_of(most_held_hits, end_.held_hits + last_held_hits); end_.held_hits < most;
             end_.held_hits += out_of_hits_) {
            const TimeOfImpact<D> impact = next_impact();
            if (!impact) return end_;
            advance(impact);
            end_.spent = min_of(end_.spent + respond(impact), hit_budget);
            if (space_.legs.back().from == leg_.from) space_.legs.pop_back();
            space_.legs.push_back(leg_);
        }
        space_.legs.back().shift = {};
        return end_;
    }

private:
    // A surface that the body is pressed against.
    struct Wall {
        DVec<D> normal;                               // towards it
        std::array<DTurn<D>, most_points<D>> levers;  // how far a turn of the body takes each point along the normal
        std::array<double, most_points<D>> retreats;  // how far the surface shifts along it there
        std::size_t count;
        Rank rank;
        std::uint32_t hit;
        DVec<D> position, surface_shift;
        double time;

        // On the shift, given the turn.
        Limit<D> limit(const DTurn<D>& turn) const {
            double least = -infinity;
            for (std::size_t i = 0; i < count; ++i) least = max_of(least, dot(levers[i], turn) - retreats[i]);
            return {-normal, least, rank, hit};
        }
    };

    std::span<const Wall> walls() const { return {walls_.data(), wall_count_}; }
    template <class Test>
    void forget_walls(Test is_gone) {
        wall_count_ = static_cast<std::size_t>(std::remove_if(walls_.data(), walls_.data() + wall_count_, is_gone) -
                                               walls_.data());
    }
    bool is_crushed_by(std::uint32_t other) const {
        return std::count(crushers_.data(), crushers_.data() + crusher_count_, other) != 0;
    }
    void let_through(Hit<D>& hit) {
        hit.crushes = hit.rank == Rank::kinematic;
        if (crusher_count_ < crushers_.size()) crushers_[crusher_count_++] = hit.b;
    }

    TimeOfImpact<D> next_impact() const {
        TimeOfImpact<D> first;
        const BodyOnCourse<D> mover{body_, course_};
        const bool moves = length(leg_.shift) > skin_.noise() || course_.sweeps_round(leg_);
        if (!moves && obstacles_.size() == 0) return first;
        const Bounds<D> own = own_bounds(course_, skin_);
        const BodyTrees<D>& trees = world_.bodies.trees();
        if (moves) meet_still_bodies(world_, space_, trees.fixed(), mover, own, leeway_, first);
        if (moves && trees.idle().size() > world_.bodies.sleepers())
            meet_still_bodies(world_, space_, trees.idle(), mover, own, leeway_, first);
        const Bounds<D> reach = own.moved(leg_.start).swept(leg_.at(1) - leg_.start);
        obstacles_.overlap(round_outward(reach), world_.layers_met_by(body_), [&](std::uint32_t other) {
            const bool skipped = is_character_ && world_.collider(other).motion == Motion::character;
            if (!skipped && world_.responds(body_, other) && !is_crushed_by(other))
                find_time_of_impact<D>(world_, space_, mover, {other, world_.course(other)}, leg_.from, leeway_, first);
            return true;
        });
        return first;
    }

    void advance(const TimeOfImpact<D>& impact) {
        leg_ = leg_.rest_from(impact.time);
        // A surface that turns, or is turned on, closes in again and again, a little each time.
        // An overlap that the turns cannot have caused is the solver's to undo.
        if (impact.turning && skin_.least() > impact.distance && impact.distance > -2 * skin_.end()) {
            const Course<D> other = world_.course(impact.b);
            const Leg<D>& other_leg = other.leg_at(impact.time);
            const double swing = length(leg_.turn) * course_.radius() +
                                 length(other_leg.turn) * length(impact.point - other.pivot_at(other_leg, impact.time));
            const double lack = skin_.gap + min_of(-impact.distance, swing);
            leg_.start += nudge(world_, space_, body_, course_.frame_at(leg_, leg_.from),
                                impact.normal * -max_of(skin_.margin(), lack));
        }
        if (end_.spent < hit_budget || out_of_hits_) return;
        // From now on it moves with what it met.
        leg_.shift = world_.course(impact.b).shift_of_point(impact.point, impact.time);
        leg_.turn = {};
        holding_ = out_of_hits_ = true;
    }

    DVec<D> allowed_shift(const DVec<D>& wanted) {
        std::vector<Limit<D>>& limits = space_.limits;
        limits.clear();
        for (const Wall& wall : walls()) limits.push_back(wall.limit(leg_.turn));
        limits.insert(limits.end(), start_.limits.begin(), start_.limits.end());
        return closest_allowed<D>(wanted, limits);
    }

    // The body's spin may let it close in, but never drives it off, as that would add energy.
    DVec<D> allowed_velocity() {
        std::vector<Limit<D>>& limits = space_.limits;
        limits.clear();
        for (const Wall& wall : walls()) {
            Limit<D>& limit = limits.emplace_back(wall.limit({}));
            limit.least = min_of(limit.least, wall.limit(leg_.spin * world_.dt).least) / world_.dt;
            if (wall.rank == Rank::character) limit.least = min_of(limit.least, 0.0);
        }
        return closest_allowed<D>(leg_.velocity, limits);
    }

    // A wall is a whole plane, though the surface may end. Once the body has moved on it is forgotten, and if it is
    // still in the way it is hit again.
    void add_wall(const Hit<D>& hit, std::span<const DVec<D>> points, const Course<D>& other) {
        forget_walls([&](const Wall& wall) {
            return length(leg_.start - wall.position - wall.surface_shift * (leg_.from - wall.time)) > 4 * skin_.end();
        });
        if (wall_count_ == walls_.size()) std::copy(walls_.begin() + 1, walls_.begin() + wall_count_--, walls_.begin());
        Wall& wall = walls_[wall_count_++];
        wall = {hit.normal, {},
                {},         points.size(),
                hit.rank,   static_cast<std::uint32_t>(space_.hits.size()),
                leg_.start, other.shift_of_point(points[0], hit.time),
                hit.time};
        for (std::size_t i = 0; i < points.size(); ++i) {
            wall.levers[i] = cross(points[i] - leg_.start, hit.normal);
            wall.retreats[i] = dot(other.shift_of_point(points[i], hit.time), hit.normal);
        }
    }

    bool is_blocked(const Limit<D>& limit) const {
        return limit.dropped && limit.source != no_index && limit.shortfall(leg_.shift) > skin_.noise();
    }

    // Where it cannot keep clear of every wall it stops turning. Whatever still leaves it no room passes through it.
    void keep_to_walls() {
        const DVec<D> wanted = leg_.shift;
        leg_.shift = allowed_shift(wanted);
        const auto blocked = [&](const Limit<D>& limit) { return is_blocked(limit); };
        if (!is_zero(leg_.turn) && std::any_of(space_.limits.begin(), space_.limits.end(), blocked)) {
            leg_.turn = {};
            leg_.shift = allowed_shift(wanted);
        }
        for (const Limit<D>& limit : space_.limits) {
            if (!is_blocked(limit) || limit.rank == Rank::fixed) continue;
            let_through(space_.hits[limit.source]);
            leg_.velocity = leg_.shift / world_.dt;
            leg_.spin = {};
            forget_walls([&](const Wall& wall) { return wall.hit == limit.source; });
        }
    }

    void check_for_squirt() {
        const double before = length(start_.leg.velocity) + length(start_.leg.spin) * course_.radius();
        const double speed = length(leg_.velocity);
        if (driving_hit_ == no_index || speed <= fastest_squirt(before, driver_speed_, world_.settings.unit)) return;
        const auto weakest =
            std::min_element(walls().begin(), walls().end(), [](auto& p, auto& q) { return p.rank < q.rank; });
        const bool blames_character = weakest != walls().end() && weakest->rank == Rank::character;
        let_through(space_.hits[blames_character ? weakest->hit : std::exchange(driving_hit_, no_index)]);
        leg_.velocity = leg_.velocity * (max_of(length(start_.leg.velocity), driver_speed_) / speed);
        leg_.shift = leg_.velocity * world_.dt;
        leg_.turn = leg_.spin = {};
        wall_count_ = 0;
    }

    // Whether the body was just sliding on another facet of the same curve.
    bool continues_a_curve(const Hit<D>& hit) const {
        const auto bends = [&](const DVec<D>& earlier) {
            const double alike = dot(earlier, hit.normal);
            return alike > cosines::same_hit && alike < cosines::same_normal;
        };
        if (last_hit_ == hit.b) return bends(space_.hits.back().normal);
        const Pair* pair = start_.contacts ? start_.contacts->find(hit.key()) : nullptr;
        return pair && pair->contact_count != 0 &&
               bends(widen(start_.contacts->contacts_of(*pair)[0].normal) * (hit.a < hit.b ? 1 : -1));
    }

    // What rattles between a driver and something else would gain speed with every hit. It gains only from the first,
    // and once it has next to no room it is pressed, and does not bounce.
    double bounce_of(const Hit<D>& hit, double bounce, double closing_speed, bool is_overlapped) {
        constexpr double least_room = 10;  // skins, there and back
        if (hit.rank != Rank::kinematic || !(closing_speed > 0)) return bounce;
        const bool rattles = std::exchange(end_.driver, hit.b) == hit.b && last_hit_ != hit.b;
        const double room = closing_speed * world_.dt * (hit.time - std::exchange(end_.driven_at, hit.time));
        const double advance = max_of(0.0, -hit.b_shift / world_.dt);
        if (advance > 0 && (is_overlapped || (rattles && room < least_room * skin_.end()))) return 0;
        return rattles ? min_of(bounce, max_of(0.0, 1 - 2 * advance / closing_speed)) : bounce;
    }

    // Changes the velocities, and fills in the speeds of the hit.
    void take_hit(Hit<D>& hit, std::span<const DVec<D>> points, const Course<D>& other, bool is_overlapped) {
        const double dt = world_.dt;
        Rigid<D> own{leg_.start, leg_.velocity, {}, 1};
        if (!is_character_) own = rigid_of(world_, start_.track, leg_);
        Rigid<D> surface{points[0], other.shift_of_point(points[0], hit.time) / dt, other.leg_at(hit.time).turn / dt};
        // A character pushes only with its strength, so to a hit it does not advance.
        if (hit.rank == Rank::character) {
            const double retreat = dot(surface.velocity, hit.normal),
                         own_advance = dot(own.velocity_at(points[0]), hit.normal);
            surface.velocity += hit.normal * (max_of(retreat, min_of(own_advance, 0.0)) - retreat);
        }
        hit.speed = max_of(0.0, dot(own.velocity_at(points[0]) - surface.velocity, hit.normal));
        if (out_of_hits_) return;

        Strike<D> strike{hit.normal, points, {}, least_bouncing_speed(world_, body_, hit.b, hit.normal)};
        if (!is_character_) {
            strike.surfaces = surfaces_of(world_, body_, hit.piece_a, hit.b, hit.piece_b);
            strike.surfaces.bounce = bounce_of(hit, strike.surfaces.bounce, hit.speed, is_overlapped);
            strike.belt = belt_velocity(world_, body_, hit.b, hit.normal);
        }
        const Rigid<D> before = own;
        const Rebound rebound = exchange_impulse(own, surface, strike);
        if (rebound.impulse == 0) return;
        if (!is_character_ && hit.rank == Rank::fixed && continues_a_curve(hit)) {
            const double closing = dot(before.velocity, hit.normal), left = dot(own.velocity, hit.normal);
            if (left < closing / 64)
                own.velocity += rounding_a_curve(flatten(own.velocity, hit.normal),
                                                 std::sqrt(max_of(0.0, closing * closing - left * left)));
        }
        hit.speed = rebound.closing_speed;
        hit.parting_speed = rebound.parting_speed;
        hit.impulse = is_character_ ? 0 : rebound.impulse;
        leg_.velocity += own.velocity - before.velocity;
        add_spin(leg_, own.spin - before.spin, course_.radius() * dt, skin_);
        if (holding_) return;
        leg_.shift = (leg_.velocity - start_.track.fall * ((1 - hit.time) / 2)) * dt;
        leg_.turn = leg_.spin * dt;
    }

    // A turn that the game gave about a locked axis ends where it is blocked.
    void stop_locked_turn(const Hit<D>& hit, const DVec<D>& surface_shift) {
        const Dynamics<D>& dynamics = world_.dynamics(body_);
        const DTurn<D> free = free_part(dynamics, leg_.spin);
        if (free == leg_.spin || !course_.sweeps_round(leg_) ||
            dot(leg_.shift - surface_shift, hit.normal) > skin_.noise())
            return;
        leg_.spin = free;
        leg_.turn = free_part(dynamics, leg_.turn);
    }

    // Returns the cost.
    int respond(const TimeOfImpact<D>& impact) {
        const Course<D> other = world_.course(impact.b);
        const DVec<D> surface_shift = other.shift_of_point(impact.point, impact.time);
        Hit<D> hit{body_, impact.b, impact.time, impact.normal, narrow(impact.point), impact.piece_a, impact.piece_b};
        hit.b_shift = dot(surface_shift, hit.normal);
        hit.rank = rank_of(world_, hit.b);
        hit.held = out_of_hits_;

        StruckPoints<D> struck(impact.point);
        if (!is_character_ && world_.dynamics(body_).can_turn())
            struck = {{course_.shape, course_.frame_at(leg_, hit.time)},
                      {other.shape, other.frame_at(hit.time)},
                      hit.normal,
                      impact.point,
                      impact.distance,
                      skin_};
        const bool own_turn = course_.sweeps_round(leg_);
        stop_locked_turn(hit, surface_shift);
        take_hit(hit, struck.all(), other, impact.distance < -skin_.end());

        const bool bounced = !holding_ && hit.parting_speed * world_.dt > skin_.noise();
        if (bounced) {
            wall_count_ = 0;
        } else {
            hit.parting_speed = 0;
            add_wall(hit, struck.all(), other);
            if (!out_of_hits_) leg_.velocity = allowed_velocity();
        }
        if (hit.rank == Rank::kinematic && !bounced) {
            driving_hit_ = static_cast<std::uint32_t>(space_.hits.size());
            driver_speed_ = max_of(driver_speed_, length(surface_shift) / world_.dt);
        }
        space_.hits.push_back(hit);
        last_hit_ = hit.b;
        keep_to_walls();
        check_for_squirt();

        const int cost = bounced ? bounce_cost : slide_cost;
        if (!impact.turning) return cost;
        const double turn = length(leg_.turn) + length(other.leg_at(hit.time).turn);
        if (impact.touch_distance > skin_.end() || !(turn < blur_cost)) return blur_cost;
        return (own_turn && hit.rank == Rank::fixed ? cost : 0) + turning_cost + static_cast<int>(turn);
    }

    const StepView<D>& world_;
    const BoxTree<D>& obstacles_;
    TraceSpace<D>& space_;
    const TraceStart<D>& start_;
    std::uint32_t body_;
    Skin skin_;
    Leg<D> leg_;  // the present one
    Course<D> course_;
    Leeway leeway_;
    TraceEnd end_;
    bool is_character_, holding_, out_of_hits_ = false;
    std::uint32_t last_hit_ = no_index;     // the body
    std::uint32_t driving_hit_ = no_index;  // the last in which a kinematic body pushed it along
    double driver_speed_ = 0;
    std::array<Wall, 8> walls_;
    std::array<std::uint32_t, 8> crushers_;
    std::size_t wall_count_ = 0, crusher_count_ = 1;
};

}  // namespace

template <int D>
TraceEnd trace(const StepView<D>& world, const BoxTree<D>& obstacles, TraceSpace<D>& space,
               const TraceStart<D>& start) {
    return Tracer<D>(world, obstacles, space, start).run();
}

template <int D>
DVec<D> nudge(const StepView<D>& world, VetoAccess& access, std::uint32_t body, const Frame<D>& frame, DVec<D> offset) {
    std::array<Limit<D>, D + 1> walls;
    Leg<D> leg{0, frame.origin, offset, {}};
    const Course<D> course{world.collider(body).shape, frame.basis, {}, leg, {}, {}};
    const Bounds<D> own = own_bounds(course, world.skin_of(body));
    for (std::size_t count = 1; count <= walls.size(); ++count) {
        TimeOfImpact<D> first;
        meet_still_bodies<D>(world, access, world.bodies.trees().fixed(), {body, course}, own, {}, first);
        if (!first) return leg.at(1) - frame.origin;
        walls[count - 1] = {-first.normal, 0, Rank::fixed, no_index};
        offset = closest_allowed<D>(offset * (1 - first.time), {walls.data(), count});
        leg = {0, leg.at(first.time), offset, {}};
    }
    return leg.start - frame.origin;
}

template <int D>
void adopt_route(Tracks<D>& tracks, Track<D>& track, std::span<const Leg<D>> legs, std::span<const Hit<D>> hits,
                 const TraceEnd& end) {
    tracks.undo_hits(track.first_hit, track.hit_count, legs[0].from);
    tracks.reroute(track, legs);
    track.first_hit = tracks.add_hits(hits);
    track.hit_count = static_cast<std::uint32_t>(hits.size());
    track.traced = end;
}

#define GRAZE_INSTANTIATE(D)                                                                              \
    template TraceEnd trace(const StepView<D>&, const BoxTree<D>&, TraceSpace<D>&, const TraceStart<D>&); \
    template DVec<D> nudge(const StepView<D>&, VetoAccess&, std::uint32_t, const Frame<D>&, DVec<D>);     \
    template void adopt_route(Tracks<D>&, Track<D>&, std::span<const Leg<D>>, std::span<const Hit<D>>, const TraceEnd&);
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze::detail
