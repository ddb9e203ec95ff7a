#include <sstream>

#include "graze/bake.hpp"
#include "graze/io/playback.hpp"
#include "io/levels.hpp"
#include "io/models.hpp"

namespace graze::test {
namespace {

class GltfPhysics : public LevelFiles<3> {
protected:
    /// All of the nodes that no other holds are in the scene.
    std::string file(const std::string& extensions, const std::string& nodes) {
        std::string text = gltf(nodes, files);
        const std::string scene = R"("scene": 0, "scenes": [{"nodes": [0]}])";
        return text.replace(text.find(scene), scene.size(), R"("extensions": {)" + extensions + '}');
    }
    static std::string node(const std::string& name, const std::string& physics, const std::string& more = "",
                            const char* extension = "KHR_physics_rigid_bodies") {
        return R"({"name": ")" + name + R"(", )" + more + R"("extensions": {")" + extension + R"(": {)" + physics +
               "}}}";
    }
    static std::string omi(const std::string& name, const std::string& physics, const std::string& more = "") {
        return node(name, physics, more, "OMI_physics_body");
    }
    static std::string ball(const std::string& more = "") {
        return R"("collider": {"geometry": {"shape": 0})" + more + '}';
    }

    const std::string balls = R"("KHR_implicit_shapes": {"shapes": [{"type": "sphere"}]})";
};

TEST_F(GltfPhysics, ShapesHaveTheSizesOfTheirOwnSpecification) {
    const auto expect_half = [&](bool is_omi, const std::string& shape, const std::string& more, Vec3 half,
                                 ShapeKind expected) {
        SCOPED_TRACE(shape + more);
        load("a.gltf", file((is_omi ? R"("OMI_physics_shape")" : R"("KHR_implicit_shapes")") +
                                (R"(: {"shapes": [{)" + shape + "}]}"),
                            is_omi ? omi("a", R"("collider": {"shape": 0})", more) : node("a", ball(), more)));
        expect_bounds("a", -half, half);
        EXPECT_EQ(kind("a"), expected);
    };
    expect_half(false, R"("type": "box")", R"("scale": [1, -2, 3],)", {0.5f, 1, 1.5f}, ShapeKind::box);
    expect_half(false, R"("type": "sphere")", R"("scale": [2, 2.00001, 2],)", {1, 1, 1}, ShapeKind::ball);
    expect_half(false, R"("type": "sphere")", R"("scale": [2, 4, 2],)", {1, 2, 1}, ShapeKind::convex);
    expect_half(false, R"("type": "capsule")", "", {0.25f, 0.5f, 0.25f}, ShapeKind::capsule);
    expect_half(false, R"("type": "cylinder", "cylinder": {"radiusTop": 0, "radiusBottom": 2})", "", {2, 0.25f, 2},
                ShapeKind::tapered_cylinder);
    expect_half(false, R"("type": "plane", "plane": {"sizeX": 2, "sizeZ": 4})", "", {1, 0, 2}, ShapeKind::mesh);
    expect_half(true, R"("type": "capsule")", "", {0.5f, 1, 0.5f}, ShapeKind::capsule);
    expect_half(true, R"("type": "capsule", "capsule": {"radius": 0.5, "height": 3})", "", {0.5f, 1.5f, 0.5f},
                ShapeKind::capsule);
    expect_half(true, R"("type": "cylinder")", "", {0.5f, 1, 0.5f}, ShapeKind::cylinder);
    expect_half(true, R"("type": "convex", "convex": {"mesh": 0})", R"("scale": [1, 2, 3],)", {1, 2, 3},
                ShapeKind::convex);
    expect_half(true, R"("type": "trimesh", "trimesh": {"mesh": 0})", "", {1, 1, 1}, ShapeKind::mesh);
}

TEST_F(GltfPhysics, TheEndsOfATaperedCapsuleLieHalfItsHeightFromTheNode) {
    load(
        "a.gltf",
        file(
            R"("KHR_implicit_shapes": {"shapes": [{"type": "capsule", "capsule": {"height": 4, "radiusBottom": 1, "radiusTop": 0.5}}]})",
            node("a", ball())));
    expect_bounds("a", {-1, -3, -1}, {1, 2.5f, 1});
}

TEST_F(GltfPhysics, AMotionMakesOneBodyOfTheCollidersBelowIt) {
    const std::string motion = R"("motion": {"mass": 5, "centerOfMass": [1, 0, 0], "inertiaDiagonal": [1, 2, 3],
        "linearVelocity": [1, 0, 0], "gravityFactor": -1}, "joint": {})";
    const Level3 level = load(
        "a.gltf",
        file(
            balls,
            node("car", motion,
                 R"("translation": [0, 9, 0], "rotation": [0, 0.70710678, 0, 0.70710678], "children": [1, 2, 3, 4],)") +
                ',' + node("hull", R"("collider": {"geometry": {"node": 5, "convexHull": true}})") + ',' +
                node("seat", R"("trigger": {"geometry": {"shape": 0}})", R"("translation": [0, 2, 0],)") + ',' +
                node("trailer", R"("motion": {"isKinematic": true}, )" + ball(), R"("translation": [0, 0, 9],)") + ',' +
                node("off", ball(), R"("scale": [0, 0, 0],)") +
                R"(, {"name": "Collider", "mesh": 0, "translation": [50, 0, 0]})"),
        {.scale = 2});
    ASSERT_EQ(roles_of(level), "car:dynamic, trailer:kinematic");
    const BodyDef3& car = level.bodies[0].def;
    EXPECT_EQ(std::tuple(car.mass, car.gravity_scale, car.inertia),
              std::tuple(5.0f, -1.0f, std::optional(Vec3(4, 8, 12))));
    EXPECT_NEAR(car.velocity.z, -2, 1e-5);
    EXPECT_NEAR(car.center_of_mass.value_or(Vec3{}).x, 2, 1e-5);
    EXPECT_NEAR(world.raycast({{0, 30, 0}, {0, -1, 0}})->point.y, 20, 1e-4);
    EXPECT_NEAR(world.raycast({{0, 30, 0}, {0, -1, 0}}, {.triggers = true})->point.y, 23, 1e-4);
    EXPECT_EQ(level.left_out, std::vector<std::string>{R"(joints ("car"))"});
}

