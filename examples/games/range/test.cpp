// Clears the range with nothing but a player's input.
#include <algorithm>
#include <glm/geometric.hpp>

#include "range/game.hpp"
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

}  // namespace

int main() {
    const auto level = load_level();
    expect(static_cast<bool>(level), level ? "the level loads" : level.error().c_str());
    Player player{*level};
    shoot_in_the_open(player);
    shoot_at_walls(player);
    take_the_stairs(player);
    expect(player.game.targets_left() == 0 && player.game.head_shots == 6, "the range is clear, with six head shots");
    expect(!player.game.world.error(), "graze refused no call");
}
