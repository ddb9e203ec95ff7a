#include "world/narrow/glide_crossing.hpp"

#include "world/narrow/detection.hpp"
#include "world/narrow/touching.hpp"

namespace graze::detail {

namespace {

template <int D>
GRAZE_INLINE RigidMove<D> move_of(const StepView<D>& world, std::uint32_t body) {
    const Collider<D>& collider = world.collider(body);
    const DVec<D> start = widen(collider.position);
    const Glide<D>* glide = world.tracks.glides().find(body);
    if (!glide) return {start};
    return {start, widen(glide->end.position) - start,
            collider.shape.kind() == ShapeKind::ball ? DTurn<D>{} : widen(glide->turn)};
}

// These two answer the same questions. Times run from 0 to 1, and an entry that never comes is infinite.

template <int D>
class Balls {
public:
    Balls(const Collider<D>& a, const RigidMove<D>& move_a, const Collider<D>& b, const RigidMove<D>& move_b)
        : move_(move_a),
          apart_(move_b.pivot - move_a.pivot),
          closing_(move_a.translation - move_b.translation),
          radius_(widen(ShapeAccess::data(a.shape).radius)),
          radii_(radius_ + widen(ShapeAccess::data(b.shape).radius)) {}

    bool start_within(double distance) const {
        return length_squared(apart_) <= (radii_ + distance) * (radii_ + distance);
    }

    double enter(double /*leeway*/, PairContact<D>& contact) const {
        const double time = start_within(0) ? 0 : crossing(radii_, -1);
        if (!(time >= 0 && time <= 1)) return infinity;
        const DVec<D> normal = normalize_or(apart_ - closing_ * time, unit_axis<D>(1));
        contact.point_a = move_.pivot + move_.translation * time + normal * radius_;
        contact.normal = narrow(normal);
        return time;
    }
    double leave(double leeway, double since, const PairContact<D>& /*end*/) const {
        const double time = crossing(radii_ + leeway, 1);
        return time >= since ? min_of(time, 1.0) : since;
    }

private:
    // Going through the closest approach keeps a small, quick ball accurate. Negative if there is none.
    double crossing(double distance, double side) const {
        const double squared = length_squared(closing_);
        if (squared < 1e-200) return -1;
        const double middle = dot(apart_, closing_) / squared;
        const double room = distance * distance - length_squared(apart_ - closing_ * middle);
        return room < 0 ? -1 : middle + side * std::sqrt(room / squared);
    }

    const RigidMove<D>& move_;
    DVec<D> apart_, closing_;
    double radius_, radii_;
};

template <int D>
class Convexes {
public:
    Convexes(const Collider<D>& a, const RigidMove<D>& move_a, const Collider<D>& b, const RigidMove<D>& move_b)
        : a_(only_piece(a.shape, a.frame())),
          b_(only_piece(b.shape, b.frame())),
          move_a_(move_a),
          move_b_(move_b),
          turns_(!is_zero(move_a.turn) || !is_zero(move_b.turn)) {}

    bool start_within(double distance) const { return are_within(a_, b_, distance); }

    double enter(double leeway, PairContact<D>& contact) const {
        Touch<D> touch;
        if (!turns_) {
            if (!cast(a_, move_a_.translation - move_b_.translation, b_, 0, 1, touch)) return infinity;
            touch.point_b += move_b_.translation * touch.fraction;
        } else if (!reach_turning(a_, move_a_, b_, move_b_, leeway / 16, touch)) {
            return infinity;
        }
        contact.point_a = touch.point_b - touch.normal * touch.distance;
        contact.normal = narrow(touch.normal);
        return touch.fraction;
    }

