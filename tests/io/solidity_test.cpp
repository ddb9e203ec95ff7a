#include <sstream>

#include "graze/io/scene.hpp"
#include "io/level/name_meaning.hpp"
#include "io/levels.hpp"
#include "io/models.hpp"

namespace graze::test {
namespace {

/// The bodies, with "?" after one that is undecided.
template <int D>
class Solidity : public LevelFiles<D> {
protected:
    std::string decided(const std::string& name, const std::string& content, io::LevelOptions options = {}) {
        const bool is_refused = !this->read(name, content, options);
        options.allow_undecided = true;
        std::string text;
        for (const LevelBody<D>& body : this->load(name, content, options).bodies) {
            text += (text.empty() ? "" : ", ") + body.name + (body.layer == undecided_layer ? "?" : "");
            EXPECT_EQ(body.def.enabled, body.layer != undecided_layer);
        }
        EXPECT_EQ(is_refused, text.find('?') != std::string::npos) << text;
        return text;
    }
};

class MapSolidity : public Solidity<2> {
protected:
    std::string of(const std::string& content, const io::LevelOptions& options = {}) {
        return decided("a.tmx", tmx(content), options);
    }
    static std::string row(const std::string& name, const std::string& properties = "") {
        return layer(name, "0,0,0,1,2,3", properties);
    }
    static std::string flagged(int id, const char* truth = "true") {
        return "<tile id=\"" + std::to_string(id) + "\">" + property("collides", "bool", truth) + "</tile>";
    }
};

TEST(NameMeaning, ComesFromWholeWords) {
    for (const char* name :
         {"Collision Layer", "collisions", "MainColliders", "COLLISION_2", "Solids", "Wall collision"})
        EXPECT_TRUE(io::meaning_of(name).is_collision_layer()) << name;
    for (const char* name :
         {"No collision", "NonSolid", "nocollide", "Background", "bg2", "Wall_shadows", "Bg textures", "Ladders"})
        EXPECT_TRUE(io::meaning_of(name).says_open && !io::meaning_of(name).is_collision_layer()) << name;
    for (const char* name :
         {"Enemy collision", "Water tower", "Background walls", "Sky platforms", "Skyscraper", "Tile Layer 1"})
        EXPECT_FALSE(io::meaning_of(name).says_open || io::meaning_of(name).is_collision_layer()) << name;
}

TEST_F(MapSolidity, TheOnlyLayerThatCouldBeSolidIs) {
    const std::string art = tileset() + row("ground") + objects("things", thing(R"(name="hero")"));
    EXPECT_EQ(of(art + row("fog", property("solid", "bool", "false"))), "ground");
    EXPECT_EQ(of(art + R"(<group parallaxx="0.5">)" + row("hills") + "</group>"), "ground");
    EXPECT_EQ(of(art + row("Background") + row("Coins") + layer("unused", "0,0,0,0,0,0")), "ground");
    EXPECT_EQ(of(art + row("Bombs")), "ground?, Bombs?");
    EXPECT_EQ(of(art + row("Bombs"), {.trigger = {"Bombs"}}), "ground, Bombs");
    EXPECT_EQ(of(art + row("Bombs"), {.solid = {"Bombs"}}), "Bombs");
}

TEST_F(MapSolidity, ACollisionLayerSettlesIt) {
    const std::string art = tileset(tile(0, thing(""))) + row("ground") + row("front");
    EXPECT_EQ(of(art + row("Collisions")), "Collisions");
    EXPECT_EQ(of(art + "<group name=\"Collision\">" + row("walls") + row("water") + "</group>"), "walls");
    EXPECT_EQ(of(art + objects("Colliders", thing(R"(name="a")") + thing(R"(type="ladder")"))), "a");
    EXPECT_EQ(of(art + row("Collisions") + row("Enemy collision")), "Collisions, Enemy collision?");
    EXPECT_EQ(of(tileset() + row("ground") + layer("Collisions", "0,0,0,0,0,0")), "ground?");
}

TEST_F(MapSolidity, AMarkDoesNotUnmarkOthers) {
    EXPECT_EQ(
        of(tileset() + row("ground") + objects("o", thing(R"(id="4")", property("bodyType", "string", "static")))),
        "ground, o#4");
    EXPECT_EQ(of(tileset() + row("ground") + row("door", property("solid", "bool", "true"))), "ground?, door");
    EXPECT_EQ(of(tileset(flagged(0)) + row("ground")), "ground, ground/undecided?");
    EXPECT_EQ(of(tileset(tile(0, thing(""))) + row("ground") + row("gems")), "ground?, gems?");
}

TEST_F(MapSolidity, ATilesetThatMarksItsTilesSettlesThem) {
    const std::string set = tileset(flagged(0) + flagged(1, "false"));
    EXPECT_EQ(of(set + row("a") + row("Water")), "a, Water");
    EXPECT_EQ(at({8, 24}) + at({24, 24}) + at({40, 24}), "a Water");
    EXPECT_EQ(of(set + row("a") + row("Background")), "a, Background?");
}

TEST_F(MapSolidity, ObjectsThatLookSolidAreNotDroppedInSilence) {
    const std::string ground = tileset(tile(4, thing(""))) + row("ground");
    EXPECT_EQ(of(ground + objects("Walls", thing(R"(name="a")"))), "ground, a?");
    EXPECT_EQ(of(ground + objects("props", thing(R"(name="a" gid="5")") + thing(R"(name="b")"))), "ground, a?");
    EXPECT_EQ(of(objects("Object Layer 1", thing(R"(name="a")"))), "a?");
}

TEST_F(MapSolidity, ALayerThatFillsTheMapIsNotMadeASlab) {
    const auto map = [](const std::string& cells) {
        return R"(<map width="3" height="3" tilewidth="16" tileheight="16">)" + tileset() + layer("ground", cells) +
               "</map>";
    };
    EXPECT_EQ(decided("a.tmx", map("1,1,1,1,1,1,1,1,1")), "ground?");
    EXPECT_EQ(decided("a.tmx", map("1,1,1,1,0,1,1,1,1")), "ground");
}

TEST_F(MapSolidity, ARefusalListsTheChoicesAndToolsSeeEveryLayer) {
    files["a.tmx"] = tmx(tileset() + row("Sky") + row("Platforms") + row("Bombs") + objects("notes", ""));
    const std::string error = io::read_level("a.tmx", {.reader = reader()}).error();
    expect_in(error, R"(a.tmx: the file does not settle what is solid. Undecided: "Platforms", "Bombs" (there are)");
    expect_in(error, R"(--solid "Platforms")");

    std::istringstream refused(R"({"level": "a.tmx"})"), shown(refused.str());
    expect_in(io::read_scene(refused, "s", {}, reader()).error(), "does not settle");
    const auto scene = io::read_scene(shown, "s", {}, reader(), {.allow_undecided = true});
    ASSERT_EQ(scene.error(), "");
    std::string outcomes;
    for (const LevelRuling& ruling : std::get<io::Scene2>(*scene).level.rulings)
        outcomes += ruling.layer + '=' + ruling.outcome + ' ';
    EXPECT_EQ(outcomes, "Sky=none Platforms=undecided Bombs=undecided notes=none ");
}

TEST_F(MapSolidity, TheValuesOfAnIntGridAreDecidedOneByOne) {
    const auto of_values = [&](const std::string& layer_name, const std::string& first, const std::string& second) {
        const std::string bodies =
            decided("a.ldtk", R"({"defs": {"layers": [{"uid": 1, "intGridValues": [{"identifier": ")" + first +
                                  R"("}, {"identifier": ")" + second + R"("}]}]},
            "levels": [{"identifier": "L", "layerInstances": [{"__identifier": ")" +
                                  layer_name + R"(", "__type": "IntGrid",
            "layerDefUid": 1, "__gridSize": 8, "__cWid": 2, "__cHei": 1, "intGridCsv": [1, 2]}]}]})");
        return bodies + (at({12, 4}).empty() ? "" : " (both)");
    };
    EXPECT_EQ(of_values("Collisions", "dirt", "stone"), "L/Collisions (both)");
    EXPECT_EQ(of_values("Collisions", "walls", "water"), "L/Collisions");
    EXPECT_EQ(of_values("Collisions", "walls", "exit"), "L/Collisions, L/Collisions/undecided?");
    EXPECT_EQ(of_values("Collisions", "", ""), "L/Collisions?");
    EXPECT_EQ(of_values("Grid", "wall", "floor"), "L/Grid, L/Grid/undecided?");
}

