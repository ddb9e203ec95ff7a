// One random walker, and the checks on how it moves. They use only positions, the level's triangles and shape queries.
#pragma once

#include <deque>

#include "character/soak/level.hpp"
#include "graze/world.hpp"

namespace graze::soak {

inline constexpr float time_step = 1.0f / 60;

enum Fault { passed_through, overlapped, shivered, hovered, snagged, trapped, fault_count };
inline constexpr const char* fault_names[] = {"passed through", "overlapped", "shivered",
                                              "hovered",        "snagged",    "trapped"};

struct Stage {
    const Level& level;
    Placed3 mesh;
    World3& world;
    Layer walkers;  // they ignore each other
    float unit;

    std::array<long, fault_count> faults{};
    long moves = 0, grounded_moves = 0, blocked_moves = 0, dead_ends = 0, spawns = 0;
    double metres = 0;
};

class Walker {
public:
    // What it does depends only on its number.
    Walker(Stage& stage, int number);

    void before_step();
    void after_step();

private:
    void spawn();
    void choose_leg();
    void check_for_snag();
    void check_for_shiver();
    void check_for_trap();
    bool probe_gets_away(const std::vector<DVec3>& targets);
    void report(Fault fault);

    Stage& stage_;
    int number_;
    test::Random random_;
    Shape3 shape_, core_;  // the second is clear of what the first rests flush on
    Body body_;
    long step_ = 0;

    DVec3 position_{}, walk_{};
    bool grounded_ = false;
    int leg_left_ = 0;  // steps until it turns or jumps
    struct Moment {
        DVec3 position;
        bool grounded;
    };
    std::vector<Moment> window_;  // the latest steps of this leg
    std::deque<DVec3> trail_;     // where it has walked since it was last in the air
};

}  // namespace graze::soak
