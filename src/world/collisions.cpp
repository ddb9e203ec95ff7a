#include "world/collisions.hpp"

#include "base/buffer.hpp"
#include "world/sets.hpp"
#include "world/sleep.hpp"
#include "world/stages.hpp"
#include "world/trace.hpp"

namespace graze::detail {

namespace {

// Bodies pressed together would trade ever smaller hits without end. After this many each, two bodies only promise not
// to close in any further, and the next step's solver shares out the rest of their momentum.
constexpr std::uint32_t dull_hits = 4, bouncy_hits = 48;
// After this many a body stands still for the rest of the step, which bounds the work.
constexpr std::uint32_t most_hits = 96, most_hits_in_pile = 12;

// In a pile, creeping into a neighbour is left to the next step's solver.
template <int D>
double allowance_of(const WorldState<D>& world, std::uint32_t a, std::uint32_t b) {
    const Tracks<D>& tracks = world.step.tracks;
    const auto in_pile = [&](std::uint32_t body) {
        const std::uint32_t index = tracks.index_of(body);
        return world.bodies.dynamics[body].in_large_pile || (index != no_index && tracks.all[index].in_pile);
    };
    if (!in_pile(a) && !in_pile(b)) return 0;
    const double thickness = inner_radius(world.collider(a).shape) + inner_radius(world.collider(b).shape);
    const bool deep_in_pile = world.bodies.dynamics[a].in_large_pile && world.bodies.dynamics[b].in_large_pile;
    return std::min(world.skin_of(a, b).end() * (deep_in_pile ? 3 : 1), thickness / 4);
}

template <int D>
void foresee(const WorldState<D>& world, Workspace<D>& space, PairKey key, double from, std::vector<Hit<D>>& hits) {
    const std::uint32_t a = first_of(key), b = second_of(key);
    if (!world.collider(a).is_dynamic_solid() || !world.collider(b).is_dynamic_solid()) return;
    const double allowance = allowance_of(world, a, b);
    if (world.step.tracks.stay_within(a, b, allowance) || !world.responds(a, b)) return;
    Meeting<D> meeting;
    find_meeting<D>(world, space, {a, world.course(a)}, {b, world.course(b)}, from, allowance, meeting);
    if (meeting)
        hits.push_back({a, b, meeting.time, meeting.normal, narrow(meeting.point), meeting.piece_a, meeting.piece_b});
}

}  // namespace

template <int D>
class Collisions<D>::Resolver {
public:
    Resolver(Collisions& self, WorldState<D>& world)
        : self_(self), world_(world), tracks_(world.step.tracks), space_(world.step.workspaces[0]) {}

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
    Track<D>& track_of(std::uint32_t body) const { return tracks_.all[tracks_.index_of(body)]; }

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
            wake(world_, body);
            tracks_.add(body, {0, widen(world_.collider(body).position), {}, {}});
            world_.trees.idle.commit();
        }
        const Aabb<D> reach = round_outward(world_.course(body).bounds_from(0));
        self_.struggle_of_[body] = static_cast<std::uint32_t>(self_.struggles_.size());
        self_.struggles_.push_back({body, 0, 0, 0, {}, reach, false});
        if (was_asleep) world_.trees.moving.set(body, reach, world_.collider(body).layer);
    }

    Member meet(std::uint32_t body, const DVec<D>& toward, double time) const {
        enlist(body);
        Struggle& struggle = struggle_of(body);
        const Leg<D> leg = world_.course(body).leg_at(time);
        Member member{body,
                      toward,
                      {time, leg.at(time), leg.shift, leg.velocity},
                      Rank::dynamic,
                      world_.bodies.dynamics[body].in_large_pile};
        const double noise = world_.skin_of(body).noise();
        const auto consider = [&](const Limit<D>& limit) {
            const double alike = dot(limit.normal, toward);
            if (alike < 0.1 || limit.shortfall(leg.shift) < -noise || limit.rank < member.backing) return;
            member.squarely_backed =
                alike > 0.99 && limit.rank != Rank::dynamic && !(member.in_large_pile && limit.rank == Rank::propped);
            member.backing = std::min(limit.rank, Rank::propped);
            member.drive =
                limit.least > noise && limit.rank != Rank::dynamic && limit.rank < Rank::propped ? limit.least : 0;
        };
        const Track<D>& track = track_of(body);
        for (const Hit<D>& hit : std::span(tracks_.hits).subspan(track.first_hit, track.hit_count))
            if (hit.time <= time && !hit.crushes) consider({-hit.normal, -hit.b_shift, hit.rank, no_index});
        for (const Limit<D>& limit : std::span(struggle.limits, struggle.limit_count)) consider(limit);
        member.spent = ++struggle.hits > (member.in_large_pile && member.drive == 0 ? most_hits_in_pile : most_hits);
        if (struggle.hits > most_hits) member.backing = Rank::propped;
        return member;
    }

    // Returns whether they bounce.
    bool exchange_momentum(Member& a, Member& b, Hit<D>& hit) const {
        const auto inverse_mass = [&](const Member& own, const Member& other) {
            return own.squarely_backed && own.backing > other.backing
                       ? 0
                       : 1 / widen(world_.bodies.dynamics[own.body].mass);
        };
        const double share = inverse_mass(a, b) / (inverse_mass(a, b) + inverse_mass(b, a));
        const DVec<D> relative = a.leg.velocity - b.leg.velocity;
        const DVec<D> change = change_from_hit(relative, hit.normal, material_of(world_, a.body, b.body), hit.time);
        a.leg.velocity += change * share;
        b.leg.velocity -= change * (1 - share);
        hit.speed = std::max(0.0, dot(relative, hit.normal));
        hit.parting_speed = std::max(0.0, -dot(relative + change, hit.normal));
        return hit.parting_speed * world_.step.dt > world_.skin_of(a.body).noise();
    }

    void promise(const Member& member, double most_advance, Rank rank) const {
        Struggle& struggle = struggle_of(member.body);
        const std::span<Limit<D>> limits(struggle.limits, struggle.limit_count);
        auto same = std::find_if(limits.begin(), limits.end(),
                                 [&](const Limit<D>& limit) { return dot(limit.normal, member.toward) < -0.999; });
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
        const double common = forces(a, b)   ? std::min(advance_a, std::max(a.drive, advance_b))
                              : forces(b, a) ? std::max(advance_b, std::min(-b.drive, advance_a))
                                             : std::min(std::max(0.0, advance_b), advance_a);
        if (advance_a > common || b.spent) promise(a, common, b.backing);
        if (advance_b < common || a.spent) promise(b, -common, a.backing);
    }

    void resolve(Hit<D> hit) {
        Member a = meet(hit.a, hit.normal, hit.time), b = meet(hit.b, -hit.normal, hit.time);
        const std::uint32_t fewer_hits = std::min(struggle_of(a.body).hits, struggle_of(b.body).hits);
        if (fewer_hits > 2 * most_hits) return;

        const bool by_turning = dot(a.leg.shift - b.leg.shift, hit.normal) <=
                                std::max(world_.skin_of(a.body).noise(), allowance_of(world_, a.body, b.body) / 2);
        const bool bounced = exchange_momentum(a, b, hit);
        const Rank backing = std::max(a.backing, b.backing);
        hit.held = a.in_large_pile || b.in_large_pile || a.spent || b.spent || hit.speed == 0 ||
                   fewer_hits > (bounced                    ? bouncy_hits
                                 : backing != Rank::dynamic ? 1
                                                            : dull_hits);
        for (Member* member : {&a, &b}) {
            const bool keeps_path = hit.held && (member->in_large_pile || !bounced);
            if (member->spent)
                member->leg.shift = {};
            else if (!keeps_path || (!member->in_large_pile && hit.speed > 0 && fewer_hits == 1))
                member->leg.shift = member->leg.velocity * world_.step.dt;
        }
        if (hit.held) agree(a, b, hit.normal);
        tracks_.hits.push_back(hit);

        const bool changed[2] = {retrace(a, hit.held, by_turning), retrace(b, hit.held, by_turning)};
        world_.trees.moving.commit();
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

        space_.clear_results();
        TraceStart<D> start{member.body, member.leg, track.turn, stop_turning ? time : track.turn_until,
                            limits,      holding};
        track.turn_until = trace(world_, space_, start);
        adopt_route<D>(tracks_, track, space_.legs, space_.hits);
        ++struggle.version;
        const Bounds<D> path = world_.course(member.body).bounds_from(0);
        if (!widen(struggle.reach).contains(path)) {
            struggle.outgrew_reach = true;
            struggle.reach = round_outward(path);
            world_.trees.moving.set(member.body, struggle.reach, world_.collider(member.body).layer);
        }
        return true;
    }

    void sweep_again(std::uint32_t body, std::uint32_t done, double time) const {
        const Aabb<D> reach = round_outward(world_.course(body).bounds_from(time).grown(world_.skin_of(body).gap));
        for (const BoxTree<D>* tree : {&world_.trees.moving, &world_.trees.idle})
            tree->overlap(reach, world_.layers_met_by(body), [&](std::uint32_t other) {
                if (other != body && other != done)
                    foresee(world_, space_, pair_key(body, other), time, self_.foreseen_);
                return true;
            });
    }

    Collisions& self_;
    WorldState<D>& world_;
    Tracks<D>& tracks_;
    Workspace<D>& space_;
};

