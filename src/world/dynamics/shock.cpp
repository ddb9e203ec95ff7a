// Shock propagation (Guendelman and others, "Nonconvex Rigid Bodies with Stacking").
//
// Iteration may leave a heavy body sinking into a light one. A wave goes out from what cannot be moved: each body that
// it reaches is shifted just clear of what holds it, and then stands firm against those behind it, however heavy they
// are. Nothing is made to outrun what holds it, so a pile gains no energy. Each body is visited a few times at most.
//
// If that leaves contacts short, a second wave goes out from static geometry alone, through only the contacts that have
// no give left. Where it reaches a mover, there is an unbroken chain of overlaps from that mover to a wall: there
// really is no room. Of two movers that press a chain between them, one serves as the wall.
#include "world/dynamics/group.hpp"

namespace graze::detail {

namespace {

constexpr std::uint8_t most_visits = 4;
constexpr double least_backing = 0.1;  // the cosine at which one contact props a body against another

template <int D>
class Shock {
public:
    Shock(const StepView<D>& world, Group<D>& group)
        : world_(world), group_(group), skin_(skin_at(group.members[0].rigid.pivot, world.settings.unit)) {}

    bool run() {
        if (any_short_at_first()) {
            refill(group_.shifted, group_.members.size(), {});
            spread(Rank::character, Rank::dynamic);
            if (any_short()) spread_from_walls();
            apply_corrections();
        }
        bool any_given_up = false;
        for (const Island& island : group_.islands) any_given_up |= give_up_on_movers(island);
        return any_given_up;
    }

private:
    double shortfall(std::uint32_t index) const {
        const Link& link = group_.links[index];
        if (!has_spread_) return widen(group_.rows[index].shortfall);
        const DVec<D> of_b = link.b == no_index ? DVec<D>{} : group_.shifted[link.b].correction;
        return widen(group_.rows[index].shortfall) -
               dot(group_.normal_of(index), of_b - group_.shifted[link.a].correction);
    }
    bool is_short(std::uint32_t link) const {
        return !group_.links[link].left_out && shortfall(link) > skin_.margin() / 8;
    }
    bool is_loaded(std::uint32_t link) const { return !group_.links[link].left_out && group_.rows[link].impulse > 0; }
    bool is_any_inner_short() const { return group_.inner_shortfall > skin_.margin() / 8; }
    bool any_short_at_first() const {
        for (const Island& island : group_.islands)
            for (const std::uint32_t link : group_.outer_links_of(island))
                if (is_short(link)) return true;
        return is_any_inner_short();
    }
    // After a wave, which has left its members in the queue.
    bool any_short() const {
        for (const std::uint32_t member : group_.queue)
            for (const std::uint32_t link : group_.links_of(member))
                if (is_short(link)) return true;
        return false;
    }

    void enqueue(std::uint32_t member) const {
        if (!std::exchange(group_.shifted[member].queued, true)) group_.queue.push_back(member);
    }

    // Starts from what cannot be moved and has at least this rank, and makes what it passes through as firm as
    // `firmness`.
    void spread(Rank weakest, Rank firmness) {
        has_spread_ = true;
        group_.queue.clear();
        refill(group_.holders, group_.links.size(), {});
        // A large pile that is sound within need only be kept out of its walls.
        explores_ = group_.is_rigid || is_any_inner_short() || firmness != Rank::dynamic;
        for (const Island& island : group_.islands)
            for (const std::uint32_t i : group_.outer_links_of(island))
                if (group_.links[i].rank >= weakest && ((explores_ && is_loaded(i)) || is_short(i)))
                    enqueue(group_.links[i].a);
        // The queue grows while it is read.
        for (std::size_t next = 0; next < group_.queue.size(); ++next) {  // NOLINT(modernize-loop-convert)
            const std::uint32_t member = group_.queue[next];
            group_.shifted[member].queued = false;
            const bool has_moved = keep_clear(member);
            if (++group_.shifted[member].visits < most_visits) pass_on(member, has_moved, firmness);
        }
        for (const std::uint32_t member : group_.queue) group_.shifted[member].visits = 0;
    }

