// A character gets a stand-in if it touches a dynamic body, or if a push may travel through it. Whatever may set one
// moving is followed from character to character for as long as it would close the gap between them, so that a ball in
// a crowd of thousands costs a few stand-ins.
#include "world/characters/pushes.hpp"
#include "world/motion/integration.hpp"

namespace graze::detail {

template <int D>
class Pushes<D>::Maker {
public:
    Maker(Pushes& self, const StepView<D>& world, const Characters<D>& characters, Plans plans,
          const BoxTree<D>& movers)
        : self_(self), world_(world), characters_(characters), all_(characters.all()), plans_(plans), movers_(movers) {}

    void run(const PairList<D>& pairs) {
        if (!world_.tracks.dynamic().empty()) touch_dynamic_bodies();
        TouchSpace<D>& space = self_.spaces_.first();
        space.clear();
        if (all_.size() > 1) follow_impetuses(space);

        Array<Track<D>>& tracks = self_.stand_ins_.tracks;
        for (std::uint32_t index = 0; index < plans_.size(); ++index) {
            if (plans_[index].stand_in == no_index) continue;
            const bool has_ground =
                std::exchange(plans_[index].stand_in, static_cast<std::uint32_t>(tracks.size())) == with_ground;
            TouchFinder<D> finder = finder_of(index, space);
            add_track(index, finder);
            finder.find_firm(movers_, has_ground);
        }
        append(self_.touches_, space.touches);
        for (const Touching<D>& touch : self_.touches_) add_meeting(touch);
        start_from_last_forces(pairs);
        for (std::uint32_t index = 0; index < plans_.size(); ++index)
            if (plans_[index].stand_in != no_index && plans_[index].floats) brace(all_[index]);
    }

private:
    // What a plan's `stand_in` holds until they are numbered.
    static constexpr std::uint32_t wanted = 0, with_ground = 1;

    TouchFinder<D> finder_of(std::uint32_t index, TouchSpace<D>& space) const {
        return {world_, characters_, plans_, index, space};
    }
    bool is_movable(std::uint32_t index) const { return !world_.collider(all_[index].body).has(flag::immovable); }
    // False if it has one already, or can have none.
    bool enlist(std::uint32_t index) const {
        if (plans_[index].stand_in != no_index || !is_movable(index)) return false;
        plans_[index].stand_in = wanted;
        return true;
    }
    DVec<D> own_impetus(std::uint32_t index) const {
        const CharacterPlan<D>& plan = plans_[index];
        return widen(world_.dynamics(all_[index].body).velocity) +
               (is_zero(plan.push_velocity) ? all_[index].push_velocity : plan.push_velocity);
    }

    void touch_dynamic_bodies() const {
        const auto work = [&](const Chunk& chunk, TouchSpace<D>& space) {
            for (std::size_t i = chunk.begin; i < chunk.end; ++i)
                if (plans_[i].is_present) finder_of(static_cast<std::uint32_t>(i), space).find_dynamic(movers_);
        };
        for (const TouchSpace<D>& space : self_.spaces_.run(world_.workers, plans_.size(), 128, work))
            append(self_.touches_, space.touches);
        for (const Touching<D>& touch : self_.touches_) {
            if (touch.role == Role::push || !is_movable(touch.plan)) continue;
            if (enlist(touch.plan)) self_.impetuses_.push_back({touch.plan, own_impetus(touch.plan)});
            if (touch.role == Role::ground) plans_[touch.plan].stand_in = with_ground;
            const double mass = widen(world_.dynamics(touch.self).mass),
                         other = widen(world_.dynamics(touch.other).mass);
            if (touch.role == Role::side)
                self_.impetuses_.back().velocity +=
                    touch.normal *
                    (min_of(dot(velocity_at(world_, touch.other, touch.patch.points[0].point_a), touch.normal), 0.0) *
                     other / (mass + other));
        }
    }

