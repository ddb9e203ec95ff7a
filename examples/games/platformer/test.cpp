// Plays the level from start to goal with nothing but a player's input.
#include <cmath>

#include "platformer/game.hpp"
#include "shared/expect.hpp"
#include "shared/ticks.hpp"

namespace {

using namespace platformer;

/// Places are in tiles, as the editor shows them.
struct Player {
    Game game;
    int ticks_in_air = 0;

    float column(graze::Body body) const { return game.world.position(body).x / game.world.unit(); }
    float column() const { return column(game.hero); }
    graze::CharacterState2 state() const { return game.world.character(game.hero); }
    bool stands_on_row(float row) const {
        return state().grounded && std::abs(game.world.bounds(game.hero).max.y / game.world.unit() - row) < 0.02f;
    }

    template <class Done>
    void hold(const Input& input, Done done) {
        const int deadline = game.tick + 20 * ticks_per_second;
        do {
            game.advance(input);
            if (!state().grounded) ++ticks_in_air;
            if (game.tick == deadline) expect(false, "a move ends within 20 seconds");
        } while (!done());
    }
    void stop() {
        hold({}, [&] { return game.run_speed == 0 && state().grounded; });
    }
    void run_to(float goal) {
        const float heading = goal > column() ? 1.0f : -1.0f, braking_distance = 0.3f;
        hold({.run = heading}, [&] { return (goal - column()) * heading < braking_distance; });
        stop();
    }
    void jump(float run = 0) {
        hold({.run = run, .jump = true}, [&] { return state().landed; });
        stop();
    }
};

void cross_the_hill(Player& player) {
    player.stop();
    player.ticks_in_air = 0;
    player.run_to(18);
    const float on_the_slope = player.column();
    player.hold({}, [&, end = player.game.tick + 30] { return player.game.tick == end; });
    expect(std::abs(player.column() - on_the_slope) < 0.001f, "the hero stands still on a slope");
    player.run_to(21);
    expect(player.stands_on_row(10), "slopes lead up the hill");
    player.run_to(28);
    expect(player.stands_on_row(14) && player.ticks_in_air == 0, "the feet never leave the slopes, up or down");
    expect(player.game.coins_taken == 6, "the six coins on the way are taken");
}

void break_into_the_vault(Player& player) {
    player.run_to(29.5f);
    player.jump();
    expect(player.game.bricks_broken == 0, "stone does not break");
    player.run_to(31.5f);
    player.jump();
    expect(player.game.bricks_broken == 1 && player.game.coins_taken == 6, "a brick stops the head, and breaks");
    player.jump();
    expect(player.game.bricks_broken == 1 && player.game.coins_taken == 7, "the hole leads to a coin");
    player.run_to(30.2f);
    expect(player.column() > 30 && player.column() < 30.3f, "the hero stands under both stone and brick");
    player.jump();
    expect(player.game.bricks_broken == 2, "the tile over the middle of the head is the one that breaks");
}

void meet_the_beetle(Player& player) {
    const Game& game = player.game;
    player.hold({.run = 1}, [&] { return game.deaths == 1; });
    expect(player.column() < 29 && player.column() > 27, "a bite sends the hero back to the checkpoint");
    player.run_to(35);
    player.hold({}, [&] { return game.beetles[0].heading > 0; });
    player.hold({}, [&] { return game.beetles[0].heading < 0 && player.column(game.beetles[0].body) < 37.8f; });
    player.hold({.jump = true}, [&] { return player.state().velocity.y > -150; });
    player.hold({.run = 1, .jump = true}, [&] { return player.column() > 36.5f; });
    player.stop();
    expect(game.stomps == 1 && game.deaths == 1, "a landing on the beetle squashes it");
}

void climb_and_drop(Player& player) {
    player.run_to(41.5f);
    player.jump();
    expect(player.stands_on_row(11), "a plank lets the hero up through it, and then holds");
    player.jump();
    player.jump(1);
    player.run_to(50);
    expect(player.stands_on_row(7), "a plank covers the shaft");
    player.hold({.drop = true}, [&] { return !player.state().grounded; });
    player.stop();
    expect(player.stands_on_row(11), "a drop passes one plank, and the next one holds");
    player.hold({.drop = true}, [&] { return player.stands_on_row(14); });
    player.hold({.drop = true}, [&, end = player.game.tick + 30] { return player.game.tick == end; });
    expect(player.stands_on_row(14), "solid ground cannot be dropped through");
}

void ride_the_lifts(Player& player) {
    const Game& game = player.game;
    player.hold({.run = 1}, [&] { return game.deaths == 2; });
    expect(player.column() > 54 && player.column() < 57, "spikes send the hero back to the second checkpoint");

    const graze::Body ferry = game.lifts[0].body, elevator = game.lifts[1].body;
    player.run_to(57.5f);
    player.hold({}, [&] { return player.column(ferry) > 60; });
    player.hold({}, [&] { return player.column(ferry) < 59.7f; });
    player.run_to(59.5f);
    const float seat = player.column() - player.column(ferry);
    player.ticks_in_air = 0;
    player.hold({}, [&] { return player.column(ferry) > 68.4f; });
    expect(player.state().ground.body == ferry && std::abs(player.column() - player.column(ferry) - seat) < 0.02f,
           "the ferry carries the hero over the spikes without a slip");

    player.run_to(72);
    const auto elevator_row = [&] { return game.world.bounds(elevator).min.y / game.world.unit(); };
    player.run_to(74.5f);
    player.hold({}, [&] { return elevator_row() < 13; });
    player.hold({}, [&] { return elevator_row() > 13.9f; });
    player.run_to(76.5f);
    player.hold({}, [&] { return elevator_row() < 7.05f; });
    expect(player.state().ground.body == elevator && player.ticks_in_air == 0, "the elevator lifts the hero");
}

}  // namespace

int main() {
    const auto level = load_level();
    expect(static_cast<bool>(level), level ? "the level loads" : level.error().c_str());
    Player player{Game(*level)};
    cross_the_hill(player);
    break_into_the_vault(player);
    meet_the_beetle(player);
    climb_and_drop(player);
    ride_the_lifts(player);
    expect(!player.game.won, "the game is still open");
    player.hold({.run = 1}, [&] { return player.game.won; });
    expect(player.column() > 85 && player.game.deaths == 2, "the flag wins it");
    expect(!player.game.world.error(), "graze refused no call");
}
