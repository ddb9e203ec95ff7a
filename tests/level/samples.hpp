// What the files in baked/ hold: every kind of shape, and no field at its default. Neither may ever change: a new
// version of the format adds to the sample only from that version on.
#pragma once

#include "graze/level.hpp"

namespace graze::test {

inline constexpr int newest_baked_version = 2;

template <int D>
void add_sample_body(Level<D>& level, const Shape<D>& shape) {
    LevelBody<D> body{"body " + std::to_string(level.bodies.size())};
    body.def.shape = shape;
    body.def.position.x = 10.0f * static_cast<float>(level.bodies.size());
    level.bodies.push_back(body);
}

template <int D>
Level<D> sample_level_with(int version, Vec<D> v, Rotation<D> rotation, Turn<D> turn,
                           std::initializer_list<Shape<D>> shapes) {
    Level<D> level{.material_names = {"", "ice", "gravier concassé"}, .up = -v, .unit = 16};
    level.properties = {{{"dark", true}, {"far", 1e300}, {"music", std::string("cave")}, {"wind", Vec2{1, -2}}}};
    level.objects = {{.name = "things", .is_layer = true},
                     {"spawn", "Point", "7", 0, false, v, rotation, {-v, v}, {v, v * 2}, {{{"lives", 3.0}}}}};
    for (const Shape<D>& shape : shapes) add_sample_body(level, shape);

    for (LevelBody<D>& body : level.bodies)
        if (version >= 2 && body.def.shape.kind() == ShapeKind::compound) body.part_layers = {{1, "ghosts"}};

    level.bodies.push_back({"crate", "props", {}, 1});
    BodyDef<D>& crate = level.bodies.back().def;
    crate = {box(v), -v, rotation, Motion::dynamic, v * 3, turn};
    crate.trigger = crate.vetoes = true, crate.mass = 2, crate.gravity_scale = 3, crate.bounce = 0.25f;
    crate.friction = 0.75f, crate.user = 0x0123456789abcdef;
    crate.lock_rotation = version == 1;
    if (version >= 2) {
        level.ignored_layers = {{"props", "ghosts"}};
        level.materials = {{1, {.friction = 0}}, {2, {.bounce = 0.5f}}};
        crate.lock_axes = {D == 3, false, D == 3}, crate.center_of_mass = v * 0.25f;
        crate.linear_damping = 4, crate.angular_damping = 5, crate.rolling_resistance = 0.125f;
        crate.surface_velocity = v * 6;
        if constexpr (D == 2)
            crate.inertia = 7.0f;
        else
            crate.inertia = v * 7;
    }

    level.bodies.push_back({"hero"});
    BodyDef<D>& hero = level.bodies.back().def;
    hero.shape = capsule(0.5f, 2), hero.motion = Motion::character, hero.walk = v, hero.one_way = true;
    hero.enabled = false, hero.character = {0.5f, 30, 0.125f, 900, v, false};
    hero.lock_rotation = version >= 2;
    hero.character.immovable = version == 1;
    if (version >= 2)
        hero.character.braking = 9.0f, hero.character.corner_correction = 2, hero.character.floating = false;
    return level;
}

inline Level2 sample_level_2d(int version = newest_baked_version) {
    const Shape2 hull = convex({{0, 0}, {2, 0}, {1, 2}}, 0.25f);
    return sample_level_with<2>(version, {1, 2}, 0.5f, 2,
                                {circle(1).with_material(2), capsule(0.5f, 3), hull, hull.scaled({-1, 2}),
                                 plane(Vec2{0, 1}), polygon({{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}),
                                 chain({{0, 0}, {1, 1}, {2, 0}}, {.loop = true, .materials = {1, 2, 1}}),
                                 tiles({"--.", "/#\\"}, {1, 2}), compound({{hull, {1, 0}, 1}, {box(1, 2)}})});
}

inline Level3 sample_level_3d(int version = newest_baked_version) {
    constexpr std::uint32_t side = 8;  // enough triangles for a tree of two levels
    std::vector<Vec3> vertices;
    std::vector<Triangle> triangles;
    std::vector<std::uint32_t> materials;
    for (std::uint32_t z = 0; z < side; ++z)
        for (std::uint32_t x = 0; x < side; ++x) {
            const std::uint32_t at = z * side + x;
            vertices.emplace_back(static_cast<float>(x), static_cast<float>(at * 7 % 5) / 4, static_cast<float>(z));
            if (x + 1 == side || z + 1 == side) continue;
            triangles.insert(triangles.end(), {{at, at + side, at + 1}, {at + 1, at + side, at + side + 1}});
            materials.insert(materials.end(), {x % 3, z % 3});
        }
    const Shape3 ground = mesh(vertices, triangles, {.materials = materials});
    const Vec3 corners[] = {{0, 0, 0}, {2, 0, 0}, {0, 2, 0}, {0, 0, 2}};
    const Shape3 solid = mesh(corners, {{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}}, {.solid = true});
    return sample_level_with<3>(
        version, {1, 2, 3}, {0, 0.6f, 0, 0.8f}, {0, 1, 0},
        {sphere(1).with_material(2), cylinder(1, 2), convex(corners, 0.25f), plane(Vec3{0, 1, 0}), ground,
         ground.scaled({-1, 2, 1}), solid, heightfield(3, {0, 1, 0, 1, 2, 1}, {1, 2}, {.materials = {1, 2}}),
         compound({{solid, {1, 0, 0}, {0, 0.6f, 0, 0.8f}}, {box(1, 2, 3)}})});
}

}  // namespace graze::test
