#include "world/dynamics/ordered_hits.hpp"

#include "base/buffer.hpp"
#include "world/dynamics/sleep.hpp"
#include "world/motion/integration.hpp"

namespace graze::detail {

namespace {

// After this many hits each, two bodies only get limits.
constexpr std::uint32_t dull_hits = 4, bouncy_hits = 48;
// After this many a body stands still for the rest of the step.
constexpr std::uint32_t most_hits = 96, most_hits_in_pile = 12;
constexpr std::uint32_t most_repeats = 8;
constexpr double least_backing_cosine = 0.1;
constexpr double fastest_escape = 8;  // times the speed at which it is pressed

template <int D, class List>
void foresee(const StepView<D>& world, VetoAccess& access, PairKey key, const Leeway& leeway, double from, List& found) {
    const std::uint32_t a = first_of(key), b = second_of(key);
    if (!world.responds(a, b)) return;
    TimeOfImpact<D> impact;
    find_time_of_impact<D>(world, access, {a, world.course(a)}, {b, world.course(b)}, from, leeway, impact);
    if (impact) found.push_back({a, impact});
}

}  // namespace

template <int D>
class OrderedHits<D>::Resolver {
public:
    Resolver(OrderedHits& self, const StepView<D>& world, const BoxTree<D>& obstacles, const PairList<D>& contacts,
             Bodies<D>& bodies, Tracks<D>& tracks, Candidates<D>& candidates)
        : self_(self),
          world_(world),
          obstacles_(obstacles),
          contacts_(contacts),
          bodies_(bodies),
          tracks_(tracks),
          candidates_(candidates),
          space_(self.trace_space_) {}

    void run() {
        enqueue_from(0);
        while (!self_.queue_.empty()) {
            std::pop_heap(self_.queue_.begin(), self_.queue_.end(), is_later);
            const Pending next = self_.queue_.back();
            self_.queue_.pop_back();
            if (!self_.queue_.empty()) fetch_ahead(self_.queue_.front());
            if (next.version_a == version_of(first_of(next.key)) && next.version_b == version_of(second_of(next.key)))
                resolve(Foreseen(self_.foreseen_[next.impact]));
        }
    }

private:
    // One of the two bodies of a hit.
    struct Party {
        std::uint32_t body;
        DVec<D> toward;  // the other
        Leg<D> leg;      // from the hit on
        bool in_large_pile;
        Rank backing = Rank::dynamic;  // what keeps it from giving way
        bool squarely_backed = false;
        double drive = 0;  // how far a kinematic body behind it advances
        bool spent = false;
    };

    static constexpr auto is_later = [](const Pending& p, const Pending& q) {
        return (p.time > q.time) | ((p.time == q.time) & (p.key > q.key));
    };

    // Hits in order of time are all over the world, and so all over the memory.
    void fetch_ahead(const Pending& hit) const {
        prefetch_bytes(&self_.foreseen_[hit.impact], sizeof(Foreseen));
        for (const std::uint32_t body : {first_of(hit.key), second_of(hit.key)}) {
            prefetch(&world_.collider(body));
            prefetch_bytes(&world_.dynamics(body), sizeof(Dynamics<D>));
            if (const Track<D>* track = tracks_.find(body)) prefetch_bytes(track, sizeof *track);
        }
    }

    std::uint32_t version_of(std::uint32_t body) const {
        return self_.tally_of_[body] == no_index ? 0 : tally_of(body).version;
    }
    Tally& tally_of(std::uint32_t body) const { return self_.tallies_[self_.tally_of_[body]]; }

    void enqueue_from(std::size_t first) const {
        for (std::size_t i = first; i < self_.foreseen_.size(); ++i) {
            const auto& [a, impact] = self_.foreseen_[i];
            self_.queue_.push_back({impact.time, pair_key(a, impact.b), static_cast<std::uint32_t>(i), version_of(a),
                                    version_of(impact.b)});
            std::push_heap(self_.queue_.begin(), self_.queue_.end(), is_later);
        }
    }

    void enlist(std::uint32_t body) const {
        if (self_.tally_of_[body] != no_index) return;
        Aabb<D> reach = bodies_.trees().broad_phase().box(body);
        if (!tracks_.has(body)) {
            bodies_.wake(body);
            bodies_.commit_resting_trees();
            Track<D>& track = tracks_.add(body, {}, {});
            start_track(world_, track);
            track.supported = true;
            self_.reaches_.set(body, reach, world_.collider(body).layer);
        } else if (tracks_.of(body).diverted) {
            reach = self_.reaches_.entry_of(body).box;
        }
        self_.tally_of_[body] = static_cast<std::uint32_t>(self_.tallies_.size());
        self_.tallies_.push_back({body, 0, 0, 0, {}, reach});
    }

