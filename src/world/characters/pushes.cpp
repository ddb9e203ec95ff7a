// What the solver did to a stand-in becomes the character's.
//
// In the air that is its flight. On the ground the controller must still follow stairs and slopes, so each body that
// pushes it becomes a fence that its walk has to end beyond, and the speed that it gained is a knock-back.
#include "world/characters/pushes.hpp"

namespace graze::detail {

template <int D>
class Pushes<D>::Reader {
public:
    Reader(Pushes& self, const StepView<D>& world, Characters<D>& characters, Plans plans, std::uint32_t index)
        : self_(self),
          world_(world),
          characters_(characters),
          plans_(plans),
          character_(characters.all()[index]),
          plan_(plans[index]),
          gait_(gait_of(world, character_)),
          skin_{gait_.gap},
          stands_(stays_grounded(world, character_, gait_)),
          stand_in_(self.stand_in_of(plan_)) {
        plan_.partners.first = static_cast<std::uint32_t>(self.partners_.size());
        plan_.loads.first = static_cast<std::uint32_t>(self.loads_.size());
    }

    void read(const Touching<D>& touch, const Meeting<D>& meeting) {
        const bool is_own = touch.self == character_.body || touch.role == Role::push;
        const std::uint32_t body = is_own ? touch.other : touch.self;
        const double impulse = widen(meeting.manifold.impulse);
        const Motion motion = world_.collider(body).motion;
        if (touch.role == Role::push) return note_push(touch, impulse);
        if (touch.role == Role::head && stands_ && motion == Motion::dynamic) note_load(body, impulse);
        if (!stand_in_) return;
        if (motion == Motion::kinematic && touch.role != Role::ground &&
            (impulse > 0 || (!mover_ && plan_.carry_hits.size() != 0)))
            mover_ = &touch;
        const DVec<D> away = touch.normal * (is_own ? -1 : 1);
        if (impulse > 0) {
            const DVec<D> velocity = velocity_of(body, touch.patch.points[0].point_a);
            fastest_pusher_ = max_of(fastest_pusher_, touch.friction > 0 ? length(velocity) : dot(velocity, away));
        }
        const bool presses = impulse > 0 || touch.distance() < -skin_.margin();
        if (is_firm(motion) || world_.collider(body).is_asleep() || !(presses || motion == Motion::character)) return;
        deepest_ = max_of(deepest_, -touch.distance());
        is_held_ = is_held_ || presses;
        is_sunk_ = is_sunk_ || (touch.role == Role::ground && is_own && touch.distance() < -2 * skin_.end());
        const DVec<D> normal = stands_ ? flatten(away, gait_.up) : away;
        if ((touch.role == Role::ground && is_own) || length(normal) < 1 - cosines::same_quarter) return;
        is_pushed_ = true;
        is_pressed_ = is_pressed_ || presses;
        impulse_ += impulse;
        const DVec<D> end = stand_in_->first.at(1) + (is_own ? touch.surface : touch.other_surface) * world_.dt;
        Fence<D> fence{body, normal / length(normal), dot(normal, end) / length(normal) - skin_.noise()};
        if (motion == Motion::character) fence.plan = static_cast<std::uint32_t>(characters_.index_of(body));
        fence.room = max_of(touch.distance() - skin_.gap, 0.0);
        // What only stands in its way may yet be climbed.
        if (!stands_ || motion == Motion::character || fence.shortfall(character_.stance.position) > skin_.noise())
            self_.partners_.push_back(fence);
    }

