#include "platformer/game.hpp"

#include <algorithm>

#include "shared/ticks.hpp"

namespace platformer {

using namespace graze;

namespace {

constexpr Vec2 hero_size{10, 14};
constexpr float gravity = 900, jump_speed = 315, stomp_bounce = 220;
constexpr float top_speed = 110, acceleration = 1100, beetle_speed = 25;
constexpr int forgiven_ticks = 6;  // a jump may be pressed this early before landing, or this late after a ledge

}  // namespace

io::Loaded<Level2> load_level() {
    auto level = io::read_level<2>(
        LEVEL_FILE,
        {.trigger = {"coin", "spikes", "checkpoint", "goal"},
         .one_way = {"plank", "lift"},
         .solid = {"layer:ground"},
         .kinematic = {"lift"},
         .layers = {
             {"coins", {"coin"}}, {"hazards", {"spikes"}}, {"checkpoints", {"checkpoint"}}, {"goals", {"goal"}}}});
    if (level && !level->find("start")) return io::Failure{LEVEL_FILE ": no object is named start"};
    return level;
}

Game::Game(const Level2& level)
    : world(level.world_def({0, gravity})),
      respawn(level.find("start")->center()),
      coin_layer_(world.layer("coins")),
      hazard_layer_(world.layer("hazards")),
      checkpoint_layer_(world.layer("checkpoints")),
      goal_layer_(world.layer("goals")),
      beetle_layer_(world.layer("beetles")),
      brick_(level.material("brick")) {
    level.add_to(world);
    hero = world.add({.shape = box(hero_size), .position = respawn, .motion = Motion::character});

    for (const auto* coin : level.find_all("coin")) coins.push_back(level.body_of(*coin, world));
    for (const auto* lift : level.find_all("lift")) {
        const Body body = level.body_of(*lift, world);
        const Properties& route = lift->properties;
        lifts.push_back(
            {body, world.position(body), {route.number("dx"), route.number("dy")}, route.number("period", 5)});
    }
    for (const auto* beat : level.find_all("beetle")) {
        const Body body = world.add(
            {.shape = box(12, 8), .position = beat->center(), .motion = Motion::character, .layer = beetle_layer_});
        beetles.push_back({body, beat->bounds.min.x, beat->bounds.max.x});
    }
}

void Game::advance(const Input& input) {
    ++tick;
    steer_hero(won ? Input{} : input);
    for (Beetle& beetle : beetles) patrol(beetle);
    // Unlike a teleport, move_to carries whoever stands on the lift.
    for (const Lift& lift : lifts)
        world.move_to(lift.body, lift.home + lift.travel * there_and_back(tick, lift.period));

    const int deaths_before = deaths;
    for (const auto& event : world.step(tick_seconds)) {
        const auto mine = event.seen_from(hero);
        if (!mine || deaths != deaths_before) continue;
        if (mine->kind == Event::trigger_enter) enter(mine->b);
        if (mine->kind == Event::collision_enter) collide(mine->b, mine->normal);
    }
    if (const Surface2 ceiling = world.character(hero).ceiling) bump_head(ceiling);
}

void Game::steer_hero(const Input& input) {
    const CharacterState2 state = world.character(hero);
    const float most_change = acceleration * tick_seconds;
    run_speed += std::clamp(input.run * top_speed - run_speed, -most_change, most_change);
    world.set_walk(hero, {run_speed, 0});

    ticks_since_ground_ = state.grounded ? 0 : ticks_since_ground_ + 1;
    ticks_since_press_ = input.jump && !jump_was_held_ ? 0 : ticks_since_press_ + 1;
    if (ticks_since_ground_ < forgiven_ticks && ticks_since_press_ < forgiven_ticks) {
        world.set_velocity(hero, {0, -jump_speed});
        ticks_since_ground_ = ticks_since_press_ = forgiven_ticks;
    } else if (jump_was_held_ && !input.jump && state.velocity.y < 0) {
        world.set_velocity(hero, {state.velocity.x, state.velocity.y / 2});  // a short press makes a low jump
    }
    jump_was_held_ = input.jump;
    if (input.drop) world.drop_through(hero);
}

void Game::patrol(Beetle& beetle) {
    const Aabb2 bounds = world.bounds(beetle.body);
    if (bounds.min.x < beetle.left) beetle.heading = 1;
    if (bounds.max.x > beetle.right) beetle.heading = -1;
    world.set_walk(beetle.body, {beetle.heading * beetle_speed, 0});
}

void Game::enter(Body trigger) {
    const Layer layer = world.layer(trigger);
    if (layer == hazard_layer_) die();
    if (layer == checkpoint_layer_) respawn = world.position(trigger);
    if (layer == goal_layer_) won = true;
    if (layer == coin_layer_) {
        ++coins_taken;
        effects.push_back({Effect::coin, world.position(trigger), tick});
        world.remove(trigger);
        std::erase(coins, trigger);
    }
}

void Game::collide(Body other, Vec2 towards_other) {
    if (world.layer(other) != beetle_layer_) return;
    const bool from_above = towards_other.y > 0.5f;
    if (!from_above) return die();

    ++stomps;
    effects.push_back({Effect::stomp, world.position(other), tick});
    world.set_velocity(hero, {0, -stomp_bounce});
    world.remove(other);
    std::erase_if(beetles, [&](const Beetle& beetle) { return beetle.body == other; });
}

void Game::bump_head(const Surface2& tile) {
    if (tile.material != brick_) return;
    const auto [column, row] = *cell_of(world.shape(tile.body), tile.element);
    world.set_tile(tile.body, column, row, 0);
    ++bricks_broken;
    effects.push_back({Effect::brick, {world.position(hero).x, tile.point.y}, tick});
}

void Game::die() {
    ++deaths;
    effects.push_back({Effect::death, world.position(hero), tick});
    world.set_position(hero, respawn);
    world.set_velocity(hero, {});
    run_speed = 0;
}

}  // namespace platformer