    Party meet(std::uint32_t body, const DVec<D>& toward, double time) const {
        enlist(body);
        Tally& tally = tally_of(body);
        Party party{body, toward, world_.course(body).leg_at(time).rest_from(time),
                    world_.dynamics(body).in_large_pile};
        const double noise = world_.skin_of(body).noise();
        std::array<Limit<D>, 8> props;
        std::size_t prop_count = 0;
        const auto consider = [&](const Limit<D>& limit) {
            const double alike = dot(limit.normal, toward);
            if (alike < least_backing_cosine || limit.shortfall(party.leg.shift) < -noise) return;
            if (limit.rank >= Rank::propped && prop_count + 1 < props.size())
                props[prop_count++] = {limit.normal, 0, Rank::fixed, no_index};
            if (limit.rank < party.backing) return;
            party.squarely_backed = alike > cosines::same_contact && limit.rank != Rank::dynamic &&
                                    !(party.in_large_pile && limit.rank == Rank::propped);
            party.backing = min_of(limit.rank, Rank::propped);
            party.drive =
                limit.least > noise && limit.rank != Rank::dynamic && limit.rank < Rank::propped ? limit.least : 0;
        };
        const Track<D>& track = tracks_.of(body);
        for (const Hit<D>& hit : tracks_.hits().subspan(track.first_hit, track.hit_count)) {
            // What is to crush it later in the step may still be pushing it now.
            const Limit<D> limit{-hit.normal, -hit.b_shift, hit.rank, no_index};
            if (hit.time <= time && !(hit.crushes && limit.shortfall(party.leg.shift) > noise)) consider(limit);
        }
        for (const Limit<D>& limit : std::span(tally.limits, tally.limit_count)) consider(limit);
        if (party.backing == Rank::propped && !party.in_large_pile) {
            // Behind a slanted wall it can still slide away.
            props[prop_count++] = {-toward, 1, Rank::character, no_index};
            const DVec<D> escape = closest_allowed<D>({}, {props.data(), prop_count});
            if (!props[prop_count - 1].dropped && length(escape) < fastest_escape) party.backing = Rank::dynamic;
        }
        party.spent = ++tally.hits > (party.in_large_pile && party.drive == 0 ? most_hits_in_pile : most_hits);
        if (tally.hits > most_hits) party.backing = max_of(party.backing, Rank::character);
        return party;
    }

    // One that is backed squarely counts as a wall.
    Rigid<D> rigid_of_party(const Party& own, const Party& other) const {
        const Rigid<D> rigid = rigid_of(world_, tracks_.of(own.body), own.leg);
        if (!own.squarely_backed || own.backing <= other.backing) return rigid;
        // It may still be carrying speed that it was held from using.
        const DVec<D> real =
            flatten(rigid.velocity, own.toward) + own.toward * (dot(own.leg.shift, own.toward) / world_.dt);
        return {rigid.pivot, real, {}};
    }

    void exchange_momentum(Party& a, Party& b, const TimeOfImpact<D>& impact, Hit<D>& hit) const {
        StruckPoints<D> struck(impact.point - impact.normal * (impact.distance / 2));
        if (world_.dynamics(a.body).can_turn() || world_.dynamics(b.body).can_turn()) {
            const Course<D> first = world_.course(a.body), second = world_.course(b.body);
            struck = {{first.shape, first.frame_at(hit.time)},
                      {second.shape, second.frame_at(hit.time)},
                      hit.normal,
                      impact.point,
                      impact.distance,
                      world_.skin_of(a.body, b.body)};
        }
        const Rigid<D> before[] = {rigid_of_party(a, b), rigid_of_party(b, a)};
        Rigid<D> after[] = {before[0], before[1]};
        Surfaces surfaces = surfaces_of(world_, a.body, hit.piece_a, b.body, hit.piece_b);
        // What rattles against a driven body would gain speed with every hit.
        if (max_of(a.drive, b.drive) > 0 && min_of(tally_of(a.body).hits, tally_of(b.body).hits) > 1)
            surfaces.bounce = 0;
        const Rebound rebound = exchange_impulse<D>(
            after[0], after[1],
            {hit.normal, struck.all(), surfaces, least_bouncing_speed(world_, a.body, b.body, hit.normal),
             belt_velocity(world_, a.body, b.body, hit.normal)});
        hit.speed = rebound.closing_speed;
        hit.parting_speed = rebound.parting_speed;
        hit.impulse = rebound.impulse;
        for (const int i : {0, 1}) {
            Party& party = i == 0 ? a : b;
            party.leg.velocity += after[i].velocity - before[i].velocity;
            add_spin(party.leg, after[i].spin - before[i].spin, world_.course(party.body).radius() * world_.dt,
                     world_.skin_of(party.body));
        }
    }