    void finish(Tracks<D>& tracks) const {
        plan_.partners.last = static_cast<std::uint32_t>(self_.partners_.size());
        plan_.loads.last = static_cast<std::uint32_t>(self_.loads_.size());
        if (!stand_in_) return;
        const bool is_crushed = take_crush(tracks);
        plan_.squeeze = max_of(deepest_, is_pressed_ ? skin_.noise() : 0);
        // Carrying knew nothing of what else is in the way.
        const bool is_squeezed = is_crushed || (mover_ && is_held_) || is_sunk_;
        if (!is_pushed_ && !is_squeezed) return;
        hold_back();
        const DVec<D> position = character_.stance.position;
        const bool walks_level = stands_ || (gait_.floats && plan_.walks);
        if (!plan_.walks && !stands_)
            plan_.shift =
                move_beyond(self_.partners_of(plan_), position, {});  // its next move is the flight that the solver saw
        else if (!walks_level || is_squeezed)
            plan_.shift = stand_in_->first.at(1) - position;
        plan_.is_pushed = walks_level;
        plan_.flown = plan_.walks && !walks_level;
        Stance<D>& stance = character_.stance;
        const DVec<D> own = is_crushed ? DVec<D>{} : own_velocity();
        // The step moves one that is driven by hand by its drift, and must not go on against what has stopped it.
        if (!plan_.walks && !is_zero(stance.drift))
            stance.drift = is_crushed ? own : stance.drift + own - stance.velocity;
        stance.velocity = own;
        plan_.end = stance;
    }

private:
    DVec<D> velocity_of(std::uint32_t body, const DVec<D>& point) const {
        if (world_.collider(body).motion != Motion::character) return velocity_at(world_, body, point);
        const CharacterPlan<D>& plan = plans_[characters_.index_of(body)];
        const Track<D>* stand_in = self_.stand_in_of(plan);
        return stand_in ? stand_in->first.velocity : plan.push_velocity;
    }

    // The solver lets a wedge multiply a push many times over.
    void hold_back() const {
        Leg<D>& leg = self_.stand_ins_.tracks[plan_.stand_in].first;
        const double own = length(character_.stance.velocity + gravity_of(world_, character_) * world_.dt) +
                           length(character_.borne_velocity) + length(plan_.ride) / world_.dt;
        leg.velocity = no_longer_than(leg.velocity, max_of(own, 2 * fastest_pusher_));
        const DVec<D> excess =
            leg.shift - no_longer_than(leg.shift, max_of(own, most_leverage * fastest_pusher_) * world_.dt + deepest_ +
                                                      skin_.end());
        leg.shift -= excess;
        for (Fence<D>& fence : std::span(self_.partners_).subspan(plan_.partners.first))
            fence.least -= dot(fence.normal, excess);
    }

    // The solver may have missed what holds the character. Then an overlap grows, step after step.
    bool take_crush(Tracks<D>& tracks) const {
        std::uint32_t body = stand_in_->crusher;
        if (body == no_index && mover_ && deepest_ > 4 * skin_.end() && character_.squeeze > skin_.end() &&
            deepest_ > character_.squeeze) {
            self_.stand_ins_.tracks[plan_.stand_in].first.shift = plan_.ride;
            Hit<D> hit{
                character_.body,   body = mover_->other, 0, mover_->normal, narrow(mover_->patch.points[0].point_a),
                gait_.shape.piece, mover_->piece};
            hit.crushes = hit.solved = true;
            tracks.add_hits({&hit, 1});
        }
        if (body == no_index || world_.collider(body).motion != Motion::kinematic) return false;
        character_.crusher = world_.bodies.handle(body);
        return plan_.crushed = true;
    }

    DVec<D> own_velocity() const {
        const DVec<D> before = character_.stance.velocity;
        if (!is_pressed_ && (stands_ || gait_.floats))
            return plan_.walks ? Skid<D>(level_part(gait_, before), gait_.braking, world_.dt).left : before;
        DVec<D> own = stand_in_->first.velocity;
        if (character_.stance.grounded)
            own -= (plan_.mount == no_index ? ride_on(world_, character_, plan_.foot) : plan_.ride) / world_.dt;
        if (!stands_) return plan_.walks ? own : own - gravity_of(world_, character_) * world_.dt;

        own = flatten(own, gait_.up);
        const DVec<D> by_movers = plan_.push_velocity;
        if (is_zero(by_movers) && length(own) * world_.dt > skin_.noise()) plan_.push_velocity = own;
        own = walk_after_push(own, by_movers);
        // Only pushes are a knock-back, and not a ground that rolls away under it.
        own = no_longer_than(own, min_of(length(before) + impulse_ / widen(world_.dynamics(character_.body).mass),
                                         max_of(length(before), 2 * fastest_pusher_)));
        return length(own) * world_.dt < skin_.noise() ? DVec<D>{} : own;
    }

