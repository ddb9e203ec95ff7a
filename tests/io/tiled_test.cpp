#include <cmath>
#include <numbers>

#include "io/levels.hpp"

namespace graze::test {
namespace {

using Tiled = LevelFiles<2>;

// The ids 1, 2, 0, 3 flipped in x, 2 flipped in y and diagonally, and 4, as packed by Python and by zstd.
const std::string csv = "1,2,0,\n2147483651,1610612738,4\n";
const std::string plain = "AQAAAAIAAAAAAAAAAwAAgAIAAGAEAAAA";
const std::string zlib = "eJxjZGBgYGKAAGYGhgYgO4EFyAYABvwA7Q==";
const std::string gzip = "H4sIAAAAAAACA2NkYGBgYoAAZgaGBiA7gQXIBgBT7JStGAAAAA==";
const std::string zstd = "KLUv/QRYwQAAAQAAAAIAAAAAAAAAAwAAgAIAAGAEAAAAGx8u3g==";
const std::string wedge = R"(<object><polygon points="0,0 12,2 3,8"/></object>)";

std::string packed(const std::string& compression, const std::string& data, const std::string& size = "") {
    return R"(<layer name="solid" )" + size + R"(><data encoding="base64" compression=")" + compression + "\">\n  " +
           data + "\n </data></layer>";
}

/// Whether the point is in the wedge, by the side of each edge that it is on.
bool in_wedge(double x, double y) {
    return 12 * y - 2 * x > 0 && -9 * (y - 2) - 6 * (x - 12) > 0 && -3 * (y - 8) + 8 * (x - 3) > 0;
}

TEST_F(Tiled, EveryEncodingGivesTheSameWorld) {
    const std::string set = tileset(tile(1, wedge));
    const Level2 level = load("a.tmx", tmx(set + layer("solid", csv)));
    EXPECT_EQ(std::tuple(level.up, level.unit), std::tuple(Vec2(0, -1), 16.0f));
    EXPECT_EQ(at({8, 8}) + at({40, 8}) + at({40, 24}), "solidsolid");
    EXPECT_EQ(*tile_at(world.shape(world.find("solid")), 2, 1), 1)
        << "the grid is the editor's, and 1 is the plain cell";
    const std::uint64_t expected = world.hash();

    const std::string elements = R"(<layer name="solid"><data><tile gid="1"/><tile gid="2"/><tile/>
        <tile gid="2147483651"/><tile gid="1610612738"/><tile gid="4"/></data></layer>)";
    for (const std::string& other :
         {packed("", plain), packed("zlib", zlib), packed("gzip", gzip), packed("zstd", zstd), elements}) {
        load("a.tmx", tmx(set + other));
        EXPECT_EQ(world.hash(), expected) << other;
    }
    for (const std::string& data :
         {'[' + csv + ']', '"' + zstd + R"(", "encoding": "base64", "compression": "zstd")"}) {
        load("A.TMJ", R"({"width": 3.0, "height": 2, "tilewidth": 16, "tileheight": 16, "tilesets": [{"firstgid": 1,
            "tilewidth": 16, "tileheight": 16, "tiles": [{"id": 1, "objectgroup": {"objects": [{"polygon":
            [{"x": 0, "y": 0}, {"x": 12, "y": 2}, {"x": 3, "y": 8}]}]}}]}],
            "layers": [{"type": "tilelayer", "name": "solid", "data": )" +
                          data + "}]}");
        EXPECT_EQ(world.hash(), expected) << data;
    }
}

TEST_F(Tiled, FlipsFollowTheSpecificationOnLayersAndOnObjects) {
    for (std::uint32_t flags = 0; flags < 16; ++flags) {
        const std::string gid = std::to_string(flags << 28 | 1);
        load("a.tmx",
             tmx(tileset(tile(0, wedge)) + layer("a", gid + ",0,0,0,0,0") +
                 objects("b", R"(<object name="b" y="16" gid=")" + gid + "\"/>")),
             {.solid = {"collider"}});
        for (float x = 0.13f; x < 16; ++x) {
            for (float y = 0.47f; y < 16; ++y) {
                // Undo the flips in y and x, and then the diagonal one, which is made first.
                double u = flags & 8 ? 16 - x : x, v = flags & 4 ? 16 - y : y;
                if (flags & 2) std::swap(u, v);
                ASSERT_EQ(at({x, y}), in_wedge(u, v) ? "a b" : "") << flags << " at " << x << ", " << y;
            }
        }
    }
}