    void add_limit(const Party& party, double most_advance, Rank rank) const {
        Tally& tally = tally_of(party.body);
        const std::span<Limit<D>> limits(tally.limits, tally.limit_count);
        auto same = std::find_if(limits.begin(), limits.end(), [&](const Limit<D>& limit) {
            return dot(limit.normal, party.toward) < -cosines::same_limit;
        });
        if (same == limits.end() && limits.size() == std::size(tally.limits)) same = limits.begin();
        if (same != limits.end()) {
            std::copy(same + 1, limits.end(), same);
            --tally.limit_count;
        }
        // What a kinematic body only passes on must never press a body through a real one, such as the wall of a drum.
        tally.limits[tally.limit_count++] = {-party.toward, -most_advance,
                                             rank == Rank::kinematic ? Rank::character : rank, no_index};
    }

    // The two agree on one shift along the normal. Whoever advances gives way, which never adds speed to a pile, unless
    // a kinematic body drives it and the other can still move.
    void hold_apart(Party& a, Party& b, const DVec<D>& normal) const {
        const double advance_a = dot(a.leg.shift, normal), advance_b = dot(b.leg.shift, normal);
        const auto drives = [&](const Party& own, const Party& other) {
            return own.drive > 0 && !own.spent && other.drive == 0 && other.backing < own.backing;
        };
        // No more than the drive is passed on, or each wedge in a row would multiply the speed.
        double common = min_of(max_of(0.0, advance_b), advance_a);
        if (drives(a, b))
            common = min_of(advance_a, max_of(a.drive, advance_b));
        else if (drives(b, a))
            common = max_of(advance_b, min_of(-b.drive, advance_a));
        if (advance_a > common || b.spent) add_limit(a, common, b.backing);
        if (advance_b < common || a.spent) add_limit(b, -common, a.backing);
    }

    std::uint32_t hits_before_holding(const Party& a, const Party& b, bool bounced) const {
        if (a.in_large_pile || b.in_large_pile || a.spent || b.spent) return 0;
        if (bounced) return bouncy_hits;
        return max_of(a.backing, b.backing) == Rank::dynamic ? dull_hits : 1;
    }

    // Two that meet again and again with no time between cannot keep their limits, as firmer ones overrule those.
    bool is_stuck(const Hit<D>& hit) const {
        Tally& tally = tally_of(hit.a);
        const bool repeats =
            std::exchange(tally.last_other, hit.b) == hit.b && std::exchange(tally.last_time, hit.time) == hit.time;
        tally.repeats = repeats ? tally.repeats + 1 : 0;
        return tally.repeats > most_repeats;
    }

    void resolve(const Foreseen& foreseen) {
        const TimeOfImpact<D>& impact = foreseen.impact;
        Hit<D> hit{foreseen.a,           impact.b,       impact.time,   impact.normal,
                   narrow(impact.point), impact.piece_a, impact.piece_b};
        Party a = meet(hit.a, hit.normal, hit.time), b = meet(hit.b, -hit.normal, hit.time);
        const std::uint32_t fewer_hits = min_of(tally_of(a.body).hits, tally_of(b.body).hits);
        if (fewer_hits > 2 * most_hits) return;

        exchange_momentum(a, b, impact, hit);
        const bool bounced = hit.parting_speed * world_.dt > world_.skin_of(a.body).noise();
        hit.held = hit.speed == 0 || fewer_hits > hits_before_holding(a, b, bounced);
        if (hit.held && hit.speed == 0 && is_stuck(hit)) return;
        for (Party* party : {&a, &b}) {
            Leg<D>& leg = party->leg;
            const bool keeps_path =
                hit.held && (party->in_large_pile || (!bounced && (hit.speed == 0 || fewer_hits > 1)));
            if (!keeps_path)
                leg.shift = (leg.velocity - tracks_.of(party->body).fall * ((1 - hit.time) / 2)) * world_.dt;
            if (party->spent) leg.shift = {};
            // A limit is a plane, which cannot follow a turn.
            if (!hit.held)
                leg.turn = leg.spin * world_.dt;
            else if (world_.course(party->body).sweeps_round(leg))
                leg.turn = {};
        }
        if (hit.held) hold_apart(a, b, hit.normal);
        tracks_.add_hits({&hit, 1});

        const bool changed[2] = {retrace(a, hit.held), retrace(b, hit.held)};
        self_.reaches_.commit();
        const std::size_t known = self_.foreseen_.size();
        if (changed[0]) sweep_again(a.body, no_index, hit.time);
        if (changed[1]) sweep_again(b.body, changed[0] ? a.body : no_index, hit.time);
        enqueue_from(known);
    }

