#include <cmath>
#include <numbers>

#include "graze/io/model.hpp"
#include "io/levels.hpp"
#include "io/models.hpp"
#include "shape/geometry.hpp"

namespace graze::test {
namespace {

class ModelLevel : public LevelFiles<3> {
protected:
    /// The nodes side by side under one root, but for the last `nested`, which others hold.
    std::string flat(const std::vector<std::string>& nodes, std::size_t nested = 0) {
        std::string children, all;
        for (std::size_t i = 0; i < nodes.size(); ++i) {
            if (i + nested < nodes.size()) children += (i == 0 ? "" : ",") + std::to_string(i + 1);
            all += ",{" + nodes[i] + '}';
        }
        return gltf(R"({"children": [)" + children + "]}" + all, files);
    }
};

/// An OBJ object that is the surface of a capsule, or with no length of a sphere, turned and moved.
std::string capsule_obj(const std::string& name, float length, Quat turn, Vec3 place) {
    constexpr int sides = 8, rings = 10;
    std::string text = "o " + name + '\n';
    for (int ring = 0; ring < rings; ++ring) {
        const int eighths = ring - ring / 5;
        const float tilt = static_cast<float>(eighths) * std::numbers::pi_v<float> / 8;
        for (int side = 0; side < sides; ++side) {
            const Vec2 out = rotate(static_cast<float>(side) * std::numbers::pi_v<float> / 4, {std::sin(tilt), 0});
            const Vec3 v = place + rotate(turn, {out.x, std::cos(tilt) + (ring < 5 ? length : -length) / 2, out.y});
            text += "v " + std::to_string(v.x) + ' ' + std::to_string(v.y) + ' ' + std::to_string(v.z) + '\n';
        }
    }
    for (int i = 0; i < sides * (rings - 1); ++i) {
        const int next = i / sides * sides + (i + 1) % sides;
        text += 'f';
        for (const int corner : {i, next, next + sides, i + sides})
            text += ' ' + std::to_string(corner - sides * rings);
        text += '\n';
    }
    return text;
}

TEST_F(ModelLevel, BodiesAreWhereTheTrianglesOfTheWholeModelAre) {
    std::mt19937 random(1);
    const auto number = [&] { return static_cast<float>(random() % 2001) / 500 - 2.001f; };
    const auto vector = [&] { return Vec3{number(), number(), number()}; };
    const auto list = [](Vec3 v) {
        return std::to_string(v.x) + ',' + std::to_string(v.y) + ',' + std::to_string(v.z);
    };
    for (int round = 0; round < 20; ++round) {
        // A chain of nodes, each turned, stretched and perhaps mirrored, so that all but the first are sheared.
        std::string nodes;
        for (int i = 0; i < 3; ++i) {
            const Quat q = axis_angle(vector(), 2);
            const Vec3 translation = vector();
            nodes += R"({"mesh": )" + std::to_string(random() % 2) + R"(, "translation": [)" + list(translation);
            nodes += R"(], "scale": [)" + list(vector()) + R"(], "rotation": [)" + list({q.x, q.y, q.z}) + ',' +
                     std::to_string(q.w);
            nodes += i < 2 ? R"(], "children": [)" + std::to_string(i + 1) + "]}," : "]}";
        }
        ASSERT_EQ(load("a.gltf", gltf(nodes, files)).bodies.size(), 3u);
        const Placed3 whole{io::read_model("a.gltf", reader())->shape()};
        for (int i = 0; i < 50; ++i) {
            const Vec3 point = vector() * 2;
            ASSERT_NEAR(world.closest_point(point)->distance, closest_point(whole, point)->distance, 1e-4) << nodes;
        }
    }
}

TEST_F(ModelLevel, InstancesShareGeometryAndKeepTheirMaterials) {
    const Level3 level = load("a.gltf",
                              flat({R"("name": "a", "mesh": 0, "translation": [10, 0, 0])",
                                    R"("name": "a", "mesh": 0, "scale": [-1, 2, 3], "rotation": [0, 0.6, 0, 0.8])",
                                    R"("name": "pond", "mesh": 1, "translation": [0, 0, 20])"}),
                              {.scale = 2});
    ASSERT_EQ(roles_of(level), "a, a#2, pond");
    const auto geometry = [&](int i) { return detail::ShapeAccess::data(level.bodies[i].def.shape).geometry; };
    EXPECT_EQ(geometry(0), geometry(1));
    expect_bounds("a", {18, -2, -2}, {22, 2, 2});
    EXPECT_EQ(level.unit, 2);
    EXPECT_EQ(world.raycast({{0, 9, 0}, {0, -1, 0}})->material, level.material("stone"));
    for (const float side : {-1.5f, 1.5f})
        EXPECT_EQ(world.raycast({{side, 9, 40 + side}, {0, -1, 0}})->material, level.material("ice"));
}

TEST_F(ModelLevel, WithGodotsSuffixesOnlyWhatIsMarkedCollides) {
    const Level3 level =
        load("a.gltf", flat({R"("name": "Floor-col", "mesh": 1, "children": [7])", R"("name": "Bush", "mesh": 0)",
                             R"("name": "Wall_ColOnly.001", "mesh": 0)", R"("name": "Rock-convcol", "mesh": 0)",
                             R"("name": "Ramp$convcolonly", "mesh": 0)", R"("name": "Old-noimp", "children": [8])",
                             R"("name": "Rug", "mesh": 1)", R"("name": "Junk-col", "mesh": 0)"},
                            2));
    EXPECT_EQ(roles_of(level), "Floor, Wall.001, Rock, Ramp");
    EXPECT_EQ((std::vector{kind("Floor"), kind("Wall.001"), kind("Rock"), kind("Ramp")}),
              (std::vector{ShapeKind::mesh, ShapeKind::mesh, ShapeKind::convex, ShapeKind::convex}));
    EXPECT_TRUE(level.find("Bush") && !level.find("Junk"));
}

TEST_F(ModelLevel, UnrealsCollidersStandInForTheMeshThatTheyName) {
    const Level3 level =
        load("a.gltf", flat({R"("name": "Floor", "mesh": 1, "translation": [0, -9, 0])",
                             R"("name": "UCX_Arch_01", "mesh": 0, "translation": [-3, 0, 0])",
                             R"("name": "Arch", "mesh": 0, "scale": [9, 9, 9])",
                             R"("name": "UBX_Arch_02", "mesh": 0, "translation": [3, 0, 0])",
                             R"("name": "Arch.001", "mesh": 0, "translation": [50, 0, 0], "children": [7])",
                             R"("name": "UBX_Nothing", "mesh": 0, "translation": [0, 50, 0], "scale": [1, 2, -3])",
                             R"("name": "UCX_Arch_01.007", "mesh": 0, "translation": [0, 0, 5])"},
                            1));
    EXPECT_EQ(roles_of(level), "Floor, Arch, Arch.001, UBX_Nothing");
    EXPECT_EQ(at({-3, 0, 0}) + at({3, 0, 0}) + at({0, 0, 0}) + at({50, 0, 5}), "ArchArchArch.001");
    expect_bounds("Arch", {-4, -1, -1}, {4, 1, 1});
    expect_bounds("UBX_Nothing", {-1, 48, -3}, {1, 52, 3});
}

TEST_F(ModelLevel, SpheresCapsulesAndBoxesAreFoundHoweverTheyWereTurned) {
    const Quat turn = axis_angle({1, 2, 3}, 1);
    std::string crate = "o UBX_crate\n";
    for (int i = 0; i < 8; ++i) {
        const Vec3 v = rotate(turn, {i & 1 ? 1.f : -1.f, i & 2 ? 2.f : -2.f, i & 4 ? 3.f : -3.f});
        crate += "v " + std::to_string(v.x) + ' ' + std::to_string(v.y + 20) + ' ' + std::to_string(v.z) + '\n';
    }
    crate += "f 2 3 1\nf 2 4 3\nf 5 6 8 7\nf 1 2 6 5\nf 3 7 8 4\nf 1 5 7 3\nf 2 4 8 6\n";
    const Level3 level =
        load("a.obj", crate + capsule_obj("USP_ball", 0, turn, {9, 0, 0}) + capsule_obj("UCP_pill", 3, turn, {}) +
                          capsule_obj("USP_egg", 2, {}, {0, 0, 30}) + capsule_obj("UCX_pair", 0, {}, {0, 0, 50}) +
                          capsule_obj("UCX_pair", 0, {}, {0, 0, 54}));
    const Placed3 expected[] = {{box(2, 4, 6), {0, 20, 0}, turn}, {sphere(1), {9, 0, 0}}, {capsule(1, 5), {}, turn}};
    for (int i = 0; i < 3; ++i) {
        const BodyDef3& def = level.bodies.at(i).def;
        for (const Vec3 away : {Vec3{7, 1, 2}, {-3, 8, 1}, {1, -2, -9}, {-5, -5, 4}}) {
            const Vec3 point = expected[i].position + away;
            EXPECT_NEAR(closest_point({def.shape, def.position, def.rotation}, point)->distance,
                        closest_point(expected[i], point)->distance, 1e-3)
                << level.bodies[i].name;
        }
    }
    EXPECT_EQ(kind("USP_egg"), ShapeKind::convex);
    EXPECT_EQ(at({0, 0, 52}), "") << "each connected piece is a hull of its own";
    expect_in(at({0, 0, 54}), "UCX_pair");
}

TEST_F(ModelLevel, NodesAreObjectsAndRulesSeeTheirPropertiesAndMaterials) {
    const std::string file =
        flat({R"("name": "Start", "translation": [1, 2, 3], "extras": {"type": "spawn", "team": {"size": 4}})",
              R"("name": "Exit", "mesh": 0, "translation": [9, 0, 0], "extras": {"trigger": 1})",
              R"("name": "Crate", "mesh": 0, "translation": [0, 9, 0], "extras": {"bodyType": "dynamic", "mass": 5})",
              R"("name": "Pond", "mesh": 1, "rotation": [0.6, 0, 0, 0.8])"});
    const Level3 level = load("a.gltf", file, {.one_way = {"material:ice"}});
    EXPECT_EQ(roles_of(level), "Exit:trigger, Crate:dynamic, Pond:one_way");
    EXPECT_EQ(at({9, 0, 0}) + at({0, 9, 0}), "ExitCrate") << "both have an inside";
    EXPECT_EQ(level.bodies[1].def.mass, 5);
    EXPECT_EQ(level.bodies[2].def.rotation, Quat{});
    EXPECT_EQ(level.find("spawn")->center(), Vec3(1, 2, 3));
    EXPECT_EQ(level.find("Start")->properties.number("team.size"), 4);

    const std::string uri = R"("uri": "my%20shapes.bin",)";
    std::string json = std::string(file).erase(file.find(uri), uri.size());
    json.resize((json.size() + 3) / 4 * 4, ' ');
    const auto word = [](std::size_t n) { return std::string{static_cast<char>(n), static_cast<char>(n >> 8), 0, 0}; };
    const std::string chunks = word(json.size()) + "JSON" + json + word(480) + "BIN" + '\0' + files["my shapes.bin"];
    const std::string glb = "glTF" + word(2) + word(12 + chunks.size()) + chunks;
    for (const auto& [name, content] : {std::pair("A.GLB", glb), {"A.GLTF", "\xEF\xBB\xBF" + file}})
        EXPECT_EQ(roles_of(load(name, content)), "Exit:trigger, Crate:dynamic, Pond");
}

TEST_F(ModelLevel, FbxSaysWhatIsUpAndHowLongAUnitIs) {
    const Level3 level = load("a.fbx", R"(; FBX 7.4.0 project file
        FBXHeaderExtension: { FBXVersion: 7400
        }
        GlobalSettings: { Properties70: {
            P: "UpAxis", "int", "Integer", "",2
            P: "UnitScaleFactor", "double", "Number", "",2
        } }
        Objects: {
            Geometry: 1, "Geometry::", "Mesh" {
                Vertices: *12 { a: 0,0,0,4,0,0,4,4,0,0,4,0
                }
                PolygonVertexIndex: *4 { a: 0,1,2,-4
                }
            }
            Model: 2, "Model::Deck", "Mesh" { Properties70: {
                P: "Lcl Translation", "Lcl Translation", "", "A",0,0,7
                P: "RotationPivot", "Vector3D", "Vector", "",1,1,0
                P: "hp", "int", "Integer", "U",3
            } }
        }
        Connections: {
            C: "OO",2,0
            C: "OO",1,2
        }
    )");
    EXPECT_EQ(std::tuple(level.up, level.unit), std::tuple(Vec3(0, 0, 1), 50.0f));
    expect_bounds("Deck", {0, 0, 7}, {4, 4, 7});
    ASSERT_EQ(level.objects.size(), 1u);
    EXPECT_EQ(level.objects[0].properties.all, (std::vector<Property>{{"hp", 3.0}}));
}

TEST_F(ModelLevel, AConcaveFaceCoversJustItsOutlineFromWhicheverCornerItStarts) {
    const std::string comb = "v 0 0 0\nv 0 0 3\nv 1 0 3\nv 1 0 1\nv 2 0 1\nv 2 0 3\nv 3 0 3\nv 3 0 0\nf";
    for (int start = 0; start < 16; ++start) {
        std::string face;
        for (int i = 0; i < 8; ++i) face += ' ' + std::to_string((start + (start < 8 ? i : 8 - i)) % 8 + 1);
        load("a.obj", comb + face);
        for (const float x : {0.4f, 1.4f, 2.4f})
            for (const float z : {0.7f, 1.7f, 2.7f})
                ASSERT_EQ(world.raycast_any({{x, 1, z}, {0, -1, 0}}), x != 1.4f || z == 0.7f) << face;
        const auto model = io::read_model("a.obj", reader());
        for (const auto& [a, b, c] : model->triangles) {
            const Vec3 u = model->vertices[b] - model->vertices[a], v = model->vertices[c] - model->vertices[a];
            ASSERT_EQ(u.z * v.x - u.x * v.z > 0, start < 8) << "the winding is the face's";
        }
    }
}

TEST_F(ModelLevel, BrokenGltfIsRefusedWithThePlace) {
    expect_in(read("a.gltf", "{\n\"nodes\": [}").error(), "a.gltf:2:11: not valid JSON");
    expect_in(read("a.gltf", gltf(R"({"children": [0]})", files)).error(), "nodes[0].children[0]: nodes are nested");
    expect_in(read("a.gltf", gltf(R"({"children": [4]})", files)).error(), R"(there is no item 4 in "nodes")");
    expect_in(
        read(
            "a.gltf",
            R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"count": 4e9, "type": "VEC3", "componentType": 5126}]})")
            .error(),
        "would unpack to more than");
    expect_in(read("b/a.gltf", gltf(R"({"mesh": 0})", files)).error(), "shapes.bin");
}