    void note_push(const Touching<D>& touch, double impulse) {
        if (impulse <= hardest_push_) return;
        hardest_push_ = impulse;
        const DVec<D> point = touch.patch.points[1].point_a;
        plan_.pushed = {touch.piece, world_.bodies.handle(touch.other), narrow(point), narrow(-touch.normal),
                        narrow(velocity_at(world_, touch.other, point))};
    }

    // It carries what it bears alone, and could lift.
    void note_load(std::uint32_t body, double impulse) const {
        const Dynamics<D>& dynamics = world_.dynamics(body);
        const double weight =
            -dot(widen(world_.settings.gravity), gait_.up) * widen(dynamics.gravity_scale) * widen(dynamics.mass);
        if (weight > 0 && weight <= character_.settings.strength && impulse > 0.75 * weight * world_.dt &&
            (self_.loads_.size() == plan_.loads.first || self_.loads_.back() != body))
            self_.loads_.push_back(body);
    }

    Pushes& self_;
    const StepView<D>& world_;
    const Characters<D>& characters_;
    Plans plans_;
    Character<D>& character_;
    CharacterPlan<D>& plan_;
    Gait<D> gait_;
    Skin skin_;
    bool stands_;
    const Track<D>* stand_in_;
    const Touching<D>* mover_ = nullptr;  // a kinematic body that presses it
    double hardest_push_ = 0, deepest_ = 0;
    double impulse_ = 0, fastest_pusher_ = 0;      // of the bodies that press it
    bool is_held_ = false;                         // a body that yields presses it from any side, or bears it
    bool is_sunk_ = false;                         // into its ground
    bool is_pushed_ = false, is_pressed_ = false;  // without the second, it only keeps pace with others
};

namespace {

// Leaves a pair the forces of its meetings, and notes their first hit.
template <int D>
void report_pair(const StepView<D>& world, std::uint32_t body, std::span<const Touching<D>> touches,
                 std::span<const Meeting<D>> meetings, PairStore<D>& pairs, Tracks<D>& tracks) {
    const std::uint32_t other = touches[0].other;
    const Pair* pair = pairs.live().find(pair_key(body, other));
    const bool yields = world.collider(other).yields(), is_told = pair && pair->touching;
    float load = 0, impulse = 0;
    const Touching<D>* hardest = nullptr;
    for (std::size_t i = 0; i < touches.size(); ++i) {
        const Touching<D>& touch = touches[i];
        const PairManifold<D>& manifold = meetings[i].manifold;
        const bool pushes = touch.role == Role::push;
        for (const float part : manifold.loads) load += pushes ? 0 : part;
        impulse += manifold.impulse;
        const bool is_new = !is_told || (!pushes && !touch.was_pressed && touch.role != Role::ground &&
                                         touch.distance() > world.skin_of(body).most());
        if (yields && manifold.impulse > 0 && is_new && (!hardest || touch.closing_speed > hardest->closing_speed))
            hardest = &touch;
    }
    for (std::uint32_t i = 0; pair && i < pairs.live().manifolds_of(*pair).size(); ++i) {
        PairManifold<D>& manifold = pairs.edit_manifold(pair->first_manifold + i);
        manifold.loads = {};
        manifold.loads[0] = i == 0 ? min_of(load, unlimited) : 0;
        manifold.impulse = i == 0 ? min_of(impulse, unlimited) : 0;
    }
    if (!hardest || !(hardest->closing_speed > 0)) return;
    const auto& point = hardest->patch.points[hardest->role == Role::push ? 1 : 0];
    Hit<D> hit{body,
               other,
               clamp_between(point.distance / (hardest->closing_speed * world.dt), 0.0, 1.0),
               hardest->normal,
               narrow(point.point_a),
               {0, 0, ShapeAccess::data(world.collider(body).shape).material},
               hardest->piece};
    hit.speed = hardest->closing_speed;
    hit.impulse = widen(impulse);
    hit.solved = true;
    tracks.add_hits({&hit, 1});
}

}  // namespace

template <int D>
void Pushes<D>::read_outcome(const StepView<D>& world, Characters<D>& characters, Plans plans, PairStore<D>& pairs,
                             Tracks<D>& tracks) {
    reuse(partners_, loads_, sides_);
    const std::span<const Touching<D>> touches = touches_;
    const std::span<const Meeting<D>> meetings = stand_ins_.meetings;
    for (std::size_t first = 0, end = 0; first < touches.size(); first = end) {
        for (end = first; end < touches.size() && is_of_same_pair(touches[end], touches[first]);) ++end;
        report_pair(world, characters.all()[touches[first].plan].body, touches.subspan(first, end - first),
                    meetings.subspan(first, end - first), pairs, tracks);
    }

    // Each character reads its meetings in a row: its plan is the upper half of a word, and the meeting the lower.
    for (std::uint32_t i = 0; i < touches.size(); ++i) {
        sides_.push_back(std::uint64_t{touches[i].plan} << 32 | i);
        if (world.collider(touches[i].other).motion == Motion::character)
            sides_.push_back(std::uint64_t{characters.index_of(touches[i].other)} << 32 | i);
    }
    std::sort(sides_.begin(), sides_.end());
    for (auto side = sides_.begin(); side != sides_.end();) {
        const auto index = static_cast<std::uint32_t>(*side >> 32);
        Reader reader(*this, world, characters, plans, index);
        for (; side != sides_.end() && *side >> 32 == index; ++side)
            reader.read(touches[static_cast<std::uint32_t>(*side)], meetings[static_cast<std::uint32_t>(*side)]);
        reader.finish(tracks);
    }
}

template <int D>
DVec<D> Pushes<D>::walked_by(const Character<D>& character, const CharacterPlan<D>& plan) const {
    const Track<D>* stand_in = stand_in_of(plan);
    const DVec<D> by_hand = character.trail.empty() ? DVec<D>{} : plan.start - character.trail.front();
    return by_hand + plan.end.position - (stand_in ? stand_in->first.at(1) : character.stance.position);
}

template <int D>
void Pushes<D>::carry_loads(const StepView<D>& world, const Characters<D>& characters, Plans plans,
                            Tracks<D>& tracks) const {
    for (std::size_t i = 0; i < plans.size() && !loads_.empty(); ++i) {
        const Character<D>& character = characters.all()[i];
        // The solver has taken it to walk on as before.
        const DVec<D> change = walked_by(character, plans[i]) - character.walked * world.dt;
        for (const std::uint32_t body : loads_of(plans[i])) {
            Leg<D>& leg = tracks.of(body).first;
            leg.shift += change;
            leg.velocity += flatten(change, character.settings.up) / world.dt;
        }
    }
}

template <int D>
void take_blows(const StepView<D>& world, const Characters<D>& characters, Bodies<D>& bodies) {
    for (const Hit<D>& hit : world.tracks.hits()) {
        const double give =
            hit.solved || hit.undone || hit.impulse == 0 ? 0 : give_of_character(world, hit.b, hit.normal);
        if (give == 0) continue;
        const Character<D>& character = characters.of(hit.b);
        Vec<D>& velocity = bodies.edit_dynamics(hit.b).velocity;
        DVec<D> direction = hit.normal;
        double impulse = hit.impulse;
        if (character.stance.grounded) {
            direction = flatten(direction, character.settings.up);
            impulse -= character.settings.strength * world.dt;  // its grip
        }
        // A second hit in a step has found it as the first did.
        const double gain = impulse * give - max_of(dot(widen(velocity) - character.stance.velocity, hit.normal), 0.0);
        if (gain > 0) velocity = narrow(widen(velocity) + direction * gain);
    }
}

#define GRAZE_INSTANTIATE(D)                                                                                     \
    template void Pushes<D>::read_outcome(const StepView<D>&, Characters<D>&, Plans, PairStore<D>&, Tracks<D>&); \
    template DVec<D> Pushes<D>::walked_by(const Character<D>&, const CharacterPlan<D>&) const;                   \
    template void Pushes<D>::carry_loads(const StepView<D>&, const Characters<D>&, Plans, Tracks<D>&) const;     \
    template void take_blows(const StepView<D>&, const Characters<D>&, Bodies<D>&);
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze::detail
