// Flies a scripted ship, and checks each tick's hits and grazes by plain arithmetic on every bullet.
#include <algorithm>
#include <chrono>
#include <set>

#include "bullets/game.hpp"
#include "shared/expect.hpp"
#include "shared/ticks.hpp"

namespace {

using namespace bullets;
using graze::Vec2;

constexpr float tolerance = 0.02f;
constexpr float hit_distance = core_radius + bullet_radius, graze_distance = ring_radius + bullet_radius;

/// A bullet as the ship sees it.
struct Threat {
    graze::Body body;
    Vec2 offset, velocity;
};

float closest_approach(Vec2 offset, Vec2 move) {
    return length(offset + move * std::clamp(-dot(offset, move) / std::max(dot(move, move), 1e-9f), 0.0f, 1.0f));
}

struct Pilot {
    Game game;
    std::vector<Threat> threats;
    std::set<graze::Body> surely_grazed, perhaps_grazed;
    int ticks_at_full_count = 0, hits_between_ticks = 0;
    std::chrono::duration<double, std::milli> time_in_game{};

    Vec2 position() const { return game.world.position(game.ship); }

    void look() {
        threats.clear();
        const Vec2 ship = position();
        for (const Bullet& bullet : game.bullets)
            if (const Vec2 offset = game.world.position(bullet.body) - ship; dot(offset, offset) < 100 * 100)
                threats.push_back({bullet.body, offset, game.world.velocity(bullet.body)});
    }

    void fly(const Input& input) {
        const Vec2 from = position();
        const int lives = game.lives, grazes = game.grazes;
        const auto started = std::chrono::steady_clock::now();
        game.advance(input);
        time_in_game += std::chrono::steady_clock::now() - started;
        if (game.bullets.size() == bullet_count) ++ticks_at_full_count;
        audit(position() - from, game.lives < lives, game.grazes - grazes);
        look();
    }

    void audit(Vec2 ship_move, bool was_hit, int new_grazes) {
        float closest = graze::unlimited;
        int at_least = 0, at_most = 0;
        for (const Threat& threat : threats) {
            const Vec2 move = threat.velocity * tick_seconds - ship_move;
            const float approach = closest_approach(threat.offset, move), end = length(threat.offset + move);
            closest = std::min(closest, approach);
            if (approach < hit_distance && std::min(length(threat.offset), end) > hit_distance) ++hits_between_ticks;
            if (approach > graze_distance + tolerance || end < graze_distance - tolerance) continue;
            const bool sure = approach < graze_distance - tolerance && end > graze_distance + tolerance;
            if (!surely_grazed.contains(threat.body)) ++at_most;
            if (perhaps_grazed.insert(threat.body).second && sure) ++at_least;
            if (sure) surely_grazed.insert(threat.body);
        }
        if (was_hit ? closest > hit_distance + tolerance : closest < hit_distance - tolerance)
            expect(false, "a life is lost exactly when a bullet touches the core");
        if (new_grazes > at_most || (new_grazes < at_least && !was_hit))
            expect(false, "each bullet that leaves the ring is one graze");
    }

    /// Of all the ways to hold the keys, the one that nears `goal` most and stays clear for a third of a second.
    Input dodge_towards(Vec2 goal) const {
        Input best;
        float best_score = -graze::unlimited;
        for (const bool slow : {true, false})
            for (const float x : {0.0f, -1.0f, 1.0f})
                for (const float y : {0.0f, -1.0f, 1.0f}) {
                    const Vec2 move = normalized(Vec2{x, y}) * ((slow ? slow_speed : ship_speed) / 3);
                    float clearance = 2 * hit_distance;
                    for (const Threat& threat : threats)
                        clearance = std::min(clearance, closest_approach(threat.offset, threat.velocity / 3 - move));
                    if (const auto& aim = game.needle_aim)
                        clearance =
                            std::min(clearance, std::abs(cross(aim->direction, position() + move - aim->origin)) / 2);
                    const float score = 100 * clearance - length(goal - position() - move);
                    if (score <= best_score) continue;
                    best_score = score;
                    best = {.steer = {x, y}, .slow = slow};
                }
        return best;
    }
};

}  // namespace

int main() {
    Pilot pilot;
    const Game& game = pilot.game;
    const auto playing = [&] { return !game.over() && game.tick < 30 * ticks_per_second; };
    pilot.look();

    while (playing() && (game.stars < 2 || game.charge < grazes_for_bomb))
        pilot.fly(pilot.dodge_towards(game.world.position(game.star)));
    expect(game.stars >= 2 && game.lives == 5, "a careful pilot takes two stars unhurt");
    expect(game.grazes >= grazes_for_bomb && game.charge == grazes_for_bomb, "near misses charge the bomb");
    expect(game.world.body_count() == game.bullets.size() + 2, "each bullet is a body");
    expect(pilot.ticks_at_full_count > game.tick - 10, "50,000 bullets were live from the first volley on");

    while (playing() && game.needle_aim) pilot.fly(pilot.dodge_towards(game.world.position(game.star)));
    while (playing() && !game.needle_aim) pilot.fly(pilot.dodge_towards(pilot.position()));
    expect(game.needle_aim.has_value(), "a turret takes aim");
    const int lives = game.lives;
    pilot.fly({.bomb = true});
    expect(pilot.threats.empty() && game.charge == 0, "the bomb clears the bullets near the ship");
    while (playing() && game.lives == lives) pilot.fly({});
    expect(game.lives == lives - 1 && pilot.hits_between_ticks == 1,
           "a needle hits, though at no tick does it touch the core");

    while (playing()) pilot.fly({.steer = -pilot.position()});
    expect(game.lives == 0, "a pilot who flies straight at a turret is shot down");
    expect(!game.world.error(), "graze refused no call");
    std::printf("%d ticks of %.2f ms, %d grazes\n", game.tick, pilot.time_in_game.count() / game.tick, game.grazes);
}