TEST_F(ModelLevel, AFilledMeshHasAThicknessAndMustBeClosed) {
    const std::string corners = "v 0 0 0\nv 4 0 0\nv 0 4 0\nv 0 0 4\n";
    const std::string open = "o rock\n" + corners + "f 1 3 2\nf 1 2 4\nf 1 4 3\n", closed = open + "f 2 3 4\n";
    const Ray3 shot{{-1, 1, 1}, {1, 0, 0}};
    load("a.obj", closed);
    EXPECT_EQ(world.raycast_all(shot).size(), 2u);
    load("a.obj", closed, {.filled = {"rock"}});
    ASSERT_EQ(world.raycast_all(shot).size(), 1u);
    EXPECT_FLOAT_EQ(world.raycast_all(shot)[0].exit_distance, 3);
    EXPECT_NE(read("a.obj", open, {.filled = {"rock"}}).error().find("closed"), std::string::npos);
}

TEST_F(ModelLevel, AnIgnoredColliderLeavesTheMeshThatItStoodFor) {
    const std::string file =
        flat({R"("name": "Arch", "mesh": 0)", R"("name": "UCX_Arch_01", "mesh": 0, "translation": [9, 0, 0])"});
    EXPECT_EQ(roles_of(load("a.gltf", file, {.ignore = {"UCX_*"}})), "Arch");
    expect_bounds("Arch", {-1, -1, -1}, {1, 1, 1});
}

