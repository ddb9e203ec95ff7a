// Shock propagation (Guendelman and others, "Nonconvex Rigid Bodies with Stacking").
//
// Iteration may leave a heavy body sinking into a light one. A wave goes out from what cannot be moved: each body that
// it reaches is shifted just clear of what holds it, and then stands firm against those behind it, however heavy they
// are. Nothing is made to outrun what holds it, so a pile gains no energy. Each body is visited a few times at most.
//
// If that leaves contacts short, a second wave goes out from static geometry alone, through only the contacts that have
// no give left. Where it reaches a mover, there is an unbroken chain of overlaps from that mover to a wall: there
// really is no room.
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
        for (Member<D>& member : group_.members) {
            member.correction = member.velocity_correction = {};
            member.visits = 0;
            member.queued = false;
        }
        if (any_short()) {
            spread(Rank::character, Rank::dynamic);
            if (any_short()) spread(Rank::fixed, Rank::propped);
        }
        bool any_given_up = false;
        for (const Island& island : group_.islands) any_given_up |= give_up_on_movers(island);
        return any_given_up;
    }

private:
    // Out of the contact, as the member sees it.
    DVec<D> away(std::uint32_t link, std::uint32_t member) const {
        return group_.normal_of(link) * (group_.links[link].a == member ? -1 : 1);
    }
    double shortfall(std::uint32_t index) const {
        const Link& link = group_.links[index];
        const DVec<D> of_b = link.b == no_index ? DVec<D>{} : group_.members[link.b].correction;
        return widen(group_.rows[index].shortfall) -
               dot(group_.normal_of(index), of_b - group_.members[link.a].correction);
    }
    bool is_short(std::uint32_t link) const {
        return !group_.links[link].left_out && shortfall(link) > skin_.margin() / 8;
    }
    bool is_loaded(std::uint32_t link) const { return !group_.links[link].left_out && group_.rows[link].impulse > 0; }
    bool any_short() const {
        for (std::uint32_t link = 0; link < group_.links.size(); ++link)
            if (is_short(link)) return true;
        return false;
    }

    void enqueue(std::uint32_t member) const {
        if (!std::exchange(group_.members[member].queued, true)) group_.queue.push_back(member);
    }

    // Starts from what cannot be moved and has at least this rank, and makes what it passes through as firm as
    // `firmness`.
    void spread(Rank weakest, Rank firmness) {
        group_.queue.clear();
        for (std::uint32_t index = 0; index < group_.links.size(); ++index) {
            Link& link = group_.links[index];
            link.owner = no_index;
            if (link.b == no_index && link.rank >= weakest && (is_loaded(index) || is_short(index))) enqueue(link.a);
        }
        // The queue grows while it is read.
        for (std::size_t next = 0; next < group_.queue.size(); ++next) {  // NOLINT(modernize-loop-convert)
            const std::uint32_t member = group_.queue[next];
            group_.members[member].queued = false;
            const bool has_moved = keep_clear(member);
            if (++group_.members[member].visits < most_visits) pass_on(member, has_moved, firmness);
        }
        for (const std::uint32_t member : group_.queue) group_.members[member].visits = 0;
    }

    // Leaves the member's limits in the group, and returns whether it had to move.
    bool keep_clear(std::uint32_t index) const {
        Member<D>& member = group_.members[index];
        std::vector<Limit<D>>& limits = group_.limits;
        limits.clear();
        std::size_t holding = 0;
        for (const std::uint32_t i : group_.links_of(member)) {
            const Link& link = group_.links[i];
            if (link.left_out || (link.b != no_index && (link.owner == no_index || link.owner == index))) continue;
            limits.push_back({away(i, index), shortfall(i), link.b == no_index ? link.rank : link.firmness, i});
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
        Member<D>& member = group_.members[index];
        for (const Limit<D>& limit : group_.limits) {
            if (limit.dropped || shortfall(limit.source) < -skin_.margin()) continue;
            const Link& link = group_.links[limit.source];
            DVec<D> holder = vector_at<D>(group_.rows[limit.source].surface), holder_correction{};
            if (link.b != no_index) {
                holder_correction = group_.members[link.owner].velocity_correction;
                holder = group_.members[link.owner].velocity + holder_correction;
            }
            const double closing = widen(group_.rows[limit.source].closing) +
                                   dot(limit.normal, holder_correction - member.velocity_correction);
            const double lag = max_of(0.0, dot(limit.normal, holder)) -
                               dot(limit.normal, member.velocity + member.velocity_correction);
            member.velocity_correction += limit.normal * max_of(0.0, min_of(closing, lag));
        }
    }

    // The first wave follows the load, so that it finds a heavy body on top of a sound pile.
    void pass_on(std::uint32_t index, bool has_moved, Rank firmness) const {
        for (const std::uint32_t i : group_.links_of(group_.members[index])) {
            Link& link = group_.links[i];
            if (link.b == no_index || (link.owner != no_index && (link.owner != index || !has_moved))) continue;
            const bool leads_on =
                firmness == Rank::dynamic ? is_loaded(i) : !link.left_out && shortfall(i) > -skin_.margin();
            const bool explores = leads_on && link.owner == no_index && group_.members[link.other(index)].visits == 0;
            if (!explores && !is_short(i)) continue;
            const DVec<D> onward = -away(i, index);
            const auto props = [&](const Limit<D>& limit) {
                return !limit.dropped && dot(limit.normal, onward) > least_backing &&
                       (firmness == Rank::dynamic || limit.rank >= firmness) &&
                       (is_loaded(limit.source) || shortfall(limit.source) > -skin_.margin());
            };
            if (std::none_of(group_.limits.begin(), group_.limits.end(), props)) continue;
            link.owner = index;
            link.firmness = firmness;
            enqueue(link.other(index));
        }
    }

    DVec<D> place_of(std::uint32_t link) const {
        return group_.members[group_.links[link].a].rigid.pivot + vector_at<D>(group_.rows[link].points[0].arm);
    }

    // It takes two to crush. Walls that move as one, like those of a drum, never leave less room.
    bool is_opposed(std::uint32_t mover, std::uint32_t first, std::uint32_t end) const {
        const DVec<D> place = place_of(mover), velocity = group_.surface_of(mover).velocity_at(place);
        for (std::uint32_t i = first; i < end; ++i) {
            const Link& link = group_.links[i];
            if (link.b != no_index || !(is_loaded(i) || is_short(i) || link.is_overrun)) continue;
            const double apart = length(group_.surface_of(i).velocity_at(place) - velocity);
            if (link.rank != group_.links[mover].rank || apart > length(velocity) / 64) return true;
        }
        return false;
    }

    // A mover that cannot be kept clear of, or only by squirting out at an absurd speed, passes through its victim.
    bool give_up_on_movers(const Island& island) const {
        const std::uint32_t first = group_.first_link_of(island), end = first + island.source_count;
        const auto is_mover = [&](const Link& link) {
            return link.b == no_index && link.rank != Rank::fixed && !link.left_out;
        };
        double driver_speed = -1, own_speed = 0;
        for (std::uint32_t i = first; i < end; ++i)
            if (is_mover(group_.links[i]))
                driver_speed = max_of(driver_speed, length(group_.surface_of(i).velocity_at(place_of(i))));
        if (driver_speed < 0) return false;
        for (const Member<D>& member : group_.members_of(island))
            own_speed = max_of(own_speed, length(member.rigid.velocity) + length(member.rigid.spin) * member.radius +
                                              length(world_.tracks.find(member.body)->fall));
        const double fastest = fastest_squirt(own_speed, driver_speed, world_.settings.unit);

        // Characters give way first.
        for (const Rank rank : {Rank::character, Rank::kinematic}) {
            bool any = false;
            for (std::uint32_t i = first; i < end; ++i) {
                Link& link = group_.links[i];
                if (!is_mover(link) || link.rank != rank) continue;
                const bool squirts = is_loaded(i) && !(length(group_.members[link.a].velocity) <= fastest);
                if ((squirts || shortfall(i) > skin_.gap / 2) && is_opposed(i, first, end))
                    link.left_out = link.is_overrun = any = true;
            }
            if (any) return true;
        }
        return false;
    }

    const StepView<D>& world_;
    Group<D>& group_;
    Skin skin_;
};

}  // namespace

template <int D>
bool propagate_shock(const StepView<D>& world, Group<D>& group) {
    return Shock<D>(world, group).run();
}

template bool propagate_shock(const StepView<2>&, Group<2>&);
template bool propagate_shock(const StepView<3>&, Group<3>&);

}  // namespace graze::detail
