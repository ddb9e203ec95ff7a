#include "world/characters/jostle.hpp"

#include <numeric>

#include "base/disjoint_sets.hpp"
#include "character/limits.hpp"
#include "world/motion/way_out.hpp"

namespace graze::detail {

namespace {

constexpr double fastest_yield = 3;  // metres a second at which characters back off, or part

// In a stream, one that is this many times as heavy as another goes first even from behind.
constexpr double overbearing = 4;

// The share of its advance by which `a` makes `b` back off, or minus the reverse. `lead` is 1 if a is ahead in a
// stream, -1 if b is, and 0 if they are in none. One that walks into an equal then does not move it.
double right_of_way(double mass_a, double mass_b, int lead) {
    const double ratio = min_of(mass_a, mass_b) / max_of(mass_a, mass_b), heavier = mass_a > mass_b ? 1 : -1;
    if (lead == 0 || ratio < 1 / overbearing) return heavier * (1 - ratio);
    return lead == heavier ? lead : lead * ratio;
}

}  // namespace

template <int D>
void Jostle<D>::read_walker(const StepView<D>& world, const Character<D>& character, const CharacterPlan<D>& plan,
                            std::uint32_t index, double late_ride) {
    const Collider<D>& collider = world.collider(character.body);
    const CharacterSettings<D>& settings = character.settings;
    const ShapeData& data = ShapeAccess::data(collider.shape);
    const Frame<D> frame{character.stance.position, collider.basis()};
    const DVec<D> up = plan.floats ? DVec<D>{} : settings.up;
    const DVec<D> wish = flatten(plan.walks ? plan.walk : character.driven_walk, up) * world.dt;
    const DVec<D> own =
        plan.walks && !plan.flown ? character.stance.velocity + gravity_of(world, character) * world.dt : DVec<D>{};
    const bool is_round = data.kind == ShapeKind::ball ||
                          (data.kind == ShapeKind::capsule && std::abs(dot(frame.basis.axis[1], up)) > 1 - 1e-12);
    const Surface<D>& wall = character.last.beside;
    const bool is_by_wall = world.bodies.contains(wall.body) && is_firm(world.collider(wall.body.index).motion);
    const double travel = length(wish);
    Walker& walker =
        walkers_[index] = {.position = frame.origin,
                           .up = up,
                           .wish = wish,
                           .heading = travel > 0 ? wish / travel : DVec<D>{},
                           .wall = is_by_wall ? normalize_or(flatten(widen(wall.normal), up), {}) : DVec<D>{},
                           .radius = is_round ? widen(data.radius) : 0,
                           .half_core = is_round ? widen(data.size[1]) : 0,
                           .mass = widen(world.dynamics(character.body).mass),
                           .gap = world.skin_of(character.body).gap,
                           .body = character.body,
                           .is_plain = late_ride == 0 && !plan.is_pushed && plan.mount == no_index &&
                                       travel < inner_radius(collider.shape) &&
                                       length(flatten(own, up)) * world.dt <= world.skin_of(character.body).noise(),
                           .by_hand = !plan.walks,
                           .is_immovable = collider.has(flag::immovable),
                           .is_solved = plan.is_pushed || !is_zero(plan.shift),
                           .is_meek = character.patience.meek > 0,
                           .steps_back = character.patience.stepping_back > 0};

    const double level = max_of(travel, most_yield_) + length(own) * world.dt + late_ride + settings.corner_correction;
    const DVec<D> climb = up * (max_of(settings.step_height, settings.snap) + level);
    reaches_[index] = round_outward(
        bounds_of(collider.shape, frame).grown(level + Skin{walker.gap}.end()).swept(climb).swept(-climb));
    layers_[index] = collider.layer;
}

// False if they cannot meet in this step.
template <int D>
bool Jostle<D>::measure(const StepView<D>& world, const Walker& a, const Walker& b, Side& side) const {
    const DVec<D> up = is_zero(a.up) ? b.up : a.up, apart = b.position - a.position;
    const bool share_a_level = is_zero(a.up) || is_zero(b.up) || dot(a.up, b.up) > cosines::same_normal;
    const DVec<D> across = flatten(apart, up);
    const double distance = length(across);
    const auto away_from_a = [&] {
        return distance > 0 ? across / distance
                            : normalize_or(flatten(way_out_of<D>(b.body) - way_out_of<D>(a.body), up), {});
    };
    side.is_level = share_a_level && a.radius > 0 && b.radius > 0 &&
                    std::abs(dot(apart, up)) <= a.half_core + b.half_core + cosines::upright * distance;
    if (side.is_level) {
        side.normal = away_from_a();
        side.gap = distance - a.radius - b.radius;
    } else {
        const Collider<D>&first = world.collider(a.body), &second = world.collider(b.body);
        const Convex<D> own = only_piece(world.inset_shape(a.body), Frame<D>{a.position, first.basis()});
        const Convex<D> other = only_piece(second.shape, Frame<D>{b.position, second.basis()});
        Gap<D> gap;
        find_gap(own, other, infinity, gap);
        // The shortest ways out of a crowd of like shapes are all parallel, and may lead up.
        const bool are_merged =
            -gap.distance > min_of(inner_radius(first.shape), inner_radius(second.shape)) &&
            std::abs(dot(apart, up)) < max_of(inner_radius(first.shape), inner_radius(second.shape));
        side.is_level = share_a_level && (are_merged || std::abs(dot(gap.normal, up)) < cosines::upright);
        side.normal = !side.is_level ? gap.normal
                      : are_merged   ? away_from_a()
                                     : normalize_or(flatten(gap.normal, up), {});
        side.gap = (side.is_level && !are_merged ? separation(own, other, side.normal) : gap.distance) - a.gap;
    }
    side.is_level = side.is_level && !is_zero(side.normal);
    side.is_fenced = side.is_level && a.is_plain && b.is_plain;
    // An overlap is undone sideways, unless one is on top of the other.
    if (const DVec<D> level = flatten(side.normal, up);
        !side.is_level && side.gap < 0 && length(level) > 1 - cosines::same_quarter)
        side.normal = level / length(level), side.is_level = true;
    if (side.is_fenced && side.gap > max_of(length(a.wish), most_yield_) + max_of(length(b.wish), most_yield_))
        return false;

    // The one that heads less into the other is ahead. Of two that meet head on, neither is.
    const double into_b = dot(a.heading, side.normal), into_a = -dot(b.heading, side.normal);
    const bool in_a_stream =
        !is_zero(a.heading) && !is_zero(b.heading) && dot(a.heading, b.heading) > -cosines::same_side;
    side.lead = static_cast<std::int8_t>(!in_a_stream ? 0 : into_b <= into_a ? 1 : -1);
    const double right = in_a_stream && (side.lead > 0 ? a.steps_back || b.is_meek : b.steps_back || a.is_meek)
                             ? side.lead
                             : right_of_way(a.mass, b.mass, side.lead);
    side.right_of_way = side.is_level && !(right > 0 ? b : a).is_immovable ? narrow(right) : 0;
    return true;
}

template <int D>
void Jostle<D>::find_sides(const StepView<D>& world, std::span<const CharacterPlan<D>> plans) {
    reuse(keys_);
    PairQuota quota;
    sweep_.find_pairs({present_, reaches_.data(), layers_.data()}, world.layers.matrix(), world.workers, quota, keys_);
    for (const std::uint32_t index : present_)
        if (plans[index].mount != no_index) keys_.push_back(pair_key(index, plans[index].mount));
    sorter_.sort(keys_, plans.size(), world.workers);
    Side* const pairs = at_least(pairs_, keys_.size());
    world.workers.run(world.workers.split(keys_.size(), 1024), [&](const Chunk& chunk) {
        for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
            const Walker &a = walkers_[first_of(keys_[i])], &b = walkers_[second_of(keys_[i])];
            pairs[i].other =
                world.responds(a.body, b.body) && measure(world, a, b, pairs[i]) ? second_of(keys_[i]) : no_index;
        }
    });