    // Returns whether the path changed.
    bool retrace(const Party& party, bool holding) const {
        Track<D>& track = tracks_.of(party.body);
        Tally& tally = tally_of(party.body);
        const double noise = world_.skin_of(party.body).noise();
        const std::span<const Limit<D>> limits(tally.limits, tally.limit_count);
        const Leg<D> old = world_.course(party.body).leg_at(party.leg.from);

        const auto is_kept = [&](const Limit<D>& limit) { return limit.shortfall(old.shift) <= noise; };
        const bool is_last_leg = old.from == tracks_.last_leg_of(track).from;
        if (is_last_leg && party.leg.shift == old.shift && party.leg.turn == old.turn &&
            std::all_of(limits.begin(), limits.end(), is_kept)) {
            Leg<D>& last = tracks_.legs_of(track).back();
            last.velocity = party.leg.velocity;
            last.spin = party.leg.spin;
            return false;
        }

        space_.clear();
        const TraceEnd end = trace<D>(world_, obstacles_, space_, {track, party.leg, &contacts_, limits, holding});
        adopt_route<D>(tracks_, track, space_.legs, space_.hits, end);
        track.diverted = true;
        ++tally.version;
        if (const std::uint32_t index = tracks_.dynamic_index_of(party.body); index != no_index)
            read_travel(world_, party.body, self_.travels_[index]);
        const Bounds<D> path = world_.course(party.body).bounds_from(party.leg.from);
        if (!widen(tally.reach).contains(path)) {
            tally.reach = round_outward(path.joined(widen(tally.reach)));
            self_.reaches_.set(party.body, tally.reach, world_.collider(party.body).layer);
        }
        return true;
    }

    const Travel<D>& travel_of(std::uint32_t body, Travel<D>& spare) const {
        if (const std::uint32_t index = tracks_.dynamic_index_of(body); index != no_index) return self_.travels_[index];
        read_travel(world_, body, spare);
        return spare;
    }

    // Whether two solids may end the step in contact, unless a path changes again.
    static bool end_near(const Travel<D>& a, const Travel<D>& b, double ahead) {
        const double reach = widen(a.outer_radius) + widen(b.outer_radius) + 2 * Skin{widen(max_of(a.gap, b.gap))}.end() + ahead;
        return length_squared((b.start + b.shift) - (a.start + a.shift)) <= reach * reach;
    }

    // Finds the hits and the candidates that a new path brings about.
    void sweep_again(std::uint32_t body, std::uint32_t done, double time) const {
        const Aabb<D> reach = Candidates<D>::reach_of(world_, body, time);
        const double ahead = widen(tracks_.of(body).radii.ahead);
        Travel<D> spares[2];
        const Travel<D>& own = travel_of(body, spares[0]);
        const auto meet = [&](std::uint32_t other) {
            if (other == body) return true;
            const PairKey key = pair_key(body, other);
            if (!world_.collider(other).is_dynamic_solid()) return candidates_.add(key), true;
            const Travel<D>& travel = travel_of(other, spares[1]);
            if (end_near(own, travel, ahead)) candidates_.add(key);
            if (Leeway leeway; other != done && needs_cast(own, travel, time, [] { return false; }, leeway))
                foresee(world_, space_, key, leeway, time, self_.foreseen_);
            return true;
        };
        const BodyTrees<D>& trees = world_.bodies.trees();
        for (const BoxTree<D>* tree : {&std::as_const(self_.reaches_), &trees.idle(), &trees.fixed()})
            if (tree->size() != 0) tree->overlap(reach, world_.layers_met_by(body), meet);
    }

