#include "world/dynamics/ordered_hits.hpp"

#include "base/buffer.hpp"
#include "world/dynamics/sleep.hpp"
#include "world/motion/integration.hpp"

namespace graze::detail {

namespace {

template <int D, class List>
void foresee(const StepView<D>& world, VetoAccess& access, PairKey key, const Leeway& leeway, double from,
             List& found) {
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
            const Pending next = pop();
            while (!self_.queue_.empty() && has_lapsed(self_.queue_.front())) pop();
            if (!self_.queue_.empty()) fetch_ahead(self_.queue_.front());
            if (!has_lapsed(next)) resolve(Foreseen(self_.foreseen_[next.impact]));
        }
    }

private:
    static constexpr auto is_later = [](const Pending& p, const Pending& q) {
        return (p.time > q.time) | ((p.time == q.time) & (p.key > q.key));
    };

    // Hits in order of time are all over the world, and so all over the memory.
    void fetch_ahead(const Pending& hit) const {
        prefetch_record(self_.foreseen_[hit.impact]);
        for (const std::uint32_t body : {first_of(hit.key), second_of(hit.key)}) {
            prefetch_record(world_.collider(body));
            prefetch(&bodies_.trees().broad_phase().box(body));
            prefetch_record(world_.dynamics(body));
            if (const Track<D>* track = tracks_.find(body)) prefetch_record(*track);
            if (self_.tally_of_[body] != no_index) prefetch_record(tally_of(body));
        }
    }
    // What only the tracks that were fetched can tell the place of.
    void fetch_legs_ahead(const Pending& hit) const {
        for (const std::uint32_t body : {first_of(hit.key), second_of(hit.key)})
            if (const Track<D>* track = tracks_.find(body)) tracks_.fetch_last_leg(*track);
    }
    bool has_lapsed(const Pending& hit) const {
        return hit.version_a != version_of(first_of(hit.key)) || hit.version_b != version_of(second_of(hit.key));
    }
    Pending pop() const {
        std::pop_heap(self_.queue_.begin(), self_.queue_.end(), is_later);
        const Pending next = self_.queue_.back();
        self_.queue_.pop_back();
        return next;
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
        tracks_.keep_plan(tracks_.of(body));
        self_.tally_of_[body] = static_cast<std::uint32_t>(self_.tallies_.size());
        Tally& tally = self_.tallies_.emplace_back();
        tally.body = body;
        tally.reach = reach;
    }

    // Loose bodies may make up a floor too. In a large pile it would not be worth the search.
    void turn_to_surface(std::uint32_t a, TimeOfImpact<D>& impact) const {
        const auto for_bodies_near = [&](const Aabb<D>& box, FunctionRef<bool(std::uint32_t)> visit) {
            for (const BoxTree<D>* tree : {&std::as_const(self_.reaches_), &world_.bodies.trees().idle()})
                tree->overlap(box, ~std::uint64_t{0}, visit);
        };
        const auto topples = [&](std::uint32_t body) {
            const Track<D>* track = tracks_.find(body);
            if (!track || !track->has_contacts || world_.dynamics(body).in_large_pile) return 0.0;
            return length(world_.course(body).leg_at(impact.time).turn) * widen(track->radii.swing);
        };
        if (topples(a) > topples(impact.b)) {
            impact.normal = surface_normal<D>(world_, {a, world_.course(a)}, impact, for_bodies_near, space_.seams);
        } else if (topples(impact.b) > 0) {
            TimeOfImpact<D> reversed = impact;
            reversed.b = a;
            reversed.normal = -impact.normal;
            impact.normal = -surface_normal<D>(world_, {impact.b, world_.course(impact.b)}, reversed, for_bodies_near,
                                               space_.seams);
        }
    }

