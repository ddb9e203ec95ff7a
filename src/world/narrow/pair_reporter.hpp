// Follows one pair of any kind through the step: its events, and its contacts at the end.
#pragma once

#include "base/min_max.hpp"
#include "world/narrow/contacts.hpp"
#include "world/narrow/detection.hpp"
#include "world/narrow/narrow_phase.hpp"
#include "world/narrow/passage.hpp"
#include "world/narrow/touching.hpp"

namespace graze::detail {

template <int D>
class PairReporter {
public:
    PairReporter(const NarrowInput<D>& input, NarrowSpace<D>& space, PairKey key, const Pair* before)
        : input_(input),
          world_(input.world),
          space_(space),
          a_(first_of(key)),
          b_(second_of(key)),
          before_(before),
          pair_{key, 0, 0, 0, PairKind::unrelated, false, false, false, 0} {
        space.found.aim(pair_);
    }

    // The pair is no longer near.
    void end_earlier_pair() {
        leave_triggers(before_->inside);
        end_earlier_solids();
    }

    void update(std::span<const std::uint32_t> hits) {
        pair_.kind = world_.kind_of(a_, b_);
        const std::uint8_t senses = pair_.kind == PairKind::unrelated ? 0 : world_.senses_of(a_, b_);
        if (before_) {
            leave_triggers(before_->inside & ~senses);
            pair_.inside = before_->inside & senses;
            if (before_->kind != pair_.kind) end_earlier_solids();
        }
        if (pair_.kind == PairKind::unrelated) return;
        touching_ = before_ && before_->touching;
        moved_ = world_.tracks.moves(a_) || world_.tracks.moves(b_);
        for (const std::uint8_t sensor : {sense::of_a, sense::of_b})
            if ((senses & sensor) != 0) update_trigger(sensor);
        if (pair_.kind == PairKind::responding) update_responding(hits);
        if (pair_.kind == PairKind::detected) update_detected();
        pair_.touching = touching_;
        GRAZE_ASSERT(!touching_ || pair_.contact_count != 0);
        if (pair_.contact_count == 0) pair_.kind = PairKind::sensing, pair_.held = pair_.crushed = false;
        if (pair_.contact_count != 0 || pair_.inside != 0) space_.found.pairs.push_back(pair_);
    }

private:
    GRAZE_INLINE Frame<D> end_frame(std::uint32_t body) const {
        const Collider<D>& collider = world_.collider(body);
        if (const Glide<D>* glide = world_.tracks.glides().find(body)) return collider.frame_at(glide->end);
        const Track<D>* track = world_.tracks.find(body);
        return track ? Frame<D>{widen(track->end.position), track->end_basis} : collider.frame();
    }

    void add_event(Event kind, double time, std::uint32_t a, std::uint32_t b) {
        detail::add_event(world_.bodies, space_.events, kind, a, b).fraction =
            narrow(clamp_between(time, 0.0, 1.0)) + 0.0f;
    }

    void end_earlier_solids() {
        if (std::exchange(before_, nullptr)->touching) add_event(Event::collision_exit, 0, a_, b_);
    }

    void leave_triggers(int sensors) {
        if ((sensors & sense::of_a) != 0) add_event(Event::trigger_exit, 0, a_, b_);
        if ((sensors & sense::of_b) != 0) add_event(Event::trigger_exit, 0, b_, a_);
    }

    void change(double time) {
        touching_ = !touching_;
        now_ = max_of(now_, time);
        add_event(touching_ ? Event::collision_enter : Event::collision_exit, now_, a_, b_);
    }

    // Fills in the last event.
    void describe(const PairContact<D>& contact, double speed, double impulse = 0) {
        detail::describe(space_.events.back(), contact);
        space_.events.back().speed = narrow(speed);
        space_.events.back().impulse = narrow(impulse);
    }

    PairContact<D> contact_of(const Hit<D>& hit) const {
        if (hit.a == a_) return {widen(hit.point), narrow(hit.normal), 0, hit.piece_a, hit.piece_b};
        return {widen(hit.point), narrow(-hit.normal), 0, hit.piece_b, hit.piece_a};
    }

