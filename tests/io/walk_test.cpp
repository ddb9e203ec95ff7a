// From a level file and a scene of a few lines to a character that walks through it.
#include <sstream>

#include "graze/io.hpp"
#include "io/levels.hpp"
#include "io/models.hpp"
#include "io/scene/script.hpp"

namespace graze::test {
namespace {

template <int D>
class LevelScene : public LevelFiles<D> {
protected:
    io::Loaded<io::AnyScene> parse(const std::string& text) {
        std::istringstream in(text);
        return io::read_scene(in, "s", {}, this->reader());
    }

    /// Runs the scene, and returns the names of the triggers that were entered.
    std::string walk(const std::string& text) {
        const auto loaded = parse(text);
        if (!loaded) return loaded.error();
        const auto& scene = std::get<io::Scene<D>>(*loaded);
        io::Playback<D> playback(scene);
        std::string entered;
        while (playback.steps_done() < scene.steps) {
            for (const auto& event : playback.step())
                if (event.kind == Event::trigger_enter) entered.append(playback.world().name(event.a)) += ' ';
            hero = playback.world().character(playback.world().find("hero"));
            if (!hero.grounded) last_step_in_air = playback.steps_done();
        }
        return entered;
    }

    CharacterState<D> hero;
    int last_step_in_air = 0;
};
using MapScene = LevelScene<2>;
using ModelScene = LevelScene<3>;

const std::string hill =
    R"(<map width="10" height="3" tilewidth="16" tileheight="16">)" +
    tileset(tile(1, R"(<object><polygon points="0.3,15.8 15.6,8.4 16.2,16.3"/></object>)") +
            tile(2, R"(<object><polygon points="-0.2,7.7 15.9,0.4 16,16 0.4,15.5"/></object>)")) +
    layer("ground", "0,0,0,0,0,0,0,0,0,1, 0,0,2,3,1,2147483651,2147483650,0,0,1, 1,1,1,1,1,1,1,1,1,1") +
    objects("things", R"(<object name="start" x="8" y="20"><point/></object>
        <object id="2" type="coin" x="68" y="4" width="8" height="8"><ellipse/></object>
        <object id="3" type="coin" x="68" y="-30" width="8" height="8"><ellipse/></object>)") +
    "</map>";

TEST_F(MapScene, ACharacterWalksOverAHillOfRoughlyDrawnSlopes) {
    files["hill.tmx"] = hill;
    EXPECT_EQ(
        walk(R"({"level": {"file": "hill.tmx", "solid": "ground", "trigger": "coin"}, "gravity": [0, 600], "steps": 180,
        "bodies": [{"name": "hero", "at": "start", "motion": "character", "walk": [60, 0], "step_height": 0,
                    "shape": {"type": "box", "size": [8, 14]}}]})"),
        "coin#2 ");
    EXPECT_NEAR(hero.position.x, 140, 0.16);
    EXPECT_NEAR(hero.position.y, 25, 0.16);
    EXPECT_LT(last_step_in_air, 10);
}

TEST_F(ModelScene, ACharacterWalksUpAStepAndThroughADoorway) {
    files["hall.gltf"] = gltf(R"({"children": [1, 2, 3, 4, 5, 6]},
        {"name": "Floor-col", "mesh": 1, "scale": [20, 1, 5]},
        {"name": "Dais-convcolonly", "mesh": 0, "translation": [8, 0, 0], "scale": [4, 0.25, -2]},
        {"name": "Curtain", "mesh": 0, "translation": [2, 1, 0]},
        {"name": "Wall-col", "mesh": 0, "translation": [11, 0, 0], "scale": [1, 4, 5]},
        {"name": "Door", "mesh": 0, "translation": [7, 1, 0], "extras": {"trigger": true}},
        {"name": "Start", "translation": [-2, 0, 0]})",
                              files);
    EXPECT_EQ(walk(R"({"level": "hall.gltf", "gravity": [0, -9.81, 0], "steps": 240,
        "bodies": [{"name": "hero", "at": "Start", "position": [0, 0.9, 0], "motion": "character", "walk": [4, 0, 0],
                    "shape": {"type": "capsule", "radius": 0.4, "height": 1.8}}]})"),
              "Door ");
    EXPECT_NEAR(hero.position.x, 9.6, 0.01);
    EXPECT_NEAR(hero.position.y, 1.15, 0.01);
    EXPECT_LT(last_step_in_air, 3);
}