TEST_F(Tiled, ATileMayHaveSeveralShapesOfAnyKindAndReachPastItsCell) {
    const std::string shapes = tile(0, R"(<object width="4" height="16"/><object x="12" width="4" height="16"/>)") +
                               tile(1, R"(<object><polygon points="0,0 16,0 16,16 8,4 0,16"/></object>)") +
                               tile(2, R"(<object x="4" y="-20" width="8" height="8"><ellipse/></object>)");
    load("a.tmx", tmx(tileset(shapes) + layer("a", "1,2,3,0,0,0")));
    for (const Vec2 point : {Vec2{2, 8}, {14, 8}, {24, 2}, {17, 10}, {40, -16}}) EXPECT_EQ(at(point), "a");
    for (const Vec2 point : {Vec2{8, 8}, {24, 10}, {36.5f, -19.5f}, {40, 8}}) EXPECT_EQ(at(point), "");
}

TEST_F(Tiled, ALargeTileStandsOnItsCellUnlessItIsDrawnToFit) {
    const std::string tall = R"(<tileoffset x="2" y="4"/><tile id="0"><image width="32" height="64"/><objectgroup>
        <object width="32" height="64"/></objectgroup></tile>)";
    const auto bounds_with = [&](const std::string& attributes, const std::string& gid) {
        load("a.tmx", tmx(tileset(tall, attributes) + layer("a", gid + ",0,0,0,0,0")));
        const auto reach = [&](Vec2 normal) {
            return world.sweep({box(900, 900), normal * 1000}, normal * -1000)->point;
        };
        return std::vector{reach({-1, 0}).x, reach({0, -1}).y, reach({1, 0}).x, reach({0, 1}).y};
    };
    const auto expect = [](const std::vector<float>& found, const std::vector<float>& wanted) {
        for (std::size_t i = 0; i < 4; ++i) EXPECT_NEAR(found[i], wanted[i], 1e-3) << i;
    };
    expect(bounds_with("", "1"), {2, -44, 34, 20});
    expect(bounds_with("", "536870913"), {2, -12, 66, 20});
    expect(bounds_with(R"(tilerendersize="grid")", "1"), {1, 1, 17, 17});
    expect(bounds_with(R"(tilerendersize="grid" fillmode="preserve-aspect-fit")", "1"), {4.5, 1, 12.5, 17});
}

TEST_F(Tiled, ShapesDrawnALittleOffTheGridAreWelded) {
    const std::string slopes = tile(0, R"(<object><polygon points="0.3,15.8 15.6,8.4 16.2,16.3"/></object>)") +
                               tile(1, R"(<object><polygon points="-0.2,7.7 15.9,0.4 16,16 0.4,15.5"/></object>)") +
                               tile(2, R"(<object x="0.25" y="-0.5" width="15.5" height="16.75"/>)");
    const std::string exact = tile(0, R"(<object><polygon points="0,16 16,8 16,16"/></object>)") +
                              tile(1, R"(<object><polygon points="0,8 16,0 16,16 0,16"/></object>)");
    const std::string row = layer("solid", "0,0,0,1,2,3");
    load("a.tmx", tmx(tileset(exact) + row));
    const std::uint64_t expected = world.hash();
    load("a.tmx", tmx(tileset(slopes) + row));
    EXPECT_EQ(world.hash(), expected);
    load("a.tmx", tmx(tileset(slopes) + row), {.weld = 0});
    EXPECT_EQ(at({15.75f, 24.9f}), "") << "the crack is there without welding";

    load("a.tmx",
         tmx(tileset(tile(0, R"(<object x="1" y="7.5" width="15" height="8.5"/>)")) + layer("a", "0,0,0,1,1,0")));
    EXPECT_EQ(at({0.9f, 30}) + at({8, 23.4f}) + at({8, 23.6f}), "a") << "what was meant stays";
}

TEST_F(Tiled, AnInfiniteMapMayHaveIslandsFarApartInGroupsWithOffsets) {
    load("a.tmx",
         tmx(tileset() + R"(<group offsetx="100"><group offsety="-0.5"><layer name="a" offsetx="1">
        <data encoding="csv"><chunk x="-2" y="-1" width="2" height="1">1,0</chunk>
        <chunk x="60000" y="50000" width="1" height="2">0,1</chunk></data></layer></group></group>
        <layer name="empty"><data encoding="csv"/></layer>)",
             R"(infinite="1")"),
         {.max_bytes = 1 << 20});
    EXPECT_EQ(world.body_count(), 1u);
    EXPECT_EQ(at({69.1f, -16.4f}) + at({84.9f, -0.6f}) + at({960'110, 800'020}), "aaa");
    EXPECT_EQ(at({68.9f, -8}) + at({85.1f, -8}) + at({77, -0.4f}) + at({960'110, 800'010}), "");
}