    // Of movers that oppose each other, the one that is least far into what it holds; or no_index.
    std::uint32_t anvil_of(const Island& island) const {
        const auto is_pressing = [&](std::uint32_t i) {
            return group_.links[i].rank == Rank::kinematic && is_loaded(i);
        };
        const auto distance = [&](std::uint32_t i) { return group_.rows[i].points[0].distance; };
        std::uint32_t best = no_index;
        for (const std::uint32_t i : group_.outer_links_of(island))
            if (is_pressing(i) && (best == no_index || distance(i) > distance(best))) best = i;
        for (const std::uint32_t i : group_.outer_links_of(island))
            if (is_pressing(i) &&
                !move_as_one(world_, group_.encounters[best].body_b, group_.encounters[i].body_b, place_of(best)))
                return group_.encounters[best].body_b;
        return no_index;
    }

    void spread_from_walls() {
        for (const Island& island : group_.islands) {
            const std::uint32_t anvil = anvil_of(island);
            for (const std::uint32_t i : group_.outer_links_of(island))
                if (group_.links[i].rank == Rank::kinematic && group_.encounters[i].body_b == anvil)
                    group_.links[i].rank = Rank::propped;
        }
        spread(Rank::propped, Rank::propped);
        for (const Island& island : group_.islands)
            for (const std::uint32_t i : group_.outer_links_of(island))
                if (group_.links[i].rank == Rank::propped) group_.links[i].rank = Rank::kinematic;
    }

    void apply_corrections() const {
        for (const std::uint32_t member : group_.all_members()) {
            const Shifted<D>& shifted = group_.shifted[member];
            if (is_zero(shifted.correction) && is_zero(shifted.velocity_correction)) continue;
            group_.members[member].is_shifted = true;
            group_.moved.add(member, shifted.correction);
            group_.velocity.add(member, shifted.velocity_correction);
        }
    }

    // Leaves the member's limits in the group, and returns whether it had to move.
    bool keep_clear(std::uint32_t index) const {
        Shifted<D>& member = group_.shifted[index];
        Array<Limit<D>>& limits = group_.limits;
        limits.clear();
        std::size_t holding = 0;
        for (const std::uint32_t i : group_.links_of(index)) {
            const Link& link = group_.links[i];
            const Holder& holder = group_.holders[i];
            if (link.left_out || (link.b != no_index && (holder.member == no_index || holder.member == index)))
                continue;
            limits.push_back(
                {-group_.normal_from(index, i), shortfall(i), link.b == no_index ? link.rank : holder.firmness, i});
            // Limits that only hold still come first, so that a body in a tight slot is not thrown from side to side.
            if (!is_short(i)) std::swap(limits.back(), limits[holding++]);
        }
        if (holding == limits.size()) return false;
        const DVec<D> correction = closest_allowed<D>({}, limits);
        member.correction += correction;
        stop_closing(index);
        return !is_zero(correction);
    }

    // One limit at a time, each of which only takes speed out.
    void stop_closing(std::uint32_t index) const {
        Shifted<D>& member = group_.shifted[index];
        for (const Limit<D>& limit : group_.limits) {
            if (limit.dropped || shortfall(limit.source) < -skin_.margin()) continue;
            const Link& link = group_.links[limit.source];
            DVec<D> holder = vector_at<D>(group_.rows[limit.source].surface), holder_correction{};
            if (link.b != no_index) {
                holder_correction = group_.shifted[link.other(index)].velocity_correction;
                holder = group_.velocity.linear(link.other(index)) + holder_correction;
            }
            const double closing = widen(group_.rows[limit.source].closing) +
                                   dot(limit.normal, holder_correction - member.velocity_correction);
            const double lag = max_of(0.0, dot(limit.normal, holder)) -
                               dot(limit.normal, group_.velocity.linear(index) + member.velocity_correction);
            member.velocity_correction += limit.normal * max_of(0.0, min_of(closing, lag));
        }
    }

