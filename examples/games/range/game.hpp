// The shooting range's rules, in GLM's types. Lengths are metres, and y is up, as in glTF.
#pragma once

#include <glm/gtc/quaternion.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <graze/io/level.hpp>
#include <graze/world.hpp>
#include <vector>

namespace range {

extern const char* const level_file;
graze::io::Loaded<graze::Level3> load_level();

struct Input {
    glm::vec2 walk{};  ///< To the right, and forward.
    glm::vec2 turn{};  ///< Radians to the left, and up.
    bool jump = false;
    bool fire = false;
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

struct Hole {
    glm::vec3 point, normal;
};

class Game {
public:
    explicit Game(const graze::Level3& level);
    void advance(const Input& input);

    glm::vec3 eye() const;
    glm::quat orientation() const;
    int targets_left() const;

    graze::World3 world;
    graze::Body player;
    std::vector<Target> targets;
    std::vector<Hole> holes;
    Shot last_shot;
    glm::vec2 look{};  ///< Yaw and pitch.
    int tick = 0, ticks_on_clock = 0, shots = 0, head_shots = 0;

private:
    void walk(const Input& input);
    void animate(const Target& target);
    void fire();
    void wound(Target& target, const Limb& limb, float power);

    graze::Layer target_layer_;
    std::optional<std::uint32_t> wood_;
    float eye_lag_ = 0;
};

}  // namespace range
