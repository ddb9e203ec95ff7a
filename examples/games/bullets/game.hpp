// The bullet-hell's rules. Lengths are pixels, and the middle of the arena is the origin.
#pragma once

#include <cstddef>
#include <deque>
#include <graze/world.hpp>
#include <random>
#include <vector>

namespace bullets {

inline constexpr std::size_t bullet_count = 50'000;
inline constexpr float arena_radius = 1800, bullet_radius = 2, core_radius = 2, ring_radius = 20, star_radius = 12;
inline constexpr float ship_speed = 190, slow_speed = 75;
inline constexpr int stars_to_win = 10, grazes_for_bomb = 60, turret_count = 7;

struct Input {
    graze::Vec2 steer{};
    bool slow = false;
    bool bomb = false;
};

struct Bullet {
    graze::Body body;
    int style;  ///< The number of its turret, or `needle_style`.
};
inline constexpr int needle_style = turret_count;

struct Blast {
    graze::Vec2 center{};
    float radius = 0;
    int tick = 0;
};

graze::Vec2 turret_position(int turret);

class Game {
public:
    Game();
    void advance(const Input& input);
    bool over() const { return lives <= 0 || stars == stars_to_win; }

    graze::World2 world;
    graze::Body ship, star;
    std::deque<Bullet> bullets;             ///< Oldest first.
    std::optional<graze::Ray2> needle_aim;  ///< The warning before a needle.
    Blast last_blast;
    int tick = 0, lives = 5, stars = 0, grazes = 0, charge = 0;

private:
    void steer(const Input& input);
    void count_graze(graze::Body bullet);
    void blast(float radius);
    void move_star();
    void fire(int style, graze::Vec2 position, graze::Vec2 velocity);
    void fire_volley(float age);
    void snipe();

    graze::Layer bullet_layer_;
    int volleys_ = 0;
    std::minstd_rand random_;
};

}  // namespace bullets