    double closing_speed(const PairContact<D>& contact, double time) const {
        if (!moved_ || world_.dt == 0) return 0;
        const DVec<D> relative =
            world_.seen_course(a_)->of_part(contact.piece_a.part).shift_of_point(contact.point_a, time) -
            world_.seen_course(b_)->of_part(contact.piece_b.part).shift_of_point(contact.point_a, time);
        return dot(relative, widen(contact.normal)) / world_.dt;
    }

    // Passing pairs: triggers, and solids of which neither yields.

    void describe_detected(const PairContact<D>& contact) {
        const double speed = max_of(0.0, closing_speed(contact, now_));
        describe(contact, speed);
        if (speed <= world_.settings.impact_speed) return;
        add_event(Event::impact, now_, a_, b_);
        describe(contact, speed);
    }

    GRAZE_INLINE void update_detected() {
        const auto skin = [&] { return world_.skin_of(a_, b_); };
        const Passage<D> passage(world_, a_, b_, 0);
        PairContact<D> contact;
        if (moved_) {
            const double leeway = touching_distance(PairKind::detected, true, skin);
            passage.follow(touching_, leeway, space_.nearness, [&](double time) {
                change(time);
                if (touching_ && passage.find_deepest_at(time, 2 * leeway, contact)) describe_detected(contact);
            });
        }
        const bool touches = passage.find_deepest(end_frame(a_), end_frame(b_),
                                                  touching_distance(PairKind::detected, touching_, skin), contact);
        if (touches != touching_) {
            change(moved_ ? 1 : 0);
            if (touches) describe_detected(contact);
        }
        if (!touches) return;
        space_.found.contacts.push_back(contact);
        pair_.contact_count = 1;
    }

    // The point is on the smaller of the two, as one that was put deep into the other is far from its surface.
    void describe_entry(PairContact<D> contact, std::uint8_t sensor, double time) {
        const double speed = max_of(0.0, closing_speed(contact, time));
        const auto size_of = [&](std::uint32_t body, const Piece& piece) {
            const Shape<D>& shape = world_.collider(body).shape;
            return outer_radius(shape.kind() == ShapeKind::compound ? rig_of(shape).parts[piece.part].shape : shape);
        };
        if (size_of(b_, contact.piece_b) < size_of(a_, contact.piece_a))
            contact.point_a += widen(contact.normal) * widen(contact.distance);
        if (sensor == sense::of_b)
            contact = {contact.point_a, -contact.normal, contact.distance, contact.piece_b, contact.piece_a};
        describe(contact, speed);
    }

    void update_trigger(std::uint8_t sensor) {
        const Skin skin = world_.skin_of(a_, b_);
        const Passage<D> passage(world_, a_, b_, sensor);
        const auto is_inside = [&] { return (pair_.inside & sensor) != 0; };
        const auto distance = [&](bool inside) {
            return touching_distance(PairKind::sensing, inside, [&] { return skin; });
        };
        double now = 0;
        const auto toggle = [&](double time) {
            pair_.inside ^= sensor;
            now = max_of(now, time);
            add_event(is_inside() ? Event::trigger_enter : Event::trigger_exit, now, sensor == sense::of_a ? a_ : b_,
                      sensor == sense::of_a ? b_ : a_);
            if (PairContact<D> contact; is_inside() && passage.find_deepest_at(now, skin.end(), contact))
                describe_entry(contact, sensor, now);
        };
        if (moved_) passage.follow(is_inside(), distance(true), space_.nearness, toggle);
        if (passage.are_within(end_frame(a_), end_frame(b_), distance(is_inside())) != is_inside())
            toggle(moved_ ? 1 : 0);
    }

    // Responding pairs: they enter by a hit or by ending the step within the skin.

    // When the contacts that the step began with have opened by the skin, if the two keep on as they start.
    double opening_time(std::span<const PairContact<D>> contacts, const Skin& skin) const {
        double last = 0;
        for (const PairContact<D>& contact : contacts) {
            const double opening = -closing_speed(contact, 0) * world_.dt;
            if (opening <= 0) return infinity;
            last = max_of(last, (skin.end() - widen(contact.distance)) / opening);
        }
        return last;
    }

