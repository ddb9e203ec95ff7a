#include "io/levels.hpp"

namespace graze::test {
namespace {

using TiledProject = LevelFiles<2>;

const std::string door_classes = R"("propertyTypes": [
    {"name": "Lock", "type": "class", "useAs": ["property"], "members": [{"name": "pins", "type": "int", "value": 3},
        {"name": "metal", "type": "string", "value": "iron"}]},
    {"name": "Door", "type": "class", "useAs": ["object"], "members": [{"name": "solid", "type": "bool", "value": true},
        {"name": "lock", "type": "class", "propertyType": "Lock", "value": {"pins": 5}}]}])";
const std::string door_map =
    tmx(tileset(R"(<tile id="0" type="Door">)" + property("solid", "bool", "false") + "</tile>") +
        objects("o", thing(R"(name="a" type="Door")") + thing(R"(name="b" gid="1")") +
                         thing(R"(name="c" type="Lock")", R"(<properties>
        <property name="spare" type="class" propertytype="Lock"><properties><property name="pins" type="int" value="9"/>
        </properties></property></properties>)")));

TEST_F(TiledProject, DefaultsLieUnderATilesAndAnObjectsOwnValues) {
    files["game.tiled-project"] = R"({"folders": ["maps"], )" + door_classes + '}';
    const Level2 level = load("maps/caves/a.tmx", door_map);
    EXPECT_EQ(roles_of(level), "a");
    EXPECT_EQ(level.find("a")->properties.all,
              (std::vector<Property>{{"lock.metal", std::string("iron")}, {"lock.pins", 5.0}, {"solid", true}}));
    EXPECT_EQ(level.find("c")->properties.all,
              (std::vector<Property>{{"spare.metal", std::string("iron")}, {"spare.pins", 9.0}}))
        << "the class is not meant for objects";
    EXPECT_FALSE(read("other/a.tmx", door_map)) << "the project does not list that folder";
    EXPECT_EQ(roles_of(load("other/a.tmx", door_map, {.project = "game.tiled-project"})), "a");
}

TEST_F(TiledProject, OneOnDiskIsFoundAboveItsMap) {
    const ScratchFolder folder;
    folder.write("game.tiled-project", R"({"folders": ["."], "objectTypesFile": "types.xml"})");
    folder.write(
        "types.xml",
        R"(<objecttypes><objecttype name="Door"><property name="solid" type="bool" default="true"/></objecttype></objecttypes>)");
    EXPECT_EQ(roles_of(enter(io::read_level<2>(folder.write("maps/a.tmx", door_map)))), "a");
}

TEST_F(TiledProject, RivalsAndClassesThatHoldThemselvesAreRefused) {
    files["a.tiled-project"] = files["b.tiled-project"] = '{' + door_classes + '}';
    expect_in(read("a.tmx", door_map).error(), R"(both a.tiled-project and b.tiled-project define the class "Door")");
    files["b.tiled-project"] = R"({"propertyTypes": [{"name": "Door", "type": "class",
        "members": [{"name": "a", "type": "class", "propertyType": "Door", "value": {}}]}]})";
    expect_in(read("a.tmx", door_map, {.project = "b.tiled-project"}).error(), "the class holds itself");
}

TEST_F(TiledProject, AWorldPlacesMapsByItsPatternsAndDecidesEachAlone) {
    files["w/p0-1.tmx"] = tmx(tileset() + layer("art", "1,1,1,1,1,1") + layer("Collision", "1,0,0,0,0,0"));
    files["w/p2-0.tmx"] = tmx(tileset() + layer("ground", "0,0,0,1,1,1"));
    const std::string file =
        R"({"type": "world", "patterns": [{"regexp": "p(\\d+)-(\\d+)\\.tmx", "multiplierX": 48, "multiplierY": 32, "offsetX": -8}]})";
    EXPECT_EQ(roles_of(load("w/a.world", file)), "p0-1/Collision, p2-0/ground");
    expect_bounds("p0-1/Collision", {-8, 32}, {40, 64});
    expect_bounds("p2-0/ground", {88, 0}, {136, 32});
    EXPECT_EQ(roles_of(load("w/a.world", file, {.level = "p2-0"})), "p2-0/ground");
    expect_in(read("w/a.world", file, {.level = "p2-1"}).error(), R"(unknown map "p2-1")");
    expect_in(read("w/a.world", R"({"maps": [{"fileName": "a.world"}]})").error(), "neither a Tiled map");
    expect_in(read("w/a.world", R"({"maps": [{"fileName": "b.tmx"}]})").error(),
              "maps[0].fileName: w/b.tmx: cannot open");
    expect_in(read("w/a.world", R"({"patterns": [{"regexp": "p["}]})").error(), "not a valid regular expression");
}

}  // namespace
}  // namespace graze::test