    void pass_on(const Impetus& impetus, TouchSpace<D>& space) const {
        const std::uint32_t index = impetus.plan, body = all_[index].body;
        const Skin skin = world_.skin_of(body);
        const Collider<D>& collider = world_.collider(body);
        const Bounds<D> reach = bounds_of(collider.shape, Frame<D>{plans_[index].start, collider.basis()})
                                    .swept(impetus.velocity * world_.dt + plans_[index].ride)
                                    .grown(skin.end());
        self_.near_.clear();
        movers_.overlap(round_outward(reach), world_.layers_met_by(body), [&](std::uint32_t other) {
            if (world_.collider(other).motion == Motion::character && world_.responds(body, other))
                self_.near_.push_back(static_cast<std::uint32_t>(characters_.index_of(other)));
            return true;
        });
        std::sort(self_.near_.begin(), self_.near_.end());
        const TouchFinder<D> finder = finder_of(index, space);
        const bool is_forced = impetus.is_forced || !is_zero(plans_[index].push_velocity);
        for (const std::uint32_t next : self_.near_) {
            const bool is_held_up = all_[next].stance.grounded && plans_[next].carry_hits.size() != 0;
            const DVec<D> carried = is_held_up ? all_[next].stance.position - plans_[next].start : plans_[next].ride;
            const DVec<D> ride = (plans_[index].ride - carried) / world_.dt;
            const bool stands_in = plans_[index].stand_in != no_index;
            const bool shares_its_ride = !is_held_up && all_[index].last.ground.body == all_[next].last.ground.body;
            if (!stands_in && shares_its_ride && is_zero(impetus.velocity)) continue;
            const Touching<D> touch = finder.with_character(finder_of(next, space));
            // Even if the other keeps pace: moving in turns, it would find that one still in its way.
            const double speed = dot(impetus.velocity + ride, touch.normal);
            const bool closes = speed * world_.dt > max_of(touch.distance() - skin.gap, 0.0) + skin.margin();
            // A push may be turned any way.
            const bool leans = touch.distance() <= skin.end() &&
                               ((stands_in && plans_[next].stand_in != no_index) ||
                                !is_zero(all_[index].push_velocity) || all_[index].squeeze > 0 || is_forced);
            if (plans_[index].mount == next || plans_[next].mount == index) {
                if (!closes && !stands_in) continue;
            } else if (!(closes || leans) || touch.distance() <= -inner_radius(collider.shape)) {
                continue;  // those that were put into each other part by themselves
            }
            enlist(index);
            self_.pairs_.push_back(pair_key(index, next));
            if (enlist(next))
                self_.impetuses_.push_back(
                    {next, own_impetus(next) + touch.normal * max_of(speed - dot(own_impetus(next), touch.normal), 0.0),
                     is_forced || touch.distance() < -skin.end()});
        }
    }

    void follow_impetuses(TouchSpace<D>& space) const {
        for (std::uint32_t index = 0; index < plans_.size(); ++index)
            if (plans_[index].is_present && plans_[index].stand_in == no_index && is_movable(index) &&
                !(is_zero(own_impetus(index)) && is_zero(plans_[index].ride)))
                self_.impetuses_.push_back({index, own_impetus(index)});
        // The list grows while it is read.
        for (std::size_t next = 0; next < self_.impetuses_.size(); ++next)  // NOLINT(modernize-loop-convert)
            pass_on(Impetus(self_.impetuses_[next]), space);

        Array<PairKey>& pairs = self_.pairs_;
        std::sort(pairs.begin(), pairs.end());
        pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
        for (const PairKey key : pairs) {
            std::uint32_t own = first_of(key), other = second_of(key);
            if (plans_[other].mount == own) std::swap(own, other);
            if (plans_[own].mount == other && !is_movable(own)) continue;
            space.touches.push_back(finder_of(own, space).with_character(finder_of(other, space)));
            if (plans_[own].mount == other) plans_[own].stand_in = with_ground;
        }
    }

