#include <sstream>

#include "graze/io/playback.hpp"
#include "io/level/body_values.hpp"
#include "io/levels.hpp"

namespace graze::test {
namespace {

class LevelRules : public LevelFiles<2> {
protected:
    std::string roles(const std::string& content, const io::LevelOptions& options = {}) {
        return roles_of(load("a.tmx", tmx(content), options));
    }
};

const std::string kinds = tileset(R"(<tile id="1" type="spikes"/><tile id="2" type="ladder"/><tile id="3">)" +
                                  property("OneWay", "bool", "true") + R"(</tile><tile id="4" type="ice">)" +
                                  property("friction", "float", "0") + "</tile>");
const std::string full = "1,1,1,1,1,1";

TEST_F(LevelRules, ALayerIsSplitByWhatItsTilesDo) {
    const Level2 level = load("a.tmx", tmx(kinds + layer("g", "2,3,4,5,1,2")), {.trigger = {"spikes", "ladder"}});
    EXPECT_EQ(roles_of(level), "g, g/spikes:trigger, g/ladder:trigger, g/one_way:one_way, g/ice");
    EXPECT_EQ(at({8, 8}) + at({40, 24}) + at({24, 24}) + at({8, 24}), "g/spikesg/spikesgg/ice");
    EXPECT_EQ(level.bodies[4].def.friction, 0);
    EXPECT_EQ(world.raycast({{8, 99}, {0, -1}})->material, level.material("ice"));
}

TEST_F(LevelRules, SelectorsMatchNamesClassesAndPropertiesOfAThingOrItsLayers) {
    const std::string map = R"(<group name="World 1">)" +
                            objects("coin", thing(R"(name="a" type="Big-Rock")") + thing(R"(name="b" class="coin")") +
                                                thing(R"(name="coin")", property("depth", "int", "-2"))) +
                            "</group>" + objects("rest", thing(R"(name="d")", property("hard", "string", "true")));
    const auto solid = [&](const std::string& selector) { return roles(map, {.solid = {selector}}); };
    EXPECT_EQ(solid("world_1"), "a, b, coin");
    EXPECT_EQ(solid("layer:coin"), "a, b, coin");
    EXPECT_EQ(solid("class:coin"), "b");
    EXPECT_EQ(solid("name:coin"), "coin");
    EXPECT_EQ(solid("b*g*ck"), "a");
    EXPECT_EQ(solid("hard"), "d");
    EXPECT_EQ(solid("depth=-2"), "coin");
    EXPECT_EQ(solid("depth=2?"), "");
    EXPECT_EQ(roles(map, {.ignore = {"d"},
                          .trigger = {"b"},
                          .one_way = {"b", "a"},
                          .dynamic = {"depth=*"},
                          .solid = {"*"},
                          .layers = {{"world", {"World 1"}}, {"pickups", {"b"}}}}),
              "a:one_way@world, b:trigger@pickups, coin:dynamic@world");
}

TEST_F(LevelRules, NumbersOutOfRangeAreLeftToTheGame) {
    const Level2 level = load("a.tmx", tmx(objects("solid", thing("", property("bounce", "float", "0.5")) +
                                                                thing("", property("bounce", "int", "300")))));
    EXPECT_EQ(roles_of(level), "solid#0, solid#0#2");
    EXPECT_EQ(std::pair(level.bodies[0].def.bounce, level.bodies[1].def.bounce), std::pair(0.5f, 0.0f));
}

TEST_F(LevelRules, BodyValuesAreInheritedAndScaled) {
    const std::string own = R"(<properties><property name="lock_rotation" type="bool" value="false"/>
        <property name="center_of_mass" type="class"><properties><property name="y" type="float" value="3"/>
        </properties></property><property name="inertia" type="float" value="5"/>
        <property name="linear_damping" type="int" value="6"/><property name="angular_damping" type="int" value="7"/>
        <property name="rolling_resistance" type="float" value="0.5"/><property name="lock_axes" value="x"/></properties>)";
    const Level2 level =
        load("a.tmx", tmx(objects("crates", property("lock_rotation", "bool", "true") + thing("") + thing("", own))),
             {.dynamic = {"crates"}, .scale = 2});
    ASSERT_EQ(level.bodies.size(), 2u);
    const BodyDef2 &plain = level.bodies[0].def, &top = level.bodies[1].def;
    EXPECT_TRUE(plain.lock_rotation && !plain.center_of_mass && !plain.inertia);
    EXPECT_TRUE(!top.lock_rotation && top.center_of_mass == Vec2(0, 6) && top.inertia == 20.0f);
    EXPECT_EQ(std::tuple(top.linear_damping, top.angular_damping, top.rolling_resistance),
              std::tuple(6.0f, 7.0f, 0.5f));
}

TEST_F(LevelRules, ConveyorTilesAreABodyOfTheirOwn) {
    const std::string set = tileset(R"(<tile id="1" type="belt">)" + property("surface_velocity_x", "int", "-40") +
                                    R"(</tile><tile id="2">)" + property("linear_damping", "int", "1") + "</tile>");
    const Level2 level = load("a.tmx", tmx(set + layer("g", "1,2,3,1,2,3")));
    ASSERT_EQ(roles_of(level), "g, g/belt");
    EXPECT_EQ(level.bodies[1].def.surface_velocity, Vec2(-40, 0));
}

TEST_F(LevelRules, ASceneFindsTheMaterialsOfItsLevelByName) {
    const Level2 level = load("a.tmx", tmx(kinds + layer("g", "1,5,1,1,1,1")));
    const auto scene_with = [&](const std::string& name) {
        std::istringstream in(R"({"level": "a.tmx", "materials": [{"bounce": 1, "material": ")" + name + "\"}]}");
        return io::read_scene(in, "s", {}, reader());
    };
    const auto scene = scene_with("ice");
    ASSERT_EQ(scene.error(), "");
    io::Playback<2> playback(std::get<io::Scene2>(*scene));
    EXPECT_EQ(playback.world().material(level.material("ice").value_or(0)).bounce, 1.0f);
    expect_in(scene_with("ise").error(), R"(unknown material "ise"; did you mean "ice"?)");
}

