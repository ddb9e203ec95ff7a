#include "world/dynamics/pair_hit.hpp"

#include "world/motion/response.hpp"

namespace graze::detail {

namespace {

// After this many hits each, two bodies only get limits.
constexpr std::uint32_t dull_hits = 4, bouncy_hits = 48;
// After this many a body moves no further by itself in this step.
constexpr std::uint32_t most_hits = 96, most_hits_in_pile = 12;
constexpr std::uint32_t most_repeats = 8;
constexpr double least_backing_cosine = 0.1;
constexpr double fastest_escape = 8;  // times the speed at which it is pressed

// One that is backed squarely passes on the wall behind it. Its own motion along that wall, which has little mass
// behind it, must not count as the wall's.
template <int D>
bool is_wall(const Party<D>& own, const Party<D>& other) {
    return own.squarely_backed && own.backing > other.backing;
}

template <int D>
Rigid<D> rigid_of_party(const StepView<D>& world, const Party<D>& own, const Party<D>& other) {
    if (!is_wall(own, other)) return rigid_of(world, *world.tracks.find(own.body), own.leg);
    return {own.leg.start, own.toward * (min_of(dot(own.leg.shift, own.toward), own.drive) / world.dt), {}};
}

template <int D>
void exchange_momentum(const StepView<D>& world, Party<D>& a, Party<D>& b, const TimeOfImpact<D>& impact, Hit<D>& hit) {
    StruckPoints<D> struck(impact.point - impact.normal * (impact.distance / 2));
    if (world.dynamics(a.body).can_turn() || world.dynamics(b.body).can_turn()) {
        const Course<D> first = world.course(a.body), second = world.course(b.body);
        struck = {{first.shape, first.frame_at(hit.time)},
                  {second.shape, second.frame_at(hit.time)},
                  hit.normal,
                  impact.point,
                  impact.distance,
                  world.skin_of(a.body, b.body)};
    }
    const Rigid<D> before[] = {rigid_of_party(world, a, b), rigid_of_party(world, b, a)};
    Rigid<D> after[] = {before[0], before[1]};
    Surfaces surfaces = surfaces_of(world, a.body, hit.piece_a, b.body, hit.piece_b);
    if (is_wall(a, b) || is_wall(b, a)) surfaces.friction = 0;
    // What rattles against a driven body would gain speed with every hit.
    if (max_of(a.drive, b.drive) > 0 && min_of(a.tally.hits, b.tally.hits) > 1) surfaces.bounce = 0;
    const Rebound rebound = exchange_impulse<D>(
        after[0], after[1],
        {hit.normal, struck.all(), surfaces, least_bouncing_speed(world, a.body, b.body, hit.normal),
         belt_velocity(world, a.body, b.body, hit.normal)});
    hit.speed = rebound.closing_speed;
    hit.parting_speed = rebound.parting_speed;
    hit.impulse = rebound.impulse;
    for (const int i : {0, 1}) {
        Party<D>& party = i == 0 ? a : b;
        party.leg.velocity += after[i].velocity - before[i].velocity;
        add_spin(party.leg, after[i].spin - before[i].spin, world.course(party.body).radius() * world.dt,
                 world.skin_of(party.body));
    }
}

template <int D>
void add_limit(const Party<D>& party, double most_advance, Rank rank) {
    HitTally<D>& tally = party.tally;
    const std::span<Limit<D>> limits(tally.all_limits, tally.limit_count);
    auto same = std::find_if(limits.begin(), limits.end(), [&](const Limit<D>& limit) {
        return dot(limit.normal, party.toward) < -cosines::same_limit;
    });
    if (same == limits.end() && limits.size() == std::size(tally.all_limits)) same = limits.begin();
    if (same != limits.end()) {
        std::copy(same + 1, limits.end(), same);
        --tally.limit_count;
    }
    // What a kinematic body only passes on must never press a body through a real one, such as the wall of a drum.
    tally.all_limits[tally.limit_count++] = {-party.toward, -most_advance,
                                             rank == Rank::kinematic ? Rank::character : rank, no_index};
}

// The two agree on one shift along the normal. Whoever advances gives way, which never adds speed to a pile, unless
// a kinematic body drives it and the other can still move.
template <int D>
void hold_apart(Party<D>& a, Party<D>& b, const DVec<D>& normal) {
    const double advance_a = dot(a.leg.shift, normal), advance_b = dot(b.leg.shift, normal);
    const auto drives = [&](const Party<D>& own, const Party<D>& other) {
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

template <int D>
std::uint32_t hits_before_holding(const Party<D>& a, const Party<D>& b, bool bounced) {
    if (a.in_large_pile || b.in_large_pile || a.spent || b.spent) return 0;
    if (bounced) return bouncy_hits;
    return max_of(a.backing, b.backing) == Rank::dynamic ? dull_hits : 1;
}

// Two that meet again and again with no time between cannot keep their limits, as firmer ones overrule those.
template <int D>
bool is_stuck(HitTally<D>& tally, const Hit<D>& hit) {
    const bool repeats =
        std::exchange(tally.last_other, hit.b) == hit.b && std::exchange(tally.last_time, hit.time) == hit.time;
    tally.repeats = repeats ? tally.repeats + 1 : 0;
    return tally.repeats > most_repeats;
}

}  // namespace

template <int D>
Party<D> party_of(const StepView<D>& world, std::uint32_t body, HitTally<D>& tally, const DVec<D>& toward,
                  double time) {
    Party<D> party{body, tally, toward, world.course(body).leg_at(time).rest_from(time),
                   world.dynamics(body).in_large_pile};
    const double noise = world.skin_of(body).noise();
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
    const Track<D>& track = *world.tracks.find(body);
    for (const Hit<D>& hit : world.tracks.hits().subspan(track.first_hit, track.hit_count)) {
        // What is to crush it later in the step may still be pushing it now.
        const Limit<D> limit{-hit.normal, -hit.b_shift, hit.rank, no_index};
        if (hit.time <= time && !(hit.crushes && limit.shortfall(party.leg.shift) > noise)) consider(limit);
    }
    for (const Limit<D>& limit : tally.limits()) consider(limit);
    if (party.backing == Rank::propped && !party.in_large_pile) {
        // Behind a slanted wall it can still slide away.
        props[prop_count++] = {-toward, 1, Rank::character, no_index};
        const DVec<D> escape = closest_allowed<D>({}, {props.data(), prop_count});
        if (!props[prop_count - 1].dropped && length(escape) < fastest_escape) party.backing = Rank::dynamic;
    }
    party.spent = ++tally.hits > (party.in_large_pile && party.drive == 0 ? most_hits_in_pile : most_hits);
    if (tally.hits > most_hits || track.traced.is_final) party.backing = max_of(party.backing, Rank::character);
    return party;
}

template <int D>
bool take_hit(const StepView<D>& world, const TimeOfImpact<D>& impact, Party<D>& a, Party<D>& b, Hit<D>& hit) {
    const std::uint32_t fewer_hits = min_of(a.tally.hits, b.tally.hits);
    if (fewer_hits > 2 * most_hits) return false;

    exchange_momentum(world, a, b, impact, hit);
    const bool bounced = hit.parting_speed * world.dt > world.skin_of(a.body).noise();
    hit.held = hit.speed == 0 || fewer_hits > hits_before_holding(a, b, bounced);
    if (hit.held && hit.speed == 0 && is_stuck(a.tally, hit)) return false;
    for (Party<D>* party : {&a, &b}) {
        Leg<D>& leg = party->leg;
        const bool keeps_path = hit.held && (party->in_large_pile || (!bounced && (hit.speed == 0 || fewer_hits > 1)));
        if (!keeps_path)
            leg.shift = (leg.velocity - world.tracks.find(party->body)->fall * ((1 - hit.time) / 2)) * world.dt;
        if (party->spent) leg.shift = {};
        // A limit is a plane, which cannot follow a turn.
        if (!hit.held)
            leg.turn = leg.spin * world.dt;
        else if (world.course(party->body).sweeps_round(leg))
            leg.turn = {};
    }
    if (hit.held) hold_apart(a, b, hit.normal);
    return true;
}

#define GRAZE_INSTANTIATE(D)                                                                             \
    template Party<D> party_of(const StepView<D>&, std::uint32_t, HitTally<D>&, const DVec<D>&, double); \
    template bool take_hit(const StepView<D>&, const TimeOfImpact<D>&, Party<D>&, Party<D>&, Hit<D>&);
GRAZE_INSTANTIATE(2)
GRAZE_INSTANTIATE(3)
#undef GRAZE_INSTANTIATE

}  // namespace graze::detail
