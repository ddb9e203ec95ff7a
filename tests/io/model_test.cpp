#include "graze/io/model.hpp"

#include "io/scene/named_files.hpp"
#include "io/support.hpp"

namespace graze::io {
namespace {

using test::expect_in;

class ModelFile : public testing::Test {
protected:
    Model load(std::string_view name, std::string_view content) const {
        const Loaded<Model> model = read_model(folder.write(name, content));
        EXPECT_EQ(model.error(), "");
        return model ? *model : Model{};
    }
    std::string complaint(std::string_view name, std::string_view content) const {
        return read_model(folder.write(name, content)).error();
    }

    test::ScratchFolder folder;
};

TEST_F(ModelFile, ObjIsTriangulatedAndWeldedAcrossMaterials) {
    const std::string obj =
        "mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nv 1 0 0\nv 2 0 0\n"
        "usemtl stone\nf 1 2 3 4\nusemtl ice\nf 5 6 3\nl 1 6\n";
    const Model model = load("a.obj", obj);
    EXPECT_EQ(model.vertices.size(), 5u);
    ASSERT_EQ(model.triangles.size(), 3u);
    EXPECT_EQ(model.material_names.at(model.materials[1]), "stone");
    EXPECT_EQ(model.material_names.at(model.materials[2]), "ice");

    folder.write("m.mtl", "newmtl unused\nnewmtl ice\nnewmtl stone\n");
    EXPECT_EQ(load("a.obj", obj).materials, model.materials) << "ids must not depend on the material library";
}

TEST_F(ModelFile, ObjAsPeopleSaveItGivesTheSameModel) {
    const Model clean = load("a.obj", test::square_obj);
    const Model saved = load("niveau été/CARRÉ.OBJ",
                             "\xEF\xBB\xBFv -1 0 -1\r\n  v -1 0 1 # two\r\n\r\n\tv 1 0 1\r\nv 1 0 -1\r\nf 1 2 3 4");
    EXPECT_EQ(clean.triangles.size(), 2u);
    EXPECT_EQ(saved.vertices, clean.vertices);
    EXPECT_EQ(saved.triangles, clean.triangles);
}

TEST_F(ModelFile, NodeTransformsApplyAndMirrorsKeepTheWinding) {
    const float corners[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    folder.write("corners.bin", {reinterpret_cast<const char*>(corners), sizeof corners});
    const Model model = load("a.gltf", R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
        "nodes": [{"translation": [10, 0, 0], "children": [1, 2]},
                  {"mesh": 0, "scale": [2, 3, 1]}, {"mesh": 0, "scale": [-1, 1, 1], "translation": [0, 0, 5]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "corners.bin", "byteLength": 36}]})");
    const std::vector<Vec3> expected = {{10, 0, 0}, {12, 0, 0}, {10, 3, 0}, {10, 0, 5}, {9, 0, 5}, {10, 1, 5}};
    EXPECT_EQ(model.vertices, expected);
    EXPECT_EQ(model.triangles, (std::vector<Triangle>{{0, 1, 2}, {3, 5, 4}}));
}

TEST_F(ModelFile, AnEmptyMeshBesideOthersDoesNoHarm) {
    const Model model = load("a.STL",
                             "solid full\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\n"
                             "endloop\nendfacet\nendsolid full\nsolid empty\nendsolid empty\n");
    EXPECT_EQ(model.triangles.size(), 1u);
}

TEST_F(ModelFile, BadFilesAreRefusedByName) {
    expect_in(read_model(folder.path() / "none.obj").error(), "none.obj: cannot open the file");
    expect_in(read_model(folder.path()).error(), "a folder");
    expect_in(complaint("empty.stl", ""), "empty.stl: the file is empty");
    expect_in(complaint("lines.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nl 1 2\n"), "lines.obj: the model has no triangles");
    expect_in(complaint("nan.obj", "v nan 0 0\nv 1 0 0\nv 1 1 0\nf 1 2 3\n"),
              R"(nan.obj:1: "nan" is not a finite number)");
    expect_in(complaint("comma.obj", "v 0 0 0\nv 1,5 0 0\n"), R"(comma.obj:2: "1,5" is not)");
    expect_in(complaint("name.obj", "v 0 0 0\no caf\xE9\n"), "name.obj:2: this is not valid UTF-8");
    expect_in(complaint("index.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nf 1 2 9\n"),
              "index.obj:4: the face names a vertex that is not there");
    expect_in(complaint("words.glb", "these are only some words, and no model"), "words.glb:1:2: not valid JSON");
}

TEST_F(ModelFile, EachIsReadOnceHoweverItIsSpelled) {
    const auto file = folder.write("levels/a.obj", test::square_obj);
    Files files(folder.path());
    const auto model = [&](const char* json) {
        return Document(json, "f").read([&](const Json& name) { return &files.model(name); });
    };
    const Model* first = model(R"("levels/a.obj")");
    std::filesystem::remove(file);
    EXPECT_EQ(model(R"("./levels/../levels/a.obj")"), first);
    EXPECT_EQ(model(R"("levels\\a.obj")"), first);
}

}  // namespace
}  // namespace graze::io