TEST_F(Tiled, ObjectsTurnClockwiseAboutTheirPosition) {
    const Level2 level = load("a.tmx", tmx(objects("solid", R"(
        <object name="box" x="10" y="20" width="30" height="4" rotation="90"/>
        <object name="circle" x="100" width="10" height="10" rotation="180"><ellipse/></object>
        <object name="ellipse" x="200" width="200" height="20"><ellipse/></object>
        <object name="capsule" y="100" width="40" height="10"><capsule/></object>
        <object name="polygon" y="200" rotation="-90"><polygon points="0,0 10,0 10,10 5,2 0,10"/></object>
        <object name="line" y="300"><polyline points="0,0 10,0 10,5"/></object>
        <object name="start" x="7" y="9"><point/></object><object name="old" x="1" y="2"/>
        <object name="sign" width="9" height="9"><text>Keep &amp; out</text></object>)")));
    EXPECT_EQ(roles_of(level), "box, circle, ellipse, capsule, polygon, line");
    expect_bounds("box", {6, 20}, {10, 50});
    expect_bounds("circle", {90, -10}, {100, 0});
    expect_bounds("ellipse", {200, 0}, {400, 20});
    expect_bounds("capsule", {0, 100}, {40, 110});
    expect_bounds("polygon", {0, 190}, {10, 200});
    EXPECT_EQ((std::vector{kind("box"), kind("circle"), kind("capsule"), kind("line")}),
              (std::vector{ShapeKind::box, ShapeKind::ball, ShapeKind::convex, ShapeKind::chain}));
    EXPECT_EQ(at({1, 195}) + at({8, 195}) + at({0.5f, 100.5f}), "polygon");
    for (double angle = 0; angle < 2 * std::numbers::pi; angle += 0.05) {
        const Vec2 rim(static_cast<float>(300 + 100 * std::cos(angle)), static_cast<float>(10 + 10 * std::sin(angle)));
        ASSERT_LE(world.closest_point(rim)->distance, 0.25f);
    }
    EXPECT_EQ(level.find("start")->center(), Vec2(7, 9));
    EXPECT_EQ(level.find("line")->points, (std::vector<Vec2>{{0, 300}, {10, 300}, {10, 305}}));
    EXPECT_EQ(level.find("sign")->properties.text("text"), "Keep & out");
    EXPECT_EQ(level.objects[level.find("old")->parent].name, "solid");
}

TEST_F(Tiled, APolygonThatCrossesItselfIsFilledWhereARayCrossesItAnOddNumberOfTimes) {
    std::mt19937 random(1);
    for (int round = 0; round < 200; ++round) {
        std::vector<Vec2> corners(4 + round % 9);
        std::string points;
        for (Vec2& corner : corners) {
            const unsigned x = random() % 9 * 2, y = random() % 9 * 2;  // so few places that edges meet and overlap
            corner = {static_cast<float>(x), static_cast<float>(y)};
            points += std::to_string(x) + ',' + std::to_string(y) + ' ';
        }
        const std::string polygon = R"(<object name="a"><polygon points=")" + points + "\"/></object>";
        load("a.tmx",
             tmx(round % 2 == 0 ? objects("solid", polygon) : tileset(tile(0, polygon)) + layer("a", "1,0,0,0,0,0")));
        for (int i = 0; i < 64; ++i) {
            const Vec2 point{static_cast<float>(random() % 160) / 10 + 0.0317f,
                             static_cast<float>(random() % 160) / 10 + 0.0173f};
            bool is_inside = false;
            for (std::size_t k = 0; k < corners.size(); ++k) {
                const Vec2 a = corners[k], b = corners[(k + 1) % corners.size()];
                is_inside ^=
                    (a.y < point.y) != (b.y < point.y) && point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y);
            }
            ASSERT_EQ(at(point), is_inside ? "a" : "") << points << "at " << point.x << ", " << point.y;
        }
    }
}

TEST_F(Tiled, TileObjectsAreAlignedAndStretchedWithTheirShapes) {
    const std::string things = objects("solid", R"(<object name="a" gid="1" x="100" y="100" width="32" height="8"/>
        <object name="b" gid="2" width="32" height="8" rotation="90"/>)");
    const std::string shapes = tile(1, R"(<object x="8" width="8" height="8"/>)");
    load("a.tmx", tmx(tileset(shapes) + things));
    expect_bounds("a", {100, 92}, {132, 100});
    expect_bounds("b", {4, 16}, {8, 32});
    load("a.tmx", tmx(tileset(shapes, R"(objectalignment="top")") + things), {.scale = 0.5f});
    expect_bounds("a", {42, 50}, {58, 54});
    expect_bounds("b", {-2, 0}, {0, 8});
}