    // A counting sort. Each range's end counts first, and then serves as its cursor.
    for (std::size_t i = 0; i < keys_.size(); ++i) {
        if (pairs[i].other == no_index) continue;
        for (Walker* walker : {&walkers_[first_of(keys_[i])], &walkers_[pairs[i].other]})
            walker->sides.last += pairs[i].is_level, walker->seen.last += !pairs[i].is_fenced;
    }
    std::uint32_t sides = 0, seen = 0;
    for (Walker& walker : std::span(walkers_).first(plans.size())) {
        walker.sides.first = walker.sides.last = std::exchange(sides, sides + walker.sides.last);
        walker.seen.first = walker.seen.last = std::exchange(seen, seen + walker.seen.last);
    }
    at_least(sides_, sides), at_least(seen_, seen);
    for (std::size_t i = 0; i < keys_.size(); ++i) {
        const Side& side = pairs[i];
        if (side.other == no_index) continue;
        const std::uint32_t first = first_of(keys_[i]);
        Walker &a = walkers_[first], &b = walkers_[side.other];
        if (side.is_level) {
            sides_[a.sides.last++] = side;
            sides_[b.sides.last++] = {
                -side.normal, side.gap,      -side.right_of_way, first, static_cast<std::int8_t>(-side.lead),
                true,         side.is_fenced};
            if (side.right_of_way != 0) ++(side.right_of_way < 0 ? a : b).waiting;
        }
        if (side.is_fenced) continue;
        seen_[a.seen.last++] = side.other, seen_[b.seen.last++] = first;
        join_in(
            [&](std::uint32_t plan) -> auto& { return groups_[plan]; }, first, side.other);
    }
}