    OrderedHits& self_;
    const StepView<D>& world_;
    const BoxTree<D>& obstacles_;
    const PairList<D>& contacts_;
    Bodies<D>& bodies_;
    Tracks<D>& tracks_;
    Candidates<D>& candidates_;
    TraceSpace<D>& space_;
};

template <int D>
void OrderedHits<D>::foresee_all(const StepView<D>& world, const PairList<D>& contacts,
                                 std::span<const PairKey> candidates) {
    reuse(foreseen_);
    if (candidates.empty()) return;
    const std::span<const std::uint32_t> awake = world.tracks.dynamic_bodies();
    Travel<D>* const travels = at_least(travels_, awake.size());
    world.workers.run(world.workers.split(awake.size(), 512), [&](const Chunk& chunk) {
        for (std::size_t i = chunk.begin; i < chunk.end; ++i) read_travel(world, awake[i], travels[i]);
    });
    const auto work = [&](const Chunk& chunk, ListSpace<Foreseen>& space) {
        const typename Tracks<D>::DynamicIndex index_of = world.tracks.dynamic_index();
        auto pair = std::partition_point(contacts.pairs.begin(), contacts.pairs.end(),
                                         [&](const Pair& p) { return p.key < candidates[chunk.begin]; });
        Travel<D> asleep;
        const auto travel_of = [&](std::uint32_t body, std::uint32_t index) -> const Travel<D>* {
            if (index != no_index) return travels + index;
            if (!world.collider(body).is_dynamic_solid()) return nullptr;
            read_travel(world, body, asleep);
            return &asleep;
        };
        for (const PairKey key : candidates.subspan(chunk.begin, chunk.end - chunk.begin)) {
            const std::uint32_t first = index_of(first_of(key)), second = index_of(second_of(key));
            if (first == second) continue;
            const Travel<D>*a = travel_of(first_of(key), first), *b = travel_of(second_of(key), second);
            const auto is_solved = [&] {
                while (pair != contacts.pairs.end() && pair->key < key) ++pair;
                return pair != contacts.pairs.end() && pair->key == key && !contacts.manifolds_of(*pair).empty() &&
                       contacts.manifolds_of(*pair)[0].blocks;
            };
            if (Leeway leeway; a && b && needs_cast(*a, *b, 0, is_solved, leeway)) foresee(world, space, key, leeway, 0, space.items);
        }
    };
    for (const ListSpace<Foreseen>& space : spaces_.run(world.workers, candidates.size(), 512, work))
        append(foreseen_, space.items);
}

template <int D>
void OrderedHits<D>::resolve(const StepView<D>& world, const BoxTree<D>& obstacles,
                             std::span<const std::uint32_t> diverted, Bodies<D>& bodies, PairStore<D>& pairs,
                             Tracks<D>& tracks, Candidates<D>& candidates) {
    const auto hold_path = [&](std::uint32_t body) {
        reaches_.set(body, round_outward(world.course(body).bounds_from(0)), world.collider(body).layer);
    };
    const auto fill_tree = [&] {
        if (std::exchange(departures_, bodies.departures()) != bodies.departures()) reaches_.clear();
        for (const std::uint32_t body : bodies.movers())
            reaches_.set(body, bodies.trees().broad_phase().box(body), world.collider(body).layer);
        for (const std::uint32_t body : strays_) hold_path(body);
        reaches_.commit();
    };
    reuse(strays_);
    for (const std::uint32_t body : diverted)
        if (Candidates<D>::has_strayed(world, body)) strays_.push_back(body);
    if (!strays_.empty()) fill_tree();
    candidates.add_around(world, reaches_, strays_);
    candidates.commit(world);

    foresee_all(world, pairs.live(), candidates.keys());
    if (foreseen_.empty()) return;
    if (strays_.empty()) fill_tree();
    tally_of_.resize(bodies.slots(), no_index);
    const std::size_t awake = bodies.movers().size();
    Resolver(*this, world, obstacles, pairs.live(), bodies, tracks, candidates).run();

    // Sleepers that rest against a body that was hit wake now, and stand still until the next step.
    strays_.clear();
    unpark_woken(bodies, pairs);
    for (const std::uint32_t body : bodies.movers().subspan(awake)) {
        strays_.push_back(body);
        hold_path(body);
    }
    for (const Tally& tally : tallies_) tally_of_[tally.body] = no_index;
    reuse(tallies_);
    bodies.commit_resting_trees();
    reaches_.commit();
    candidates.add_around(world, reaches_, strays_);
}

template class OrderedHits<2>;
template class OrderedHits<3>;

}  // namespace graze::detail
