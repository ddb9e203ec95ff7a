// The platformer's rules. Lengths are pixels, and y runs down, as in Tiled.
#pragma once

#include <graze/io/level.hpp>
#include <graze/world.hpp>
#include <vector>

namespace platformer {

graze::io::Loaded<graze::Level2> load_level();

struct Input {
    float run = 0;  ///< From -1 for left to 1 for right.
    bool jump = false;
    bool drop = false;
};

struct Lift {
    graze::Body body;
    graze::Vec2 home, travel;
    float period;
};

struct Beetle {
    graze::Body body;
    float left, right;
    float heading = -1;
};

/// Something that happened, for the view to show.
struct Effect {
    enum Kind { coin, brick, stomp, death } kind;
    graze::Vec2 position;
    int tick;
};

class Game {
public:
    explicit Game(const graze::Level2& level);
    void advance(const Input& input);

    graze::World2 world;
    graze::Body hero;
    std::vector<graze::Body> coins;
    std::vector<Lift> lifts;
    std::vector<Beetle> beetles;
    std::vector<Effect> effects;
    graze::Vec2 respawn;
    float run_speed = 0;
    int tick = 0, coins_taken = 0, bricks_broken = 0, stomps = 0, deaths = 0;
    bool won = false;

private:
    void steer_hero(const Input& input);
    void patrol(Beetle& beetle);
    void enter(graze::Body trigger);
    void collide(graze::Body other, graze::Vec2 towards_other);
    void bump_head(const graze::Surface2& tile);
    void die();

    graze::Layer coin_layer_, hazard_layer_, checkpoint_layer_, goal_layer_, beetle_layer_;
    std::optional<std::uint32_t> brick_;
    int ticks_since_ground_ = 0, ticks_since_press_ = 1000;
    bool jump_was_held_ = false;
};

}  // namespace platformer