TEST_F(Tiled, TemplatesAndTilesetsAreReadOnceAndHandDownTheirValues) {
    files["sets/things.tsj"] = R"({"type": "tileset", "tilewidth": 8, "tileheight": 8, "tiles": [{"id": 2,
        "class": "crate", "properties": [{"name": "hp", "value": 1}, {"name": "loot", "value": "none"}]}]})";
    files["kits/crate.tx"] = R"(<template><tileset firstgid="7" source="../sets/things.tsj"/>
        <object name="box" gid="9" width="20" height="10">)" +
                             property("hp", "int", "2") + "</object></template>";
    const Level2 level = load(
        "maps/a.tmx",
        tmx(R"(<tileset firstgid="1" source="..\sets\things.tsj"/>)" +
            objects(
                "solid",
                R"(<object id="1" template="../kits/crate.tx" y="10"/><object id="2" template="../kits/crate.tx" width="4">)" +
                    property("hp", "int", "3") + R"(</object><object id="3" gid="3"/>)")));
    EXPECT_EQ(roles_of(level), "box, box#2, crate#3");
    expect_bounds("box", {0, 0}, {20, 10});
    expect_bounds("box#2", {0, -10}, {4, 0});
    std::vector<double> health;
    for (const auto* crate : level.find_all("crate")) health.push_back(crate->properties.number("hp"));
    EXPECT_EQ(health, (std::vector<double>{2, 3, 1}));
    EXPECT_EQ(level.find("2")->properties.text("loot"), "none");
    EXPECT_EQ(reads["sets/things.tsj"] + reads["kits/crate.tx"], 2);
}

TEST_F(Tiled, PropertiesOfEveryTypeAreTheSameInXmlAndJson) {
    const std::vector<Property> expected = {
        {"door", std::string("12")}, {"lit", true},   {"motto", std::string("a\nb")},
        {"stats.hp", 1.5},           {"way[0]", 3.0}, {"way[1][0]", std::string("x")}};
    EXPECT_EQ(load("a.tmx", tmx(R"(<properties><property name="lit" type="bool" value="true"/>
        <property name="door" type="object" value="12"/><property name="motto">a&#10;b</property>
        <property name="stats" type="class"><properties><property name="hp" type="float" value="1.5"/></properties>
        </property><property name="way" type="list"><item type="int" value="3"/><item type="list"><item value="x"/>
        </item></property></properties>)"))
                  .properties.all,
              expected);
    EXPECT_EQ(load("a.json", R"({"tilewidth": 8, "tileheight": 8, "properties": [{"name": "lit", "value": true},
        {"name": "door", "type": "object", "value": 12}, {"name": "motto", "value": "a\nb"},
        {"name": "stats", "type": "class", "value": {"hp": 1.5}}, {"name": "way", "type": "list", "value": [
        {"type": "int", "value": 3}, {"type": "list", "value": [{"type": "string", "value": "x"}]}]}]})")
                  .properties.all,
              expected);
}

TEST_F(Tiled, AMapAsPeopleSaveItIsTheSameMap) {
    const std::string clean = tmx(tileset() + layer("solé", csv));
    std::string wide = "\xFF\xFE", windows = "\xEF\xBB\xBF<?xml version=\"1.0\"?>\r\n<!-- mine -->\r\n\r\n";
    const std::string bare = tmx(tileset() + layer("sol\xE9", "1.0, 2, 0\n2147483651,1610612738,4,"));
    const std::string latin = R"(<?xml version="1.0" encoding="ISO-8859-1"?>)" + bare;
    expect_in(read("a.tmx", bare).error(), "a.tmx:3: this is not valid UTF-8");
    for (const char c : bare) wide += {c, '\0'};
    for (const char c : clean) windows += c == '\n' ? "\r\n" : std::string(1, c);
    load("a.tmx", clean);
    const std::uint64_t expected = world.hash();
    const ScratchFolder folder;
    for (const std::string& saved : {wide, windows, latin}) {
        const auto level = io::read_level<2>(folder.write("forêt/ÉTÉ.TMX", saved));
        ASSERT_EQ(level.error(), "");
        World2 other{{.up = level->up, .threads = 1}};
        EXPECT_TRUE(level->add_to(other) && other.find("solé"));
        EXPECT_EQ(other.hash(), expected);
    }
}