TEST_F(ModelLevel, TheOneNodeOfAFirstVersionGltfIsABody) {
    const float corners[] = {0, 0, 0, 2, 0, 0, 0, 0, 3};
    files["a.bin"].assign(reinterpret_cast<const char*>(corners), sizeof corners);
    const Level3 level =
        load("a.gltf", R"({"asset": {"version": "1.0"}, "scene": "s", "scenes": {"s": {"nodes": ["n"]}},
        "nodes": {"n": {"meshes": ["m"]}}, "meshes": {"m": {"primitives": [{"attributes": {"POSITION": "a"}}]}},
        "accessors": {"a": {"bufferView": "v", "byteOffset": 0, "componentType": 5126, "count": 3, "type": "VEC3"}},
        "bufferViews": {"v": {"buffer": "b", "byteOffset": 0, "byteLength": 36}},
        "buffers": {"b": {"uri": "a.bin", "byteLength": 36}}})");
    ASSERT_EQ(level.bodies.size(), 1u);
    expect_bounds(level.bodies[0].name, {0, 0, 0}, {2, 0, 3});
}

TEST_F(ModelLevel, ObjGroupsPartAnObjectUnlessItHasAMark) {
    const auto bodies = [&](const std::string& object) {
        return roles_of(load("a.obj", "# caf\xE9\nv 0 0 0\nv 1 0 0 1 0.5 0\nv 0 0 1\n" + object +
                                          "g left wall\nf 1 2 \\\n 3\ng b\nf -1 -2 -3\n"));
    };
    EXPECT_EQ(bodies(""), "left wall, b");
    EXPECT_EQ(bodies("o room\n"), "left wall, b");
    EXPECT_EQ(bodies("o room-col\n"), "room");
}

TEST_F(ModelLevel, NamesInObjMayHoldANumberSign) {
    const Level3 level = load("a.obj",
                              "v 0 0 0\nv 1 0 0 # a comment\nv 0 0 1\nv 0 1 0\n"
                              "usemtl Material #25\nf 1 2 3\nusemtl Material #26 # the last\nf 1 2 4\n");
    EXPECT_TRUE(level.material("Material #25") && level.material("Material #26"));
}

}  // namespace
}  // namespace graze::test