TEST(BodyValues, ListsAndLettersServeIn3D) {
    const auto def_of = [](std::vector<Property> all) {
        BodyDef3 def;
        io::body_values_of({std::move(all)}).give_to(def, 1);
        return def;
    };
    EXPECT_EQ(def_of({{"lock_axes", std::string("X, z")}}).lock_axes, (Axes{true, false, true}));
    EXPECT_EQ(def_of({{"lock_axes[0]", std::string("x")}, {"lock_axes[1]", std::string("y")}}).lock_axes,
              (Axes{true, true, false}));
    EXPECT_EQ(def_of({{"lock_axes", std::string("maybe")}}).lock_axes, Axes{});
    EXPECT_TRUE(def_of({{"lock_rotation", 1.0}}).lock_rotation);
    EXPECT_EQ(def_of({{"inertia", 2.0}}).inertia, Vec3(2, 2, 2));
    EXPECT_EQ(def_of({{"inertia[0]", 1.0}, {"inertia[1]", 2.0}, {"inertia[2]", 3.0}}).inertia, Vec3(1, 2, 3));
    EXPECT_EQ(def_of({{"inertia[0]", 1.0}}).inertia, std::nullopt);
    EXPECT_EQ(def_of({{"center_of_mass[0]", 1.0}, {"center_of_mass[1]", 1e30}}).center_of_mass, std::nullopt);
}

TEST_F(LevelRules, AMistakenOptionIsAnError) {
    const auto complaint = [&](const io::LevelOptions& options) {
        return read("a.tmx", tmx(kinds + layer("ground", full)), options).error();
    };
    expect_in(complaint({.solid = {"grund"}}),
              R"(a.tmx: solid: unknown layer, name, class or property "grund"; did you mean "ground"?)");
    expect_in(complaint({.trigger = {"class:"}}), R"(a.tmx: trigger: the selector "class:" names nothing)");
    expect_in(complaint({.level = "Cave"}), "only an LDtk project");
    expect_in(complaint({.scale = 0}), "scale: must be finite and above 0");
    expect_in(io::read_level<3>("a.tmx", {.reader = reader()}).error(), "the level is 2D where the rest is 3D");
}

}  // namespace
}  // namespace graze::test