template <int D>
void Jostle<D>::form_groups(std::span<const CharacterPlan<D>> plans) {
    bool any = false;
    refill(depths_, plans.size(), 0u);
    for (std::uint32_t i = 0; i < plans.size(); ++i) {
        groups_[i] = root_in(
            [&](std::uint32_t plan) -> auto& { return groups_[plan]; }, i);
        any = any || groups_[i] != i;
        for (std::uint32_t below = plans[i].mount; below != no_index; below = plans[below].mount) ++depths_[i];
    }
    if (!any) return;
    std::sort(order_.begin(), order_.end(), [&](std::uint32_t i, std::uint32_t j) {
        return std::tuple(groups_[i], depths_[i], i) < std::tuple(groups_[j], depths_[j], j);
    });
}

// Where it would go if those that must make way for it do.
template <int D>
void Jostle<D>::aim(Walker& walker) const {
    Limits<D> way(walker.steps_back ? no_longer_than(-walker.wish, most_yield_) : walker.wish);
    if (!is_zero(walker.wall)) way.add(walker.wall);
    const std::span<const Side> sides = part_of(sides_, walker.sides);
    for (const Side& side : sides)
        if (side.right_of_way == 0 && side.is_fenced) way.add(-side.normal, -max_of(side.gap, 0.0));
    for (const Side& side : sides) {
        if (side.right_of_way >= 0) continue;
        const Walker& leader = walkers_[side.other];
        const double advance = leader.has_aimed ? -dot(leader.aim, side.normal) : 0, gap = max_of(side.gap, 0.0);
        if (advance > gap)
            way.add(-side.normal, min_of(advance * widen(-side.right_of_way), most_yield_));
        else if (side.is_fenced)
            way.add(-side.normal, max_of(advance, 0.0) - gap);
    }
    walker.aim = no_longer_than(way.nearest(), max_of(length(walker.wish), most_yield_));
    walker.has_aimed = true;
}

// A topological order, in which a circle is broken at its lowest plan.
template <int D>
void Jostle<D>::aim_in_order() {
    reuse(queue_);
    for (const std::uint32_t index : present_)
        if (walkers_[index].waiting == 0) queue_.push_back(index);
    auto unaimed = present_.begin();
    for (std::size_t next = 0; next < present_.size(); ++next) {
        if (next == queue_.size()) {
            while (walkers_[*unaimed].has_aimed) ++unaimed;
            walkers_[*unaimed].waiting = 0;
            queue_.push_back(*unaimed);
        }
        Walker& walker = walkers_[queue_[next]];
        aim(walker);
        for (const Side& side : part_of(sides_, walker.sides)) {
            std::uint32_t& waiting = walkers_[side.other].waiting;
            if (side.right_of_way <= 0 || waiting == 0) continue;
            if (--waiting == 0) queue_.push_back(side.other);
        }
    }
}

// A gap is shared by how far each of the two aims into it. One that is driven by hand is not moving now.
template <int D>
double Jostle<D>::room_for(const Walker& walker, const Side& side) const {
    if (side.gap <= 0) return 0;
    const Walker& other = walkers_[side.other];
    if (other.by_hand) return side.gap;
    const double own = max_of(dot(walker.aim, side.normal), 0.0), others = max_of(-dot(other.aim, side.normal), 0.0);
    return own + others > side.gap ? side.gap * (own / (own + others)) : own + (side.gap - own - others) / 2;
}