TEST_F(Tiled, ABrokenMapIsRefusedWithThePlaceAndTheCause) {
    files["bad.tsx"] = "<tileset>\n<tile id=\"x\"/></tileset>";
    const std::pair<std::string, std::string> cases[] = {
        {tmx("", R"(orientation="isometric")"), R"(a.tmx:1: map.orientation: the map is "isometric")"},
        {tmx("<layer>\n</group>"), "a.tmx:3:3: not valid XML"},
        {"<map tilewidth=\"8\"/>", R"(a.tmx:1: map: the attribute "tileheight" is missing)"},
        {"<tileset/>", "this is a Tiled tileset, not a map"},
        {R"({"bodies": []})", "neither a Tiled map nor an LDtk level"},
        {"", "a.tmx: the file is empty"},
        {R"({"tilewidth": 8, "tileheight": 8, "layers": [{"type": "group", "offsetx": null}]})", "offsetx: expected a"},
        {tmx(layer("a", csv)), "a.tmx:2: map.layer.data: the tile 1 is in no tileset"},
        {tmx(layer("a", "0,0")), "there are 2 tiles where the width and height call for 6"},
        {tmx(layer("a", "0,-1")), R"(tile 2 is "-1")"},
        {tmx(packed("", "AQ!A")), "not valid base64"},
        {tmx(packed("lzma", plain)), R"(data.compression: unknown compression "lzma")"},
        {tmx(packed("zlib", zlib.substr(0, 20))), "damaged: they end too soon"},
        {tmx(packed("zstd", zstd.substr(0, 20))), "damaged: they end too soon"},
        {tmx(packed("gzip", plain)), "damaged"},
        {tmx(packed("zlib", zlib, R"(width="1")")), "there are more tiles"},
        {tmx(R"(<tileset firstgid="1" source="no.tsx"/>)"), "a.tmx:2: map.tileset.source: no.tsx: cannot open"},
        {tmx(R"(<tileset firstgid="1" source="bad.tsx"/>)"), "bad.tsx:2: tileset.tile.id: expected a number"},
        {tmx(objects("a", R"(<object template="a.tmx"/>)")), R"("a.tmx" is no Tiled template)"},
        {tmx(objects("a", "\n<object\nx=\"1,5\"/>")),
         R"(a.tmx:4: map.objectgroup.object.x: expected a number, found the text "1,5")"},
        {tmx(objects("a", R"(<object><polygon points="0,0 4"/></object>)")), R"(point 1 is "4")"}};
    for (const auto& [content, message] : cases) expect_in(read("a.tmx", content).error(), message);
}

TEST_F(Tiled, WhatPassesALimitIsRefusedBeforeItIsUnpacked) {
    expect_in(read("a.tmx", tmx(packed("zlib", zlib, R"(width="99999" height="99999")"))).error(),
              "a.tmx: the level would unpack to more than 2048 MiB");
    std::string nested, many, points;
    for (const char* tag : {"<a>", "</a>"})
        for (int i = 0; i < 100'000; ++i) nested += tag;
    expect_in(read("a.tmx", tmx(nested)).error(), "nested more than 128 deep");

    for (int i = 0; i < 1000; ++i) many += R"(<object template="long.tx"/>)", points += "1,2 ";
    files["long.tx"] = "<template><object><polyline points=\"" + points + "\"/></object></template>";
    expect_in(read("a.tmx", tmx(objects("a", many)), {.max_bytes = 4 << 20}).error(), "more than 4 MiB");

    const std::string laughs = R"(<!DOCTYPE map [<!ENTITY a "ha"><!ENTITY b "&a;&a;"><!ENTITY c SYSTEM "long.tx">]>)";
    EXPECT_EQ(load("a.tmx", laughs + tmx(objects("&b;&c;", ""))).objects.at(0).name, "&b;&c;");
}

TEST_F(Tiled, KinematicGoesWithAnyRole) {
    const auto thing = [](const std::string& name, const std::string& inside = "") {
        return "<object name=\"" + name + R"(" width="8" height="8">)" + inside + "</object>";
    };
    const std::string map = tmx(
        objects("things", thing("lift") + thing("door", property("bodyType", "string", "kinematic")) + thing("sign")));
    EXPECT_EQ(roles_of(load("a.tmx", map)), "door:kinematic");
    EXPECT_EQ(roles_of(load("a.tmx", map, {.one_way = {"lift"}, .kinematic = {"lift"}})), "lift:one_way:kinematic");
}

}  // namespace
}  // namespace graze::test
