#include "world/dynamics/collisions.hpp"

#include "base/buffer.hpp"
#include "base/min_max.hpp"
#include "world/dynamics/sleep.hpp"

namespace graze::detail {

namespace {

// Bodies pressed together would trade ever smaller hits without end. After this many each, two bodies only promise not
// to close in any further, and the next step's solver shares out the rest of their momentum.
constexpr std::uint32_t dull_hits = 4, bouncy_hits = 48;
// After this many a body stands still for the rest of the step, which bounds the work.
constexpr std::uint32_t most_hits = 96, most_hits_in_pile = 12;

// In a pile, creeping into a neighbour is left to the next step's solver.
template <int D>
double allowance_of(const StepView<D>& world, std::uint32_t a, std::uint32_t b) {
    const Tracks<D>& tracks = world.tracks;
    const auto in_pile = [&](std::uint32_t body) {
        const std::uint32_t index = tracks.index_of(body);
        return world.dynamics(body).in_large_pile || (index != no_index && tracks[index].in_pile);
    };
    if (!in_pile(a) && !in_pile(b)) return 0;
    const double thickness = inner_radius(world.collider(a).shape) + inner_radius(world.collider(b).shape);
    const bool deep_in_pile = world.dynamics(a).in_large_pile && world.dynamics(b).in_large_pile;
    return min_of(world.skin_of(a, b).end() * (deep_in_pile ? 3 : 1), thickness / 4);
}

template <int D>
void foresee(const StepView<D>& world, VetoAccess& space, PairKey key, double from, std::vector<Hit<D>>& hits) {
    const std::uint32_t a = first_of(key), b = second_of(key);
    if (!world.collider(a).is_dynamic_solid() || !world.collider(b).is_dynamic_solid()) return;
    const double allowance = allowance_of(world, a, b);
    if (world.tracks.stay_within(a, b, allowance) || !world.responds(a, b)) return;
    TimeOfImpact<D> impact;
    find_time_of_impact<D>(world, space, {a, world.course(a)}, {b, world.course(b)}, from, allowance, impact);
    if (impact)
        hits.push_back({a, b, impact.time, impact.normal, narrow(impact.point), impact.piece_a, impact.piece_b});
}

}  // namespace

template <int D>
class Collisions<D>::Resolver {
public:
    Resolver(Collisions& self, const StepView<D>& world, const BoxTree<D>& obstacles, Bodies<D>& bodies,
             Tracks<D>& tracks)
        : self_(self),
          world_(world),
          obstacles_(obstacles),
          bodies_(bodies),
          tracks_(tracks),
          space_(self.spaces_.first()) {}

    void run() {
        enqueue_from(0);
        while (!self_.queue_.empty()) {
            std::pop_heap(self_.queue_.begin(), self_.queue_.end(), is_later);
            const Pending next = self_.queue_.back();
            self_.queue_.pop_back();
            if (next.version_a == version_of(first_of(next.key)) && next.version_b == version_of(second_of(next.key)))
                resolve(self_.foreseen_[next.hit]);
        }
    }

private:
    // One of the two bodies of a hit.
    struct Member {
        std::uint32_t body;
        DVec<D> toward;  // the other
        Leg<D> leg;      // from the hit on
        Rank backing;    // what keeps it from giving way
        bool in_large_pile;
        bool squarely_backed = false;
        double drive = 0;  // how far a kinematic body behind it advances
        bool spent = false;
    };

    static bool is_later(const Pending& p, const Pending& q) {
        return p.time != q.time ? p.time > q.time : p.key > q.key;
    }

    std::uint32_t version_of(std::uint32_t body) const {
        return self_.struggle_of_[body] == no_index ? 0 : self_.struggles_[self_.struggle_of_[body]].version;
    }
    Struggle& struggle_of(std::uint32_t body) const { return self_.struggles_[self_.struggle_of_[body]]; }
    Track<D>& track_of(std::uint32_t body) const { return tracks_[tracks_.index_of(body)]; }

