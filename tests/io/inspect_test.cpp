#include "graze/io/inspect.hpp"

#include "io/inspect/report.hpp"
#include "io/support.hpp"
#include "support/shapes.hpp"

namespace graze::test {
namespace {

using io::Flaw;

// Squares of 1 m at y = 0, wherever the text has a '#'.
Soup floor_of(std::initializer_list<std::string_view> rows) {
    Soup soup;
    float z = 0;
    for (const std::string_view row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            const auto x = static_cast<float>(column);
            const auto first = static_cast<std::uint32_t>(soup.vertices.size());
            if (row[column] != '#') continue;
            soup.vertices.insert(soup.vertices.end(), {{x, 0, z}, {x, 0, z + 1}, {x + 1, 0, z + 1}, {x + 1, 0, z}});
            soup.triangles.insert(soup.triangles.end(), {{first, first + 1, first + 2}, {first, first + 2, first + 3}});
        }
        ++z;
    }
    return soup;
}

Shape3 mesh_of(const Soup& soup) {
    return mesh(soup.vertices, soup.triangles);
}

Shape3 cube_without(int axis, float side) {
    Soup cube = cube_soup({1, 1, 1});
    std::erase_if(cube.triangles, [&](const Triangle& t) {
        return std::all_of(t.begin(), t.end(), [&](auto corner) { return cube.vertices[corner][axis] == side; });
    });
    return mesh_of(cube);
}

template <int D>
std::vector<io::Warning<D>> warnings_of(std::initializer_list<BodyDef<D>> bodies, float unit = 1) {
    WorldDef<D> def;
    def.unit = unit;
    World<D> world(def);
    for (const BodyDef<D>& body : bodies) EXPECT_TRUE(world.add(body));
    return io::inspect(world).warnings;
}

template <int D>
std::string flaws_of(std::initializer_list<BodyDef<D>> bodies, float unit = 1) {
    std::string names;
    for (const auto& warning : warnings_of<D>(bodies, unit)) names += std::string(io::name_of(warning.flaw)) + ' ';
    return names;
}

TEST(Inspect, FindsHolesAndPutsTheWidestFirst) {
    const auto warnings = warnings_of<3>({{mesh_of(floor_of({"######", "#.#..#", "######"})), {10, 0, 0}}});
    ASSERT_EQ(warnings.size(), 2);
    EXPECT_EQ(warnings[0].message, "a hole 2 across, with 6 edges");
    EXPECT_TRUE(warnings[0].place == Vec3(14, 0, 1.5f));
    EXPECT_EQ(warnings[1].message, "a hole 1 across, with 4 edges");
    EXPECT_EQ(flaws_of<3>({{cube_without(0, 1)}}), "hole ");
    EXPECT_EQ(flaws_of<3>({{cube_without(1, -1)}}), "hole ");
}

TEST(Inspect, AnyOneTriangleTakenFromAClosedMeshIsAHole) {
    for (int seed = 0; seed < case_count(40); ++seed) {
        Random random(seed);
        Soup ball = lumpy_ball(random, 8, 0.1);
        const Quat rotation = random.rotation<3>();
        ASSERT_EQ(flaws_of<3>({{mesh_of(ball), {}, rotation}}).find("hole"), std::string::npos) << seed;
        // Those at the poles may have no area.
        ball.triangles.erase(ball.triangles.begin() + static_cast<int>(ball.triangles.size() / 3) + seed % 20);
        ASSERT_NE(flaws_of<3>({{mesh_of(ball), {}, rotation}}).find("hole"), std::string::npos) << seed;
    }
}

TEST(Inspect, BordersOpenTopsAndWhatIsPluggedAreNoHoles) {
    EXPECT_EQ(flaws_of<3>({{mesh_of(floor_of({"####", "#...", "####"}))}}), "");
    EXPECT_EQ(flaws_of<3>({{cube_without(1, 1)}}), "");
    EXPECT_EQ(flaws_of<3>({{cube_without(1, -1), {0, 1, 0}}, {plane(Vec3{0, 1, 0})}}), "");
    const Shape3 holed = mesh_of(floor_of({"####", "#..#", "#..#", "####"}));
    EXPECT_EQ(flaws_of<3>({{holed}, {box(2, 1, 2), {2, 0, 2}}}), "");
    // One large square meets the eight edges round the hole in T-junctions.
    EXPECT_EQ(flaws_of<3>({{holed}, {mesh_of(floor_of({"#"})).scaled({2, 1, 2}), {1, 0, 1}}}), "");
    EXPECT_EQ(flaws_of<3>({{holed}, {.shape = box(2, 1, 2), .position = {2, 0, 2}, .trigger = true}}), "hole ");
    EXPECT_EQ(flaws_of<3>({{compound({{box(1, 1, 1), {9, 0, 0}}, {holed}})}}), "hole ");
}

TEST(Inspect, FindsCracks) {
    const Shape3 slab = mesh_of(floor_of({"##", "##"}));
    const auto warnings = warnings_of<3>({{slab}, {slab, {2.005f, 0, 0}}});
    ASSERT_EQ(warnings.size(), 2);
    EXPECT_EQ(warnings[0].message, "a crack up to 0.005 wide, along 2 edges");
    EXPECT_EQ(flaws_of<3>({{slab}, {slab, {2, 0, 0}}}), "");
    EXPECT_EQ(flaws_of<3>({{slab}, {slab, {2.5f, 0, 0}}}), "");
}

TEST(Inspect, FindsDegeneratePieces) {
    Soup soup = floor_of({"##"});
    soup.triangles.insert(soup.triangles.end(), {{0, 3, 7}, {1, 1, 2}});
    const auto warnings = warnings_of<3>({{mesh_of(soup)}});
    ASSERT_EQ(warnings.size(), 1);
    EXPECT_EQ(warnings[0].message, "2 triangles of no area, the first being number 4");
    EXPECT_EQ(flaws_of<2>({{chain({{0, 0}, {1, 0}, {1, 0}, {2, 0}})}}), "degenerate ");
}

TEST(Inspect, FindsAChainThatNearlyCloses) {
    EXPECT_EQ(flaws_of<2>({{chain({{0, 0}, {5, 0}, {5, 5}, {0, 0.1f}})}}), "hole ");
    EXPECT_EQ(flaws_of<2>({{chain({{0, 0}, {5, 0}, {5, 5}, {0, 5}})}}), "");
    EXPECT_EQ(flaws_of<2>({{chain({{0, 0}, {5, 0}, {5, 5}}, {.loop = true})}}), "");
}

TEST(Inspect, JudgesTheScaleByTheUnit) {
    const BodyDef2 hero{.shape = capsule(16, 64), .motion = Motion::character};
    EXPECT_EQ(flaws_of<2>({hero}), "scale ");
    EXPECT_EQ(flaws_of<2>({hero}, 32), "");
    EXPECT_EQ(flaws_of<3>({{box(0.2f, 0.01f, 0.2f)}}), "scale ");
    EXPECT_EQ(flaws_of<3>({{box(50'000, 100, 50'000)}}), "scale far_out ");
    EXPECT_EQ(flaws_of<3>({{box(50'000, 100, 50'000)}}, 1000), "");
    EXPECT_EQ(flaws_of<3>({{box(10, 1, 10), {100'000, 0, 0}}}), "far_out ");
}

TEST(Inspect, CountsPiecesAndWritesJson) {
    World2 world;
    world.add({.shape = compound({{tiles({"#.#"}, {1, 1})}, {chain({{0, 0}, {0, 5}})}}), .name = "a \"b\"\xff"});
    world.add({.shape = plane(Vec2{0, 1})});
    const auto inspection = io::inspect(world);
    EXPECT_TRUE(inspection.bounds && inspection.bounds->max == Vec2(3, 5));
    std::string json;
    io::write_inspection(inspection, world, {.properties = {{{"far", 1e300}}}}, json);
    expect_in(json, R"("properties":{"far":1e+300})");
    expect_in(json, "\"name\":\"a \\\"b\\\"\xEF\xBF\xBD\",\"shape\":\"compound\"");
    expect_in(json, R"("segments":1,"tiles":2)");
}

}  // namespace
}  // namespace graze::test