template <int D>
void Jostle<D>::keep_to_fences(Walker& walker) const {
    Limits<D> way(walker.aim);
    if (!is_zero(walker.wall)) way.add(walker.wall);
    int overlaps = 0;
    for (const Side& side : part_of(sides_, walker.sides)) {
        if (side.is_fenced) way.add(-side.normal, -room_for(walker, side));
        const Walker& other = walkers_[side.other];
        if (side.gap >= -Skin{walker.gap}.margin() || (walker.is_immovable && !other.is_immovable) ||
            (walker.is_solved && other.is_solved))
            continue;
        const double share = other.is_immovable && !walker.is_immovable ? 1 : other.mass / (walker.mass + other.mass);
        // Any further, and in a tight crowd each overlap would make larger ones.
        walker.parting += side.normal * (side.gap * share);
        ++overlaps;
    }
    // All part at once, so many overlaps together would overshoot.
    walker.parting = no_longer_than(flatten(walker.parting, walker.up) / max_of(overlaps / 2.0, 1.0), most_yield_);
    walker.move = way.nearest();
    if (length_squared(walker.move) < 1e-8 * length_squared(walker.wish)) walker.move = {};
}

// The times differ from body to body, or an arch would close as it had opened.
template <int D>
void Jostle<D>::lose_patience(const Walker& walker, double dt, Patience& patience) const {
    constexpr double time_to_wait = 0.3, time_to_step_back = 0.4, time_to_be_meek = 2;  // seconds
    const double aimed = length_squared(walker.aim);
    const bool is_stuck = !walker.is_immovable && aimed > 0.01 * length_squared(walker.wish) &&
                          dot(walker.move, walker.aim) < 0.1 * aimed;
    if (walker.steps_back) {
        // It waits for those behind it to step back too.
        patience.stepping_back = max_of(patience.stepping_back - (is_stuck ? dt / 4 : dt), 0.0);
        return;
    }
    patience.stuck = max_of(patience.stuck + (is_stuck ? dt : -dt), 0.0);
    patience.meek = max_of(patience.meek - dt, 0.0);
    if (!is_stuck) return;
    const DVec<D> temper = splat<D>(1) + way_out_of<D>(walker.body);
    if (patience.stuck < time_to_wait * temper[0]) return;
    patience = {.meek = time_to_be_meek};
    for (const Side& side : part_of(sides_, walker.sides))
        if (side.lead > 0 && dot(walker.aim, side.normal) > side.gap)
            patience.stepping_back = time_to_step_back * temper[1];
}

template <int D>
void Jostle<D>::adopt(const StepView<D>& world, const Walker& walker, Character<D>& character,
                      CharacterPlan<D>& plan) const {
    lose_patience(walker, world.dt, character.patience);
    bool gives_way = walker.steps_back;
    double hardest = 0;
    bool is_hindered = walker.steps_back || !is_zero(walker.parting);
    for (const Side& side : part_of(sides_, walker.sides)) {
        const Walker& other = walkers_[side.other];
        const double advance = dot(walker.aim, side.normal), retreat = dot(other.aim - other.wish, side.normal);
        const bool backs_off = side.right_of_way < 0 && -dot(other.aim, side.normal) > max_of(side.gap, 0.0);
        gives_way = gives_way || (backs_off && advance < 0);
        is_hindered =
            is_hindered || backs_off || (side.is_fenced && dot(walker.wish, side.normal) > room_for(walker, side));
        if (side.right_of_way <= 0 || advance <= side.gap || retreat <= hardest || dot(other.aim, side.normal) <= 0 ||
            plan.pushed)
            continue;
        hardest = retreat;
        const Collider<D>& collider = world.collider(other.body);
        plan.result.pushed = {{0, 0, ShapeAccess::data(collider.shape).material},
                              world.bodies.handle(other.body),
                              narrow(other.position - side.normal * inner_radius(collider.shape)),
                              narrow(-side.normal),
                              narrow(other.aim / world.dt)};
    }
    if (hardest > 0) plan.pushed = plan.result.pushed;
    if (walker.by_hand)
        character.giving_way =
            no_longer_than(gives_way ? walker.parting + walker.aim : walker.parting, most_yield_) / world.dt;
    else if (is_hindered)
        plan.walk = (walker.move + walker.parting) / world.dt;
}