    void add_track(std::uint32_t index, const TouchFinder<D>& finder) const {
        const Collider<D>& collider = world_.collider(all_[index].body);
        const DVec<D> velocity = finder.velocity(), fall = finder.fall();
        Track<D>& track = self_.stand_ins_.tracks.emplace_back(
            all_[index].body, Leg<D>{0, plans_[index].start, (velocity + fall * 0.5) * world_.dt, velocity + fall},
            collider.basis());
        track.fall = fall;
        track.radii = {narrow(inner_radius(collider.shape)), narrow(outer_radius(collider.shape))};
    }

    std::uint32_t place_of(std::uint32_t body) const {
        if (world_.collider(body).motion != Motion::character) return world_.tracks.dynamic_index_of(body);
        const std::uint32_t stand_in = plans_[characters_.index_of(body)].stand_in;
        return stand_in == no_index ? no_index : static_cast<std::uint32_t>(world_.tracks.dynamic().size()) + stand_in;
    }

    void add_meeting(const Touching<D>& touch) const {
        const bool pushes = touch.role == Role::push;
        const std::uint32_t own = pushes && touch.self == all_[touch.plan].body ? no_index : place_of(touch.self);
        const std::uint32_t other = place_of(touch.other);
        const bool flips = other < own;
        const double side = flips ? -1 : 1;
        Meeting<D>& meeting = self_.stand_ins_.meetings.emplace_back();
        meeting.a = min_of(own, other), meeting.b = max_of(own, other);
        meeting.body_b = flips ? touch.self : touch.other;
        // An immovable character gives way to nothing but the mover that pushes it.
        const bool is_firm_character = world_.collider(meeting.body_b).motion == Motion::character &&
                                       is_zero(plans_[characters_.index_of(meeting.body_b)].push_velocity);
        meeting.rank = pushes ? Rank::dynamic
                       : is_firm_character || world_.collider(meeting.body_b).is_asleep()
                           ? Rank::fixed
                           : rank_of(world_, meeting.body_b);

        const auto point_of = [&](int i) {
            const auto& point = touch.patch.points[i];
            return point.point_a + touch.normal * (flips && !pushes ? point.distance : 0);
        };
        meeting.contact = {point_of(0), narrow(touch.normal * side), narrow(touch.distance()), {}, {}};
        (flips ? meeting.contact.piece_a : meeting.contact.piece_b) = touch.piece;
        PairManifold<D>& manifold = meeting.manifold;
        manifold.count = static_cast<std::uint8_t>(touch.patch.count);
        manifold.touches = !pushes && touch.distance() <= world_.skin_of(all_[touch.plan].body).end();
        manifold.blocks = true;
        for (int i = 0; i < touch.patch.count; ++i) {
            manifold.offsets[i] = narrow(point_of(i) - point_of(0));
            manifold.distances[i] = narrow(touch.patch.points[i].distance);
        }
        // The solver adds the motion of the track that carries a character.
        const Track<D>* carried = pushes && own == no_index ? world_.tracks.find(touch.self) : nullptr;
        const DVec<D> surface = touch.surface - (carried ? carried->first.shift / world_.dt : DVec<D>{});
        meeting.surface = narrow((touch.other_surface - surface) * side);
        meeting.friction = narrow(touch.friction), meeting.bounce = narrow(touch.bounce);
        meeting.most_force = pushes ? most_force_of(all_[touch.plan]) : unlimited;
    }

