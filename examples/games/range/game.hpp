// The shooting range's rules, in GLM's types. Lengths are metres, and y is up, as in glTF.
#pragma once

#include <glm/gtc/quaternion.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <graze/io/level.hpp>
#include <graze/world.hpp>
#include <vector>

#include "range/poses.hpp"
#include "range/yard.hpp"
#include "shared/ticks.hpp"

namespace range {

extern const char* const level_file;
graze::io::Loaded<graze::Level3> load_level();

struct Input {
    glm::vec2 walk{};  ///< To the right, and forward.
    glm::vec2 turn{};  ///< Radians to the left, and up.
    bool jump = false;
    bool fire = false;
    bool swing = false;
};

/// One of a target's hit boxes, placed from its feet.
struct Limb {
    glm::vec3 center, size;
    float damage;
    bool is_head = false;
};
inline const Limb limbs[] = {
    {{0, 1.64f, 0}, {0.3f, 0.3f, 0.3f}, 200, true},  {{0, 1.16f, 0}, {0.46f, 0.64f, 0.24f}, 50},
    {{-0.32f, 1.14f, 0}, {0.14f, 0.64f, 0.16f}, 25}, {{0.32f, 1.14f, 0}, {0.14f, 0.64f, 0.16f}, 25},
    {{-0.13f, 0.42f, 0}, {0.19f, 0.84f, 0.2f}, 25},  {{0.13f, 0.42f, 0}, {0.19f, 0.84f, 0.2f}, 25},
};

struct Target {
    graze::Body body;
    glm::vec3 home;
    float slide, period;
    float health = 100;
    int hit_tick = -1000;
};

struct Shot {
    int tick = -1000;
    glm::vec3 end{};
    float wall_pierced = 0;  ///< Metres of wall before the first target, or before the end.
    float damage = 0;
    bool head = false;
};

/// The bat goes level through this many radians, from the right to the left.
inline constexpr float swing_arc = full_turn / 3, bat_reach = 1.7f, bat_radius = 0.05f, bat_below_eye = 0.3f;
inline constexpr int swing_ticks = 24;

struct Swing {
    int tick = -1000;
    float fraction = 1;                 ///< Of the arc: less than 1 if a wall stopped it.
    std::vector<graze::Body> struck{};  ///< Targets and dummies, in order.
};

struct Hole {
    glm::vec3 point, normal;
};

class Game {
public:
    explicit Game(const graze::Level3& level);
    void advance(const Input& input);

    /// `share` is as for Poses::at.
    glm::vec3 eye(float share = 1) const;
    glm::quat orientation() const;
    int targets_left() const;

    graze::World3 world;
    Poses poses;
    graze::Body player;
    std::vector<Target> targets;
    Yard yard;
    std::vector<Hole> holes;
    Shot last_shot;
    Swing last_swing;
    glm::vec2 look{};  ///< Yaw and pitch.
    int tick = 0, ticks_on_clock = 0, shots = 0, head_shots = 0;

private:
    void walk(const Input& input);
    void fire();
    void shoot(Target& target, const Limb& limb, float power, glm::vec3 way);
    void swing();
    void wound(Target& target, float damage, glm::vec3 way);

    graze::Layer target_layer_;
    std::optional<std::uint32_t> wood_;
    float eye_lag_ = 0, previous_eye_lag_ = 0;
};

}  // namespace range