    void enqueue_from(std::size_t first) const {
        for (std::size_t i = first; i < self_.foreseen_.size(); ++i) {
            const Hit<D>& hit = self_.foreseen_[i];
            self_.queue_.push_back(
                {hit.time, hit.key(), static_cast<std::uint32_t>(i), version_of(hit.a), version_of(hit.b)});
            std::push_heap(self_.queue_.begin(), self_.queue_.end(), is_later);
        }
    }

    void enlist(std::uint32_t body) const {
        if (self_.struggle_of_[body] != no_index) return;
        const bool was_asleep = tracks_.index_of(body) == no_index;
        if (was_asleep) {
            bodies_.wake(body);
            tracks_.add(body, {0, widen(world_.collider(body).position), {}, {}});
            bodies_.commit_resting_trees();
        }
        const Aabb<D> reach = round_outward(world_.course(body).bounds_from(0));
        self_.struggle_of_[body] = static_cast<std::uint32_t>(self_.struggles_.size());
        self_.struggles_.push_back({body, 0, 0, 0, {}, reach, false});
        if (was_asleep) self_.reaches_.set(body, reach, world_.collider(body).layer);
    }

    Member meet(std::uint32_t body, const DVec<D>& toward, double time) const {
        enlist(body);
        Struggle& struggle = struggle_of(body);
        const Leg<D> leg = world_.course(body).leg_at(time);
        Member member{body,
                      toward,
                      {time, leg.at(time), leg.shift, leg.velocity},
                      Rank::dynamic,
                      world_.dynamics(body).in_large_pile};
        const double noise = world_.skin_of(body).noise();
        const auto consider = [&](const Limit<D>& limit) {
            const double alike = dot(limit.normal, toward);
            if (alike < 0.1 || limit.shortfall(leg.shift) < -noise || limit.rank < member.backing) return;
            member.squarely_backed = alike > cosines::same_contact && limit.rank != Rank::dynamic &&
                                     !(member.in_large_pile && limit.rank == Rank::propped);
            member.backing = min_of(limit.rank, Rank::propped);
            member.drive =
                limit.least > noise && limit.rank != Rank::dynamic && limit.rank < Rank::propped ? limit.least : 0;
        };
        const Track<D>& track = track_of(body);
        for (const Hit<D>& hit : tracks_.hits().subspan(track.first_hit, track.hit_count))
            if (hit.time <= time && !hit.crushes) consider({-hit.normal, -hit.b_shift, hit.rank, no_index});
        for (const Limit<D>& limit : std::span(struggle.limits, struggle.limit_count)) consider(limit);
        member.spent = ++struggle.hits > (member.in_large_pile && member.drive == 0 ? most_hits_in_pile : most_hits);
        if (struggle.hits > most_hits) member.backing = Rank::propped;
        return member;
    }

    // Returns whether they bounce.
    bool exchange_momentum(Member& a, Member& b, Hit<D>& hit) const {
        const auto inverse_mass = [&](const Member& own, const Member& other) {
            return own.squarely_backed && own.backing > other.backing ? 0 : 1 / widen(world_.dynamics(own.body).mass);
        };
        const double share = inverse_mass(a, b) / (inverse_mass(a, b) + inverse_mass(b, a));
        const DVec<D> relative = a.leg.velocity - b.leg.velocity;
        const DVec<D> change = change_from_hit(relative, hit.normal, material_of(world_, a.body, b.body), hit.time);
        a.leg.velocity += change * share;
        b.leg.velocity -= change * (1 - share);
        hit.speed = max_of(0.0, dot(relative, hit.normal));
        hit.parting_speed = max_of(0.0, -dot(relative + change, hit.normal));
        return hit.parting_speed * world_.dt > world_.skin_of(a.body).noise();
    }