template <int D>
void Jostle<D>::run(const StepView<D>& world, Characters<D>& characters, std::span<CharacterPlan<D>> plans,
                    FunctionRef<double(std::uint32_t)> late_ride) {
    refill(order_, plans.size(), 0u);
    std::iota(order_.begin(), order_.end(), 0u);
    copy_to(groups_, order_);
    is_idle_ = !characters.can_meet(world);
    if (is_idle_) return;
    most_yield_ = fastest_yield * world.settings.unit * world.dt;
    const auto for_each_plan = [&](auto work) {
        world.workers.run(world.workers.split(plans.size(), 256), [&](const Chunk& chunk) {
            for (std::size_t i = chunk.begin; i < chunk.end; ++i) work(static_cast<std::uint32_t>(i));
        });
    };
    at_least(walkers_, plans.size()), at_least(reaches_, plans.size()), at_least(layers_, plans.size());
    for_each_plan([&](std::uint32_t i) { read_walker(world, characters.all()[i], plans[i], i, late_ride(i)); });
    reuse(present_);
    for (std::uint32_t i = 0; i < plans.size(); ++i)
        if (plans[i].is_present) present_.push_back(i);
    find_sides(world, plans);
    form_groups(plans);
    aim_in_order();
    for_each_plan([&](std::uint32_t i) {
        keep_to_fences(walkers_[i]);
        adopt(world, walkers_[i], characters.all()[i], plans[i]);
    });
}

template <int D>
bool Jostle<D>::oversteps(std::uint32_t plan, const DVec<D>& end, Array<Fence<D>>& fences) const {
    fences.clear();
    if (is_idle_) return false;
    const Walker& walker = walkers_[plan];
    const auto most_for = [&](const Side& side) {
        return room_for(walker, side) + max_of(dot(walker.parting, side.normal), 0.0);
    };
    const std::span<const Side> sides = part_of(sides_, walker.sides);
    const auto is_overstepped = [&](const Side& side) {
        return side.is_fenced &&
               dot(end - walker.position, side.normal) > most_for(side) + Skin{walker.gap}.margin() / 4;
    };
    if (std::none_of(sides.begin(), sides.end(), is_overstepped)) return false;
    for (const Side& side : sides)
        if (side.is_fenced)
            fences.push_back(
                {walkers_[side.other].body, -side.normal, -dot(walker.position, side.normal) - most_for(side)});
    return true;
}

template <int D>
std::optional<Bump<D>> Jostle<D>::bump_of(const StepView<D>& world, std::uint32_t plan) const {
    if (is_idle_) return std::nullopt;
    const Walker& walker = walkers_[plan];
    const Skin skin{walker.gap};
    const Side* hardest = nullptr;
    double most_lost = -skin.noise();
    for (const Side& side : part_of(sides_, walker.sides)) {
        const Walker& other = walkers_[side.other];
        const double left = side.gap - dot(walker.move - (other.by_hand ? DVec<D>{} : other.move), side.normal);
        const double lost = dot(walker.wish - walker.move, side.normal);
        if (side.is_fenced && left <= skin.gap && lost > most_lost && dot(walker.wish, side.normal) > 0)
            hardest = &side, most_lost = lost;
    }
    if (!hardest) return std::nullopt;
    const Walker& other = walkers_[hardest->other];
    const Collider<D>& collider = world.collider(other.body);
    const double closing = dot(walker.wish - other.wish, hardest->normal) / world.dt;
    // Leaning on it is no blow, nor is shuffling after it.
    const double speed = hardest->gap > skin.gap
                             ? min_of(closing, dot(walker.aim - other.aim, hardest->normal) / world.dt +
                                                   closing * (hardest->right_of_way == 0))
                             : 0;
    return Bump<D>{other.body,
                   Motion::character,
                   true,
                   {0, 0, ShapeAccess::data(collider.shape).material},
                   other.position - hardest->normal * inner_radius(collider.shape),
                   -hardest->normal,
                   {},
                   skin.gap,
                   1,
                   max_of(speed, 0.0)};
}

template class Jostle<2>;
template class Jostle<3>;

}  // namespace graze::detail