using MeshSolidity = Solidity<3>;

TEST_F(MeshSolidity, AllAreSolidUnlessTheModelNamesItsColliders) {
    const auto beside_floor = [&](const std::string& node) {
        return decided("a.gltf", gltf(R"({"children": [1, 2]}, {"name": "Floor", "mesh": 1}, {)" + node +
                                          R"(}, {"name": "a", "mesh": 0})",
                                      files));
    };
    EXPECT_EQ(beside_floor(R"("name": "Solid", "mesh": 0)"), "Floor, Solid");
    EXPECT_EQ(beside_floor(R"("name": "Collision", "children": [3])"), "a");
    EXPECT_EQ(beside_floor(R"("name": "Collision")"), "Floor");
    EXPECT_EQ(beside_floor(R"("name": "Door_Collider", "mesh": 0)"), "Floor?, Door_Collider");
    EXPECT_EQ(beside_floor(R"("name": "Door", "mesh": 0, "extras": {"solid": true})"), "Floor?, Door");
    EXPECT_EQ(beside_floor(R"("name": "Crate-rigid", "mesh": 0)"), "Floor?, Crate");
    EXPECT_EQ(beside_floor(R"("name": "Beam_rigid", "mesh": 0)"), "Floor?, Beam?");
    EXPECT_EQ(beside_floor(R"("name": "Wall_colonly", "mesh": 0)"), "Wall");
}

}  // namespace
}  // namespace graze::test