    // Newton's method, back from the end. It bisects where turning would lead it out of the bracket.
    double leave(double leeway, double since, const PairContact<D>& end) const {
        const double close_enough = turns_ ? 0x1p-7 : 0x1p-16;  // the step after such a one is about its square
        Gap<D> gap{widen(end.distance), widen(end.normal), end.point_a};
        double time = 1, inside = since, outside = 1;
        for (int round = 0; round < 24; ++round) {
            const double opening =
                dot(shift_at(move_b_, gap.point_b(), time) - shift_at(move_a_, gap.point_a, time), gap.normal);
            double next = opening > 0 ? time - (gap.distance - leeway) / opening : inside;
            const bool is_bracketed = next > inside && next <= outside;
            if (is_bracketed && std::abs(next - time) <= close_enough) return next;
            time = is_bracketed ? next : (inside + outside) / 2;
            if (outside - inside <= 0x1p-16) break;
            find_gap(moved(a_, move_a_, time), moved(b_, move_b_, time), infinity, gap);
            (gap.distance > leeway ? outside : inside) = time;
        }
        return outside;
    }

    static DVec<D> shift_at(const RigidMove<D>& move, const DVec<D>& point, double time) {
        return move.translation + cross(move.turn, point - (move.pivot + move.translation * time));
    }

private:
    Convex<D> a_, b_;
    const RigidMove<D>&move_a_, &move_b_;
    bool turns_;
};

template <int D, class Solids>
GRAZE_INLINE bool follow(const StepView<D>& world, std::uint32_t a, std::uint32_t b, bool inside, bool touches,
                         const PairContact<D>& end, Array<WorldEvent<D>>& events) {
    const RigidMove<D> move_a = move_of(world, a), move_b = move_of(world, b);
    const Solids solids(world.collider(a), move_a, world.collider(b), move_b);
    const double leeway = touching_distance(PairKind::detected, true, [&] { return world.skin_of(a, b); });
    const auto report = [&](Event kind, double time) -> WorldEvent<D>& {
        WorldEvent<D>& event = add_event(world.bodies, events, kind, a, b);
        event.fraction = narrow(time) + 0.0f;
        return event;
    };
    if (inside && (world.bodies.is_edited(a) || world.bodies.is_edited(b)) && !solids.start_within(leeway))
        report(Event::collision_exit, 0), inside = false, touches = end.distance <= 0;
    double since = 0;
    if (!inside) {
        PairContact<D> contact = end;
        since = solids.enter(leeway, contact);
        if (since == infinity && !touches) return false;
        since = min_of(since, 1.0);
        const DVec<D> closing = Convexes<D>::shift_at(move_a, contact.point_a, since) -
                                Convexes<D>::shift_at(move_b, contact.point_a, since);
        const double speed = max_of(0.0, dot(closing, widen(contact.normal)) / world.dt);
        for (const Event kind : {Event::collision_enter, Event::impact}) {
            WorldEvent<D>& event = report(kind, since);
            describe(event, contact);
            event.speed = narrow(speed);
            if (speed <= world.settings.impact_speed) break;
        }
        touches |= widen(end.distance) <= leeway;
    }
    if (!touches) report(Event::collision_exit, solids.leave(leeway, since, end));
    return touches;
}

}  // namespace

template <int D>
bool follow_glides(const StepView<D>& world, PairKey key, bool touched, bool touches, const PairContact<D>& end,
                   Array<WorldEvent<D>>& events) {
    const std::uint32_t a = first_of(key), b = second_of(key);
    if (world.collider(a).shape.kind() == ShapeKind::ball && world.collider(b).shape.kind() == ShapeKind::ball)
        return follow<D, Balls<D>>(world, a, b, touched, touches, end, events);
    return follow<D, Convexes<D>>(world, a, b, touched, touches, end, events);
}

template bool follow_glides(const StepView<2>&, PairKey, bool, bool, const PairContact<2>&, Array<WorldEvent<2>>&);
template bool follow_glides(const StepView<3>&, PairKey, bool, bool, const PairContact<3>&, Array<WorldEvent<3>>&);

}  // namespace graze::detail
