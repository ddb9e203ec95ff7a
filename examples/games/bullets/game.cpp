#include "bullets/game.hpp"

#include <algorithm>

#include "shared/ticks.hpp"

namespace bullets {

using namespace graze;

namespace {

constexpr Vec2 start{0, 380};
constexpr float volley_speed = 62;
constexpr float needle_speed = 3600;  // it jumps the whole ring in one tick, and the sweep still finds it
constexpr float bomb_radius = 220, mercy_radius = 90, star_spacing = 330;
constexpr int petals = 10, bullets_in_petal = 50, ticks_between_volleys = 8;
constexpr int ticks_between_needles = 5 * ticks_per_second, warning_ticks = ticks_per_second;
constexpr std::uint64_t already_grazed = 1;

/// A petal is an outline of velocities, so it keeps its form as it grows. `along` runs from 0 to 1.
Vec2 petal_outline(int turret, float along) {
    const Vec2 round = rotate(along * full_turn, {1, 0});
    switch (turret % 3) {
        case 0: return {2.2f * round.x, 6.5f * round.y};
        case 1: return {2 - 4 * std::abs(round.y) + round.x, 6.5f * round.y};
        default: return {1.8f * round.x + 2 * round.y, 6 * round.y};
    }
}

}  // namespace

Vec2 turret_position(int turret) {
    return turret == 0 ? Vec2{} : rotate(static_cast<float>(turret) * full_turn / (turret_count - 1), {1350, 0});
}

Game::Game() : world({.unit = 32}), bullet_layer_(world.layer("bullets")) {
    const Layer star_layer = world.layer("star");
    // The first of these is what makes 50,000 cheap: bullets are never tested against each other.
    world.ignore(bullet_layer_, bullet_layer_);
    world.ignore(bullet_layer_, star_layer);

    // The core is solid and the ring is a trigger, so each has its own events.
    Shape2 core_and_ring = compound({Placed2{circle(core_radius)}, Placed2{circle(ring_radius)}});
    set_part_role(core_and_ring, 1, {.trigger = true});
    ship = world.add({.shape = core_and_ring, .position = start, .motion = Motion::kinematic});
    star = world.add({.shape = circle(star_radius), .layer = star_layer});
    move_star();

    // The game opens as if the turrets had long been firing.
    for (int volley = bullet_count / petals / bullets_in_petal; volley >= 0; --volley)
        fire_volley(seconds(volley * ticks_between_volleys));
    blast(mercy_radius);
}

void Game::advance(const Input& input) {
    if (over()) return;
    ++tick;
    steer(input);

    bool hit = false, took_star = false;
    for (const auto& event : world.step(tick_seconds)) {
        if (event.involves(star)) {
            took_star |= event.kind == Event::trigger_enter;
        } else if (event.kind == Event::collision_enter) {
            hit = true;
        } else if (event.kind == Event::trigger_exit && !hit) {
            count_graze(event.b);  // only on its way out is a bullet known to have missed
        }
    }
    if (took_star) {
        ++stars;
        move_star();
    }
    if (hit) {
        --lives;
        blast(mercy_radius);
    } else if (input.bomb && charge == grazes_for_bomb) {
        charge = 0;
        blast(bomb_radius);
    }

    if (tick % ticks_between_volleys == 0) fire_volley(0);
    snipe();
}

void Game::steer(const Input& input) {
    Vec2 to = world.position(ship) + normalized(input.steer) * ((input.slow ? slow_speed : ship_speed) * tick_seconds);
    if (length(to) > arena_radius) to = normalized(to) * arena_radius;
    // Unlike a teleport, move_to meets what lies on the way.
    world.move_to(ship, to);
}

void Game::count_graze(Body bullet) {
    // A bullet that was removed inside the ring gives an exit too.
    if (!world.contains(bullet) || world.user(bullet) == already_grazed) return;
    world.set_user(bullet, already_grazed);
    ++grazes;
    charge = std::min(charge + 1, grazes_for_bomb);
}

void Game::blast(float radius) {
    last_blast = {world.position(ship), radius, tick};
    for (const Body bullet : world.overlap({circle(radius), last_blast.center}, {.layers = bullet_layer_}))
        world.remove(bullet);
    std::erase_if(bullets, [&](const Bullet& bullet) { return !world.contains(bullet.body); });
}

void Game::move_star() {
    Vec2 place;
    do {
        place = world.position(ship) + rotate(static_cast<float>(random_() % 360) * full_turn / 360, {star_spacing, 0});
    } while (length(place) > arena_radius - star_spacing || length(place) < star_spacing);
    world.set_position(star, place);
}

void Game::fire(int style, Vec2 position, Vec2 velocity) {
    if (bullets.size() == bullet_count) {
        world.remove(bullets.front().body);
        bullets.pop_front();
    }
    const Body body = world.add({.shape = circle(bullet_radius),
                                 .position = position,
                                 .motion = Motion::kinematic,
                                 .velocity = velocity,
                                 .layer = bullet_layer_});
    bullets.push_back({body, style});
}

void Game::fire_volley(float age) {
    const int turret = volleys_ % turret_count, round = volleys_ / turret_count;
    const float twist = static_cast<float>(round) * (turret % 2 == 0 ? 0.24f : -0.24f);
    for (int petal = 0; petal < petals; ++petal)
        for (int i = 0; i < bullets_in_petal; ++i) {
            const Vec2 outward =
                Vec2{volley_speed, 0} + petal_outline(turret, static_cast<float>(i) / bullets_in_petal);
            const Vec2 velocity = rotate(twist + static_cast<float>(petal) * full_turn / petals, outward);
            fire(turret, turret_position(turret) + velocity * age, velocity);
        }
    ++volleys_;
}

void Game::snipe() {
    if ((tick + warning_ticks) % ticks_between_needles == 0) {
        const Vec2 from = turret_position(tick / ticks_between_needles % turret_count);
        needle_aim = Ray2{from, normalized(world.position(ship) - from)};
    }
    if (needle_aim && tick % ticks_between_needles == 0) {
        fire(needle_style, needle_aim->origin, needle_aim->direction * needle_speed);
        needle_aim.reset();
    }
}

}  // namespace bullets
