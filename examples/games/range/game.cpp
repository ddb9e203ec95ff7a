#include "range/game.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>

namespace range {

namespace {

constexpr float player_height = 1.8f, eye_height = 1.65f, walk_speed = 4.5f, jump_speed = 5, gravity = 15;
constexpr float shot_range = 100, shot_impulse = 15, bat_damage = 50, bat_impulse = 20, felling_impulse = 15;
constexpr float player_mass = 80, target_mass = 10;
constexpr int reload_ticks = 12;
// The thickness that takes all of a bullet's power.
constexpr float wood_depth = 0.3f, stone_depth = 0.05f, target_depth = 0.6f;
const glm::vec3 right{1, 0, 0}, up{0, 1, 0}, forward{0, 0, -1};

graze::Shape3 hit_boxes() {
    std::vector<graze::Placed3> parts;
    for (const Limb& limb : limbs)
        parts.push_back({limb.is_head ? graze::sphere(limb.size.x / 2) : graze::box(limb.size), limb.center});
    return graze::compound(parts);
}

}  // namespace

const char* const level_file = LEVEL_FILE;

graze::io::Loaded<graze::Level3> load_level() {
    // Filled meshes have an inside, so a ray can tell how thick they are.
    auto level = graze::io::read_level<3>(level_file, {.filled = {"*"}});
    if (level && !level->find("start")) return graze::io::Failure{LEVEL_FILE ": no node is named start"};
    return level;
}

Game::Game(const graze::Level3& level)
    : world(level.world_def(-gravity * up)),
      yard(world.layer("yard")),
      target_layer_(world.layer("targets")),
      wood_(level.material("wood")) {
    world.set_profiler({.times = true});
    level.add_to(world);
    const glm::vec3 start = level.find("start")->position;
    player = world.add({.shape = graze::capsule(0.35f, player_height),
                        .position = start + up * (player_height / 2),
                        .motion = graze::Motion::character,
                        .mass = player_mass});
    poses.place(world, player);

    const graze::Shape3 figure = hit_boxes();
    for (const auto* spot : level.find_all("target")) {
        const graze::Body body = world.add({.shape = figure,
                                            .position = spot->position,
                                            .motion = graze::Motion::kinematic,
                                            .layer = target_layer_,
                                            .mass = target_mass,
                                            .user = targets.size()});
        poses.place(world, body);
        targets.push_back(
            {body, spot->position, spot->properties.number("slide"), spot->properties.number("period", 5)});
    }
}

glm::vec3 Game::eye(float share) const {
    const glm::vec3 middle = poses.at(player, share).position;
    return middle + up * (eye_height - player_height / 2 - std::lerp(previous_eye_lag_, eye_lag_, share));
}

glm::quat Game::orientation() const {
    return glm::angleAxis(look.x, up) * glm::angleAxis(look.y, right);
}

int Game::targets_left() const {
    return static_cast<int>(std::ranges::count_if(targets, [](const Target& target) { return target.health > 0; }));
}

void Game::advance(const Input& input) {
    ++tick;
    const bool has_begun = shots > 0 || std::ranges::any_of(targets, [](const Target& it) { return it.hit_tick > 0; });
    if (has_begun && targets_left() > 0) ++ticks_on_clock;
    look = {look.x + input.turn.x, std::clamp(look.y + input.turn.y, -1.5f, 1.5f)};
    // Before anything moves, so that the shot meets what the player saw.
    if (input.fire && tick - last_shot.tick >= reload_ticks) fire();
    if (input.swing && tick - last_swing.tick >= swing_ticks) swing();

    if (yard.stream(world, world.position(player)))
        for (const graze::Body body : yard.bodies()) poses.place(world, body);
    walk(input);
    for (const Target& target : targets)
        if (target.health > 0)
            world.move_to(target.body, target.home + right * (target.slide * there_and_back(tick, target.period)));
    world.step(tick_seconds);
    poses.follow(world);
    // The body takes a stair at once, and the eye follows smoothly.
    previous_eye_lag_ = eye_lag_;
    eye_lag_ = (eye_lag_ + world.character(player).stepped) * 0.8f;
}

void Game::walk(const Input& input) {
    const glm::vec2 stick = input.walk / std::max(glm::length(input.walk), 1.0f);
    world.set_walk(player, glm::angleAxis(look.x, up) * (right * stick.x + forward * stick.y) * walk_speed);
    if (input.jump && world.character(player).grounded) world.set_velocity(player, up * jump_speed);
}

void Game::fire() {
    ++shots;
    const graze::Ray3 ray{eye(), orientation() * forward, shot_range};
    last_shot = {.tick = tick, .end = point_at(ray, shot_range)};

    float power = 1;
    for (const auto& crossing : world.raycast_all(ray, {.ignore = player})) {
        if (world.motion(crossing.body) == graze::Motion::dynamic)
            world.apply_impulse(crossing.body, ray.direction * (shot_impulse * power), crossing.point);
        // The yard comes and goes, so it gets no holes.
        if (std::ranges::count(yard.bodies(), crossing.body) > 0) {
            last_shot.end = crossing.point;
            return;
        }
        const bool is_target = world.layer(crossing.body) == target_layer_;
        if (is_target)
            shoot(targets[crossing.user], limbs[crossing.part], power, ray.direction);
        else
            holes.push_back({crossing.point, crossing.normal});

        const float thickness = crossing.exit_distance - crossing.distance;
        power -= thickness / (is_target ? target_depth : crossing.material == wood_ ? wood_depth : stone_depth);
        if (power <= 0) {
            last_shot.end = crossing.point;
            return;
        }
        if (is_target) continue;
        if (last_shot.damage == 0) last_shot.wall_pierced += thickness;
        holes.push_back({point_at(ray, crossing.exit_distance), crossing.exit_normal});
    }
}

void Game::shoot(Target& target, const Limb& limb, float power, glm::vec3 way) {
    if (target.health <= 0) return;
    wound(target, limb.damage * power, way);
    last_shot.damage += limb.damage * power;
    last_shot.head |= limb.is_head;
    if (limb.is_head) ++head_shots;
}

void Game::swing() {
    last_swing = {.tick = tick};
    // A sweep turns a shape about its origin, so the bat reaches out from there.
    const graze::Placed3 bat{graze::capsule(glm::vec3{0}, forward * (bat_reach - bat_radius), bat_radius),
                             eye() - up * bat_below_eye, glm::angleAxis(look.x - swing_arc / 2, up)};
    for (const auto& hit : world.sweep_all(bat, {.turn = up * swing_arc}, {.ignore = player})) {
        if (world.motion(hit.body) == graze::Motion::fixed) {
            last_swing.fraction = hit.fraction;
            return;
        }
        // A target is listed once for each hit box on the way.
        if (std::ranges::count(last_swing.struck, hit.body) > 0) continue;
        last_swing.struck.push_back(hit.body);
        if (world.motion(hit.body) == graze::Motion::dynamic)
            world.apply_impulse(hit.body, hit.normal * -bat_impulse, hit.point);
        else
            wound(targets[hit.user], bat_damage, -hit.normal);
    }
}

void Game::wound(Target& target, float damage, glm::vec3 way) {
    target.health -= damage;
    target.hit_tick = tick;
    if (target.health > 0) return;
    world.set_motion(target.body, graze::Motion::dynamic);
    // At the head, so that even a last shot in the foot tips it over.
    const glm::vec3 feet = world.position(target.body);
    world.apply_impulse(target.body, way * felling_impulse, feet + limbs[0].center);
}

}  // namespace range
