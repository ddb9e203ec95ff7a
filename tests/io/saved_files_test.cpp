// Each file in files/ stands for a way in which editors save levels.
#include "io/levels.hpp"

namespace graze::test {
namespace {

using SavedMap = LevelFiles<2>;
using SavedModel = LevelFiles<3>;

TEST_F(SavedMap, OneTileWithAShapeLeavesTheFloor) {
    load_saved("one-shape-removes-floor.tmx");
    for (const float x : {8.f, 24.f, 40.f, 56.f}) EXPECT_EQ(at({x, 24}), "Platforms");
    EXPECT_EQ(at({62, 14}) + '|' + at({50, 2}), "Platforms|");
}

TEST_F(SavedMap, BackgroundsLaddersAndParallaxAreNotSolid) {
    EXPECT_EQ(roles_of(load_saved("background-solid.tmx")), "Collision Layer");
    EXPECT_EQ(roles_of(load_saved("parallax-layer-solid.ldtk")), "L/Ground");
    load_saved("ladder-is-solid.ldtk");
    EXPECT_EQ(at({24, 24}) + '|' + at({24, 8}), "L/Collisions|");
}

TEST_F(SavedMap, AClassHasItsProjectsDefaultsInEveryMapOfAWorld) {
    EXPECT_EQ(roles_of(load_saved("class-default.tmx")), "Ground, gate");
    const Level2 level = load_saved("two-maps.world");
    EXPECT_EQ(roles_of(level),
              "class-default/Ground, class-default#2/Ground, class-default/gate, class-default#2/gate");
    expect_bounds("class-default#2/Ground", {64, 0}, {128, 32});
    expect_bounds("class-default#2/gate", {80, 0}, {96, 16});
}

TEST_F(SavedMap, ATileCoversWhatItsImageDoes) {
    load_saved("oversize-tile.tmx");
    EXPECT_EQ(at({24, 8}), "Ground");
    load_saved("tile-larger-than-grid.ldtk");
    EXPECT_EQ(at({12, 20}) + at({12, 30}) + '|' + at({12, 14}), "L/GroundL/Ground|");
}

TEST_F(SavedMap, ShapesLieAsTiledDrawsThem) {
    load_saved("isometric-tileset-grid.tmx");
    for (const Vec2 inside : {Vec2{8, 28}, {1, 28}, {15, 28}, {8, 24.5f}}) EXPECT_EQ(at(inside), "Ground");
    for (const Vec2 outside : {Vec2{4, 20}, {2, 25}, {14, 31}}) EXPECT_EQ(at(outside), "");
    load_saved("self-crossing-polygon.tmx");
    EXPECT_EQ(at({4, 8}) + at({28, 8}) + at({8, 36}) + '|' + at({28, 20}), "Collision#2Collision#2Collision#1|");
}

TEST_F(SavedMap, AnIntGridAnswersToTheTagsOfItsAutoTiles) {
    load_saved("intgrid-auto-tile-tags.ldtk", {.one_way = {"OneWay"}});
    EXPECT_EQ(at({8, 24}) + '|' + at({24, 24}), "L/Terrain/one_way|L/Terrain");
}

TEST_F(SavedModel, AColumnIsNotTakenForGodotsSuffix) {
    expect_in(io::read_level(GRAZE_SAVED_FILES "/col-word-removes-floor.gltf").error(), R"(Undecided: "Floor")");
    EXPECT_EQ(roles_of(load_saved("col-word-removes-floor.gltf", {.solid = {"*"}})), "Floor, stone");
}

TEST_F(SavedModel, MarksGiveWhatTheirEditorsMakeOfThem) {
    EXPECT_EQ(roles_of(load_saved("physics-extension-ignored.gltf")), "Floor, InvisibleWall, Pickup:trigger");
    expect_bounds("InvisibleWall", {3.5f, 0, -5}, {4.5f, 4, 5});
    EXPECT_EQ(roles_of(load_saved("godot-numbered-suffix.gltf")), "Floor, A2, B_001, C 1, D001, E:dynamic, F.001, G1");
    EXPECT_EQ(roles_of(load_saved("godot-navmesh-solid.gltf")), "Floor");
    const Level3 level = load_saved("mesh-extras-ignored.gltf");
    EXPECT_EQ(roles_of(level), "Floor, Zone:trigger");
    EXPECT_EQ(level.properties.number("gravity"), 3);
}

TEST_F(SavedModel, ValidGltfIsReadAsItsSpecificationSays) {
    for (const char* name : {"skin-without-bind-matrices.gltf", "skinned-node-transform.gltf"}) {
        load_saved(name);
        expect_bounds("Bridge", {-5, 0, -5}, {5, 0, 5});
    }
    load_saved("sparse-over-interleaved.gltf");
    EXPECT_NEAR(world.raycast({{4, 9, -3}, {0, -1, 0}})->point.y, 0.6f, 1e-5);
    EXPECT_EQ(roles_of(load_saved("empty-morph-accessor.gltf")), "Floor");
    EXPECT_EQ(roles_of(load_saved("extras-not-object.gltf")), "Floor");
    EXPECT_EQ(roles_of(load_saved("primitive-without-position.gltf")), "Floor, C");
}

// These two are mesh-extras-ignored.gltf, as gltfpack and glTF Transform write it.
TEST_F(SavedModel, CompressedGltfGivesTheSameSurfaces) {
    for (const char* name : {"meshopt.glb", "draco.glb"}) {
        load_saved(name);
        EXPECT_TRUE(world.find("Floor") && world.find("Zone")) << name;
        EXPECT_NEAR(world.raycast({{4, 9, -3}, {0, -1, 0}})->distance, 9, 2e-3) << name;
        EXPECT_NEAR(world.raycast({{9, 0.25f, 0}, {-1, 0, 0}}, {.triggers = true})->distance, 8.5f, 2e-3) << name;
        EXPECT_FALSE(world.raycast({{5.01f, 9, 0}, {0, -1, 0}})) << name;
    }
}

TEST_F(SavedModel, ObjAndStlAreReadAsTheyAreWritten) {
    expect_bounds(load_saved("leading-dot-vertex.obj").bodies.at(0).name, {0, 0, 0}, {1, 0, 1});
    EXPECT_EQ(roles_of(load_saved("object-name-with-space.obj")), "Big Wall, Big Door");
    EXPECT_EQ(roles_of(load_saved("object-then-group.obj")), "Floor");
    expect_bounds(load_saved("one-number-vt.obj").bodies.at(0).name, {0, 0, 0}, {1, 0, 1});
    load_saved("upper-case.stl");
    expect_bounds("A", {0, 0, 0}, {1, 1, 0});
    expect_bounds(load_saved("trailing-byte.stl").bodies.at(0).name, {0, 0, 0}, {1, 1, 0});
}

}  // namespace
}  // namespace graze::test
