#include "range/view.hpp"

#include <glm/geometric.hpp>
#include <string_view>
#include <utility>

#include "range/status.hpp"

namespace range {

namespace {

using graze::Vec2;

const glm::vec3 to_sun = glm::normalize(glm::vec3{0.55f, 0.8f, 0.42f});
constexpr Color haze = 0xD5E6F0;
// The shadow map is a square of ground about the origin.
constexpr int shadow_cells = 1024;
constexpr float shadow_cell_size = 0.05f, shadow_reach = shadow_cells * shadow_cell_size / 2;

struct Paint {
    std::string_view material;
    Color color;
    float joints_per_metre;
};
constexpr Paint paints[] = {{"concrete", 0xC4C7CC, 1},
                            {"wood", 0xDB9E58, 4},
                            {"sand", 0xE3D2A8, 0.5f},
                            {"steel", 0x5FA3E0, 0},
                            {"dark steel", 0x3F78B8, 0}};

inline glm::ivec2 shadow_cell(glm::vec3 point) {
    const glm::vec3 cell = (point - to_sun * (point.y * (1 / to_sun.y)) + shadow_reach) * (1 / shadow_cell_size);
    return {std::clamp(static_cast<int>(cell.x), 0, shadow_cells - 1),
            std::clamp(static_cast<int>(cell.z), 0, shadow_cells - 1)};
}

std::size_t index_of(glm::ivec2 cell) {
    return static_cast<std::size_t>(cell.y) * shadow_cells + static_cast<std::size_t>(cell.x);
}

bool on_joint(const Raster::Face& face, glm::vec3 point, float depth) {
    const float width = (0.01f + depth * 0.002f) * face.joints_per_metre;
    const auto near_line = [&](int axis) {
        if (std::abs(face.normal[axis]) > 0.5f) return false;
        // The shift keeps `along` positive, and the lines off the corners of whole-metre walls.
        const float along = (point[axis] + 100.1f) * face.joints_per_metre;
        return along - static_cast<float>(static_cast<int>(along)) < width;
    };
    const bool boards = face.joints_per_metre > 1;
    return near_line(0) || near_line(2) || (!boards && near_line(1));
}

}  // namespace

View::View(graze::io::Model scenery, const Game& game)
    : scenery_(std::move(scenery)), shadow_heights_(shadow_cells * shadow_cells) {
    trace_shadows(game, {{-shadow_reach, 0, -shadow_reach}, {shadow_reach, 0, shadow_reach}});
}

// For each cell of ground that the box may shade, a ray from the sun finds the height below which that ray is in
// shadow.
void View::trace_shadows(const Game& game, const graze::Aabb3& box) {
    const glm::ivec2 first = shadow_cell({box.min.x, box.max.y, box.min.z});
    const glm::ivec2 last = shadow_cell({box.max.x, box.min.y, box.max.z});
    const graze::Filter but_the_player{.ignore = game.player};
    for (int row = first.y; row <= last.y; ++row)
        for (int column = first.x; column <= last.x; ++column) {
            const glm::vec2 ground = (glm::vec2(column, row) + 0.5f) * shadow_cell_size - shadow_reach;
            const auto hit =
                game.world.raycast({glm::vec3{ground.x, 0, ground.y} + to_sun * 20.0f, -to_sun}, but_the_player);
            shadow_heights_[index_of({column, row})] = hit ? hit->point.y : 0;
        }
}

bool View::in_sunlight(glm::vec3 point) const {
    return point.y > shadow_heights_[index_of(shadow_cell(point))];
}

Color View::lit(const Raster::Face& face, glm::vec3 point, float depth) const {
    float light = 0.52f + 0.08f * face.normal.y + 0.05f * face.normal.z;
    // Looking just off the surface keeps it from shadowing itself.
    if (const float facing = glm::dot(face.normal, to_sun);
        facing > 0 && in_sunlight(point + face.normal * shadow_cell_size))
        light += 0.18f + 0.3f * facing;
    if (on_joint(face, point, depth)) light *= 0.88f;
    return mix(mix(0x121A38, face.color, light), haze, depth * 0.006f);
}

void View::draw_scenery() {
    for (std::size_t i = 0; i < scenery_.triangles.size(); ++i) {
        Paint paint = paints[0];
        for (const Paint& known : paints)
            if (known.material == scenery_.material_names[scenery_.materials[i]]) paint = known;
        const auto [a, b, c] = scenery_.triangles[i];
        raster_.triangle({scenery_.vertices[a], scenery_.vertices[b], scenery_.vertices[c]}, paint.color,
                         paint.joints_per_metre);
    }
}

void View::draw_target(const Game& game, const Target& target, float share) {
    const graze::Pose3 pose = game.poses.at(target.body, share);
    const glm::vec3 feet = pose.position;
    const glm::quat rotation = pose.rotation;
    if (target.health > 0 ? target.slide != 0 : !game.world.is_asleep(target.body)) {
        // The margin covers the ground that the shadow has left since the last frame.
        constexpr graze::Vec3 margin{0.3f, 0.3f, 0.3f};
        const graze::Aabb3 bounds = game.world.bounds(target.body);
        trace_shadows(game, {bounds.min - margin, bounds.max + margin});
    }
    const float flash = 1 - seconds(game.tick - target.hit_tick) * 5;
    for (const Limb& limb : limbs) {
        const glm::vec3 center = feet + rotation * limb.center;
        const Color color = mix(limb.is_head ? gold : target.health > 0 ? 0xF0453F : 0x8C5A58, 0xFFFFFF, flash);
        if (limb.is_head)
            raster_.ball(center, limb.size.x / 2, color);
        else
            raster_.box(center, limb.size, rotation, color);
    }
}

void View::draw_yard(const Game& game, float share) {
    const bool is_loaded = !game.yard.bodies().empty();
    bool has_changed = std::exchange(yard_was_loaded_, is_loaded) != is_loaded;
    for (const graze::Body body : game.yard.bodies()) {
        const bool is_dummy = game.world.motion(body) == graze::Motion::dynamic;
        has_changed |= is_dummy && !game.world.is_asleep(body);
        const graze::Pose3 pose = game.poses.at(body, share);
        if (!graze::triangles({game.world.shape(body), pose.position, pose.rotation}, faces_)) continue;
        for (const graze::Face3& face : faces_)
            raster_.triangle({face.corners[0], face.corners[1], face.corners[2]},
                             is_dummy ? 0xF08A3C : paints[3].color);
    }
    if (has_changed) trace_shadows(game, Yard::bounds);
}

void View::draw_gun(const Game& game, glm::vec3 eye) {
    const float kick = std::max(1 - seconds(game.tick - game.last_shot.tick) * 6, 0.0f);
    const glm::quat rotation = game.orientation() * glm::angleAxis(kick * 0.1f, glm::vec3{1, 0, 0});
    const glm::vec3 hand = eye + game.orientation() * glm::vec3{0.11f, -0.1f, -0.3f + kick * 0.015f};
    raster_.box(hand + rotation * glm::vec3{0, 0, -0.03f}, {0.018f, 0.02f, 0.11f}, rotation, 0x6A7388);
    raster_.box(hand + rotation * glm::vec3{0, 0.012f, -0.08f}, {0.003f, 0.005f, 0.006f}, rotation, gold);
    raster_.box(hand + rotation * glm::vec3{0, -0.035f, 0.01f}, {0.016f, 0.05f, 0.026f}, rotation, 0x6B4428);
}

void View::draw_bat(const Game& game, glm::vec3 eye, float share) {
    // It crosses in the first half of the time, and stays where it ended for the rest.
    const float progress = (static_cast<float>(game.tick - game.last_swing.tick) + share) / swing_ticks * 2;
    if (progress > 2) return;
    const float yaw = game.look.x + swing_arc * (std::min(progress, game.last_swing.fraction) - 0.5f);
    const glm::quat rotation = glm::angleAxis(yaw, glm::vec3{0, 1, 0});
    raster_.box(eye + rotation * glm::vec3{0, -bat_below_eye, -bat_reach / 2},
                {2 * bat_radius, 2 * bat_radius, bat_reach}, rotation, 0xF5E2B8);
}

void View::draw(Canvas& canvas, const Game& game, float share) {
    const glm::vec3 eye = game.eye(share);
    raster_.begin(canvas, eye, game.orientation());
    draw_scenery();
    for (const Target& target : game.targets) draw_target(game, target, share);
    draw_yard(game, share);
    for (const Hole& hole : game.holes)
        raster_.box(hole.point, glm::vec3{0.06f} - glm::abs(hole.normal) * 0.05f, {1, 0, 0, 0}, 0x181410);
    draw_gun(game, eye);
    draw_bat(game, eye, share);
    raster_.shade([&](const Raster::Face& face, glm::vec3 point, float depth) { return lit(face, point, depth); },
                  [](glm::vec3 direction) { return mix(haze, 0x4C94E0, direction.y * 2); });

    const glm::vec3 aim = game.orientation() * glm::vec3{0, 0, -1};
    if (const Shot& shot = game.last_shot; game.tick - shot.tick < 4 && glm::dot(shot.end - eye, aim) > 0.5f) {
        const Vec2 muzzle = raster_.project(eye + game.orientation() * glm::vec3{0.11f, -0.09f, -0.39f});
        canvas.line(muzzle, raster_.project(shot.end), gold);
        canvas.disc(muzzle, 14, gold, 0.7f);
    }
}

}  // namespace range