    // The first wave follows the load, so that it finds a heavy body on top of a sound pile.
    void pass_on(std::uint32_t index, bool has_moved, Rank firmness) const {
        for (const std::uint32_t i : group_.links_of(index)) {
            const Link& link = group_.links[i];
            Holder& holder = group_.holders[i];
            if (link.b == no_index || (holder.member != no_index && (holder.member != index || !has_moved))) continue;
            // The second may have reached a link of a chain from its floor, before it does from the wall.
            const bool leads_on = firmness == Rank::dynamic
                                      ? is_loaded(i) && group_.shifted[link.other(index)].visits == 0
                                      : !link.left_out && shortfall(i) > -skin_.margin();
            const bool explores = explores_ && leads_on && holder.member == no_index;
            if (!explores && !is_short(i)) continue;
            const DVec<D> onward = group_.normal_from(index, i);
            const auto props = [&](const Limit<D>& limit) {
                return !limit.dropped && dot(limit.normal, onward) > least_backing &&
                       (firmness == Rank::dynamic || limit.rank >= firmness) &&
                       (is_loaded(limit.source) || shortfall(limit.source) > -skin_.margin());
            };
            if (std::none_of(group_.limits.begin(), group_.limits.end(), props)) continue;
            holder = {index, firmness};
            enqueue(link.other(index));
        }
    }

    DVec<D> place_of(std::uint32_t link) const {
        return group_.members[group_.links[link].a].rigid.pivot + vector_at<D>(group_.rows[link].points[0].arm);
    }

    // It takes two to crush. Walls that move as one, like those of a drum, never leave less room.
    bool is_opposed(std::uint32_t mover, Range outer) const {
        for (const std::uint32_t i : outer)
            if ((is_loaded(i) || is_short(i) || group_.links[i].is_overrun) &&
                !move_as_one(world_, group_.encounters[mover].body_b, group_.encounters[i].body_b, place_of(mover)))
                return true;
        return false;
    }

    double top_speed_of(const Island& island) const {
        double top = 0;
        for (const std::uint32_t i : group_.members_of(island)) {
            const Member<D>& member = group_.members[i];
            top = max_of(top, length(member.rigid.velocity) + length(member.rigid.spin) * widen(member.radii.outer) +
                                  length(member.track->fall));
        }
        return top;
    }

    // A mover that cannot be kept clear of, or only by squirting out at an absurd speed, passes through its victim.
    bool give_up_on_movers(const Island& island) const {
        const Range outer = group_.outer_links_of(island);
        const auto is_mover = [&](const Link& link) {
            return (link.rank == Rank::character || link.rank == Rank::kinematic) && !link.left_out;
        };
        double driver_speed = -1, own_speed = 0;
        for (const std::uint32_t i : outer)
            if (is_mover(group_.links[i]))
                driver_speed = max_of(driver_speed, length(group_.surface_of(i).velocity_at(place_of(i))));
        if (driver_speed < 0) return false;
        const auto is_too_fast = [&](std::uint32_t victim) {
            const double speed = length(group_.velocity.linear(victim));
            if (speed <= fastest_squirt(own_speed, driver_speed, world_.settings.unit)) return false;
            own_speed = top_speed_of(island);
            return !(speed <= fastest_squirt(own_speed, driver_speed, world_.settings.unit));
        };

        // Characters give way first.
        for (const Rank rank : {Rank::character, Rank::kinematic}) {
            bool any = false;
            for (const std::uint32_t i : outer) {
                Link& link = group_.links[i];
                if (!is_mover(link) || link.rank != rank) continue;
                const bool squirts = is_loaded(i) && is_too_fast(link.a);
                if ((squirts || shortfall(i) > skin_.gap / 2) && is_opposed(i, outer))
                    link.left_out = link.is_overrun = any = true;
            }
            if (any) return true;
        }
        return false;
    }

    const StepView<D>& world_;
    Group<D>& group_;
    Skin skin_;
    bool has_spread_ = false, explores_ = false;
};

}  // namespace

template <int D>
bool propagate_shock(const StepView<D>& world, Group<D>& group) {
    return Shock<D>(world, group).run();
}

template bool propagate_shock(const StepView<2>&, Group<2>&);
template bool propagate_shock(const StepView<3>&, Group<3>&);

}  // namespace graze::detail
