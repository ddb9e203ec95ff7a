#include "graze/io/queries.hpp"

#include <sstream>

#include "io/support.hpp"

namespace graze::io {
namespace {

using test::expect_in;

std::string ask(const std::string& lines, const std::filesystem::path& folder = {}) {
    std::istringstream in(lines);
    std::ostringstream out;
    EXPECT_EQ(answer_queries(in, out, "q", folder).error(), "");
    return out.str();
}

std::string bounds_of(const std::string& shape, const std::filesystem::path& folder = {}) {
    return ask(R"({"op": "bounds", "target": {"shape": )" + shape + "}}", folder);
}

/// What a ray straight down from (x, 10) or (x, 10, z) finds.
std::string drop_on(const std::string& shape, const std::string& origin, const std::string& down) {
    return ask(R"({"op": "raycast", "origin": )" + origin + R"(, "direction": )" + down + R"(, "target": {"shape": )" +
               shape + "}}");
}

const std::string two_boxes = R"("a": {"shape": {"type": "box", "size": [2, 2]}},)"
                              R"("b": {"shape": {"type": "box", "size": [2, 2]}, "position": [3, 0]})";
const std::string a_box = R"("target": {"shape": {"type": "box", "size": [2, 2]}})";

TEST(Queries, ABadLineIsAnsweredInItsPlaceAndTheRestStillRun) {
    const std::string good = R"("op": "relation", )" + two_boxes + "}\n";
    std::istringstream in(R"({"id": 18446744073709551615, )" + good + "\n// a comment\n" +
                          R"({"op": NaN, "a": {"id": 1}, "id": ["é", 2.5]})" + "\n[]\n{" + good);
    std::ostringstream out;
    EXPECT_EQ(*answer_queries(in, out, "q"), 2u);
    EXPECT_EQ(out.str(), R"x({"id":18446744073709551615,"relation":"separate"}
{"id":["é",2.5],"error":"q:4:8: not valid JSON: syntax error while parsing value - invalid literal; last read: '\"op\": N'"}
{"id":null,"error":"q:5: expected an object, found a list of 0 (each line must hold one whole query, from { to })"}
{"id":null,"relation":"separate"}
)x");
}

TEST(Queries, EveryFurtherOpAnswers) {
    const auto op = [](const std::string& name, const std::string& keys) {
        return ask(R"({"op": ")" + name + "\", " + keys + "}");
    };
    expect_in(op("contact", two_boxes + R"(, "max_distance": 0.5)"), R"("hit":false})");
    expect_in(op("contact", two_boxes + R"(, "max_distance": 2)"), R"("hit":true,"distance":1,"normal":[1,0])");
    expect_in(op("manifold", two_boxes), R"("hit":false)");
    expect_in(op("manifold", two_boxes + R"(, "margin": 2)"), R"("hit":true,"normal":[1,0],"points":[{"point_a":[1,)");
    expect_in(op("manifolds", two_boxes + R"(, "margin": 2)"), R"("manifolds":[{"normal":[1,0])");
    expect_in(
        op("time_of_impact", two_boxes + R"(, "move_a": {"translation": [1, 0]}, "move_b": {"translation": [-1, 0]})"),
        R"("hit":true,"fraction":0.5,)");
    expect_in(op("contains", a_box + R"(, "point": [0.5, 1])"), R"("contains":true)");
    expect_in(op("contains", a_box + R"(, "point": [0.5, 2])"), R"("contains":false)");
    expect_in(op("closest_point", a_box + R"(, "point": [4, 0])"), R"("distance":3,"point":[1,0],"normal":[1,0])");
    expect_in(op("raycast_all", a_box + R"(, "origin": [-4, 0], "direction": [1, 0])"),
              R"("exit_distance":5,"exit_normal":[1,0]}])");
}

TEST(Queries, TheDimensionComesFromWhateverShowsIt) {
    const std::string capsule = R"({"op": "bounds", "target": {"shape": {"type": "capsule", "radius": 1, "height": 4})";
    expect_in(ask(capsule + "}}"), R"("max":[1,2,1])");
    expect_in(ask(capsule + R"(}, "dim": 2})"), R"("max":[1,2])");
    expect_in(ask(capsule + R"(, "rotation": 0}})"), R"("max":[1,2])");
    expect_in(ask(capsule + R"(}, "expect": {"normal": [1, 0]}})"), R"("max":[1,2,1])");
}

TEST(Queries, RotationsMayBeGivenInDegrees) {
    const auto holds = [](const std::string& end, const std::string& rotation, const std::string& point) {
        return ask(R"({"op": "contains", "point": )" + point + R"(, "target": {"rotation": )" + rotation +
                   R"(, "shape": {"type": "capsule", "radius": 0.01, "from": )" + end + R"(, "to": )" + end + "}}}");
    };
    expect_in(holds("[1, 0]", R"({"degrees": 450})", "[0, 1]"), R"("contains":true)");
    expect_in(holds("[1, 0, 0]", R"({"axis": [0, 2, 0], "degrees": 90})", "[0, 0, -1]"), R"("contains":true)");
    expect_in(holds("[1, 0, 0]", "[0, 3e38, 0, 3e38]", "[0, 0, -1]"), R"("contains":true)");
}

TEST(Shapes, MaterialsReachTheAnswer) {
    const auto in_2d = [](const std::string& shape) { return drop_on(shape, "[1.5, 10]", "[0, -1]"); };
    const auto in_3d = [](const std::string& shape) { return drop_on(shape, "[1.5, 10, 0.25]", "[0, -1, 0]"); };
    expect_in(in_2d(R"({"type": "circle", "radius": 2, "material": 7.0})"), R"("material":7})");
    expect_in(in_2d(R"({"type": "chain", "points": [[0, 0], [1, 0], [2, 0]], "materials": [3, 4]})"),
              R"("element":1,"material":4})");
    expect_in(
        in_3d(R"({"type": "heightfield", "heights": [[0, 0, 0], [0, 0, 0]], "cell": [1, 1], "materials": [[5, 6]]})"),
        R"("element":1,"material":6})");
    expect_in(in_3d(R"({"type": "mesh", "vertices": [[0, 0, 0], [4, 0, 0], [0, 0, 4]], "triangles": [[0, 1, 2.0]],)"
                    R"("materials": [9]})"),
              R"("material":9})");

    const std::string half_tile =
        in_2d(R"({"type": "tiles", "rows": ["x.", "x_"], "cell": [1, 1], "kinds": [{"symbol": "x"},)"
              R"({"symbol": "_", "material": 8, "outline": [[0, 0], [1, 0], [1, 0.5], [0, 0.5]]}]})");
    expect_in(half_tile, R"("distance":9.5,)");
    expect_in(half_tile, R"("material":8})");
}

TEST(Shapes, ModelsGiveMeshesAndHullsAndScale) {
    const test::ScratchFolder folder;
    folder.write("square.obj", test::square_obj);
    expect_in(bounds_of(R"({"type": "mesh", "file": "square.obj", "scale": [2, 1, 3]})", folder.path()),
              R"("max":[2,0,3])");
    expect_in(bounds_of(R"({"type": "convex", "file": "square.obj", "scale": 2})", folder.path()), R"("max":[2,0,2])");
    expect_in(bounds_of(R"({"type": "mesh", "file": "square.obj", "solid": true})", folder.path()), "closed");
}

TEST(Shapes, RefusalsNameThePlaceAndTheCause) {
    const std::pair<const char*, const char*> cases[] = {
        {R"({"type": "spehre"})", R"(target.shape.type: unknown shape type \"spehre\"; did you mean \"sphere\"?)"},
        {R"({"Type": "sphere"})", R"(did you mean \"type\"?)"},
        {R"({"type": "sphere", "raduis": 1})", R"(shape.raduis: unknown key \"raduis\"; did you mean \"radius\"?)"},
        {R"({"type": "sphere"})", R"(target.shape: the key \"radius\" is missing)"},
        {R"({"type": "sphere", "radius": 1, "radius": 2})", "shape.radius: the key is given twice"},
        {R"({"type": "sphere", "radius": "1"})", "shape.radius: expected a number, found the text"},
        {R"({"type": "sphere", "radius": 1e39})", "shape.radius: 1e+39 is not finite"},
        {R"({"type": "box", "size": [1, -2]})", "shape.size[1]: must not be negative"},
        {R"({"type": "plane", "normal": [0, 0]})", "shape.normal: must not be zero"},
        {R"({"type": "convex", "points": [[0, 0], [1, 1, 1]]})", "shape.points[1]: mixed dimensions"},
        {R"({"type": "capsule", "radius": 1, "height": 1})", "q:1: target.shape: "},
        {R"({"type": "capsule", "radius": 1, "height": 3, "from": [0, 0]})", "shape.height: cannot be given with"},
        {R"({"type": "polygon", "points": [[0, 0], [1, 1], [1, 0], [0, 1]]})", "q:1: target.shape: "},
        {R"({"type": "tiles", "rows": ["##", "#"], "cell": [1, 1]})", "shape.rows[1]: ragged rows"},
        {R"({"type": "tiles", "rows": ["ab"], "cell": [1, 1], "kinds": [{"symbol": "a"}]})", "rows[0]: character 2"},
        {R"({"type": "tiles", "file": "a.tmx", "layer": "ground"})", "shape.file: a.tmx: cannot open the file"},
        {R"({"type": "heightfield", "heights": [[0, 0], [0]], "cell": [1, 1]})", "shape.heights[1]: ragged rows"},
        {R"({"type": "mesh", "vertices": [[0, 0, 0]], "triangles": [[0, 0, 1]]})",
         "triangles[0][2]: the index 1 is out"},
        {R"({"type": "mesh", "vertices": [[0, 0, 0]], "triangles": [[0, 0, 0.5]]})", "expected a whole number"},
        {R"({"type": "mesh", "file": "none.obj"})", "shape.file: none.obj: cannot open the file"},
        {R"({"type": "compound", "parts": [{"shape": {"type": "circle", "radius": 1}}, {"shape": {"type": "sphere"}}]})",
         "shape.parts[1].shape.type: mixed dimensions"},
    };
    for (const auto& [shape, complaint] : cases) expect_in(bounds_of(shape), complaint);
}

}  // namespace
}  // namespace graze::io