TEST_F(GltfPhysics, AZeroIsInfiniteOnlyToKhr) {
    const std::string zeros = R"("motion": {"type": "dynamic", "inertiaDiagonal": [0, 0, 0]}, )";
    const Level3 khr =
        load("a.gltf", file(balls, node("a", zeros + ball()) + ',' + node("b", R"("motion": {"mass": 0}, )" + ball())));
    EXPECT_EQ(roles_of(khr), "a:dynamic, b:kinematic");
    EXPECT_TRUE(khr.bodies.at(0).def.lock_rotation);
    const Level3 other = load("a.gltf", file(R"("OMI_physics_shape": {"shapes": [{"type": "box"}]})",
                                             omi("a", zeros + R"("collider": {"shape": 0})")));
    EXPECT_FALSE(other.bodies.at(0).def.lock_rotation || other.bodies.at(0).def.inertia);
}

TEST_F(GltfPhysics, ACompoundTriggerIsOneBodyInEveryVersionOfOmi) {
    const std::string shapes =
        R"("OMI_physics_shape": {"shapes": [{"type": "box"}]}, "OMI_collider": {"colliders": [{"type": "sphere", "radius": 0.5}]})";
    const std::string aside = R"("translation": [3, 0, 0],)", both = R"("children": [1, 2],)";
    for (const std::string& nodes :
         {omi("zone", R"("trigger": {"nodes": [1, 2]})", both) + ',' + omi("a", R"("trigger": {"shape": 0})") + ',' +
              omi("b", R"("trigger": {"shape": 0})", aside),
          omi("zone", R"("type": "trigger")", both) + ',' + node("a", R"("collider": 0)", "", "OMI_collider") + ',' +
              node("b", R"("shape": 0)", aside, "OMI_physics_shape")}) {
        EXPECT_EQ(roles_of(load("a.gltf", file(shapes, nodes))), "zone:trigger");
        expect_bounds("zone", {-0.5f, -0.5f, -0.5f}, {3.5f, 0.5f, 0.5f});
    }
}