    // With no ground to grip, a floating character resists with its strength along each axis.
    void brace(const Character<D>& character) const {
        const std::uint32_t body = character.body;
        const Track<D>* carried = world_.tracks.find(body);
        const DVec<D> braked =
            Skid<D>(widen(world_.dynamics(body).velocity), character.settings.braking, world_.dt).left;
        const float gap = narrow(world_.skin_of(body).gap);
        for (int side = 0; side < 2 * D; ++side) {
            Meeting<D>& meeting = self_.stand_ins_.meetings.emplace_back();
            meeting.a = place_of(body), meeting.b = no_index;
            meeting.body_b = body, meeting.rank = Rank::dynamic;
            meeting.contact = {widen(world_.collider(body).position),
                               narrow(unit_axis<D>(side / 2) * (side % 2 * 2 - 1.0)),
                               gap,
                               {},
                               {}};
            meeting.manifold.count = 1, meeting.manifold.blocks = true, meeting.manifold.distances[0] = gap;
            meeting.surface = narrow(braked - (carried ? carried->first.shift / world_.dt : DVec<D>{}));
            meeting.most_force = most_force_of(character);
        }
    }
    static float most_force_of(const Character<D>& character) {
        return min_of(narrow(character.settings.strength), unlimited / 2);
    }

    // A pair keeps one load for all its meetings, which are in a row.
    void start_from_last_forces(const PairList<D>& pairs) const {
        const std::span<const Touching<D>> touches = self_.touches_;
        for (std::size_t first = 0, end = 0; first < touches.size(); first = end) {
            const Touching<D>& touch = touches[first];
            float points = 0;
            for (end = first; end < touches.size() && is_of_same_pair(touches[end], touch); ++end)
                points +=
                    self_.stand_ins_.meetings[end].manifold.touches ? static_cast<float>(touches[end].patch.count) : 0;
            const Pair* pair = points == 0 ? nullptr : pairs.find(pair_key(touch.self, touch.other));
            if (!pair || pairs.manifolds_of(*pair).empty()) continue;
            float load = 0;
            for (const PairManifold<D>& manifold : pairs.manifolds_of(*pair))
                for (const float part : manifold.loads) load += part;
            for (std::size_t i = first; i < end; ++i) {
                PairManifold<D>& manifold = self_.stand_ins_.meetings[i].manifold;
                if (manifold.touches) std::fill_n(manifold.loads.begin(), manifold.count, load / points);
                self_.touches_[i].was_pressed = load > 0;
            }
        }
    }

    Pushes& self_;
    const StepView<D>& world_;
    const Characters<D>& characters_;
    std::span<const Character<D>> all_;
    Plans plans_;
    const BoxTree<D>& movers_;
};

template <int D>
StandIns<D>& Pushes<D>::make_stand_ins(const StepView<D>& world, const Characters<D>& characters, Plans plans,
                                       PathTree<D>& paths, const PairList<D>& pairs) {
    stand_ins_.tracks.clear();
    stand_ins_.meetings.clear();
    if (plans.empty() || world.dt == 0) return touches_.clear(), stand_ins_;
    reuse(stand_ins_.tracks, stand_ins_.meetings, touches_, impetuses_, pairs_);
    const auto may_push = [&](std::size_t i) {
        const Character<D>& character = characters.all()[i];
        return world.dynamics(character.body).has_velocity() || !is_zero(character.push_velocity) ||
               !is_zero(plans[i].push_velocity) || !is_zero(plans[i].ride);
    };
    bool any = !world.tracks.dynamic().empty();
    for (std::size_t i = 0; i < plans.size() && !any; ++i) any = may_push(i);
    if (!any || (world.tracks.dynamic().empty() && !characters.can_meet(world))) return stand_ins_;
    paths.fit(world);
    Maker(*this, world, characters, plans, paths.tree()).run(pairs);
    return stand_ins_;
}

template StandIns<2>& Pushes<2>::make_stand_ins(const StepView<2>&, const Characters<2>&, Plans, PathTree<2>&,
                                                const PairList<2>&);
template StandIns<3>& Pushes<3>::make_stand_ins(const StepView<3>&, const Characters<3>&, Plans, PathTree<3>&,
                                                const PairList<3>&);

}  // namespace graze::detail