template <int D>
void Collisions<D>::resolve(WorldState<D>& world) {
    const std::span<const PairKey> candidates = world.step.candidates;
    const auto spaces = run_stage(world, candidates.size(), 512, [&](const Chunk& chunk, Workspace<D>& space) {
        for (const PairKey key : candidates.subspan(chunk.begin, chunk.end - chunk.begin))
            foresee(world, space, key, 0, space.hits);
    });
    foreseen_.clear();
    for (const Workspace<D>& space : spaces) append(foreseen_, space.hits);
    if (foreseen_.empty()) return;

    for (const std::uint32_t body : world.movers)
        world.trees.moving.set(body, world.broad.box(body), world.collider(body).layer);
    world.trees.moving.commit();
    struggle_of_.resize(world.bodies.slots(), no_index);
    Resolver(*this, world).run();

    // Sleepers that rest against a body that was hit wake now, and stand still until the next step.
    strays_.clear();
    const std::size_t awake = world.movers.size() - world.woken.size();
    unpark_woken(world);
    for (const std::uint32_t body : std::span(world.movers).subspan(awake)) {
        strays_.push_back(body);
        world.trees.moving.set(body, round_outward(world.course(body).bounds_from(0)), world.collider(body).layer);
    }
    for (const Struggle& struggle : struggles_) {
        if (struggle.outgrew_reach) strays_.push_back(struggle.body);
        struggle_of_[struggle.body] = no_index;
    }
    struggles_.clear();
    world.trees.idle.commit();
    world.trees.moving.commit();
    add_candidates_of<D>(world, strays_);
}

template class Collisions<2>;
template class Collisions<3>;

}  // namespace graze::detail
