#include "io/levels.hpp"

namespace graze::test {
namespace {

using Ldtk = LevelFiles<2>;

std::string grid(const std::string& name, const std::string& rest) {
    return R"({"__identifier": ")" + name + R"(", "__gridSize": 8, "__cWid": 3, "__cHei": 2, )" + rest + '}';
}

std::string walls(const std::string& values, const std::string& more = "") {
    return grid("Walls", more + R"("__type": "IntGrid", "layerDefUid": 1, "intGridCsv": [)" + values + ']');
}

std::string level_of(const std::string& name, const std::string& layers, const std::string& more = "") {
    return R"({"identifier": ")" + name + R"(", "pxWid": 24, "pxHei": 16, )" + more + R"("layerInstances": [)" +
           layers + "]}";
}

std::string project(const std::string& levels, const std::string& more = R"("worldLayout": "Free")") {
    return R"({"jsonVersion": "1.5.3", "defaultGridSize": 8, "defs": {"entities": [{"uid": 3, "renderMode": "Ellipse"}],
        "tilesets": [{"uid": 2, "enumTags": [{"enumValueId": "Lava", "tileIds": [4]}]}],
        "layers": [{"uid": 1, "intGridValuesGroups": [{"uid": 1, "identifier": "ground"}], "intGridValues": [
            {"value": 2, "identifier": "ladder", "groupUid": 0}, {"value": 1, "identifier": "dirt", "groupUid": 1}]}]},
        "levels": [)" +
           levels + "], " + more + '}';
}

const std::string art_layer = grid("Art", R"("__type": "Tiles", "__tilesetDefUid": 2,
    "gridTiles": [{"px": [8, 0], "t": 4}, {"px": [8, 0], "t": 9}, {"px": [17, 7], "t": 9}, {"px": [-8, 0], "t": 9}])");
const std::string corner_cell = walls("1,0,0,0,0,0");

TEST_F(Ldtk, IntGridValuesAnswerToTheirNameNumberAndGroup) {
    const std::string file =
        project(level_of("Cave", art_layer + ',' + walls("0,2,0,1,1,3", R"("__pxTotalOffsetX": 3,)"),
                         R"("worldX": 100, "worldY": -16,)"));
    const Level2 level = load("a.ldtk", file, {.ignore = {"3"}});
    EXPECT_EQ(roles_of(level), "Cave/Walls") << "tiles beside an IntGrid are only for show";
    EXPECT_EQ(std::tuple(level.up, level.unit), std::tuple(Vec2(0, -1), 8.0f));
    expect_bounds("Cave/Walls", {103, -16}, {127, 0});
    EXPECT_EQ(world.raycast({{105, -99}, {0, 1}})->distance, 91);
    EXPECT_EQ(world.raycast({{105, -99}, {0, 1}})->material, level.material("dirt"));

    EXPECT_EQ(roles_of(load("a.ldtk", file, {.trigger = {"ladder", "lava"}, .one_way = {"3"}, .solid = {"ground"}})),
              "Cave/Art/Lava:trigger, Cave/Walls, Cave/Walls/ladder:trigger, Cave/Walls/one_way:one_way");
    EXPECT_EQ(at({115, -12}), "Cave/Art/Lava Cave/Walls/ladder");
    EXPECT_EQ(at({123, -4}), "Cave/Walls/one_way");
}

TEST_F(Ldtk, WithoutAnIntGridTilesAreSolid) {
    load("a.ldtk", project(level_of("A", art_layer)));
    EXPECT_EQ(at({12, 4}) + at({20, 12}) + at({4, 4}) + at({20, 4}), "A/Art") << "but for the lava";
}

TEST_F(Ldtk, EntitiesHangFromTheirPivotsAndKeepTheirFields) {
    const Level2 level =
        load("a.ldtk",
             project(level_of("A", grid("Things", R"("__type": "Entities", "__pxTotalOffsetY": 2,
        "entityInstances": [{"__identifier": "Coin", "iid": "c-1", "defUid": 3, "__tags": ["sensor"], "px": [4, 8],
            "__pivot": [0.5, 1], "width": 6, "height": 6},
        {"__identifier": "Door", "px": [16, 0], "__pivot": [0, 0], "width": 2, "height": 8, "fieldInstances": [
            {"__identifier": "name", "__value": "gate"}, {"__identifier": "solid", "__value": true},
            {"__identifier": "key", "__value": {"entityIid": "c-1", "levelIid": "x"}},
            {"__identifier": "none", "__value": null}, {"__identifier": "path", "__value": [{"cx": 1, "cy": 0}]}]}])"),
                              R"("worldX": 100, "fieldInstances": [{"__identifier": "music", "__value": "drip"}],)")));
    EXPECT_EQ(roles_of(level), "Coin#c-1:trigger, gate");
    expect_bounds("Coin#c-1", {101, 4}, {107, 10});
    expect_bounds("gate", {116, 2}, {118, 10});
    EXPECT_EQ(kind("Coin#c-1"), ShapeKind::ball);
    const Properties& fields = level.find("Door")->properties;
    EXPECT_EQ(level.find(fields.text("key"))->position, Vec2(104, 10));
    EXPECT_EQ(fields.point("path[0]"), Vec2(112, 6));
    EXPECT_EQ(fields.find("none"), nullptr);
    EXPECT_EQ(level.properties.text("music"), "drip");
}

TEST_F(Ldtk, LevelsLieWhereTheLayoutPutsThem) {
    const std::string two = level_of("A", corner_cell, R"("worldX": -1, "worldY": -1,)") + ',' +
                            level_of("B", corner_cell, R"("worldX": 50, "worldY": 60, "worldDepth": 1,)");
    const auto place_of_b = [&](const std::string& layout, const std::string& only) {
        return load("a.ldtk", project(two, R"("worldLayout": ")" + layout + '"'), {.level = only})
            .bodies.back()
            .def.position;
    };
    EXPECT_EQ(place_of_b("LinearHorizontal", ""), Vec2(24, 0));
    EXPECT_EQ(place_of_b("LinearVertical", ""), Vec2(0, 16));
    EXPECT_EQ(place_of_b("LinearVertical", "B"), Vec2(0, 0));
    EXPECT_EQ(place_of_b("GridVania", ""), Vec2(50, 60));
    EXPECT_FALSE(world.is_enabled(world.find("B/Walls"))) << "it is on another floor";
    EXPECT_EQ(place_of_b("GridVania", "B"), Vec2(50, 60));
    EXPECT_TRUE(world.is_enabled(world.find("B/Walls")) && world.body_count() == 1);

    const std::string worlds =
        project("", R"("worlds": [{"identifier": "Over", "levels": [)" + level_of("C", corner_cell) +
                        R"(]}, {"identifier": "Under", "levels": [)" + two + "]}]");
    EXPECT_EQ(roles_of(load("a.ldtk", worlds)), "C/Walls");
    EXPECT_EQ(roles_of(load("a.ldtk", worlds, {.level = "Under"})), "A/Walls, B/Walls");
    expect_in(read("a.ldtk", worlds, {.level = "Ovre"}).error(), R"(unknown level "Ovre"; did you mean "Over"?)");
}

TEST_F(Ldtk, SeparateLevelFilesAreReadOnlyIfWantedAndCanBeReadAlone) {
    const std::string level = files["game/A.ldtkl"] = level_of("A", corner_cell);
    const std::string file = project(R"({"identifier": "A", "layerInstances": null, "externalRelPath": "game/A.ldtkl"},
                                        {"identifier": "B", "layerInstances": null, "externalRelPath": "game/B.ldtkl"})");
    EXPECT_EQ(load("game/A.ldtkl", level).material_names.back(), "1");
    EXPECT_EQ(roles_of(load("game.ldtk", file, {.level = "A"})), "A/Walls");
    EXPECT_EQ(load("game/A.ldtkl", level).material_names.back(), "dirt");
    files["game.ldtk"] = "{";
    expect_in(read("game/A.ldtkl", level).error(), "game.ldtk:");
    expect_in(read("game.ldtk", file).error(), "game.ldtk:6: levels[1].externalRelPath: game/B.ldtkl: cannot open");
    files["game/B.ldtkl"] = level_of("B", walls("1,1"));
    expect_in(read("game.ldtk", file).error(),
              "game/B.ldtkl:1: layerInstances[0].intGridCsv: expected 6 values, one for each cell, found a list of 2");
}

}  // namespace
}  // namespace graze::test