    // Returns when the two part after the last hit.
    double replay_hits(std::span<const std::uint32_t> hits, std::span<const PairContact<D>> earlier) {
        const Skin skin = world_.skin_of(a_, b_);
        double parting = touching_ ? opening_time(earlier, skin) : infinity;
        const bool has_pieces = !is_one_piece(world_.collider(a_).shape) || !is_one_piece(world_.collider(b_).shape);
        const bool rests_elsewhere = has_pieces && touching_ && parting == infinity;
        DVec<D> pressing{};  // the normal of the last impact, while the two are still pressed together by it
        for (const std::uint32_t index : hits) {
            const Hit<D>& hit = world_.tracks.hits()[index];
            const PairContact<D> contact = contact_of(hit);
            if (touching_ && parting <= hit.time && parting < infinity && !(parting == 0 && hit.time == 0))
                change(parting);
            if (!touching_) {
                change(hit.time);
                describe(contact, hit.speed, hit.impulse);
            }
            now_ = max_of(now_, hit.time);
            const bool already_crushed = pair_.crushed || (before_ && before_->crushed);
            if (hit.speed > world_.settings.impact_speed && !already_crushed &&
                dot(pressing, widen(contact.normal)) < cosines::same_quarter) {
                add_event(Event::impact, now_, a_, b_);
                describe(contact, hit.speed, hit.impulse);
                pressing = widen(contact.normal);
            }
            if (hit.crushes && !already_crushed) add_event(Event::crushed, now_, hit.a, hit.b);
            pair_.crushed |= hit.crushes;
            pair_.held |= hit.held;
            const double opening = hit.parting_speed * world_.dt;
            if (opening > skin.noise()) pressing = {};
            parting = opening > 0 && !rests_elsewhere ? hit.time + (skin.end() - skin.gap) / opening : infinity;
        }
        return parting;
    }

    static const PairContact<D>* nearest_touch(const PairList<D>& list, const Pair& pair) {
        for (std::uint32_t i = 0; i < pair.contact_count; ++i)
            if (list.manifolds[pair.first_manifold + i].touches) return &list.contacts[pair.first_contact + i];
        return nullptr;
    }

    void update_responding(std::span<const std::uint32_t> hits) {
        ContactHistory<D> history{.hits = hits, .has_moved = moved_};
        if (before_) {
            history.contacts = input_.earlier.contacts_of(*before_);
            history.manifolds = input_.earlier.manifolds_of(*before_);
            // An edit may have put them in touch as the step began.
            if (const PairContact<D>* touch = touching_ ? nullptr : nearest_touch(input_.earlier, *before_)) {
                change(0);
                describe(*touch, 0);
            }
        }
        double parting = hits.empty() ? infinity : replay_hits(hits, history.contacts);
        history.touching = touching_;
        if (DVec<D> leaning{}; input_.known_contact(pair_.key, space_.found.contacts, leaning)) {
            pair_.contact_count = 1;
            space_.found.manifolds.emplace_back().distances[0] = space_.found.contacts.back().distance;
        } else {
            const auto find = [&] {
                return find_contacts<D>(world_, space_, pair_.key, end_frame(a_), end_frame(b_), history);
            };
            pair_.contact_count = find();
            history.leaning = leaning;
            if (touching_ && !is_zero(leaning) && !nearest_touch(space_.found, pair_)) {
                space_.found.contacts.resize(pair_.first_contact);
                space_.found.manifolds.resize(pair_.first_manifold);
                pair_.contact_count = find();
            }
        }

        if (const PairContact<D>* nearest = nearest_touch(space_.found, pair_)) {
            pair_.crushed |= before_ && before_->crushed && nearest->distance < 0;
            if (!touching_) {
                change(moved_ ? 1 : 0);
                describe(*nearest, max_of(0.0, closing_speed(*nearest, 1)));
            }
            if (nearest->distance >= 0) return;
        } else {
            if (!touching_) return;
            if (hits.empty()) parting = moved_ ? opening_time(history.contacts, world_.skin_of(a_, b_)) : 0;
            change(min_of(parting, 1.0));
        }
        // A sleeper has lost a support, or is overlapped, by something that does not wake what it merely touches.
        for (const std::uint32_t body : {a_, b_})
            if (world_.collider(body).is_asleep() && moved_) space_.to_wake.push_back(body);
    }

    const NarrowInput<D>& input_;
    const StepView<D>& world_;
    NarrowSpace<D>& space_;
    std::uint32_t a_, b_;
    const Pair* before_;
    Pair pair_;
    bool touching_ = false, moved_ = false;
    double now_ = 0;
};

}  // namespace graze::detail
