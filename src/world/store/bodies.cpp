// Bodies: the sets, and a body's way between them.
#include "world/store/bodies.hpp"

#include "base/buffer.hpp"
#include "world/store/inertia.hpp"

namespace graze::detail {

namespace {

template <int D>
bool are_spread_alike(const Dynamics<D>& a, const Dynamics<D>& b) {
    return a.center_of_mass == b.center_of_mass && a.inertia == b.inertia;
}

}  // namespace

template <int D>
void Bodies<D>::move_to_set(std::uint32_t body, Set set) {
    const Collider<D>& moved = collider(body);
    if (moved.set == set) return;
    trees_.remove(body, moved.set);
    movers_are_tidy_ &= moved.set != Set::moving && set != Set::moving;
    departures_ += moved.set == Set::moving;
    sleepers_ -= moved.is_asleep();
    this->assign_set(body, set);
    sleepers_ += moved.is_asleep();

    if (set == Set::moving) {
        if (!moved.has(flag::listed)) movers_.push_back(body);
        this->set_listed(body, true);
        any_is_propelled_ |= moved.is_propelled();
        trees_.make_room_for_movers(movers_.size(), slots());
    }
    trees_.update(body, moved);
}

template <int D>
void Bodies<D>::note_edit(std::uint32_t body) {
    if (std::exchange(this->edit_edited_at(body), step_number_) != step_number_) edited_.push_back(body);
}

template <int D>
void Bodies<D>::note_layers(std::uint32_t body) {
    const Collider<D>& host = collider(body);
    if (has_roles(host.shape)) part_layers_.note(host.layer, part_layers_of(host.shape));
    if (host.motion >= Motion::dynamic) yielding_layers_ = yielding_layers_ | Layer{host.layer};
}

template <int D>
void Bodies<D>::disturb(std::uint32_t body) {
    note_edit(body);
    if (collider(body).set == Set::idle)
        wake(body);
    else if (collider(body).set != Set::absent)
        trees_.update(body, collider(body));
}

template <int D>
void Bodies<D>::wake(std::uint32_t body) {
    if (collider(body).set != Set::idle) return;
    move_to_set(body, Set::moving);
    if (dynamics(body).rest_time != 0) this->edit_dynamics(body).rest_time = 0;
    woken_.push_back(body);
}

template <int D>
void Bodies<D>::rouse(std::uint32_t body) {
    wake(body);
    if (dynamics(body).rest_time != 0) this->edit_dynamics(body).rest_time = 0;
}

template <int D>
void Bodies<D>::make_idle(std::uint32_t mover) {
    GRAZE_ASSERT(collider(mover).set == Set::moving && collider(mover).motion != Motion::character);
    move_to_set(mover, Set::idle);
}

// Puts the body into the set that suits its motion, or takes it out of the world.
template <int D>
void Bodies<D>::set_presence(std::uint32_t body, bool present) {
    Dynamics<D> restarted = dynamics(body);
    restarted.rest_time = 0;
    restarted.force = {};
    restarted.torque = {};
    this->edit_collider(body).put(flag::propelled, restarted.has_velocity());
    this->set_dynamics(body, restarted);
    const Set suited = collider(body).motion == Motion::fixed ? Set::fixed : Set::moving;
    move_to_set(body, present ? suited : Set::absent);
    note_edit(body);
}

template <int D>
void Bodies<D>::reserve(std::size_t count) {
    this->reserve_slots(count);
    trees_.reserve(count);
}

template <int D>
void Bodies<D>::shrink() {
    merged_movers_.clear();
    put_off_teleports_.clear();
    detail::shrink(movers_, edited_, woken_, surplus_, targets_, part_targets_, merged_movers_);
    this->shrink_slots();
    trees_.shrink(movers_.size(), slots());
}

template <int D>
std::uint32_t Bodies<D>::add(const Newcomer<D>& newcomer) {
    const std::uint32_t body = this->create({newcomer.label.user, newcomer.label.name, step_number_});
    trees_.make_slots(slots());
    Collider<D>& added = this->edit_collider(body);
    const bool is_listed = added.has(flag::listed);
    added = newcomer.collider;
    added.set = Set::absent;
    added.put(flag::listed, is_listed);
    this->set_dynamics(body, newcomer.dynamics);
    note_layers(body);
    set_presence(body, newcomer.collider.set != Set::absent);
    return body;
}

template <int D>
void Bodies<D>::add(const PreparedBodies<D>& chunk, Array<std::uint32_t>& added) {
    trees_.commit_resting();
    added.clear();
    for (const Newcomer<D>& newcomer : chunk.bodies) added.push_back(add(newcomer));
    trees_.commit_fixed_from(chunk.fixed, added);
}

template <int D>
void Bodies<D>::remove(std::uint32_t body) {
    set_presence(body, false);
    if (collider(body).has(flag::ignores_some))
        ignored_pairs_.remove_all_of(body, [&](std::uint32_t freed) { note_ignoring(freed, false); });
    this->destroy(body, this->label(body).added_at != step_number_);
}

template <int D>
void Bodies<D>::set_enabled(std::uint32_t body, bool enabled) {
    if ((collider(body).set != Set::absent) != enabled) set_presence(body, enabled);
}

template <int D>
void Bodies<D>::set_motion(std::uint32_t body, Motion motion) {
    const bool enabled = collider(body).set != Set::absent;
    set_presence(body, false);
    this->edit_collider(body).motion = motion;
    Dynamics<D>& changed = this->edit_dynamics(body);
    if (motion == Motion::fixed) changed.velocity = {};
    if (motion == Motion::fixed || motion == Motion::character) changed.angular_velocity = {};
    refresh_mass(collider(body), changed);
    note_layers(body);
    set_presence(body, enabled);
}

template <int D>
void Bodies<D>::set_layer(std::uint32_t body, Layer layer) {
    if (std::exchange(this->edit_collider(body).layer, layer.index) != layer.index) disturb(body);
    note_layers(body);
}

template <int D>
void Bodies<D>::set_flag(std::uint32_t body, std::uint8_t bit, bool value) {
    GRAZE_ASSERT((bit & (flag::derived | flag::propelled)) == 0);
    if (collider(body).has(bit) == value) return;
    this->edit_collider(body).put(bit, value);
    disturb(body);
}

template <int D>
void Bodies<D>::set_in_motion(std::uint32_t body) {
    this->edit_collider(body).put(flag::propelled, true);
    this->edit_dynamics(body);  // stored now, so that threads can edit it
    any_is_propelled_ |= collider(body).is_propelled();
    wake(body);
}

template <int D>
void Bodies<D>::set_velocities(std::uint32_t body, const Vec<D>& velocity, const Turn<D>& angular_velocity) {
    if (dynamics(body).velocity == velocity && dynamics(body).angular_velocity == angular_velocity) return;
    Dynamics<D>& changed = this->edit_dynamics(body);
    changed.velocity = velocity;
    changed.angular_velocity = angular_velocity;
    set_in_motion(body);
}

template <int D>
void Bodies<D>::set_target(std::uint32_t body, const Pose<D>& pose) {
    GRAZE_ASSERT(collider(body).motion == Motion::kinematic);
    targets_.push_back({this->handle(body), pose});
    set_in_motion(body);
}

template <int D>
void Bodies<D>::set_part_targets(std::uint32_t body, List<Pose<D>> poses) {
    GRAZE_ASSERT(collider(body).motion == Motion::kinematic && !fault_of_part_poses(collider(body).shape, poses));
    for (std::uint32_t part = 0; part < poses.size(); ++part)
        part_targets_.push_back({{this->handle(body), poses[part]}, part});
    set_in_motion(body);
}

template <int D>
void Bodies<D>::pose_parts(std::span<const PartTarget<D>> run) {
    const std::uint32_t mover = run[0].body.index;
    GRAZE_ASSERT(collider(mover).set == Set::moving && !trees_.follows_movers());
    auto& compound = own_geometry<CompoundGeometry<D>>(this->edit_collider(mover).shape);
    for (const PartTarget<D>& target : run)
        compound.parts[target.part].frame = frame_of<D>(target.pose.position, target.pose.rotation);
    compound.refit();
}

template <int D>
void Bodies<D>::set_mass_spread(std::uint32_t body, Dynamics<D> changed) {
    refresh_mass(collider(body), changed);
    const bool differs = !are_spread_alike(changed, dynamics(body));
    this->set_dynamics(body, changed);
    if (differs) disturb(body);
}

template <int D>
void Bodies<D>::set_center_of_mass(std::uint32_t body, const std::optional<Vec<D>>& center) {
    Dynamics<D> changed = dynamics(body);
    give_center<D>(changed, center);
    set_mass_spread(body, changed);
}

template <int D>
void Bodies<D>::set_inertia(std::uint32_t body, const std::optional<Turn<D>>& inertia) {
    Dynamics<D> changed = dynamics(body);
    give_inertia<D>(changed, inertia);
    set_mass_spread(body, changed);
}

template <int D>
void Bodies<D>::set_locks(std::uint32_t body, bool lock_rotation, std::uint8_t locked_axes) {
    if (dynamics(body).lock_rotation == lock_rotation && dynamics(body).locked_axes == locked_axes) return;
    Dynamics<D>& changed = this->edit_dynamics(body);
    if (lock_rotation && !changed.lock_rotation) changed.angular_velocity = {};
    if constexpr (D == 3)
        for (int axis = 0; axis < 3; ++axis)
            if ((locked_axes >> axis & 1) != 0 && !changed.is_locked(axis)) changed.angular_velocity[axis] = 0;
    changed.lock_rotation = lock_rotation;
    changed.locked_axes = locked_axes;
    disturb(body);
}

template <int D>
void Bodies<D>::apply_impulse(std::uint32_t body, const DVec<D>& linear, const DTurn<D>& angular) {
    GRAZE_ASSERT(collider(body).motion == Motion::dynamic);
    if (is_zero(linear) && is_zero(angular)) return;
    const Dynamics<D>& struck = dynamics(body);
    const DTurn<D> spin = times(inverse_inertia_of(struck, basis_of(collider(body).rotation)), angular);
    set_velocities(body, narrow(widen(struck.velocity) + linear / widen(struck.mass)),
                   narrow(widen(struck.angular_velocity) + spin));
    rouse(body);
}

template <int D>
void Bodies<D>::apply_force(std::uint32_t body, const DVec<D>& force, const DTurn<D>& torque) {
    GRAZE_ASSERT(collider(body).motion == Motion::dynamic);
    // No step would spend a disabled body's forces, so they would pile up.
    if ((is_zero(force) && is_zero(torque)) || !takes_forces(collider(body))) return;
    rouse(body);
    Dynamics<D>& pushed = this->edit_dynamics(body);
    pushed.force = narrow(widen(pushed.force) + force);
    pushed.torque = narrow(widen(pushed.torque) + torque);
}

template <int D>
void Bodies<D>::follow_shape(std::uint32_t body) {
    note_layers(body);
    if (collider(body).has(flag::propelled))
        std::erase_if(part_targets_, [&](const PartTarget<D>& target) { return target.body.index == body; });
    if (collider(body).motion == Motion::dynamic) spread_mass(collider(body).shape, this->edit_dynamics(body));
}

template <int D>
void Bodies<D>::set_shape(std::uint32_t body, const Shape<D>& shape) {
    this->edit_collider(body).shape = shape;
    follow_shape(body);
    disturb(body);
}

template <int D>
Result<> Bodies<D>::edit_shape(std::uint32_t body, FunctionRef<Result<>(Shape<D>&)> edit, Disturbs disturbs) {
    GRAZE_ASSERT(disturbs == Disturbs::body || collider(body).set == Set::fixed);
    const Result<> done = edit(this->edit_collider(body).shape);
    if (!done) return done;
    follow_shape(body);
    if (disturbs == Disturbs::body)
        disturb(body);
    else
        trees_.update(body, collider(body));
    return done;
}

template <int D>
void Bodies<D>::ignore(PairKey key, bool ignored) {
    GRAZE_ASSERT(ignores(key) != ignored);
    if (!ignored) return ignored_pairs_.remove(key, [&](std::uint32_t freed) { note_ignoring(freed, false); });
    ignored_pairs_.add(key);
    for (const std::uint32_t body : {first_of(key), second_of(key)}) note_ignoring(body, true);
}

template <int D>
void Bodies<D>::keep_history(bool on) {
    counts_teleports_ = on;
    this->restart(Follower::history);
}

template <int D>
void Bodies<D>::begin_step() {
    trees_.forget_movers();
    trees_.commit_resting();
    tidy_movers();
}

template <int D>
void Bodies<D>::tidy_movers() {
    if (std::exchange(movers_are_tidy_, true)) return;
    std::erase_if(movers_, [&](std::uint32_t body) {
        const bool has_left = collider(body).set != Set::moving;
        if (has_left) this->set_listed(body, false);
        return has_left;
    });
    const auto newcomers = std::is_sorted_until(movers_.begin(), movers_.end());
    if (newcomers == movers_.end()) return;
    std::sort(newcomers, movers_.end());
    refill(merged_movers_, movers_.size(), 0u);
    std::merge(movers_.begin(), newcomers, newcomers, movers_.end(), merged_movers_.begin());
    std::copy(merged_movers_.begin(), merged_movers_.end(), movers_.begin());
}

template <int D>
void Bodies<D>::drain_woken(FunctionRef<void(std::uint32_t)> visit) {
    // The list grows as the waking spreads.
    for (std::size_t i = 0; i < woken_.size(); ++i) visit(woken_[i]);  // NOLINT(modernize-loop-convert)
    woken_.clear();
}

template <int D>
void Bodies<D>::finish_step() {
    edited_.clear();
    this->recycle_retired();
    ++step_number_;
    for (const std::uint32_t body : surplus_) {
        this->edit_collider(body).put(flag::surplus, false);
        disturb(body);
    }
    surplus_.clear();
}

template <int D>
void Bodies<D>::make_surplus(std::uint32_t mover) {
    GRAZE_ASSERT(collider(mover).is_dynamic_solid() && !collider(mover).has(flag::surplus));
    this->edit_collider(mover).put(flag::surplus, true);
    surplus_.push_back(mover);
}

template <int D>
void Bodies<D>::save(Saved& saved) {
    this->save_slots(saved.slots);
    saved.movers.clear();
    make_room(saved.movers, movers_.size());
    for (const std::uint32_t body : movers_)
        if (collider(body).set == Set::moving) saved.movers.push_back(body);
    make_room(saved.mover_records, saved.movers.size());
    saved.mover_records.resize(saved.movers.size());
    for (std::size_t i = 0; i < saved.movers.size(); ++i) this->get(saved.movers[i], saved.mover_records[i]);
    copy_to(saved.edited, edited_);
    copy_to(saved.woken, woken_);
    copy_to(saved.targets, targets_);
    copy_to(saved.part_targets, part_targets_);
    saved.ignored_pairs.copy(ignored_pairs_);
    saved.sleepers = sleepers_;
    saved.step_number = step_number_;
}

template <int D>
void Bodies<D>::restore(const Saved& saved) {
    trees_.forget_movers();
    trees_.make_slots(saved.slots.records.size());
    const auto put_back = [&](std::uint32_t body, const BodyRecord<D>& record) {
        const Set before = collider(body).set;
        if (before != record.collider.set) trees_.remove(body, before);
        departures_ += before == Set::moving && record.collider.set != Set::moving;
        this->put(body, record);
        note_layers(body);
        if (record.collider.set != Set::moving) trees_.update(body, collider(body));
    };
    for (const std::uint32_t body : movers_) this->set_listed(body, false);
    this->restore_slots(saved.slots, put_back, [&] {
        for (std::size_t i = 0; i < saved.movers.size(); ++i) put_back(saved.movers[i], saved.mover_records[i]);
    });
    copy_to(movers_, saved.movers);
    copy_to(edited_, saved.edited);
    copy_to(woken_, saved.woken);
    copy_to(targets_, saved.targets);
    copy_to(part_targets_, saved.part_targets);
    ignored_pairs_.copy(saved.ignored_pairs);
    sleepers_ = saved.sleepers;
    step_number_ = saved.step_number;
    movers_are_tidy_ = false;
    any_is_propelled_ = true;
    trees_.make_room_for_movers(movers_.size(), slots());
}

// Teleports

template <int D>
void Bodies<D>::teleport(std::uint32_t body, const Pose<D>& pose) {
    if (collider(body).position == pose.position && collider(body).rotation == pose.rotation) return;
    Collider<D>& moved = this->edit_collider(body);
    const bool is_propelled = moved.has(flag::propelled);
    if (is_propelled) std::erase_if(targets_, [&](const Target<D>& target) { return target.body.index == body; });
    if (counts_teleports_ && moved.position != pose.position) this->count_teleport(body);
    moved.position = pose.position;
    moved.rotation = pose.rotation;
    if (is_propelled || moved.motion == Motion::dynamic) this->edit_dynamics(body).residue = {};
    disturb(body);
}

template <int D>
void Bodies<D>::relocate(std::uint32_t body, const Vec<D>& position) {
    if (std::exchange(this->edit_collider(body).position, position) != position) disturb(body);
}

template <int D>
void Bodies<D>::shift_origin(const DVec<D>& origin) {
    const auto shift = [&](Vec<D>& position) { position = narrow(widen(position) - origin); };
    trees_.forget_movers();
    for (std::uint32_t body = 0; body < slots(); ++body) {
        shift(this->edit_collider(body).position);
        if (collider(body).motion == Motion::dynamic) shift(this->edit_dynamics(body).rest_position);
        trees_.update(body, collider(body));
    }
    for (Target<D>& target : targets_) shift(target.pose.position);
}

template <int D>
const char* Bodies<D>::find_fault() const {
    if (const char* fault = this->find_fault_in_slots()) return fault;
    struct Listings {
        int as_mover = 0, as_edited = 0, as_ignoring = 0;
    };
    Array<Listings> listings(slots());
    for (const std::uint32_t body : movers_) ++listings[body].as_mover;
    for (const std::uint32_t body : edited_) ++listings[body].as_edited;
    ignored_pairs_.for_each(
        [&](PairKey key) { ++listings[first_of(key)].as_ignoring, ++listings[second_of(key)].as_ignoring; });
    if (!ignored_pairs_.is_sound()) return "the ignored pairs are out of order";
    if (movers_are_tidy_ && !std::is_sorted(movers_.begin(), movers_.end())) return "the movers are out of order";

    std::size_t asleep = 0;
    for (std::uint32_t body = 0; body < slots(); ++body) {
        const Collider<D>& found = collider(body);
        const bool moves = found.set == Set::moving, is_listed = found.has(flag::listed);
        if (!suits_its_set(found, this->is_alive(body), is_edited(body))) return "a body's set does not suit it";
        if (listings[body].as_mover != int{is_listed} || (moves != is_listed && (moves || movers_are_tidy_)))
            return "the list of movers is wrong";
        if (listings[body].as_edited != int{is_edited(body)}) return "the list of edited bodies is wrong";
        if ((listings[body].as_ignoring != 0) != found.has(flag::ignores_some))
            return "a body does not know whether it ignores others";
        if (moves &&
            ((found.is_propelled() && !any_is_propelled_) || (dynamics(body).has_velocity() && !found.moves_itself())))
            return "the step would overlook a body that moves";
        asleep += found.is_asleep();
        if (!this->is_alive(body)) continue;
        for (std::uint64_t left = part_layers_of(found.shape).bits; left != 0; left &= left - 1)
            if (!Layers(part_layers_.hosts_of(Layers(left & (0 - left)))).contains({found.layer}))
                return "the layer of a part is not known";
        if (found.motion >= Motion::dynamic && !yielding_layers_.contains({found.layer}))
            return "the layer of a body that yields is not known";
        Dynamics<D> fresh = dynamics(body);
        refresh_mass(found, fresh);
        if (!are_spread_alike(fresh, dynamics(body))) return "a body's centre of mass or inertia is stale";
        if (fresh.has_force() && !takes_forces(found)) return "a body has a force that no step would spend";
    }
    if (asleep != sleepers_) return "the sleepers are miscounted";
    return trees_.find_fault(this->colliders());
}

template class Bodies<2>;
template class Bodies<3>;

}  // namespace graze::detail