TEST_F(GltfPhysics, FiltersAndMaterialsActInASceneAndInABakedLevel) {
    const std::string resources = balls + R"(, "KHR_physics_rigid_bodies": {
        "physicsMaterials": [{"dynamicFriction": 0.25, "staticFriction": 0.25}, {"restitution": 1}],
        "collisionFilters": [{"collisionSystems": ["floor"]}, {"collisionSystems": ["ghost"], "notCollideWithSystems": ["floor"]},
                             {"collisionSystems": ["ball"], "collideWithSystems": ["floor"]}]})";
    const auto dropped = [&](const std::string& name, int x, const std::string& collider,
                             const std::string& more = "") {
        return ',' + node(name, R"("motion": {}, )" + ball(collider),
                          R"("translation": [)" + std::to_string(x) + ", 3, 0]," + more);
    };
    const Level3 level = load(
        "a.gltf",
        file(resources,
             node("floor", R"("collider": {"geometry": {"mesh": 1}, "collisionFilter": 0, "physicsMaterial": 0})",
                  R"("scale": [20, 1, 20],)") +
                 dropped("ghost", 0, R"(, "collisionFilter": 1)") + dropped("ball", 4, R"(, "collisionFilter": 2)") +
                 dropped("kite", 8, "", R"("children": [4],)") + ',' +
                 node("tail", ball(R"(, "collisionFilter": 1, "physicsMaterial": 1)"),
                      R"("translation": [0, -2, 0],)")));
    EXPECT_EQ(roles_of(level), "floor@floor, ghost:dynamic@ghost, ball:dynamic@ball, kite:dynamic");
    EXPECT_EQ(level.bodies.at(0).def.friction, 0.25f);
    EXPECT_EQ(world.material(world.raycast({{8, 1, 9}, {0, 0, -1}})->material).bounce, 1.0f);

    std::vector<std::byte> baked;
    ASSERT_TRUE(bake(level, baked));
    files["a.graze"].assign(reinterpret_cast<const char*>(baked.data()), baked.size());
    for (const std::string name : {"a.gltf", "a.graze"}) {
        std::istringstream in(R"({"gravity": [0, -10, 0], "level": ")" + name + "\"}");
        const auto scene = io::read_scene(in, "s", {}, reader());
        ASSERT_EQ(scene.error(), "");
        io::Playback<3> playback(std::get<io::Scene3>(*scene));
        for (int i = 0; i < 120; ++i) playback.step();
        const auto height = [&](const char* body) { return playback.world().position(playback.world().find(body)).y; };
        EXPECT_LT(height("ghost"), -5);
        EXPECT_NEAR(height("ball"), 0.5f, 0.01f);
        EXPECT_NEAR(height("kite"), 0.5f, 0.01f) << "its tail hangs through the floor";
    }
}

TEST_F(GltfPhysics, OptionsStillRuleAndBadShapesAreRefused) {
    const std::string two =
        file(balls, node("a", ball()) + ',' + node("Triggers", ball()) + R"(, {"name": "c", "mesh": 0})");
    EXPECT_EQ(roles_of(load("a.gltf", two)), "a, Triggers");
    EXPECT_EQ(roles_of(load("a.gltf", two, {.ignore = {"a"}, .trigger = {"Triggers"}, .solid = {"*"}})),
              "c, Triggers:trigger");
    expect_in(
        read("a.gltf", file(R"("KHR_implicit_shapes": {"shapes": [{"type": "torus"}]})", node("a", ball()))).error(),
        R"(shapes[0].type: unknown shape "torus")");
    expect_in(read("a.gltf", file("", node("a", ball()))).error(), R"(there is no item 0 in "shapes")");
}

}  // namespace
}  // namespace graze::test
