#include "world/motion/trace.hpp"

#include "base/buffer.hpp"
#include "world/motion/walls.hpp"

namespace graze::detail {

namespace {

// A body that has spent this much on hits is held for the rest of the step, and keeps its velocity.
constexpr int hit_budget = 1024;
constexpr int bounce_cost = 1, turning_cost = 4, slide_cost = 16;
constexpr int blur_cost = 512;      // of a cast that gave up short of a touch, or followed that many radians
constexpr int most_held_hits = 16;  // times in a step that a held body still gives way to what comes at it
constexpr int most_carriers = 4, most_dips = 4;
constexpr double ridden_turn = 0.04;  // radians: the longest chord of a ride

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
          shape_(world.inset_shape(body_)),
          course_{shape_, start.track.basis, start.track.arm, leg_, {}, {}},
          leeway_{0, min_of(skin_.end() / 2, inner_radius(course_.shape) / 4)},
          end_(start.track.traced),
          is_character_(world.collider(body_).motion == Motion::character),
          holding_(start.holding),
          first_leg_(space.legs.size()) {
        crushers_[0] = start.track.crusher, crushers_[1] = start.track.other_crusher;
    }

    TraceEnd run() {
        if (!start_.limits.empty()) leg_.shift = allowed_shift(leg_.shift);
        add_leg();
        must_ride_ = start_.is_spent && end_.carrier != no_index;
        for (int hits = 0; !must_ride_ && end_.held_hits < most_held_hits; end_.held_hits += out_of_hits_) {
            // Each hit would otherwise let it dip a little deeper.
            if (++hits > most_dips) leeway_.sinking = 0;
            TimeOfImpact<D> impact = next_impact([](std::uint32_t) { return false; });
            if (!impact) return end_;
            if (start_.track.has_contacts && course_.sweeps_round(leg_)) turn_to_surface(impact);
            advance(impact);
            end_.spent = min_of(end_.spent + respond(impact), hit_budget);
            add_leg();
        }
        ride_out();
        return end_;
    }

private:
    using Wall = typename MetWalls<D>::Wall;

    bool is_crushed_by(std::uint32_t other) const {
        return std::count(crushers_.data(), crushers_.data() + crusher_count_, other) != 0;
    }
    // It takes two to crush. Walls that move as one, like those of a drum, never leave less room.
    bool is_opposed(const Hit<D>& hit) const {
        const auto is_firm = [](const Limit<D>& limit) { return limit.rank >= Rank::propped; };
        const auto is_other = [&](const Wall& wall) {
            return !move_as_one(world_, space_.hits[wall.hit].b, hit.b, leg_.start);
        };
        return hit.rank != Rank::kinematic || std::any_of(start_.limits.begin(), start_.limits.end(), is_firm) ||
               std::any_of(walls_.all().begin(), walls_.all().end(), is_other);
    }
    void let_through(Hit<D>& hit) {
        if (!is_opposed(hit)) {
            must_ride_ = true;
            return;
        }
        hit.crushes = hit.rank == Rank::kinematic;
        if (crusher_count_ < crushers_.size()) crushers_[crusher_count_++] = hit.b;
    }

    // `is_skipped` is asked about movers.
    TimeOfImpact<D> next_impact(FunctionRef<bool(std::uint32_t)> is_skipped) const {
        return first_obstacle<D>(world_, space_, obstacles_, {body_, course_}, leeway_, [&](std::uint32_t other) {
            return (is_character_ && world_.collider(other).motion == Motion::character) || is_crushed_by(other) ||
                   is_skipped(other);
        });
    }

    void add_leg() {
        if (space_.legs.size() > first_leg_ && space_.legs.back().from == leg_.from) space_.legs.pop_back();
        space_.legs.push_back(leg_);
    }

    // The last resort: the body moves as one with the last mover that it met, or else stands still. Nothing that moves
    // as one with that mover can then reach it, so it stays in a container however that moves.
    void ride_out() {
        end_.is_final = true;
        for (int changes = 0; end_.carrier != no_index && changes < most_carriers;) {
            const Leg<D>& move = world_.tracks.find(end_.carrier)->first;
            const double left = 1 - leg_.from,
                         span = max_of(ridden_turn / max_of(length(move.turn), ridden_turn), 1.0 / 32);
            const double duration = span < left * 0.99 ? span : left;
            leg_.shift =
                ride_along(move.shift * duration, move.turn * duration, leg_.start - move.at(leg_.from)) / duration;
            leg_.turn = is_character_ ? DTurn<D>{} : free_part(world_.dynamics(body_), move.turn);
            if (!(left > 0 && is_finite(leg_.shift))) break;
            add_leg();
            const TimeOfImpact<D> impact =
                next_impact([&](std::uint32_t other) { return move_as_one(world_, other, end_.carrier, leg_.start); });
            if (impact.time < leg_.from + duration) {
                leg_ = leg_.rest_from(impact.time);
                end_.carrier = rank_of(world_, impact.b) == Rank::kinematic ? impact.b : no_index;
                ++changes;
            } else if (duration == left) {
                return;
            } else {
                leg_ = leg_.rest_from(leg_.from + duration);
            }
        }
        leg_.shift = {};
        leg_.turn = {};
        add_leg();
    }