TEST_F(MapScene, TheLevelsBodiesAndLayersAreTheScenesOwn) {
    files["hill.tmx"] = hill;
    const auto loaded = parse(R"({"level": {"file": "hill.tmx", "trigger": ["coin"], "layers": {"pickups": "coin"}},
        "unit": 8, "ignore": [["pickups", "default"]], "bodies": [{"shape": {"type": "circle", "radius": 1}}],
        "script": [{"step": 1, "remove": "coin#3"}]})");
    ASSERT_EQ(loaded.error(), "");
    const auto& scene = std::get<io::Scene2>(*loaded);
    EXPECT_EQ(std::tuple(scene.world.up, scene.world.unit), std::tuple(Vec2(0, -1), 8.0f));
    EXPECT_EQ(scene.script->layers.at(scene.script->bodies.at(1).def.layer.index), "pickups");
    EXPECT_EQ(scene.script->bodies.back().name, "#0");

    const std::string disc = R"("shape": {"type": "circle", "radius": 1}}]})";
    expect_in(parse(R"({"level": "hill.tmx", "bodies": [{"name": "ground", )" + disc).error(),
              R"(s:1: bodies[0].name: there is already a body named "ground" in the level)");
    expect_in(parse(R"({"level": "hill.tmx", "bodies": [{"at": "strat", )" + disc).error(),
              R"(bodies[0].at: unknown object "strat"; did you mean "start"?)");
    expect_in(parse(R"({"bodies": [{"at": "start", )" + disc).error(), "but there is none");
    expect_in(parse(R"({"level": "hill.tmx", "dim": 3})").error(), "dim: mixed dimensions: the level is 2D");
    expect_in(parse(R"({"level": "hil.tmx"})").error(), "s:1: level: hil.tmx: cannot open the file");
}

TEST_F(MapScene, ALayerOfAFileIsAShapeInWhichEveryTileIsSolid) {
    files["a.tmx"] = tmx(tileset(tile(1, R"(<object y="8" width="16" height="8"/>)")) + layer("sky", "0,0,0,0,0,0") +
                         R"(<group name="near" offsetx="5">)" + layer("rock", "1,2,0,0,0,0") + "</group>");
    const auto scene_of = [&](const std::string& keys) {
        return parse(R"({"bodies": [{"shape": {"type": "tiles", "file": "a.tmx")" + keys + "}}]}");
    };
    for (const std::string name : {"rock", "near/rock"}) {
        const auto loaded = scene_of(R"(, "layer": ")" + name + '"');
        ASSERT_EQ(loaded.error(), "");
        const Placed2 rock{std::get<io::Scene2>(*loaded).script->bodies[0].def.shape};
        EXPECT_EQ(raycast({{0, 4}, {1, 0}}, rock)->distance, 5);
        EXPECT_EQ(raycast({{30, -10}, {0, 1}}, rock)->distance, 18);
    }
    EXPECT_EQ(scene_of(R"(, "layer": "sky")").error(), "");
    expect_in(scene_of("").error(), R"(say which "layer" is meant: "rock", "sky")");
    expect_in(scene_of(R"(, "layer": "rok")").error(),
              R"(shape.layer: a.tmx: unknown tile layer "rok"; did you mean "rock"?)");
    expect_in(scene_of(R"(, "cell": [1, 1])").error(), R"(cannot be given with "file")");

    reads.clear();
    EXPECT_TRUE(parse(R"({"bodies": [{"shape": {"type": "tiles", "file": "a.tmx", "layer": "sky"}},
                                     {"shape": {"type": "tiles", "file": "./a.tmx", "layer": "rock"}}]})"));
    EXPECT_EQ(reads["a.tmx"], 1);

    files["a.tmx"] =
        tmx(tileset(tile(0, R"(<object type="one_way" y="-4" width="16" height="8"/>)")) + layer("a", "1,0,0,0,0,0"));
    expect_in(scene_of("").error(), "a one-way tile must be one convex shape within its cell");
    const auto noted = parse(R"({"level": {"file": "a.tmx", "layers": {"note": "none yet", "pickups": null}}})");
    EXPECT_EQ(noted.error(), "");
}

}  // namespace
}  // namespace graze::test
