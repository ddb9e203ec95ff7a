// Clears the range with nothing but a player's input.
#include <algorithm>
#include <glm/geometric.hpp>
#include <graze/memory.hpp>

#include "range/game.hpp"
#include "range/heap.hpp"
#include "shared/expect.hpp"
#include "shared/ticks.hpp"

namespace {

using namespace range;

const Limb &head = limbs[0], &chest = limbs[1];

bool about(float value, float wanted, float tolerance) {
    return std::abs(value - wanted) <= tolerance;
}

struct Player {
    const graze::Level3& level;
    Game game{level};
    int ticks_in_air = 0;
    float largest_eye_jump = 0;

    const Target& target(std::string_view name) const {
        const glm::vec3 home = level.find(name)->position;
        return *std::ranges::find(game.targets, home, &Target::home);
    }
    float feet() const { return game.world.bounds(game.player).min.y; }
    glm::vec2 turn_to(glm::vec3 point) const {
        const glm::vec3 way = glm::normalize(point - game.eye());
        return glm::vec2{std::atan2(-way.x, -way.z), std::asin(way.y)} - game.look;
    }

    void hold(const Input& input, int ticks) {
        for (int i = 0; i < ticks; ++i) {
            const float eye_height = game.eye().y;
            game.advance(input);
            largest_eye_jump = std::max(largest_eye_jump, std::abs(game.eye().y - eye_height));
            if (!game.world.character(game.player).grounded) ++ticks_in_air;
        }
    }
    void walk_to(float x, float z) {
        for (int ticks = 0; std::hypot(game.eye().x - x, game.eye().z - z) > 0.05f; ++ticks) {
            if (ticks == 10 * ticks_per_second) expect(false, "a walk ends within 10 seconds");
            hold({.walk = {0, 1}, .turn = turn_to({x, game.eye().y, z})}, 1);
        }
    }
    Shot shoot(std::string_view name, const Limb& limb, glm::vec3 error = {}) {
        hold({}, ticks_per_second / 3);
        const glm::vec3 base = game.world.position(target(name).body);
        hold({.turn = turn_to(base + limb.center + error), .fire = true}, 1);
        return game.last_shot;
    }
    Swing swing_at(glm::vec3 point) {
        hold({}, swing_ticks);
        hold({.turn = turn_to(point), .swing = true}, 1);
        return game.last_swing;
    }
    bool is_upright(graze::Body body) const { return rotate(game.poses.at(body, 1).rotation, {0, 1, 0}).y > 0.999f; }
    bool has_fallen(graze::Body body) const { return rotate(game.poses.at(body, 1).rotation, {0, 1, 0}).y < 0.5f; }
    /// Whether both ends of a body's last stride are where the world has it.
    bool is_drawn_at_rest(graze::Body body) const {
        return game.poses.at(body, 0).position == game.world.position(body) &&
               game.poses.at(body, 1).position == game.world.position(body);
    }
};

void shoot_in_the_open(Player& player) {
    expect(player.shoot("near", head, {0.17f, 0, 0}).damage == 0, "a shot 2 cm beside a head misses");
    const Shot body_shot = player.shoot("near", chest);
    expect(!body_shot.head && player.target("near").health == 50, "a chest shot takes half the health");
    player.shoot("near", chest);
    expect(player.target("near").health == 0, "a second one fells the target");
    expect(player.shoot("on the crate", head).head && player.target("on the crate").health <= 0,
           "one head shot does too");
    expect(player.shoot("runner", head).head && player.shoot("far runner", head).head, "hit boxes move with a target");
}

void shoot_at_walls(Player& player) {
    player.walk_to(3.5f, 12);
    const std::size_t holes = player.game.holes.size();
    const Shot thin = player.shoot("behind boards", chest);
    expect(about(thin.wall_pierced, 0.06f, 0.001f) && about(thin.damage, 40, 0.2f),
           "6 cm of wood take a fifth of a shot's power");
    expect(player.game.holes.size() >= holes + 2 && about(player.game.holes[holes + 1].normal.z, -1, 0.001f),
           "it leaves a hole on the far side too");
    player.walk_to(-2, 9.5f);
    const Shot slanted = player.shoot("behind boards", head);
    expect(slanted.head && slanted.wall_pierced > 0.07f, "a slanting head shot meets more wood, and still lands");

    player.walk_to(-5, 12);
    const Shot thick = player.shoot("behind timber", head);
    expect(thick.damage == 0 && about(thick.end.z, 1.4f, 0.001f), "80 cm of the same wood stop a shot");
    player.walk_to(2, 12);
    const Shot stone = player.shoot("behind concrete", head);
    expect(stone.damage == 0 && about(stone.end.z, -9.9f, 0.001f), "so do 20 cm of concrete");
}

void take_the_stairs(Player& player) {
    player.walk_to(0, 10);
    player.hold({.turn = player.turn_to({0, 1.65f, 0})}, 1);
    player.hold({.walk = {0, 1}}, ticks_per_second);
    expect(player.game.eye().z > 9 && about(player.feet(), 0, 0.01f), "the counter is too high to step on");

    player.walk_to(-8.75f, 10);
    player.ticks_in_air = 0;
    player.largest_eye_jump = 0;
    player.walk_to(-8.75f, -3);
    expect(about(player.feet(), 3, 0.01f), "the stairs lead to the gallery");
    expect(player.shoot("behind timber", head).head, "from there the timber hides nothing");
    player.walk_to(-8.75f, -15);
    expect(player.shoot("behind concrete", head).head, "nor does the concrete");
    player.walk_to(-8.75f, 10);
    expect(about(player.feet(), 0, 0.01f) && player.ticks_in_air == 0, "the feet never leave the stairs, up or down");
    expect(player.largest_eye_jump < 0.1f, "the eye never jumps by half a stair");
}

void watch_what_moves(Player& player) {
    const Game& game = player.game;
    const graze::Body runner = player.target("runner").body;
    player.hold({}, ticks_per_second);
    const float before = game.world.position(runner).x;
    player.hold({}, 1);
    const float stride = game.world.position(runner).x - before;
    expect(game.poses.copied() == 2, "only the two runners' poses are copied");
    expect(stride > 0.03f && about(game.poses.at(runner, 0.25f).position.x, before + stride / 4, 1e-5f),
           "a quarter of the way to the next tick, a runner is drawn a quarter of a stride on");
    expect(game.world.stats().times.characters > 0, "the stages of a step are timed");
}

void visit_the_yard(Player& player) {
    const Game& game = player.game;
    const std::size_t bodies = game.world.stats().bodies;
    expect(game.yard.bodies().empty(), "the yard is not loaded at the start");
    player.walk_to(7.6f, 15.5f);
    const std::vector<graze::Body> yard = game.yard.bodies();
    expect(yard.size() == 5 && game.world.stats().bodies == bodies + 5, "it is once the player is near");

    const Swing swing = player.swing_at({game.eye().x, 1, 18});
    expect(swing.struck == std::vector{yard[0], yard[1], yard[2]}, "one swing strikes three dummies, right to left");
    // The wall's far corner is 19.7 degrees past the middle of an arc of 120, and the bat's edge leads by 1.9.
    expect(about(swing.fraction, 0.648f, 0.02f), "the wall stops it");
    player.hold({}, 10 * ticks_per_second);
    expect(!player.is_upright(yard[0]) && player.is_upright(yard[3]), "they fall, but not the one behind the wall");
    expect(game.poses.copied() == 2 && player.is_drawn_at_rest(yard[0]), "once at rest they are copied no more");
    player.hold({.turn = player.turn_to({8.8f, 1.4f, 16.5f}), .fire = true}, 1);
    player.hold({}, ticks_per_second / 3);
    expect(!player.is_upright(yard[3]) && game.holes.empty(), "a shot tips that one");

    player.walk_to(0, 13);
    expect(game.yard.bodies() == yard, "the yard stays a little further than it loads");
    player.walk_to(-3, 13);
    expect(game.yard.bodies().empty() && game.world.stats().bodies == bodies, "then it is unloaded");
    player.walk_to(3, 13);
    expect(game.yard.bodies().size() == 5 && player.is_upright(game.yard.bodies()[0]), "and comes back as it was made");
}

void club_a_target(Player& player) {
    const Target& target = player.target("near");
    player.walk_to(-4.5f, 12);
    player.walk_to(-4.5f, 6);
    expect(player.swing_at(target.home).struck.empty(), "a swing from 3 m away misses");
    player.walk_to(-1.5f, 5.7f);
    const Swing swing = player.swing_at(target.home);
    expect(swing.struck == std::vector{target.body} && swing.fraction == 1 && target.health == 50,
           "one through both arms and the chest counts once");
    player.swing_at(target.home);
    player.hold({}, 3 * ticks_per_second);
    expect(target.health == 0 && player.has_fallen(target.body) && player.is_drawn_at_rest(target.body),
           "a second tips it over, and it comes to rest");
    expect(player.swing_at(target.home).struck.empty(), "a third passes over it");
}

void practise(const graze::Level3& level) {
    Player player{level};
    watch_what_moves(player);
    visit_the_yard(player);
    club_a_target(player);
    expect(heap_use().bytes == graze::memory_in_use() && heap_use().bytes > player.game.world.stats().memory,
           "all of graze's memory comes from the game's heap");
    expect(!player.game.world.error(), "graze refused no call in practice");
}

}  // namespace

int main() {
    give_graze_the_heap();
    const auto level = load_level();
    expect(static_cast<bool>(level), level ? "the level loads" : level.error().c_str());
    const std::size_t level_bytes = heap_use().bytes;
    practise(*level);
    expect(heap_use().bytes == level_bytes && heap_use().most_bytes > level_bytes,
           "a game that ends gives it all back");

    Player player{*level};
    shoot_in_the_open(player);
    shoot_at_walls(player);
    take_the_stairs(player);
    expect(player.game.targets_left() == 0 && player.game.head_shots == 6, "the range is clear, with six head shots");
    expect(std::ranges::all_of(player.game.targets, [&](const Target& it) { return player.has_fallen(it.body); }),
           "every target lies on the ground");
    expect(!player.game.world.error(), "graze refused no call");
}