    void turn_to_surface(TimeOfImpact<D>& impact) const {
        const auto for_bodies_near = [&](const Aabb<D>& box, FunctionRef<bool(std::uint32_t)> visit) {
            for (const BoxTree<D>* tree : {&world_.bodies.trees().fixed(), &world_.bodies.trees().idle(), &obstacles_})
                tree->overlap(box, world_.layers_met_by(body_), visit);
        };
        impact.normal = surface_normal<D>(world_, {body_, course_}, impact, for_bodies_near, space_.seams);
    }

    void advance(const TimeOfImpact<D>& impact) {
        leg_ = leg_.rest_from(impact.time);
        // A surface that turns, or is turned on, closes in again and again, a little each time.
        // An overlap that the turns cannot have caused is the solver's to undo.
        if (impact.turning && skin_.least() > impact.distance && impact.distance > -2 * skin_.end()) {
            const Course<D> other = world_.course(impact.b).of_part(impact.piece_b.part);
            const Leg<D>& other_leg = other.leg_at(impact.time);
            const double swing = length(leg_.turn) * course_.radius() +
                                 length(other_leg.turn) * length(impact.point - other.pivot_at(other_leg, impact.time));
            const double lack = skin_.gap + min_of(-impact.distance, swing);
            leg_.start += nudge(world_, space_, body_, course_.frame_at(leg_, leg_.from),
                                impact.normal * -max_of(skin_.margin(), lack));
        }
        if (end_.spent < hit_budget || out_of_hits_) return;
        // From now on it moves with what it met.
        leg_.shift = world_.course(impact.b).of_part(impact.piece_b.part).shift_of_point(impact.point, impact.time);
        leg_.turn = {};
        holding_ = out_of_hits_ = true;
    }

    DVec<D> allowed_shift(const DVec<D>& wanted) {
        Array<Limit<D>>& limits = space_.limits;
        limits.clear();
        for (const Wall& wall : walls_.all()) {
            limits.push_back(wall.limit(leg_.turn));
            // A character stops at the body, rather than shoot it out of a wedge.
            if (wall.rank == Rank::character) limits.back().rank = Rank::dynamic;
        }
        limits.insert(limits.end(), start_.limits.begin(), start_.limits.end());
        return closest_allowed<D>(wanted, limits);
    }

    // The body's spin may let it close in, but never drives it off, as that would add energy.
    DVec<D> allowed_velocity() {
        Array<Limit<D>>& limits = space_.limits;
        limits.clear();
        for (const Wall& wall : walls_.all()) {
            if (give_of_character(world_, space_.hits[wall.hit].b, wall.normal) != 0) continue;
            Limit<D>& limit = limits.emplace_back(wall.limit({}));
            limit.least = min_of(limit.least, wall.limit(leg_.spin * world_.dt).least) / world_.dt;
            if (wall.rank == Rank::character) limit.least = min_of(limit.least, 0.0);
        }
        return closest_allowed<D>(leg_.velocity, limits);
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
            if (limit.rank != Rank::dynamic) leg_.velocity = leg_.shift / world_.dt;
            leg_.spin = {};
            walls_.forget(limit.source);
        }
    }

    void check_for_squirt() {
        const double before = length(start_.leg.velocity) + length(start_.leg.spin) * course_.radius();
        const double speed = length(leg_.velocity);
        if (driving_hit_ == no_index || speed <= fastest_squirt(before, driver_speed_, world_.settings.unit)) return;
        const auto weakest = std::min_element(walls_.all().begin(), walls_.all().end(),
                                              [](auto& p, auto& q) { return p.rank < q.rank; });
        const bool blames_character = weakest != walls_.all().end() && weakest->rank == Rank::character;
        let_through(space_.hits[blames_character ? weakest->hit : std::exchange(driving_hit_, no_index)]);
        leg_.velocity = leg_.velocity * (max_of(length(start_.leg.velocity), driver_speed_) / speed);
        leg_.shift = leg_.velocity * world_.dt;
        leg_.turn = leg_.spin = {};
        walls_.clear();
    }

