#include "world/characters/touches.hpp"

#include "character/ledge.hpp"
#include "convex/core.hpp"
#include "world/motion/blocking.hpp"

namespace graze::detail {

namespace {

constexpr std::size_t most_touches_with_a_body = 16;
constexpr double least_level = 0.3;  // of a normal, for a level push along it
constexpr double most_grip = 1e4;    // as a coefficient of friction

template <int D>
double half_width_of(const Convex<D>& shape) {
    return smallest_component(bounds_of(shape).half());
}

template <int D>
Gap<D> gap_of(const Bump<D>& bump) {
    return {bump.distance, -bump.normal, bump.point + bump.normal * bump.distance};
}

}  // namespace

template <int D>
TouchFinder<D>::TouchFinder(const StepView<D>& world, const Characters<D>& characters,
                            std::span<const CharacterPlan<D>> plans, std::uint32_t index, TouchSpace<D>& space)
    : world_(world),
      characters_(characters),
      plans_(plans),
      index_(index),
      character_(characters.all()[index]),
      plan_(plans[index]),
      space_(space),
      gait_(gait_of(world, character_)),
      skin_{gait_.gap},
      shape_(translated(gait_.shape, plan_.start)),
      stands_(stays_grounded(world, character_, gait_)),
      is_immovable_(world.collider(character_.body).has(flag::immovable)),
      walk_(level_part(gait_, character_.wish())),
      velocity_(widen(world.dynamics(character_.body).velocity)) {
    if (stands_) velocity_ = flatten(velocity_, gait_.up);
    if (character_.crusher) velocity_ = {};
    if (!character_.stance.grounded || !world.bodies.contains(character_.last.ground.body)) return;
    const bool is_on_firm = is_firm(world.collider(character_.last.ground.body.index).motion);
    velocity_ += is_on_firm ? plan_.ride / world.dt : character_.borne_velocity;
}

template <int D>
DVec<D> TouchFinder<D>::fall() const {
    const DVec<D> whole = gravity_of(world_, character_) * world_.dt;
    return stands_ ? gait_.up * dot(whole, gait_.up) : whole;
}

// The next piece of its floor is in nobody's way.
template <int D>
bool TouchFinder<D>::is_level_with_feet(const Convex<D>& piece) const {
    return stands_ && extent(piece, gait_.up) + extent(shape_, -gait_.up) < skin_.end();
}

template <int D>
Role TouchFinder<D>::role_of(std::uint32_t body, const Gap<D>& gap) const {
    const double lean = gait_.floats ? 0 : -dot(gap.normal, gait_.up);
    if (lean < -cosines::same_quarter) return Role::head;
    const Surface<D>& ground = character_.last.ground;
    const bool is_perch =
        ground.body.index == body && lean > cosines::upright && gap.distance > -skin_.end() &&
        length(widen(ground.point) - (character_.stance.position - plan_.start) - gap.point_b()) < skin_.end();
    const bool bears = character_.stance.grounded && gap.distance <= skin_.end();
    return bears && (lean >= gait_.min_ground_up || is_perch) ? Role::ground : Role::side;
}

// A walk counts only as far as it takes the character away, and has lately been seen to.
template <int D>
DVec<D> TouchFinder<D>::surface_for(Role role, const DVec<D>& normal) const {
    const DVec<D> own = widen(world_.dynamics(character_.body).velocity);
    if (role == Role::ground) return -Skid<D>(flatten(own, gait_.up), gait_.braking, world_.dt).left;
    if (role == Role::head && !is_immovable_) return flatten(character_.walked, normal);
    double retreat = max_of(dot(walk_, normal), dot(character_.walked, normal));
    if (is_immovable_ && !plan_.flown) retreat += dot(own, normal);
    return normal * min_of(retreat, 0.0) + (role == Role::head ? flatten(character_.walked, normal) : DVec<D>{});
}

template <int D>
Touching<D> TouchFinder<D>::touch(std::uint32_t body, const Piece& piece, const Gap<D>& gap, Role role) const {
    Touching<D> found{index_, character_.body, body, role, gap.normal, {{{gap.point_a, gap.distance, 0}}, 1}, piece};
    const DVec<D> level = flatten(gap.normal, gait_.up);
    if (role == Role::ground) {
        const double weight = -dot(fall(), gait_.up) / world_.dt * widen(world_.dynamics(character_.body).mass);
        found.normal = -gait_.up;
        found.friction = weight > 0 ? min_of(character_.settings.strength / weight, most_grip) : 0;
    } else if (stands_ && dot(gap.normal, gait_.up) < 0 && length(level) > least_level) {
        found.normal = level / length(level);
    }
    found.surface = surface_for(role, found.normal);
    const Surfaces surfaces = surfaces_of(world_, character_.body, shape_.piece, body, piece);
    if (role == Role::head) found.friction = surfaces.friction;
    // It does not bounce itself: it lands.
    if (world_.collider(body).motion == Motion::dynamic &&
        dot(found.normal, gait_.floats ? DVec<D>{} : gait_.up) > -gait_.min_ground_up)
        found.bounce = surfaces.bounce;
    return found;
}

template <int D>
bool TouchFinder<D>::would_climb(std::uint32_t body, const Convex<D>& piece, const Gap<D>& gap) {
    const Collider<D>& collider = world_.collider(body);
    const double level = dot(plan_.start, gait_.up) + character_.stance.footing;
    if (!stands_ || is_kickable(world_, character_, body)) return false;
    const auto gather = [&](const Bounds<D>& box, Array<Obstacle<D>>& out) {
        for_each_piece<D>(collider.shape, collider.frame(), box, [&](const Convex<D>& part) {
            if (world_.piece_meets(body, part.piece, character_.body))
                out.push_back({part, body, Motion::dynamic, false, {}, {}});
            return true;
        });
    };
    const auto allows = [](const Obstacle<D>&, const Gap<D>&) { return true; };
    const Scenery<D> scenery{gather, allows};
    Surroundings<D> around(gait_, scenery, space_.obstacles);
    const Bump<D> bump{body, Motion::dynamic, false, piece.piece, gap.point_b(), -gap.normal, {}, gap.distance, 0, 0};
    return find_ledge(around, bump, level).has_value();
}

// Level and at the height of the body's centre of mass, so that a crate slides and does not tip. Hands find that centre
// if it is in front of them.
template <int D>
void TouchFinder<D>::push(std::uint32_t body, const Convex<D>& piece, const Gap<D>& gap) {
    const DVec<D> own = widen(world_.dynamics(character_.body).velocity);
    // What cannot be pushed back has no momentum to hit with either.
    const bool butts = is_immovable_ && !stands_ && dot(gap.normal, gait_.up) > 0;
    const DVec<D> level = butts ? gap.normal : level_part(gait_, gap.normal),
                  way = walk_ + (is_immovable_ ? own : DVec<D>{});
    if (length(level) < least_level || (!gait_.floats && dot(gap.normal, gait_.up) <= -gait_.min_ground_up)) return;
    const DVec<D> direction = level / length(level);
    const Track<D>& track = *world_.tracks.find(body);
    std::uint32_t lowest = index_;
    while (plans_[lowest].mount != no_index) lowest = plans_[lowest].mount;
    const Character<D>& base = characters_.all()[lowest];
    const std::uint32_t ground =
        base.stance.grounded && world_.bodies.contains(base.last.ground.body) ? base.last.ground.body.index : no_index;
    Touch<D> reached;
    if (ground == body || dot(way, direction) <= 0 ||
        (gap.distance > skin_.begin() &&
         !cast(shape_, (walk_ + velocity_) * world_.dt - track.first.shift, piece, skin_.gap, 1, reached)) ||
        would_climb(body, piece, gap))
        return;

    DVec<D> lever = flatten(level_part(gait_, gap.point_b() - track.first.start), direction);
    lever = lever * max_of(0.0, 1 - half_width_of(gait_.shape) / max_of(length(lever), skin_.noise()));
    const bool from_ground = ground != no_index && world_.tracks.dynamic_index_of(ground) != no_index;
    Touching<D> found{index_,     from_ground ? ground : character_.body,
                      body,       Role::push,
                      direction,  {{{track.first.start + lever, max_of(gap.distance / length(level), 0.0), 0}}, 1},
                      piece.piece};
    // Hops in a cart would each push it on from the speed of the last.
    const double speed = from_ground
                             ? dot(walk_ + own, direction)
                             : dot(walk_ + velocity_, direction) - max_of(dot(character_.stance.drift, direction), 0.0);
    found.surface = direction * speed;
    found.closing_speed = dot(walk_ + velocity_ - velocity_at(world_, body, gap.point_b()), gap.normal);
    found.patch.points[1] = {gap.point_b(), gap.distance, 0};
    space_.touches.push_back(found);
}

template <int D>
void TouchFinder<D>::meet(std::uint32_t body) {
    const Collider<D>& collider = world_.collider(body);
    const Track<D>& track = *world_.tracks.find(body);
    const DVec<D> own_shift = stands_
                                  ? character_.stance.position - plan_.start +
                                        flatten(widen(world_.dynamics(character_.body).velocity), gait_.up) * world_.dt
                                  : (velocity_ + fall() * 0.5) * world_.dt + (plan_.push_velocity * world_.dt);
    // What lies on something does not fall.
    const DVec<D> shift = own_shift - (track.first.shift - track.fall * (world_.dt / 2));
    const double swing = length(track.first.turn) * widen(min_of(track.radii.swing, track.radii.outer));
    // A plane stands for a shape only about as far out as that is thick. The game and one-way bodies decide only about
    // real touches.
    const bool is_decided =
        ((collider.flags | world_.collider(character_.body).flags) & (flag::one_way | flag::vetoes)) != 0;
    const double ahead = min_of(length(shift) + swing + (length(walk_) + length(track.fall)) * world_.dt,
                                2 * half_width_of(gait_.shape) + widen(track.radii.inner));
    const double within = skin_.end() + (is_decided ? 0 : ahead);
    // A move by hand has left behind what it carries.
    const bool lags = world_.bodies.handle(body) == character_.load && !character_.trail.empty();
    const DVec<D> lag = lags ? plan_.start - character_.trail.front() : DVec<D>{};
    const Frame<D> frame{widen(collider.position) + lag, collider.basis()},
        own_frame{plan_.start, world_.collider(character_.body).basis()};
    const std::size_t first = space_.touches.size();
    std::optional<std::pair<Convex<D>, Gap<D>>> nearest;
    for_each_piece<D>(collider.shape, frame, bounds_of(shape_).grown(within), [&](const Convex<D>& piece) {
        Gap<D> gap;
        if (!face_each_other(shape_, piece) || !find_gap(shape_, piece, within, gap) || gap.distance <= -beyond ||
            !blocks<D>(world_, space_, {character_.body, shape_, own_frame}, {body, piece, frame}, gap, skin_))
            return true;
        const Role role = role_of(body, gap);
        if (role == Role::ground ? is_immovable_ : is_level_with_feet(piece)) return true;
        if (role != Role::ground && dot(gap.normal, walk_ + velocity_) > 0 &&
            (!nearest || gap.distance < nearest->second.distance))
            nearest = {piece, gap};

        Touching<D> found = touch(body, piece.piece, gap, role);
        Touch<D> reached;
        // A bounce needs the exact time of its hit, unless it is the character that flies off.
        const bool may_foresee =
            found.bounce == 0 || (!is_immovable_ && world_.dynamics(body).mass > world_.dynamics(character_.body).mass);
        if (gap.distance > skin_.end() && !(may_foresee && cast(shape_, shift - track.fall * (world_.dt / 2), piece,
                                                                skin_.end() + swing, 1, reached)))
            return true;
        if (world_.dynamics(body).can_turn() && shape_.core != Core::point && piece.core != Core::point)
            find_patch(shape_, piece, gap, max_of(gap.distance, 0.0) + skin_.end() + swing, found.patch);
        for (auto& point : std::span(found.patch.points, found.patch.count)) point.point_a -= lag;
        const DVec<D> other =
            track.first.velocity - track.fall + cross(track.first.spin, gap.point_b() - track.first.start);
        found.closing_speed = dot(velocity_ + walk_ - other, gap.normal);
        space_.touches.push_back(found);
        return space_.touches.size() < first + most_touches_with_a_body;
    });
    if (nearest) push(body, nearest->first, nearest->second);
}

template <int D>
void TouchFinder<D>::find_dynamic(const BoxTree<D>& movers) {
    const Bounds<D> reach = bounds_of(shape_)
                                .swept(character_.stance.position - plan_.start)
                                .swept((velocity_ + fall()) * world_.dt)
                                .swept(walk_ * world_.dt)
                                .grown(skin_.end());
    space_.near.clear();
    movers.overlap(round_outward(reach), world_.layers_met_by(character_.body), [&](std::uint32_t body) {
        if (world_.tracks.dynamic_index_of(body) != no_index && world_.responds(character_.body, body))
            space_.near.push_back(body);
        return true;
    });
    if (const Body load = character_.load; world_.bodies.contains(load) &&
                                           world_.tracks.dynamic_index_of(load.index) != no_index &&
                                           world_.responds(character_.body, load.index))
        space_.near.push_back(load.index);
    std::sort(space_.near.begin(), space_.near.end());
    space_.near.erase(std::unique(space_.near.begin(), space_.near.end()), space_.near.end());
    for (const std::uint32_t body : space_.near) meet(body);
}

template <int D>
void TouchFinder<D>::find_firm(const BoxTree<D>& movers, bool has_ground) {
    const Surface<D>& ground = character_.last.ground;
    if (character_.stance.grounded && !has_ground && world_.bodies.contains(ground.body))
        space_.touches.push_back(touch(ground.body.index, ground, {skin_.gap, -gait_.up, plan_.foot}, Role::ground));

    const WorldScenery<D> world_scenery{world_, space_, characters_, character_, Moment::start, &movers};
    const Scenery<D> scenery{world_scenery, world_scenery};
    Surroundings<D> around(gait_, scenery, space_.obstacles);
    Array<Bump<D>>& bumps = space_.journey.bumps;
    bumps.clear();
    around.for_each_touching(plan_.start, skin_.begin(), [&](const Bump<D>& bump) { bumps.push_back(bump); });
    const double level = dot(plan_.start, gait_.up) + character_.stance.footing;
    const Surface<D>& wall = character_.last.wall;
    for (const Bump<D>& bump : bumps) {
        // A step is a wall too, where there has been no room to climb it.
        const bool has_blocked = wall && wall.body.index == bump.body && face_alike(widen(wall.normal), bump.normal);
        if (!stands_ || has_blocked || !(is_walkable(gait_, bump.normal) || find_ledge(around, bump, level)))
            space_.touches.push_back(touch(bump.body, bump.piece, gap_of(bump), Role::side));
    }

    // A mover that pushed it is as far off as leaves it the same push.
    for (const Hit<D>& hit : world_.tracks.hits().subspan(plan_.carry_hits.first, plan_.carry_hits.size())) {
        if (hit.rank != Rank::kinematic || hit.crushes || hit.b == character_.crusher_index() ||
            (stands_ && is_walkable(gait_, -hit.normal)))
            continue;
        const double room = max_of(dot(character_.stance.position - plan_.start, hit.normal) - hit.b_shift, 0.0);
        const DVec<D> point = plan_.start + hit.normal * extent(gait_.shape, hit.normal);
        space_.touches.push_back(touch(hit.b, hit.piece_b, {skin_.gap + room, hit.normal, point}, Role::side));
        space_.touches.back().surface = {};  // it was pushed before it could walk away
    }
}

template <int D>
Touching<D> TouchFinder<D>::with_character(const TouchFinder& other) const {
    const Collider<D>& collider = world_.collider(other.character_.body);
    const Convex<D> piece = only_piece(collider.shape, Frame<D>{other.plan_.start, collider.basis()});
    Gap<D> gap;
    find_gap(shape_, piece, infinity, gap);
    const bool rides = plan_.mount == other.index_;
    Touching<D> found = touch(other.character_.body, piece.piece, gap, rides ? Role::ground : Role::side);
    // A mount that is driven by hand is a move ahead of its rider.
    if (rides && (gap.distance > -skin_.end() || other.character_.trail.size() > 1))
        found.patch.points[0].distance = skin_.gap;
    if (!rides) found.other_surface = other.surface_for(Role::side, -found.normal);
    found.closing_speed = dot(velocity_ - other.velocity_, found.normal);
    return found;
}

template class TouchFinder<2>;
template class TouchFinder<3>;

}  // namespace graze::detail