    void promise(const Member& member, double most_advance, Rank rank) const {
        Struggle& struggle = struggle_of(member.body);
        const std::span<Limit<D>> limits(struggle.limits, struggle.limit_count);
        auto same = std::find_if(limits.begin(), limits.end(), [&](const Limit<D>& limit) {
            return dot(limit.normal, member.toward) < -cosines::same_limit;
        });
        if (same == limits.end() && limits.size() == std::size(struggle.limits)) same = limits.begin();
        if (same != limits.end()) {
            std::copy(same + 1, limits.end(), same);
            --struggle.limit_count;
        }
        struggle.limits[struggle.limit_count++] = {-member.toward, -most_advance, rank, no_index};
    }

    // The two agree on one shift along the normal. Whoever advances gives way, which never adds speed to a pile, unless
    // a kinematic body drives it and the other can still move.
    void agree(Member& a, Member& b, const DVec<D>& normal) const {
        const double advance_a = dot(a.leg.shift, normal), advance_b = dot(b.leg.shift, normal);
        const auto forces = [&](const Member& own, const Member& other) {
            const bool may_slip = !other.squarely_backed && struggle_of(other.body).hits <= dull_hits;
            return own.drive > 0 && !own.spent && other.drive == 0 && (other.backing < own.backing || may_slip);
        };
        // No more than the drive is passed on, or each wedge in a row would multiply the speed.
        const double common = forces(a, b)   ? min_of(advance_a, max_of(a.drive, advance_b))
                              : forces(b, a) ? max_of(advance_b, min_of(-b.drive, advance_a))
                                             : min_of(max_of(0.0, advance_b), advance_a);
        if (advance_a > common || b.spent) promise(a, common, b.backing);
        if (advance_b < common || a.spent) promise(b, -common, a.backing);
    }

    void resolve(Hit<D> hit) {
        Member a = meet(hit.a, hit.normal, hit.time), b = meet(hit.b, -hit.normal, hit.time);
        const std::uint32_t fewer_hits = min_of(struggle_of(a.body).hits, struggle_of(b.body).hits);
        if (fewer_hits > 2 * most_hits) return;

        const bool by_turning = dot(a.leg.shift - b.leg.shift, hit.normal) <=
                                max_of(world_.skin_of(a.body).noise(), allowance_of(world_, a.body, b.body) / 2);
        const bool bounced = exchange_momentum(a, b, hit);
        const Rank backing = max_of(a.backing, b.backing);
        hit.held = a.in_large_pile || b.in_large_pile || a.spent || b.spent || hit.speed == 0 ||
                   fewer_hits > (bounced                    ? bouncy_hits
                                 : backing != Rank::dynamic ? 1
                                                            : dull_hits);
        for (Member* member : {&a, &b}) {
            const bool keeps_path = hit.held && (member->in_large_pile || !bounced);
            if (member->spent)
                member->leg.shift = {};
            else if (!keeps_path || (!member->in_large_pile && hit.speed > 0 && fewer_hits == 1))
                member->leg.shift = member->leg.velocity * world_.dt;
        }
        if (hit.held) agree(a, b, hit.normal);
        tracks_.add_hits({&hit, 1});

        const bool changed[2] = {retrace(a, hit.held, by_turning), retrace(b, hit.held, by_turning)};
        self_.reaches_.commit();
        const std::size_t known = self_.foreseen_.size();
        if (changed[0]) sweep_again(a.body, no_index, hit.time);
        if (changed[1]) sweep_again(b.body, changed[0] ? a.body : no_index, hit.time);
        enqueue_from(known);
    }