    // Of the facet of the same curve that the body was just sliding on, if there is one.
    std::optional<DVec<D>> normal_before(const Hit<D>& hit) const {
        DVec<D> earlier{};
        if (last_hit_ == hit.b) {
            earlier = space_.hits.back().normal;
        } else if (const Pair* pair = start_.contacts ? start_.contacts->find(hit.key()) : nullptr) {
            const std::span<const PairContact<D>> contacts = start_.contacts->contacts_of(*pair);
            if (!contacts.empty() && widen(contacts[0].distance) <= skin_.most())
                earlier = widen(contacts[0].normal) * (hit.a < hit.b ? 1 : -1);
        }
        const double alike = dot(earlier, hit.normal);
        return alike > cosines::same_hit && alike < cosines::same_normal ? std::optional(earlier) : std::nullopt;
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
            surface.inverse_mass = give_of_character(world_, hit.b, hit.normal);
        }
        hit.speed = max_of(0.0, dot(own.velocity_at(points[0]) - surface.velocity, hit.normal));
        // The next solver knows what else holds the two.
        if (out_of_hits_ || (surface.inverse_mass != 0 && start_.track.has_contacts)) return;

        Strike<D> strike{hit.normal, points, {}, least_bouncing_speed(world_, body_, hit.b, hit.normal)};
        if (!is_character_) {
            strike.surfaces = surfaces_of(world_, body_, hit.piece_a, hit.b, hit.piece_b);
            strike.surfaces.bounce = bounce_of(hit, strike.surfaces.bounce, hit.speed, is_overlapped);
            strike.belt = belt_velocity(world_, body_, hit.b, hit.normal);
        }
        const Rigid<D> before = own;
        const Rebound rebound = exchange_impulse(own, surface, strike);
        if (rebound.impulse == 0) return;
        if (const auto earlier = !is_character_ && hit.rank == Rank::fixed ? normal_before(hit) : std::nullopt) {
            // Only what the bend takes is given back, and not the fall of a body that topples.
            const double closing = dot(before.velocity, hit.normal) - max_of(dot(before.velocity, *earlier), 0.0);
            if (const double left = dot(own.velocity, hit.normal); closing > 0 && left < closing / 64)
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
        const Course<D> other = world_.course(impact.b).of_part(impact.piece_b.part);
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

        // A character that has not given way by now has no room to, and it is the body that a mover crushes.
        if (hit.rank == Rank::character && impact.distance < -4 * skin_.end()) hit.rank = Rank::propped;
        const bool bounced = !holding_ && hit.parting_speed * world_.dt > skin_.noise();
        if (bounced) {
            walls_.clear();
        } else {
            hit.parting_speed = 0;
            walls_.add(hit, static_cast<std::uint32_t>(space_.hits.size()), struck.all(), leg_, other, skin_);
        }
        if (hit.rank == Rank::kinematic && !bounced) {
            driving_hit_ = static_cast<std::uint32_t>(space_.hits.size());
            driver_speed_ = max_of(driver_speed_, length(surface_shift) / world_.dt);
        }
        if (hit.rank == Rank::kinematic) end_.carrier = hit.b;
        space_.hits.push_back(hit);
        if (!bounced && !out_of_hits_) leg_.velocity = allowed_velocity();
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
    Shape<D> shape_;
    Course<D> course_;
    Leeway leeway_;
    TraceEnd end_;
    bool is_character_, holding_, out_of_hits_ = false, must_ride_ = false;
    std::size_t first_leg_;
    std::uint32_t last_hit_ = no_index;     // the body
    std::uint32_t driving_hit_ = no_index;  // the last in which a kinematic body pushed it along
    double driver_speed_ = 0;
    MetWalls<D> walls_;
    std::array<std::uint32_t, 9> crushers_;
    std::size_t crusher_count_ = 2;
};

}  // namespace

template <int D>
TraceEnd trace(const StepView<D>& world, const BoxTree<D>& obstacles, TraceSpace<D>& space,
               const TraceStart<D>& start) {
    return Tracer<D>(world, obstacles, space, start).run();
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
    template void adopt_route(Tracks<D>&, Track<D>&, std::span<const Leg<D>>, std::span<const Hit<D>>, const TraceEnd&);
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze::detail
