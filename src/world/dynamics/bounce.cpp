// Bounce is a pass of its own, before the solver and from the velocities that the step begins with.
//
// Contacts that are closing take their hits one at a time, and each hit puts the other contacts of its two bodies back
// in the queue. That carries a hit along a cradle or through a rack (Smith and others, "Reflections on Simultaneous
// Impact"). No single hit adds energy, so no sequence does. Each contact has a few turns, which ends the pass, and the
// solver stops whatever is still closing. So what is pressed on both sides does not bounce.
#include <numeric>

#include "world/dynamics/group.hpp"

namespace graze::detail {

namespace {

constexpr std::uint8_t most_bounces = 24, most_bounces_in_large_pile = 3;

template <int D>
class Bouncer {
public:
    Bouncer(const StepView<D>& world, const PairList<D>& pairs, Group<D>& group)
        : world_(world), pairs_(pairs), group_(group) {}

    void run() {
        group_.queue.clear();
        for (std::uint32_t link = 0; link < group_.links.size(); ++link)
            if (group_.encounters[link].closing_speed > 0) enqueue(link);
        // The queue grows while it is read.
        for (std::size_t next = 0; next < group_.queue.size(); ++next) {  // NOLINT(modernize-loop-convert)
            const std::uint32_t index = group_.queue[next];
            Link& link = group_.links[index];
            link.queued = false;
            if (!take_hit(index)) continue;
            for (const std::uint32_t member : {link.a, link.b})
                if (member != no_index)
                    for (const std::uint32_t other : group_.links_of(member)) enqueue(other);
        }
    }

private:
    // A driver would add speed with every turn, so it has one, and none while it is pressing.
    void enqueue(std::uint32_t index) const {
        Link& link = group_.links[index];
        const Encounter& encounter = group_.encounters[index];
        if (encounter.bounce == 0 || link.left_out || link.queued) return;
        std::uint8_t turns = group_.is_rigid ? most_bounces : most_bounces_in_large_pile;
        if (link.b == no_index && link.rank != Rank::fixed)
            turns = encounter.was_loaded || (!encounter.is_meeting() && pairs_.pairs[encounter.pair].crushed) ? 0 : 1;
        if (link.bounces >= turns) return;
        link.queued = true;
        group_.queue.push_back(index);
    }

    // The next facet of the curve that a lone body slides along is no hit: see outcome.cpp.
    bool rounds_a_curve(std::uint32_t index, const DVec<D>& normal) const {
        const Link& link = group_.links[index];
        const Member<D>& member = group_.members[link.a];
        if (link.b != no_index || link.rank != Rank::fixed || group_.encounters[index].bounce == 1) return false;
        if (length(flatten(member.rigid.velocity, normal)) <= cosines::same_curve * length(member.rigid.velocity))
            return false;
        const std::span<const std::uint32_t> links = group_.links_of(link.a);
        return std::any_of(links.begin(), links.end(),
                           [&](std::uint32_t i) { return group_.encounters[i].was_pressed; });
    }

    bool take_hit(std::uint32_t index) const {
        Link& link = group_.links[index];
        Encounter& encounter = group_.encounters[index];
        ContactRow<D>& row = group_.rows[index];
        Rigid<D> surface = group_.surface_of(index);
        Rigid<D>&a = group_.members[link.a].rigid, &b = link.b == no_index ? surface : group_.members[link.b].rigid;
        const std::uint32_t body_a = group_.members[link.a].body;
        const Skin skin = world_.skin_of(body_a, encounter.body_b);
        const DVec<D> normal = normalize_or(group_.normal_of(index), {});
        // A hit that is weaker than the load only makes that waver.
        const double load = widen(std::accumulate(std::begin(row.loads), std::end(row.loads), 0.0f));
        const double least_speed =
            std::max({least_bouncing_speed(world_, body_a, encounter.body_b, normal), skin.noise() / world_.dt,
                      load * world_.dt * (a.inverse_mass + b.inverse_mass)});

        DVec<D> points[most_points<D>];
        std::size_t count = 0;
        bool is_fast = false;
        for (const auto& point : std::span(row.points, link.point_count)) {
            const DVec<D> place = a.pivot + vector_at<D>(point.arm);
            const double closing = dot(a.velocity_at(place) - b.velocity_at(place), normal),
                         room = widen(point.distance - row.rest) - skin.margin();
            if (room > max_of(closing * world_.dt, 0.0)) continue;
            points[count++] = place;
            is_fast = is_fast || (closing > least_speed && closing * world_.dt > room);
        }
        if (!is_fast || rounds_a_curve(index, normal)) return false;

        const Rebound rebound =
            exchange_impulse<D>(a, b, {normal, {points, count}, {widen(row.friction), widen(encounter.bounce)}, 0});
        encounter.bounce_impulse = narrow(widen(encounter.bounce_impulse) + rebound.impulse);
        std::fill_n(row.loads, most_points<D>, 0.0f);
        put_at(row.friction_force, DVec<D>{});
        if (link.bounces++ != 0 || encounter.is_meeting()) return true;
        Hit<D>& hit = group_.hits.emplace_back(hit_of(pairs_, group_, index));
        hit.speed = pairs_.pairs[encounter.pair].held ? 0 : rebound.closing_speed;
        hit.parting_speed = rebound.parting_speed;
        hit.impulse = rebound.impulse;
        return true;
    }

    const StepView<D>& world_;
    const PairList<D>& pairs_;
    Group<D>& group_;
};

}  // namespace

template <int D>
void bounce(const StepView<D>& world, const PairList<D>& pairs, Group<D>& group) {
    if (group.may_bounce) Bouncer<D>(world, pairs, group).run();
}

template void bounce(const StepView<2>&, const PairList<2>&, Group<2>&);
template void bounce(const StepView<3>&, const PairList<3>&, Group<3>&);

}  // namespace graze::detail