    // Returns whether the path changed.
    bool retrace(const Member& member, bool holding, bool stop_turning) const {
        Track<D>& track = track_of(member.body);
        Struggle& struggle = struggle_of(member.body);
        const double time = member.leg.from, noise = world_.skin_of(member.body).noise();
        const std::span<const Limit<D>> limits(struggle.limits, struggle.limit_count);
        const Course<D> course = world_.course(member.body);
        const Leg<D>& old = course.leg_at(time);
        stop_turning = (stop_turning || member.spent) && course.sweeps_round(time);

        const auto is_kept = [&](const Limit<D>& limit) { return limit.shortfall(old.shift) <= noise; };
        if (!stop_turning && member.leg.shift == old.shift && std::all_of(limits.begin(), limits.end(), is_kept)) {
            const DVec<D> change = member.leg.velocity - old.velocity;
            const double since = old.from;
            for (Leg<D>& leg : tracks_.legs_of(track))
                if (leg.from >= since) leg.velocity += change;
            return false;
        }

        space_.clear();
        TraceStart<D> start{member.body, member.leg, track.turn, stop_turning ? time : track.turn_until,
                            limits,      holding};
        track.turn_until = trace(world_, obstacles_, space_, start);
        adopt_route<D>(tracks_, track, space_.legs, space_.hits);
        ++struggle.version;
        const Bounds<D> path = world_.course(member.body).bounds_from(0);
        if (!widen(struggle.reach).contains(path)) {
            struggle.outgrew_reach = true;
            struggle.reach = round_outward(path);
            self_.reaches_.set(member.body, struggle.reach, world_.collider(member.body).layer);
        }
        return true;
    }

    void sweep_again(std::uint32_t body, std::uint32_t done, double time) const {
        const Aabb<D> reach = round_outward(world_.course(body).bounds_from(time).grown(world_.skin_of(body).gap));
        for (const BoxTree<D>* tree : {&std::as_const(self_.reaches_), &world_.bodies.trees().idle()})
            tree->overlap(reach, world_.layers_met_by(body), [&](std::uint32_t other) {
                if (other != body && other != done)
                    foresee(world_, space_, pair_key(body, other), time, self_.foreseen_);
                return true;
            });
    }

    Collisions& self_;
    const StepView<D>& world_;
    const BoxTree<D>& obstacles_;
    Bodies<D>& bodies_;
    Tracks<D>& tracks_;
    TraceSpace<D>& space_;
};

template <int D>
void Collisions<D>::resolve(const StepView<D>& world, const BoxTree<D>& obstacles, Bodies<D>& bodies,
                            PairStore<D>& pairs, Tracks<D>& tracks, Candidates<D>& candidates) {
    const auto spaces =
        spaces_.run(world.workers, candidates.keys().size(), 512, [&](const Chunk& chunk, TraceSpace<D>& space) {
            for (const PairKey key : candidates.keys().subspan(chunk.begin, chunk.end - chunk.begin))
                foresee(world, space, key, 0, space.hits);
        });
    foreseen_.clear();
    for (const TraceSpace<D>& space : spaces) append(foreseen_, space.hits);
    if (foreseen_.empty()) return;

    if (std::exchange(departures_, bodies.departures()) != bodies.departures()) reaches_.clear();
    for (const std::uint32_t body : world.bodies.movers())
        reaches_.set(body, bodies.trees().broad_phase().box(body), world.collider(body).layer);
    reaches_.commit();
    struggle_of_.resize(world.bodies.slots(), no_index);
    Resolver(*this, world, obstacles, bodies, tracks).run();

    // Sleepers that rest against a body that was hit wake now, and stand still until the next step.
    strays_.clear();
    const std::size_t awake = world.bodies.movers().size() - world.bodies.woken().size();
    unpark_woken(bodies, pairs);
    for (const std::uint32_t body : std::span(world.bodies.movers()).subspan(awake)) {
        strays_.push_back(body);
        reaches_.set(body, round_outward(world.course(body).bounds_from(0)), world.collider(body).layer);
    }
    for (const Struggle& struggle : struggles_) {
        if (struggle.outgrew_reach) strays_.push_back(struggle.body);
        struggle_of_[struggle.body] = no_index;
    }
    struggles_.clear();
    bodies.commit_resting_trees();
    reaches_.commit();
    candidates.add_around(world, reaches_, strays_);
}

template class Collisions<2>;
template class Collisions<3>;

}  // namespace graze::detail