    void resolve(const Foreseen& foreseen) {
        TimeOfImpact<D> impact = foreseen.impact;
        if (impact.turning) turn_to_surface(foreseen.a, impact);
        Hit<D> hit{foreseen.a,           impact.b,       impact.time,   impact.normal,
                   narrow(impact.point), impact.piece_a, impact.piece_b};
        enlist(hit.a), enlist(hit.b);
        Party<D> a = party_of(world_, hit.a, tally_of(hit.a), hit.normal, hit.time);
        Party<D> b = party_of(world_, hit.b, tally_of(hit.b), -hit.normal, hit.time);
        if (!take_hit(world_, impact, a, b, hit)) return;
        tracks_.add_hits({&hit, 1});

        const bool changed[2] = {retrace(a, hit.held), retrace(b, hit.held)};
        if (!self_.queue_.empty()) fetch_legs_ahead(self_.queue_.front());
        self_.reaches_.commit();
        const std::size_t known = self_.foreseen_.size();
        if (changed[0]) sweep_again(a.body, no_index, hit.time);
        if (changed[1]) sweep_again(b.body, changed[0] ? a.body : no_index, hit.time);
        enqueue_from(known);
    }

    // Returns whether the path changed.
    bool retrace(const Party<D>& party, bool holding) const {
        Track<D>& track = tracks_.of(party.body);
        Tally& tally = tally_of(party.body);
        const double noise = world_.skin_of(party.body).noise();
        const std::span<const Limit<D>> limits = tally.limits();
        const Leg<D> old = world_.course(party.body).leg_at(party.leg.from);

        const auto is_kept = [&](const Limit<D>& limit) { return limit.shortfall(old.shift) <= noise; };
        const bool is_last_leg = old.from == tracks_.last_leg_of(track).from;
        if (track.traced.is_final || (is_last_leg && party.leg.shift == old.shift && party.leg.turn == old.turn &&
                                      std::all_of(limits.begin(), limits.end(), is_kept))) {
            Leg<D>& last = tracks_.legs_of(track).back();
            last.velocity = party.leg.velocity;
            last.spin = party.leg.spin;
            return false;
        }

        space_.clear();
        const TraceEnd end =
            trace<D>(world_, obstacles_, space_, {track, party.leg, &contacts_, limits, holding, party.spent});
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
        const double reach =
            widen(a.outer_radius) + widen(b.outer_radius) + 2 * Skin{widen(max_of(a.gap, b.gap))}.end() + ahead;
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
            if (tracks_.dynamic_index_of(other) == no_index && !world_.collider(other).is_dynamic_solid())
                return candidates_.add(key), true;
            const Travel<D>& travel = travel_of(other, spares[1]);
            if (travel.is_trigger || end_near(own, travel, ahead)) candidates_.add(key);
            if (Leeway leeway; other != done && !travel.is_trigger &&
                               needs_cast(
                                   own, travel, time, [] { return false; }, leeway))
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
        for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
            world.tracks.fetch_ahead_of(world.tracks.dynamic()[i]);
            read_travel(world, awake[i], travels[i]);
        }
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
            if (Leeway leeway; a && b && needs_cast(*a, *b, 0, is_solved, leeway))
                foresee(world, space, key, leeway, 0, space.items);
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
    const auto list_strays = [&](const Chunk& chunk, ListSpace<std::uint32_t>& space) {
        for (const std::uint32_t body : diverted.subspan(chunk.begin, chunk.end - chunk.begin))
            if (Candidates<D>::has_strayed(world, body)) space.items.push_back(body);
    };
    for (const auto& space : stray_spaces_.run(world.workers, diverted.size(), 256, list_strays))
        append(strays_, space.items);
    // Bullets that ignore each other should not cost a tree of all movers.
    std::uint64_t met = 0;
    for (const std::uint32_t body : strays_) met |= world.layers_met_by(body);
    const auto may_meet = [&](std::uint32_t body) { return Layers(met).contains({world.collider(body).layer}); };
    const bool is_filled = met != 0 && std::any_of(bodies.movers().begin(), bodies.movers().end(), may_meet);
    if (is_filled) fill_tree();
    candidates.add_around(world, is_filled ? reaches_ : no_tree_, strays_);
    candidates.commit(world);

    foresee_all(world, pairs.live(), candidates.keys());
    if (foreseen_.empty()) return;
    if (!is_filled) fill_tree();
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
